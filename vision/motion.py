"""Tells what moved from noise, flicker and a wobbling stand."""

from collections import deque

import cv2
import numpy as np

from vision import thresholds as th
from vision.picture import Array, exposure, resized

THUMBNAIL = 176  # pixels along the longer side
_SQUARE, _BLACK = np.ones((3, 3), np.uint8), np.zeros(3)


def relit(picture: Array, like: Array, block: int) -> Array:
    """The picture in the other's light. Lighting is taken to be smooth over some ten blocks of pixels."""
    size = (picture.shape[1], picture.shape[0])
    ours, theirs = (resized(one[:: block // 2, :: block // 2], 0.5).astype(np.float32) + 4 for one in (picture, like))
    gain = cv2.medianBlur(cv2.convertScaleAbs(theirs / ours, alpha=100), 9)
    return cv2.multiply(picture, cv2.resize(gain, size), scale=0.01)


def changed(picture: Array, other: Array, least: float) -> Array:
    """A mask of what differs by more than noise and than a shift of about a pixel can explain."""
    (low, high), (other_low, other_high) = _span(picture), _span(other)
    apart = cv2.max(
        cv2.max(cv2.subtract(low, other), cv2.subtract(other, high)),
        cv2.max(cv2.subtract(other_low, picture), cv2.subtract(picture, other_high)),
    )
    # Fine print shimmers when it shifts, the more so the stronger it is in both pictures.
    shimmer = cv2.min(cv2.subtract(high, low), cv2.subtract(other_high, other_low))
    sample = np.sort(cv2.absdiff(picture[::13, ::13], other[::13, ::13]), None)
    allowed = cv2.addWeighted(shimmer, th.SHIMMER, low, th.FLICKER, least + 2.5 * float(sample[len(sample) // 2]))
    return np.asarray(cv2.inRange(cv2.subtract(apart, allowed), _BLACK, _BLACK) == 0, np.uint8)


def _span(picture: Array) -> tuple[Array, Array]:
    return cv2.erode(picture, _SQUARE), cv2.dilate(picture, _SQUARE)


def _flicker(picture: Array, like: Array) -> Array:
    """Each row's gain. Flicker changes whole rows alike, and so does a table's edge that wobbles."""
    ratios = np.sort((like[:, ::8, 1] + np.float32(2)) / (picture[:, ::8, 1] + np.float32(2)), 1)
    return cv2.blur(ratios[:, ratios.shape[1] // 2, None], (1, 5))


def _without_flicker(picture: Array, gains: Array) -> Array:
    rows = cv2.repeat(gains, 1, picture[0].size)
    return cv2.multiply(picture.reshape(len(picture), -1), rows, dtype=cv2.CV_8U).reshape(picture.shape)


def thumbnail_of(frame: Array) -> Array:
    height, width = (max(1, round(side * THUMBNAIL / max(frame.shape[:2]))) for side in frame.shape[:2])
    return cv2.pyrDown(cv2.resize(frame, (2 * width, 2 * height)))


class Motion:
    """Compares each frame with the one before, in thumbnails."""

    def __init__(self, frame: Array) -> None:
        self.factor = THUMBNAIL / max(frame.shape[:2])
        self.thumbnail = thumbnail_of(frame)
        self.adapt()
        self.moving = np.zeros(self.thumbnail.shape[:2], np.uint8)
        self._trail: deque[tuple[float, Array]] = deque()

    def adapt(self) -> None:
        """Follows the brightness of the room."""
        self.least = max(13 / exposure(self.thumbnail), 4)
        """The grey levels that are put down to noise."""

    def see(self, t: float, thumbnail: Array) -> bool:
        """Whether anything moved."""
        before, self.thumbnail = self.thumbnail, thumbnail
        self.moving = changed(self.thumbnail, before, self.least)
        self.moving[[0, -1]] = self.moving[:, [0, -1]] = 0  # at the rim a wobble brings new things into view
        if self.moving.any() and abs((gains := _flicker(self.thumbnail, before)) - 1).max() > th.FLICKER:
            self.moving &= changed(_without_flicker(self.thumbnail, gains), before, self.least)
        while self._trail and self._trail[0][0] < t - th.TUMBLE:
            self._trail.popleft()
        if cv2.countNonZero(self.moving) < th.LEAST_MOTION:
            self.moving[:] = 0  # or a die's last tremble would hide it from the look that follows
            return False
        self._trail.append((t, self.moving))
        return True

    def saw_tumble(self, pixel: Array, side: float) -> bool:
        """Whether something of a die's size has just moved there, apart from all else."""
        side, gap = side * self.factor, np.ones((int(0.8 * side * self.factor) | 1,) * 2, np.uint8)
        for _, moving in self._trail:
            _, _, boxes, middles = cv2.connectedComponentsWithStats(cv2.dilate(moving, gap))
            loose = middles[1:][boxes[1:, 2:4].max(1, initial=0) < 3.8 * side]
            if (np.hypot(*(loose - pixel * self.factor).T) < 1.2 * side).any():
                return True
        return False
