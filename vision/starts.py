"""Where the print leaves the start cell in doubt, the first pawn to enter settles it."""

from collections.abc import Iterable

import numpy as np

from vision import thresholds as th
from vision.layout import SAME_PLACE, Placement
from vision.picture import Array, gaps
from vision.watcher import Watcher


def settled_by_play(placement: Placement, picture: Array, frames: Iterable[tuple[float, Array]]) -> Placement:
    """`placement` is the board in `picture`. It keeps its layout if the first pawn seen on the track is on no start."""
    layouts = (placement.layout, *placement.rivals)
    longest = max(layouts, key=lambda layout: layout.paths.shape[1])  # its way leads over every start
    watcher = Watcher([longest])
    watcher.place(picture, placement.settled(longest))
    for t, frame in frames:
        reading = watcher.see(t, frame)
        if reading and reading.rest and len(entered := np.argwhere(reading.pawns[:, 1:] > th.PLAIN_PAWN)):
            places = longest.paths[0, entered[:, 1] + 1]
            fitting = (layout for layout in layouts if gaps(places, layout.paths[:1, 1]).max() < SAME_PLACE)
            return placement.settled(next(fitting, placement.layout))
    return placement.settled(placement.layout)
