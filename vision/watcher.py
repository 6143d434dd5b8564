"""Watches a film of a game: finds the board, keeps hold of it, and decides when to read the table."""

from collections.abc import Sequence

import numpy as np

from vision import thresholds as th
from vision.anchor import Anchor
from vision.colours import Palette
from vision.inks import first_palette
from vision.layout import Layout, Placement
from vision.locate import find_board
from vision.logged import Logged
from vision.motion import Motion, thumbnail_of
from vision.picture import Array
from vision.table import Reading, Table
from vision.throws import Throws

FRAME_GAP = 0.06  # seconds; frames closer than this tell nothing new


class Watcher:
    """Give it every frame in order, with its time in seconds."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self._layouts, self._throws = layouts, Throws()
        self._anchor: Anchor | None = None
        self._palette: Palette | None = None
        self._motion: Motion | None = None
        self._table: Table | None = None
        self._shape: tuple[int, ...] = ()
        self._seen_at = self._found_at = self._read_at = self._report_due = self._searched_at = -np.inf
        self._resumed = -np.inf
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

    def see(
        self, t: float, frame: Array, logged: Logged | None = None, thumbnail: Array | None = None
    ) -> Reading | None:
        """During a match, what is `logged` teaches it this table's print and pieces.

        The frame's `thumbnail` may be made beforehand, on a thread that has time to spare.
        """
        if 0 <= t - self._seen_at < FRAME_GAP:
            return None
        if self._motion is None or frame.shape != self._shape or t < self._seen_at:
            self._motion, self._shape, self._table = Motion(frame), frame.shape, None
            self._found_at = self._read_at = self._searched_at = -np.inf
        is_after_gap, self._seen_at = t - self._seen_at > th.GAP, t
        is_moving = self._motion.see(t, thumbnail_of(frame) if thumbnail is None else thumbnail)
        table = self._table
        if table:
            table.expect(logged)
        was_busy, has_news = bool(table and table.is_busy), table.see(t) if table else True
        if table and logged and not (is_after_gap or self.is_lost):
            table.learn(t, frame, logged)
        if is_after_gap:
            self._found_at = -np.inf
        is_in_doubt = self.is_lost or self._throws.may_be_rolling
        if is_after_gap or (t - self._read_at >= th.SECOND_LOOK if is_in_doubt else has_news):
            return self._read(t, frame, self._motion, is_moving, logged)
        if not table or self.is_lost:
            return None
        self._found_at = t
        if not (was_busy and not table.is_busy) and t < self._report_due:
            return None
        return self._report(t, frame, table, soon_again=was_busy)

    def _read(self, t: float, frame: Array, motion: Motion, is_moving: bool, logged: Logged | None) -> Reading | None:
        self._read_at = t
        motion.adapt()
        self._keep_hold(t, frame, is_moving)
        if self.is_lost or not (self._anchor and self._palette):
            return None
        placement = self._anchor.placement
        if not self._table or placement.distance_from(self._table.first_placement) > th.STRAYED:
            self._table = Table(t, frame, placement, motion, self._palette, self._throws)
            self._table.expect(logged)
        if self._table.read(t, frame, placement) or t - self._found_at > th.GAP:
            self._resumed = t
        self._found_at = t
        return self._report(t, frame, self._table, soon_again=True)

    def _report(self, t: float, frame: Array, table: Table, *, soon_again: bool) -> Reading:
        self._report_due = t + (th.SECOND_LOOK if soon_again and not table.is_busy else th.REPORT_EVERY)
        return table.report(t, frame, self._resumed)

    def _keep_hold(self, t: float, frame: Array, is_moving: bool) -> None:
        self.is_lost = not (self._anchor and self._anchor.follow(frame))
        # A search is slow, and a board that is lost while things move mostly has an arm over it.
        may_search = not is_moving or t - self._found_at > th.GAP
        if self.is_lost and may_search and t - self._searched_at >= th.SEARCH_EVERY:
            self._searched_at = t
            if found := find_board(frame, [self.placement.layout] if self.placement else self._layouts):
                self.place(frame, found)
