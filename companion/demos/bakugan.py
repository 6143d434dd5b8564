"""Two players at a simulated mat. Only the physics and the script are made up: the firmware's detector and codec, the
link and the referee are the real ones, and the players tap and answer as people would."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import Protocol

from companion.demos.bakugan_match import HEADER
from companion.links.mat import MatLink
from companion.referee.calls import Call
from companion.rules import Line, Match
from companion.simulator import Scan, SimulatedMat
from firmware.config import standard
from firmware.mat import Mat

ANA, BO = range(2)
EMBER, DAWN, RIPPLE, SHADE, GALE, BOULDER = ((player, which) for player in (ANA, BO) for which in range(3))
BEAT = 2.4
"""Seconds for a viewer to take in a ruling."""

Which = tuple[int, int]
Scans = Iterator[Scan]


class Shown(Protocol):
    @property
    def call(self) -> Call | None: ...
    @property
    def call_id(self) -> str | None: ...


class Screen(Protocol):
    """What the players see of the table, and what they can tap."""

    @property
    def news(self) -> Shown: ...
    def match(self, match_id: str) -> Match: ...
    def act(self, match_id: str, line: Line) -> object: ...
    def answer(self, call_id: str, choice: int) -> object: ...


class TakenOver(Exception):
    """The viewer has played on by taps or given another answer, and the script no longer fits the match."""


class Players:
    def __init__(self, table: Screen, mat: SimulatedMat) -> None:
        self._table, self._mat = table, mat
        self._balls = {which: mat.ball() for which in (EMBER, DAWN, RIPPLE, SHADE, GALE, BOULDER)}

    def play(self) -> Scans:
        """The match, and then a mat that lies still for ever."""
        yield from self._match()
        if self._table.match(HEADER["id"]).winner is None:
            raise TakenOver
        while True:
            yield from self._mat.wait(1)

    def _match(self) -> Scans:
        yield from self._wait(2 * BEAT)  # for a browser to open
        yield from self._lay(ANA, 3)
        yield from self._land(EMBER, 3)
        yield from self._cross(GALE, 3)
        yield from self._lay(ANA, 2)
        yield from self._land(DAWN, 2)
        yield from self._land(SHADE, 3)
        yield from self._battle(3, EMBER, SHADE, pyrus=60, darkus=100)

        # Bo misses the whole mat and forgets to tap, and nobody tells of the new card.
        yield from self._mat.lay(4)
        yield from self._land(RIPPLE, 4, logged_for=BO)
        yield from self._answer("mat.choice.that_was", who=ANA)
        yield from self._land(GALE, 2)
        yield from self._battle(2, DAWN, GALE, haos=120, ventus=90)

        yield from self._lay(BO, 5)
        yield from self._land(SHADE, 5)
        yield from self._knock_off(RIPPLE, 4)
        yield from self._land(BOULDER, 5)
        yield from self._answer("mat.choice.both_own")
        yield from self._shift(BOULDER, 4)
        yield from self._battle(4, RIPPLE, BOULDER, aquos=110, subterra=50)

        yield from self._lay(ANA, 3)
        yield from self._cross(DAWN, 5)
        yield from self._land(RIPPLE, 5)
        yield from self._battle(5, SHADE, RIPPLE, darkus=130, aquos=40)
        yield from self._land(BOULDER, 3)
        yield from self._land(EMBER, 3)
        yield from self._battle(3, BOULDER, EMBER, subterra=70, pyrus=150)

    def _lay(self, player: int, slot: int) -> Scans:
        yield from self._mat.lay(slot)
        self._tap({"do": "gate", "player": player, "slot": slot})
        yield from self._wait(BEAT * 0.7)

    def _land(self, which: Which, slot: int, logged_for: int | None = None) -> Scans:
        self._expect_turn(which[0] if logged_for is None else logged_for)
        yield from self._mat.land(slot, self._balls[which], self._spot(which))
        yield from self._wait(BEAT)
        yield from self._answer("mat.choice.card", slot=slot)

    def _cross(self, which: Which, slot: int) -> Scans:
        self._expect_turn(which[0])
        yield from self._mat.cross(slot, self._balls[which])
        yield from self._wait(BEAT)
        yield from self._answer("mat.choice.miss")

    def _shift(self, which: Which, slot: int) -> Scans:
        yield from self._mat.lift(self._balls[which])
        yield from self._wait(1)
        yield from self._mat.place(slot, self._balls[which], self._spot(which))
        yield from self._wait(BEAT)
        yield from self._answer("mat.choice.card", slot=slot)

    def _knock_off(self, which: Which, slot: int) -> Scans:
        yield from self._mat.knock_off(self._balls[which])
        yield from self._wait(2.5 * BEAT)
        yield from self._mat.place(slot, self._balls[which], self._spot(which))
        yield from self._wait(BEAT * 0.7)
        yield from self._answer("mat.choice.card", slot=slot)

    def _battle(self, slot: int, first: Which, second: Which, **bonus: int) -> Scans:
        for player, bakugan in (first, second):
            self._tap({"do": "name", "player": player, "bakugan": bakugan})
            yield from self._wait(BEAT / 2)
        yield from self._mat.lift(self._balls[first], self._balls[second])
        yield from self._wait(1)
        yield from self._mat.remove(slot)
        yield from self._wait(0.6)
        self._tap({"do": "reveal", "bonus": bonus})
        yield from self._wait(2 * BEAT)

    def _answer(self, code: str, **params: int) -> Scans:
        """Presses that button if it is on offer, but leaves the viewer time to do so first."""
        news = self._table.news
        for index, choice in enumerate(news.call.choices if news.call else ()):
            if news.call_id and choice.code == code and params.items() <= choice.params.items():
                yield from self._wait(BEAT * 0.7)
                self._table.answer(news.call_id, index)
                yield from self._wait(BEAT)

    @staticmethod
    def _spot(which: Which) -> tuple[float, float]:
        """Each ball has a corner of its own on any card, so that two always fit."""
        return (-12 if which[0] == ANA else 12, -20 if which in (EMBER, SHADE, GALE) else 20)

    def _wait(self, seconds: float) -> Scans:
        yield from self._mat.wait(seconds)
        while self._table.match(HEADER["id"]).status == "paused":
            yield from self._mat.wait(0.2)

    def _tap(self, line: Line) -> None:
        """A refusal is no matter: the viewer was quicker."""
        self._table.act(HEADER["id"], {**line, "source": "tap"})

    def _expect_turn(self, player: int) -> None:
        match = self._table.match(HEADER["id"])
        if (match.status, match.bakugan.phase, match.bakugan.turn) != ("playing", "roll", player):
            raise TakenOver


class _Cable:
    """The firmware's end of a simulated wire."""

    def __init__(self) -> None:
        self.to_host: list[bytes] = []
        self.to_mat: deque[bytes] = deque()

    def send(self, line: bytes, leaf: str) -> None:
        self.to_host.append(line)

    def receive(self) -> list[bytes]:
        return [self.to_mat.popleft() for _ in range(len(self.to_mat))]


class SimulatedWire:
    """Runs the firmware's mat on each scan when its time comes. `speed` is how many times faster than life."""

    trouble = None

    def __init__(self, scans: Scans, speed: float) -> None:
        self._scans, self._speed, self._cable = scans, speed, _Cable()
        self._mat = Mat(standard(), "demo", [self._cable])
        self._mat.state.zeroed = True  # it always starts empty
        self._began = time.monotonic()

    def read(self, seconds: float) -> list[bytes]:
        scan = next(self._scans)
        time.sleep(max(0, self._began + scan.ms / 1000 / self._speed - time.monotonic()))
        self._mat.step(*scan)
        lines, self._cable.to_host = self._cable.to_host, []
        return lines

    def write(self, line: bytes) -> None:
        self._cable.to_mat.append(line)

    def close(self) -> None:
        pass


def simulated_wire(table: Screen, speed: float) -> SimulatedWire:
    return SimulatedWire(Players(table, SimulatedMat(standard(), seed=1, cards=())).play(), speed)


class SimulatedLink(MatLink):
    def run(self, stop: threading.Event) -> None:
        try:
            super().run(stop)
        except TakenOver:
            self._report("waiting", "mat.demo_taken_over", {})
