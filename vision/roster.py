"""Counts each seat's pawns on each step, from look to look."""

from dataclasses import dataclass
from typing import NamedTuple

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
_STAYS, _SAME_OWNER = 3.0, 2.0


class View(NamedTuple):
    stirred: bool
    """Some cell looks other than at the last count."""
    hands: bool
    is_whole: bool
    """No cell or yard is hidden."""


@dataclass(frozen=True)
class _Settled:
    """The board at a study with no hand near."""

    study: Study
    seen: Pawns
    owners: Array
    """By sighting and seat, how surely it was that seat's pawn."""

    def hunch(self, study: Study, seen: Pawns) -> Array:
        """By sighting and seat. What is untouched is still what it was, and a bare spot that changed holds a pawn."""
        same = (gaps(seen.places, self.seen.places) < 0.3) & (seen.on_top[:, None] == self.seen.on_top)
        held = np.minimum(same @ self.owners, 1)
        was_held = held.max(1, keepdims=True)
        if_untouched = _STAYS * (2 * was_held - 1) + _SAME_OWNER * held
        if_changed = census.NEW * (1 - was_held) * ~seen.on_top[:, None]
        return np.asarray(np.where(study.differs_from(self.study, seen.places)[:, None], if_changed, if_untouched))


class Roster:
    """A glimpse comes free with the survey, and serves once a study has agreed with it, until a pawn comes or goes."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self._layout, self._palette = layout, palette
        self._studied = np.zeros(layout.paths.shape[:2])
        self._settled: _Settled | None = None
        self._agreed: Array | None = None
        """While a glimpse serves, how many pawns it showed for each seat when the study agreed."""
        self._had_hands = False

    def count(self, frame: Array, placement: Placement, survey: Survey, view: View) -> Array:
        """By seat and step; a fraction is a doubt."""
        seen = pawns.glimpse(survey.maps, survey.to_picture, placement)
        is_news = view.stirred or (self._had_hands and not view.hands)
        self._had_hands = view.hands
        if self._agreed is not None:
            pawns.learn_colours(self._palette, self._layout, seen)
            glimpsed = self._glimpsed(seen)
            if view.hands or not is_news or abs(glimpsed.sum(1) - self._agreed).max() < _SLIGHT:
                return np.asarray(glimpsed * self._playing)
        if is_news:
            self._studied = self._take_census(Study.of(frame, placement), view)
            glimpsed = self._glimpsed(seen)
            # An empty board does not show that a glimpse can see these pawns.
            agrees = self._playing.sum() > 1 and (abs(glimpsed - self._studied) * self._playing).max() < _SLIGHT
            self._agreed = glimpsed.sum(1) if agrees else None
        return self._studied

    @property
    def _playing(self) -> Array:
        return np.asarray(self._studied.sum(1, keepdims=True) > _SLIGHT)

    def _glimpsed(self, seen: Pawns) -> Array:
        return self._counts(seen, self._palette.owners(seen.colours) * seen.presence[:, None])

    def _take_census(self, study: Study, view: View) -> Array:
        layout, seats = self._layout, len(self._studied)
        seen = study.sightings(hasty=view.hands)
        pawns.learn_colours(self._palette, layout, seen)
        hunch = self._settled.hunch(study, seen) if self._settled else np.zeros((len(seen.places), seats))
        earlier = (self._settled.owners > _SLIGHT).sum(0).tolist() if self._settled else [0] * seats
        costs = census.shortfalls(layout, view.is_whole and not view.hands, earlier)
        is_owner = census.owners(seen, layout, self._palette, costs, hunch)[:, None] == np.arange(seats)
        owners = is_owner * pawns.presence(seen.heights[:, None] + hunch / census.PER_HEIGHT)
        if not view.hands:
            self._settled = _Settled(study, seen, owners)
        return self._counts(seen, owners)

    def _counts(self, seen: Pawns, owners: Array) -> Array:
        return np.asarray(np.einsum("ps,pst->st", owners, pawns.steps(self._layout, seen.places)))
