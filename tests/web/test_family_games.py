"""Draws, six players, the page's die and a child's counting, from the table through to statistics and exports."""

import csv
import io
import random
from statistics import mean

import pytest

from companion.history import durations
from companion.log import Log
from companion.rules import BOARDS, LUDO_PRESETS, Match
from companion.rules.ranking import result_of
from tests.random_matches import NAMES, ludo_header, played, random_match
from tests.rules.support import move, roll


def start(host, header, *lines):
    match = host.post("/api/matches", json=header).json()["id"]
    for line in lines:
        assert host.post(f"/api/matches/{match}/actions", json=line).status_code == 200, line
    return match


def players(host):
    return {one["name"]: one for one in host.get("/api/stats/ludo").json()["players"]}


def test_a_draw_is_no_win_and_reaches_every_export(host):
    start(host, ludo_header(3, pawns=1), {"do": "position", "pawns": [[5], [2], [5]]}, {"do": "finish"})
    (listed,) = host.get("/api/history").json()["matches"]
    assert (listed["status"], listed["winner"], [one["place"] for one in listed["players"]]) == (
        "over",
        None,
        [1, 3, 1],
    )
    assert host.get("/api/matches").json()[0]["ranks"] == [1, 3, 1]

    ann, boris, cleo = map(players(host).get, NAMES[:3])
    assert host.get("/api/stats/ludo").json()["matches"] == 1
    assert [(one["played"], one["won"], one.get("drawn")) for one in (ann, boris)] == [(1, 0, 1), (1, 0, None)]
    assert ann["rating"] == cleo["rating"] > 1500 > boris["rating"]
    assert {one["name"]: (one["ahead"], one.get("level")) for one in ann["against"]} == {
        "Борис": (1, None),
        "Cleo": (0, 1),
    }

    rows = csv.DictReader(io.StringIO(host.get("/api/export?format=csv").content.decode("utf-8-sig")))
    assert [(row["status"], row["winner"], row["place"]) for row in rows] == [("over", "", place) for place in "131"]
    (play,) = host.get("/api/export?format=bgstats").json()["plays"]
    assert (play["ignored"], [one["winner"] for one in play["playerScores"]]) == (False, [True, False, True])


def test_a_typed_result_has_up_to_six_players_and_shared_places(host):
    result = {"game": "ludo", "players": [{"name": name} for name in NAMES], "ranks": [1, 2, 2, 3, 4, 4]}
    assert host.post("/api/results", json=result).status_code == 201
    (listed,) = host.get("/api/history").json()["matches"]
    assert (listed["winner"], [one["place"] for one in listed["players"]]) == (0, [1, 2, 2, 4, 5, 5])
    assert host.post("/api/results", json=result | {"game": "bakugan"}).status_code == 422


def test_any_places_can_be_declared():
    dice = random.Random(0)
    for _ in range(200):
        given = [dice.randint(1, 4) for _ in range(dice.randint(2, 4))]
        ranks = [1 + sum(other < rank for other in given) for rank in given]
        assert played(Match.start(ludo_header(len(ranks))), result_of(ranks)).state.ranks == ranks
    assert result_of([2, 1, 2]) == {"do": "result", "winner": 1}


def test_the_only_move_plays_itself_once_and_is_undone_with_its_roll(host):
    match = start(host, ludo_header(pawns=2) | {"auto_move": True})
    actions, tap = f"/api/matches/{match}/actions", {**roll(0, 6), "source": "tap"}
    for _ in range(2):
        assert host.post(actions, json={**tap, "after": 0, "key": "six"}).json()["pawns"] == [[0, 1], [0, 0]]
    assert host.post(actions, json={"do": "undo"}).json()["legal"] == []
    assert host.post(actions, json=roll(0, 6)).json()["legal"] == [[0, 1]], "a script's roll is left to the script"
    host.post(actions, json=move(0, 0, 1))
    assert host.post(actions, json=tap).json()["legal"] == [[0, 1], [1, 7]]


def test_the_pages_die_is_not_tested_as_a_real_one(host):
    match = start(host, ludo_header(), {**roll(0, 2), "page_die": True}, roll(1, 3))
    assert host.get("/api/stats/ludo").json()["die"]["counts"] == [0, 0, 1, 0, 0, 0]
    assert host.get(f"/api/matches/{match}/replay").json()["die"]["rolls"] == 1


def test_counting_is_kept_by_the_week_and_a_slip_is_no_foul(host):
    header = ludo_header(pawns=1) | {"auto_move": True, "players": [{"name": "Ann", "learning": True}, {"name": "Bo"}]}
    out = (roll(0, 6), move(0, 0, 1), {**roll(0, 3), "source": "tap"})
    slips = [{**move(0, 1, to), "do": "slip"} for to in (5, 2)]
    start(host, header | {"started": "2031-05-14T12:00:00Z"}, *out, *slips, move(0, 1, 4))
    start(host, header | {"started": "2031-05-16T12:00:00Z"}, *out, move(0, 1, 4))
    start(host, header | {"started": "2031-05-21T12:00:00Z"}, *out, {**move(0, 0, 1), "do": "slip"}, move(0, 1, 4))
    ann = players(host)["Ann"]
    assert ann["fouls"] == 0
    assert ann["counting"] == [
        {"week": "2031-05-12", "moves": 2, "right": 1},
        {"week": "2031-05-19", "moves": 1, "right": 1},
    ]
    told = [played(Match.start(header), *out, slip).events[0] for slip in slips]
    assert [(one.code, one.params["count"], one.params["path"]) for one in told] == [
        ("ludo.slip.too_far", 1, [2, 3, 4]),
        ("ludo.slip.too_short", 2, [2, 3, 4]),
    ]


@pytest.mark.parametrize(("board", "seated", "pawns"), [("ring40", 2, 4), ("travel52", 4, 2), ("ring40", 3, 1)])
def test_the_usual_length_fits_boards_that_it_was_not_fitted_to(board, seated, pawns):
    headers = [ludo_header(seated, rules, board, pawns=pawns) for rules in LUDO_PRESETS] * 8
    matches = [random_match(header, seed) for seed, header in enumerate(headers)]
    rolls = mean(sum(line["do"] == "roll" for line in match.lines) for match in matches)
    assert durations.usual_rolls(BOARDS[board].first_goal, seated, pawns) == pytest.approx(rolls, rel=0.3)


def test_the_usual_time_follows_the_tables_own_pace(host, data):
    def minutes():
        return host.get("/api/games/ludo/minutes?steps=41&steps=49").json()

    assert (minutes()["41"]["2"], list(minutes()["49"])) == ([4, 8, 13, 17], list("23456"))
    with Log(data) as log:
        log.put(random_match(ludo_header() | {"id": "brisk"}, seed=0))
    assert minutes()["41"]["2"] == [2, 4, 7, 9]
