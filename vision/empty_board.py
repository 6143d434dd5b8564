"""This board with nothing on it, pieced together from the positions that were agreed."""

import cv2
import numpy as np

from vision import thresholds as th
from vision.board_view import BoardView
from vision.layout import Layout
from vision.models import CELL, LIGHT_BLOCK, compared
from vision.motion import relit
from vision.pawns import steps
from vision.picture import Array, as_mask


class EmptyBoard:
    def __init__(self, view: BoardView) -> None:
        self._picture = view.picture.copy()
        self._clearance = np.zeros(view.picture.shape[:2], np.float32)
        """How far the nearest pawn was when each pixel was taken, in cell widths. Near one, its head may show."""

    def learn(self, view: BoardView, counts: Array, places: Array, covered: Array, *, is_calm: bool) -> None:
        """`counts` is the position by seat and step, `places` the pawns that were found, and `covered` a mask."""
        occupied = _occupied(view, counts, places) | covered
        clearance = cv2.distanceTransform(1 - occupied, cv2.DIST_L2, 3) / CELL
        clearance = np.minimum(clearance, th.CLEAR_OF_PAWNS if is_calm else th.DESPITE_HANDS)
        is_better = as_mask(clearance >= self._clearance)
        if is_calm:  # what is kept takes on the present light, as far as bare print shows it
            bare = cv2.copyTo(view.picture, as_mask(clearance > th.BESIDE_A_PAWN), self._picture.copy())
            self._picture = relit(self._picture, bare, LIGHT_BLOCK)
        cv2.copyTo(view.picture, is_better, self._picture)
        self._clearance = np.maximum(self._clearance, clearance)

    def is_bare(self, view: BoardView, places: Array) -> Array:
        """For each place, whether it looks as it did when nothing stood there."""
        is_known = view.is_under(as_mask(self._clearance > th.BESIDE_A_PAWN), places)
        return np.asarray(is_known & ~view.differs_from(self._picture, places))

    def compared(self, view: BoardView) -> Array:
        return compared(view.picture, self._picture, self._clearance > th.BESIDE_A_PAWN)


def _occupied(view: BoardView, counts: Array, places: Array) -> Array:
    """A mask with a dot for each pawn, and all of a yard or goal in which one may stand unseen."""
    layout, mask = view.placement.layout, np.zeros(view.picture.shape[:2], np.uint8)

    def paint(spots: Array, radius: float, value: int) -> None:
        for pixel in view.pixels(spots).round().astype(int).tolist():
            cv2.circle(mask, pixel, round(radius * CELL), (value,), -1)

    is_short = _unfound(layout, counts, places)
    paint(layout.paths[is_short[:, 0], 0], th.IN_YARD - th.BESIDE_A_PAWN, 1)
    paint(layout.paths[is_short[:, -1] & layout.has_centre, -1], th.IN_CENTRE - th.BESIDE_A_PAWN, 1)
    paint(layout.cells, th.BESIDE_A_PAWN + 0.5, 0)
    paint(np.vstack([places, layout.paths[:, 1:][counts[:, 1:] > 0]]), 0, 1)
    return mask


def _unfound(layout: Layout, counts: Array, places: Array) -> Array:
    return np.asarray(counts - steps(layout, places).sum(0) > th.PLAIN_PAWN)
