"""`companion backup` and `companion restore`."""

import json
import zipfile
from pathlib import Path

import pytest

from companion.history import backup
from companion.links.camera.trust import trust
from companion.log import Log, database
from companion.settings import Settings
from companion.web.certificate import certificate_for
from companion.web.pairing import Pairing
from tests.history.support import generated, result


def ids(cli):
    return sorted(one["id"] for one in cli("matches", "--json").json)


@pytest.fixture
def saved(cli, imported, tmp_path):
    imported(result("old", "Ann", "Bo"))
    assert cli("backup", tmp_path / "копія.zip").code == 0
    return tmp_path / "копія.zip"


def rewritten(file, **changes):
    with zipfile.ZipFile(file) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file


def test_everything_comes_back_on_another_machine(cli, imported, log, data, tmp_path, monkeypatch):
    imported(generated("bakugan", ["Дарина", "Bo"], 1, mistakes=0.2), result("gone", "Bo", "Cy"))
    log.players.rename(log.players.named("Bo"), "Борис")
    log.set_deleted("gone", True)
    log.pieces.add([{"kind": "gate", "name": "Lava", "owner": None, "bonus": {}}])
    Settings(camera="1").save(data)
    (data / "boards").mkdir()
    for name in ("boards/моя.json", "phone-key", "table-id"):
        (data / name).write_text("{}")
    certificate_for("192.168.1.2", data)
    Pairing(data).unpair()
    trust(data, "0" * 64)
    commands = [("export",), ("stats", "--json"), ("collection", "list", "--json")]
    before = [cli(*command).out for command in commands]
    (made,) = cli("backup", tmp_path, "--json").json

    monkeypatch.setenv("COMPANION_DATA", str(other := tmp_path / "other"))
    assert cli("restore", made["file"], "--json").json == [{"matches": 1, "before": None}]
    assert [cli(*command).out for command in commands] == before
    assert Settings.load(other).camera == "1"
    assert {path.name for path in other.glob("[!.]*")} == {"log.sqlite3", "settings.json", "boards", "snapshots"}
    assert (other / "boards/моя.json").exists()
    assert Path(made["file"]).stat().st_mode & 0o077 == 0
    with Log(other) as restored:
        restored.set_deleted("gone", False)
    assert "gone" in ids(cli)


def test_a_restore_can_itself_be_taken_back(cli, imported, saved):
    imported(result("new", "Ann", "Bo"))
    (done,) = cli("restore", saved, "--json").json
    assert ids(cli) == ["old"]
    assert cli("restore", done["before"]).code == 0
    assert ids(cli) == ["new", "old"]


def test_a_restore_gives_up_on_a_log_that_another_program_keeps_locked(cli, imported, saved, log, monkeypatch):
    monkeypatch.setattr(database, "WAIT_FOR_OTHER_WRITERS", 0)
    with log.db.writing():
        done = cli("restore", saved)
    assert done.code == 2
    assert "another program is busy" in done.err
    assert cli("restore", saved).code == 0


def test_a_companion_that_has_the_log_open_sees_the_restored_one(cli, imported, saved, log):
    imported(result("new", "Ann", "Bo"))
    log.db.changed_elsewhere()
    assert cli("restore", saved).code == 0
    assert log.db.changed_elsewhere()
    assert [one["id"] for one in log.recent()] == ["old"]


def test_a_damaged_log_is_set_aside_and_replaced(cli, saved, data):
    (data / "log.sqlite3").write_bytes(b"rubbish" * 1000)
    assert cli("restore", saved).code == 0
    assert ids(cli) == ["old"]
    assert [path.read_bytes()[:7] for path in data.glob("damaged-*/log.sqlite3")] == [b"rubbish"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-40]), "not a Table Companion backup"),
        (lambda file: file.write_bytes(b""), "not a Table Companion backup"),
        (lambda file: file.unlink(), "no such file"),
        (lambda file: rewritten(file, **{"log.sqlite3": b"rubbish" * 1000}), "damaged"),
        (lambda file: rewritten(file, **{"log.sqlite3": b""}), "damaged"),
        (lambda file: rewritten(file, **{"backup.json": json.dumps({"format": 2})}), "has format 2"),
        (lambda file: rewritten(file, **{"settings.json": json.dumps({"format": 9})}), "has format 9"),
    ],
)
def test_a_faulty_backup_changes_nothing(cli, imported, saved, spoil, cause):
    imported(result("new", "Ann", "Bo"))
    spoil(saved)
    done = cli("restore", saved)
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert done.err.startswith(str(saved))
    assert cause in done.err
    assert ids(cli) == ["new", "old"]


def test_a_backup_that_unpacks_to_too_much_is_refused(cli, saved, monkeypatch):
    monkeypatch.setattr(backup, "LARGEST_LOG", 1000)
    assert "limit" in cli("restore", saved).err


def test_a_backup_writes_nothing_outside_the_data_folder(cli, saved, data):
    outside = data.parent / "outside.txt"
    assert cli("restore", rewritten(saved, **{"a/../../outside.txt": "x", str(outside): "x"})).code == 0
    assert not outside.exists()


def test_a_backup_replaces_only_an_earlier_backup(cli, saved, tmp_path):
    assert cli("backup", saved).code == 0
    (letter := tmp_path / "letter.txt").write_text("Dear Ann")
    assert cli("backup", letter).code == 2
    assert letter.read_text() == "Dear Ann"
