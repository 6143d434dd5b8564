"""Outside a match: a card or a ball that is put down in front of the camera."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from vision.bakugan import colours
from vision.bakugan import thresholds as th
from vision.bakugan.cards import has_come, outline
from vision.bakugan.difference import SQUARE, Tolerance, is_round, parts, stirred, without_shade
from vision.bakugan.faces import face_of
from vision.bakugan.hands import rim_of
from vision.bakugan.lamp import Lamp
from vision.bakugan.steady import Steady, small
from vision.picture import Array, grown

_LEAST = 2 * th.LEAST_CHANGE
_SMALLEST, _STIR = 40, 12  # pixels


class Shown(NamedTuple):
    face: Array | None = None
    """Of a card."""
    colours: Array | None = None
    """A ball's share of each of `COLOURS`."""


class Showing:
    def __init__(self, frame: Array) -> None:
        self._shape, self._lamp = frame.shape, Lamp(small(frame))
        self._table = self._lamp.evened(small(frame))
        self._steady = Steady(self._table)
        self._recent: deque[tuple[float, Array]] = deque()
        self._stirred_at = 0.0

    def see(self, t: float, frame: Array) -> Shown | None:
        """What has newly come to rest, clear of any hand."""
        if frame.shape != self._shape:
            return None
        picture = self._steady.see(self._lamp.evened(small(frame)), 0)
        self._recent.append((t, picture))
        if t - self._recent[0][0] < th.CARD_REST:
            return None
        if cv2.countNonZero(stirred(picture, [self._recent.popleft()[1]], _LEAST)[0]) > _STIR:
            self._stirred_at = t
            return None
        changed = cv2.morphologyEx(Tolerance(self._table, _LEAST).exceeded(picture), cv2.MORPH_CLOSE, SQUARE)
        every = parts(changed, _SMALLEST)
        inside = [part for part in every if not (part & rim_of(self._steady.unseen)).any()]
        shown = next(filter(None, (self._piece(part, picture, frame) for part in inside)), None)
        # A hand that only pauses is no part of the table.
        if len(inside) == len(every) or t - self._stirred_at > th.HAND_AT_REST:
            self._table = picture
            self._steady.refer_to(picture)
        return shown

    def _piece(self, part: Array, picture: Array, frame: Array) -> Shown | None:
        if (corners := outline(part)) is not None:
            if not has_come(corners, picture, self._table):
                return None  # it has been taken away
            in_frame = (cv2.transform(corners[None], self._steady.pose)[0] + 0.5) * len(frame) / len(picture)
            return Shown(face=face_of(frame, in_frame))
        around = grown(part, 1) > 0
        is_new = np.std(picture[around], 0).max() > np.std(self._table[around], 0).max()
        if is_new and is_round(part) and without_shade(part, picture, self._table).any():
            return Shown(colours=colours.shares(picture, self._table, part))
        return None
