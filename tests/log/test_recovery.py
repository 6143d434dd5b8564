"""Whatever happens to the data folder, nothing is lost unannounced."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import zipfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from companion.history import backup
from companion.log import Log, NotSaved, schema, snapshots
from companion.log.database import FILE_NAME
from companion.settings import Settings
from companion.table.room import Room
from companion.table.table import Table
from tests.history.support import generated, match_file, result
from tests.samples import FOUL, LUDO
from tests.support import COMPANION, until

PAGE = 4096
PLAYED = [generated("bakugan", ["Ann", "Bo", "Cleo"][: 2 + n % 2], n) for n in range(8)]
WINNERS = {match.header["id"]: match.winner for match in PLAYED}

posix = pytest.mark.skipif(os.name != "posix", reason="it limits a process's file size")


@pytest.fixture
def whole(cli, tmp_path):
    """The export of a log that was imported, and thereby has a snapshot."""
    (tmp_path / "all.jsonl").write_text(match_file(*PLAYED), encoding="utf-8")
    cli("import", tmp_path / "all.jsonl")
    return cli("export").out


@pytest.fixture
def no_snapshots(data, whole):
    shutil.rmtree(data / "snapshots", ignore_errors=True)


def zero_root(data, table):
    with closing(sqlite3.connect(data / FILE_NAME)) as log:
        (root,) = log.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with (data / FILE_NAME).open("r+b") as file:
        file.seek((root - 1) * PAGE)
        file.write(bytes(PAGE))


def winners(cli):
    return {one["id"]: one["winner"] for one in cli("matches", "--json").json}


def with_little_disk(room, *arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run([*COMPANION, *arguments], preexec_fn=limit, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("table", ["lines", "matches"])
def test_with_no_snapshot_every_winner_is_kept_and_the_loss_is_named(cli, data, no_snapshots, table):
    zero_root(data, table)
    said = cli("export").err
    assert winners(cli) == WINNERS
    assert "Matches with actions missing: 8." in said
    assert (
        "match bakugan-7 (bakugan, 2031-05-01T18:07:00Z, Ann, Bo, Cleo)" in next(data.glob("*/missing.txt")).read_text()
    )
    assert cli("matches").err == ""


@pytest.mark.parametrize("made_by", ["this release", "the first"])
def test_a_log_that_lost_its_first_page_gives_up_its_matches(cli, data, made_by):
    if made_by == "the first":
        data.mkdir()
        with closing(sqlite3.connect(data / FILE_NAME)) as old:
            old.executescript(
                schema._MIGRATIONS[0] + f"; PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 1"
            )
    with Log(data) as log:
        for match in PLAYED:
            log.put(match)
    whole = cli("export").out
    with (data / FILE_NAME).open("r+b") as file:
        file.write(bytes(PAGE))
    assert "damaged" in cli("export").err
    assert cli("export").out == whole


@pytest.mark.parametrize("table", ["lines", "matches", "summaries", "seats"])
def test_a_snapshot_makes_up_for_what_cannot_be_read(cli, data, whole, table):
    with Log(data) as log:
        log.set_deleted("bakugan-0", True)
        expected = "".join(log.export())
    zero_root(data, table)
    assert "Nothing is missing" in cli("export").err
    assert cli("export").out == expected


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b""), Path.unlink], ids=["cut to nothing", "gone"])
def test_a_log_that_is_no_more_does_not_open_as_new(cli, data, whole, spoil):
    spoil(data / FILE_NAME)
    assert "may be missing" in cli("matches").err
    assert cli("export").out == whole


def test_a_rescue_that_is_cut_off_at_any_step_is_finished_by_the_next(cli, data, whole, tmp_path, monkeypatch):
    zero_root(data, "lines")
    shutil.copytree(data, tmp_path / "damaged")
    damaged = (data / FILE_NAME).read_bytes()
    for steps in count():
        shutil.rmtree(data)
        shutil.copytree(tmp_path / "damaged", data)
        taken = count()

        def cut_off(old, new, steps=steps, taken=taken, move=os.replace):
            if next(taken) >= steps:
                raise KeyboardInterrupt
            move(old, new)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", cut_off)
            patch.setattr(os, "rename", cut_off)
            first = cli("export")
        assert "Nothing is missing" in first.err + cli("matches").err
        assert cli("export").out == whole
        assert [kept.read_bytes() for kept in data.glob(f"damaged-*/{FILE_NAME}")] == [damaged]
        if first.code == 2:
            break
    assert steps > 3


@posix
def test_a_rescue_with_too_little_disk_waits_and_says_so(cli, data, no_snapshots):
    zero_root(data, "summaries")
    for _ in range(2):
        done = with_little_disk(60_000, "matches")
        assert (done.returncode, "could not be finished" in done.stderr) == (2, True)
    cli("matches")
    assert winners(cli) == WINNERS


@posix
@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_a_full_disk_stops_no_export(cli, data, whole, format):
    with closing(Table(data)) as table:
        table.act(table.start(LUDO).header["id"], FOUL)
    done = with_little_disk(0, "export", "--format", format)
    assert (done.stderr, done.stdout.splitlines()) == ("", cli("export", "--format", format).out.splitlines())


def test_a_full_disk_stops_no_backup_to_another(cli, data, whole, tmp_path, monkeypatch):
    def connect(path, *arguments, connect=sqlite3.connect, **options):
        if path != data / FILE_NAME:
            return connect(path, *arguments, **options)

        class WithNoRoomToShare(sqlite3.Connection):
            def execute(self, sql, *values):
                self.alone = "locking_mode" in sql or getattr(self, "alone", False)
                if not self.alone:
                    error = sqlite3.OperationalError(os.strerror(errno.ENOSPC))
                    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
                    raise error
                return super().execute(sql, *values)

        return connect(path, *arguments, **options, factory=WithNoRoomToShare)

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        assert cli("backup", tmp_path / "stick.zip").code == 0
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "other"))
    cli("restore", tmp_path / "stick.zip")
    assert cli("export").out == whole


def test_snapshots_are_taken_while_serving_in_bounded_space(data, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 0.01)
    with Room(data, {"mat": "off"}) as room:
        match = room.real.start(LUDO).header["id"]
        for _ in range(snapshots.KEPT + 2):
            before = snapshots.newest_first(data)[:1]
            room.real.act(match, FOUL)
            until(lambda before=before: snapshots.newest_first(data)[:1] != before)
    until(lambda: "snapshots" not in [thread.name for thread in threading.enumerate()])
    assert len(list((data / "snapshots").iterdir())) == snapshots.KEPT
    (data / FILE_NAME).write_bytes(b"junk" * 1000)
    with closing(Table(data)) as table:
        assert table.news.match.length == snapshots.KEPT + 2


def test_a_damaged_log_goes_into_no_backup(cli, data, whole, tmp_path):
    content = (data / FILE_NAME).read_bytes()
    (data / FILE_NAME).write_bytes(content.replace(b'{"do": "reveal"', b'\0"do": "reveal"'))
    assert (cli("backup", tmp_path / "a.zip").code, cli("backup", tmp_path / "a.zip").code) == (2, 0)
    assert cli("export").out == whole


def test_the_table_tells_of_a_rescue_after_a_restart_until_a_match_is_started(data, whole):
    zero_root(data, "lines")
    Table(data).close()
    with closing(Table(data)) as table:
        assert table.news.trouble.code == "table.log_damaged"
        table.start(LUDO)
    with closing(Table(data)) as table:
        assert table.news.trouble is None


def test_a_tap_during_a_restore_is_in_the_log_or_in_the_backup_of_before(cli, data, tmp_path, monkeypatch):
    acknowledged, back_up = [], backup.back_up

    def tap():
        acknowledged.append(table.act("m", {**FOUL, "note": "mine"}))

    def tapping_right_after(*arguments):
        matches = back_up(*arguments)
        tapper.start()
        tapper.join(0.3)
        return matches

    with closing(Table(data)) as table:
        table.start({**LUDO, "id": "m"})
        cli("backup", tmp_path / "a.zip")
        tapper = threading.Thread(target=tap)
        monkeypatch.setattr(backup, "back_up", tapping_right_after)
        (done,) = cli("restore", tmp_path / "a.zip", "--json").json
        tapper.join()
    with zipfile.ZipFile(done["before"]) as before:
        kept = before.read(FILE_NAME)
    assert acknowledged
    assert "mine" in cli("export").out or b"mine" in kept


def test_what_a_restore_took_away_does_not_come_back_in_a_rescue(cli, data, tmp_path):
    with Log(data) as log:
        log.put(result("old", "Ann", "Bo"))
    cli("backup", tmp_path / "a.zip")
    (tmp_path / "new.jsonl").write_text(match_file(result("new", "Ann", "Bo")))
    cli("import", tmp_path / "new.jsonl")
    cli("restore", tmp_path / "a.zip")
    (data / FILE_NAME).write_bytes(b"")
    cli("matches")
    assert winners(cli) == {"old": 0}


def test_settings_that_are_cut_stop_neither_the_table_nor_a_restore(cli, data, whole, tmp_path, monkeypatch):
    (data / "settings.json").write_text(cut := '{"format": 1, "camera": "rtsp://')
    cli("backup", tmp_path / "a.zip")
    with Room(data, {"mat": "off"}) as room:
        assert "settings.json, line 1" in room.trouble.params["cause"]
        room.change({"lan": True})
    assert (Settings.load(data).lan, (data / "settings.json.damaged").read_text()) == (True, cut)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "other"))
    assert "settings could not be read" in cli("restore", tmp_path / "a.zip").err
    assert cli("export").out == whole


def test_two_servers_keep_each_others_settings(data):
    with Room(data, {"mat": "off"}) as one, Room(data, {"mat": "off"}) as other:
        one.change({"lan": True})
        other.change({"mat": None})
    assert Settings.load(data) == Settings(lan=True, mat=None)


def test_what_a_killed_backup_leaves_is_cleared_away_by_the_next(cli, whole, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    killed = "import os, zipfile; zipfile.ZipFile.write = lambda *_: os._exit(9); import companion.__main__"
    assert subprocess.run([sys.executable, "-c", killed, "backup", stick / "a.zip"]).returncode == 9
    cli("backup", stick / "b.zip")
    assert [path.name for path in stick.iterdir()] == ["b.zip"]


def test_a_writer_does_not_write_to_a_log_that_is_being_rescued(log, data):
    (data / ".rescue").mkdir()
    with pytest.raises(NotSaved):
        log.put(result("a", "Ann", "Bo"))
