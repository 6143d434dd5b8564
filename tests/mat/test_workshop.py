"""`companion mat check`, `record` and `flash`, against the real MicroPython."""

import io
import json
import os
import subprocess
import tty
from pathlib import Path

import pytest

import firmware
from companion.workshop import bench
from companion.workshop.configs import read_config, settings_of
from companion.workshop.diagnosis import diagnose
from companion.workshop.traces import read_trace
from firmware.config import Network, standard
from firmware.protocol import Raw, State
from tests.links.mosquitto import PASSWORD
from tests.mat.living import living_mat
from tests.support import until


def test_check_passes_a_sound_mat_and_saves_its_empty_field(cli, tmp_path):
    with living_mat(tmp_path) as board:
        done = cli("mat", "check", "--mat", board.port, "--json")
    [report] = done.json
    assert (done.code, report["faults"], report["zeroed"], report["set_up"]) == (0, [], True, False)
    assert report["noise"] == pytest.approx(2.1, abs=0.6)
    assert (board.flash / "empty.json").exists()


def test_check_names_the_missing_sensors_and_their_wire(cli, tmp_path):
    with living_mat(tmp_path, dead=[9, 10, 11], build="six-sensor") as board:
        done = cli("mat", "check", "--mat", board.port)
    assert done.code == 2
    assert "Missing: 1.3, 1.4, 1.5. Check SD3 and SC3 of multiplexer 0x70" in done.out
    assert not (board.flash / "empty.json").exists()


@pytest.mark.parametrize(("dead", "words"), [(range(4), "SDA from GP4"), (range(1, 4), "Typical noise: ")])
def test_check_works_with_no_sensor_wired_yet_or_only_one(cli, tmp_path, dead, words):
    with living_mat(tmp_path, dead) as board:
        assert words in cli("mat", "check", "--mat", board.port).out


def diagnosis(config, dead=(), noisy=(), flaky=(), rate=25):
    def reading(sensor, number):
        if sensor in dead or (sensor in flaky and number % 3 == 0):
            return None
        return number % 2 * (9000 if sensor in noisy else 10)

    state = State("boot", config.sensor.name, config.places)
    state.rate = rate
    sensors = [sensor for sensor in range(len(config.positions)) for _ in config.sensor.axes]
    scans = [Raw("boot", n, 40 * n, [reading(sensor, n) for sensor in sensors]) for n in range(20)]
    return diagnose(config, state, scans)


@pytest.mark.parametrize(
    ("config", "trouble", "expected"),
    [
        (standard(), {"dead": range(12)}, [("missing", 12, "SDA from GP4")]),
        (standard(), {"dead": [4, 5, 7]}, [("missing", 2, "cable in socket 2"), ("missing", 1, "from socket 3")]),
        (standard(12, "six-sensor"), {"rate": 18}, []),
        (
            standard(6, "six-sensor"),
            {"dead": [1, *range(24, 36)]},
            [("missing", 12, "0x71: its"), ("missing", 1, "A0 3V3, A1 GND")],
        ),
        (standard(), {"flaky": [2, 3]}, [("flaky", 2, "SD1 and SC1")]),
        (standard(), {"noisy": [7]}, [("noisy", 1, "twist")]),
        (standard(), {"noisy": range(10)}, [("noisy", 10, "phones")]),
        (standard(), {"rate": 12}, [("slow", 0, "12 times")]),
        (standard(2, "ss49e"), {"dead": [5, *range(16, 32)]}, [("missing", 16, "E to GP7"), ("missing", 1, "C5")]),
    ],
)
def test_the_widest_fault_that_fits_is_blamed(config, trouble, expected):
    for fault, (kind, count, words) in zip(diagnosis(config, **trouble), expected, strict=True):
        assert (fault.kind, len(fault.sensors)) == (kind, count)
        assert words in fault.advice


def test_record_writes_a_trace_that_replay_reads_and_never_overwrites_one(cli, tmp_path):
    path = tmp_path / "запис 1.csv"
    with living_mat(tmp_path) as board:
        assert cli("mat", "record", path, "--mat", board.port, "--seconds", 2).code == 0
    config, scans = read_trace(path)
    assert config.places == standard(2).places
    assert [t for t, _ in scans][-1] == pytest.approx(2, abs=0.2)
    assert cli("mat", "replay", path).out == "No ball came, went or rolled across.\n"
    assert "exists" in cli("mat", "record", path, "--mat", board.port).err


def test_an_absent_mat_or_a_wrong_password_gets_one_sentence(cli, tmp_path, broker, monkeypatch):
    refused = cli("mat", "check", "--mat", broker.address.replace(PASSWORD, "hunter2"))
    assert (refused.code, refused.err) == (2, "The broker at 127.0.0.1 refused the user or the password.\n")
    monkeypatch.setattr(bench, "PATIENCE", 0.1)
    absent = cli("mat", "record", tmp_path / "trace.csv", "--mat", tmp_path / "absent")
    assert (absent.code, (tmp_path / "trace.csv").exists()) == (2, False)
    assert "cannot be opened" in absent.err


@pytest.fixture
def pico(tmp_path, micropython):
    """MicroPython's prompt on a pseudo-terminal, with a folder for its flash."""
    (flash := tmp_path / "flash").mkdir()
    far, near = os.openpty()
    tty.setraw(near)
    process = subprocess.Popen([micropython], cwd=flash, stdin=far, stdout=far, stderr=far)
    until(lambda: b">>>" in os.read(near, 1000))
    yield os.ttyname(near), flash
    process.kill()
    process.wait()
    os.close(far)
    os.close(near)


def test_flash_copies_the_firmware_and_the_settings_and_shows_no_password(cli, pico, monkeypatch):
    port, flash = pico
    monkeypatch.setattr("sys.stdin", io.StringIO("wifi-secret\nbroker 'secret'\n"))
    done = cli("mat", "flash", "--mat", port, "--slots", 2, "--wifi", "Дім", "--broker", "mqtt://ann@192.0.2.7/left")
    assert done.code == 0, done.err
    assert "secret" not in done.out + done.err
    source = Path(firmware.__file__).parent
    for file in [*source.rglob("*.py"), *source.rglob("fitted-*.jsonl")]:
        copy = flash / ("" if file.name == "main.py" else "firmware") / file.relative_to(source)
        assert copy.read_bytes() == file.read_bytes()
    network = Network(json.loads((flash / "network.json").read_bytes()))
    assert (network.wifi, network.wifi_password, network.password) == ("Дім", "wifi-secret", "broker 'secret'")
    assert (network.broker, network.user, network.name) == ("192.0.2.7", "ann", "left")

    assert cli("mat", "flash", "--mat", port, "--no-wifi").code == 0
    assert read_config(flash / "mat.json").places == standard(2).places
    assert not (flash / "network.json").exists()


def test_flashing_over_the_first_release_keeps_its_build_and_address_and_drops_its_modules(cli, pico):
    port, flash = pico
    (flash / "firmware").mkdir()
    (flash / "firmware" / "detector.py").touch()
    old = {"format": 1, "sensor": "mlx90393", "slots": [[0, 0]], "pins": {"sda": 6, "scl": 7}, "first_address": 24}
    (flash / "mat.json").write_text(json.dumps(old))
    assert cli("mat", "flash", "--mat", port, "--slots", 2).code == 0
    config = read_config(flash / "mat.json")
    assert (config.readings, config.sensor.axes, config.first_address, config.pins["sda"]) == (12, "z", 24, [6])
    assert not (flash / "firmware" / "detector.py").exists()


def test_a_new_pico_gets_the_six_slot_mat(cli, pico):
    port, flash = pico
    assert cli("mat", "flash", "--mat", port).code == 0
    assert settings_of(read_config(flash / "mat.json")) == settings_of(standard(6))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--wifi", "Home"], "go together"),
        (["--wifi", "Home", "--broker", "mqtt://ann:hunter2@kitchen"], "such as 192.168.1.20"),
        (["--wifi", "Home", "--broker", "mqtts://ann:hunter2@192.0.2.7"], "cannot use TLS"),
        (["--wifi", "Home", "--broker", "ann:hunter2@192.0.2.7"], "must begin with mqtt://"),
        ([], "the port cannot be opened"),
    ],
)
def test_flash_refuses_in_one_sentence(cli, tmp_path, flags, cause):
    done = cli("mat", "flash", "--mat", tmp_path / "absent", *flags)
    assert done.code == 2
    assert cause in done.err
    assert "hunter2" not in done.err
