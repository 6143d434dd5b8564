"""Lists the pawn moves that `vision` sees in a film, with no referee, and holds them against a list of the true ones.

python -m tools.bench.moves FILM.mp4 MOVES.csv BOARD_FILE [--width 500]

Any difference between two looks that are free of hands counts, however brief. A position that has stood for a
second is taken as agreed, right or not, and `vision` learns the table from it.
"""

import argparse
import csv
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.boards.boardfile import read_board
from companion.files.film import Film
from vision.layout import Layout
from vision.logged import Logged
from vision.watcher import Watcher

_SOON = 4.0  # seconds from the true time within which a move counts
_AGREED_AFTER = 1.0  # seconds


class Move(NamedTuple):
    t: float
    colour: str
    step: int | None
    to: int | None
    die: int | None = None
    """The value of the latest throw."""


def seen_moves(film: Film, layout: Layout, width: int | None) -> Iterator[Move]:
    """A pawn that came from nowhere, or went nowhere, has None for that step."""
    watcher, before, since, logged = Watcher([layout]), None, 0.0, None
    for t, pixels in film.frames():
        if not (look := watcher.see(t, np.ascontiguousarray(pixels[:, :width]), logged)) or look.hands:
            continue
        now = look.pawns.round().astype(int)
        for colour, gained in zip(watcher.colours, () if before is None else now - before, strict=False):
            left, reached = (np.arange(len(gained)).repeat(way.clip(0)).tolist() for way in (-gained, gained))
            die = int(np.argmax(look.throws[-1].chances)) + 1 if look.throws else None
            yield from (Move(round(t, 1), colour, step, to, die) for step, to in zip_longest(left, reached))
        before, since = now, since if np.array_equal(now, before) else t
        if t - since >= _AGREED_AFTER:
            steps = (tuple(np.arange(len(own)).repeat(own).tolist()) for own in now)
            logged = Logged({seat: own for seat, own in enumerate(steps) if own}, t)


def report(seen: list[Move], truth: list[Move]) -> None:
    missed, invented = list(truth), 0
    for move in seen:
        if true := next((one for one in missed if one[1:4] == move[1:4] and abs(one.t - move.t) <= _SOON), None):
            missed.remove(true)
        invented += not true
        print(*move, "" if true else "INVENTED")
    for move in missed:
        print(*move, "MISSED")
    print(f"{len(truth) - len(missed)} of {len(truth)} moves seen, and {invented} invented")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("film", type=Path)
    parser.add_argument("moves", type=Path, help="with the columns t, colour, from and to")
    parser.add_argument("board", type=Path)
    parser.add_argument("--width", type=int, help="use only so many pixels from the left")
    options = parser.parse_args()
    rows = csv.DictReader(options.moves.read_text(encoding="utf-8").splitlines())
    true_moves = [Move(float(row["t"]), row["colour"], int(row["from"]), int(row["to"])) for row in rows]
    with Film(options.film) as opened:
        report(list(seen_moves(opened, read_board(options.board).layout, options.width)), true_moves)
