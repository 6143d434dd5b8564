"""Reads a ludo table off frames, looks out for another board, and keeps the present view for the page."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from companion.files.film import Frame
from companion.links.camera.looks import logged_on, look_of
from companion.observations.feedback import BoardWanted
from vision.layout import Layout, Placement
from vision.locate import find_board, place_by_corners
from vision.picture import Array
from vision.quality import troubles
from vision.watcher import Watcher

# Seconds.
_LOST_AFTER = 3
"""A board that is hidden for less has only an arm over it."""
_JUDGE_EVERY = 2
_RECONSIDER_EVERY = 5

_GRAVE = ("dark", "cut_off")
"""The troubles worth interrupting a game for."""


@dataclass(frozen=True)
class Sight:
    """What the camera makes of its picture."""

    placement: Placement | None = None
    """Where the board was last seen."""
    is_lost: bool = True
    seats: Sequence[tuple[str, int]] = ()
    """Each corner's colour, and how many pawns of it are on the board."""
    troubles: Sequence[str] = ()


class LudoReader:
    """`read` has the link's thread. Any thread may ask for the sight, or place the board."""

    def __init__(self, layouts: Callable[[], list[Layout]], feedback: Callable[[], Iterable[object]]) -> None:
        self._known, self._feedback = layouts, feedback
        self._layouts = layouts()
        self._watcher, self._sight = Watcher(self._layouts), Sight()
        self._placed: list[tuple[Frame, Placement]] = []
        """By a person, and not yet handed to the watcher."""
        self._seen_at, self._judged_at, self._reconsidered_at, self._idle_until = -math.inf, -math.inf, 0.0, 0.0
        self._suspected: list[str] | None = None

    @property
    def sight(self) -> Sight:
        return Sight(placed[0][1], is_lost=False) if (placed := self._placed[-1:]) else self._sight

    def place(self, frame: Frame, layout: Layout, corners: Array) -> None:
        """Takes a person's word for where the board lies. Raises ValueError if no camera could see it so."""
        self._placed.append((frame, place_by_corners(frame.pixels, layout, corners)))

    @property
    def health(self) -> tuple[str, str]:
        sight = self.sight
        if grave := next((trouble for trouble in _GRAVE if trouble in sight.troubles), None):
            return "waiting", f"camera.trouble.{grave}"
        return ("waiting", "camera.link.no_board") if sight.is_lost else ("ok", "camera.link.watching")

    def read(self, frame: Frame) -> object | None:
        while self._placed:
            self._watch(*self._placed[0])
            del self._placed[0]
        return self._see(frame) if self._watcher.placement else self._search(frame)

    def _search(self, frame: Frame) -> object | None:
        """Takes half the time at most, since a camera may look at an empty table all day."""
        if frame.t < self._idle_until:
            return None
        began = time.monotonic()
        seen = self._see(frame)
        self._idle_until = frame.t + 2 * (time.monotonic() - began)
        return seen

    def _watch(self, frame: Frame, placement: Placement) -> None:
        if not self._watcher.placement or self._watcher.placement.layout is not placement.layout:
            self._watcher = Watcher([placement.layout])
        self._watcher.place(frame.pixels, placement)
        self._sight = Sight(self._watcher.placement, is_lost=False)
        self._seen_at = self._reconsidered_at = frame.t

    def _see(self, frame: Frame) -> object | None:
        if frame.t - self._reconsidered_at >= _RECONSIDER_EVERY:
            self._reconsider(frame)
        self._follow_the_players_choice(frame)
        look = self._watcher.see(*frame, logged_on(self._watcher.placement, self._feedback()))
        placement = self._watcher.placement
        if not self._watcher.is_lost:
            self._seen_at = frame.t
        sight = replace(self._sight, placement=placement, is_lost=frame.t - self._seen_at > _LOST_AFTER)
        if look and not look.hands:
            pawns = map(round, look.pawns.sum(1).tolist())
            sight = replace(sight, seats=tuple(zip(self._watcher.colours, pawns, strict=True)))
        if frame.t - self._judged_at >= _JUDGE_EVERY and (sight.is_lost or (look and not look.hands)):
            sight = replace(sight, troubles=self._judge(frame, None if sight.is_lost else placement))
        self._sight = sight
        return look_of(look, placement.layout.name) if look and placement else None

    def _reconsider(self, frame: Frame) -> None:
        """A watcher keeps to the board that it found, but people bring out another, or teach one."""
        self._reconsidered_at, layouts, placement = frame.t, self._known(), self._watcher.placement
        is_news, self._layouts = layouts != self._layouts, layouts
        if placement is None:
            self._watcher = Watcher(layouts) if is_news else self._watcher
            return
        steps_wanted = self._steps_wanted
        fits = steps_wanted == placement.layout.paths.shape[1]
        if self._sight.is_lost or (not fits and (is_news or steps_wanted)):
            found = find_board(frame.pixels, layouts)
            if found and found.layout is not placement.layout:
                self._watch(frame, found)

    def _follow_the_players_choice(self, frame: Frame) -> None:
        """Where the print leaves the start cell in doubt, the match's board settles it."""
        if not (placement := self._watcher.placement):
            return
        for rival in placement.rivals:
            if rival.paths.shape[1] == self._steps_wanted != placement.layout.paths.shape[1]:
                others = tuple(one for one in (placement.layout, *placement.rivals) if one is not rival)
                self._watch(frame, replace(placement, layout=rival, rivals=others))

    @property
    def _steps_wanted(self) -> int | None:
        return next((one.steps for one in self._feedback() if isinstance(one, BoardWanted)), None)

    def _judge(self, frame: Frame, placement: Placement | None) -> list[str]:
        """A trouble counts when it is seen twice running, so that a passing shadow raises none."""
        now = troubles(frame.pixels, placement)
        lasting = [trouble for trouble in now if self._suspected is None or trouble in self._suspected]
        self._judged_at, self._suspected = frame.t, now
        return lasting
