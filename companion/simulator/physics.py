"""The field under steel cards on all three axes, in microtesla, with lengths in millimetres and z up.

Each card is a grid of panels that conduct flux, solved together with its neighbours. What real steel adds to that,
by saturating under a magnet and by staying magnetised, is a sum of a few dipoles. steel.csv gives their strengths,
which `python -m tools.mat.steel` fits to a finer model. Nothing was measured.
"""

import csv
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
MOMENTS = {"small": 1.8e6, "mid": 5.6e6, "large": 15.7e6}  # µT mm³, of discs 4 x 1.5, 6 x 2 and 8 x 3 mm
THICKNESSES = (0.1, 0.2, 0.3)
COERCIVITIES = (150, 400, 900)  # A/m
RAISED = (0.0, 3.0, 10.0)
"""The heights at which steel.csv gives a magnet's field, besides what it leaves behind."""
STANDING = 2.0
"""From the steel to the middle of a standing ball's magnet."""

_PANELS = (6, 9)
_PERMEANCE = 100.0  # mm: thickness times susceptibility, in a weak field
_BLUR = 8.0  # panels give a true field only for magnets and sensors about their own width away
_SPOTS = (2.5, 7.0, 16.0)  # the heights of the dipoles that stand for flux passing through the steel
_LEANING = 12.0  # and of those that lie on their side
_EDGE = 8.0  # within about this of its edge, a card takes up more of a magnet's flux
_CLEAR = 25.0  # a magnet this high neither saturates the steel nor magnetises it
_LEAK_PER_MM = 0.3  # how fast the flux through the steel grows as the gap narrows
_RIM = 4.0  # a magnet passes from a card to bare deck over this width
SHAPES = ("spread", "edge", "narrow", "middle", "wide", "outward", "onward")
_LEAKING = np.isin(SHAPES, ("narrow", "middle", "wide"))


class Steel(NamedTuple):
    thickness: float
    coercivity: int


class Magnet(NamedTuple):
    size: str
    strength: float
    """Against the nominal magnet of its size. The sign is the pole."""
    gap: float
    """Above the steel, when its ball stands. The nominal one is 1."""

    @property
    def moment(self) -> float:
        return MOMENTS[self.size] * self.strength


class Path(NamedTuple):
    """Where a magnet is at each of several times."""

    at: Array
    raised: Array
    axis: Array

    @classmethod
    def upright(cls, at: Array, raised: Array | float = 0.0) -> "Path":
        count = max(len(np.atleast_2d(at)), np.size(raised))
        return cls(np.broadcast_to(at, (count, 2)), np.broadcast_to(raised, count), np.tile([0.0, 0, 1], (count, 1)))


class Patch(NamedTuple):
    """What steel remembers of one magnet."""

    at: Array
    strengths: Array
    """Of each of `SHAPES`, in µT mm³."""


@dataclass(eq=False)
class Card:
    centre: Array
    half: Array
    patches: list[Patch] = field(default_factory=list)

    def margins(self, points: Array) -> Array:
        return np.asarray(self.half - abs(points - self.centre))

    def cover(self, points: Array) -> Array:
        """How fully the steel lies under each point, from 0 to 1."""
        return np.asarray(np.clip(0.5 + self.margins(points) / _RIM, 0, 1).prod(axis=-1))

    def turn_over(self) -> None:
        self.patches = [patch._replace(at=self.centre + (patch.at - self.centre) * (-1, 1)) for patch in self.patches]


class Field:
    """The field at some sensors, as [..., sensor, axis], while a set of cards lies above them."""

    def __init__(self, sensors: Array, cards: list[Card], steel: Steel) -> None:
        self._sensors, self._cards, self._steel = sensors, cards, steel
        self._blurred = np.minimum(sensors, (np.inf, np.inf, -_BLUR))
        self._panels, charges = _conduction(cards)
        apart = self._blurred[:, None] - self._panels
        coulomb = apart / (apart**2).sum(axis=2, keepdims=True) ** 1.5
        self._response = charges.T @ coulomb.transpose(1, 0, 2).reshape(len(self._panels), sensors.size)

    def of_earth(self, along: Array) -> Array:
        """What the cards gather of a level, even field."""
        return self._gathered(-self._panels[:, :2] @ along)

    def of_patches(self, card: Card) -> Array:
        if not card.patches:
            return np.zeros(self._sensors.shape)
        at, strengths = map(np.array, zip(*card.patches, strict=True))
        return np.asarray(np.einsum("pk,pksa->sa", strengths, self.shapes(card, Path.upright(at))))

    def of_magnet(self, magnet: Magnet, path: Path) -> Array:
        """As [time, sensor, axis], without what the steel will remember of it."""
        bare = _dipoles(self._sensors, _above(path.at, STANDING + path.raised), path.axis)
        gathered, blurred = self._shielded(path)
        total, covers = gathered + bare, [card.cover(path.at) for card in self._cards]
        for card, cover in zip(self._cards, covers, strict=True):
            if cover.any():
                strengths = _passing(magnet, self._steel, path.raised) * path.axis[:, 2:]
                shapes = self._shapes(card, path, gathered + blurred)
                total += cover[:, None, None] * (blurred - bare + np.einsum("tk,tksa->tsa", strengths, shapes))
        return np.asarray(magnet.moment * total)

    def shapes(self, card: Card, path: Path) -> Array:
        """Each of `SHAPES` for a unit magnet over that card, as [time, shape, sensor, axis]."""
        return self._shapes(card, path, np.add(*self._shielded(path)))

    def _shapes(self, card: Card, path: Path, spread: Array) -> Array:
        nearness = np.exp(-np.maximum(card.margins(path.at), 0) / _EDGE).sum(axis=1)
        moments = np.zeros((len(path.at), len(_SPOTS) + 2, 3))
        moments[:, :-2, 2], moments[:, -2, :2], moments[:, -1, 1] = 1, (path.at - card.centre) / card.half, 1
        places = _above(path.at[:, None], np.array([*_SPOTS, _LEANING, _LEANING]))
        edge = spread * nearness[:, None, None]
        return np.concatenate([spread[:, None], edge[:, None], _dipoles(self._sensors, places, moments)], axis=1)

    def _shielded(self, path: Path) -> tuple[Array, Array]:
        """The field of the charge that a unit magnet gathers in the cards, and its own, which that nearly cancels."""
        places = _above(path.at, np.hypot(STANDING + path.raised, _BLUR))
        squared = (places**2).sum(axis=1)[:, None] + (self._panels**2).sum(axis=1) - 2 * places @ self._panels.T
        along = path.axis @ self._panels.T - (path.axis * places).sum(axis=1)[:, None]
        return self._gathered(along / (squared * np.sqrt(squared))), _dipoles(self._blurred, places, path.axis)

    def _gathered(self, potentials: Array) -> Array:
        return np.asarray((potentials @ self._response).reshape(*potentials.shape[:-1], *self._sensors.shape))


def remembered(magnet: Magnet, steel: Steel, stage: str) -> Array:
    """The strengths of the patch that a magnet leaves once it has `stood` or `crossed`, if it rolled up along y."""
    return np.asarray(magnet.moment * _table()[magnet.size, steel][stage])


def _passing(magnet: Magnet, steel: Steel, raised: Array) -> Array:
    stages = _table()[magnet.size, steel]
    known = np.array([*(stages[f"{height:g}"] for height in RAISED), np.zeros(len(SHAPES))])
    shares = np.array([np.interp(raised, [*RAISED, _CLEAR], row) for row in np.eye(len(known))])
    return np.asarray(shares.T @ known * np.exp(_LEAK_PER_MM * (1 - magnet.gap) * _LEAKING))


def _conduction(cards: list[Card]) -> tuple[Array, Array]:
    """The panels' places, and the matrix from the potential applied at each to the charge that each then holds."""
    count = _PANELS[0] * _PANELS[1]
    grid = (np.indices(_PANELS).reshape(2, -1).T + 0.5) / _PANELS * 2 - 1
    places = np.reshape([card.centre + card.half * grid for card in cards], (-1, 2))
    apart = np.hypot(*(axis[:, None] - axis for axis in places.T))
    flow = np.zeros(apart.shape)
    chain_x, chain_y = (np.diff(np.eye(n), axis=0).T @ np.diff(np.eye(n), axis=0) for n in _PANELS)
    for number, card in enumerate(cards):
        (width, length), own = 2 * card.half / _PANELS, slice(number * count, (number + 1) * count)
        flow[own, own] = np.kron(chain_x, np.eye(_PANELS[1])) * length / width
        flow[own, own] += np.kron(np.eye(_PANELS[0]), chain_y) * width / length
        # A grid of point charges acts as an even sheet if each feels itself from this distance.
        np.fill_diagonal(apart[own, own], np.sqrt(width * length) / 3.9)
    flow *= _PERMEANCE / (4 * np.pi)
    return _above(places, 0.0), -np.linalg.solve(np.eye(len(places)) + flow @ (1 / apart), flow)


def _above(at: Array, height: Array | float) -> Array:
    places = np.empty((*np.broadcast_shapes(at.shape[:-1], np.shape(height)), 3))
    places[..., :2], places[..., 2] = at, height
    return places


def _dipoles(sensors: Array, places: Array, moments: Array) -> Array:
    apart, moments = sensors - places[..., None, :], moments[..., None, :]
    squared = np.einsum("...a,...a->...", apart, apart)[..., None]
    along = np.einsum("...a,...a->...", apart, moments)[..., None]
    return np.asarray((3 * along * apart / squared - moments) / (squared * np.sqrt(squared)))


@cache
def _table() -> dict[tuple[str, Steel], dict[str, Array]]:
    _, *rows = csv.reader(files(__package__).joinpath("steel.csv").read_text("utf-8").splitlines())
    table: dict[tuple[str, Steel], dict[str, Array]] = {}
    for size, thickness, coercivity, stage, *strengths in rows:
        table.setdefault((size, Steel(float(thickness), int(coercivity))), {})[stage] = np.array(strengths, float)
    return table
