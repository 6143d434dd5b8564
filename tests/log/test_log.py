import sqlite3
from contextlib import closing

import pytest

from companion.files import TooLarge, Unusable, limits
from companion.files.matchfile import read_matches
from companion.log import Log, NotSaved, Overtaken, Taken, Unknown, database, summaries
from companion.log.lineups import remembered
from companion.rules import Match
from tests.random_matches import bakugan_header, ludo_header, played, random_match
from tests.samples import ENTER, FOUL, LUDO, MATCHES, SAMPLES, SIX


def match(*lines, id="m", header=LUDO):
    return played(Match.start({**header, "id": id, "started": None}), *lines)


def exported(log):
    return "".join(log.export()).encode()


def test_each_commit_is_synced(log):
    assert (log.db.value("PRAGMA journal_mode"), log.db.value("PRAGMA synchronous")) == ("wal", 2)


def test_export_import_export_gives_the_same_bytes(log, tmp_path):
    for seed, header in enumerate([ludo_header(4), bakugan_header(3, "full")] * 2):
        log.put(random_match({**header, "id": f"№{seed}", "started": None}, seed, mistakes=0.2, most_lines=300))
    first = exported(log)
    assert all(word.encode() in first for word in ("undo", "correct", "Борис"))
    with Log(tmp_path) as other:
        for _, each in read_matches(first):
            other.put(each)
        assert exported(other) == first


def test_a_longer_copy_extends_and_a_shorter_adds_nothing(log):
    copies = [match(SIX), match(SIX), match(SIX, ENTER), match()]
    assert [log.put(copy) for copy in copies] == ["added", "known", "extended", "known"]
    assert log.match("m").lines == (SIX, ENTER)


@pytest.mark.parametrize(
    ("copy", "where"),
    [(match(SIX, FOUL, ENTER), "action 2"), (match(SIX, header={**LUDO, "rules": "german"}), "header")],
)
def test_a_differing_copy_is_refused_unless_it_is_to_replace(log, copy, where):
    log.put(match(SIX, ENTER))
    with pytest.raises(Taken, match=f"{where} differs"):
        log.put(copy)
    assert log.match("m").lines == (SIX, ENTER)
    assert log.put(copy, replace=True) == "replaced"
    assert (log.match("m").header, log.match("m").lines) == (copy.header, copy.lines)
    assert [one["lines"] for one in log.recent()] == [copy.length]


def test_the_current_match_is_the_one_last_acted_on_not_the_last_imported(log):
    log.start(match(id="a"))
    log.start(match(id="b"))
    log.append([SIX], match(SIX, id="a"))
    log.put(match(id="c"))
    assert log.current() == "a"
    assert [one["id"] for one in log.recent()] == ["a", "b", "c"]


def test_a_deleted_match_comes_back_whole(log):
    log.put(match(SIX))
    before = exported(log)
    log.set_deleted("m", True)
    assert (log.current(), log.recent(), exported(log), remembered(log)) == (None, [], b"", [])
    with pytest.raises(Unknown):
        log.match("m")
    log.set_deleted("m", False)
    assert exported(log) == before


def test_players_are_known_by_name_whatever_its_case(log):
    log.put(match(id="a"))
    log.put(match(id="b", header={"game": "ludo", "players": [{"name": "Cy"}, {"name": "АНА", "colour": "blue"}]}))
    players = {player["name"]: player for player in remembered(log)}
    assert [(name, player["played"]) for name, player in players.items()] == [("Cy", 1), ("Ана", 2), ("Bo", 1)]
    assert players["Ана"]["last"]["ludo"]["colour"] == "blue"


def test_two_writers_cannot_both_add_the_next_line(log, data):
    log.start(match())
    with Log(data) as other:
        other.append([SIX], match(SIX))
    assert log.db.changed_elsewhere()
    with pytest.raises(Overtaken):
        log.append([FOUL], match(FOUL))
    assert log.match("m").lines == (SIX,)


def test_a_busy_log_can_be_read_and_says_that_it_cannot_be_written(log, data, monkeypatch):
    monkeypatch.setattr(database, "WAIT_FOR_OTHER_WRITERS", 0.01)
    log.start(match())
    with log.db.writing(), Log(data) as other:
        assert other.current() == "m"
        with pytest.raises(NotSaved, match="another program is busy"):
            other.append([SIX], match(SIX))


def test_a_full_disk_keeps_lines_and_summary_in_step(log):
    log.start(match())
    log.db.run(f"PRAGMA max_page_count = {log.db.value('PRAGMA page_count')}")
    long = {**FOUL, "note": "x" * 50_000}
    with pytest.raises(NotSaved, match="disk is full"):
        log.append([SIX, long], match(SIX, long))
    assert (log.match("m").length, log.recent()[0]["lines"]) == (0, 0)
    log.append([SIX], match(SIX))


@pytest.mark.parametrize(("limit", "value"), [("LINE", 1000), ("MATCH_SIZE", 1000), ("MATCH_LINES", 1)])
def test_nothing_is_stored_that_could_not_be_imported(log, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    log.put(match(SIX))
    long = {**FOUL, "note": "x" * 1000}
    with pytest.raises(TooLarge):
        log.append([long], match(SIX, long))


def test_a_match_that_a_corrected_rule_refuses_keeps_its_lines_and_winner(data, tmp_path, monkeypatch):
    won = random_match({**bakugan_header(), "id": "m", "started": None}, 1)
    with Log(data) as log:
        log.put(won)
        log.db.run(
            "UPDATE lines SET line = replace(line, 'reveal', 'redo')"
        )  # as if battles were now settled otherwise
    monkeypatch.setattr(summaries, "VERSION", summaries.VERSION + 1)
    with Log(data) as log, Log(tmp_path) as other:
        opened = log.match("m")
        assert (opened.length, opened.winner, log.recent()[0]["disputed"]) == (won.length, won.winner, True)
        other.put(next(read_matches(exported(log)))[1])
        assert (exported(other), other.match("m").winner) == (exported(log), won.winner)


def test_a_newer_log_is_refused_by_name_and_left_alone(data):
    with Log(data) as log:
        log.db.run("PRAGMA user_version = 99")
    before = log.db.path.read_bytes()
    with pytest.raises(Unusable, match="this log has format 99"):
        Log(data)
    assert log.db.path.read_bytes() == before


def test_a_log_of_format_1_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as old:
        old.executescript((SAMPLES / "log-1.sql").read_text(encoding="utf-8"))
    with Log(tmp_path) as log:
        assert exported(log) == MATCHES.read_bytes()
        assert log.match("sample-ludo").ruling()["pawns"] == [[0, 0, 0, 5], [0, 0, 0, 0]]
        assert [player["name"] for player in remembered(log)] == ["Ана", "Bo"]
        assert len(log.pieces.all()) == 5
        log.append([FOUL], played(log.match("sample-ludo"), FOUL))
