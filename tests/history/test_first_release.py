"""A log, a backup and an export that the first release made, with a rename, a merge, a deleted match and pieces."""

import json
import zipfile

import pytest

from companion.log import Log
from companion.settings import Settings
from tests.samples import SAMPLES

MADE = SAMPLES / "release-1"


def lines_in(text):
    return [json.loads(line) for line in text.splitlines()]


def made(name):
    return (MADE / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("way", ["log", "backup"])
def test_its_log_and_its_backup_open_whole(cli, data, way):
    if way == "log":
        with zipfile.ZipFile(MADE / "backup.zip") as backup:
            backup.extractall(data, ["log.sqlite3", "settings.json"])
    else:
        assert cli("restore", MADE / "backup.zip").code == 0
    exported = [{name: line[name] for name in line if name != "players_today"} for line in cli("export").json]
    assert exported == lines_in(made("export.jsonl"))
    assert cli("stats", "--json").json == lines_in(made("stats.jsonl"))
    assert cli("export", "--format", "csv").out.splitlines() == made("export.csv").splitlines()
    pieces = cli("collection", "list", "--json").json
    assert [(piece["id"], piece["name"], piece["owner"]) for piece in pieces] == [
        (1, "Ember", "Анна"),
        (2, "Lava", "Shop"),
    ]
    assert Settings.load(data).camera == "1"
    with Log(data) as log:
        assert [one["name"] for one in log.players.all()] == ["Anan", "Bo", "Cleo", "Dara", "Анна"]
        log.set_deleted("deleted", False)
        assert log.match("deleted").winner == 0


def test_its_renames_and_merges_now_travel_in_an_export(cli, tmp_path, monkeypatch):
    cli("restore", MADE / "backup.zip")
    (tmp_path / "all.jsonl").write_text(cli("export").out, encoding="utf-8")
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "elsewhere"))
    cli("import", tmp_path / "all.jsonl")
    assert cli("stats", "--json").json == lines_in(made("stats.jsonl"))


def test_its_export_is_imported_whole(cli):
    assert cli("import", MADE / "export.jsonl").code == 0
    assert cli("export").out == made("export.jsonl")
