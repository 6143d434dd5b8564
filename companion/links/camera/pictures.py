"""The table as the camera saw it lately, in memory only: the evidence for calls."""

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.files.film import Frame
from companion.files.pictures import Pixels, jpeg, shrunk

PICTURES, OBSERVATIONS = 300, 1200
_SIDE, _QUALITY = 960, 70
_THUMBNAIL = 160, 90
_CHANGE = 20
"""Levels of 255 in one pixel of the thumbnail. Less is noise; a pawn or a die makes far more."""


@dataclass
class Picture:
    t: float
    until: float
    """A table at which nothing happens needs no second picture."""
    jpeg: bytes


class RecentPictures:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._pictures: deque[Picture] = deque(maxlen=PICTURES)
        self._observations: deque[tuple[float, object]] = deque(maxlen=OBSERVATIONS)
        self._pinned: dict[float, Picture] = {}
        self._thumbnail: Pixels | None = None
        self._lock = threading.Lock()

    def add(self, frame: Frame, seen: object) -> None:
        """`seen` is what was read off the frame."""
        thumbnail = np.asarray(cv2.resize(frame.pixels[::3, ::3], _THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8)
        is_new = self._thumbnail is None or cv2.absdiff(thumbnail, self._thumbnail).max() > _CHANGE
        picture = Picture(frame.t, frame.t, jpeg(shrunk(frame.pixels, _SIDE), _QUALITY)) if is_new else None
        with self._lock:
            if picture:
                self._pictures.append(picture)
                self._thumbnail = thumbnail
            self._pictures[-1].until = frame.t
            self._observations.append((frame.t, seen))

    def pin(self, times: Iterable[float]) -> None:
        """Keeps the pictures of just these times, however old they grow."""
        with self._lock:
            self._pinned = {t: picture for t in times if (picture := self._at(t))}

    def at(self, t: float) -> bytes | None:
        with self._lock:
            return picture.jpeg if (picture := self._at(t)) else None

    def _at(self, t: float) -> Picture | None:
        """Between two looks, that of the earlier."""
        if not self._pictures or t > self._pictures[-1].until:
            return None
        return self._pinned.get(t) or next((one for one in reversed(self._pictures) if one.t <= t), None)

    def between(self, start: float, end: float) -> list[Picture]:
        with self._lock:
            kept = {picture.t: picture for picture in (*self._pinned.values(), *self._pictures)}
        return [picture for _, picture in sorted(kept.items()) if picture.t <= end and start <= picture.until]

    def observations(self, start: float, end: float) -> list[object]:
        with self._lock:
            return [seen for t, seen in self._observations if start <= t <= end]
