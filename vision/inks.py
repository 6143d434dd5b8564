"""What the print's colours tell: where pawns start, and whether the picture is mirrored, as front cameras give it.

Each lane has the colour of its start cell and its yard.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import thresholds as th
from vision.colours import Palette, looks
from vision.layout import MIRROR, SAME_PLACE, Layout, Placement
from vision.picture import Array, brightened, gaps, project

_CELL = 10  # pixels
_IN_CELL, _IN_YARD = 0.6, 2.5  # cell widths over which a colour is averaged
_YARD_RINGS = 0.7, 2.2, 2.4, 2.6  # cell widths from a yard's middle. A large one may have its colour only on its frame.


def as_printed(picture: Array, placement: Placement, layouts: Sequence[Layout]) -> Placement:
    """Chooses among the layouts that have these cells. Its own holds unless the colours speak for another."""
    alike = [placement.layout]
    for layout in layouts:
        if layout.look is None and layout.has_cells_of(placement.layout) and not any(map(layout.starts_like, alike)):
            alike.append(layout)
    ways = [placement, placement.mirrored()] if _is_symmetric(placement.layout) else [placement]
    matches = [
        max(_match(picture, way, layout.paths[:, step], _IN_CELL) for way in ways for step in layout.coloured_steps)
        for layout in alike
    ]
    likely = [
        layout for layout, match in zip(alike, matches, strict=True) if match > max(matches) - th.PLAINLY_COLOURED
    ]
    return right_way_round(picture, replace(placement, layout=likely[0], rivals=tuple(likely[1:])))


def right_way_round(picture: Array, placement: Placement) -> Placement:
    """The placement, or its mirror image if the colours plainly say so."""
    if not _is_symmetric(placement.layout):
        return placement  # the cells' own pattern has told
    other, paths = placement.mirrored(), placement.layout.paths
    own, mirrored = (
        np.array([_match(picture, way, paths[:, 1], _IN_CELL), _match(picture, way, paths[:, 0], _IN_YARD)])
        for way in (placement, other)
    )
    start, yard = mirrored - own
    # Some prints have each yard on the far side of its arm, so the start cells can overrule the yards.
    fits_better = start > -th.PLAINLY_MIRRORED / 2 and start + yard > th.PLAINLY_MIRRORED
    return other if fits_better and mirrored.max() > th.WELL_MATCHED else placement


def first_palette(picture: Array, placement: Placement) -> Palette:
    """A seat's ink is at those spots of its lane, start and yard at which the seats differ most."""
    layout, grid = placement.layout, np.mgrid[-1:2, -1:2].reshape(2, -1).T
    around = np.array([project(layout.turn(seat), grid) for seat in range(layout.seats)])[:, None]
    cells = np.concatenate([layout.lanes.reshape(layout.seats, -1, 2), layout.paths[:, 1:2]], 1)
    rings = _YARD_RINGS if layout.has_centre and layout.look is None else _YARD_RINGS[:1]
    yards = (layout.paths[:, :1, None] + ring * around for ring in rings)
    places = np.concatenate([cells[:, :, None] + 0.25 * around, *yards], 1)
    flat, to_picture = placement.flat(picture, _CELL)
    inks = _sampled(brightened(flat), to_picture, placement.pixels(places)).reshape(layout.seats, -1, 3)
    difference = np.linalg.norm(looks(inks).reshape(inks.shape).std(0), axis=1)
    return Palette(np.median(inks[:, difference >= np.quantile(difference, 1 - th.MOST_TELLING)], 1), layout.colours)


def _is_symmetric(layout: Layout) -> bool:
    return bool(gaps(project(MIRROR, layout.cells), layout.cells).min(1).max() <= 2 * SAME_PLACE)


def _match(picture: Array, placement: Placement, places: Array, width: float) -> float:
    """How well one place of each seat has the colour of every cell in that seat's lane: from -1 to 1."""
    flat, to_picture = placement.flat(picture, _CELL)

    def tints(places: Array, width: float) -> Array:
        """By seat and place, how the colour differs from that of the other seats."""
        colours = _sampled(cv2.blur(flat, (round(width * _CELL),) * 2), to_picture, placement.pixels(places))
        by_seat = looks(colours)[:, 1:].reshape(placement.layout.seats, -1, 2)
        apart = by_seat - by_seat.mean(0)
        return np.asarray(apart / np.hypot(np.linalg.norm(apart, axis=2, keepdims=True), th.FAINT_TINT))

    return float((tints(placement.layout.lanes, _IN_CELL) * tints(places, width)).sum(2).mean())


def _sampled(flat: Array, to_picture: Array, pixels: Array) -> Array:
    x, y = project(np.linalg.inv(to_picture), pixels).round().astype(int).clip(0, len(flat) - 1).T
    return np.asarray(flat[y, x])
