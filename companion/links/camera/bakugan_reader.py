"""Reads a Bakugan table off frames."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import count

import numpy as np

from companion.files.film import Frame
from companion.files.pictures import Pixels
from companion.links.camera.album import Album
from companion.observations.bakugan import FieldLook, Gate, Place, Sighting
from vision.bakugan import sightings
from vision.bakugan.faces import face_of
from vision.bakugan.watcher import Watcher

_LOOK_EVERY = 0.5  # seconds, while nothing happens
_LATELY = 4.0  # seconds for which a sighting is repeated; a referee that skips looks is never that far behind
_PLAIN = 0.9  # a chance
_BEARING_STEP = 15  # degrees
_SLOWEST, _PACE_FRAMES = 7, 40  # frames a second below which rolls slip through, over so many frames


def _is_plain_stand(seen: Sighting) -> bool:
    return seen.kind == "rolled" and any(chance * seen.chance > _PLAIN for _, chance in seen.cards)


class Numbering:
    """Runs on from one reader to the next, so that a number names one sighting or card."""

    def __init__(self) -> None:
        self.sightings: Iterator[int] = count()
        self.cards: Iterator[int] = count()


class BakuganReader:
    def __init__(self, numbering: Numbering, album: Album | None = None) -> None:
        self.face: Pixels | None = None
        """Of the card that was turned over, until the next ball comes onto a card."""
        self._album = album
        self._numbering, self._watcher = numbering, Watcher(numbering.cards)
        self._sightings: list[Sighting] = []
        self._hands: set[float] = set()
        self._looked_at = -math.inf
        self._times: deque[float] = deque(maxlen=_PACE_FRAMES)
        self.outlines: list[list[list[float]]] = []
        """The corners of each card, in the frame's pixels. Any thread may read them."""
        self.has_seen_play = False
        """Whether a ball has plainly rolled onto a card."""

    @property
    def health(self) -> tuple[str, str]:
        if self._watcher.is_dark:
            return "waiting", "camera.trouble.dark"
        is_slow = len(self._times) == _PACE_FRAMES and self._times[-1] - self._times[0] > _PACE_FRAMES / _SLOWEST
        return ("waiting", "field.link.slow") if is_slow else ("ok", "field.link.watching")

    def read(self, frame: Frame) -> FieldLook | None:
        self._times.append(frame.t)
        new = [self._numbered(seen, frame) for seen in self._watcher.see(*frame)]
        if not (scene := self._watcher.scene):
            return None
        self.has_seen_play |= any(_is_plain_stand(one) for one in new)
        self._hands |= {round(bearing / _BEARING_STEP) * _BEARING_STEP for bearing in scene.hands.bearings}
        if not new and frame.t - self._looked_at < _LOOK_EVERY:
            return None
        self._sightings = [one for one in self._sightings if frame.t - one.t < _LATELY] + new
        self.outlines = [corners.round(1).tolist() for corners in self._watcher.outlines(frame.pixels).values()]
        hands, self._hands, self._looked_at = tuple(sorted(self._hands)), set(), frame.t
        cards = tuple((number, Place(*np.round(place, 2).tolist())) for number, place in scene.field.places.items())
        return FieldLook(frame.t, cards, tuple(self._sightings), hands, self._watcher.resumed)

    def _recognised(self, seen: sightings.Sighting, frame: Frame) -> Gate | None:
        if seen.kind in ("rolled", "placed") and seen.cards:
            self.face = None
        if seen.kind != "turned" or not self._album:
            return None
        self.face = face_of(frame.pixels, self._watcher.outlines(frame.pixels)[next(iter(seen.cards))])
        return self._album.recognise(self.face)

    def _numbered(self, seen: sightings.Sighting, frame: Frame) -> Sighting:
        """The numbers are rounded, so that recordings are small."""
        return Sighting(
            next(self._numbering.sightings),
            seen.kind,
            frame.t,
            tuple((card, round(seen.cards[card], 3)) for card in sorted(seen.cards, key=lambda one: -seen.cards[one])),
            None if seen.bearing is None else round(seen.bearing),
            () if seen.colours is None else tuple(round(float(share), 2) for share in seen.colours),
            seen.chance,
            None if seen.distance is None else round(seen.distance, 2),
            seen.in_view,
            self._recognised(seen, frame),
        )
