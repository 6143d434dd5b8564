"""The unchanged entry point under the real MicroPython, with a 192 kB heap and fake chips."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from companion.links.mqtt import Broker, Connection, Message
from companion.simulator import SimulatedMat
from companion.workshop import traces
from firmware.config import standard
from firmware.protocol import Correct, Hello, Rewire, Zero, decode, encode, topic
from firmware.wiring import flat
from tests.firmware.board import FIRMWARE, RIG, RIG_KB, Board, as_planned
from tests.firmware.host import Host
from tests.links.mosquitto import PASSWORD, USER
from tests.support import ROOT, until


@pytest.fixture
def start(tmp_path):
    """Powers a board on, after `prepare` has had its flash. Gives the simulated mat, the board and a host."""
    with ExitStack() as stack:

        def power_on(config=None, prepare=lambda flash: None, **options):
            mat = SimulatedMat(config or standard(), 3)
            board = Board(tmp_path, mat.config, **options)
            prepare(board.flash)
            stack.enter_context(board)
            host = stack.enter_context(Host(board))
            board.play(mat.wait(2))
            return mat, board, host

        yield power_on


def rewrite(name, old, new):
    def prepare(flash):
        text = (flash / name).read_text()
        assert old in text
        (flash / name).write_text(text.replace(old, new))

    return prepare


def network(broker, password=PASSWORD):
    return {"wifi": "home", "broker": "127.0.0.1", "port": broker.port, "user": USER, "password": password}


@pytest.mark.parametrize(("slots", "sensor"), [(12, "two-sensor"), (12, "six-sensor"), (2, "drv5055a1"), (2, "ss49e")])
def test_a_ball_and_the_button_reach_the_host_across_the_tick_wrap(start, slots, sensor):
    mat, board, host = start(standard(slots, sensor), first_tick=(1 << 30) - 2200)
    board.play(mat.wait(1) + mat.land(slots - 1, mat.ball("large", -1), at=(7, 11)) + mat.wait(1.5))
    board.press()
    state = host.state()
    assert {*state.recent} - {"?"} == {f"+{slots - 1}", "m"}
    assert (state.rate, state.dead, state.noisy) == (26, [], [])


@pytest.mark.parametrize(("sensor", "step"), [("two-sensor", 3), ("six-sensor", 3), ("drv5055a1", 300)])
def test_readings_come_through_the_chips_in_order_and_to_scale(start, sensor, step):
    mat, board, host = start(standard(5, sensor))
    failed = [None] * len(mat.config.sensor.axes)
    field = [(-1) ** number * 900 * number for number in range(mat.config.readings - len(failed))]
    board.play([(0, field + failed)] * 3)
    host.hello = Hello("field")
    assert host.raw().readings == pytest.approx(field + failed, abs=step)


@pytest.mark.parametrize(
    ("config", "routes"),
    [
        (standard(), as_planned(standard(), 0x18)),
        (standard(6, "six-sensor"), as_planned(standard(6, "six-sensor"), 0x18)),
        (standard(2), [(0, 0x0C, 0), (0, 0x19, 0), (7, 0x14, 0), (7, 0x17, 0)]),
        (standard(1), [(None, 0x18, 0), (None, 0x19, 0)]),
    ],
    ids=["0x18", "six sensors at 0x18", "mixed, in another socket", "no multiplexer"],
)
def test_chips_are_found_wherever_they_answer(start, config, routes):
    mat, board, host = start(config, routes=routes)
    board.play(mat.land(len(config.places) - 1, mat.ball()) + mat.wait(1))
    state = host.state()
    assert (state.dead, state.balls[-1], sum(state.balls)) == ([], 1, 1)


def test_the_wiring_outlasts_a_power_cut_and_voids_the_empty_field(start):
    routes = [(1, 0x19, 1), (0, 0x18, 6), (0, 0x19, 3), (1, 0x18, 4)]
    _, board, host = start(standard(2), routes=routes)
    before = host.state()
    host.send(Zero(before.boot, before.events))
    assert not host.state(lambda state: state.zeroed).set_up
    host.send(Rewire(before.boot, flat(routes[:3] * 2)))
    host.send(Rewire(before.boot, flat(routes)))
    host.state(lambda state: state.set_up)
    board.reboot()
    field = [100 * number for number in range(1, 13)]
    board.play([(0, field)] * 8)
    state = host.state(lambda state: state.boot != before.boot)
    assert (state.set_up, state.zeroed, state.wiring) == (True, False, flat(routes))
    host.hello = Hello("field")
    assert host.raw().readings == pytest.approx(field, abs=3)


def test_an_empty_field_saved_by_the_first_release_is_kept_for_its_own_build_alone(tmp_path):
    saved = json.dumps({"format": 1, "sensor": "mlx90393", "field": [0] * 36})
    for build, zeroed in (("six-sensor", True), ("two-sensor", False)):
        board = Board(tmp_path / build, standard(6, build))
        (board.flash / "empty.json").write_text(saved)
        with board, Host(board) as host:
            assert host.state().zeroed == zeroed


def test_the_room_that_is_added_for_the_rig_is_none_of_the_firmwares(start):
    _, board, _ = start()
    assert int(board.last("rig")) >= 1024 * RIG_KB


def test_a_chip_that_is_unplugged_or_browns_out_is_set_up_again(start):
    mat, board, host = start()
    mat.sensors.dead = {8}
    board.play(mat.wait(1))
    assert host.state().dead == [8]
    mat.sensors.dead = set()
    board.order("brown_out 8", "brown_out 11")
    board.play(mat.wait(3) + mat.land(5, mat.ball()) + mat.wait(1))
    state = host.state()
    assert (state.dead, state.balls, state.recent[-1]) == ([], [0, 0, 0, 0, 0, 1], "+5")


def test_a_mat_with_no_sensor_plugged_in_says_so(tmp_path):
    with Board(tmp_path, standard(1)) as board, Host(board) as host:
        state = host.state(lambda state: state.ms > 1000)
    assert (state.mode, state.dead) == ("calibrating", [0, 1])


def test_the_empty_field_outlasts_a_power_cut(start):
    mat, board, host = start()
    before = host.state()
    host.send(Zero(before.boot, before.events))
    until((board.flash / "empty.json").exists)
    board.play(mat.land(2, mat.ball("small")) + mat.wait(1))
    board.reboot()
    board.play(mat.wait(2))
    state = host.state(lambda state: state.boot != before.boot)
    assert (state.balls, [doubt.slots for doubt in state.doubts]) == ([0, 0, 1, 0, 0, 0], [[2]])


def test_rubbish_on_usb_and_a_damaged_save_do_no_harm(start):
    _, _, host = start(prepare=lambda flash: (flash / "empty.json").write_text('{"format": 1, "fie'))
    boot = host.state().boot
    host.send(bytes(range(4, 256)) * 4 + b"\nMAT1 \xff\n" + encode(Correct(boot, 0, 1, 1)))
    assert host.state(lambda state: state.events).balls == [0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"grounded": [14]}, "safe mode pin"),
        ({"prepare": rewrite("mat.json", '"scl": 5', '"scl": 7')}, "one I2C port"),
        ({"prepare": rewrite("mat.json", '"slots":', '"slots"]')}, "mat.json is not valid JSON"),
        ({"prepare": lambda flash: (flash / "mat.json").unlink()}, "mat.json is missing"),
        ({"network": {"wifi": "home", "broker": "broker.local"}}, "an address such as"),
    ],
)
def test_safe_mode_says_why(start, options, fault):
    _, _, host = start(**options)
    assert fault in host.state(lambda state: state.mode == "safe").fault


@pytest.mark.parametrize(("order", "fault"), [("crash", "MemoryError"), ("stall 9000", "stalled")])
def test_three_bad_starts_end_in_safe_mode(start, order, fault):
    mat, board, host = start()
    for count in range(1, 3 if order == "crash" else 4):
        board.write(order)
        assert until(lambda: board.last("reset")) == str(count)
        board.reboot(scratch=count)
        board.play(mat.wait(0.2))
    board.write(*[order] * (order == "crash"))
    assert fault in host.state(lambda state: state.mode == "safe").fault
    board.play(mat.wait(10))  # the watchdog has been stopped


def test_a_minute_of_play_forgives_bad_starts(start):
    mat, board, _ = start(standard(1))
    board.reboot(scratch=2)
    board.play(mat.wait(63))
    board.write("crash")
    assert until(lambda: board.last("reset")) == "0"


def test_ctrl_c_stops_the_watchdog_so_that_an_upload_can_finish(start):
    _, board, _ = start()
    board.write("interrupt")
    assert until(lambda: board.last("repl")) == "0"


@pytest.mark.parametrize(
    ("sensor", "name", "old", "new", "complaint"),
    [
        ("two-sensor", "firmware/drivers/mlx90393.py", '"xyz": 0x13', '"xyz": 0', "illegal"),
        ("two-sensor", "firmware/drivers/mlx90393.py", "old & _MAKERS_BITS | _GAIN", "_GAIN", "reserved"),
        ("two-sensor", "firmware/drivers/mlx90393.py", r'_EXIT = b"\x80"', r'_EXIT = b"\xf0"', "needs an exit"),
        ("six-sensor", "firmware/drivers/multiplexed.py", "!= number:", "is None:", "one address"),
        ("two-sensor", "main.py", "400_000", "1_000_000", "too fast"),
        ("ss49e", "firmware/drivers/analogue.py", "enable.value(1)", "pass", "shorts"),
        ("ss49e", "firmware/drivers/analogue.py", "_SETTLE_US = 10", "_SETTLE_US = 0", "settled"),
    ],
)
def test_the_fake_chips_refuse_a_wrong_driver(start, sensor, name, old, new, complaint):
    with pytest.raises(AssertionError, match=complaint):
        start(standard(6, sensor), rewrite(name, old, new))


def test_mqtt_carries_state_commands_and_the_will_and_outlasts_outages(start, broker):
    mat, board, host = start(network=network(broker))
    heard = []

    def latest(leaf):
        return next((m.payload for m in reversed(heard) if m.topic == topic("mat", leaf)), None)

    with Connection(Broker.parse(broker.address), topics=[topic("mat", "#")], on_message=heard.append) as client:
        boot = decode(until(lambda: latest("state"))).boot
        until(lambda: latest("status") == b"online")
        client.publish(Message(topic("mat", "command"), encode(Correct(boot, 0, 1, 1))))
        until(lambda: decode(latest("state")).recent == ["=1"])

        broker.kill()
        board.play(mat.land(4, mat.ball()) + mat.wait(1))
        broker.start()
        until(lambda: decode(latest("state")).recent == ["=1", "+4"])

        board.order("wifi off")
        until(lambda: latest("status") == b"offline")
        assert "Wi-Fi" in host.state().fault
        board.order("wifi on")
        board.play(mat.wait(22))
        until(lambda: latest("status") == b"online")

    heard.clear()
    board.write("interrupt")
    with Connection(Broker.parse(broker.address), topics=[topic("mat", "#")], on_message=heard.append):
        until(lambda: latest("status") == b"offline" and latest("state"))
    assert decode(latest("state")).balls == [0, 1, 0, 0, 1, 0]


def test_it_joins_a_wpa3_network_and_on_channel_13_asks_for_its_country(start, broker):
    settings = network(broker) | {"wifi_password": "hush"}
    mat, board, host = start(standard(1), network=settings)
    board.order("security SEC_WPA3", "channel 13", "wifi off")
    board.play(mat.wait(1))
    board.order("wifi on")
    board.play(mat.wait(63))
    assert "--country" in host.state().fault
    (board.flash / "network.json").write_text(json.dumps(settings | {"country": "bg"}))
    board.reboot(orders=["security SEC_WPA3", "channel 13"])
    host.state()
    board.play(mat.wait(5))
    assert "Joining" in host.state().fault
    board.play(mat.wait(17))
    host.state(lambda state: not state.fault)


def test_a_wrong_password_is_reported_over_usb(start, broker):
    _, _, host = start(network=network(broker, "not-it"))
    assert "not-it" not in host.state(lambda state: "refused the user or password" in state.fault).fault


@pytest.mark.parametrize("sensor", ["two-sensor", "six-sensor", "drv5055a1"])
def test_micropython_and_cpython_conclude_the_same(micropython, tmp_path, sensor):
    mat = SimulatedMat(standard(4, sensor), 4)
    small, mid, large, stray = map(mat.ball, ("small", "mid", "large", "large"))
    mat.stand(3, mat.ball("large"))
    scans = mat.wait(2)
    for act, *arguments in [
        (mat.land, 0, large), (mat.land, 0, small), (mat.cross, 1, stray), (mat.nudge, large), (mat.place, 2, mid),
        (mat.land, 1, stray, (33, 0)), (mat.lift, small, large), (mat.turn_over, 0), (mat.knock_off, mid),
    ]:  # fmt: skip
        scans += act(*arguments) + mat.wait(1)
    rows = [traces.row(ms / 1000, readings) for ms, readings in scans]
    (tmp_path / "trace.csv").write_text(traces.header(mat.config) + "".join(rows))
    environment = {"MICROPYPATH": str(ROOT), "PYTHONPATH": str(ROOT)}
    small_one, big_one = (
        subprocess.check_output([python, RIG / "replay.py", tmp_path / "trace.csv"], env=environment).splitlines()
        for python in (micropython, sys.executable)
    )
    assert small_one == big_one
    assert len(small_one) >= 5


def test_the_parsers_take_mangled_input_under_micropython_too(micropython):
    command = [micropython, "-X", "heapsize=192K", RIG / "mangle.py", RIG.parent / "protocol-1.txt", "3000"]
    read, refused = map(int, subprocess.check_output(command, env={"MICROPYPATH": str(ROOT)}).split())
    assert (read + refused, read > 300, refused > 300) == (6000, True, True)


def test_every_module_compiles_for_the_pico(tmp_path):
    mpy_cross = pytest.importorskip("mpy_cross")
    for source in FIRMWARE.rglob("*.py"):
        assert mpy_cross.run("-march=armv6m", "-o", str(tmp_path / "out.mpy"), str(source)).wait() == 0, source
