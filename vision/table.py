"""Reads the pawns, dice and hands round a board that has been found, each spot as soon as that spot is at rest."""

from dataclasses import dataclass

import numpy as np

from vision import thresholds as th
from vision.board_view import BoardView
from vision.colours import NAMED, Palette, unlikeness
from vision.counting import PawnCounter
from vision.foreground import Foreground
from vision.hands import Hands
from vision.layout import Placement
from vision.logged import Logged
from vision.motion import Motion
from vision.pawn_reader import Conditions
from vision.picture import Array, as_mask, gaps
from vision.table_maps import TableMaps
from vision.throws import Throw, Throws

_LONG_AGO = 60.0  # seconds


@dataclass(frozen=True, eq=False)
class Reading:
    """The arrays are by seat and step, with seats numbered in the order of play as the board was first found."""

    t: float
    pawns: Array
    """How many of that seat's pawns are seen on that step; a fraction is a doubt."""
    hidden: Array
    touched_at: Array
    """When that cell's pixels last changed."""
    colours: tuple[dict[str, float], ...]
    """For each seat, how unlike each colour name its pawns are."""
    throws: tuple[Throw, ...]
    rest: float
    """Seconds since a hand was at work; 0 while one is."""
    resumed: float
    """When the pictures began, or went on after a gap."""

    @property
    def hands(self) -> bool:
        return not self.rest


class Table:
    """Holds while the board stays about where it is. `throws` and `palette` outlive it."""

    def __init__(
        self, t: float, frame: Array, placement: Placement, motion: Motion, palette: Palette, throws: Throws
    ) -> None:
        self.first_placement, self._motion, self._throws, self._palette = placement, motion, throws, palette
        self._maps = TableMaps(frame, placement)
        self._foreground = Foreground(t, motion.thumbnail, placement.cell_pixels * motion.factor)
        self._hands, self._counter = Hands(self._maps, placement, motion), PawnCounter(placement.layout, palette)
        self._cells = _Cells(self._maps, placement)
        self._count, self._pawns, self._touched_at = np.zeros((3, *placement.layout.paths.shape[:2]))
        self._is_steady: Array = np.ones(self._pawns.shape, bool)
        self._colours: tuple[dict[str, float], ...] = ()
        self._read_whole_at, self._counted_at = -np.inf, t
        self.is_busy = False
        """Something moves."""

    def expect(self, logged: Logged | None) -> None:
        if self._counter.expect(logged):
            self._read_whole_at = -np.inf

    def learn(self, t: float, frame: Array, logged: Logged) -> None:
        """From this frame, if it still shows what was agreed."""
        is_current = logged.agreed_at is not None and self._counted_at <= logged.agreed_at <= t
        if is_current and self._counter.can_learn_from(logged):
            view = BoardView.of(frame, self._cells.placement)
            self._counter.learn(view, logged, view.mask(as_mask(self._covered()), self._maps.to_frame()))

    def see(self, t: float) -> bool:
        """Takes note of the frame that the motion has just seen. Returns whether there is something to read."""
        foreground, was_busy = self._foreground, self.is_busy
        foreground.see(t, self._motion, self._hands.surroundings)
        self._hands.see(t, foreground.busy)
        self.is_busy = bool(foreground.busy.any())
        if self._is_overdue(t):
            return True
        if self.is_busy:
            return foreground.has_settled
        may_miss_changes = not (self._counter.is_easy and self._throws.is_die_lying) or self._hands.worked_at == t
        return was_busy and (foreground.differs or may_miss_changes)

    def _is_overdue(self, t: float) -> bool:
        period = th.READ_EVERY if self._counter.is_easy else th.READ_FAINT_PAWNS_EVERY
        return t - self._read_whole_at >= period + th.WAIT_FOR_REST * self.is_busy

    def read(self, t: float, frame: Array, placement: Placement) -> bool:
        """Reads what has changed and is at rest. Returns whether a pawn jumped, as at a cut in a film."""
        maps, foreground, is_first = self._maps, self._foreground, not self._colours
        if placement is not self._cells.placement:
            maps.follow(frame, placement)
            self._cells = _Cells(maps, placement)
        is_whole, newcomers = not self.is_busy or self._is_overdue(t), self._hands.newcomers(t)
        self._read_whole_at = t if is_whole else self._read_whole_at
        readable = foreground.read(t, None if newcomers.any() else self._hands.surroundings, only_new=not is_whole)
        maps.read(frame, self._on_maps(readable), again=newcomers)
        self._hands.read(-np.inf if is_first else t)
        self._hands.see(t, foreground.busy)
        covered = self._covered()
        has_jumped = self._count_pawns(t, frame, covered)
        self._throws.read(t, frame, maps, placement, covered, self._motion, self._counter.places)
        if not self.is_busy:
            foreground.forget_stirs()
        return has_jumped

    def _count_pawns(self, t: float, frame: Array, covered: Array) -> bool:
        maps, before, hidden = self._maps, self._pawns, self._cells.hidden(covered)
        self._touched_at = np.where(self._cells.touched(maps.touched), t, self._touched_at)
        was_kept, has_hands = abs(before - self._count) > th.DOUBTFUL_PAWN, self._hands.worked_at == t
        is_uncovered = not has_hands and (was_kept > self._cells.unreadable(covered, self._count)).any()
        now = Conditions(bool(is_uncovered or self._cells.touched(maps.changed).any()), has_hands, not hidden.any())
        count = self._counter.count(frame, self._cells.placement, maps, now)
        if count is not self._count:
            # A hand may go and leave nothing new to read, so what it covers must keep its count.
            is_kept = self._cells.unreadable(covered, count) & ~self._cells.cut_off & bool(self._colours)
            self._count, self._pawns = count, np.where(is_kept, before, count)
            self._colours, self._counted_at = self._name_colours(), t
        # The count of a pair flickers, and so does that of a pawn in a hand's shadow.
        altered = abs(self._pawns.clip(0, 1) - before.clip(0, 1)) > th.PLAIN_PAWN
        was_steady, self._is_steady = self._is_steady, ~(hidden | altered)
        return self._has_jumped(altered & was_steady & ~(hidden | was_kept) & (self._touched_at == t))

    def report(self, t: float, frame: Array, resumed: float) -> Reading:
        covered = self._covered()
        self._throws.note_time(t, self._maps, covered)
        self._throws.vote(t, frame, self._cells.placement)
        rest, throws = min(t - self._hands.worked_at, _LONG_AGO), self._throws.latest
        hidden = self._cells.unreadable(covered, self._count)
        return Reading(t, self._pawns, hidden, self._touched_at, self._colours, throws, rest, resumed)

    def _on_maps(self, of_thumbnail: Array) -> Array:
        return self._maps.mask(of_thumbnail, self._motion.factor)

    def _covered(self) -> Array:
        """Where the maps may not show the table as it is."""
        return np.asarray(self._hands.cover | self._on_maps(self._foreground.busy | self._foreground.new) > 0)

    def _has_jumped(self, altered: Array) -> bool:
        """A hand may be over a cell for only one frame, but it takes several to come and go."""
        altered[:, 0] = False
        if not altered.any():
            return False
        stirs = self._on_maps(self._foreground.stirs_nearby)
        return bool((stirs.T[*self._cells.spots[altered].T] == 1).any())

    def _name_colours(self) -> tuple[dict[str, float], ...]:
        colours = [dict(zip(NAMED, row, strict=True)) for row in unlikeness(self._palette.centres).round().tolist()]
        taught = self._cells.placement.layout.colours
        return tuple(seat | {taught[index]: 0.0} if taught else seat for index, seat in enumerate(colours))


class _Cells:
    """Which cells and yards a mask of the table's maps concerns, by seat and step."""

    def __init__(self, maps: TableMaps, placement: Placement) -> None:
        self.placement, self._maps, paths = placement, maps, placement.layout.paths
        self.spots = maps.spots(placement.pixels(paths)).reshape(paths.shape)
        self.cut_off = self._masked(1 - maps.in_view, th.CELL_HIDDEN, th.YARD_CUT_OFF)

    def hidden(self, covered: Array) -> Array:
        return np.asarray(self._masked(covered, th.CELL_HIDDEN, th.YARD_HIDDEN) | self.cut_off)

    def unreadable(self, covered: Array, pawns: Array) -> Array:
        """Those that are hidden, and those on which no pawn is plain and a fingertip may lie on one."""
        is_plain = gaps(self.spots.reshape(-1, 2), self.spots[pawns > th.SURE_PAWN]).min(1, initial=np.inf) == 0
        half_hidden = self._masked(covered, th.CELL_HALF_HIDDEN, th.YARD_HIDDEN)
        return np.asarray(self.hidden(covered) | (half_hidden & ~is_plain.reshape(pawns.shape)))

    def touched(self, changed: Array) -> Array:
        return self._masked(changed, th.CELL_TOUCHED, th.YARD_TOUCHED)

    def _masked(self, mask: Array, cell: tuple[float, float], yard: tuple[float, float]) -> Array:
        found = self._maps.share(mask, self.spots.reshape(-1, 2), cell[0]).reshape(self.spots.shape[:2]) > cell[1]
        found[:, 0] = self._maps.share(mask, self.spots[:, 0], yard[0]) > yard[1]
        return np.asarray(found)
