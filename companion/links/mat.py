"""The mat at the table: its reports go to the referee, and corrections go back until the mat has taken them."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any

from companion.links.mat_adapter import MatAdapter
from companion.links.mat_session import MatSession
from companion.links.mat_wires import Wire
from companion.observations.mat import MatReport
from firmware.protocol import Correct, Raw, Rewire, State, Zero

RESEND = 0.5
"""Seconds before a command that the mat has not yet obeyed is sent again."""
WATCHING = 3.0
"""Seconds for which scans are asked for after somebody last looked at them."""
PATIENCE = 3.0
"""Seconds for the mat to obey a person's command."""
_IN_FLIGHT = 5
"""Scans of the kind that was asked for before."""

Command = Correct | Zero | Rewire


class MatLink:
    """`run` has a thread to itself, and the other methods are for any thread."""

    def __init__(
        self,
        wire: Wire,
        adapter: MatAdapter,
        observe: Callable[[MatReport], None],
        report: Callable[[str, str, Mapping[str, Any]], None],
        feedback: Callable[[], Iterable[object]],
    ) -> None:
        self._session, self._adapter = MatSession(wire), adapter
        self._observe, self._report, self._feedback = observe, report, feedback
        self._scan: Raw | None = None
        self._watched = self._sent_at = -WATCHING
        self._sent: list[Command] = []
        self._order: Command | None = None
        self._heard: list[Raw] | None = None
        self._ordering = threading.Lock()

    @property
    def state(self) -> State | None:
        return self._session.state

    def watch(self) -> list[int | None] | None:
        """How far each sensor reads from the empty mat, in tenths of a microtesla. The first look starts the flow."""
        self._watched, scan = time.monotonic(), self._scan
        return scan.readings if scan else None

    def listen(self, count: int) -> list[Raw]:
        """So many scans as read, or fewer if they stop coming."""
        with self._ordering:
            heard: list[Raw] = []
            self._heard, deadline = heard, time.monotonic() + 3 * PATIENCE
            while len(heard) < _IN_FLIGHT + count and time.monotonic() < deadline:
                time.sleep(0.02)
            self._heard = None
            return heard[_IN_FLIGHT:][-count:]

    def rewire(self, wiring: list[int]) -> bool:
        """Says where each sensor's chip is. False if the mat did not take it."""
        return self._command(lambda state: Rewire(state.boot, wiring))

    def correct(self, slot: int, balls: int) -> bool:
        """Sets a slot's count. False if the mat did not take it."""
        return self._command(lambda state: Correct(state.boot, state.events, slot, balls))

    def zero(self) -> bool:
        """Says that no ball is on the mat. False if the mat did not take it."""
        return self._command(lambda state: Zero(state.boot, state.events))

    def run(self, stop: threading.Event) -> None:
        session = self._session
        with closing(session.wire):
            while not stop.is_set():
                heard, watched = self._heard, time.monotonic() - self._watched < WATCHING
                session.raw = "field" if heard is not None else "change" if watched else "off"
                for message in session.poll():
                    if isinstance(message, Raw) and heard is not None:
                        heard.append(message)
                    elif isinstance(message, Raw):
                        self._scan = message
                    elif message.mode == "playing" and not stop.is_set() and (seen := self._adapter.report(message)):
                        self._observe(seen)
                if session.raw == "off" or session.state is None:
                    self._scan = None
                self._report(*session.condition)
                self._send_commands()

    def _send_commands(self) -> None:
        order = self._order
        commands = [*self._adapter.commands(self._feedback()), *([order] if order else [])]
        if commands != self._sent or time.monotonic() - self._sent_at > RESEND:
            self._sent, self._sent_at = commands, time.monotonic()
            for command in commands:
                self._session.send(command)

    def _command(self, make: Callable[[State], Command]) -> bool:
        with self._ordering:
            if (state := self.state) is None:
                return False
            self._order, deadline = make(state), time.monotonic() + PATIENCE
            while not (done := obeyed(self._order, self.state)) and time.monotonic() < deadline:
                time.sleep(0.02)
            self._order = None
            return done


def obeyed(command: Command, state: State | None) -> bool:
    if state is None or state.boot != command.boot:
        return False
    if isinstance(command, Rewire):
        return state.set_up and state.wiring == command.wiring
    if isinstance(command, Zero):
        return state.events > command.after and state.recent[-1].startswith("=") and not any(state.balls)
    doubted = any(command.slot in doubt.slots for doubt in state.doubts)
    return state.balls[command.slot] == command.balls and not doubted
