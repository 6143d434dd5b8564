"""Keeps hold of a board that is bumped, or that a wobbling camera shifts."""

from dataclasses import replace

import cv2
import numpy as np

from vision import thresholds as th
from vision.lattice import is_plausible
from vision.layout import Placement
from vision.picture import Array, gaps

_CELL = 14


def _detail(flat: Array) -> Array:
    """Local contrast, which a change of light leaves alone."""
    grey = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
    return cv2.divide(grey, cv2.add(cv2.blur(grey, (2 * _CELL + 1,) * 2), np.full_like(grey, 2)), scale=110)


class Anchor:
    """Always compares with the picture in which the board was found, so errors never add up."""

    def __init__(self, picture: Array, placement: Placement) -> None:
        self.placement = placement
        self._detail = _detail(placement.flat(picture, _CELL)[0])
        self._tints = np.array([_tints(turn.flat(picture, _CELL)[0]) for turn in _turns(placement)])
        corners = cv2.goodFeaturesToTrack(self._detail, 60, 0.02, _CELL)
        self._marks = np.zeros((0, 1, 2), np.float32) if corners is None else corners

    def follow(self, picture: Array) -> bool:
        """Moves the placement with the board. False if the board is hidden or has jumped too far."""
        if len(self._marks) < 12:
            return True  # a blank print gives nothing to hold on to
        flat, to_picture = self.placement.flat(picture, _CELL)
        if self._is_turned(flat):
            return False
        now, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._detail, _detail(flat), self._marks, np.empty(0), winSize=(15, 15), maxLevel=2
        )
        before, after = self._marks[tracked > 0], now[tracked > 0]
        is_steady = np.hypot(*(after - before).T) < th.STEADY * _CELL
        if self._is_half(len(before)) and is_steady.mean() >= th.MOSTLY_STEADY:
            return True
        if (shift := self._shift(before, after)) is None:
            # On a faint print many marks are pawns, which have since moved. A shove leaves none just where it was.
            return self._count_on_board(before[is_steady]) >= th.STEADY_MARKS
        moved = to_picture @ shift @ np.linalg.inv(to_picture) @ self.placement.homography
        if not is_plausible(moved, self.placement.layout, self.placement.is_mirrored):
            return False
        self.placement = replace(self.placement, homography=moved / moved[2, 2])
        return True

    def _shift(self, before: Array, after: Array) -> Array | None:
        """One on which half the marks agree."""
        if not self._is_half(len(before)):
            return None
        shift, agreeing = cv2.findHomography(before, after, cv2.RANSAC, 0.8)
        return shift if shift is not None and self._is_half(int(agreeing.sum())) else None

    def _is_half(self, marks: int) -> bool:
        return 2 * marks >= len(self._marks)

    def _count_on_board(self, marks: Array) -> int:
        """The others may be on the tablecloth."""
        places = self.placement.from_plane((marks - (len(self._detail) - 1) / 2) / _CELL)
        return int((gaps(places, self.placement.layout.paths.reshape(-1, 2)).min(1) < th.ON_THE_BOARD).sum())

    def _is_turned(self, flat: Array) -> bool:
        """Turned by a seat, the print's pattern fits as before, and only its colours tell."""
        likeness = self._tints @ _tints(flat)
        return bool(likeness[1:].max() > likeness[0] + th.PLAINLY_TURNED)

    def same_way_up(self, picture: Array, found: Placement) -> Placement:
        """A board found afresh, turned so that every seat keeps its number."""
        return max(_turns(found), key=lambda turn: self._tints[0] @ _tints(turn.flat(picture, _CELL)[0]))


def _turns(placement: Placement) -> list[Placement]:
    return [placement.turned(seats) for seats in range(placement.layout.seats)]


def _tints(flat: Array) -> Array:
    """A unit vector, so that the product of two is their correlation."""
    small = cv2.resize(cv2.pyrDown(flat), (32, 32)) + np.float32(8)
    shares = small / small.sum(2, keepdims=True)
    apart = (shares - shares.mean((0, 1))).ravel()
    return np.asarray(apart / (np.linalg.norm(apart) + 1e-6))
