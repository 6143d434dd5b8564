"""What the match's log says of the table. It labels pictures; it is never reported as seen."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vision import thresholds as th
from vision.layout import Layout
from vision.pawns import Pawns, steps, twins_of
from vision.picture import Array, gaps


@dataclass(frozen=True)
class Logged:
    pawns: Mapping[int, tuple[int, ...]]
    """The steps of each seat that is played."""
    agreed_at: float | None = None
    """The time of the last reading that was found to show this position, if any was."""

    def counts(self, layout: Layout) -> Array:
        """By seat and step."""
        by_seat = (np.array(self.pawns.get(seat, ()), int) for seat in range(layout.seats))
        length = layout.paths.shape[1]
        return np.array([np.bincount(own, minlength=length) for own in by_seat])

    def owners(self, layout: Layout, seen: Pawns) -> Array:
        """By detection and seat, whether it is one of the pawns that the log has there. The plainest come first."""
        left, on = self.counts(layout), steps(layout, seen.places)
        owners = np.zeros(on.shape[:2], bool)
        for index in np.argsort(-seen.heights):
            if (
                len(there := np.argwhere((on[index] > th.PLAIN_PAWN) & (left > 0)))
                and seen.heights[index] > th.FAINT_SUMMIT
            ):
                left[*there[0]] -= 1
                owners[index, there[0, 0]] = True
        # Where most of the waiting pawns are not found they stand beside the board, and the rest is print.
        counts, is_on = self.counts(layout), on > th.PLAIN_PAWN
        is_print = is_on[..., 0] & (2 * left[:, 0] >= counts[:, 0])
        is_anyones = (is_on & (counts > 0)).any(2).sum(1, keepdims=True) > 1  # as on a safe cell that players share
        return np.asarray(owners & ~is_print & ~is_anyones)

    def fits(self, layout: Layout, seen: Pawns) -> bool:
        """Whether, colours aside, something stands on every cell on which the log has a pawn."""
        found = steps(layout, seen.places[seen.heights > th.FAINT_SUMMIT]).sum(0)
        return bool((found > th.PLAIN_PAWN)[:, 1:][self.counts(layout)[:, 1:] > 0].all())

    def leaves_out(self, layout: Layout, seen: Pawns) -> bool:
        """Whether a plain pawn stands on a cell on which the log has none."""
        occupied = layout.paths[:, 1:][self.counts(layout)[:, 1:] > 0]
        plain = seen.places[
            (seen.heights > th.PLAIN_SUMMIT) & (steps(layout, seen.places)[..., 1:].sum((1, 2)) > th.PLAIN_PAWN)
        ]
        return bool((gaps(plain, occupied).min(1, initial=np.inf) > th.ON_CELL).any())

    def prior(self, layout: Layout, seen: Pawns) -> Array:
        """A gain by detection and seat, for a first count.

        A plain pawn outweighs it, as play may have gone on. But what the log lacks at several seats alike is print.
        """
        on_cells, is_expected = steps(layout, seen.places)[..., 1:], self.counts(layout)[:, 1:] > 0
        as_logged, otherwise = (on_cells * is_expected).sum(2), (on_cells * ~is_expected).sum(2)
        unlogged = seen.only((as_logged.max(1) < th.PLAIN_PAWN) & (seen.heights > th.FAINT_SUMMIT) & ~seen.on_top)
        gains = as_logged - otherwise * (1 + twins_of(seen.places, unlogged.places, layout)[:, None])
        return np.asarray(th.AS_LOGGED * gains * ~seen.on_top[:, None])

    def not_played(self, layout: Layout, seen: Pawns) -> Array:
        """A cost by detection and seat: pawns that nobody plays stay in their yard."""
        is_idle = ~np.isin(range(layout.seats), list(self.pawns))
        return np.asarray(th.NOT_PLAYED * steps(layout, seen.places)[..., 1:].sum(2) * is_idle)
