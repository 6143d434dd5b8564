"""Renaming and merging players."""

import pytest

from companion.history.statistics import statistics
from companion.log import Log, Taken, Unknown
from companion.log.lineups import remembered
from tests.history.support import result


def wins(log):
    return {one["name"]: (one["won"], one["played"]) for one in statistics(log, "ludo")["players"]}


def test_a_renamed_player_keeps_id_and_matches_and_frees_the_old_name(log):
    log.put(result("a", "Ann", "Bo"))
    ann, stored = log.players.named("ann"), log.match("a").header
    log.players.rename(ann, "Анна")
    assert log.match("a").header == stored
    log.put(result("b", "анна", "Bo"))
    log.put(result("c", "Ann", "Bo"))
    assert wins(log) == {"Анна": (2, 2), "Ann": (1, 1), "Bo": (0, 3)}
    assert log.players.named("Анна") == ann


def test_a_name_belongs_to_one_player_at_a_time(log):
    log.put(result("a", "Ann", "Bo"))
    ann, bo = map(log.players.named, ("Ann", "Bo"))
    with pytest.raises(Taken):
        log.players.rename(bo, "ANN")
    log.players.rename(ann, "Anna")
    log.players.rename(bo, "Ann")
    assert log.players.named("Ann") == bo


def test_a_merge_counts_as_one_player_all_along_and_can_be_taken_back(log, tmp_path):
    with Log(tmp_path / "as if") as one_name:
        for match_id, name, winner in (("a", "Ann", 0), ("b", "Anna", 1), ("c", "Anna", 0)):
            log.put(result(match_id, name, "Bo", winner=winner))
            one_name.put(result(match_id, "Ann", "Bo", winner=winner))
        apart, anna = statistics(log, "ludo"), log.players.named("Anna")
        log.players.merge(anna, log.players.named("Ann"))
        assert statistics(log, "ludo") == statistics(one_name, "ludo")
    assert [one["name"] for one in log.players.all()[0]["merged"]] == ["Anna"]
    log.players.separate(anna)
    assert statistics(log, "ludo") == apart


def test_a_merge_holds_for_later_matches_and_through_further_merges(log):
    for name in ("A", "B", "C"):
        log.put(result(name, name, "Zed"))
    a, b, c = map(log.players.named, "ABC")
    log.players.merge(a, b)
    log.players.merge(b, c)
    log.players.merge(c, a)
    log.put(result("later", "A", "Zed"))
    assert wins(log) == {"C": (4, 4), "Zed": (0, 4)}


def test_two_who_have_played_each_other_are_two_people(log):
    log.put(result("a", "Ann", "Bo"))
    with pytest.raises(Taken):
        log.players.merge(log.players.named("Ann"), log.players.named("Bo"))
    log.put(result("b", "Ann", "ann"))
    assert wins(log) == {"Ann": (2, 2), "Bo": (0, 1), "ann (2)": (0, 1)}


def test_only_a_player_with_no_match_can_be_removed(log):
    log.put(result("a", "Ann", "Bo"))
    cleo = log.players.invite("Cleo")
    assert [one["name"] for one in remembered(log)] == ["Ann", "Bo", "Cleo"]
    log.players.remove(cleo)
    with pytest.raises(Unknown):
        log.players.rename(cleo, "Clea")
    with pytest.raises(Taken):
        log.players.remove(log.players.named("Ann"))
