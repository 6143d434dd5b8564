"""The computer is at the table, but is nobody in the log."""

import json

from companion.history.statistics import statistics
from companion.log import Log
from companion.log.lineups import identified, remembered
from companion.rules import Match
from tests.advice.support import header, match_of

ROBO = "Robo", "hard"


def finished(log, day, *players, places):
    table = header(*players, id=f"m{day}", started=f"2026-01-0{day}T10:00:00Z")
    log.put(match_of(table, {"do": "result", "winner": places[0], "places": places}))


def standings(log):
    return {one["name"]: (one["rating"], one["won"], one["played"]) for one in statistics(log, "ludo")["players"]}


def test_matches_against_it_are_counted_and_not_rated(log):
    finished(log, 1, "Ana", ROBO, places=[0])
    finished(log, 2, "Ana", "Boris", ROBO, places=[2])
    assert standings(log) == {"Ana": (None, 1, 2), "Boris": (None, 0, 1)}
    assert statistics(log, "ludo")["matches"] == 2


def test_people_at_its_table_are_rated_as_if_it_were_not_there(log, tmp_path):
    finished(log, 1, "Ana", ROBO, "Boris", places=[1, 2, 0])
    with Log(tmp_path) as other:
        finished(other, 1, "Ana", "Boris", places=[1, 0])
        assert [one[0] for one in standings(log).values()] == [one[0] for one in standings(other).values()]
    assert standings(log)["Boris"][0] > 1500 > standings(log)["Ana"][0]


def test_it_is_in_no_list_and_takes_nobodys_name(log):
    finished(log, 1, "Ana", ROBO, ROBO, places=[1])
    log.set_deleted("m1", True)
    log.set_deleted("m1", False)
    log.players.index_names()
    assert [one["name"] for one in log.players.all()] == [one["name"] for one in remembered(log)] == ["Ana"]
    finished(log, 2, "Ana", "Robo", places=[1])
    assert standings(log)["Robo"][1:] == (1, 1)


def test_it_stays_the_computer_in_another_log_after_a_rename(log, tmp_path):
    log.put(match_of(identified(log, header("Ana", ROBO, id="m")), {"do": "result", "winner": 1}))
    log.players.rename(log.players.named("Ana"), "Anna")
    first, *lines = map(json.loads, "".join(log.export()).splitlines())
    with Log(tmp_path) as other:
        other.put(Match.replay(first, lines))
        assert standings(other) == {"Anna": (None, 0, 1)}
