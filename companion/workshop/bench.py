"""A mat on the workbench: reach it, take its scans, and tell it that it is empty."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion.files import Unusable
from companion.languages import say
from companion.links.mat import obeyed
from companion.links.mat_session import MatSession
from companion.links.mat_wires import open_wire
from firmware.protocol import Raw, State, Zero

PATIENCE = 8.0
"""Seconds. A Pico that has just been flashed takes a few to appear."""
_HOPELESS = ("mat.link.broker_refused", "mat.link.broker_untrusted", "mat.link.port_forbidden", "mat.link.newer")


def _unusable(session: MatSession) -> Unusable:
    return Unusable(say(session.condition.code, session.condition.params))


@contextmanager
def reach(address: str) -> Iterator[tuple[MatSession, State]]:
    """A session with a mat that scans, and its first state."""
    session = MatSession(open_wire(address))
    with closing(session.wire):
        deadline = time.monotonic() + PATIENCE
        while (state := session.state) is None:
            if time.monotonic() > deadline or session.condition.code in _HOPELESS:
                raise _unusable(session)
            session.poll()
        if state.mode == "safe":
            raise _unusable(session)
        yield session, state


def scans(session: MatSession, seconds: float | None = None) -> Iterator[Raw]:
    """Every scan as read, for so many of the mat's seconds or for ever."""
    session.raw, first, last, heard = "field", None, None, time.monotonic()
    while time.monotonic() - heard < PATIENCE:
        for scan in session.poll():
            if not isinstance(scan, Raw) or (last and scan.boot == last.boot and scan.seq <= last.seq):
                continue
            first, last, heard = first or scan, scan, time.monotonic()
            if scan.boot != first.boot:
                raise Unusable("the mat restarted; check its cable and its power")
            if seconds is not None and scan.ms - first.ms > 1000 * seconds:
                return
            yield scan
    raise _unusable(session) if session.state is None else Unusable("the mat answers, but sends no scans")


def zero(session: MatSession, state: State) -> bool:
    session.raw, command = "off", Zero(state.boot, state.events)
    for _ in range(3):
        session.send(command)
        deadline = time.monotonic() + 1
        while time.monotonic() < deadline:
            session.poll()
            if obeyed(command, session.state):
                return True
    return False
