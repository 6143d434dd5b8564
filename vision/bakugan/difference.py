"""What differs between two pictures of the table, beyond noise and faint shade."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.picture import Array, as_mask

SQUARE = np.ones((3, 3), np.uint8)
_DARK = 10  # grey levels, added so that black has a tint
_OPPONENTS = np.array([[1, -1, 0, 128], [0, 1, -1, 128], [0, 0, 0, 0]], np.float32)


class Tolerance:
    """The colours that each pixel of a picture may take while nothing has changed there."""

    def __init__(self, picture: Array, least: float) -> None:
        # Half way to each neighbour, which allows for a shift of half a pixel.
        low, high = (1 - th.DARKER) / 2, (1 + th.BRIGHTER) / 2
        self._low = cv2.addWeighted(cv2.erode(picture, SQUARE), low, picture, low, -least)
        self._high = cv2.addWeighted(cv2.dilate(picture, SQUARE), high, picture, high, least)

    def exceeded(self, picture: Array) -> Array:
        return _in_any_channel(cv2.max(cv2.subtract(self._low, picture), cv2.subtract(picture, self._high)), 0)


@dataclass(frozen=True)
class Change:
    """A part of the picture that has come to rest."""

    t: float
    picture: Array
    before: Array
    mask: Array
    least: float
    """Grey levels that are put down to noise."""
    since: float
    """When it began."""

    def differs(self, other: Array) -> Array:
        return Tolerance(other, self.least).exceeded(self.picture)


def tints(picture: Array) -> Array:
    """Blue less green and green less red, coarsely. They show skin that is nearly the table's colour."""
    height, width = picture.shape[:2]
    coarse = cv2.blur(cv2.resize(picture, (width // 2, height // 2)), (3, 3))
    return cv2.transform(coarse, _OPPONENTS)


def tinted(picture: Array, rest: Array, least: float) -> Array:
    """A mask of the wide stretches whose tints are not those of the `rest`."""
    apart = _in_any_channel(cv2.absdiff(tints(picture), rest), th.LEAST_TINT + least / 4)
    wide = cv2.erode(apart, np.ones((5, 5), np.uint8))
    return cv2.resize(wide, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def grain(picture: Array) -> float:
    """The noise of one picture, in grey levels."""
    ripple = np.array([[1, -2, 1]], np.float32)
    return float(np.median(np.abs(cv2.sepFilter2D(picture, cv2.CV_16S, ripple, ripple)[::3, ::3]))) / 4


def moved(picture: Array, before: Array, least: float) -> Array:
    return _in_any_channel(cv2.absdiff(picture, before), th.MOTION * least)


def stirred(picture: Array, earlier: Sequence[Array], least: float) -> list[Array]:
    """As `moved`, against each of the earlier pictures, and forgiving the shimmer of sharp edges."""
    shimmer = cv2.convertScaleAbs(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, SQUARE), alpha=th.SHIMMER)
    return [_in_any_channel(cv2.subtract(cv2.absdiff(picture, one), shimmer), th.MOTION * least) for one in earlier]


def _in_any_channel(apart: Array, allowed: float) -> Array:
    """Far quicker than taking the greatest of three channels."""
    marked = cv2.cvtColor(cv2.threshold(apart, allowed, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY)
    return cv2.threshold(marked, 0, 1, cv2.THRESH_BINARY)[1]


def is_shade(pixels: Array, lit: Array) -> Array:
    """For rows of pixels: whether each is the other, only less bright."""
    ratios = (pixels + np.float32(_DARK)) / (lit + np.float32(_DARK))
    most, least = ratios.max(-1), ratios.min(-1)
    return np.asarray((most < 1 + th.BRIGHTER) & (least > th.DEEPEST_SHADOW) & (most - least < 2 * th.SHADOW_TINT))


def without_shade(mask: Array, picture: Array, lit: Array) -> Array:
    solid, chosen = mask.copy(), mask > 0
    solid[chosen] = ~is_shade(picture[chosen], lit[chosen])
    return solid


def disc(diameter: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(3, round(diameter) | 1),) * 2)


def share(mask: Array, of: Array) -> float:
    return cv2.countNonZero(cv2.bitwise_and(mask, of)) / max(1, cv2.countNonZero(of))


def is_round(mask: Array) -> bool:
    spread = cv2.moments(mask, binaryImage=True)
    return (spread["nu20"] + spread["nu02"]) * 2 * np.pi < th.ROUND


def middle_of(mask: Array) -> Array:
    moments = cv2.moments(mask, binaryImage=True)
    return np.divide([moments["m10"], moments["m01"]], max(moments["m00"], 1.0))


def parts(mask: Array, least: float) -> list[Array]:
    """The connected parts that have at least so many pixels, largest first."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    areas = stats[:, cv2.CC_STAT_AREA]
    largest_first = sorted(range(1, count), key=lambda label: -areas[label])
    return [as_mask(labels == label) for label in largest_first if areas[label] >= least]
