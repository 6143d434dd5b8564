import sys
from types import SimpleNamespace

import pytest

from companion.links.camera.feeds import CONNECTING
from companion.links.camera.source import NoFrame
from companion.log.database import FILE_NAME
from tests.samples import MATCHES


@pytest.fixture
def findings(cli, monkeypatch):
    """The findings of one check. No real device is looked at."""
    monkeypatch.setattr("companion.links.camera.usb.usb_cameras", lambda: [{"address": "0", "name": "Lid"}])
    monkeypatch.setattr("companion.links.mat_wires.find_picos", list)

    def of(check, *flags):
        done = cli("doctor", "--json", *flags)
        assert done.code == (2 if any(one["state"] == "fault" for one in done.json) else 0)
        assert "s3cret" not in done.out + done.err
        return "\n".join(f"{one['state']}: {one['message']}" for one in done.json if one["check"] == check)

    return of


def test_having_no_hardware_is_no_fault(findings, cli):
    assert "--camera: 0 (Lid)" in findings("camera")
    done = cli("doctor")
    assert [line.split()[:2] for line in done.out.splitlines()] == [
        ["ok", "install"],
        ["ok", "log"],
        ["note", "camera"],
        ["note", "serial"],
        ["note", "broker"],
    ]


def test_a_library_that_does_not_load(findings, monkeypatch):
    monkeypatch.setitem(sys.modules, "mpremote", None)
    assert findings("install").startswith("fault: mpremote does not load")


def test_damage_that_play_has_not_met_yet_is_found_and_set_aside(findings, cli, data):
    cli("import", MATCHES)
    (data / FILE_NAME).write_bytes((data / FILE_NAME).read_bytes().replace(b'{"do": "undo"}', b'{"do": "undo" '))
    assert findings("log").startswith("fault: The log was damaged and is set aside")
    assert "Matches: 2.\nnote: A damaged log is kept in" in findings("log")


def test_a_nearly_full_disk(findings, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "fault: Only 3 MB" in findings("log")


def test_a_serial_port(findings, tmp_path):
    port = tmp_path / "tty"
    assert findings("serial", "--mat", port).startswith("fault: The port")
    port.touch()
    assert findings("serial", "--mat", port).startswith("ok")


@pytest.mark.parametrize(
    ("item", "found"),
    [
        (NoFrame("trouble", "camera.link.no_camera"), "fault"),
        (SimpleNamespace(pixels=SimpleNamespace(shape=(720, 1280, 3))), "1280 x 720"),
    ],
)
def test_a_camera(findings, monkeypatch, item, found):
    monkeypatch.setattr("companion.links.camera.feeds.live", lambda _: (x for x in (CONNECTING, item)))
    assert found in findings("camera", "--camera", "0")


def test_a_broker(findings, broker):
    assert findings("broker", "--broker", broker.address).startswith("ok")
    assert "refused the user or the password" in findings("broker", "--mat", broker.address.replace("@", "x@"))
    broker.kill()
    assert "cannot be reached" in findings("broker", "--broker", broker.address)
