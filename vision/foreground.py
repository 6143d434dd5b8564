"""Background subtraction in thumbnails: what is on the move, and what has come to rest since it was last read."""

import cv2
import numpy as np

from vision.motion import LEAST, Motion, changed, relit
from vision.picture import Array, as_mask, grown

AT_REST = 0.1  # seconds without motion
_TRAIL = 0.8  # seconds for which the still inside of a moving arm is taken to move with it
_CLEARANCE, _SURROUNDINGS = 0.6, 1.6  # cell widths round what moves, and round what has come to rest
_FIDGETING = 1.5  # cell areas
_LIGHT_BLOCK = 8  # pixels
_DARKEST_SHADOW, _SHADOW_TINT = 50, 14  # per cent of the light, and of difference between the colour channels


class Foreground:
    """The masks have a thumbnail's size."""

    def __init__(self, thumbnail: Array) -> None:
        self._now, self._background = thumbnail, thumbnail.copy()
        self._moved_at = np.full(thumbnail.shape[:2], -np.inf, np.float32)
        self._nothing: Array = np.zeros(thumbnail.shape[:2], np.uint8)
        self.stirs = self._nothing.copy()
        """In how many frames each pixel has moved since the table was read at rest."""
        self.busy = self.shaded = self.settled = self._nothing
        """What moves, the shadows while it does, and the surroundings of what is new and lies still."""

    def see(self, t: float, motion: Motion, cell: float, resting: Array) -> None:
        """`cell` is a cell's width in pixels, and `resting` masks hands that lie on the table."""
        self._now, self.stirs = motion.thumbnail, cv2.add(self.stirs, motion.moving)
        np.putmask(self._moved_at, beyond_fidgeting(motion.moving, resting, cell), t)
        recent = as_mask(self._moved_at > t - AT_REST)
        if not (recent.any() or self.busy.any()):
            return
        lit = relit(self._now, self._background, _LIGHT_BLOCK)
        differing = changed(lit, self._background, motion.least)
        shaded = differing & _is_shadow(lit, self._background)
        solid, near_motion = differing - shaded, grown(recent, _CLEARANCE * cell)
        trail = grown(as_mask(self._moved_at > t - _TRAIL), _SURROUNDINGS * cell)
        self.busy = near_motion | grown(_joined(solid, near_motion) & trail, 1)
        new = beyond_fidgeting(as_mask(solid > self.busy), resting, cell)
        self.settled = grown(new, _SURROUNDINGS * cell) if new.any() else self._nothing
        self.shaded = as_mask(grown(shaded, 2) > self.settled) if recent.any() else self._nothing

    def read(self, apart_from: Array) -> None:
        """The table as it is now becomes the background."""
        cv2.copyTo(self._now, as_mask(apart_from == 0), self._background)
        self.stirs, self.settled = self.stirs if self.busy.any() else self._nothing, self._nothing


def beyond_fidgeting(mask: Array, resting: Array, cell: float) -> Array:
    """A mask of change without the little that a resting hand makes, and empty if next to nothing is left."""
    if cv2.countNonZero(mask & resting) < _FIDGETING * cell**2:
        mask = as_mask(mask > resting)
    return mask if cv2.countNonZero(mask) >= LEAST else np.zeros_like(mask)


def _is_shadow(picture: Array, background: Array) -> Array:
    """Darker by the same share in each colour."""
    blue, green, red = cv2.split(cv2.divide(picture, background, scale=100))
    low, high = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
    return as_mask((low > _DARKEST_SHADOW) & (high < 100) & (high - low < _SHADOW_TINT))


def _joined(mask: Array, seeds: Array) -> Array:
    """The parts of a mask that touch the seeds."""
    labels: Array
    count, labels = cv2.connectedComponents(mask)
    touches = np.zeros(count, np.uint8)
    touches[labels[seeds > 0]] = 1
    return np.asarray(touches.take(labels) & mask)
