"""Tells a hand that is at work near the board from one that only lies there."""

import cv2
import numpy as np

from vision import thresholds as th
from vision.layout import Placement
from vision.models import CELL, STRIDE
from vision.motion import Motion
from vision.picture import Array, as_mask, grown
from vision.table_maps import TableMaps

_CREEP = 0.5 * CELL / STRIDE  # how far a resting hand's outline wanders, in the maps' pixels


class Hands:
    def __init__(self, table: TableMaps, placement: Placement, motion: Motion) -> None:
        self._table, self._factor = table, motion.factor
        cell, pixels = placement.cell_pixels * motion.factor, placement.pixels(placement.layout.paths) * motion.factor
        outside = cv2.fillConvexPoly(np.ones_like(motion.moving), cv2.convexHull(pixels.astype(np.int32)), (0,))
        self._near = as_mask(cv2.distanceTransform(outside, cv2.DIST_L2, 5) < th.WITHIN_REACH * cell)
        self._fingertip = th.FINGERTIP * cell**2
        self.cover: Array = np.zeros(table.maps.shape[1:], np.uint8)
        """All that looks like a hand, as a mask of the table's maps."""
        self.surroundings: Array = np.zeros_like(self._near)
        """The same with room for it to fidget, as a mask of the thumbnails."""
        self._came_at: Array = np.full(self.cover.shape, -np.inf, np.float32)
        self._rests_from = self.worked_at = -np.inf

    def read(self, t: float) -> None:
        """The table's maps have been redrawn."""
        table = self._table
        if not (table.hands.any() or self.cover.any()):
            return
        has_come = (table.hands > grown(self.cover, _CREEP)) & (table.changed > 0)
        self.cover = table.hands
        self._came_at = np.where(self.cover, np.where(has_come, t, self._came_at), -np.inf)
        self.surroundings = self._in_thumbnail(grown(self.cover, _CREEP))
        is_near = np.count_nonzero(self._in_thumbnail(self.newcomers(t)) & self._near) > self._fingertip
        self._rests_from = float(self._came_at.max()) + th.RESTING if is_near else -np.inf

    def see(self, t: float, moving: Array) -> None:
        if t < self._rests_from or np.count_nonzero(moving & self._near) > self._fingertip:
            self.worked_at = t

    def newcomers(self, t: float) -> Array:
        """The part of the cover that has yet to count as resting."""
        return as_mask(self._came_at > t - th.RESTING)

    def _in_thumbnail(self, mask: Array) -> Array:
        return self._table.in_frame(mask, self._factor, self._near.shape)
