"""What a referee wants of its sensors. It says so with every decision, for as long as it wants it."""

from typing import NamedTuple


class BoardWanted(NamedTuple):
    """The camera should go on searching while it sees another board than the match's."""

    steps: int
    """How many a pawn can stand on, the yard included."""


class TrueCount(NamedTuple):
    """How many balls really stand on one of the mat's slots."""

    t: float
    """Of the mat's report for which this holds."""
    slot: int
    balls: int
