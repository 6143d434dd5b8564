"""Says what happened, from the changes that come to rest and the flight of a ball."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.bakugan.balls import Ball, find_balls, halved, split
from vision.bakugan.difference import Change, share
from vision.bakugan.field import Field
from vision.bakugan.flights import Flight, Spot, Tracker
from vision.bakugan.hands import Hands, bearing_of, one_of
from vision.bakugan.sightings import Sighting
from vision.picture import Array, grown

_SURE, _LIKELY, _DOUBTFUL = 0.99, 0.9, 0.5
_THROW = 1.5  # seconds from a hand's letting go to the ball's rest, where its flight was not seen


class Scene:
    def __init__(self, picture: Array, numbers: Iterator[int]) -> None:
        self._size = picture.shape[1], picture.shape[0]
        self.hands = Hands(self._size)
        self.field = Field(picture, self.hands, numbers)
        self.tracker = Tracker()
        self.balls: list[Ball] = []
        """Those on cards, or close by."""

    def settle(self, change: Change) -> list[Sighting]:
        gone = [ball for ball in self.balls if ball.has_left(change)]
        self.balls = [ball for ball in self.balls if ball not in gone]
        flight = self.tracker.flight
        is_hit = bool(flight and flight.last.is_on_card)
        of_cards, explained = self.field.settle(change, self._mask(self.balls), is_hit)
        if flight and share(change.mask & (1 - explained), self._around(flight.last)) > th.SMALLEST_BALL / 2:
            flight.has_left_mark = True
        where = (grown(change.mask, 1) | self._mask(gone)) & (1 - explained) & (1 - self._mask(self.balls))
        come = find_balls(change, where, self.field)
        sightings = self._account_for(gone, come, change)
        self.balls += [ball for ball in come if (grown(ball.mask, 3) & self.field.mask).any()]
        if of_cards:
            self.balls = [ball for ball in self.balls if (grown(ball.mask, 3) & self.field.mask).any()]
        bare = grown(change.mask, 2) & (1 - self.field.mask) & (1 - grown(self._mask(self.balls), 4))
        cv2.copyTo(change.picture, bare, self.field.ground)
        lifted = [one for one in sightings if one.kind == "lifted"]
        return [*lifted, *of_cards, *(one for one in sightings if one not in lifted)]

    def _mask(self, balls: list[Ball]) -> Array:
        mask = np.zeros_like(self.field.mask)
        for ball in balls:
            mask |= ball.mask
        return mask

    def _account_for(self, gone: list[Ball], come: list[Ball], change: Change) -> list[Sighting]:
        flight, sightings = self.tracker.flight, []
        if flight and gone:
            come[:] = [half for ball in come for half in self._parted(ball, gone, flight, change)]
        new = list(come)
        for ball in gone:
            same = self._found_again(ball, new)
            if same:
                new.remove(same)
                same.t = ball.t
            if ball.card is not None and not (same and same.card == ball.card):
                sightings.append(Sighting("lifted", {ball.card: 1}, self.hands.last_over(ball.mask)[1], ball.colours))
                if same and same.card is not None and self._was_held(same, change):
                    new.append(same)
        if flight and (landed := self._landed(flight, new, change)):
            new.remove(landed)
            if landed.card is None and (gone or landed.size < th.SMALLEST_UNTRACKED):
                # What is left beside a collision may be a mere wing, and the flight knows better where it ended.
                landed.cards = self.field.chances(flight.last.pixel, is_open=False) or landed.cards
            sightings += self._rolled(flight, landed)
            new = [ball for ball in new if self._was_held(ball, change)]  # only one is rolled at a time
        for ball in new:
            if ball.card is not None and (sighting := self._arrived(ball, change)):
                self.field.confirm(next(card for card in self.field.cards if card.number == ball.card))
                sightings.append(sighting)
        return sightings

    def _parted(self, ball: Ball, gone: list[Ball], flight: Flight, change: Change) -> list[Ball]:
        """The rolled ball may lean on one that it has pushed."""
        pushed = min(gone, key=lambda one: float(np.linalg.norm(one.pixel - ball.pixel)))
        if ball.size < pushed.size + th.SMALLEST_UNTRACKED or not ball.touches(pushed):
            return [ball]
        if pushed.colour == flight.colours.argmax():
            return halved(ball, flight.last.pixel - pushed.pixel, change, self.field)
        return split(ball, pushed.colour, change, self.field)

    def _found_again(self, ball: Ball, new: list[Ball]) -> Ball | None:
        alike = [one for one in new if one.colour == ball.colour]
        return min(alike, key=lambda one: float(np.linalg.norm(one.pixel - ball.pixel)), default=None)

    def _was_held(self, ball: Ball, change: Change) -> bool:
        return self.hands.last_over(ball.mask)[0] >= change.since

    def _landed(self, flight: Flight, new: list[Ball], change: Change) -> Ball | None:
        def misfit(ball: Ball) -> float:
            return flight.distance(ball.pixel) + float(np.abs(ball.colours - flight.colours).sum())

        def could_be(ball: Ball) -> bool:
            is_rolling_on = change.t - flight.last.t < th.REST / 2
            is_near = flight.distance(ball.pixel) < (1 if is_rolling_on else th.LANDING_REACH)
            if self._was_held(ball, change):
                return is_near and flight.is_free
            return is_near or (ball.card is not None and ball.colour == flight.colours.argmax())

        return min(filter(could_be, new), key=misfit, default=None)

    def _rolled(self, flight: Flight, ball: Ball) -> list[Sighting]:
        self.tracker.end()
        chance = _SURE if ball.card is not None else self._chance_of_roll(flight)
        card = next((one for one in self.field.cards if one.number == ball.card), None)
        distance = None
        if card and self.field.perspective:
            self.field.confirm(card)
            distance = self._released_at(flight, card.middle)
        colours = np.average([flight.colours, ball.colours], 0, [1, min(1, ball.size) ** 2])
        return [Sighting("rolled", ball.cards, self._bearing(flight), colours, chance, distance)] if chance else []

    def _released_at(self, flight: Flight, card: Array) -> float | None:
        """In cards' lengths. A ball shows only once it is clear of the fingers, so this is measured generously."""
        first, second = flight.spots[:2]
        if not self.field.perspective or first.clearance >= th.LANDING_REACH:
            return None
        return self.field.perspective.apart(first.pixel + 2 * (first.pixel - second.pixel), card)

    def _arrived(self, ball: Ball, change: Change) -> Sighting | None:
        """On a card, with no flight to tell how."""
        for other in self.balls:
            is_opening = change.t - other.t < th.OPENING and other.colour == ball.colour
            is_same_roll = 0 < change.t - other.t < th.FLIGHT_GAP and other.card == ball.card
            if is_same_roll or (other.touches(ball) and (is_opening or ball.size < th.SMALLEST_UNTRACKED)):
                other.mask |= ball.mask
                ball.mask = np.zeros_like(ball.mask)
                return None
        if ball.size < th.SMALLEST_UNTRACKED:
            return None
        if self._was_held(ball, change):
            return Sighting("placed", ball.cards, self.hands.last_over(ball.mask)[1], ball.colours)
        hands = self.hands.since(change.t - _THROW)
        return Sighting("rolled", ball.cards, one_of(hands), ball.colours, _LIKELY if hands else _DOUBTFUL)

    def watch_flight(self, t: float, unsettled: Array) -> list[Sighting]:
        """A ball that is lost from sight has left the picture, has been caught, or does not show on its card."""
        if not (flight := self.tracker.flight):
            return []
        last = flight.last
        if flight.bearing is None:
            first = flight.spots[0]
            flight.bearing = self.hands.bearing_near(first.pixel, th.LANDING_REACH * first.diameter, first.t - th.REST)
        if flight.is_homeward:
            self.tracker.end()
            return []
        if t - last.t < th.FLIGHT_GAP:
            return []
        ahead = self.field.chances(last.pixel + flight.velocity * th.REST / 4, is_open=False)
        cards = max(self.field.chances(last.pixel, is_open=False), ahead, key=lambda some: sum(some.values()))
        if cards and flight.is_free and (self._around(last) & unsettled).any() and t - last.t < th.FLIGHT_HIDDEN:
            return []
        self.tracker.end()
        chance = _SURE if cards and flight.has_left_mark and flight.is_free else self._chance_of_roll(flight)
        stands = _LIKELY if flight.has_left_mark else _DOUBTFUL
        cards = {number: own * stands for number, own in cards.items()}
        in_view = self._is_in_view(last.pixel + flight.velocity * th.REST, last.diameter)
        # A ball does not melt away on the open table. A patch of an arm does.
        if not chance or (chance < _SURE and in_view and not (cards and flight.has_left_mark)):
            return []
        return [Sighting("rolled", cards, self._bearing(flight), flight.colours, chance, None, in_view)]

    def _around(self, spot: Spot) -> Array:
        return cv2.circle(
            np.zeros_like(self.field.mask), spot.pixel.astype(int).tolist(), round(spot.diameter), (1,), -1
        )

    def _is_in_view(self, pixel: Array, margin: float) -> bool:
        return bool((pixel > margin).all() and (pixel < np.array(self._size) - margin).all())

    def _chance_of_roll(self, flight: Flight) -> float:
        """A roll heads for the cards. A ball that is dropped among the used ones does not, or not for long."""
        perspective, start = self.field.perspective, flight.spots[0].pixel
        if not (perspective and flight.is_free and flight.is_round) or flight.length < th.SHORTEST_ROLL:
            return 0
        if not self.field.cards:
            return _DOUBTFUL
        ahead = [card.middle for card in self.field.cards if (card.middle - start) @ flight.heading > 0]
        passes = [perspective.apart(one, start + flight.heading * ((one - start) @ flight.heading)) for one in ahead]
        if min(passes, default=np.inf) > th.FIELD:
            return 0
        return _SURE if flight.length > th.PLAIN_ROLL and flight.clears(th.WELL_CLEAR) else _DOUBTFUL

    def _bearing(self, flight: Flight) -> float:
        """Of the hand that let it go, or else of where its path comes into the picture."""
        if flight.bearing is not None:
            return flight.bearing
        pixel = flight.spots[0].pixel
        while self._is_in_view(pixel, 0) and flight.heading.any():
            pixel = pixel - flight.heading * flight.last.diameter
        return bearing_of(pixel, self._size)
