"""What a mat reports."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Change(StrEnum):
    """The values are the protocol's own signs."""

    CAME = "+"
    LEFT = "-"
    CORRECTED = "="
    CROSSED = "x"
    PRESSED = "m"
    DOUBTED = "?"


class Doubt(NamedTuple):
    number: int
    slots: tuple[int, ...]
    """Likeliest first."""
    landing: bool = True
    """A ball came to rest on one of the slots or on no card. Otherwise it is the slots' counts that are in doubt."""
    counted: int | None = None
    """The slot whose count includes that ball."""


class MatEvent(NamedTuple):
    change: Change
    slot: int | None = None
    doubt: Doubt | None = None
    """The one that `DOUBTED` raises. It is about the guess that came before it, if any did."""


class Gap(StrEnum):
    """A stretch of play that no event tells of."""

    RESTART = "restart"
    """The mat was blind for a moment, in which nothing may have happened."""
    UNHEARD = "unheard"
    """Things did happen, in an order that is lost."""


@dataclass(frozen=True)
class MatReport:
    """The mat's state, and how it came about. No report may be skipped."""

    t: float
    """Seconds for which the mat has been heard, across its restarts."""
    balls: tuple[int, ...]
    events: tuple[MatEvent, ...] = ()
    """Since the report before, oldest first."""
    doubts: tuple[Doubt, ...] = ()
    """Those that stand."""
    gap: Gap | None = None
    """Since the report before."""
    source: str = "mat"
