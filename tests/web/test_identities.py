"""A player and a piece each have one id, so that what is put right in one place is right everywhere."""

from contextlib import ExitStack
from itertools import count

import pytest
from starlette.testclient import TestClient

from companion.table.room import Room
from companion.web.app import create_app
from tests.samples import FOUL, LUDO, as_file

EMBER = {"name": "Ember", "attribute": "pyrus", "g": 1050}
TO_BATTLE = [
    {"do": "gate", "player": 0, "slot": 2},
    {"do": "roll", "player": 0, "slot": 2},
    {"do": "roll", "player": 1, "slot": 2},
]
_minutes = count()


@pytest.fixture
def elsewhere(tmp_path):
    with ExitStack() as stack:
        room = stack.enter_context(Room(tmp_path / "elsewhere", {"mat": "off"}))
        yield stack.enter_context(TestClient(create_app(room), "http://127.0.0.1:8750", client=("127.0.0.1", 1)))


def result(*names, **more):
    started = f"2031-05-17T18:{next(_minutes) % 60:02}:00Z"
    return {"game": "ludo", "players": [{"name": name} for name in names], "winner": 0, "started": started, **more}


def enter(host, *names, **more):
    return host.post("/api/results", json=result(*names, **more)).raise_for_status().json()["id"]


def roster(host):
    return {one["name"]: f"/api/roster/{one['id']}" for one in host.get("/api/roster").json()}


def merge(host, name, into):
    return host.post(f"{roster(host)[name]}/merge", json={"into": roster(host)[into].split("/")[-1]})


def wins(host):
    return {one["name"]: (one["won"], one["played"]) for one in host.get("/api/stats/ludo").json()["players"]}


def carry_over(host, elsewhere):
    elsewhere.post("/api/import", content=host.get("/api/export").content).raise_for_status()
    assert elsewhere.get("/api/stats/ludo").json() == host.get("/api/stats/ludo").json()
    assert elsewhere.get("/api/export").content == host.get("/api/export").content


def start(host, header, *lines):
    match = host.post("/api/matches", json=header).raise_for_status().json()["id"]
    act(host, match, *lines)
    return match


def act(host, match, *lines):
    for line in lines:
        host.post(f"/api/matches/{match}/actions", json=line).raise_for_status()


def bakugan(*team):
    return {"game": "bakugan", "players": [{"name": "Ana", "bakugan": [*team, {}, {}, {}][:3]}, {"name": "Bo"}]}


def reveal(winner):
    return {"do": "reveal", "winner": winner}


def collect(host, facts, **more):
    return host.post("/api/collection", json={"kind": "bakugan", "owner": "Ana", **facts, **more}).json()["id"]


def collection(host):
    return [piece["name"] for piece in host.get("/api/collection").json()]


def team_again(host, match):
    return [one for one in host.get(f"/api/matches/{match}/players").json()[0]["bakugan"] if one]


def test_every_header_and_typed_result_carries_the_players_ids(host):
    start(host, LUDO)
    enter(host, "ана", "BO")
    played, typed = ([player["id"] for player in one["header"]["players"]] for one in host.get("/api/matches").json())
    assert played == typed == [roster(host)[name].split("/")[-1] for name in ("Ана", "Bo")]


def test_renames_and_merges_travel_in_an_export(host, elsewhere):
    no_ids = {"game": "ludo", "players": [{"name": "Ana"}, {"name": "Bobby"}]}
    host.post("/api/import", content=as_file(no_ids, {"do": "result", "winner": 1}))
    enter(host, "Ana", "Bo")
    carry_over(host, elsewhere)
    host.patch(roster(host)["Ana"], json={"name": "Anna"})
    bobby = roster(host)["Bobby"]
    merge(host, "Bobby", "Bo")
    enter(host, "Anna", "Bo")
    enter(host, "Ana", "Bobby")
    host.post("/api/import", content=as_file(no_ids, {"do": "result", "winner": 0}))
    assert wins(host) == {"Anna": (2, 3), "Ana": (2, 2), "Bo": (1, 5)}
    carry_over(host, elsewhere)
    host.post(f"{bobby}/separate")
    carry_over(host, elsewhere)


def test_an_older_export_takes_no_rename_back(host):
    enter(host, "Ana", "Bo")
    host.patch(roster(host)["Ana"], json={"name": "Anna"})
    older = host.get("/api/export").content
    host.patch(roster(host)["Anna"], json={"name": "Анна"})
    assert host.post("/api/import", content=older).json()["known"] == 1
    assert wins(host) == {"Анна": (1, 1), "Bo": (0, 1)}


def test_a_typo_in_a_deleted_result_can_be_removed_or_merged_and_comes_back_with_it(host):
    first, second = enter(host, "Anan", "Bo"), enter(host, "Boo", "Bo")
    for match in (first, second):
        host.delete(f"/api/matches/{match}")
    assert (host.delete(roster(host)["Anan"]).status_code, merge(host, "Boo", "Bo").status_code) == (204, 204)
    assert list(roster(host)) == ["Bo"]
    for match in (first, second):
        host.post(f"/api/matches/{match}/restore")
    assert wins(host) == {"Anan": (1, 1), "Boo": (1, 1), "Bo": (0, 2)}


def test_a_result_that_is_saved_again_is_stored_once_as_it_was_last_sent(host):
    assert len({enter(host, "Ana", name, key="k", started=None) for name in ("Bo", "Bo", "Cleo")}) == 1
    assert wins(host) == {"Ana": (1, 1), "Cleo": (0, 1)}


def test_a_typed_result_and_a_matchs_day_can_be_changed_here_and_thereby_elsewhere(host, elsewhere):
    typed, played = enter(host, "Anan", "Bo", "Cleo"), start(host, LUDO, FOUL, {"do": "result", "winner": 1})
    carry_over(host, elsewhere)
    older = host.get("/api/export").content
    assert host.put(f"/api/results/{typed}", json=result("Bo", "Ана")).status_code == 204
    assert host.put(f"/api/results/{played}", json=result("Bo", "Ана")).status_code == 422
    assert host.patch(f"/api/matches/{played}", json={"started": "2020-02-02T20:00:00Z"}).status_code == 204
    host.post("/api/import", content=older).raise_for_status()
    assert (wins(host), list(roster(host))) == ({"Bo": (2, 2), "Ана": (0, 2)}, ["Bo", "Ана"])
    assert [one["id"] for one in host.get("/api/history?until=2021-01-01").json()["matches"]] == [played]
    carry_over(host, elsewhere)


def test_a_result_changed_in_both_logs_is_refused_whichever_changed_it_more_often(host, elsewhere):
    typed = enter(host, "Ana", "Bo")
    carry_over(host, elsewhere)
    host.put(f"/api/results/{typed}", json=result("Bo", "Ana")).raise_for_status()
    for day in ("02", "03"):
        elsewhere.patch(f"/api/matches/{typed}", json={"started": f"2020-02-{day}T20:00:00Z"}).raise_for_status()
    assert host.post("/api/import", content=elsewhere.get("/api/export").content).is_client_error
    assert wins(host) == {"Bo": (1, 1), "Ana": (0, 1)}


def test_a_changed_result_keeps_what_the_form_does_not_ask(host, elsewhere):
    kept = {"id": "cup", "rules": "german", "board": "ring40", "venue": "Grandma's"}
    header = {"game": "ludo", **kept, "players": [{"name": "Ana"}, {"name": "Bo"}]}
    host.post("/api/import", content=as_file(header, {"do": "result", "winner": 0}))
    carry_over(host, elsewhere)
    host.put("/api/results/cup", json=result("Bo", "Ana", "Cleo")).raise_for_status()
    assert host.get("/api/matches").json()[0]["header"].items() >= kept.items()
    carry_over(host, elsewhere)
    host.put("/api/results/cup", json=result("Bo", "Ana", game="bakugan")).raise_for_status()


def test_a_match_lasts_as_long_as_it_was_played(host):
    week = 7 * 24 * 3600
    times = [(FOUL, 60), ({"do": "pause"}, 120), ({"do": "resume"}, 420), (FOUL, 480), ({"do": "undo"}, week)]
    start(host, LUDO, *({**line, "t": t} for line, t in times), {"do": "result", "winner": 0, "t": week + 30})
    assert host.get("/api/history").json()["matches"][0]["seconds"] == 210


@pytest.mark.parametrize("given", ["its id", "its facts"])
def test_a_corrected_bakugan_plays_the_next_match_as_corrected(host, given):
    piece = collect(host, EMBER)
    match = start(host, bakugan({"piece": piece} if given == "its id" else EMBER))
    assert host.get("/api/table").json()["match"]["view"]["teams"][0]["bakugan"][0] == EMBER
    corrected = {**EMBER, "name": "Embers", "g": 150}
    host.put(f"/api/collection/{piece}", json={"kind": "bakugan", "owner": "Ana", **corrected})
    assert host.get("/api/players").json()[0]["last"]["bakugan"]["bakugan"][0] == {**corrected, "piece": piece}
    assert team_again(host, match) == [{**corrected, "piece": piece}]
    host.delete(f"/api/collection/{piece}")
    assert team_again(host, match) == []


def battles(host):
    ana = next(one for one in host.get("/api/stats/bakugan").json()["players"] if one["name"] == "Ana")
    return ana["bakugan"]


@pytest.mark.parametrize("change", [{"g": 150}, {"name": "Embers", "attribute": "haos"}])
def test_a_corrected_bakugan_keeps_its_battles_and_its_namesake_has_its_own(host, change):
    twin = {**EMBER, "g": 500}
    piece, other = collect(host, EMBER), collect(host, twin)
    start(host, bakugan(), *TO_BATTLE, {"do": "name", "player": 0, **EMBER, "piece": piece}, reveal(0))
    host.put(f"/api/collection/{piece}", json={"kind": "bakugan", "owner": "Ana", **EMBER, **change})
    for fighter in (piece, other):
        start(host, bakugan({"piece": fighter}), *TO_BATTLE, {"do": "name", "player": 0, "bakugan": 0}, reveal(1))
    assert battles(host) == [{**EMBER, **change, "won": 1, "lost": 1}, {**twin, "won": 0, "lost": 1}]


def test_another_collections_ids_are_not_taken_for_this_ones(host, elsewhere):
    match = start(host, bakugan({"piece": collect(host, EMBER)}), *TO_BATTLE)
    act(host, match, {"do": "name", "player": 0, "bakugan": 0}, reveal(0))
    collect(elsewhere, {"name": "Other", "attribute": "haos", "g": 1})
    elsewhere.post("/api/import", content=host.get("/api/export").content)
    assert team_again(elsewhere, match) == [EMBER]
    assert battles(elsewhere) == battles(host) == [{**EMBER, "won": 1, "lost": 0}]


def test_a_bakugan_that_was_mistyped_in_a_battle_leaves_the_collection_and_the_team(host):
    match = start(host, bakugan(), *TO_BATTLE)
    for name in ("Embre", "Ember"):
        facts = {**EMBER, "name": name}
        act(host, match, {"do": "name", "player": 0, **facts, "piece": collect(host, facts, match=match)})
    assert collection(host) == [one["name"] for one in team_again(host, match)] == ["Ember"]
    for line, left in (("undo", ["Embre"]), ("undo", []), ("redo", ["Embre"])):
        act(host, match, {"do": line})
        assert collection(host) == left


def test_pieces_follow_their_owner(host):
    enter(host, "Bo", "Ana")
    enter(host, "Bobby", "Ana")
    host.post("/api/collection/import", content="name,owner,attribute,g\nA,bo,haos,1\nB,Bobby,haos,1\nC,Shop,haos,1")
    host.patch(roster(host)["Bo"], json={"name": "Борис"})
    merge(host, "Bobby", "Борис")
    assert [piece["owner"] for piece in host.get("/api/collection").json()] == ["Борис", "Борис", "Shop"]
    assert host.post("/api/collection/import", content=host.get("/api/collection/export").content).json()["added"] == 0
    assert "Shop" not in roster(host)


def test_a_script_that_counts_the_header_makes_nobody_else_stale(host):
    path = f"/api/matches/{start(host, LUDO)}/actions"
    assert [host.post(path, json={**FOUL, "after": 1}).status_code for _ in range(3)] == [200, 409, 409]
    assert host.get("/api/table").json()["match"]["after"] == 1
    assert host.post(path, json={**FOUL, "player": 1, "after": 1}).status_code == 200
    assert host.post(path, json={**FOUL, "after": 3}).status_code == 200
