"""Plays a random match on a stage, frame by frame, and keeps its true lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.files.film import Frame
from companion.rules import Line, Match
from tools.bakugan.stage import CARD, PAINTS, RADIUS, Arm, Ball, Card, Stage, blotches
from vision.picture import Array

RATE = 15
_SEATS = {2: (180, 0), 3: (180, 270, 0), 4: (180, 270, 0, 90)}
_SKINS = ((120, 150, 205), (70, 105, 160), (50, 70, 105), (150, 170, 220))
_PLACES = [np.array(place, float) for place in product((-46, 46), (0, -65, 65))]
SLOTS = len(_PLACES)
_HAND_SPEED, _BALL_SPEED = 1100, (450, 1000)  # millimetres a second
_STANDS = 0.6

Steps = Iterator[None]
"""A step for each frame."""


class Touch(NamedTuple):
    """What a mat under the cards would feel."""

    t: float
    how: str
    """`land`, `place`, `lift` or `cross`."""
    slot: int
    ball: Ball | None


@dataclass(frozen=True)
class Setting:
    players: int = 2
    is_printed: bool = False
    has_collisions: bool = False
    hands_stay: bool = False
    zones_in_view: bool = True

    @classmethod
    def of(cls, seed: int) -> "Setting":
        """Any twenty seeds in a row have a fair share of each."""
        return cls((2, 2, 3, 2, 4)[seed % 5], seed % 3 == 1, seed % 2 == 1, seed % 4 == 2, seed % 7 != 3)


class DrawnMatch:
    def __init__(self, seed: int, setting: Setting) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._setting = setting
        self._stage = Stage(rng, 780 if setting.players == 2 else 1000, setting.is_printed)
        turns = np.radians(_SEATS[setting.players]) + rng.normal(0, 0.08, setting.players)
        self._seats = np.stack([np.cos(turns), np.sin(turns)], 1)
        teams = [rng.choice(list(PAINTS), 3, replace=False).tolist() for _ in turns]
        players = [
            {"name": f"Player {index + 1}", "bakugan": [{"attribute": one, "g": 400} for one in team]}
            for index, team in enumerate(teams)
        ]
        self.header: Line = {"game": "bakugan", "players": players}
        self.match = Match.start(self.header)
        self.touches: list[Touch] = []
        self._balls = [[Ball(one, None) for one in team] for team in teams]
        self._stage.balls = [ball for team in self._balls for ball in team]
        self._cards: dict[int, Card] = {}
        self._frame = 0
        for player, bakugan in product(range(setting.players), range(3)):
            self._balls[player][bakugan].place = self._zone(player, bakugan, is_used=False)

    def frames(self) -> Iterator[Frame]:
        for _ in self._play():
            yield Frame(round(self._frame / RATE, 3), self._stage.picture(self._frame))
            self._frame += 1

    def _play(self) -> Steps:
        yield from self._wait(0.6)
        while not (state := self.match.bakugan).over:
            may_lay = state.layer is not None and len(state.cards) < len(_PLACES)
            if state.layer is not None and may_lay and (not state.cards or self._rng.random() < 0.45):
                yield from self._lay(state.layer)
            yield from self._roll(state.turn)
            if self.match.bakugan.phase == "shift":
                yield from self._shift()
            if self.match.bakugan.phase == "battle":
                yield from self._battle()
            yield from self._clear()
        yield from self._wait(1)

    def _log(self, do: str, **fields: object) -> None:
        after = self.match.apply({"do": do, **fields, "t": round(self._frame / RATE, 3)})
        assert isinstance(after, Match), after
        self.match = after

    def _touch(self, how: str, slot: int, ball: Ball) -> None:
        self.touches.append(Touch(self._frame / RATE, how, slot, ball))

    def _wait(self, seconds: float) -> Steps:
        return iter([None] * round(seconds * RATE))

    def _edge(self, player: int, aside: float = 0, inward: float = 0) -> Array:
        """A place at a player's end of the view."""
        way = self._seats[player]
        reach = (300, 0) if self._setting.players == 2 else (380, 235)
        return np.asarray(way * (np.hypot(*(way * reach)) - inward) + aside * np.array([-way[1], way[0]]))

    def _zone(self, player: int, bakugan: int, is_used: bool) -> Array | None:
        aside = (-1 if is_used else 1) * (130 if self._setting.players == 2 else 90 + 36 * bakugan)
        inward = 36 * bakugan * (self._setting.players == 2)
        return self._edge(player, aside, inward) if self._setting.zones_in_view else None

    def _move(self, arm: Arm, to: Array) -> Steps:
        start, steps = arm.hand, max(2, round(float(np.linalg.norm(to - arm.hand)) / _HAND_SPEED * RATE))
        for step in range(1, steps + 1):
            arm.hand = start + (to - start) * (1 - np.cos(np.pi * step / steps)) / 2
            yield

    def _arm(self, player: int) -> Arm:
        arm = Arm(self._edge(player, self._rng.normal(0, 50), -420), self._edge(player, 0, -200), _SKINS[player])
        self._stage.arms.append(arm)
        return arm

    def _visit(self, player: int, *stops: tuple[Array | None, Callable[[], object]]) -> Steps:
        """A hand goes to each place that is in view, and does something under cover."""
        arm = self._arm(player)
        for place, deed in stops:
            if place is not None:
                yield from self._move(arm, place - 12 * self._seats[player])
                yield
            deed()
            yield
        yield from self._move(arm, self._edge(player, 0, -200))
        self._stage.arms.remove(arm)
        yield from self._wait(self._rng.uniform(0.1, 0.6))

    def _lay(self, player: int) -> Steps:
        slot = next(
            slot for slot in self._rng.permutation(max(2, len(self._cards) + 1)).tolist() if slot not in self._cards
        )
        face = blotches(self._rng, (int(CARD[0]), int(CARD[1])), 7)
        card = self._cards[slot] = Card(_PLACES[slot] + self._rng.normal(0, 1.2, 2), self._rng.normal(0, 0.03), face)
        yield from self._visit(player, (card.place, lambda: self._stage.cards.append(card)))
        self._log("gate", player=player, slot=slot)

    def _standing(self) -> list[Ball]:
        return [self._balls[one.player][one.bakugan or 0] for card in self.match.bakugan.cards for one in card.balls]

    def _free_spot(self, slot: int) -> Array:
        spots = self._cards[slot].place + self._rng.uniform(-1, 1, (30, 2)) * (CARD / 2 - 7)
        others = [ball.place for ball in self._standing() if ball.place is not None]
        room = [min([2.4 * RADIUS, *(float(np.linalg.norm(spot - other)) for other in others)]) for spot in spots]
        return np.asarray(spots[np.argmax(room)])

    def _roll(self, player: int) -> Steps:
        rng, state = self._rng, self.match.bakugan
        bakugan = int(rng.choice(3 if state.must_lift(player) else state.unplaced(player)))
        ball, arm = self._balls[player][bakugan], self._arm(player)
        slot = int(rng.choice(list(self._cards))) if rng.random() < _STANDS else None
        if ball.place is not None:
            yield from self._move(arm, ball.place)
        lifted = next(({"from": slot} for slot, one in state.standing(player) if one == bakugan), {})
        self._pick_up(ball, lifted.get("from"))
        start = self._edge(player, rng.normal(0, 25), 10)
        yield from self._move(arm, start)
        yield from self._wait(0.3)
        end = self._free_spot(slot) if slot is not None else self._wide(player, start)
        stays = self._setting.hands_stay and rng.random() < 0.5
        leaving = self._move(arm, self._edge(player, 40, -45 if stays else -200))
        has_crossed = slot is not None
        for _ in self._fly(ball, start, end, slows=slot is None):
            for under, card in self._cards.items():
                if not has_crossed and (has_crossed := (abs(ball.place - card.place) < CARD / 2).all()):
                    self._touch("cross", under, ball)
            yield next(leaving, None)
        self._log("roll", player=player, bakugan=bakugan, slot=slot, **lifted)
        if slot is not None:
            self._land(ball, slot, (end - start) / np.linalg.norm(end - start))
        yield from leaving
        yield from self._wait(rng.uniform(2, 4) if stays else rng.uniform(0.7, 1.2))
        yield from self._move(arm, self._edge(player, 0, -200))
        self._stage.arms.remove(arm)

    def _wide(self, player: int, start: Array) -> Array:
        """Where a miss ends: past the cards, on the table or off it."""
        way = self._seats[player]
        end = -way * self._rng.uniform(150, 220) + self._rng.uniform(-120, 120) * np.array([-way[1], way[0]])
        return np.asarray(start + (end - start) * self._rng.choice([1, 1.7]))

    def _fly(self, ball: Ball, start: Array, end: Array, slows: bool) -> Steps:
        steps = max(3, round(float(np.linalg.norm(end - start)) / self._rng.uniform(*_BALL_SPEED) * RATE * (1 + slows)))
        before = start
        for step in range(1, steps + 1):
            ball.place = start + (end - start) * (1 - (1 - step / steps) ** (1 + slows))
            ball.blur, before = (ball.place - before) / 4 * (step < steps), ball.place
            yield

    def _land(self, ball: Ball, slot: int, way: Array) -> None:
        assert ball.place is not None
        card = self._cards[slot]
        ball.wings = self._rng.uniform(0, 7) if self._rng.random() < 0.85 else None
        self._touch("land", slot, ball)
        if not self._setting.has_collisions:
            return
        card.place = card.place + way * self._rng.uniform(0, 4)
        for other in self._standing():
            if other is not ball and other.place is not None and (abs(other.place - card.place) < CARD / 2).all():
                away = (other.place - ball.place) / np.linalg.norm(other.place - ball.place)
                other.place = np.clip(
                    other.place + away * self._rng.uniform(4, 14), *(card.place + np.outer((-1, 1), CARD / 2 - 4))
                )
                other.wings = other.wings and other.wings + self._rng.normal(0, 0.5)

    def _pick_up(self, ball: Ball, slot: int | None) -> None:
        if slot is not None and ball.place is not None:
            self._touch("lift", slot, ball)
        ball.place, ball.wings = None, None

    def _shift(self) -> Steps:
        state = self.match.bakugan
        assert state.crowded
        origin, slot = state.crowded.slot, int(self._rng.choice(state.shift_slots(state.turn)))
        ball, spot = self._balls[state.turn][state.crowded.balls[1].bakugan or 0], self._free_spot(slot)

        def put_down() -> None:
            ball.place, ball.wings = spot, 1.0
            self._touch("place", slot, ball)
            self._log("shift", player=state.turn, slot=slot)

        yield from self._visit(state.turn, (ball.place, lambda: self._pick_up(ball, origin)), (spot, put_down))

    def _battle(self) -> Steps:
        crowded = self.match.bakugan.crowded
        assert crowded
        card = self._cards[crowded.slot]
        for player, bakugan in crowded.balls:
            yield from self._put_away(player, bakugan or 0, crowded.slot, is_used=True)
        yield from self._visit(crowded.balls[0].player, (card.place, lambda: setattr(card, "is_face_up", True)))
        yield from self._wait(0.6)
        self._log("reveal", winner=crowded.balls[self._rng.integers(2)].player)

    def _put_away(self, player: int, bakugan: int, slot: int | None, is_used: bool) -> Steps:
        ball, zone = self._balls[player][bakugan], self._zone(player, bakugan, is_used)
        stops = (ball.place, lambda: self._pick_up(ball, slot)), (zone, lambda: setattr(ball, "place", zone))
        return self._visit(player, *stops)

    def _clear(self) -> Steps:
        """Balls go to their zones, and a card that was won to its winner."""
        state, last = self.match.bakugan, self.match.last.line
        won = next((slot for slot in self._cards if not state.card(slot)), None)
        for player, bakugan in product(range(self._setting.players), range(3)):
            ball = self._balls[player][bakugan]
            zones = [self._zone(player, bakugan, is_used) for is_used in (False, True)]
            is_home = ball.place is None or any(zone is not None and (zone == ball.place).all() for zone in zones)
            if not is_home and ball not in self._standing():
                yield from self._put_away(player, bakugan, won, bakugan in state.used[player])
        if won is not None:
            card, winner = self._cards.pop(won), last.get("winner", last.get("player"))
            pile = self._edge(winner, -150 if self._setting.players == 2 else -230, 135 * (self._setting.players == 2))

            def put_down() -> None:
                card.place, card.turn = pile + self._rng.normal(0, 4, 2), self._rng.normal(1.5, 0.1)
                self._stage.cards += [card] * self._setting.zones_in_view

            yield from self._visit(winner, (card.place, lambda: self._stage.cards.remove(card)), (pile, put_down))
