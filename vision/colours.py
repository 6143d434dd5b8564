"""Names colours, and learns which player's colour a pawn has on this table."""

import colorsys
from collections.abc import Sequence
from functools import cache
from itertools import permutations, product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import thresholds as th
from vision.picture import Array

Colour = tuple[float, float, float]
"""Blue, green and red, 0 to 255."""

# Hue in degrees, saturation and value: the range of plastics and inks sold under each name.
NAMED: dict[str, tuple[tuple[float, float], ...]] = {
    "red": ((-14, 8), (0.75, 1), (0.55, 0.95)),
    "yellow": ((43, 60), (0.7, 1), (0.78, 1)),
    "green": ((100, 160), (0.55, 1), (0.35, 0.8)),
    "blue": ((198, 232), (0.6, 1), (0.4, 0.92)),
    "black": ((0, 360), (0, 0.2), (0.07, 0.2)),
    "purple": ((265, 295), (0.5, 0.9), (0.38, 0.75)),
    "white": ((20, 60), (0, 0.1), (0.85, 1)),
    "orange": ((20, 32), (0.8, 1), (0.85, 1)),
    "pink": ((318, 342), (0.35, 0.65), (0.88, 1)),
    "brown": ((12, 30), (0.5, 0.8), (0.28, 0.55)),
    "silver": ((0, 360), (0, 0.1), (0.5, 0.72)),
}
USUAL = ("red", "yellow", "green", "blue")
_RARITY = np.array([0 if name in USUAL else 5 if name in ("black", "purple") else 14 for name in NAMED])
_MOST_NAMES = 8  # of which every order is tried


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def looks(colours: ArrayLike) -> Array:
    """CIELAB with lightness counting half, since shade changes it most."""
    rows = np.asarray(colours, np.float32).reshape(1, -1, 3) / 255
    return cv2.cvtColor(rows, cv2.COLOR_BGR2Lab)[0] * (0.5, 1, 1) if rows.size else np.zeros((0, 3))


def _apart(seen: Array, others: Array) -> Array:
    return np.asarray(np.linalg.norm(seen[:, None] - others, axis=2) / th.COLOUR_SPREAD)


def is_bleached(colours: Array) -> Array:
    return np.asarray(colours.min(1, initial=255) > 140)


@cache
def _samples() -> Array:
    spans = ((np.linspace(low, high, 4) for low, high in ranges) for ranges in NAMED.values())
    return np.array([looks([hsv(*sample) for sample in product(*span)]) for span in spans])


def unlikeness(seen: Array) -> Array:
    """How far each look is from each name in `NAMED`."""
    return np.asarray(np.linalg.norm(seen[:, None, None] - _samples(), axis=3).min(2))


@cache
def _orders(names: int, seats: int) -> Array:
    return np.array(list(permutations(range(names), seats)))


def name_apart(seen: Array, printed: Sequence[str] = ()) -> list[str]:
    """A different name for each look. A rare one is likelier where it is `printed`."""
    costs = unlikeness(seen) + _RARITY
    for seat, name in enumerate(printed):
        costs[seat, list(NAMED).index(name)] -= _RARITY[list(NAMED).index(name)] + th.NAMED_AS_PRINTED
    likely = np.argsort(costs.min(0))[: min(len(seen) + 3, _MOST_NAMES)]
    orders = likely[_orders(len(likely), len(seen))]
    return [list(NAMED)[index] for index in orders[costs[np.arange(len(seen)), orders].sum(1).argmin()]]


class Palette:
    """The seats' pawn colours. The print gives a first guess, and the pawns themselves correct it."""

    def __init__(self, inks: Array, names: Sequence[str] = ()) -> None:
        printed = looks(inks)
        self._printed = name_apart(printed)
        # Plastic is deeper than ink.
        typical = _samples()[[list(NAMED).index(name) for name in self._printed]].mean(1)
        self.centres = (printed + 2 * typical) / 3
        for seat, name in enumerate(names):
            if name in NAMED:
                self.centres[seat] = _samples()[list(NAMED).index(name)].mean(0)
        self._has_learned = False
        self.labelled: set[int] = set()
        """The seats whose colour comes from pawns that are known to be theirs. No guess moves it."""

    def label(self, colours: Array, owners: Array) -> None:
        """`owners` tells by pawn and seat whose each is known to be."""
        for seat in np.flatnonzero(owners.any(0)).tolist():
            own = colours[owners[:, seat]]
            own = own if is_bleached(own).all() else own[~is_bleached(own)]
            share = len(own) / (len(own) + 2) if seat in self.labelled else 1
            self.centres[seat] += share * (np.median(looks(own), 0) - self.centres[seat])
            self.labelled.add(seat)
            self._has_learned = True

    def take_from(self, colours: Array, seats: Array) -> None:
        """Each seat gets the colour of the pawns known to be its own. A seat of -1 is nobody's."""
        for seat in set(seats) - {-1}:
            self.centres[seat] = np.median(looks(colours[seats == seat]), 0)

    def introduce(self, colours: Array, is_on_start: Array, unknown: Sequence[int]) -> None:
        """A pawn on an `unknown` seat's start is that seat's first, if it is unlike all that are labelled."""
        is_strange = self.strangeness(colours)[:, list(self.labelled)].min(1, initial=np.inf) > th.NEW_COLOUR
        for pawn, seat in np.argwhere(is_on_start & is_strange[:, None]).tolist():
            if seat in unknown:
                self.centres[seat] = looks(colours[pawn])[0]

    def learn(self, colours: Array, homes: Array) -> None:
        """`homes` is the seat in whose yard or lane each pawn stands, or -1."""
        seen = looks(colours)
        if not self._has_learned:
            self.take_from(colours, homes)
            self._adopt_strays(seen, np.isin(range(len(self.centres)), homes))
        for _ in range(1 if self._has_learned else 3):
            nearest = self.owners(colours).argmax(1)
            for seat in set(nearest) - self.labelled:
                own = seen[nearest == seat]
                # A lone pawn of a colour that none are made in is more likely glare than a new player.
                if len(own) > 1 or seat in homes or unlikeness(own).min() < th.COLOUR_SPREAD / 2:
                    self.centres[seat] += len(own) / (len(own) + 2) * (np.median(own, 0) - self.centres[seat])
        self._has_learned |= len(seen) >= 4

    def _adopt_strays(self, seen: Array, is_known: Array) -> None:
        """A set of pawns unlike all known ones belongs to a seat that has none at home."""
        while not is_known.all():
            strays = seen[(_apart(seen, self.centres[is_known]) > th.UNLIKE_COLOURS).all(1)]
            group = max((strays[alike] for alike in _apart(strays, strays) < 1), key=len, default=strays)
            if len(group) < th.A_SET:
                return
            seat = np.where(is_known, np.inf, _apart(group, self.centres).mean(0)).argmin()
            self.centres[seat], is_known[seat] = np.median(group, 0), True

    def strangeness(self, colours: Array) -> Array:
        """By pawn and seat. About 1 is usual among one player's pawns."""
        return _apart(looks(colours), self.centres)

    def owners(self, colours: Array) -> Array:
        """For each pawn, the chance that it is each seat's."""
        apart = self.strangeness(colours)
        odds = np.exp(-3 * (apart - apart.min(1, keepdims=True)))
        return np.asarray(odds / odds.sum(1, keepdims=True))

    def names(self) -> list[str]:
        return name_apart(self.centres, self._printed)

    def is_named_by_guess(self, names: Sequence[str]) -> Array:
        """By seat, whether another name fits plainly better than the one that the print and usual sets suggest."""
        costs, chosen = unlikeness(self.centres), [list(NAMED).index(name) for name in names]
        return np.asarray(costs[np.arange(len(costs)), chosen] - costs.min(1) > th.NAMED_AS_PRINTED)
