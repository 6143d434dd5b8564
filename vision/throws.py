"""Follows the dice from look to look, and tells a throw from a die that is held, slid aside, cocked or spare."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.dice import LARGER, PLAIN, SMALLER, Die, apart, look_closely
from vision.layout import Placement
from vision.models import CELL, STRIDE, Layer, peaks
from vision.motion import Motion
from vision.picture import Array, gaps, project, stretch
from vision.survey import Survey

_GLIMPSED = 0.1  # where the table has just changed, a fainter sighting than in a photo is worth a close look
_PRESENT = 0.35  # the least chance that a thing is a die
_SAME_SPOT = 0.4  # widths of a die


@dataclass(frozen=True)
class Throw:
    number: int
    """Counts up. A second look at one throw repeats its number with better chances."""
    chances: tuple[float, ...]
    thrown: float
    """The chance that the die was thrown and lies flat."""
    lies: bool = True
    """The die is in sight where it fell."""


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

    def is_turned_from(self, other: "_Lying") -> bool:
        if len(self.pips) != len(other.pips) or len(self.pips) < 2:
            return False
        return bool(gaps(self.pips, other.pips).min(1).max() > 0.35 * np.hypot(*self.pips.T).max())

    @property
    def is_cocked(self) -> bool:
        """A level four or five is as wide as it is long once the slant of the table is taken out."""
        return len(self.pips) in (4, 5) and bool(np.linalg.cond(self.pips) > 1.3)


class Throws:
    def __init__(self) -> None:
        self.latest: Throw | None = None
        self.may_be_rolling = False
        """Something like a die has come and could not be read. In dim light its last turn is not seen as motion."""
        self._lying: list[_Lying] | None = None
        self._taken: _Lying | None = None
        self._unread = np.zeros((0, 0), bool)
        """What has changed and not yet been seen free of hands, as a mask of the survey's maps."""

    def look(self, frame: Array, survey: Survey, placement: Placement, covered: Array, motion: Motion) -> None:
        """`covered` masks hands and whatever moves."""
        self._unread = (survey.changed > 0) | (self._unread if self._unread.shape == covered.shape else False)
        known, now = self._lying or [], self._dice(frame, survey, placement, covered)
        kept, new = [], []
        for lying in now:
            if same := next((old for old in known if _is_untouched(old, lying)), None):
                kept.append(replace(lying, throw=same.throw))
            else:
                new.append(lying)
        for old in known:
            if all(old.gap(lying.die.pixel, lying.place) > _SAME_SPOT for lying in kept):
                if survey.share(covered, old.die.pixel, 2)[0] > 0.1 and not new:
                    kept.append(old)
                else:
                    self._taken = old
        if new and self._lying is not None and survey.share(self._unread, new[0].die.pixel, 1)[0] > 0.03:
            number = self.latest.number + 1 if self.latest else 1
            self.latest = Throw(number, tuple(new[0].die.chances.tolist()), self._thrown(new[0], motion))
            new[0] = replace(new[0], throw=number)
        self._lying = kept + new
        has_come = (survey.maps[Layer.DIE][self._unread & ~covered] > _PRESENT).any()
        self.may_be_rolling = bool(has_come and not new and not self.may_be_rolling)
        if not self.may_be_rolling:
            self._unread &= cv2.dilate(covered.astype(np.uint8), np.ones((3 * CELL // STRIDE,) * 2, np.uint8)) > 0
        if self.latest:
            self.latest = replace(self.latest, lies=self._last_thrown() is not None)

    def vote(self, frame: Array, placement: Placement) -> None:
        """Reads the die last thrown again, if it was not plain. At another size its pips may come apart."""
        if self.latest and max(self.latest.chances) < 0.99 and (die := self._last_thrown()):
            up = placement.upward(die.pixel, frame.shape)
            votes = [look_closely(frame, die.pixel, die.side, 1, (zoom,), up).chances for zoom in (SMALLER, LARGER)]
            self.latest = replace(
                self.latest, chances=tuple(np.mean([np.array(self.latest.chances), *votes], 0).tolist())
            )

    def _last_thrown(self) -> Die | None:
        return next((one.die for one in self._lying or () if self.latest and one.throw == self.latest.number), None)

    def _dice(self, frame: Array, survey: Survey, placement: Placement, covered: Array) -> list[_Lying]:
        """The dice that lie free, the plainest first. One whose pixels are as they were is not read again."""
        flat, heights, at = peaks(survey.maps[Layer.DIE], _GLIMPSED)
        pixels = project(survey.to_picture, flat)
        free, stirred = survey.share(covered, pixels, 2) <= 0.1, survey.share(self._unread, pixels, 1) > 0.03
        dice = []
        for index in np.flatnonzero(free):
            place = placement.places(pixels[index])[0]
            old = next((old for old in self._lying or () if old.gap(pixels[index], place) < _SAME_SPOT), None)
            if stirred[index]:
                side = survey.maps[Layer.DIE_SIZE][at][index] * stretch(survey.to_picture, flat[index])
                up = placement.upward(pixels[index], frame.shape)
                dice.append(look_closely(frame, pixels[index], side, heights[index], (1,), up))
            elif old:
                shift = pixels[index] - old.die.pixel
                dice.append(replace(old.die, pixel=pixels[index], pips=old.die.pips + shift))
        return [_laid(die, placement) for die in apart(dice) if die.presence >= _PRESENT]

    def _thrown(self, new: _Lying, motion: Motion) -> float:
        """A new face or a tumble shows a throw. The same face again may have been slid, or handed on."""
        before, thrown = self._taken, 0.98
        same_face = float(before.die.chances @ new.die.chances) if before else 0
        is_faint = new.die.presence < PLAIN
        tumbled = (same_face > 0.02 or is_faint) and motion.saw_tumble(new.die.pixel, new.die.side)
        if before and same_face > 0.02 and not tumbled:
            slid = before.gap(new.die.pixel, new.place) < 3 and not new.is_turned_from(before)
            thrown -= same_face * (0.65 if slid else 0.3)
        if is_faint and not tumbled:
            thrown *= new.die.presence + 1 - PLAIN
        return thrown * (0.7 if new.is_cocked else 1)


def _laid(die: Die, placement: Placement) -> _Lying:
    pips = project(np.linalg.inv(placement.homography), die.pips)
    return _Lying(die, placement.places(die.pixel)[0], pips - pips.mean(0) if len(pips) else pips)


def _is_untouched(old: _Lying, new: _Lying) -> bool:
    plainly_other = old.die.is_sure and new.die.is_sure and (old.die.value != new.die.value or new.is_turned_from(old))
    return old.gap(new.die.pixel, new.place) < _SAME_SPOT and not plainly_other
