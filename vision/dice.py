"""Finds dice, with pips or numerals, and reads their top faces."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import thresholds as th
from vision.layout import Placement
from vision.models import BLOCK, DIE_CROP, DIE_SHARE, STRIDE, Layer, die_faces, peaks, scene_maps
from vision.picture import UP, Array, brightened, gaps, project, resized, warped, zoom

_LARGEST_VIEW, _TIGHT_VIEW, _SMALLEST_VIEW = 1400, 100, 64  # pixels
_NEXT_VIEW = 1.8  # times smaller
SMALLER, LARGER = 0.88, 1.14  # zooms of a close-up
_ZOOMS = (SMALLER, 1, LARGER)
_MOST_AT_ONE_SIZE = 24

Sighting = tuple[Array, float, float]
"""A pixel, the length of a side, and the scene model's chance."""


@dataclass(frozen=True, eq=False)
class Die:
    pixel: Array
    side: float
    presence: float
    """The chance that this is a die at all."""
    chances: Array
    """Of one to six."""
    pips: Array
    """Where the top face's pips are in the picture. A numeral has none."""

    @property
    def value(self) -> int:
        return int(self.chances.argmax()) + 1

    @property
    def credibility(self) -> float:
        """A thing with no readable face is less likely a die."""
        return float(self.presence * (0.6 + 0.4 * self.chances.max()))

    @property
    def is_sure(self) -> bool:
        return bool(self.chances.max() >= th.SURE_FACE)


@dataclass(frozen=True)
class Dice:
    found: list[Die]
    unsure: bool
    """A value is in doubt, or something may or may not be a die."""


def is_face(pips: Array, value: int) -> bool:
    """Whether pips lie as a face's do. Every face is the same upside down, from any viewpoint."""
    if len(pips) != value:
        return False
    around = pips - pips.mean(0)
    return bool(gaps(around, -around).min(1).max() <= 0.4 * np.hypot(*around.T).max())


def _is_numeral(pip_map: Array) -> bool:
    """The model marks one as a single spot, wider than a pip and narrower than any two."""
    spread = cv2.moments(np.where(pip_map > th.ON_A_PIP, pip_map, 0))
    reach = np.sqrt(abs(spread["mu20"] + spread["mu02"]) / max(spread["m00"], 1e-6))
    return bool(th.NUMERAL_REACH[0] < reach < th.NUMERAL_REACH[1])


def _pips(pip_map: Array, value: int) -> Array:
    """Splits the map into that many pips, or none if it holds too much or too little for that.

    A six's pips run together on the map, so its summits cannot simply be counted.
    """
    rows, columns = np.nonzero(pip_map > th.ON_A_PIP)
    weights, points = pip_map[rows, columns] - th.AROUND_PIPS, (np.column_stack([columns, rows]) + 0.5) * STRIDE - 0.5
    if len(points) < value or not th.PIP_WEIGHT[0] < weights.sum() / value < th.PIP_WEIGHT[1]:
        return np.zeros((0, 2))
    pips = points[[weights.argmax()]]
    while len(pips) < value:
        pips = np.vstack([pips, points[(gaps(points, pips).min(1) * weights).argmax()]])
    for _ in range(4):
        shares = (gaps(points, pips).argmin(1) == np.arange(value)[:, None]) * weights + 1e-9
        pips = shares @ points / shares.sum(1, keepdims=True)
    return np.asarray(pips)


def framing(pixel: Array, side: float, up: ArrayLike = UP) -> Array:
    """The map from a die's close-up to the picture. At a slant only the way up tells the top face from the front."""
    x, y = np.multiply(up, side / (DIE_CROP * DIE_SHARE))
    middle = (DIE_CROP - 1) / 2
    return np.asarray(np.array([[-y, -x, pixel[0]], [x, -y, pixel[1]], [0, 0, 1]]) @ zoom(1, -middle, -middle))


def close_up(picture: Array, to_picture: Array) -> Array:
    return brightened(warped(picture, to_picture, (DIE_CROP, DIE_CROP)))


def look_closely(
    picture: Array, pixel: Array, side: float, sighted: float, zooms: tuple[float, ...] = _ZOOMS, up: ArrayLike = UP
) -> Die:
    """Reads a die from close-ups at several sizes, each also mirrored."""
    to_picture = [framing(pixel, side * factor, up) for factor in zooms]
    close_ups = [close_up(picture, matrix) for matrix in to_picture]
    votes, pip_maps = die_faces(close_ups + [cv2.flip(one, 1) for one in close_ups])
    vote, middle = votes.mean(0), len(zooms) // 2
    chances = (vote[1:] + 1e-6) / (vote[1:] + 1e-6).sum()
    value, pip_map = int(chances.argmax()) + 1, (pip_maps[middle] + pip_maps[len(zooms) + middle, :, ::-1]) / 2
    pips = np.zeros((0, 2)) if (is_numeral := _is_numeral(pip_map)) else _pips(pip_map, value)
    if not (is_numeral or is_face(pips, value)):
        chances = 0.75 * chances + 0.25 / 6
    if is_numeral:
        chances = (1 - th.TWO_FOR_FIVE) * chances + th.TWO_FOR_FIVE * chances[[0, 4, 2, 3, 1, 5]]
    return Die(pixel, side, float(np.sqrt(sighted) * (1 - vote[0])), chances, project(to_picture[middle], pips))


def _overlap(die: Die, other: Die) -> bool:
    side = max(die.side, other.side)
    share_a_pip = gaps(die.pips, other.pips).min(initial=np.inf) < th.SAME_PIP * side
    return bool(share_a_pip or np.hypot(*(die.pixel - other.pixel)) <= th.SAME_DIE * side)


def apart(dice: list[Die]) -> list[Die]:
    """One reading for each die: the likeliest of those that overlap. A pip of a large die is not a small one."""
    kept: list[Die] = []
    for die in sorted(dice, key=lambda die: -die.presence * (1 + die.chances.max()) * die.side**0.1):
        if not any(_overlap(die, other) for other in kept):
            kept.append(die)
    return kept


def sight(view: Array, factor: float = 1, margin: int = 0) -> list[Sighting]:
    """What may be dice of a size that the scene model knows, in a view of a picture that was zoomed by a factor."""
    maps = scene_maps(cv2.copyMakeBorder(view, margin, margin, margin, margin, cv2.BORDER_REPLICATE))
    pixels, heights, at = peaks(maps[Layer.DIE], th.SIGHTED_DIE)
    found = zip((pixels - margin + 0.5) / factor - 0.5, maps[Layer.DIE_SIZE][at] / factor, heights, strict=True)
    return list(found)[:_MOST_AT_ONE_SIZE]


def candidates(picture: Array, cell: float | None = None) -> list[Die]:
    """Everything in a photo that may be a die, the likeliest first. A board's `cell`, in pixels, bounds its size."""
    bright, sightings = brightened(picture), []
    factor = min(_LARGEST_VIEW / max(picture.shape[:2]), 1.5)
    while True:
        side = round(min(picture.shape[:2]) * factor)
        if cell is None or th.SMALLEST_CELL_FOR_DICE < cell * factor < th.LARGEST_CELL_FOR_DICE:
            # A die that fills the picture needs some table round it.
            sightings += sight(resized(bright, factor), factor, margin=BLOCK * (side < _TIGHT_VIEW))
        if side < _SMALLEST_VIEW:
            break
        factor /= _NEXT_VIEW
    return apart([_read(picture, sighting) for sighting in sightings])


def _read(picture: Array, sighting: Sighting) -> Die:
    glance = look_closely(picture, *sighting, zooms=(1,))
    return look_closely(picture, *sighting) if glance.presence > th.WORTH_MORE_LOOKS else glance


def read_dice(picture: Array, beside: Placement | None = None) -> Dice:
    """A board that they lie `beside` tells how large a die can be."""
    seen = candidates(picture, beside.cell_pixels if beside else None)
    dice = [die for die in seen if die.credibility > th.DOUBTFUL_DIE]
    if beside:
        dice = [die for die in dice if th.SMALLEST_DIE < die.side / beside.cell_pixels < th.LARGEST_DIE]
    # Dice on one table are of a size, which rules out the specks of a carpet.
    dice = [die for die in dice if 1 / th.OTHER_DIES_SIZE < die.side / dice[0].side < th.OTHER_DIES_SIZE]
    found = [die for die in dice if die.credibility >= th.LIKELY_DIE]
    return Dice(found, not all(die.is_sure and die.presence >= th.PLAIN_DIE for die in dice))
