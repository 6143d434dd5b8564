"""Tells a hand that is at work near the board from one that only lies there."""

import cv2
import numpy as np

from vision.layout import Placement
from vision.models import CELL, STRIDE
from vision.picture import Array, as_mask, grown, project
from vision.table_maps import TableMaps

WITHIN_REACH = 5  # cell widths from the middles of the outermost cells and yards
RESTING = 4.0  # seconds; what looks like a hand and lies this long is a resting arm, or no hand at all
_SMALLEST = 0.4 * (CELL / STRIDE) ** 2  # a fingertip, in the maps' pixels
_CREEP = 0.5 * CELL / STRIDE  # how far a resting hand's outline wanders


class Hands:
    """The masks are those of the table's maps."""

    def __init__(self, table: TableMaps, placement: Placement) -> None:
        shape, pixels = table.maps.shape[1:], placement.pixels(placement.layout.paths)
        outline = cv2.convexHull((project(np.linalg.inv(table.to_picture), pixels) / STRIDE).astype(np.int32))
        outside = cv2.fillConvexPoly(np.ones(shape, np.uint8), outline, (0,))
        self._near = cv2.distanceTransform(outside, cv2.DIST_L2, 5) < WITHIN_REACH * CELL / STRIDE
        self._came_at = np.full(shape, -np.inf)
        self.cover = self.surroundings = np.zeros(shape, np.uint8)
        """All that looks like a hand, and the same with room for it to fidget."""

    def see(self, t: float, table: TableMaps) -> None:
        self.cover = table.hands
        has_come = (self.cover > self.surroundings) & (table.changed > 0)
        self._came_at = np.where(self.cover, np.where(has_come, t, self._came_at), -np.inf)
        self.surroundings = grown(self.cover, _CREEP)

    def lately(self, t: float) -> Array:
        """The part of the cover that has yet to count as resting."""
        return as_mask(self._came_at > t - RESTING)

    def are_at_work(self, t: float, moving: Array) -> bool:
        return bool(np.count_nonzero((self.lately(t) | moving) & self._near) > _SMALLEST)
