"""Whether a hand is about to move a pawn."""

import cv2
import numpy as np

from vision.layout import Placement
from vision.models import CELL, STRIDE, Layer
from vision.picture import project
from vision.survey import Survey

WITHIN_REACH = 5  # cell widths from the middles of the outermost cells and yards
FURNITURE = 6.0  # seconds; what looks like a hand and lies this long is a resting arm, or no hand at all
_SMALLEST = 0.4 * (CELL / STRIDE) ** 2  # a fingertip, in the maps' pixels


class Hands:
    def __init__(self, survey: Survey, placement: Placement, free_at: float) -> None:
        """`free_at` is when the table is taken to have been free of hands."""
        self._survey, shape = survey, survey.maps.shape[1:]
        pixels = placement.pixels(placement.layout.paths)
        outline = cv2.convexHull((project(np.linalg.inv(survey.to_picture), pixels) / STRIDE).astype(np.int32))
        outside = cv2.fillConvexPoly(np.ones(shape, np.uint8), outline, (0,))
        self._near = cv2.distanceTransform(outside, cv2.DIST_L2, 5) < WITHIN_REACH * CELL / STRIDE
        self._free_at, self._changed_at = np.full(shape, free_at), np.full(shape, -np.inf)
        self.cover = np.zeros(shape, bool)
        """All that looks like a hand, as a mask of the survey's maps."""
        self.lately = self.cover
        """The part of it that has come lately."""

    def look(self, t: float) -> None:
        self.cover = self._survey.maps[Layer.HAND] > 0.5
        self._free_at[~self.cover] = t
        self._changed_at[self._survey.changed > 0] = t
        self.lately = self.cover & (np.minimum(self._free_at, self._changed_at) > t - FURNITURE)

    @property
    def are_near(self) -> bool:
        return bool((self.lately & self._near).sum() > _SMALLEST)
