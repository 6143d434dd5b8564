"""The board as it was last known for sure, and what that says of a new count."""

from dataclasses import dataclass

import numpy as np

from vision import thresholds as th
from vision.board_view import BoardView
from vision.pawns import Pawns
from vision.picture import Array, gaps


@dataclass(frozen=True)
class Settled:
    """It was counted with no hand at work, or agreed with the log."""

    view: BoardView
    seen: Pawns
    owners: Array
    """By detection and seat, how surely it was that seat's pawn."""
    totals: list[int]
    """How many pawns each seat had on the board."""

    def held(self, seen: Pawns) -> Array:
        """By detection and seat, how surely that seat's pawn stood on its spot."""
        return np.asarray(np.minimum(self._same(seen) @ self.owners, 1))

    def _same(self, seen: Pawns) -> Array:
        is_near = gaps(seen.places, self.seen.places) < th.SAME_SPOT
        return np.asarray(is_near & (seen.on_top[:, None] == self.seen.on_top))

    def prior(self, view: BoardView, seen: Pawns, is_bare: Array | bool = False) -> Array:
        """By detection and seat. What is untouched is still what it was, and a bare spot that changed holds a pawn."""
        held = self.held(seen)
        was_held = held.max(1, keepdims=True)
        if_untouched = th.STAYS * (2 * was_held - 1) + th.SAME_OWNER * (held - was_held / 2)
        if_changed = th.NEW * (1 - was_held) * ~seen.on_top[:, None]
        differs = view.differs_from(self.view.picture, seen.places)
        is_uncovered = differs & is_bare  # a hand or a pawn has gone, and left the print
        # On its own colour, a black pawn changes hardly a pixel.
        rise = seen.heights - (self._same(seen) * self.seen.heights).max(1, initial=0)
        is_changed = differs | ((rise > th.RISEN_SUMMIT) & (seen.heights > th.PLAIN_SUMMIT))
        return np.select([is_uncovered[:, None], is_changed[:, None]], [-th.STAYS, if_changed], if_untouched)
