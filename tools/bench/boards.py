"""Finds and reads rendered boards of the three usual layouts: `python -m tools.bench.boards [COUNT] [FIRST_SEED]`."""

import sys
from collections import Counter

import numpy as np

from companion.boards.shelf import BUILT_IN
from tools.vision.stills import Photo, photo
from tools.vision.tracer import COUNTER
from vision.locate import find_board
from vision.photo import read_pawns

LAYOUTS = [known.layout for known in BUILT_IN]


def score(shot: Photo) -> Counter[str]:
    """A pawn is right if it is read as its own seat's, on its own step."""
    tally = Counter(pictures=1, layouts=0, pawns=len(shot.pawns), right=0, named=0, extra=0)
    placement = find_board(shot.picture, LAYOUTS)
    if placement and placement.layout.name == shot.sheet.board.name:
        starts = placement.layout.paths[:, 1]
        turn = int(np.hypot(*(shot.camera.pixels(starts) - placement.pixels(starts[0])).T).argmin())
        read = read_pawns(shot.picture, placement).found
        truth = Counter((seat, step) for seat, step, _ in shot.pawns)
        right = (truth & Counter(((pawn.seat + turn) % 4, pawn.step) for pawn in read)).total()
        named = Counter((shot.sheet.names[seat], step) for seat, step, _ in shot.pawns)
        named &= Counter((pawn.colour, pawn.step) for pawn in read)
        tally.update(layouts=1, right=right, named=named.total(), extra=len(read) - right)
    return tally


if __name__ == "__main__":
    count, first = (*map(int, sys.argv[1:]), *(100, 2000)[len(sys.argv) - 1 :])
    totals: dict[str, Counter[str]] = {"upright pawns": Counter(), "flat counters": Counter(), "all": Counter()}
    for seed in range(first, first + count):
        taken = photo(("cross40", "ludo52", "ludo56")[seed % 3], seed)
        scored = score(taken)
        for group in ("flat counters" if taken.pawns[0][2].kind == COUNTER else "upright pawns", "all"):
            totals[group].update(scored)
    for group, total in totals.items():
        print(group, dict(total))
