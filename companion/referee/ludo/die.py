"""The throws that no move has used up yet, and how well a roll fits each."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.observations.camera import Throw
from companion.referee.ludo import thresholds as th
from companion.referee.ludo.board import Window


def cost_of(throw: Throw, values: Sequence[int]) -> float:
    """That it was a roll of one of these values."""
    slip = th.SLIP * (1 - max(throw.chances)) + th.LEAST_SLIP
    chance = min(1, sum(throw.chances[value - 1] + slip for value in values))
    return -math.log(chance * max(throw.thrown, th.LEAST_IGNORED))


def cost_of_ignoring(throw: Throw) -> float:
    """A die that is hard to read may be cocked, and is then thrown again."""
    return -math.log(max(1 - throw.thrown * (1 + max(throw.chances)) / 2, th.LEAST_IGNORED))


def value_of(throw: Throw) -> int:
    return throw.chances.index(max(throw.chances)) + 1


def is_plain(throw: Throw) -> bool:
    return min(throw.thrown, max(throw.chances)) >= th.SURE


def is_likely(throw: Throw) -> bool:
    """As is one that shows the same face again, somewhere else."""
    return throw.thrown > th.PERHAPS_THROWN and max(throw.chances) >= th.SURE


def _may_show(throw: Throw, value: int) -> bool:
    return throw.thrown > 0.5 and throw.chances[value - 1] > 0.1


class _LoggedRoll(NamedTuple):
    """One that was tapped, or inferred from its move, before the camera saw it. Only the next throw can be its own."""

    value: int
    number: int
    by: float
    before: float = math.inf
    """Its spot must have been out of sight since before this."""

    def is_shown_by(self, throw: Throw) -> bool:
        is_timely = throw.after < self.before and throw.t <= self.by
        return throw.number == self.number and is_timely and _may_show(throw, self.value)


class DieEvidence:
    def __init__(self, earlier: Sequence[Throw]) -> None:
        """`earlier` throws came before the referee did."""
        self._throws: dict[int, Throw] = {}
        self._newest = self._spent = earlier[-1].number if earlier else 0
        self._played: Throw | None = None
        """The last throw that was used up, if the log has it."""
        self._logged: _LoggedRoll | None = None
        self._annulled: set[int] = set()

    def see(self, throws: Sequence[Throw]) -> None:
        for throw in throws:
            self._newest = max(self._newest, throw.number)
            if throw.number > self._spent:
                self._throws[throw.number] = throw
            elif self._played and throw.number == self._played.number:
                self._played = throw

    @property
    def waiting(self) -> tuple[Throw, ...]:
        throws = (one for one in self._throws.values() if not (self._logged and self._logged.is_shown_by(one)))
        return tuple(map(self._doubted, throws))

    def _doubted(self, throw: Throw) -> Throw:
        if throw.number in self._annulled:
            return replace(throw, thrown=th.ANNULLED)
        later = self._throws.get(throw.number + 1)
        is_glimpse = later and later.t - throw.t < th.THROW_TAKES and max(throw.chances) < th.SURE
        return replace(throw, thrown=min(throw.thrown, th.GLIMPSED)) if is_glimpse else throw

    @property
    def lay_until(self) -> float:
        """No roll came between the last that was used up and this time."""
        return self._played.until if self._played else -math.inf

    def annul(self, throw: Throw) -> None:
        """The table has been told that it does not count, though it may be played all the same."""
        self._annulled.add(throw.number)

    def is_annulled(self, throw: Throw) -> bool:
        return throw.number in self._annulled

    def spend(self, number: int) -> None:
        """The log has no more use for this throw and those before it."""
        self._played, self._spent = self._throws.get(number, self._played), max(self._spent, number)
        self._throws = {key: throw for key, throw in self._throws.items() if key > number}
        self._annulled &= self._throws.keys()

    def note_move(self, begun: float) -> None:
        """A throw that was not seen before its move may be the next player's, of the same value by chance."""
        if self._played and self._played.t >= begun:
            self._played = None

    def reinstate(self, throw: Throw) -> None:
        """It counts after all, and those before it do not."""
        self.spend(throw.number - 1)
        self._annulled.clear()

    def set_aside(self) -> None:
        """Drops every throw. A move may yet play the last, so its lying there proves nothing."""
        self.spend(self._newest)
        self._played = None

    def note_tapped_roll(self, value: int, t: float, unannounced: Sequence[Throw]) -> None:
        is_seen = any(_may_show(throw, value) for throw in unannounced)
        self._logged = None if is_seen else _LoggedRoll(value, self._newest + 1, t + th.TAP_AHEAD)

    def note_inferred_roll(self, value: int, move: Window) -> None:
        """The die may lie under an arm until its move is done."""
        if not self.waiting:
            self._logged = _LoggedRoll(value, self._newest + 1, move.by + th.OVERLAP, move.after)

    def forget_logged_roll(self) -> None:
        """Unless its throw has come."""
        if self._logged and self._logged.number > self._newest:
            self._logged = None
