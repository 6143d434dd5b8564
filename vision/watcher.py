"""Watches a film of a game, and reports the table whenever it comes to rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.anchor import Anchor
from vision.colours import NAMED, unlikeness
from vision.hands import Hands
from vision.layout import Layout, Placement
from vision.locate import find_board
from vision.motion import LEAST, Motion
from vision.pawns import first_palette
from vision.picture import Array
from vision.roster import Roster, View
from vision.survey import Survey
from vision.throws import Throw, Throws

# Seconds.
FRAME_GAP = 0.06  # frames closer than this tell nothing new
LOOKS = (0.1, 0.3)  # after the table comes to rest
LOOK_AGAIN = 1.0  # while the board is at rest, whatever goes on beside it
LOOK_ANYWAY = 2.5  # while hands never stop
SEARCH_AGAIN = 1.0


@dataclass(frozen=True, eq=False)
class Look:
    """The arrays are by seat and step, with seats numbered clockwise as the board was first found."""

    t: float
    pawns: Array
    """How many of that seat's pawns are seen on that step; a fraction is a doubt."""
    hidden: Array
    changed: Array
    """Whether that cell's pixels differ from the look before."""
    colours: tuple[dict[str, float], ...]
    """For each seat, how unlike each colour name its pawns are."""
    throw: Throw | None
    """The latest one, however old."""
    hands: bool
    rest: float
    """Seconds since the board was last disturbed."""


class _Table:
    """What is known once the board has been found."""

    def __init__(self, frame: Array, placement: Placement) -> None:
        self.palette, self.throws = first_palette(frame, placement), Throws()
        self.place(frame, placement, -np.inf)

    def place(self, frame: Array, placement: Placement, t: float) -> None:
        self.anchor, self.survey = Anchor(frame, placement), Survey(frame, placement)
        self.hands = Hands(self.survey, placement, free_at=t)
        self.roster = Roster(placement.layout, self.palette)
        self.last: Look | None = None

    def look(self, t: float, rest: float, frame: Array, motion: Motion) -> Look:
        self.last = self._read(t, rest, frame, motion)
        motion.forget_trail()
        return self.last

    def confirm(self, t: float, rest: float, frame: Array, last: Look) -> Look:
        """Nothing has stirred since the last look, so only a doubtful die is read again."""
        self.throws.vote(frame, self.anchor.placement)
        return replace(last, t=t, rest=rest, changed=np.zeros_like(last.changed), throw=self.throws.latest)

    def _read(self, t: float, rest: float, frame: Array, motion: Motion) -> Look:
        placement, survey = self.anchor.placement, self.survey
        layout = placement.layout
        survey.look(frame, placement, again=self.hands.lately)
        self.hands.look(t)
        moving = cv2.dilate(survey.mask(motion.moving, motion.factor), np.ones((5, 5), np.uint8)) > 0
        covered = self.hands.cover | moving
        self.throws.look(frame, survey, placement, covered, motion)

        pixels, shape = placement.pixels(layout.paths), layout.paths.shape[:2]
        hidden = survey.share(covered | (survey.in_view == 0), pixels, 1.2).reshape(shape) > 0.3
        changed = survey.share(survey.changed, pixels, 1.2).reshape(shape) > 0.02
        hidden[:, 0] = survey.share(covered, pixels[:: shape[1]], 3) > 0.15
        hidden[:, 0] |= survey.share(survey.in_view == 0, pixels[:: shape[1]], 2) > 0.25
        changed[:, 0] = survey.share(survey.changed, pixels[:: shape[1]], 4) > 0
        hands = self.hands.are_near or rest < LOOKS[0]
        pawns = self.roster.count(frame, placement, survey, View(bool(changed.any()), hands, not hidden.any()))
        return Look(t, pawns, hidden, changed, self._colours(), self.throws.latest, hands, rest)

    def _colours(self) -> tuple[dict[str, float], ...]:
        colours = [dict(zip(NAMED, map(float, row), strict=True)) for row in unlikeness(self.palette.centres)]
        taught = self.anchor.placement.layout.colours
        return tuple(seat | {taught[index]: 0.0} if taught else seat for index, seat in enumerate(colours))


class Watcher:
    """Give it every frame in order, with its time in seconds."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        self._table: _Table | None = None
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._seen_at = self._stirred_at = self._disturbed_at = self._looked_at = self._searched_at = -np.inf
        self.is_lost = True
        """The board was not in sight at the last try."""

    @property
    def placement(self) -> Placement | None:
        return self._table.anchor.placement if self._table else None

    @property
    def colours(self) -> Sequence[str]:
        """The likeliest name of each seat's pawns; empty until the board is found."""
        return (self._table.anchor.placement.layout.colours or self._table.palette.names()) if self._table else ()

    def place(self, frame: Array, placement: Placement) -> None:
        """Takes the board to lie so. In mid-game the seats keep their numbers, however it is turned."""
        if self._table:
            self._table.place(frame, self._table.anchor.same_way_up(frame, placement), self._seen_at)
        else:
            self._table = _Table(frame, placement)
        self.is_lost, self._looked_at = False, -np.inf

    def see(self, t: float, frame: Array) -> Look | None:
        if 0 <= t - self._seen_at < FRAME_GAP:
            return None
        if self._motion is None or frame.shape != self._shape or t < self._seen_at:
            self._motion, self._shape, self._stirred_at, self._disturbed_at = Motion(frame), frame.shape, t, t
            self._looked_at = self._searched_at = -np.inf
        self._seen_at = t
        self._note_motion(t, frame, self._motion)
        if not self._is_due(t):
            return None
        self._looked_at, rest = t, t - self._disturbed_at
        last = self._table.last if self._table and not (self.is_lost or self._table.throws.may_be_rolling) else None
        if self._table and last and not last.hands and self._stirred_at < last.t and t - last.t < LOOKS[1] + FRAME_GAP:
            return self._table.confirm(t, rest, frame, last)
        self._motion.adapt()
        self.is_lost = not (self._table and self._table.anchor.follow(frame))
        if self.is_lost and t - self._searched_at >= SEARCH_AGAIN and rest >= LOOKS[0]:
            self._searched_at = t
            if found := find_board(frame, [self.placement.layout] if self.placement else self._layouts):
                self.place(frame, found)
                self._looked_at = t
        return None if self.is_lost or not self._table else self._table.look(t, rest, frame, self._motion)

    def _note_motion(self, t: float, frame: Array, motion: Motion) -> None:
        if motion.see(frame):
            self._stirred_at = t
            if self.placement and np.count_nonzero(motion.moving & _board_mask(self.placement, motion)) >= LEAST:
                self._disturbed_at = t

    def _is_due(self, t: float) -> bool:
        if any(self._looked_at < self._stirred_at + wait <= t for wait in LOOKS):
            return True
        waited = t - max(self._looked_at, self._disturbed_at)
        return waited >= LOOK_AGAIN or (t - self._looked_at >= LOOK_ANYWAY and self._looked_at > -np.inf)


@lru_cache(maxsize=1)
def _board_mask(placement: Placement, motion: Motion) -> Array:
    """The board and a little round it, in the motion's thumbnails."""
    outline = placement.pixels(placement.layout.outline(1.5)) * motion.factor
    return np.asarray(cv2.fillConvexPoly(np.zeros_like(motion.moving), outline.astype(np.int32), (1,)))
