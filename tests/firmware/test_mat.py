import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.simulator import SimulatedMat
from firmware.config import standard
from firmware.drivers.clock import Clock
from firmware.links.usb import UsbLink
from firmware.mat import Mat
from firmware.protocol import Correct, Hello, Raw, State, Zero, decode, encode


class Bench:
    """A mat in this process. It is its own link."""

    def __init__(self):
        self.table = SimulatedMat(standard(), 2)
        self.heard, self.commands, self.saved = [], [], []
        self.mat = Mat(self.table.config, "b1", [self], save=self.saved.append)
        self.play(self.table.wait(1))

    def send(self, line, leaf):
        self.heard.append(decode(line))
        assert leaf == type(self.heard[-1]).__name__.lower()

    def receive(self):
        commands, self.commands = self.commands, []
        return commands

    def play(self, scans=()):
        for scan in [*scans, *self.table.wait(1)]:
            self.mat.step(*scan)
        return [message for message in self.heard if isinstance(message, State)][-1]

    def land(self, slot, at=None):
        return self.play(self.table.land(slot, self.table.ball(), at))

    def command(self, *messages):
        self.commands += map(encode, messages)
        return self.play()


@pytest.fixture
def bench():
    return Bench()


def test_the_heartbeat_tells_mode_rate_and_health(bench):
    bench.table.sensors.dead.add(7)
    state = bench.play()
    assert (bench.heard[0].mode, state.mode, state.rate, state.dead) == (
        "calibrating",
        "playing",
        pytest.approx(26, abs=1),
        [7],
    )
    assert [message.seq for message in bench.heard] == list(range(1, len(bench.heard) + 1))
    assert len(bench.heard) in (6, 7)


def test_one_state_tells_the_order_of_all_that_happened(bench):
    ball = bench.table.ball()
    bench.play(bench.table.land(4, ball))
    bench.play(bench.table.cross(1))
    bench.play(bench.table.lift(ball))
    state = bench.land(0, at=(33, 0))
    assert (state.recent, state.events, state.crossings, len(state.doubts)) == (["+4", "x", "-4", "?"], 4, 1, 1)


def test_the_button_counts_once_however_it_bounces_or_is_held(bench):
    for scan, down in zip(bench.table.wait(2), "#.#..##############.#" + "." * 10 + "#" + "." * 9, strict=False):
        bench.mat.step(*scan, pressed=down == "#")
    assert bench.play().presses == 2


def test_only_twelve_events_are_kept(bench):
    for count in range(14):
        state = bench.command(Correct("b1", 0, 0, (count + 1) % 2))
    assert (state.events, state.recent) == (14, ["=0"] * 12)


def test_a_doubled_correction_acts_once(bench):
    state = bench.command(Correct("b1", 0, 3, 2), Correct("b1", 0, 3, 2))
    assert (state.balls, state.recent) == ([0, 0, 0, 2, 0, 0], ["=3"])


@pytest.mark.parametrize(
    "stale",
    [Correct("b0", 1, 3, 0), Correct("b1", 0, 3, 0), Correct("b1", 2, 3, 0), Correct("b1", 1, 6, 1), Zero("b1", 0)],
)
def test_a_command_from_before_a_landing_or_for_another_boot_is_ignored(bench, stale):
    bench.land(3)
    assert (bench.command(stale).recent, bench.saved) == (["+3"], [])


def test_a_late_correction_neither_ends_a_newer_doubt_nor_undoes_a_newer_correction(bench):
    bench.land(0, at=(33, 0))
    assert bench.command(Correct("b1", 0, 0, 0)).doubts
    bench.command(Correct("b1", 1, 5, 2))
    assert bench.command(Correct("b1", 2, 5, 1), Correct("b1", 1, 5, 2)).balls[5] == 1


def test_confirming_a_guess_ends_the_doubt(bench):
    state = bench.land(0, at=(33, 0))
    state = bench.command(Correct("b1", state.events, 0, state.balls[0]))
    assert (state.doubts, state.recent[-1]) == ([], "=0")


def test_zero_empties_the_mat_and_saves_once(bench):
    bench.command(Correct("b1", 0, 3, 1))
    assert not bench.play().zeroed
    state = bench.command(Zero("b1", 1), Zero("b1", 1))
    assert (state.balls, state.zeroed) == ([0] * 6, True)
    assert [len(field) for field in bench.saved] == [36]


def test_scans_are_streamed_for_five_seconds_after_a_hello(bench):
    bench.land(0, at=(0, -12))
    bench.command(Hello("change"))
    bench.play(bench.table.wait(6))
    scans = [message.readings for message in bench.heard if isinstance(message, Raw)]
    assert len(scans) == pytest.approx(128, abs=4)
    assert abs(scans[0][2]) > 500
    assert max(abs(value or 0) for value in scans[0][30:]) < 150


@settings(max_examples=20)
@given(st.integers(1, 3), st.sampled_from(["two-sensor", "six-sensor", "ss49e"]), st.integers())
def test_no_field_and_no_correction_breaks_the_mat_or_its_lines(slots, sensor, seed):
    luck, bench = random.Random(seed), Bench()
    config = standard(slots, sensor)
    mat, field, ms = Mat(config, "b2", [bench]), [0] * config.readings, 0
    for _ in range(40):
        scale, first = 10 ** luck.randint(1, 5), luck.randrange(len(field))
        for sensor_number in range(first, min(len(field), first + luck.randint(1, 16))):
            field[sensor_number] += luck.randint(-scale // 3, scale)
        silent = luck.sample(range(len(field)), luck.choice([0, 0, 0, 1, len(field)]))
        for _ in range(luck.randint(1, 15)):
            ms += 40
            mat.step(ms, [None if n in silent else value + luck.randint(-9, 9) for n, value in enumerate(field)])
        if luck.random() < 0.3:
            bench.commands.append(encode(Correct("b2", mat.state.events, luck.randrange(slots), luck.randint(0, 12))))
    assert bench.heard[-1].boot == "b2"  # the bench has decoded every line


class Port:
    def __init__(self):
        self.ticks, self.incoming, self.written, self.stall = (1 << 30) - 100, bytearray(), [], 0
        clock = Clock(lambda: self.ticks % (1 << 30), lambda new, old: (new - old) % (1 << 30))
        self.link = UsbLink(lambda: bytes([self.incoming.pop(0)]) if self.incoming else b"", self._write, clock)

    def _write(self, line):
        self.written.append(line)
        self.ticks += self.stall

    def greet(self):
        self.incoming += encode(Hello())
        return self.link.receive()


def test_usb_speaks_only_while_a_host_does():
    port = Port()
    port.link.send(b"before", "state")
    assert port.greet() == [encode(Hello()).strip()]
    port.ticks += 4900
    port.link.send(b"during", "state")
    port.ticks += 200
    port.link.send(b"after", "state")
    assert port.written == [b"during"]


def test_usb_falls_silent_after_one_stalled_write():
    port = Port()
    port.greet()
    port.stall = 500
    port.link.send(b"first", "state")
    port.link.send(b"second", "state")
    assert port.written == [b"first"]


def test_a_flood_on_usb_is_taken_a_little_at_a_time():
    port = Port()
    port.incoming += b"x" * 1000
    assert (port.link.receive(), len(port.incoming)) == ([], 680)
