"""A board's cells as circles on a picture, for a person to check."""

from collections.abc import Callable
from typing import Any

import numpy as np

from companion.boards.layouts import YARD_RADIUS
from vision.layout import Layout, Placement
from vision.picture import Array, zoom

Circle = dict[str, Any]
_CELL_RADIUS = 0.38


def circles(to_pixels: Callable[[Array], Array], track: Array, homes: Array, yards: Array) -> list[Circle]:
    """Each of the three is by seat, then by cell. A circle's `seat` is null on the track that all share."""
    drawn = []
    for kind, seats, radius in (
        ("track", track, _CELL_RADIUS),
        ("home", homes, _CELL_RADIUS),
        ("yard", yards, YARD_RADIUS),
    ):
        for seat, places in enumerate(seats):
            for index, place in enumerate(places):
                at, *rim = to_pixels(place + radius * np.array([(0, 0), (1, 0), (0, 1)]))
                drawn.append(
                    {
                        "kind": "start" if kind == "track" and not index else kind,
                        "seat": None if kind == "track" and index else seat,
                        "at": at.round(1).tolist(),
                        "radius": round(float(np.linalg.norm(rim - at, axis=1).mean()), 1),
                    }
                )
    return drawn


def placed_cells(placement: Placement) -> list[Circle]:
    layout = placement.layout
    track = layout.track.reshape(layout.seats, -1, 2)
    return circles(placement.pixels, track, layout.paths[:, 1:][:, layout.off_track[1:]], layout.paths[:, :1])


def first_guess(layout: Layout, width: int, height: int) -> Placement:
    """Square on in the middle of the picture, for a person to drag into place."""
    return Placement(layout, zoom(0.4 * min(width, height) / layout.reach, width / 2, height / 2))
