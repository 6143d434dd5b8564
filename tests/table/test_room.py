import shutil
from types import SimpleNamespace

import pytest

from companion.files import Unusable
from companion.log import Log
from companion.settings import FILE_NAME, Settings, without_password
from companion.table import parts
from companion.table.links import Demo
from companion.table.room import Room
from tests.samples import LUDO, SAMPLES, SIX
from tests.support import until


@pytest.fixture(autouse=True)
def running(monkeypatch):
    """The addresses of the links that run."""
    addresses = set()

    def make(address, plug):
        return SimpleNamespace(run=lambda stop: (addresses.add(address), stop.wait(), addresses.remove(address)))

    monkeypatch.setattr(parts, "LINKS", {"mat": make, "camera": make})
    monkeypatch.setattr(parts, "DEMOS", {"ludo": Demo(LUDO, "camera", make)})
    return addresses


def test_links_follow_the_settings_and_flags_are_not_remembered(data, running):
    with Room(data, {"mat": "COM3"}) as room:
        room.show_real()
        room.change({"camera": 1})
        until(lambda: running == {"COM3", "1"})
    assert running == set()
    assert Settings.load(data) == Settings(mat="auto", camera="1")


def test_an_address_that_cannot_work_is_refused_and_not_remembered(data):
    with pytest.raises(Unusable):
        Room(data, {"broker": "nonsense"})
    with Room(data) as room, pytest.raises(Unusable):
        room.change({"broker": "nonsense"})
    assert Settings.load(data) == room.settings == Settings()


def test_a_demo_rests_the_real_links_and_stays_out_of_the_log(data, running):
    with Room(data) as room:
        room.real.start({**LUDO, "id": "ours"})
        room.show_real()
        room.show_demo("ludo")
        until(lambda: running == {"demo"})
        room.table.act(room.table.news.id, SIX)
        scratch = room.table.with_log(lambda log: log.db.path.parent)
        room.show_real()
        until(lambda: running == {"auto"})
        assert (room.demo, room.table.news.id, scratch.exists()) == (None, "ours", False)
    with Log(data) as log:
        assert [(one["id"], one["lines"]) for one in log.recent()] == [("ours", 0)]


def test_settings_of_format_1_open(tmp_path):
    shutil.copy(SAMPLES / "settings-1.json", tmp_path / FILE_NAME)
    settings = Settings.load(tmp_path)
    assert (settings.mat, settings.camera, settings.lan) == (None, "1", True)


def test_settings_may_be_typed_carelessly(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"Format": "1", " MAT": "Off", "camera": 0, "lan": "True"}', encoding="utf-16")
    assert Settings.load(tmp_path) == Settings(mat=None, camera="0", lan=True)


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2}', "has format 2"), ('{"camra": 0}', '"camra" is not a known field')]
)
def test_settings_that_cannot_be_used_say_why(tmp_path, text, cause):
    (tmp_path / FILE_NAME).write_text(text)
    with pytest.raises(Unusable, match=f"settings.json: .*{cause}"):
        Settings.load(tmp_path)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("mqtt://table:p@ss/word@broker:1883/x", "mqtt://table:***@broker:1883/x"),
        ("http://phone:8080/video?user=a&pwd=secret&x=1", "http://phone:8080/video?user=a&pwd=***&x=1"),
        ("mqtt://broker:1883", "mqtt://broker:1883"),
    ],
)
def test_a_password_is_hidden_and_survives_being_sent_back(address, shown):
    assert without_password(address) == shown
    assert Settings(broker=address).changed({"broker": shown}).broker == address
