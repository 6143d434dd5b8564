"""Follows the dice from look to look, and tells a throw from a die that is held, slid aside, cocked or spare."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vision import thresholds as th
from vision.dice import LARGER, SMALLER, Die, apart, look_closely
from vision.layout import Placement
from vision.models import CELL, STRIDE, Layer, peaks
from vision.motion import Motion
from vision.picture import Array, as_mask, gaps, grown, project, stretch
from vision.table_maps import TableMaps

_REPORTED = 4  # throws


@dataclass(frozen=True)
class Throw:
    number: int
    """Counts up. A second look at one throw repeats its number with better chances."""
    chances: tuple[float, ...]
    thrown: float
    """The chance that the die was thrown and lies flat."""
    after: float
    """When its spot was last seen without it."""
    t: float
    until: float
    """When it was first seen lying there, and when last."""


@dataclass(frozen=True, eq=False)
class _Lying:
    die: Die
    place: Array
    """On the board's plane. A bump moves either this or the die's pixel, not both."""
    pips: Array
    """On that plane too, about their middle."""
    throw: int | None = None

    def gap(self, pixel: Array, place: Array) -> float:
        """In widths of the die, which is near enough a cell."""
        return float(min(np.hypot(*(pixel - self.die.pixel)) / self.die.side, np.hypot(*(place - self.place))))

    def is_among(self, pawns: Array) -> bool:
        """A cube or a figure with a spot of glare may pass for a one."""
        return self.die.presence < th.UNMISTAKABLE_DIE and bool(
            (np.hypot(*(pawns - self.place).T) < th.ON_A_PAWN).any()
        )

    def is_turned_from(self, other: "_Lying") -> bool:
        if len(self.pips) != len(other.pips) or len(self.pips) < 2:
            return False
        return bool(gaps(self.pips, other.pips).min(1).max() > th.PIPS_TURNED * np.hypot(*self.pips.T).max())

    @property
    def is_cocked(self) -> bool:
        """A level four or five is as wide as it is long once the slant of the table is taken out."""
        return len(self.pips) in (4, 5) and bool(np.linalg.cond(self.pips) > th.COCKED)


class Throws:
    def __init__(self) -> None:
        self.latest: tuple[Throw, ...] = ()
        self.may_be_rolling = False
        """Something like a die has come and could not be read. In dim light its last turn is not seen as motion."""
        self._lying: list[_Lying] | None = None
        self._taken: _Lying | None = None
        self._taken_at, self._voted_on = -np.inf, 0
        self._unread: Array = np.zeros(0, bool)
        self._clear_at: Array = np.zeros(0)
        """On the table's maps: what has changed and not yet been seen free of hands, and when each spot last was."""

    def read(
        self,
        t: float,
        frame: Array,
        table: TableMaps,
        placement: Placement,
        covered: Array,
        motion: Motion,
        pawns: Array,
    ) -> None:
        """`covered` masks hands and whatever moves, and `pawns` are places on the board."""
        if self._unread.shape != covered.shape:
            self._unread, self._clear_at = np.zeros_like(covered), np.zeros(covered.shape)
        self._unread |= table.changed > 0
        known = self._lying or []
        kept, new = [], []
        for lying in self._dice(frame, table, placement, covered):
            if lying.is_among(pawns):
                continue
            if same := next((old for old in known if _is_untouched(old, lying)), None):
                kept.append(replace(lying, throw=same.throw))
            else:
                new.append(lying)
        for old in known:
            if all(old.gap(lying.die.pixel, lying.place) > th.DIE_UNMOVED for lying in kept):
                if _is_covered(table, covered, old.die.pixel)[0] and not new:
                    kept.append(old)
                else:
                    self._taken, self._taken_at = old, t
        is_news = new and self._lying is not None and self._is_stirred(table, new[0].die.pixel)[0]
        if is_news and not self._is_outshone(new[0].die, kept, motion):
            new[0] = self._add(t, new[0], table, motion)
        self._lying = kept + new
        has_come = (table.maps[Layer.DIE][self._unread & ~covered] > th.PRESENT_DIE).any()
        self.may_be_rolling = bool(has_come and not new and not self.may_be_rolling)
        if not self.may_be_rolling:
            self._unread &= grown(as_mask(covered), 1.5 * CELL / STRIDE) > 0

    def _is_outshone(self, new: Die, lying: list[_Lying], motion: Motion) -> bool:
        """What was only set down is no die while a far plainer one lies on. For a single spot, having lain will do."""
        others = [*lying, self._taken] if self._taken and new.value == 1 else lying
        is_fainter = any(other.die.presence > new.presence + th.PLAINER_DIE for other in others)
        return is_fainter and new.presence < th.UNMISTAKABLE_DIE and not motion.saw_tumble(new.pixel, new.side)

    def _is_stirred(self, table: TableMaps, pixels: Array) -> Array:
        return np.asarray(table.share(self._unread, table.spots(pixels), 1) > th.DIE_STIRRED)

    def _add(self, t: float, new: _Lying, table: TableMaps, motion: Motion) -> _Lying:
        last, chances = self.latest[-1] if self.latest else None, tuple(new.die.chances.tolist())
        is_near = self._taken and self._taken.gap(new.die.pixel, new.place) < th.ONE_MORE_TURN
        if last and is_near and t - last.t < th.STILL_ROLLING:
            self._revise(chances=chances)
        else:
            after = float(self._clear_at.T[*table.spots(new.die.pixel)[0]])
            throw = Throw(last.number + 1 if last else 1, chances, self._thrown(t, new, motion), min(after, t), t, t)
            self.latest = (*self.latest, throw)[-_REPORTED:]
        return replace(new, throw=self.latest[-1].number)

    def _revise(self, **changes: Any) -> None:
        self.latest = (*self.latest[:-1], replace(self.latest[-1], **changes))

    def note_time(self, t: float, table: TableMaps, covered: Array) -> None:
        """All that is not covered is as it was last read. What may be no die at all proves nothing by lying there."""
        self._clear_at[~(covered | self._unread)] = t
        die = self._last_thrown()
        if die and die.presence >= th.PLAIN_DIE and not _is_covered(table, covered, die.pixel)[0]:
            self._revise(until=t)

    def vote(self, t: float, frame: Array, placement: Placement) -> None:
        """Reads a doubtful die once more, if it lies free. At another size its pips may come apart."""
        if not (die := self._last_thrown()) or (last := self.latest[-1]).number == self._voted_on:
            return
        if max(last.chances) < th.FACE_BEYOND_DOUBT and last.t < t == last.until:
            self._voted_on = last.number
            up = placement.upward(die.pixel, frame.shape)
            votes = [look_closely(frame, die.pixel, die.side, 1, (zoom,), up).chances for zoom in (SMALLER, LARGER)]
            self._revise(chances=tuple(np.mean([np.array(last.chances), *votes], 0).tolist()))

    @property
    def is_die_lying(self) -> bool:
        return bool(self._lying)

    def _last_thrown(self) -> Die | None:
        number = self.latest[-1].number if self.latest else 0
        return next((one.die for one in self._lying or () if one.throw == number), None)

    def _dice(self, frame: Array, table: TableMaps, placement: Placement, covered: Array) -> list[_Lying]:
        """The dice that lie free, the plainest first. One whose pixels are as they were is not read again."""
        flat, heights, at = peaks(table.maps[Layer.DIE], th.GLIMPSED_DIE)
        pixels = project(table.to_picture, flat)
        free, stirred = ~_is_covered(table, covered, pixels), self._is_stirred(table, pixels)
        dice = []
        for index in np.flatnonzero(free):
            place = placement.places(pixels[index])[0]
            old = next((old for old in self._lying or () if old.gap(pixels[index], place) < th.DIE_UNMOVED), None)
            if stirred[index]:
                side = table.maps[Layer.DIE_SIZE][at][index] * stretch(table.to_picture, flat[index])
                up = placement.upward(pixels[index], frame.shape)
                dice.append(look_closely(frame, pixels[index], side, heights[index], (1,), up))
            elif old:
                shift = pixels[index] - old.die.pixel
                dice.append(replace(old.die, pixel=pixels[index], pips=old.die.pips + shift))
        return [_laid(die, placement) for die in apart(dice) if die.presence >= th.PRESENT_DIE]

    def _thrown(self, t: float, new: _Lying, motion: Motion) -> float:
        """A new face or a tumble shows a throw. The same face again may have been slid, or handed on."""
        before, thrown = self._taken if t - self._taken_at < th.IN_A_HAND else None, th.THROWN
        same_face = float(before.die.chances @ new.die.chances) if before else 0
        is_faint = new.die.presence < th.PLAIN_DIE
        tumbled = (same_face > th.SAME_FACE or is_faint) and motion.saw_tumble(new.die.pixel, new.die.side)
        if before and same_face > th.SAME_FACE and not tumbled:
            slid = before.gap(new.die.pixel, new.place) < th.SLID_ASIDE and not new.is_turned_from(before)
            thrown -= same_face * (th.IF_SLID if slid else th.IF_HANDED_ON)
        if is_faint and not tumbled:
            thrown *= new.die.presence + 1 - th.PLAIN_DIE
        return thrown * (th.IF_COCKED if new.is_cocked else 1)


def _is_covered(table: TableMaps, covered: Array, pixels: Array) -> Array:
    return np.asarray(table.share(covered, table.spots(pixels), th.ROUND_A_DIE) > th.DIE_COVERED)


def _laid(die: Die, placement: Placement) -> _Lying:
    pips = project(np.linalg.inv(placement.homography), die.pips)
    return _Lying(die, placement.places(die.pixel)[0], pips - pips.mean(0) if len(pips) else pips)


def _is_untouched(old: _Lying, new: _Lying) -> bool:
    plainly_other = old.die.is_sure and new.die.is_sure and (old.die.value != new.die.value or new.is_turned_from(old))
    return old.gap(new.die.pixel, new.place) < th.DIE_UNMOVED and not plainly_other
