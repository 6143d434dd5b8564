"""The running totals and ratings, against counts made from the matches' own lines."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from openskill.models import PlackettLuce

from companion.history.statistics import statistics
from companion.log import Damaged, Log, summaries
from companion.log.database import FILE_NAME
from companion.log.rescue import rescue
from companion.rules import Match
from tests.history.support import generated, result
from tests.random_matches import played

NAMES = ["Ann", "Борис", "Cleo", "Дарина", "Eli"]


def season(game, matches):
    lot = random.Random(7)
    return [
        generated(game, lot.sample(NAMES, lot.randint(2, 4)), seed, day=lot.randint(1, 28), mistakes=0.05)
        for seed in range(matches)
    ]


def counted_by_hand(matches):
    """From lines and positions, where the product goes by the rules' events."""
    count = Counter()
    for match in matches:
        names = match.state.names
        count.update((name, "played") for name in names)
        count[names[match.winner], "won"] += 1
        count.update((names[match.winner], "ahead", name) for name in names if name != names[match.winner])
        for before, after in pairwise([Match.start(match.header).last, *match.history]):
            count.update(_of_one_step(names, after.line, before.state, after.state))
    return count


def _of_one_step(names, line, before, after):
    name = names[line["player"]] if line.get("player") is not None else None
    if line["do"] == "foul":
        yield name, "fouls"
    elif line["do"] == "roll" and "value" in line:
        yield name, "face", line["value"]
    elif line["do"] == "roll":
        yield name, "rolls"
        yield from [(name, "hits")] * (line["slot"] is not None)
    elif line["do"] == "move":
        for other, was, now in zip(names, before.pawns, after.pawns, strict=True):
            yield from [(name, "captures"), (other, "captured")] * max(0, now.count(0) - was.count(0))
    elif line["do"] == "reveal":
        for ball in before.crowded.balls:
            outcome = "won" if after.won[ball.player] > before.won[ball.player] else "lost"
            yield names[ball.player], f"battles_{outcome}"
            yield names[ball.player], outcome, before.known(ball).name


def reported(report):
    count = Counter()
    for player in report["players"]:
        name = player["name"]
        count.update({(name, what): n for what, n in player.items() if type(n) is int and what != "rating"})
        count.update({(name, "ahead", other["name"]): other["ahead"] for other in player["against"]})
        count.update({(name, "face", face): n for face, n in enumerate(player.get("die", {}).get("counts", ()), 1)})
        for record in player.get("bakugan", ()):
            count.update({(name, outcome, record["name"]): record[outcome] for outcome in ("won", "lost")})
    return +count


@pytest.mark.parametrize(("game", "matches"), [("ludo", 12), ("bakugan", 60)])
def test_statistics_equal_an_independent_count(cli, imported, game, matches):
    played_matches = season(game, matches)
    imported(*played_matches)
    (report,) = cli("stats", "--game", game, "--json").json
    assert report["matches"] == matches
    assert reported(report) == counted_by_hand(played_matches)

    (recent,) = cli("stats", "--game", game, "--since", "2031-05-15T00:00Z", "--json").json
    assert reported(recent) == counted_by_hand([one for one in played_matches if one.header["started"] > "2031-05-15"])


def test_ratings_are_the_librarys_whatever_the_order_of_arrival(log):
    matches, model = season("bakugan", 30), PlackettLuce()
    for match in matches:
        log.put(match)
        report = statistics(log, "bakugan")
    skill = {name: model.rating() for name in NAMES}
    for match in sorted(matches, key=lambda match: match.header["started"]):
        names = match.state.names
        ranks = [1 if turn == match.winner else 2 for turn in range(len(names))]
        skill |= {name: new for name, (new,) in zip(names, model.rate([[skill[n]] for n in names], ranks), strict=True)}
    expected = {name: round(1500 + 30 * (rating.mu - 25)) for name, rating in skill.items()}
    assert [(one["name"], one["rating"]) for one in report["players"]] == sorted(expected.items(), key=lambda x: -x[1])
    assert {one["name"]: one["trail"][-1][1] for one in report["players"]} == expected


def test_the_totals_follow_taps_undo_deletion_and_a_rebuild(log, data, tmp_path, monkeypatch):
    kept, tapped, deleted = season("bakugan", 3)
    log.put(kept)
    log.put(deleted)
    log.start(match := Match.start(tapped.header))
    for line in (*tapped.lines, {"do": "undo"}, {"do": "redo"}):
        log.append([line], match := played(match, line))
        assert statistics(log, "bakugan")["matches"] == 2 + (match.status == "over")
    everything = statistics(log, "bakugan")
    assert reported(everything) == counted_by_hand([kept, tapped, deleted])

    log.set_deleted(deleted.header["id"], True)
    with Log(tmp_path / "fresh") as fresh:
        fresh.put(tapped)
        fresh.put(kept)
        without = statistics(fresh, "bakugan")
    assert statistics(log, "bakugan") == without

    log.close()
    rescue(Damaged(data / FILE_NAME))
    monkeypatch.setattr(summaries, "VERSION", summaries.VERSION + 1)
    with Log(data) as rebuilt:
        assert statistics(rebuilt, "bakugan") == without
        rebuilt.set_deleted(deleted.header["id"], False)
        assert statistics(rebuilt, "bakugan") == everything


def test_a_replaced_match_leaves_nothing_behind(log):
    log.put(result("a", "Ann", "Bo"))
    statistics(log, "ludo")
    log.put(result("a", "Cleo", "Bo", started="2032-01-01T00:00:00Z"), replace=True)
    with_bo_once = [("Cleo", 1, 1), ("Bo", 1, 0)]
    players = statistics(log, "ludo")["players"]
    assert [(one["name"], one["played"], one["won"]) for one in players] == with_bo_once
    assert [len(one["trail"]) for one in players] == [2, 2]


def test_second_place_is_ahead_of_third_and_the_unplaced_are_level(log):
    log.put(result("a", "Ann", "Bo", "Cleo", "Di", places=[0, 2]))
    against = {
        one["name"]: {other["name"]: (other["ahead"], other["behind"]) for other in one["against"]}
        for one in statistics(log, "ludo")["players"]
    }
    assert against["Cleo"] == {"Ann": (0, 1), "Bo": (1, 0), "Di": (1, 0)}
    assert against["Bo"] == {"Ann": (0, 1), "Cleo": (0, 1)}


def test_a_newcomers_lucky_win_does_not_top_the_standings(log):
    for number in range(6):
        log.put(result(f"m{number}", "Ann", "Bo", winner=number % 2))
    log.put(result("z", "Cleo", "Ann"))
    last = statistics(log, "ludo")["players"][-1]
    assert (last["name"], last["provisional"], last["rating"] > 1500) == ("Cleo", True, True)


def test_the_command_draws_charts_for_a_person(cli, imported):
    assert "nothing to count" in cli("stats").out
    imported(*season("ludo", 1), *season("bakugan", 2))
    shown = cli("stats").out
    assert all(words in shown for words in ("LUDO", "BAKUGAN", "Head to head", "█", "Is this die fair?", "300 G"))


@pytest.mark.parametrize("flags", [("--game", "chess"), ("--since", "1/2/2031")])
def test_the_command_names_a_bad_flag(cli, flags):
    done = cli("stats", *flags)
    assert done.code == 2
    assert flags[0] in done.err
