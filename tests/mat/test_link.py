"""Finding the mat, and saying what is wrong when it cannot be heard."""

import os
from binascii import crc32
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.links import mat_session, mat_wires
from companion.links.mat_session import MatSession
from companion.links.mat_wires import PICO, open_wire
from companion.links.mqtt import Broker, Connection, Message, Status
from firmware.config import standard
from firmware.protocol import State, encode, topic
from tests.firmware.board import Board
from tests.support import until


def line(boot="a", seq=1, **fields):
    state = State(boot, "mlx90393", [[0, -48], [0, 48], [66, -48]])
    vars(state).update({"seq": seq, "mode": "playing", **fields})
    return encode(state)


class Script:
    trouble = None

    def __init__(self, *lines):
        self.lines = list(lines)

    def read(self, seconds):
        return self.lines

    def write(self, line):
        pass


def await_condition(session, code):
    until(lambda: session.poll() is None or session.condition.code == f"mat.link.{code}")


def test_each_state_is_passed_on_once_and_none_from_a_former_boot():
    lines = [b"MicroPython v1.29", line("a", 1), line("a", 1), line("a", 3), line("a", 2), line("a", 4)[:-4]]
    session = MatSession(Script(*lines, line("b", 1), line("a", 5), line("b", 2)))
    assert [(state.boot, state.seq) for state in session.poll()] == [("a", 1), ("a", 3), ("b", 1), ("b", 2)]


NEWER = b"MAT2 state {}"


@pytest.mark.parametrize(
    ("heard", "condition"),
    [
        (line(), ("ok", "mat.link.ready", {"layout": [[0, 0], [0, 1], [1, 0]]})),
        (line(zeroed=False), ("ok", "mat.link.not_zeroed", {"warns": True, "layout": [[0, 0], [0, 1], [1, 0]]})),
        (line(mode="calibrating"), ("waiting", "mat.link.calibrating", {})),
        (line(mode="safe", fault="No config."), ("trouble", "mat.link.safe", {"cause": "No config."})),
        (NEWER + b" %08x" % crc32(NEWER), ("trouble", "mat.link.newer", {"version": 2})),
    ],
)
def test_its_condition(heard, condition):
    session = MatSession(Script(heard))
    session.poll()
    assert session.condition == condition


def test_a_mat_that_falls_silent_is_missed(monkeypatch):
    session = MatSession(Script(line()))
    session.poll()
    monkeypatch.setattr(mat_session, "ABSENT", 0)
    assert (session.state, session.condition.code) == (None, "mat.link.lost")


@pytest.fixture
def terminal():
    """A serial device that is no mat: its far end, and its name."""
    far, near = os.openpty()
    os.set_blocking(far, False)
    yield far, os.ttyname(near)
    os.close(far)
    os.close(near)


def plug_in(monkeypatch, *ports):
    found = [SimpleNamespace(device=device, vid=vid, pid=pid) for device, (vid, pid) in ports]
    monkeypatch.setattr(mat_wires, "comports", lambda: found)


def test_only_a_device_with_the_picos_id_is_opened(monkeypatch, terminal):
    far, name = terminal
    plug_in(monkeypatch, (name, (0x2341, 0x0043)))
    with closing(open_wire("auto")) as wire:
        session = MatSession(wire)
        await_condition(session, "absent")
        with pytest.raises(BlockingIOError):
            os.read(far, 100)
        plug_in(monkeypatch, (name, PICO))
        assert until(lambda: session.poll() is None or _read(far)).startswith(b"MAT1 hello")


def _read(far):
    try:
        return os.read(far, 100)
    except BlockingIOError:
        return None


def test_a_pico_that_is_no_mat_is_passed_over_and_a_replugged_mat_found_again(monkeypatch, tmp_path, terminal):
    monkeypatch.setattr(mat_wires, "MUTE", 1)
    with Board(tmp_path, standard(1)) as board, closing(open_wire("auto")) as wire:
        plug_in(monkeypatch, (terminal[1], PICO), (board.port, PICO))
        session = MatSession(wire)
        await_condition(session, "mute")
        first = until(session.poll)[0].boot
        plug_in(monkeypatch)
        board.unplug()
        await_condition(session, "lost")
        board.plug()
        plug_in(monkeypatch, (board.port, PICO))
        assert until(session.poll)[0].boot != first


def test_a_port_that_is_taken_or_absent_is_named(terminal, tmp_path):
    with closing(open_wire(terminal[1])) as first, closing(open_wire(terminal[1])) as second:
        first.read(0)
        second.read(0)
        assert second.trouble == ("mat.link.port_busy", {"port": terminal[1]})
    await_condition(MatSession(open_wire(str(tmp_path / "absent"))), "no_port")


def test_a_stored_state_is_not_taken_for_a_living_mat(broker):
    with Connection(Broker.parse(broker.address)) as mat:
        until(lambda: mat.status is Status.ONLINE)
        mat.publish(Message(topic("left", "state"), line("old"), retain=True))
        with closing(open_wire(broker.address + "/left")) as wire:
            session = MatSession(wire)
            heard = until(lambda: mat.publish(Message(topic("left", "state"), line("new"))) and session.poll())
    assert [state.boot for state in heard] == ["new"]
