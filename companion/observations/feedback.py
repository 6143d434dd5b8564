"""What a referee wants of its sensors. It says so with every decision, for as long as it wants it."""

from collections.abc import Mapping
from typing import NamedTuple


class BoardWanted(NamedTuple):
    """The camera should go on searching while it sees another board than the match's."""

    steps: int
    """How many a pawn can stand on, the yard included."""


class TruePosition(NamedTuple):
    """Where the log has the pawns, from which the camera learns this table."""

    board: str
    """As the camera named it."""
    pawns: Mapping[int, tuple[int, ...]]
    """The steps of each of the camera's corners that is played."""
    t: float | None
    """Of the last look that showed just this position, if any did."""


class TrueCount(NamedTuple):
    """How many balls really stand on one of the mat's slots."""

    t: float
    """Of the mat's report for which this holds."""
    slot: int
    balls: int
