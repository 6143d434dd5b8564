"""Evens out a dim, warm or one-sided lamp, so that a ball has its own colour anywhere on the table."""

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.picture import Array

_GRID = 16, 9
_UNIT = 32  # a gain of one, in the map of gains


class Lamp:
    def __init__(self, picture: Array) -> None:
        """Is judged once, from a picture of the table. `Steady` follows what the light does afterwards."""
        flat = _flatness(picture)[..., None]
        brightest = np.percentile((picture * flat).reshape(-1, 3), th.HIGHLIGHTS, 0) + 1
        # The brightest thing may be bare wood and not white, so a warm tint is taken only partly for the lamp's.
        balance = np.clip(brightest[2] / brightest, 1, th.WARMEST) ** th.WARMTH_UNDONE
        gain = float(np.clip(th.HIGHLIGHT / (brightest * balance).max(), 1 / balance.max(), th.MOST_GAIN))
        self.is_dark = gain >= th.MOST_GAIN
        self._gains = (flat * balance * gain * _UNIT).round().clip(1, 255).astype(np.uint8)

    def evened(self, picture: Array) -> Array:
        return cv2.multiply(picture, self._gains, scale=1 / _UNIT)


def _flatness(picture: Array) -> Array:
    """Gains that take out the slope of the brightness across the table."""
    spots = np.log(cv2.resize(picture, _GRID, interpolation=cv2.INTER_AREA).max(2) + 4.0)
    across, down = (np.median(np.diff(spots, axis=axis)) * spots.shape[axis] for axis in (1, 0))
    x, y = np.meshgrid(*(np.linspace(-0.5, 0.5, side) for side in picture.shape[1::-1]))
    return np.asarray(np.exp(-across * x - down * y).clip(1 / th.MOST_SLOPE, th.MOST_SLOPE), np.float32)
