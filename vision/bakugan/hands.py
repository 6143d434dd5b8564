"""Hands: whatever reaches in from outside the picture. They tell whose deed a change was, and what was carried."""

import math
from collections import deque

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.picture import Array

_ONE_ARM = 0.93  # the length of the mean direction of its pixels at the rim; two arms give less
_REMEMBERED = 100


def bearing_of(pixel: Array, size: tuple[int, int]) -> float:
    """Degrees clockwise from the picture's right, as seen from its middle."""
    return math.degrees(math.atan2(pixel[1] - size[1] / 2, pixel[0] - size[0] / 2)) % 360


def one_of(bearings: list[float]) -> float | None:
    """The latest, if all are one player's."""
    return bearings[-1] if bearings and abs(np.exp(1j * np.radians(bearings)).mean()) > _ONE_ARM else None


class Hands:
    """Remembers for each pixel when a hand last covered it, and from where that hand came."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self.mask = np.zeros(size[::-1], np.uint8)
        self.bearings: list[float] = []
        """Of the hands that are in view."""
        self._covered_at = np.full(size[::-1], -np.inf)
        self._bearings = np.full(size[::-1], np.nan, np.float32)
        self._lately: deque[tuple[float, float]] = deque(maxlen=_REMEMBERED)

    def clear(self) -> None:
        self.mask, self.bearings = np.zeros_like(self.mask), []

    def add(self, t: float, box: tuple[slice, slice], hand: Array, rim: Array) -> None:
        """`hand` has truth values within the box, and `rim` the pixels (x, y) at which it enters the picture."""
        bearing = math.nan
        if len(rim):
            ways = rim - np.array(self._size) / 2
            way = (ways / np.linalg.norm(ways, axis=1, keepdims=True)).mean(0)
            if np.linalg.norm(way) > _ONE_ARM:
                bearing = bearing_of(rim.mean(0), self._size)
                self._lately.append((t, bearing))
                self.bearings.append(bearing)
        self.mask[box][hand], self._covered_at[box][hand], self._bearings[box][hand] = 1, t, bearing

    def last_over(self, mask: Array) -> tuple[float, float | None]:
        """When a hand last covered most of a place, and its bearing if that is known."""
        chosen = mask > 0
        times, bearings = self._covered_at[chosen], self._bearings[chosen]
        if not len(times):
            return -math.inf, None
        typical = np.argsort(times)[len(times) // 2]
        return float(times[typical]), _known(float(bearings[typical]))

    def since(self, t: float) -> list[float]:
        """The bearing of each hand in each picture."""
        return [bearing for seen_at, bearing in self._lately if seen_at >= t]

    def bearing_near(self, pixel: Array, reach: float, since: float) -> float | None:
        near = cv2.circle(np.zeros_like(self.mask), pixel.round().astype(int).tolist(), round(reach), (1,), -1)
        bearings = self._bearings[(near > 0) & (self._covered_at >= since)]
        bearings = np.sort(bearings[np.isfinite(bearings)])
        return float(bearings[len(bearings) // 2]) if len(bearings) else None

    def distance(self, pixel: Array, reach: float) -> float:
        """From a pixel to the nearest hand, or `reach` if none is that near."""
        left, top = np.maximum(pixel - reach, 0).astype(int)
        right, bottom = (pixel + reach + 1).astype(int)
        y, x = np.nonzero(self.mask[top:bottom, left:right])
        return float(np.hypot(x + left - pixel[0], y + top - pixel[1]).min(initial=reach))


def rim_of(unseen: Array) -> Array:
    """A mask of the pixels along the edge of what the camera sees."""
    side = 2 * th.RIM + 1
    return cv2.dilate(unseen, np.ones((side, side), np.uint8), borderType=cv2.BORDER_CONSTANT, borderValue=(1,))


def _known(bearing: float) -> float | None:
    return None if math.isnan(bearing) else bearing
