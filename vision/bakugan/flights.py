"""Follows a rolling ball: something of a ball's size that keeps its course, free of any hand."""

from collections import deque
from dataclasses import dataclass
from itertools import product

import numpy as np

from vision.bakugan import thresholds as th
from vision.picture import Array

_SWERVE = 0.4  # of the way from one frame to the next
_SLACK = 0.35  # diameters; blur and shadow move a ball's middle so much
_SAME_SIZE = 3.0  # a ratio of areas
_FIRST_SPOTS = 5


@dataclass(frozen=True, eq=False)
class Spot:
    """Something small that moves, in one frame."""

    t: float
    pixel: Array
    diameter: float
    """Of a ball at that place."""
    area: int
    colours: Array
    clearance: float
    """From the nearest hand, in diameters."""
    is_on_card: bool
    is_round: bool


@dataclass(eq=False)
class Flight:
    spots: list[Spot]
    bearing: float | None = None
    has_left_mark: bool = False
    """Whether something has come to rest where it ends, though no ball could be made out there."""

    @property
    def last(self) -> Spot:
        return self.spots[-1]

    @property
    def velocity(self) -> Array:
        before = self.spots[-2]
        return np.asarray((self.last.pixel - before.pixel) / (self.last.t - before.t))

    @property
    def heading(self) -> Array:
        way = self.spots[:_FIRST_SPOTS][-1].pixel - self.spots[0].pixel
        return np.asarray(way / max(float(np.linalg.norm(way)), 1e-6))

    @property
    def is_homeward(self) -> bool:
        """Nobody rolls towards their own seat. It is part of an arm that has the table's colour."""
        if self.bearing is None:
            return False
        return bool(self.heading @ (np.cos(np.radians(self.bearing)), np.sin(np.radians(self.bearing))) > th.HOMEWARD)

    @property
    def length(self) -> float:
        """In diameters."""
        return max(float(np.linalg.norm(spot.pixel - self.spots[0].pixel)) for spot in self.spots) / self.last.diameter

    @property
    def is_free(self) -> bool:
        """A finger or a shadow that seems to be apart from its hand never gets far from it."""
        return self.clears(th.CLEAR_OF_HAND)

    def clears(self, diameters: float) -> bool:
        return sum(spot.clearance > diameters for spot in self.spots) > 1

    @property
    def is_round(self) -> bool:
        """Skin may have the table's colour, and then only slivers of an arm and its shadow show."""
        return sum(spot.is_round for spot in self.spots) >= len(self.spots) / 3

    @property
    def colours(self) -> Array:
        """Over the bare table if possible, where the whole ball shows."""
        spots = [spot for spot in self.spots if not spot.is_on_card] or self.spots
        return np.asarray(np.mean([spot.colours for spot in spots], 0))

    def miss(self, spot: Spot) -> float:
        """How far a spot is from where the ball can be, in diameters. It may have been stopped, or have bounced."""
        step = self.velocity * (spot.t - self.last.t)
        way = spot.pixel - self.last.pixel
        gone = float(np.clip(way @ step / max(float(step @ step), 1e-6), 0, 1.1))
        return float(np.linalg.norm(way - gone * step)) / spot.diameter

    def distance(self, pixel: Array) -> float:
        """From the end of the flight, or the next stretch of it, in diameters."""
        last = self.last
        return self.miss(Spot(last.t + th.REST, pixel, last.diameter, 0, last.colours, 0, False, True))


class Tracker:
    """Players roll one ball at a time. Any that it sets moving are no flight of their own."""

    def __init__(self) -> None:
        self.flight: Flight | None = None
        self._frames: deque[list[Spot]] = deque(maxlen=3)

    def see(self, spots: list[Spot]) -> None:
        self._frames.append(spots)
        if (flight := self.flight) and spots:
            nearest = min(spots, key=lambda spot: flight.miss(spot) + _unlike(spot, flight.last))
            stride = float(np.linalg.norm(flight.velocity)) * min(nearest.t - flight.last.t, th.REST) / nearest.diameter
            if flight.miss(nearest) < 1 + stride / 2 and (flight.is_free or flight.miss(nearest) < _SLACK + stride / 4):
                flight.spots.append(nearest)
                return
        if not (flight and flight.is_free) and (seed := self._seed()):
            self.flight = Flight(list(seed))

    def end(self) -> None:
        self.flight = None
        self._frames.clear()

    def _seed(self) -> tuple[Spot, ...] | None:
        seeds = [seed for seed in product(*self._frames) if len(seed) == 3 and _keeps_course(*seed)]
        return max(seeds, key=lambda seed: seed[-1].clearance, default=None)


def _unlike(spot: Spot, other: Spot) -> float:
    return float(np.abs(spot.colours - other.colours).sum())


def _keeps_course(first: Spot, second: Spot, third: Spot) -> bool:
    velocity = (second.pixel - first.pixel) / (second.t - first.t)
    step, taken = velocity * (third.t - second.t), third.pixel - second.pixel
    speeds = np.array([np.linalg.norm(velocity), np.linalg.norm(taken) / (third.t - second.t)]) / second.diameter
    areas = [spot.area for spot in (first, second, third)]
    return bool(
        th.SLOWEST_ROLL < speeds.min() <= speeds.max() < th.FASTEST_ROLL
        and taken @ step > 0
        and np.linalg.norm(taken - step) < _SWERVE * np.linalg.norm(step) + _SLACK * second.diameter
        and max(areas) < _SAME_SIZE * min(areas)
    )
