"""Reads the pawns with a slow model, by all that has been learned of this table from the log."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision import assignment, pawns
from vision import thresholds as th
from vision.board_view import BoardView
from vision.colours import Palette
from vision.empty_board import EmptyBoard
from vision.layout import Layout
from vision.logged import Logged
from vision.pawns import Pawns
from vision.picture import Array
from vision.settled import Settled


class Conditions(NamedTuple):
    stirred: bool
    """Some cell looks other than at the last count."""
    hands: bool
    """A hand is at work."""
    is_whole: bool
    """No cell or yard is hidden."""

    @property
    def is_clear(self) -> bool:
        return self.is_whole and not self.hands


@dataclass(frozen=True)
class Count:
    seen: Pawns
    owners: Array
    """By detection and seat, how surely it is that seat's pawn."""
    now: Conditions

    @property
    def pawns(self) -> Pawns:
        return self.seen.only(self.owners.sum(1) > th.PLAIN_PAWN)

    @property
    def totals(self) -> Array:
        return np.asarray((self.owners > th.PLAIN_PAWN).sum(0))

    def by_step(self, layout: Layout) -> Array:
        """By seat and step; a fraction is a doubt."""
        return np.asarray(np.einsum("ps,pst->st", self.owners, pawns.steps(layout, self.seen.places)))


class PawnReader:
    def __init__(self, layout: Layout, palette: Palette) -> None:
        self._layout, self._palette = layout, palette
        self._settled: Settled | None = None
        self._empty: EmptyBoard | None = None
        self._logged: Logged | None = None
        self.learned: Logged | None = None
        """The last position that it learned from."""

    @property
    def played(self) -> set[int]:
        """The seats that are known to be."""
        return set(self._logged.pawns if self._logged else ())

    def expect(self, logged: Logged | None) -> bool:
        """Returns whether to read again: until a position has been agreed, the log's is the best guide."""
        before, self._logged = self._logged, logged
        if logged is None:
            self._empty = self.learned = None
            self._palette.labelled.clear()
        elif not self.learned and logged.agreed_at is None and (not before or before.pawns != logged.pawns):
            self._settled = None
            return True
        return False

    def read(self, view: BoardView, now: Conditions) -> Count:
        count = self._assigned(view, self._detections(view, now), now)
        if self._empty and self._settled and now.is_clear and (count.totals < self._settled.totals).any():
            # Two pawns on one cell may look like one.
            count = self._assigned(view, view.detections_in(self._empty.compared(view), thorough=True), now)
        if not now.hands:
            self._settled = Settled(view, count.seen, count.owners, count.totals.tolist())
        return count

    def learn(self, view: BoardView, count: Count, agreed: Logged, covered: Array) -> None:
        """The count showed the agreed position, and so does the view, but where it is `covered`."""
        found, steps = count.pawns, agreed.counts(self._layout)
        in_view = found.only(~view.is_under(covered, found.places))
        self._palette.label(in_view.colours, agreed.owners(self._layout, in_view))
        self._empty = self._empty or EmptyBoard(view)
        self._empty.learn(view, steps, found.places, covered, is_calm=not count.now.hands)
        totals = count.totals
        if self._settled and not count.now.is_whole:
            # Those that are hidden count too. Waiting pawns that were not on the board before are not now.
            before = np.array(self._settled.totals)
            totals = np.where((before >= assignment.IN_A_MATCH) | ~steps.any(1), before, steps[:, 1:].sum(1))
        self._settled, self.learned = Settled(view, count.seen, count.owners, totals.tolist()), agreed

    def _detections(self, view: BoardView, now: Conditions) -> Pawns:
        layout, logged = self._layout, self._logged
        if not self._empty:
            seen = view.detections(now.hands)
            if now.hands or not logged or logged.fits(layout, seen) or logged.leaves_out(layout, seen):
                return seen
            # Pieces too strange to be found are never agreed on, so the log alone must say where the board is empty.
            self._empty, nothing = EmptyBoard(view), np.zeros(view.picture.shape[:2], np.uint8)
            self._empty.learn(view, logged.counts(layout), np.zeros((0, 2)), nothing, is_calm=False)
        return view.detections_in(self._empty.compared(view))

    def _assigned(self, view: BoardView, seen: Pawns, now: Conditions) -> Count:
        layout, settled, logged = self._layout, self._settled, self._logged
        if logged and not settled and logged.fits(layout, seen):
            self._palette.label(seen.colours, logged.owners(layout, seen))
        elif settled and self.learned and view.is_lit_otherwise(settled.view):
            self._palette.labelled.clear()  # the pawns that stand where they stood show their colours in this light
            self._palette.label(seen.colours, settled.held(seen) > th.PLAIN_PAWN)
        prior = self._prior(view, seen)
        if settled and self.learned:
            self._meet_newcomers(seen.only(seen.heights + prior.max(1) / th.PER_HEIGHT > th.PLAIN_SUMMIT), settled)
        else:
            pawns.learn_colours(self._palette, layout, seen)
        costs = assignment.shortfalls(layout, now.is_clear, settled.totals if settled else (), self.played)
        seats = assignment.owners(seen, layout, self._palette, costs, prior, in_play=bool(self.learned))
        is_owner = seats[:, None] == np.arange(layout.seats)
        return Count(seen, is_owner * pawns.presence(seen.heights[:, None] + prior / th.PER_HEIGHT), now)

    def _meet_newcomers(self, plain: Pawns, settled: Settled) -> None:
        """While a player's pawns all wait beside the board, only the print has hinted at their colour."""
        unknown = sorted(self.played - self._palette.labelled)
        if unknown and len(plain.places) > sum(settled.totals):
            new = plain.only(settled.held(plain).max(1) < th.PLAIN_PAWN)
            self._palette.introduce(new.colours, pawns.steps(self._layout, new.places)[..., 1] > th.PLAIN_PAWN, unknown)

    def _prior(self, view: BoardView, seen: Pawns) -> Array:
        layout, logged = self._layout, self._logged
        if self._settled:
            prior = self._settled.prior(view, seen, self._empty.is_bare(view, seen.places) if self._empty else False)
        else:
            prior = logged.prior(layout, seen) if logged else np.zeros((len(seen.places), layout.seats))
        return prior - logged.not_played(layout, seen) if logged else prior
