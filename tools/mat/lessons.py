"""Random play on simulated mats, as moves whose truth is known: what the detector's networks learn from."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.simulator import Ball, Scan, SimulatedMat
from companion.simulator.physics import MOMENTS
from firmware.config import Config
from firmware.detector import hypotheses as kinds
from firmware.detector.detector import is_noticeable
from firmware.detector.explain import Explainer
from firmware.detector.health import Health
from firmware.detector.hypotheses import Case, Hypothesis
from firmware.detector.ledger import Ball as Entry
from firmware.detector.ledger import Ledger
from firmware.detector.marks import Reader
from firmware.detector.motion import Move, Watcher
from firmware.detector.vectors import size

ACTIONS = 30
"""On one mat."""
HABITS = {
    "land": 26, "place": 7, "stray": 1.3, "cross": 15, "lift": 16, "lift_both": 6, "knock_off": 2, "nudge": 5,
    "brush": 0.7, "shift": 1, "replace": 0.3, "sweep": 0.7, "card": 12, "disturb": 1.5, "reach_over": 3,
}  # fmt: skip
"""How often each action is tried. The networks take these for the odds in real play."""
UNSEEN, PRESUMED_GONE, OUTSTAYS = 0.02, 0.03, 0.05
"""How often the ledger has no pattern for a ball, does not count it, or still has it after it went."""
DEAD_SENSOR = 0.06


class Deed(NamedTuple):
    kind: int
    slot: int = -1
    balls: tuple[Ball, ...] = ()


class Episode(NamedTuple):
    """The moves that an action made. The deeds are those of the `main` one."""

    moves: list[Move]
    main: Move | None
    deeds: list[Deed]


class Lesson(NamedTuple):
    features: list[list[int]]
    """Of each case."""
    right: list[list[bool]]
    """For each hypothesis of each case."""


class Play:
    def __init__(self, config: Config, seed: int) -> None:
        self._luck = luck = random.Random(seed)
        slots = range(len(config.places))
        cards = luck.sample(slots, luck.randint(1, len(slots)))
        self._mat = SimulatedMat(config, seed, cards, noise=luck.choice([1, 1, luck.uniform(0.4, 1.7)]))
        self._sizes = luck.choice([list(MOMENTS)] * 5 + [[one] for one in MOMENTS])
        self._slots: dict[Ball, int | None] = {}
        self._health = Health(config)
        self._watcher = Watcher(config, self._health)
        if luck.random() < DEAD_SENSOR:
            self._mat.sensors.dead.add(luck.randrange(len(config.positions)))
        self._watch(self._mat.wait(1.6))

    def episodes(self) -> Iterator[Episode]:
        for action in self._luck.choices(list(HABITS), list(HABITS.values()), k=ACTIONS):
            if not (done := getattr(self, "_" + action)()):
                continue
            scans, deeds = done
            moves = self._watch(scans + self._mat.wait(0.7))
            while self._watcher.move:
                moves += self._watch(self._mat.wait(0.2))
            crossing = deeds[0].kind == kinds.CROSSING
            main = max(moves, key=lambda move: move.peak if crossing else size(move.step), default=None)
            yield Episode(moves, main, deeds)

    def _watch(self, scans: list[Scan]) -> list[Move]:
        moves = []
        for ms, readings in scans:
            self._health.feed(readings)
            if (move := self._watcher.feed(ms)) and is_noticeable(move):
                moves.append(move)
        return moves

    def _on(self, slot: int | None) -> list[Ball]:
        return [ball for ball in self._mat.standing if self._slots[ball] == slot]

    def _new_ball(self, slot: int | None) -> Ball:
        ball = self._mat.ball(self._luck.choice(self._sizes))
        ball.magnet = ball.magnet._replace(
            strength=ball.magnet.strength * self._luck.choice([1, self._luck.uniform(0.75, 1.5)])
        )
        self._slots[ball] = slot
        return ball

    def _open_card(self) -> int | None:
        """A card with room, and rather one with a ball on it."""
        cards = [slot for slot in self._mat.cards for _ in range((1, 2, 0)[min(len(self._on(slot)), 2)])]
        return self._luck.choice(cards) if cards and len(self._mat.standing) < 6 else None

    def _any_ball(self) -> Ball | None:
        return self._luck.choice(self._mat.standing) if self._mat.standing else None

    def _land(self, by_hand: bool = False):
        if (slot := self._open_card()) is None:
            return None
        ball = self._new_ball(slot)
        return (self._mat.place if by_hand else self._mat.land)(slot, ball), [Deed(kinds.LANDING, slot, (ball,))]

    def _place(self):
        return self._land(by_hand=True)

    def _stray(self):
        slot, along, side = (
            self._luck.choice(range(len(self._mat.config.places))),
            self._luck.uniform(-1, 1),
            self._luck.choice((-1, 1)),
        )
        at = self._luck.choice([(33 * side, 40 * along), (25 * along, 48 * side)]) if slot in self._mat.cards else None
        if self._on(slot) or self._on(None):
            return None
        ball = self._new_ball(None)
        return self._mat.land(slot, ball, at), [Deed(kinds.STRAY, slot, (ball,))]

    def _cross(self):
        slot = self._luck.choice([*self._mat.cards] * 4 + [*range(len(self._mat.config.places))])
        return (
            None if len(self._on(slot)) > 1 else (self._mat.cross(slot, self._new_ball(None)), [Deed(kinds.CROSSING)])
        )

    def _lift(self):
        ball = next(iter(self._on(None)), self._any_ball())
        return ball and (self._mat.lift(ball), [Deed(kinds.LIFT, balls=(ball,))])

    def _lift_both(self):
        pairs = [balls for slot in self._mat.cards if len(balls := self._on(slot)) > 1]
        return pairs and (self._mat.lift(*pairs[0]), [Deed(kinds.LIFT, balls=tuple(pairs[0]))])

    def _sweep(self):
        balls = self._luck.sample(self._mat.standing, min(2, len(self._mat.standing)))
        if len({self._slots[ball] for ball in balls}) < 2:
            return None
        return self._mat.lift(*balls), [Deed(kinds.LIFT, balls=(ball,)) for ball in balls]

    def _knock_off(self):
        ball = self._any_ball()
        return ball and (self._mat.knock_off(ball), [Deed(kinds.LIFT, balls=(ball,))])

    def _nudge(self):
        ball = self._any_ball()
        return ball and self._slots[ball] is not None and (self._mat.nudge(ball), [Deed(kinds.SLIDE, balls=(ball,))])

    def _brush(self):
        ball = self._any_ball()
        if not ball or (slot := self._slots[ball]) is None or len(self._on(slot)) > 1:
            return None
        scans = self._mat.cross(slot, self._new_ball(None))
        return scans[: 2 * len(scans) // 3] + self._mat.nudge(ball), [Deed(kinds.BRUSH, balls=(ball,))]

    def _shift(self):
        if not (ball := self._any_ball()) or (slot := self._open_card()) in (None, self._slots[ball]):
            return None
        scans, moved = self._mat.lift(ball), Ball(ball.magnet)
        self._slots[moved] = slot
        deeds = [Deed(kinds.LIFT, balls=(ball,)), Deed(kinds.LANDING, slot, (moved,))]
        return scans[: len(scans) // 2 + 1] + self._mat.place(slot, moved)[2:], deeds

    def _replace(self):
        if not (ball := self._any_ball()) or (slot := self._slots[ball]) is None:
            return None
        other = self._new_ball(slot)
        deeds = [Deed(kinds.LIFT, balls=(ball,)), Deed(kinds.LANDING, slot, (other,))]
        return self._mat.knock_off(ball)[:3] + self._mat.land(slot, other), deeds

    def _card(self):
        slot = self._luck.randrange(len(self._mat.config.places))
        if self._on(slot) or self._on(None):
            return None
        if slot not in self._mat.cards:
            return self._mat.lay(slot, used=self._luck.random() < 0.4), [Deed(kinds.NOTHING)]
        return self._luck.choice([self._mat.remove] * 2 + [self._mat.turn_over])(slot), [Deed(kinds.NOTHING)]

    def _reach_over(self):
        slot = self._luck.randrange(len(self._mat.config.places))
        return self._mat.reach_over(slot, self._new_ball(None)), [Deed(kinds.NOTHING)]

    def _disturb(self):
        return self._mat.disturb(), [Deed(kinds.NOTHING)]


class Teacher(Explainer):
    """Chooses the true hypothesis of each move, and keeps it as a lesson."""

    def __init__(self, reader: Reader, seed: int) -> None:
        self._reader, self._ledger = reader, Ledger(reader.config)
        self.lessons: list[Lesson] = []
        self.lost = Counter[int]()
        """Deeds, by kind, that made no move or matched no hypothesis."""
        self._luck = random.Random(seed)
        self._entries: dict[Ball, Entry | None] = {}
        self._deeds: list[Deed] = []
        self._allowed: tuple[int, ...] = ()

    def teach(self, episode: Episode) -> None:
        first = episode.deeds[0].kind
        self._deeds = []
        for move in episode.moves:
            # A rolling ball may pass before it lands, or twice as it crosses. The detector counts neither.
            rolls = first not in (kinds.NOTHING, kinds.LIFT, kinds.SLIDE)
            self._allowed = (kinds.NOTHING, kinds.CROSSING) if rolls else (kinds.NOTHING,)
            if move is episode.main:
                self._deeds = [deed for deed in episode.deeds if deed.kind != kinds.NOTHING]
            if len(episode.moves) == 1 or len(episode.deeds) == 1:
                self.explain(move)
            self._give_up()
        if episode.main is None:
            self._deeds = [deed for deed in episode.deeds if deed.kind != kinds.NOTHING]
            self._give_up()

    def choose(self, found: list[Case], stayed: int) -> tuple[Hypothesis, Hypothesis | None]:
        right = [[self._deed_for(hypothesis) is not None for hypothesis in case.hypotheses] for case in found]
        if not self._deeds:
            right[0] = [hypothesis.kind in self._allowed for hypothesis in found[0].hypotheses]
        true = [
            one
            for case, row in zip(found, right, strict=True)
            for one, ok in zip(case.hypotheses, row, strict=True)
            if ok
        ]
        if not true:
            return found[0].hypotheses[kinds.NOTHING], None
        self.lessons.append(Lesson([case.features for case in found], right))
        if deed := self._deed_for(true[0]):
            self._deeds.remove(deed)
            self._doing = deed
        return true[0], None

    def _deed_for(self, hypothesis: Hypothesis) -> Deed | None:
        for deed in self._deeds:
            entries = [self._entries.get(ball) for ball in deed.balls]
            seen = [entry for entry in entries if entry and entry.pattern]
            kind = deed.kind
            if kind == kinds.LANDING:  # only once any lift is out of the way
                kind = -1 if len(self._deeds) > 1 else kind if hypothesis.mark.slot == deed.slot else kinds.STRAY
            elif kind == kinds.LIFT and not seen:
                kind = kinds.UNSEEN_LIFT
            if kind == hypothesis.kind and set(hypothesis.balls) == set(seen):
                return deed
        return None

    def _land(self, best: Hypothesis, rival: Hypothesis | None, step: list[int]) -> None:
        entry, luck = self._ledger.land(step, best.mark, counted=best.kind == kinds.LANDING), self._luck.random()
        self._entries[self._doing.balls[0]] = entry
        if luck < UNSEEN:
            del entry.pattern[:]
            if luck < UNSEEN / 8:  # nor has anybody told the mat of it
                self._ledger.remove(entry)
        elif luck < UNSEEN + PRESUMED_GONE:
            entry.counted = None

    def _lift(self, best: Hypothesis, rival: Hypothesis | None, step: list[int]) -> None:
        for entry in best.balls:
            if entry.counted is not None and self._luck.random() < OUTSTAYS:
                self._ledger.presume_gone(entry)
            else:
                self._ledger.remove(entry)

    def _give_up(self) -> None:
        """Keeps the ledger true when a deed was not found."""
        for deed in self._deeds:
            self.lost[deed.kind] += 1
            if deed.kind == kinds.LANDING:
                self._entries[deed.balls[0]] = entry = Entry(deed.slot, deed.slot)
                self._ledger.add(entry)
            elif deed.kind == kinds.LIFT:
                for gone in filter(None, map(self._entries.get, deed.balls)):
                    self._ledger.remove(gone)
        self._deeds = []
