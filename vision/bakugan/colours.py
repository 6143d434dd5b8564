"""How much of a ball has each of the six colours that Bakugan come in."""

import cv2
import numpy as np

from vision.bakugan.difference import is_shade
from vision.picture import Array

COLOURS = ("red", "blue", "brown", "white", "black", "green")

# Ranges of hue, in degrees.
_RED, _BROWN, _GREEN, _BLUE, _PURPLE = (-30, 14), (14, 48), (75, 182), (182, 250), (250, 330)
_HUE_EDGE = 2.5
# Lamps are warm, so that white looks a little orange, and never blue or green.
_WARM_SATURATION, _COOL_SATURATION, _SATURATION_EDGE = 0.48, 0.3, 0.04
_BLACK, _WHITE, _BRIGHTNESS_EDGE = 0.27, 0.42, 0.035
_BLACK_OF_TABLE, _WHITE_OF_TABLE = 0.52, 0.64
_SHADE_WEIGHT = 0.08
_DEEP = 3  # pixels
_TELLING = np.array([1, 1, 1, 0.5, 0.8, 1])
"""Any ball has white trim and highlights, and some black."""
_BLEED = 0.2  # how much less the table's own colour tells, since a moving ball is mixed with it
_GREY = 12  # grey levels between the channels of a dark pixel that still mean no colour


def _above(values: Array, level: Array | float, edge: float) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh((values - level) / (2 * edge)))


def memberships(pixels: Array, table: Array | float = 0) -> Array:
    """A row for each pixel, and a column for each colour. Blurred over a light `table`, 0 to 1, black looks grey."""
    hue, saturation, value = cv2.cvtColor(pixels[None].astype(np.float32) / 255, cv2.COLOR_BGR2HSV)[0].T
    hue = (hue - _RED[0]) % 360 + _RED[0]
    saturation = saturation * _above(saturation * value * 255, 2 * _GREY, _GREY / 3)
    red, brown, green, blue, purple = (
        _above(hue, low, _HUE_EDGE) - _above(hue, high, _HUE_EDGE)
        for low, high in (_RED, _BROWN, _GREEN, _BLUE, _PURPLE)
    )
    warm, cool = (_above(saturation, level, _SATURATION_EDGE) for level in (_WARM_SATURATION, _COOL_SATURATION))
    grey = 1 - np.where(hue < _GREEN[0], warm, cool)
    # A black ball's trim is purple.
    black = grey * (1 - _above(value, np.maximum(_BLACK, _BLACK_OF_TABLE * table), _BRIGHTNESS_EDGE)) + purple * cool
    white = grey * _above(value, np.maximum(_WHITE, _WHITE_OF_TABLE * table), _BRIGHTNESS_EDGE)
    return np.stack([red * warm, blue * cool, brown * warm, white, black, green * cool], 1)


def shares(picture: Array, table: Array, mask: Array) -> Array:
    """A pixel counts by how unlike the table it is and how deep in the mask, since the others are blur and shadow."""
    x, y, width, height = cv2.boundingRect(mask)
    box = slice(y, y + height), slice(x, x + width)
    inside = mask[box] > 0
    pixels, behind = picture[box][inside], table[box][inside]
    depth = cv2.distanceTransform(np.pad(mask[box], 1), cv2.DIST_L2, 3)[1:-1, 1:-1][inside]
    contrast = np.abs(pixels.astype(np.float32) - behind).max(1)
    weights = np.minimum(contrast / max(float(np.median(contrast)), 1), 1) ** 2 * np.minimum(depth, _DEEP)
    found = (weights * np.where(is_shade(pixels, behind), _SHADE_WEIGHT, 1)) @ memberships(pixels, behind.max(1) / 255)
    found *= np.minimum(_TELLING, 1 - _BLEED * memberships(behind[:: 1 + len(behind) // 16]).mean(0))
    return np.asarray(found / max(found.sum(), 1e-6))
