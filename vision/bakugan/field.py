"""The cards and the balls on them, and what each change that comes to rest has done to those."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.bakugan.cards import Card, filled, has_come
from vision.bakugan.difference import SQUARE, Change, Tolerance, parts, share, without_shade
from vision.bakugan.finder import Finder
from vision.bakugan.hands import Hands, one_of
from vision.bakugan.perspective import Perspective
from vision.bakugan.sightings import Sighting
from vision.picture import Array, grown

_SURE, _DOUBTFUL, _UNLIKELY = 0.99, 0.6, 0.2
_SLIP = 8  # pixels


class _Taken(NamedTuple):
    t: float
    card: Card
    bearing: float | None


class Field:
    """The cards on the table."""

    def __init__(self, picture: Array, hands: Hands, numbers: Iterator[int]) -> None:
        self.cards: list[Card] = []
        self.mask = np.zeros(picture.shape[:2], np.uint8)
        self.ground = picture.copy()
        """The table and the cards, without the balls that stand on them."""
        self.places: dict[int, tuple[float, float, float]] = {}
        self._hands, self._numbers, self._finder = hands, numbers, Finder(hands)
        self._taken: _Taken | None = None

    @property
    def perspective(self) -> Perspective | None:
        return self._finder.perspective

    def confirm(self, card: Card) -> None:
        self._finder.confirm(card)

    def settle(self, change: Change, balls: Array, is_hit: bool) -> tuple[list[Sighting], Array]:
        """`balls` masks those that have not moved. Also returns a mask of what the cards account for."""
        sightings, explained = [], np.zeros_like(self.mask)
        for card in [card for card in self.cards if share(change.mask, card.mask) > th.CARD_COVERED]:
            was = card.mask
            if sighting := self._judge(card, change, balls, is_hit):
                explained |= grown(was | card.mask, 2)
                sightings.append(sighting)
        self._redraw()
        fresh = change.differs(self.ground) & (1 - self.mask) & (1 - balls)
        for part in self._finder.candidates(change, fresh):
            is_new = share(explained, part) < th.CARD_GONE
            if is_new and (corners := self._finder.find(part, change, self.ground, self.mask)) is not None:
                explained |= grown(part | filled(corners, part), 2)
                self._add(corners, change, sightings)
        cv2.copyTo(change.picture, explained & (1 - balls), self.ground)
        self._redraw()
        return sightings, explained

    def _redraw(self) -> None:
        self.mask = np.zeros_like(self.mask)
        for card in self.cards:
            self.mask |= card.mask
        if perspective := self.perspective:
            self.places = {card.number: perspective.place(card.corners) for card in self.cards}

    def _judge(self, card: Card, change: Change, balls: Array, is_hit: bool) -> Sighting | None:
        visible = cv2.erode(card.mask, SQUARE) & (1 - balls)
        telling = visible & Tolerance(card.under, change.least).exceeded(card.picture)
        touched, bearing = self._hands.last_over(card.mask)
        is_table = 1 - change.differs(card.under)
        if share(is_table, telling) > th.CARD_GONE:
            self.cards.remove(card)
            self._taken = _Taken(max(touched, change.since), card, bearing)
            return Sighting("taken", {card.number: 1}, bearing)
        was = card.mask
        if card.push(change.picture):
            cv2.copyTo(card.under, grown(was, 1), self.ground)
            cv2.copyTo(card.picture, grown(card.mask, 1), self.ground)
            visible = cv2.erode(card.mask, SQUARE) & (1 - balls)
        if is_hit or touched < change.since or share(balls, card.mask) > th.BALL_GONE / 2:
            return None
        other = without_shade(change.differs(card.picture) & visible, change.picture, card.picture)
        # A ball covers one part of a card, and another side shows in all four quarters.
        quarters = [filled((card.corners + corner) / 2, card.picture) & visible for corner in card.corners]
        if min(share(other, quarter) for quarter in quarters) < th.CARD_TURNED:
            return None
        self._outline_again(card, change, balls)
        card.picture, card.is_face_up = change.picture, True
        return Sighting("turned", {card.number: 1}, bearing)

    def _outline_again(self, card: Card, change: Change, balls: Array) -> None:
        """Nobody turns a card over onto just the same place."""
        room = grown(card.mask, _SLIP) & (1 - (self.mask - (self.mask & card.mask))) & (1 - balls)
        covered = cv2.morphologyEx(room & change.differs(card.under), cv2.MORPH_OPEN, SQUARE)
        if (whole := parts(covered, 1)) and (
            corners := self._finder.outline(whole[0], change, self.ground)
        ) is not None:
            cv2.copyTo(card.under, grown(card.mask, 1), self.ground)
            card.corners = corners

    def _add(self, corners: Array, change: Change, sightings: list[Sighting]) -> None:
        finder, taken = self._finder, self._taken
        is_back = finder.is_back(change.picture, corners, taken.card if taken else None)
        if finder.played:
            is_card = is_back or has_come(corners, change.picture, change.before)
        else:  # with no back to go by, it must only not be the gap that a card has left
            is_card = not has_come(corners, change.before, change.picture)
        if not is_card:
            return
        card, self._taken = Card(next(self._numbers), corners, change.picture, self.ground.copy()), None
        put_at, bearing = self._hands.last_over(card.mask)
        if taken and self.perspective:
            going = [one for one in sightings if one.kind == "taken" and taken.card.number in one.cards]
            if (going or not is_back) and self.perspective.apart(card.middle, taken.card.middle) < th.NUDGE:
                card.number, card.is_face_up = taken.card.number, not is_back
                card.under = cv2.copyTo(taken.card.under, grown(taken.card.mask, 2), card.under)
                self.cards.append(card)
                sightings[:] = [one for one in sightings if one not in going]
                sightings += [Sighting("turned", {card.number: 1}, bearing)] * card.is_face_up
                return
            if taken.card in finder.played and _is_carried_off(taken, put_at, bearing, is_back):
                return
        chance = self._chance_of_gate(card, is_back)
        self.cards.append(card)
        if chance > _UNLIKELY or not self.perspective:
            finder.take_scale_from(card)
        sightings.append(Sighting("laid", {card.number: 1}, bearing, chance=chance))

    def _chance_of_gate(self, card: Card, is_back: bool) -> float:
        """Gate cards have one back, and lie together. Others are put down in front of a player."""
        if not (self.perspective and self._finder.played):
            return _SURE if self._could_be_first(card) else _UNLIKELY
        middles = [corners.mean(0) for corners, _ in self._finder.played.values()] + [one.middle for one in self.cards]
        is_near = min(self.perspective.apart(card.middle, middle) for middle in middles) < th.FIELD
        if is_near:
            return _SURE if is_back else _DOUBTFUL
        return _DOUBTFUL if is_back and not any(one in self._finder.played for one in self.cards) else _UNLIKELY

    def _could_be_first(self, card: Card) -> bool:
        """Any card, unless it is of another size than one that lies there already."""
        if not (self.cards and self.perspective):
            return True
        return th.CARD_SIZES[0] < self.perspective.cards_worth(card.corners) < th.CARD_SIZES[1]

    def chances(self, pixel: Array, is_open: bool) -> dict[int, float]:
        """That a ball which is seen at a pixel stands on each card. Only a ball on a card opens."""
        if not self.perspective:
            return {}
        height = th.OPEN_MIDDLE if is_open else th.BALL_MIDDLE
        inset = th.MAGNET_INSET - is_open * th.BALL / 4
        odds = {
            card.number: math.exp((self.perspective.inside(card.corners, pixel, height) - inset) / th.FOOT_DOUBT)
            for card in self.cards
        }
        total = 1 + sum(odds.values())
        return {number: own / total for number, own in odds.items() if own / total > 0.01}


def _is_carried_off(taken: _Taken, put_at: float, bearing: float | None, is_back: bool) -> bool:
    """Whether a card that is put down is the one that was just won."""
    bearings = [one for one in (taken.bearing, bearing) if one is not None]
    if is_back and (taken.card.is_face_up or (bearings and one_of(bearings) is None)):
        return False
    return put_at - taken.t < (th.CARRYING if is_back else th.CARRYING_FACE_UP)
