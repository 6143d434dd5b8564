"""Tells a mirrored picture, as front cameras give, by the print: each lane has the colour of its start and yard."""

import cv2
import numpy as np

from vision.colours import looks
from vision.layout import MIRROR, Placement
from vision.picture import Array, gaps, project

_CELL = 10  # pixels
_FAINT = 6  # CIELAB units; seats that differ less prove nothing
_PLAINLY = 0.5  # by how much the other way round must fit better, where a perfect fit of start or yard gives 1
_WELL = 0.55  # and how well it must fit in itself: any artwork fits a little better one way or the other


def right_way_round(picture: Array, placement: Placement) -> Placement:
    """The placement, or its mirror image if the colours plainly say so."""
    cells = placement.layout.cells
    if gaps(project(MIRROR, cells), cells).min(1).max() > 0.2:
        return placement  # the cells' own pattern has told
    other = placement.mirrored()
    mirrored = _colour_matches(picture, other)
    start, yard = mirrored - _colour_matches(picture, placement)
    # Some prints have each yard on the far side of its arm, so the start cells can overrule the yards.
    fits_better = start > -_PLAINLY / 2 and start + yard > _PLAINLY
    return other if fits_better and mirrored.max() > _WELL else placement


def _colour_matches(picture: Array, placement: Placement) -> Array:
    """How well the start cells, and the yards, have the colours of their lanes: from -1 to 1."""
    layout, (flat, to_picture) = placement.layout, placement.flat(picture, _CELL)

    def tints(places: Array, width: float) -> Array:
        """By seat, how the colour there differs from that of the other seats."""
        side = round(width * _CELL)
        x, y = project(np.linalg.inv(to_picture), placement.pixels(places)).round().astype(int).clip(0, len(flat) - 1).T
        by_seat = looks(cv2.blur(flat, (side, side))[y, x])[:, 1:].reshape(len(layout.paths), -1, 2).mean(1)
        apart = by_seat - by_seat.mean(0)
        return np.asarray(apart / np.hypot(np.hypot(*apart.T), _FAINT)[:, None])

    lanes = tints(layout.lanes, 0.6)
    others = tints(layout.paths[:, 1], 0.6), tints(layout.paths[:, 0], 2.5)
    return np.array([(lanes * other).sum(1).mean() for other in others])
