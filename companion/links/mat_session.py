"""The host's side of the mat's protocol: say hello, pass on each intact line once, and know how the mat is."""

import time
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.links.mat_wires import Wire
from firmware.config import SLOT_SIZE
from firmware.protocol import Hello, NewerProtocol, ProtocolError, Raw, Record, State, decode, encode

HELLO = 1.0
"""Seconds between greetings, by our clock or the mat's, whichever is sooner."""
ABSENT = 3.0
"""Seconds of silence after which the mat counts as gone."""
_POLL = 0.05
_STARTING_MS = 2000
"""Until then a sensor may be silent only because it has not been read yet."""


class Condition(NamedTuple):
    state: str
    """`ok`, `waiting` or `trouble`."""
    code: str
    params: Mapping[str, Any] = {}


class MatSession:
    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.raw = "off"
        """Which scans to ask for: `off`, `field` or `change`."""
        self._state: State | None = None
        self._newer: int | None = None
        self._old_boots: deque[str] = deque(maxlen=16)
        self._began = self._heard = time.monotonic()
        self._greeted, self._greeted_ms, self._greeting = -HELLO, 0, Hello()

    @property
    def state(self) -> State | None:
        """The mat's latest, unless it has gone."""
        return self._state if time.monotonic() - self._heard < ABSENT and not self.wire.trouble else None

    def send(self, message: Record) -> None:
        self.wire.write(encode(message))

    def poll(self) -> list[State | Raw]:
        """Whatever is new, after a short wait at most. Call it all the time: the mat is silent to a silent host."""
        lines = self.wire.read(_POLL)
        news = [message for line in lines if (message := self._accept(line))]
        self._greet()
        return news

    def _accept(self, line: bytes) -> State | Raw | None:
        try:
            message = decode(line)
        except NewerProtocol as error:
            self._newer = error.version
            return None
        except ProtocolError:
            return None
        last = self._state
        if not isinstance(message, State):
            return message if isinstance(message, Raw) and last and message.boot == last.boot else None
        if last and last.boot == message.boot and message.seq <= last.seq:
            return None
        if message.boot in self._old_boots and self.state:
            return None
        if last and last.boot != message.boot:
            self._old_boots = deque({*self._old_boots, last.boot} - {message.boot}, self._old_boots.maxlen)
        self._state, self._heard, self._newer = message, time.monotonic(), None
        return message

    def _greet(self) -> None:
        now, ms = time.monotonic(), self._state.ms if self._state else 0
        pause = HELLO if now - self._heard < HELLO and self._state else HELLO / 4
        if now - self._greeted >= pause or abs(ms - self._greeted_ms) >= 1000 * HELLO or self.raw != self._greeting.raw:
            self._greeted, self._greeted_ms, self._greeting = now, ms, Hello(self.raw)
            self.send(self._greeting)

    @property
    def condition(self) -> Condition:
        if state := self.state:
            return _condition_of(state)
        if self._newer:
            return Condition("trouble", "mat.link.newer", {"version": self._newer})
        trouble = self.wire.trouble
        if self._state and (trouble is None or trouble.code in ("mat.link.absent", "mat.link.no_port")):
            return Condition("trouble", "mat.link.lost")
        if trouble:
            return Condition("waiting" if trouble.code == "mat.link.absent" else "trouble", *trouble)
        return Condition(
            "waiting", "mat.link.calling" if time.monotonic() - self._began < ABSENT else "mat.link.silent"
        )


def _condition_of(state: State) -> Condition:
    if state.mode == "safe":
        return Condition("trouble", "mat.link.safe", {"cause": state.fault})
    if state.mode == "calibrating" and (state.ms < _STARTING_MS or not state.dead):
        return Condition("waiting", "mat.link.calibrating")
    layout = {"layout": _layout(state.places)}
    if faulty := {*state.dead, *state.noisy}:
        return Condition("trouble", "mat.link.sensors", {"count": len(faulty), **layout})
    if not (state.set_up and state.zeroed):  # it plays, but less well
        return Condition(
            "ok", "mat.link.not_zeroed" if state.set_up else "mat.link.not_set_up", {"warns": True, **layout}
        )
    return Condition("ok", "mat.link.ready", layout)


def _layout(places: list[list[int]]) -> list[list[float]]:
    """Each slot's column and row, as a match's header takes them."""
    corner = [min(axis) for axis in zip(*places, strict=True)]
    return [[round((place[axis] - corner[axis]) / SLOT_SIZE[axis], 2) for axis in (0, 1)] for place in places]
