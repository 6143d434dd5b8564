"""Background subtraction in thumbnails: what is on the move, and what has come to rest since it was last read."""

import cv2
import numpy as np

from vision import thresholds as th
from vision.motion import Motion, changed, relit
from vision.picture import Array, as_mask, grown, parts_of

_LIGHT_BLOCK = 8  # pixels


class Foreground:
    """The masks have a thumbnail's size."""

    def __init__(self, t: float, thumbnail: Array, cell: float) -> None:
        """`cell` is a cell's width in pixels."""
        self._now, self._background, self._cell = thumbnail, thumbnail.copy(), cell
        self._moved_at, self._free_at = np.full(thumbnail.shape[:2], -np.inf), np.full(thumbnail.shape[:2], t, float)
        self._nothing: Array = np.zeros(thumbnail.shape[:2], np.uint8)
        self.busy = self.new = self._stirs = self._nothing
        """What moves; what lies still and has not been read; and in how many frames each pixel has moved."""
        self.differs = self.has_settled = False
        """Whether anything at all looks other than when it was read, and whether something new has lain long enough."""

    def see(self, t: float, motion: Motion, resting: Array) -> None:
        """`resting` masks hands that lie on the table."""
        self._now, self._stirs, cell = motion.thumbnail, cv2.add(self._stirs, motion.moving), self._cell
        np.putmask(self._moved_at, _beyond_fidgeting(motion.moving, resting, cell), t)
        moving = as_mask(self._moved_at > t - th.AT_REST)
        if moving.any() or self.busy.any():
            lit = relit(self._now, self._background, _LIGHT_BLOCK)
            differing = _beyond_fidgeting(changed(lit, self._background, motion.least), resting, cell)
            solid, moving = (
                as_mask(differing > _is_shadow(lit, self._background)),
                grown(moving, th.ROUND_MOTION * cell),
            )
            arms = parts_of(
                grown(as_mask(solid > resting), th.BREAKS_IN_AN_ARM * cell), moving, th.LARGEST_PIECE * cell**2
            )
            self.busy = moving | (arms & (self._free_at > t - th.REACHING))
            self.new, self.differs = as_mask(solid > self.busy), bool(differing.any())
            self.has_settled = int(np.count_nonzero(self.new & (self._moved_at <= t - th.SETTLED))) >= th.LEAST_MOTION
        np.putmask(self._free_at, (self.busy | self.new) == 0, t)

    def read(self, t: float, resting: Array | None, *, only_new: bool) -> Array:
        """Masks what can be read now, which thereby becomes the background. A `resting` hand is left as it was read."""
        readable = as_mask((self.busy == 0) | (self._free_at < t - th.LINGERING))
        if only_new:
            readable &= grown(self.new, th.ROUND_NEWS * self._cell)
        elif resting is not None:
            readable &= as_mask(resting <= grown(self.new, 2 * th.ROUND_NEWS * self._cell))
        cv2.copyTo(self._now, readable, self._background)
        np.putmask(self._free_at, readable, t)
        self.new, self.has_settled, self.differs = self._nothing, False, self.differs and only_new
        return readable

    @property
    def stirs_nearby(self) -> Array:
        """For each pixel, the most frames in which anything near it has moved."""
        return grown(self._stirs, th.ROUND_A_PAWN * self._cell)

    def forget_stirs(self) -> None:
        self._stirs = self._nothing


def _beyond_fidgeting(mask: Array, resting: Array, cell: float) -> Array:
    """A mask of change without the little that a resting hand makes, and empty if next to nothing is left."""
    if np.count_nonzero(mask & resting) < th.FIDGETING * cell**2:
        mask = as_mask(mask > resting)
    return mask if np.count_nonzero(mask) >= th.LEAST_MOTION else np.zeros_like(mask)


def _is_shadow(picture: Array, background: Array) -> Array:
    """Darker by the same share in each colour."""
    blue, green, red = cv2.split(cv2.divide(picture, background, scale=100))
    low, high = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
    return as_mask((low > th.DARKEST_SHADOW) & (high < 100) & (high - low < th.SHADOW_TINT))
