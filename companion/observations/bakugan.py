"""What the camera saw of a Bakugan table. Times are seconds on the camera's clock.

A bearing says from where an arm or a ball came: degrees clockwise from the picture's right.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Place(NamedTuple):
    """Where a card lies, in cards' lengths to the right and down from the picture's middle."""

    x: float
    y: float
    turn: float
    """Of its long side, in degrees clockwise."""


class Gate(NamedTuple):
    """A card of the collection, known by its face."""

    name: str
    bonus: tuple[tuple[str, int], ...]
    is_sure: bool


@dataclass(frozen=True)
class Sighting:
    number: int
    """Counts up."""
    kind: Literal["laid", "turned", "taken", "rolled", "placed", "lifted"]
    """What was done with a card, or with a ball. A ball is placed and lifted by hand."""
    t: float
    cards: tuple[tuple[int, float], ...] = ()
    """Each card's number and its chance, likeliest first. What is left of a roll's is the chance of a miss."""
    bearing: float | None = None
    colours: tuple[float, ...] = ()
    """A ball's shares of red, blue, brown, white, black and green."""
    chance: float = 1.0
    """That it is play at all: a roll and not a ball that got away, or a gate card and not some other card."""
    distance: float | None = None
    """In cards' lengths, from the hand that rolled a ball to the card that it stands on."""
    in_view: bool = True
    """Whether a rolled ball stopped in the picture."""
    gate: Gate | None = None
    """What a card that was turned over is."""


@dataclass(frozen=True)
class FieldLook:
    """It repeats the latest sightings, so the newest look makes up for any that were skipped."""

    t: float
    cards: tuple[tuple[int, Place], ...] = ()
    """By number, in the order of laying."""
    sightings: tuple[Sighting, ...] = ()
    hands: tuple[float, ...] = ()
    """The bearings of those seen since the look before."""
    resumed: float = 0.0
    """When the pictures began, or went on after a gap."""
    source: str = "camera"
