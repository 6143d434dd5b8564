"""Counts each seat's pawns on each step, from one reading to the next, and learns from the counts that were agreed."""

from typing import NamedTuple

import numpy as np

from vision import assignment, pawns
from vision import thresholds as th
from vision.board_view import BoardView
from vision.colours import Palette
from vision.empty_board import EmptyBoard
from vision.layout import Layout, Placement
from vision.logged import Logged
from vision.pawns import Pawns
from vision.picture import Array
from vision.settled import Settled
from vision.table_maps import TableMaps


class Conditions(NamedTuple):
    stirred: bool
    """Some cell looks other than at the last count."""
    hands: bool
    """A hand is at work."""
    is_whole: bool
    """No cell or yard is hidden."""


class _Count(NamedTuple):
    seen: Pawns
    owners: Array
    """By detection and seat."""
    now: Conditions


class PawnCounter:
    """The scene model's count is free. It serves once a slow pawn model has agreed, until a pawn comes or goes."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self._layout, self._palette = layout, palette
        self._careful = np.zeros(layout.paths.shape[:2])
        """A pawn model's last count."""
        self._playing = np.zeros((layout.seats, 1), bool)
        """The seats that have pawns. One hand can hide all of a seat's, so only a clear view rules a seat out."""
        self._settled: Settled | None = None
        self._agreed: Array | None = None
        """While the scene model serves, how many pawns it showed for each seat when the pawn model agreed."""
        self._phantoms = np.zeros_like(self._careful)
        """What it showed in the yards then that was no pawn. Their print is the busiest, and no move hangs on them."""
        self._count, self._is_stale = self._careful, True
        """A count is stale once the board stirs, and stays so if it was made in haste."""
        self._unlearned: _Count | None = None
        """The last count, until it has been learned from."""
        self.places = np.zeros((0, 2))
        """Where the pawns of the last count stand."""
        self._logged: Logged | None = None
        self._learned: Logged | None = None
        self._empty: EmptyBoard | None = None

    @property
    def is_easy(self) -> bool:
        """Whether the pawns stand out, and are all accounted for."""
        return self._agreed is not None and not self._is_stale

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
            quick = self._counts(seen, self._by_colour(seen))
            self._is_stale = abs(quick.sum(1) - self._agreed).max() >= th.PLAIN_PAWN
            # Hands hide and carry pawns, but a faint one too many is worth a careful look.
            has_gained = quick.sum(1) - self._agreed >= th.PLAIN_PAWN
            is_faint = (quick[:, 1:] > th.DOUBTFUL_PAWN) & (quick[:, 1:] < th.SURE_PAWN)
            if not self._is_stale or (now.hands and not is_faint[has_gained].any()):
                self._note(_Count(seen, self._by_colour(seen), now))
                return np.asarray((quick - self._phantoms).clip(0) * self._playing)
        elif now.hands and not now.stirred:
            return self._careful
        self._careful, self._is_stale = self._careful_count(BoardView.of(frame, placement), now), now.hands
        self._playing &= now.hands or not now.is_whole
        self._playing |= self._careful.sum(1, keepdims=True) > th.PLAIN_PAWN
        quick = self._counts(seen, self._by_colour(seen))
        self._phantoms[:, 0] = (quick - self._careful)[:, 0].clip(0, 1) * (not now.hands)
        apart = abs(quick - self._phantoms - self._careful) * self._playing
        # An empty board does not show that the scene model can see these pawns.
        agrees = self._playing.sum() > 1 and apart[:, 0].max() < th.PLAIN_PAWN and apart[:, 1:].max() < th.DOUBTFUL_PAWN
        self._agreed = quick.sum(1) if agrees else None
        return self._careful

    def _note(self, count: _Count) -> None:
        self._unlearned, self.places = count, count.seen.places[count.owners.sum(1) > th.PLAIN_PAWN]

    def _by_colour(self, seen: Pawns) -> Array:
        return np.asarray(self._palette.owners(seen.colours) * seen.presence[:, None])

    def _careful_count(self, view: BoardView, now: Conditions) -> Array:
        settled, seen = self._settled, self._detections(view, now)
        owners = self._owners(view, seen, now)
        if self._empty and settled and now.is_whole and not now.hands and (_totals(owners) < settled.totals).any():
            seen = view.detections_in(self._empty.compared(view), thorough=True)  # two may stand as one
            owners = self._owners(view, seen, now)
        if not now.hands:
            self._settled = Settled(view, seen, owners, _totals(owners).tolist())
        self._note(_Count(seen, owners, now))
        return self._counts(seen, owners)

    def _owners(self, view: BoardView, seen: Pawns, now: Conditions) -> Array:
        layout, settled, logged = self._layout, self._settled, self._logged
        if logged and not settled and logged.fits(layout, seen):
            self._palette.label(seen.colours, logged.owners(layout, seen))
        pawns.learn_colours(self._palette, layout, seen)
        prior = self._prior(view, seen)
        costs = assignment.shortfalls(layout, now.is_whole and not now.hands, settled.totals if settled else ())
        is_owner = assignment.owners(seen, layout, self._palette, costs, prior)[:, None] == np.arange(layout.seats)
        return np.asarray(is_owner * pawns.presence(seen.heights[:, None] + prior / th.PER_HEIGHT))

    def _detections(self, view: BoardView, now: Conditions) -> Pawns:
        layout, logged = self._layout, self._logged
        if not self._empty:
            seen = view.detections(now.hands)
            if now.hands or not logged or logged.fits(layout, seen) or logged.leaves_out(layout, seen):
                return seen
            # Pieces too strange to be found are never agreed on, so the log alone must say where the board is empty.
            self._empty = EmptyBoard(view)
            self._empty.learn(view, logged.counts(layout), np.zeros((0, 2)), np.zeros(1, np.uint8), is_calm=False)
        return view.detections_in(self._empty.compared(view))

    def _prior(self, view: BoardView, seen: Pawns) -> Array:
        layout, logged = self._layout, self._logged
        if self._settled:
            prior = self._settled.prior(view, seen)
        else:
            prior = logged.prior(layout, seen) if logged else np.zeros((len(seen.places), layout.seats))
        return prior - logged.not_played(layout, seen) if logged else prior

    def _counts(self, seen: Pawns, owners: Array) -> Array:
        return np.asarray(np.einsum("ps,pst->st", owners, pawns.steps(self._layout, seen.places)))

    # Learning from the log

    def expect(self, logged: Logged | None) -> bool:
        """Returns whether to count again: until a position has been agreed, the log's is the best guide."""
        before, self._logged = self._logged, logged
        if logged is None:
            self._empty = self._learned = None
            self._palette.labelled.clear()
        elif not self._learned and logged.agreed_at is None and (not before or before.pawns != logged.pawns):
            self._settled, self._agreed, self._is_stale = None, None, True
            return True
        return False

    def can_learn_from(self, agreed: Logged) -> bool:
        """Hands bring many counts, and one of them will do for a position."""
        is_repeat = self._learned and self._learned.pawns == agreed.pawns
        return bool(self._unlearned and not (self._unlearned.now.hands and is_repeat))

    def learn(self, view: BoardView, agreed: Logged, covered: Array) -> None:
        """The last count showed this position, and so does the view, but where it is `covered`."""
        assert self._unlearned
        (seen, owners, now), layout = self._unlearned, self._layout
        counts, is_pawn = agreed.counts(layout), (owners.sum(1) > th.PLAIN_PAWN) & ~view.is_under(covered, seen.places)
        self._palette.label(seen.colours[is_pawn], agreed.owners(layout, seen.only(is_pawn)))
        self._empty = self._empty or EmptyBoard(view)
        self._empty.learn(view, counts, self.places, covered, is_calm=not now.hands)
        totals = _totals(owners)
        if self._settled and not now.is_whole:
            # Those that are hidden count too. Waiting pawns that were not on the board before are not now.
            before = np.array(self._settled.totals)
            totals = np.where((before >= assignment.IN_A_MATCH) | ~counts.any(1), before, counts[:, 1:].sum(1))
        self._settled = Settled(view, seen, owners, totals.tolist())
        self._unlearned, self._learned = None, agreed


def _totals(owners: Array) -> Array:
    return np.asarray((owners > th.PLAIN_PAWN).sum(0))
