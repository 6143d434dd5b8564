"""What the camera saw of a ludo table. Each look is the whole state, so the newest makes up for any that were skipped.

Times are seconds on the camera's clock. The camera numbers the board's corners in the order of play.
"""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Throw:
    number: int
    """Counts up. A second reading of one throw repeats its number."""
    chances: tuple[float, ...]
    """Of one to six."""
    thrown: float
    """The chance that the die was thrown and lies flat, rather than slid aside, put down or cocked."""
    after: float
    """When its spot was last seen without it."""
    t: float
    """When it was first seen."""
    until: float
    """When it was last seen lying there. No other throw came in between."""


@dataclass(frozen=True)
class Look:
    t: float
    board: str
    steps: int
    """How many a pawn can stand on, the yard included."""
    pawns: tuple[tuple[int, int, float], ...]
    """A corner, a step, and how many of that corner's pawns are seen there; a fraction is a doubt."""
    hidden: tuple[tuple[int, int], ...]
    """Each corner and step that is covered or out of the picture."""
    touched: tuple[tuple[int, int, float], ...]
    """Each corner and step whose pixels changed lately, and when."""
    colours: tuple[Mapping[str, float], ...]
    """For each corner, how unlike each colour name its pawns are: 0 is a match, and 30 another colour."""
    throws: tuple[Throw, ...]
    """The latest few, oldest first."""
    rest: float
    """Seconds since a hand was at work near the board; 0 while one is. A hand that only lies there does not count."""
    resumed: float
    """When the pictures began, or went on after a gap."""
    source: str = "camera"
