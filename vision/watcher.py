"""Watches a film of a game: finds the board, keeps hold of it, and decides when to read the table."""

from collections.abc import Sequence

import numpy as np

from vision.anchor import Anchor
from vision.colours import Palette
from vision.foreground import AT_REST
from vision.layout import Layout, Placement
from vision.locate import find_board
from vision.motion import Motion
from vision.pawns import first_palette
from vision.picture import Array
from vision.table import Reading, Table
from vision.throws import Throws

# Seconds.
FRAME_GAP = 0.06  # frames closer than this tell nothing new
SECOND_LOOK = 0.2  # after a reading
REPORT_EVERY = 0.5
READ_EVERY = 1.5  # for changes too slight to show in a thumbnail
SEARCH_EVERY = 1.0
GAP = 1.5  # with no sight of the board
_STRAYED = 2  # cell widths that a corner may move before the table is mapped afresh


class Watcher:
    """Give it every frame in order, with its time in seconds."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self._layouts, self._throws = layouts, Throws()
        self._anchor: Anchor | None = None
        self._palette: Palette | None = None
        self._motion: Motion | None = None
        self._table: Table | None = None
        self._shape: tuple[int, ...] = ()
        self._seen_at = self._found_at = self._read_at = self._reported_at = self._searched_at = -np.inf
        self._resumed, self._was_busy = -np.inf, False
        self.is_lost = True
        """The board was not in sight at the last try."""

    @property
    def placement(self) -> Placement | None:
        return self._anchor.placement if self._anchor else None

    @property
    def colours(self) -> Sequence[str]:
        """The likeliest name of each seat's pawns; empty until the board is found."""
        return (
            (self._anchor.placement.layout.colours or self._palette.names()) if self._anchor and self._palette else ()
        )

    def place(self, frame: Array, placement: Placement) -> None:
        """Takes the board to lie so. In mid-game the seats keep their numbers, however it is turned."""
        placement = self._anchor.same_way_up(frame, placement) if self._anchor else placement
        self._palette = self._palette or first_palette(frame, placement)
        self._anchor, self._table, self.is_lost = Anchor(frame, placement), None, False

    def see(self, t: float, frame: Array) -> Reading | None:
        if 0 <= t - self._seen_at < FRAME_GAP:
            return None
        if self._motion is None or frame.shape != self._shape or t < self._seen_at:
            self._motion, self._shape, self._table = Motion(frame), frame.shape, None
            self._found_at = self._read_at = self._searched_at = -np.inf
        self._seen_at = t
        is_moving = self._motion.see(t, frame)
        if self._table:
            self._table.see(t)
        if self._is_time_to_read(t):
            return self._read(t, frame, self._motion, is_moving)
        if not self._table or self.is_lost:
            return None
        if t - self._reported_at < (SECOND_LOOK if self._reported_at == self._read_at else REPORT_EVERY):
            return None
        self._reported_at = t
        return self._table.report(t, frame, self._resumed)

    def _is_time_to_read(self, t: float) -> bool:
        waited = t - self._read_at
        if not self._table:
            return not self.is_lost or waited >= SECOND_LOOK
        foreground = self._table.foreground
        self._was_busy |= bool(foreground.busy.any())
        if self._was_busy and not foreground.busy.any():
            return True
        if self.is_lost or self._throws.may_be_rolling:
            return waited >= SECOND_LOOK
        return waited >= (AT_REST if foreground.settled.any() else READ_EVERY)

    def _read(self, t: float, frame: Array, motion: Motion, is_moving: bool) -> Reading | None:
        in_shadows = t - self._read_at >= READ_EVERY
        self._read_at, self._was_busy = t, bool(self._table and self._table.foreground.busy.any())
        motion.adapt()
        self._keep_hold(t, frame, is_moving)
        if self.is_lost or not (self._anchor and self._palette):
            return None
        placement = self._anchor.placement
        if not self._table or placement.distance_from(self._table.first_placement) > _STRAYED:
            self._table = Table(frame, placement, motion, self._palette, self._throws)
        has_jumped = self._table.read(t, frame, placement, in_shadows)
        if has_jumped or t - self._found_at > READ_EVERY + GAP:
            self._resumed = t
        self._found_at = self._reported_at = t
        return self._table.report(t, frame, self._resumed)

    def _keep_hold(self, t: float, frame: Array, is_moving: bool) -> None:
        self.is_lost = not (self._anchor and self._anchor.follow(frame))
        # A search is slow, and a board that is lost while things move mostly has an arm over it.
        may_search = not is_moving or t - self._found_at > READ_EVERY + GAP
        if self.is_lost and may_search and t - self._searched_at >= SEARCH_EVERY:
            self._searched_at = t
            if found := find_board(frame, [self.placement.layout] if self.placement else self._layouts):
                self.place(frame, found)
