"""Frames in, sightings out.

Each frame is steadied and compared with the table as it last was at rest. What differs is a hand, a rolling ball, or
a change that has come to rest; the last goes to the `Scene`, and becomes part of the table.
"""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.bakugan import colours
from vision.bakugan import thresholds as th
from vision.bakugan.difference import (
    SQUARE,
    Change,
    Tolerance,
    grain,
    is_round,
    middle_of,
    moved,
    share,
    stirred,
    tinted,
    tints,
    without_shade,
)
from vision.bakugan.flights import Spot
from vision.bakugan.hands import rim_of
from vision.bakugan.lamp import Lamp
from vision.bakugan.scene import Scene
from vision.bakugan.sightings import Sighting
from vision.bakugan.steady import Steady, small
from vision.picture import Array, as_mask, grown

_SPECK = 12  # pixels
_JOIN = np.ones((5, 5), np.uint8)
_STIRS = 0.06  # of a part's pixels
_NEAR_HAND = 4  # pixels
_MOST_SPOTS, _MOST_PARTS = 6, 40
_CALM = 0.5  # seconds between two looks at a table on which nothing moves
_FADE_EVERY, _FADE = 1.0, 0.3  # seconds, and the share of a new picture


class _Part(NamedTuple):
    """A connected piece of what differs from the table at rest."""

    box: tuple[slice, slice]
    mask: Array
    """Truth values, within the box."""
    area: int
    middle: Array

    def pixels_in(self, mask: Array) -> Array:
        """Rows of (x, y)."""
        found = cv2.findNonZero(self._within(mask))
        corner = self.box[1].start, self.box[0].start
        return np.empty((0, 2)) if found is None else np.add(found.reshape(-1, 2), corner)

    def _within(self, mask: Array) -> Array:
        return cv2.bitwise_and(as_mask(self.mask), mask[self.box])

    def share_of(self, mask: Array) -> float:
        return cv2.countNonZero(self._within(mask)) / self.area

    def typical(self, values: Array) -> float:
        some = np.sort(values[self.box][self.mask][:: 1 + self.area // 100])
        return float(some[len(some) // 2])

    def whole(self, like: Array) -> Array:
        mask = np.zeros(like.shape[:2], np.uint8)
        mask[self.box] = self.mask
        return mask


class Watcher:
    _last: Array
    _is_calm: bool
    _alike_at: float
    """When most of the picture last was as it is at rest."""
    _stirred_at: float

    def __init__(self, numbers: Iterator[int]) -> None:
        """Cards take their numbers from `numbers`."""
        self._numbers = numbers
        self.scene: Scene | None = None
        self._lamp: Lamp | None = None
        self.resumed = 0.0
        """When the pictures began, or went on after a gap or in another place."""
        self._recent: deque[tuple[float, Array]] = deque()
        self._least = th.LEAST_CHANGE

    def see(self, t: float, frame: Array) -> list[Sighting]:
        sharp = small(frame)
        if self.scene is None or sharp.shape != self._rest.shape:
            self._begin(t, sharp)
            return []
        picture = self._calmed(sharp)
        if t <= self._recent[-1][0]:
            return []
        if t - self._recent[-1][0] > th.PICTURE_GAP:
            self.resumed = t
        if self._is_calm and t - self._recent[-1][0] < _CALM and not moved(picture, self._last, self._least).any():
            return []
        self._last = picture
        steadied = self._steady.see(picture, (self._least - th.LEAST_CHANGE) / th.NOISES)
        while len(self._recent) > 1 and t - self._recent[1][0] >= th.REST:
            self._recent.popleft()
        sightings = self._look(t, steadied, self.scene)
        self._recent.append((t, steadied))
        if t - self._alike_at > th.HAND_AT_REST and (
            not self.scene.field.cards or t - self._stirred_at > th.HAND_AT_REST
        ):
            self._begin(t, sharp)
        return sightings

    @property
    def is_dark(self) -> bool:
        return self._lamp is not None and self._lamp.is_dark

    def outlines(self, frame: Array) -> dict[int, Array]:
        """The corners of each card by its number, in the pixels of the latest frame."""
        factor = frame.shape[1] / self._rest.shape[1]
        cards = self.scene.field.cards if self.scene else []
        return {card.number: (cv2.transform(card.corners[None], self._steady.pose)[0] + 0.5) * factor for card in cards}

    def _begin(self, t: float, picture: Array) -> None:
        self._lamp = Lamp(picture)
        self._is_grainy = grain(self._lamp.evened(picture)) > th.GRAINY
        self._rest = self._calmed(picture)
        self._tints = tints(self._rest)
        self.scene = Scene(self._rest, self._numbers)
        self._steady = Steady(self._rest)
        self._tolerance = Tolerance(self._rest, self._least)
        self._recent = deque([(t, self._rest)])
        self._last = self._rest
        self._unchanged_at = np.full(picture.shape[:2], t)
        self._stirred = np.full(picture.shape[:2], t)
        self._is_calm = False
        self.resumed = self._alike_at = self._stirred_at = self._faded_at = t

    def _calmed(self, picture: Array) -> Array:
        assert self._lamp
        return self._lamp.evened(cv2.blur(picture, (3, 3)) if self._is_grainy else picture)

    def _look(self, t: float, picture: Array, scene: Scene) -> list[Sighting]:
        self._measure_noise(picture)
        changed = self._tolerance.exceeded(picture)
        joined = cv2.morphologyEx(
            cv2.medianBlur(changed, 3) | tinted(picture, self._tints, self._least), cv2.MORPH_CLOSE, _JOIN
        )
        scene.hands.clear()
        if cv2.countNonZero(joined) < th.NEW_SCENE * joined.size:
            self._alike_at = t
        parts = _parts(joined)
        self._is_calm = not (parts or scene.tracker.flight)
        if not parts:
            self._unchanged_at.fill(t)
            scene.tracker.see([])
            self._fade(t, picture)
            return scene.watch_flight(t, joined)
        self._unchanged_at[joined == 0] = t
        moving, creeping = stirred(picture, (self._recent[-1][1], self._recent[0][1]), self._least)
        stirring = cv2.erode(cv2.bitwise_or(moving, creeping), SQUARE[:2, :2])
        resting, spots = self._sort(t, picture, parts, joined, stirring, scene)
        scene.tracker.see([self._spot(t, picture, part, scene) for part in spots if part.share_of(moving) > _STIRS])
        sightings = self._settle(t, picture, changed, joined, resting, scene) if resting else []
        return sightings + scene.watch_flight(t, joined)

    def _measure_noise(self, picture: Array) -> None:
        apart = cv2.absdiff(picture[::7, ::7], self._recent[-1][1][::7, ::7]).ravel()
        noise = float(np.partition(apart, len(apart) // 2)[: len(apart) // 2].mean()) * 2
        wanted = th.LEAST_CHANGE + th.NOISES * noise
        if abs(wanted - self._least) > 1:
            self._least += (wanted - self._least) / 4
            self._tolerance = Tolerance(self._rest, self._least)

    def _sort(
        self, t: float, picture: Array, parts: list[_Part], joined: Array, stirring: Array, scene: Scene
    ) -> tuple[list[_Part], list[_Part]]:
        """Tells the hands to the scene. Returns the parts that are at rest, and those that may be a rolling ball."""
        rim, perspective = rim_of(self._steady.unseen), scene.field.perspective
        resting, spots = [], []
        for part in parts:
            is_new = t - part.typical(self._unchanged_at) < th.REST
            if is_new or part.share_of(stirring) > min(_STIRS, 2 * _SPECK / part.area):
                self._stirred[part.box][part.mask] = self._stirred_at = t
            still_for = t - part.typical(self._stirred)
            at_rim = part.pixels_in(rim)
            ball = perspective.ball_area(part.middle) if perspective else math.inf
            card = perspective.card_area(part.middle) if perspective else math.inf
            largest = min(th.LARGEST_PIECE * card, th.FIRST_CARD_SIZES[1] * joined.size)
            if len(at_rim) or (part.area > largest and still_for < th.REST):
                if still_for > th.HAND_AT_REST and not self._hides_a_card(part.whole(joined), picture, scene):
                    self._absorb(picture, grown(part.whole(joined), 3), scene)
                else:
                    scene.hands.add(t, part.box, part.mask, at_rim)
            elif still_for > 0:
                if still_for > th.CARD_REST - th.REST or not _may_be_a_hand(t, part, scene):
                    resting.append(part)
            elif th.SMALLEST_ROLLING * ball < part.area < th.LARGEST_ROLLING * ball:
                spots.append(part)
            elif part.area > th.CARD_SIZES[1] * card:
                scene.hands.add(t, part.box, part.mask, at_rim)
        return resting, spots[:_MOST_SPOTS]

    def _hides_a_card(self, mask: Array, picture: Array, scene: Scene) -> bool:
        solid = without_shade(mask & scene.field.mask, picture, self._rest)
        return any(share(solid, card.mask) > 2 * th.CARD_COVERED for card in scene.field.cards)

    def _spot(self, t: float, picture: Array, part: _Part, scene: Scene) -> Spot:
        assert scene.field.perspective
        diameter = scene.field.perspective.ball(part.middle)
        shares = colours.shares(picture[part.box], self._rest[part.box], as_mask(part.mask))
        clearance = scene.hands.distance(part.middle, th.LANDING_REACH * diameter) / diameter
        is_on_card = bool(scene.field.mask[part.box][part.mask].any())
        return Spot(t, part.middle, diameter, part.area, shares, clearance, is_on_card, is_round(as_mask(part.mask)))

    def _settle(
        self, t: float, picture: Array, changed: Array, joined: Array, resting: list[_Part], scene: Scene
    ) -> list[Sighting]:
        """A change waits while a hand is beside it, or while anything still moves on a card that it touches."""
        busy = joined.copy()
        for part in resting:
            busy[part.box][part.mask] = 0
        busy &= as_mask(self._stirred > t - th.REST) | scene.hands.mask
        near = grown(busy, _NEAR_HAND)
        for card in scene.field.cards:
            if share(busy, card.mask) > th.CARD_COVERED / 2:
                near |= card.mask
        mask = np.zeros_like(joined)
        for part in resting:
            if not near[part.box][part.mask].any():
                mask[part.box] |= part.mask
        if not mask.any():
            return []
        since = float(np.median(self._unchanged_at[mask > 0]))
        sightings = scene.settle(Change(t, picture, self._rest, mask | (grown(mask, 2) & changed), self._least, since))
        self._rest_on(cv2.copyTo(picture, as_mask(grown(mask, 5) > near), self._rest.copy()))
        return sightings

    def _absorb(self, picture: Array, mask: Array, scene: Scene) -> None:
        cv2.copyTo(picture, as_mask(mask > scene.field.mask), scene.field.ground)
        self._rest_on(cv2.copyTo(picture, mask, self._rest.copy()))

    def _fade(self, t: float, picture: Array) -> None:
        """Follows what changes too slowly to be seen, and averages the noise out."""
        if t - self._faded_at > _FADE_EVERY and t - self._stirred_at > th.REST:
            self._faded_at = t
            self._rest_on(cv2.addWeighted(self._rest, 1 - _FADE, picture, _FADE, 0))

    def _rest_on(self, picture: Array) -> None:
        self._rest, self._tolerance = picture, Tolerance(picture, self._least)
        self._tints = tints(picture)
        self._steady.refer_to(picture)


def _may_be_a_hand(t: float, part: _Part, scene: Scene) -> bool:
    """It covers most of a card, and no ball has just rolled there."""
    flight, mask = scene.tracker.flight, part.whole(scene.field.mask)
    if flight and flight.is_free and flight.last.is_on_card and t - flight.last.t < th.FLIGHT_GAP:
        return False
    return any(share(mask, card.mask) > th.CARD_GONE for card in scene.field.cards)


def _parts(mask: Array) -> list[_Part]:
    """Largest first."""
    if cv2.countNonZero(mask) < _SPECK:
        return []
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    parts = []
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True)[:_MOST_PARTS]:
        x, y, width, height = cv2.boundingRect(outline)
        box = slice(y, y + height), slice(x, x + width)
        own = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, (1,), -1, offset=(-x, -y)) & mask[box]
        if (area := cv2.countNonZero(own)) >= _SPECK:
            parts.append(_Part(box, own.view(bool), area, middle_of(own) + np.array([x, y])))
    return parts
