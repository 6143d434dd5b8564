"""The cards and the balls on them, and what each change that comes to rest has done to those."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.bakugan.backs import back_of, find_back
from vision.bakugan.cards import Card, edge_strength, filled, likeness, outline, print_of
from vision.bakugan.difference import SQUARE, Tolerance, disc, middle_of, parts, share, without_shade
from vision.bakugan.hands import Hands
from vision.bakugan.perspective import Perspective
from vision.bakugan.sightings import Sighting
from vision.picture import Array, grown

_SURE, _DOUBTFUL, _UNLIKELY = 0.99, 0.6, 0.2
_PLAINER = 1.3  # times; a card that came has a plainer edge than the table had there, and one that went has not
_REMEMBERED = 12
_SLIP, _SCATTER = 8, 13  # pixels


@dataclass(frozen=True)
class Change:
    """A part of the picture that has come to rest."""

    t: float
    picture: Array
    before: Array
    mask: Array
    least: float
    """Grey levels that are put down to noise."""
    since: float
    """When it began."""

    def differs(self, other: Array) -> Array:
        return Tolerance(other, self.least).exceeded(self.picture)


class Field:
    """The cards on the table."""

    def __init__(self, picture: Array, hands: Hands, numbers: Iterator[int]) -> None:
        self.cards: list[Card] = []
        self.mask = np.zeros(picture.shape[:2], np.uint8)
        self.ground = picture.copy()
        """The table and the cards, without the balls that stand on them."""
        self.perspective: Perspective | None = None
        self.places: dict[int, tuple[float, float, float]] = {}
        self._hands, self._numbers = hands, numbers
        self._played: dict[Card, tuple[Array, Array]] = {}
        """The outline and the print of the cards that balls have stood on, which are certainly gate cards."""
        self._back: Array | None = None
        self._taken: tuple[float, Card] | None = None

    def confirm(self, card: Card) -> None:
        if card not in self._played and not card.is_face_up:
            self._played[card] = card.corners, print_of(card.picture, card.corners)
            self._back = back_of(card.picture, card.corners) if self._back is None else self._back
            self._played = dict(list(self._played.items())[-_REMEMBERED:])

    def settle(self, change: Change, balls: Array, is_hit: bool) -> tuple[list[Sighting], Array]:
        """`balls` masks those that have not moved. Also returns a mask of what the cards account for."""
        sightings, explained = [], np.zeros_like(self.mask)
        for card in [card for card in self.cards if share(change.mask, card.mask) > th.CARD_COVERED]:
            was = card.mask
            if sighting := self._judge(card, change, balls, is_hit):
                explained |= grown(was | card.mask, 2)
                sightings.append(sighting)
        self._redraw()
        for part in self._candidates(change, balls):
            if share(explained, part) < th.CARD_GONE and (corners := self._find(part, change)) is not None:
                explained |= grown(part | filled(corners, part), 2)
                self._add(corners, change, sightings)
        cv2.copyTo(change.picture, explained & (1 - balls), self.ground)
        self._redraw()
        return sightings, explained

    def _candidates(self, change: Change, balls: Array) -> Iterator[Array]:
        """What may be a new card: solid patches, and then the scattered lines of a back of the table's own colour."""
        fresh = change.differs(self.ground) & (1 - self.mask) & (1 - balls)
        least = th.FIRST_CARD_SIZES[0] * fresh.size * th.CARD_SHOWS
        scattered = fresh & grown(change.mask, _SCATTER) & (1 - self._hands.mask) & change.differs(change.before)
        for mask, gaps in ((fresh & change.mask, SQUARE), (scattered, disc(_SCATTER))):
            yield from parts(
                cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, gaps), cv2.MORPH_OPEN, SQUARE), least
            )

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
            self._taken = max(touched, change.since), card
            return Sighting("taken", {card.number: 1}, bearing)
        was = card.mask
        if card.push(change.picture):
            cv2.copyTo(card.under, grown(was, 1), self.ground)
            cv2.copyTo(card.picture, grown(card.mask, 1), self.ground)
            visible = cv2.erode(card.mask, SQUARE) & (1 - balls)
        other = without_shade(change.differs(card.picture) & visible, change.picture, card.picture)
        if is_hit or touched < change.since or share(balls, card.mask) > th.BALL_GONE / 2:
            return None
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
        if (whole := parts(covered, 1)) and (corners := self._outline(whole[0], change)) is not None:
            cv2.copyTo(card.under, grown(card.mask, 1), self.ground)
            card.corners = corners

    def _find(self, part: Array, change: Change) -> Array | None:
        corners = self._outline(part, change)
        if corners is not None and self._is_full_size(corners):
            return corners
        by_back = self._find_by_back(part, change)
        return corners if by_back is None else by_back

    def _is_full_size(self, corners: Array) -> bool:
        least, most = th.PLAIN_CARD_SIZES
        return not (self.perspective and self._played) or least < self.perspective.cards_worth(corners) < most

    def _find_by_back(self, part: Array, change: Change) -> Array | None:
        if not self.perspective or self._back is None or self._hands.last_over(part)[0] < change.since - th.REST:
            return None
        middle = middle_of(part)
        if cv2.countNonZero(part) < th.CARD_SHOWS * self.perspective.card_area(middle):
            return None
        if (corners := find_back(self._back, change.picture, middle, self.perspective)) is None:
            return None
        card = filled(corners, part)
        return corners if share(self.mask, card) < th.CARDS_OVERLAP and share(part, card) > th.CARD_SHOWS else None

    def _outline(self, part: Array, change: Change) -> Array | None:
        corners = outline(part)
        if corners is None:
            corners = outline(
                cv2.morphologyEx(without_shade(part, change.picture, self.ground), cv2.MORPH_OPEN, SQUARE)
            )
        if corners is None:
            return None
        if self.perspective and self._played:
            size, (least, most) = self.perspective.cards_worth(corners), th.CARD_SIZES
        else:
            size, (least, most) = cv2.contourArea(corners.astype(np.float32)) / part.size, th.FIRST_CARD_SIZES
        return corners if least < size < most else None

    def _add(self, corners: Array, change: Change, sightings: list[Sighting]) -> None:
        is_back = self._is_full_size(corners) and self._is_back(print_of(change.picture, corners))
        has_come = edge_strength(change.picture, corners) > _PLAINER * edge_strength(change.before, corners)
        if not (has_come or (is_back and self._played)):
            return
        card = Card(next(self._numbers), corners, change.picture, self.ground.copy())
        put_at, bearing = self._hands.last_over(card.mask)
        if self._taken and self.perspective:
            (taken_at, taken), self._taken = self._taken, None
            going = [one for one in sightings if one.kind == "taken" and taken.number in one.cards]
            if (going or not is_back) and self.perspective.apart(card.middle, taken.middle) < th.NUDGE:
                card.number, card.is_face_up = taken.number, not is_back
                card.under = cv2.copyTo(taken.under, grown(taken.mask, 2), card.under)
                self.cards.append(card)
                sightings[:] = [one for one in sightings if one not in going]
                sightings += [Sighting("turned", {card.number: 1}, bearing)] * card.is_face_up
                return
            is_face_down_again = is_back and taken.is_face_up
            is_soon = put_at - taken_at < (th.CARRYING if is_back else th.CARRYING_FACE_UP)
            if is_soon and taken in self._played and not is_face_down_again:
                return
        chance = self._chance_of_gate(card, is_back)
        self.cards.append(card)
        if chance > _UNLIKELY or not self.perspective:
            outlines = [corners for corners, _ in self._played.values()]
            self.perspective = Perspective(change.picture.shape[1::-1], [*outlines, corners])
        sightings.append(Sighting("laid", {card.number: 1}, bearing, chance=chance))

    def _is_back(self, seen: Array) -> bool:
        """Whether it is like the cards that have been played, and more so than like the face that was last taken."""
        if not self._played:
            return True
        taken = self._taken[1] if self._taken and self._taken[1].is_face_up else None
        as_face = likeness(seen, print_of(taken.picture, taken.corners)) if taken else 0
        as_backs = [likeness(seen, back) for _, back in self._played.values()]
        return bool(np.percentile(as_backs, 75) > max(th.SAME_BACK, as_face))

    def _chance_of_gate(self, card: Card, is_back: bool) -> float:
        """Gate cards have one back, and lie together. Others are put down in front of a player."""
        if not (self.perspective and self._played):
            return _SURE if self._could_be_first(card) else _UNLIKELY
        middles = [corners.mean(0) for corners, _ in self._played.values()] + [one.middle for one in self.cards]
        is_near = min(self.perspective.apart(card.middle, middle) for middle in middles) < th.FIELD
        if is_near:
            return _SURE if is_back else _DOUBTFUL
        return _DOUBTFUL if is_back and not any(one in self._played for one in self.cards) else _UNLIKELY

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
