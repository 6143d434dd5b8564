"""Where the print leaves the start cell in doubt, the first pawn to enter settles it."""

from collections.abc import Iterable

import numpy as np

from vision import thresholds as th
from vision.layout import SAME_PLACE, Layout, Placement
from vision.picture import Array, gaps
from vision.watcher import Watcher


def settled_by_play(placement: Placement, picture: Array, frames: Iterable[tuple[float, Array]]) -> Layout | None:
    """`placement` is the board in `picture`. None if no pawn is seen to enter."""
    layouts = (placement.layout, *placement.rivals)
    longest = max(layouts, key=lambda layout: layout.paths.shape[1])  # its way leads over every start
    watcher, before = Watcher([longest]), np.zeros_like(longest.paths[:, 1:, 0], bool)
    watcher.place(picture, placement.settled(longest))
    for t, frame in frames:
        if not (reading := watcher.see(t, frame)) or reading.hands:
            continue
        occupied = reading.pawns[:, 1:] > th.PLAIN_PAWN
        # A pawn that came from another cell has left that one.
        entered = np.argwhere((occupied > before) & (occupied >= before).all(1, keepdims=True))
        for layout in layouts if len(entered) == 1 else ():
            if gaps(longest.paths[0, entered[:, 1] + 1], layout.paths[:1, 1]).max() < SAME_PLACE:
                return layout
        before = occupied
    return None
