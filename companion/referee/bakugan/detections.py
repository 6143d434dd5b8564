"""Things that the mat saw, and the referee has yet to rule on. Each is itself and equals no other."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.observations.mat import Doubt


class Certainty(Enum):
    """How much is settled about a roll."""

    SEEN = auto()
    STRAY = auto()
    """It crossed while balls were being handled, so it was probably carried."""
    VOUCHED = auto()
    """A player said that it is a roll."""
    BOTH_OWN = auto()
    """And that the ball which it joined is the roller's too."""
    MUST_SHIFT = auto()
    """And that there is a free card, which the log does not know."""


@dataclass(eq=False)
class Roll:
    slot: int | None
    """None for a miss."""
    certainty: Certainty = Certainty.SEEN
    t: float = 0
    pressed: bool = False
    """Whether a miss came from the mat's button."""
    lifted_from: int | None = None
    """Where a player said that the ball stood before (B14)."""

    @property
    def vouched(self) -> bool:
        return self.certainty not in (Certainty.SEEN, Certainty.STRAY)

    def effect(self, slot: int) -> int:
        return int(slot == self.slot)


@dataclass(eq=False)
class Lift:
    slot: int

    def effect(self, slot: int) -> int:
        return -(slot == self.slot)


@dataclass(eq=False)
class Unsure:
    doubt: Doubt

    @property
    def slot(self) -> int:
        return self.doubt.slots[0]

    def effect(self, slot: int) -> int:
        return int(slot == self.doubt.counted)


Detection = Roll | Lift | Unsure
"""`effect(slot)` is what it added to the mat's count of that slot."""
