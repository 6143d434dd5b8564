"""What the watcher reports."""

from dataclasses import dataclass, field
from typing import Literal

from vision.picture import Array

Kind = Literal["laid", "rolled", "placed", "lifted", "turned", "taken"]


@dataclass(frozen=True, eq=False)
class Sighting:
    kind: Kind
    cards: dict[int, float] = field(default_factory=dict)
    """The chance of each card, by its number. What is left of a roll's is the chance of a miss."""
    bearing: float | None = None
    """Of the player who did it: degrees clockwise from the picture's right."""
    colours: Array | None = None
    """A ball's share of each of `COLOURS`."""
    chance: float = 1.0
    """That it is play at all: a roll and not a ball that got away, or a gate card and not some other card."""
    distance: float | None = None
    """In cards' lengths, from the hand that rolled a ball to the card that it stands on."""
    in_view: bool = True
    """Whether a rolled ball stopped in the picture."""
