"""Counts each seat's pawns on each step, from look to look."""

from dataclasses import dataclass

import numpy as np

from vision import census, pawns
from vision.colours import Palette
from vision.layout import Layout, Placement
from vision.pawns import Pawns
from vision.picture import Array, gaps
from vision.study import Study
from vision.survey import Survey

_SLIGHT = 0.6  # of a pawn
# Logarithms of odds, for a spot whose pixels are as they were. Under glare one colour can replace another unseen.
_STAYS, _SAME_OWNER = 3.0, 0.5


@dataclass(frozen=True)
class _Settled:
    """The board at a study with no hand near."""

    study: Study
    seen: Pawns
    owners: Array
    """By sighting and seat, whether it was plainly that seat's pawn."""

    def hunch(self, study: Study, seen: Pawns) -> Array:
        """By sighting and seat. What is untouched is still what it was, and a bare spot that changed holds a pawn."""
        same = (gaps(seen.places, self.seen.places) < 0.3) & (seen.on_top[:, None] == self.seen.on_top)
        held = same @ self.owners
        was_held = held.any(1, keepdims=True)
        if_untouched = np.where(was_held, _STAYS, -_STAYS) + _SAME_OWNER * held
        if_changed = census.NEW * ~(was_held | seen.on_top[:, None])
        return np.where(study.differs_from(self.study, seen.places)[:, None], if_changed, if_untouched)


class Roster:
    """A glimpse comes free with the survey, and serves once a study has agreed with it, until a pawn comes or goes."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self._layout, self._palette = layout, palette
        self._studied = np.zeros(layout.paths.shape[:2])
        self._settled: _Settled | None = None
        self._glimpse_will_do = self._had_hands = False

    def count(self, frame: Array, placement: Placement, survey: Survey, stirred: bool, hands: bool) -> Array:
        """By seat and step; a fraction is a doubt. `stirred` is whether any cell looks other than at the last count."""
        seen = pawns.glimpse(survey.maps, survey.to_picture, placement)
        if self._glimpse_will_do:
            pawns.learn_colours(self._palette, self._layout, seen)
        glimpsed = self._glimpsed(seen)
        adds_up = hands or abs(glimpsed.sum(1) - self._studied.sum(1)).max() < _SLIGHT
        is_news, self._had_hands = stirred or (self._had_hands and not hands), hands
        if is_news and not (self._glimpse_will_do and adds_up):
            self._studied = self._take_census(Study.of(frame, placement), hands)
            glimpsed = self._glimpsed(seen)  # by the colours just learned
            agrees = abs(glimpsed - self._studied).max() < _SLIGHT
            # An empty board does not show that a glimpse can see these pawns.
            self._glimpse_will_do = agrees and self._studied.sum() > self._layout.pawns
        return glimpsed if self._glimpse_will_do else self._studied

    def _glimpsed(self, seen: Pawns) -> Array:
        return self._counts(seen, self._palette.owners(seen.colours) * seen.presence[:, None])

    def _take_census(self, study: Study, hands: bool) -> Array:
        seen, seats = study.sightings(turns=1 if hands else 4), np.arange(len(self._studied))
        pawns.learn_colours(self._palette, self._layout, seen)
        hunch = self._settled.hunch(study, seen) if self._settled else np.zeros((len(seen.places), len(seats)))
        is_owner = census.owners(seen, self._layout, self._palette, not hands, hunch)[:, None] == seats
        owners = is_owner * np.minimum(seen.presence[:, None] + hunch.clip(0) / _STAYS, 1)
        if not hands:
            self._settled = _Settled(study, seen, owners == 1)
        return self._counts(seen, owners)

    def _counts(self, seen: Pawns, owners: Array) -> Array:
        return np.asarray(np.einsum("ps,pst->st", owners, pawns.steps(self._layout, seen.places)))
