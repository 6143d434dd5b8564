"""Tracks a film in each kind of room, and counts errors against the match file of the same name.

python -m tools.bench.films FILM.mp4... [--room dark] [--seconds 120]
"""

import argparse
import json
from collections import Counter
from collections.abc import Generator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

from companion.boards.layouts import KnownBoard
from companion.files.film import Film, Frame
from companion.rules import BOARDS, Line
from companion.table.tracking import track
from tools.vision.rooms import ROOMS

_LATE = 0.6  # seconds after the truth by which a line has been called


class FilmInRoom(Film):
    def __init__(self, path: Path, room: str, seconds: float) -> None:
        super().__init__(path)
        self._room, self._seconds = ROOMS[room], seconds

    def frames(self, gap: float = 0) -> Generator[Frame, None, None]:
        yield from self._room(takewhile(lambda frame: frame.t <= self._seconds, super().frames()))


def errors(truth: Sequence[Line], seen: Sequence[Line], *kinds: str) -> int:
    """Lines of these kinds to insert, delete or replace."""
    fields = ("do", "player", "value", "from", "to")
    ours, theirs = ([tuple(map(line.get, fields)) for line in lines if line["do"] in kinds] for lines in (truth, seen))
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    return sum(max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in edits if tag != "equal")


def score(path: Path, room: str, seconds: float) -> Counter[str]:
    header, *truth = map(json.loads, path.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines())
    truth = [line for line in truth if line["t"] <= seconds]
    with FilmInRoom(path, room, truth[-1]["t"] + _LATE) as film:
        seen = track(film, [KnownBoard(BOARDS[header["board"]])], header, lambda _: None).lines
    return Counter(
        actions=sum(line["do"] != "foul" for line in truth),
        errors=errors(truth, seen, "roll", "move"),
        unsure=sum(bool(line.get("unsure")) for line in seen),
        fouls=sum(line["do"] == "foul" for line in truth),
        foul_errors=errors(truth, seen, "foul"),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", type=Path, nargs="+")
    parser.add_argument("--room", choices=ROOMS, action="append")
    parser.add_argument("--seconds", type=float, default=float("inf"))
    options, total = parser.parse_args(), Counter[str]()
    for film_path in options.films:
        for name in options.room or ROOMS:
            total.update(tally := score(film_path, name, options.seconds))
            print(film_path.stem, name, dict(tally), flush=True)
    print("in all", dict(total))
