"""Counts each seat's pawns on each step, by the quickest model that will do."""

import numpy as np

from vision import pawns
from vision import thresholds as th
from vision.board_view import BoardView
from vision.colours import Palette
from vision.layout import Layout, Placement
from vision.logged import Logged
from vision.pawn_reader import Conditions, Count, PawnReader
from vision.pawns import Pawns
from vision.picture import Array
from vision.table_maps import TableMaps


class PawnCounter:
    """The scene model's count is free. It serves once a slow pawn model has agreed, until a pawn comes or goes."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self._layout, self._palette, self._reader = layout, palette, PawnReader(layout, palette)
        self._playing = np.zeros((layout.seats, 1), bool)
        """The seats that have pawns. One hand can hide all of a seat's, so only a clear view rules a seat out."""
        self._agreed: Array | None = None
        """While the scene model serves, how many pawns it showed for each seat when the pawn model agreed."""
        self._phantoms = np.zeros(layout.paths.shape[:2])
        """What it showed in the yards then that was no pawn. Their print is the busiest, and no move hangs on them."""
        self._count, self._is_stale = np.zeros_like(self._phantoms), True
        """A count is stale once the board stirs, and stays so if it was made in haste."""
        self._unlearned: Count | None = None
        """The last count, until it has been learned from."""
        self.places = np.zeros((0, 2))
        """Where the pawns of the last count stand."""

    @property
    def is_easy(self) -> bool:
        """Whether the pawns stand out, and are all accounted for."""
        return self._agreed is not None and not self._is_stale

    def expect(self, logged: Logged | None) -> bool:
        """Returns whether to count again."""
        if again := self._reader.expect(logged):
            self._agreed, self._is_stale = None, True
        return again

    def can_learn_from(self, agreed: Logged) -> bool:
        """Hands bring many counts, and one of them will do for a position."""
        is_repeat = self._reader.learned and self._reader.learned.pawns == agreed.pawns
        return bool(self._unlearned and not (self._unlearned.now.hands and is_repeat))

    def learn(self, view: BoardView, agreed: Logged, covered: Array) -> None:
        assert self._unlearned
        self._reader.learn(view, self._unlearned, agreed, covered)
        self._unlearned = None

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
            quick = (count := self._by_colour(seen, now)).by_step(self._layout)
            gained = quick.sum(1) - self._agreed
            is_faint = (quick[:, 1:] > th.DOUBTFUL_PAWN) & (quick[:, 1:] < th.SURE_PAWN)
            self._is_stale = bool(abs(gained).max() >= th.PLAIN_PAWN or (is_faint * self._playing).any())
            # Hands hide and carry pawns, but they bring none.
            if not self._is_stale or (now.hands and not now.is_whole and gained.max() < th.PLAIN_PAWN):
                self._unlearned, self.places = count, count.pawns.places
                return np.asarray((quick - self._phantoms).clip(0) * self._playing)
        elif now.hands and not now.stirred:
            return self._count
        count = self._reader.read(BoardView.of(frame, placement), now)
        self._unlearned, self.places, self._is_stale = count, count.pawns.places, now.hands
        self._compare(careful := count.by_step(self._layout), self._by_colour(seen, now).by_step(self._layout), now)
        return careful

    def _compare(self, careful: Array, quick: Array, now: Conditions) -> None:
        """Settles whether the scene model may serve."""
        self._playing &= not now.is_clear
        self._playing |= careful.sum(1, keepdims=True) > th.PLAIN_PAWN
        self._phantoms[:, 0] = (quick - careful)[:, 0].clip(0, 1) * (not now.hands)
        apart = abs(quick - self._phantoms - careful) * self._playing
        agrees = apart[:, 0].max() < th.PLAIN_PAWN and apart[:, 1:].max() < th.DOUBTFUL_PAWN
        # Only a pawn in view shows that the scene model can see that player's.
        in_view = set(np.flatnonzero(careful.sum(1) > th.PLAIN_PAWN).tolist())
        self._agreed = quick.sum(1) if agrees and len(in_view) > 1 and in_view >= self._reader.played else None

    def _by_colour(self, seen: Pawns, now: Conditions) -> Count:
        return Count(seen, self._palette.owners(seen.colours) * seen.presence[:, None], now)
