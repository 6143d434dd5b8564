"""Counts each seat's pawns on each step, from one reading to the next."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision import assignment, pawns
from vision.board_view import BoardView
from vision.colours import Palette
from vision.layout import Layout, Placement
from vision.pawns import Pawns
from vision.picture import Array, gaps
from vision.table_maps import TableMaps

_SLIGHT = 0.6  # of a pawn
# Logarithms of odds, for a spot whose pixels are as they were. Under glare one colour can replace another unseen.
_STAYS, _SAME_OWNER = 3.0, 2.0


class Conditions(NamedTuple):
    stirred: bool
    """Some cell looks other than at the last count."""
    hands: bool
    """A hand is at work."""
    is_whole: bool
    """No cell or yard is hidden."""


@dataclass(frozen=True)
class _Settled:
    """The board as the pawn model last saw it with no hand at work."""

    view: BoardView
    seen: Pawns
    owners: Array
    """By detection and seat, how surely it was that seat's pawn."""

    def prior(self, view: BoardView, seen: Pawns) -> Array:
        """By detection and seat. What is untouched is still what it was, and a bare spot that changed holds a pawn."""
        same = (gaps(seen.places, self.seen.places) < 0.3) & (seen.on_top[:, None] == self.seen.on_top)
        held = np.minimum(same @ self.owners, 1)
        was_held = held.max(1, keepdims=True)
        if_untouched = _STAYS * (2 * was_held - 1) + _SAME_OWNER * held
        if_changed = assignment.NEW * (1 - was_held) * ~seen.on_top[:, None]
        return np.asarray(np.where(view.differs_from(self.view, seen.places)[:, None], if_changed, if_untouched))


class PawnCounter:
    """The scene model's count is free. It serves once the slow pawn model has agreed, until a pawn comes or goes."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self._layout, self._palette = layout, palette
        self._careful = np.zeros(layout.paths.shape[:2])
        """The pawn model's last count."""
        self._playing = np.zeros((layout.seats, 1), bool)
        """The seats that have pawns. One hand can hide all of a seat's, so only a clear view rules a seat out."""
        self._settled: _Settled | None = None
        self._agreed: Array | None = None
        """While the scene model serves, how many pawns it showed for each seat when the pawn model agreed."""
        self._phantoms = np.zeros_like(self._careful)
        """What it showed in the yards then that was no pawn. Their print is the busiest, and no move hangs on them."""
        self._count, self._is_stale = self._careful, True
        """A count is stale once the board stirs, and stays so if it was made in haste."""

    def count(self, frame: Array, placement: Placement, table: TableMaps, now: Conditions) -> Array:
        """By seat and step; a fraction is a doubt."""
        self._is_stale |= now.stirred
        if self._is_stale:
            self._count = self._counted(frame, placement, table, now)
        return self._count

    def _counted(self, frame: Array, placement: Placement, table: TableMaps, now: Conditions) -> Array:
        seen = pawns.glimpse(table.maps, table.to_picture, placement)
        if self._agreed is not None:
            pawns.learn_colours(self._palette, self._layout, seen)
            quick = self._quick_count(seen)
            self._is_stale = abs(quick.sum(1) - self._agreed).max() >= _SLIGHT
            if now.hands or not self._is_stale:
                return np.asarray((quick - self._phantoms).clip(0) * self._playing)
        elif now.hands and not now.stirred:
            return self._careful
        self._careful, self._is_stale = self._careful_count(BoardView.of(frame, placement), now), now.hands
        self._playing &= now.hands or not now.is_whole
        self._playing |= self._careful.sum(1, keepdims=True) > _SLIGHT
        quick = self._quick_count(seen)
        self._phantoms[:, 0] = (quick - self._careful)[:, 0].clip(0, 1) * (not now.hands)
        apart = abs(quick - self._phantoms - self._careful) * self._playing
        # An empty board does not show that the scene model can see these pawns.
        agrees = self._playing.sum() > 1 and apart.max() < _SLIGHT
        self._agreed = quick.sum(1) if agrees else None
        return self._careful

    @property
    def is_easy(self) -> bool:
        """Whether the pawns stand out, and are all accounted for."""
        return self._agreed is not None and not self._is_stale

    def _quick_count(self, seen: Pawns) -> Array:
        return self._counts(seen, self._palette.owners(seen.colours) * seen.presence[:, None])

    def _careful_count(self, view: BoardView, now: Conditions) -> Array:
        layout, seats, settled = self._layout, len(self._careful), self._settled
        seen = view.detections(hasty=now.hands)
        pawns.learn_colours(self._palette, layout, seen)
        prior = settled.prior(view, seen) if settled else np.zeros((len(seen.places), seats))
        earlier = (settled.owners > _SLIGHT).sum(0).tolist() if settled else [assignment.IN_A_MATCH] * seats
        costs = assignment.shortfalls(layout, now.is_whole and not now.hands, earlier)
        is_owner = assignment.owners(seen, layout, self._palette, costs, prior)[:, None] == np.arange(seats)
        owners = is_owner * pawns.presence(seen.heights[:, None] + prior / assignment.PER_HEIGHT)
        if not now.hands:
            self._settled = _Settled(view, seen, owners)
        return self._counts(seen, owners)

    def _counts(self, seen: Pawns, owners: Array) -> Array:
        return np.asarray(np.einsum("ps,pst->st", owners, pawns.steps(self._layout, seen.places)))
