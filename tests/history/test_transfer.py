"""Matches in and out."""

import csv
import io
import json
import time
import uuid

import pytest

from companion.files.sheet import as_text
from tests.history.support import generated, result


def table_of(text, separator=","):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=separator))


@pytest.fixture(scope="module")
def evening():
    return [
        generated("ludo", ["Дарина", "Йордан", "Zoë"], 1, mistakes=0.1),
        generated("bakugan", ["Дарина", "Ґалаґан"], 2, mistakes=0.2, unnamed=0.5),
        generated("ludo", ["Йордан", "Zoë"], 3, mistakes=0.1, most_lines=40),
        result("told", "Zoë", "Дарина"),
    ]


@pytest.mark.parametrize("format", ["jsonl", "csv", "bgstats"])
def test_export_import_export_gives_the_same_bytes(cli, imported, evening, tmp_path, monkeypatch, format):
    assert {"undo", "redo", "correct", "foul"} <= {line["do"] for match in evening for line in match.lines}
    imported(*evening)
    first, file = cli("export", "--format", format).out, tmp_path / "all.jsonl"
    file.write_bytes(cli("export").out.encode())
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "empty"))
    assert cli("import", file).code == 0
    assert "Йордан" in first
    assert cli("export", "--format", format).out == first


def test_importing_twice_adds_nothing(cli, imported, evening):
    assert imported(*evening) == ["added"] * 4
    before = cli("export").out, cli("stats", "--json").out
    assert imported(*evening) == ["known"] * 4
    assert (cli("export").out, cli("stats", "--json").out) == before


def test_csv_has_a_row_for_each_player_of_each_match(cli, imported):
    match = generated("ludo", ["Дарина", "Bo"], 4)
    imported(match, result("told", "Bo", "Дарина", game="bakugan"))
    first, second, told, _ = table_of(cli("export", "--format", "csv").out)
    rolls = [line["value"] for line in match.lines if line["do"] == "roll" and line["player"] == 0]
    assert (first["player"], first["colour"], first["started_utc"]) == ("Дарина", "red", "2031-05-01 18:04:00")
    assert (first["rolls"], first["sixes"]) == (str(len(rolls)), str(rolls.count(6)))
    assert first["minutes"] == str(round(match.lines[-1]["t"] / 60))
    assert first["captures"] == second["captured"]
    winner = (first, second)[match.winner]
    assert (winner["place"], winner["score"], winner["winner"]) == ("1", "4", winner["player"])
    assert (told["winner"], told["place"]) == ("Bo", "1")
    assert {told[unknown] for unknown in ("rules", "score", "rolls", "minutes")} == {""}


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "\tx", "＝1")),
        *((name, f"'{name}") for name in ("007", "1-2", "3/4", "May 5", "1-Dec", "12e345678901", "TRUE")),
        ("a;=1+1", "a;'=1+1"),
        ("a, +cmd|x", "a,' +cmd|x"),
        *(
            (name, name)
            for name in (
                "Mum, +1",
                "Bo; -2",
                "Anna-Lena",
                'Ann, the "Great"',
                "R2D2",
                "May",
                "Maya 5",
                "3e23e8160039",
                "Йо",
            )
        ),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    assert as_text(name) == cell


def test_every_cell_that_a_user_wrote_is_guarded(cli, imported):
    imported(result("=id", "=1+1", 'Ann, "the Great"'))
    first, second = table_of(cli("export", "--format", "CSV").out)
    assert (first["match"], first["player"], first["winner"]) == ("'=id", "'=1+1", "'=1+1")
    assert second["player"] == 'Ann, "the Great"'


def test_bgstats_plays_refer_to_the_files_own_players_games_and_place(cli, imported, evening):
    imported(*evening)
    file = json.loads(cli("export", "--format", "bgstats").out)
    players, games = ({one["id"]: one["name"] for one in file[kind]} for kind in ("players", "games"))
    finished = [match for match in evening if match.status == "over"]
    for play, match in zip(file["plays"], finished, strict=True):
        assert games[play["gameRefId"]].lower() == match.game
        assert play["locationRefId"] == file["locations"][0]["id"]
        assert [players[one["playerRefId"]] for one in play["playerScores"]] == list(match.state.names)
        assert [turn for turn, one in enumerate(play["playerScores"]) if one["winner"]] == [match.winner]
    uuids = [uuid.UUID(one["uuid"]) for kind in ("players", "games", "locations", "plays") for one in file[kind]]
    assert len(set(uuids)) == len(uuids)
    (alone,) = json.loads(cli("export", "told", "--format", "bgstats").out)["plays"]
    assert alone["uuid"] == file["plays"][-1]["uuid"]


def test_bgstats_dates_are_local_and_never_missing(cli, imported):
    imported(result("a", "Ann", "Bo"), result("b", "Ann", "Bo", started=None))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EET-2")
        time.tzset()
        plays = json.loads(cli("export", "--format", "bgstats").out)["plays"]
    time.tzset()
    assert [play["playDate"] for play in plays] == ["1970-01-01 14:00:00", "2031-05-17 20:30:00"]


@pytest.mark.parametrize("arguments", [["--format", "xls"], ["no", "--format", "csv"], ["no", "--format", "bgstats"]])
def test_an_unknown_format_or_match_prints_nothing(cli, arguments):
    done = cli("export", *arguments)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
