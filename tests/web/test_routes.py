import json
import mimetypes
import re
from threading import Event
from types import SimpleNamespace

import pytest

from companion.files import limits
from companion.log import Log
from companion.rules import Match
from companion.table import parts
from companion.table.links import Demo
from companion.web.app import create_app
from tests.samples import BAKUGAN, COLLECTION, ENTER, FOUL, LUDO, SIX, as_file
from tests.support import ROOT

ACTIONS = "/api/matches/m/actions"
LIVE = "ws://127.0.0.1:8750/api/live"


@pytest.fixture
def playing(host):
    assert host.post("/api/matches", json={**LUDO, "id": "m"}).status_code == 201
    return host


def lines(client):
    return [json.loads(line) for line in client.get("/api/matches/m/export").text.splitlines()]


def test_the_routes_rule_as_the_command_does(host, cli, tmp_path):
    (path := tmp_path / "match.jsonl").write_bytes(as_file(LUDO, SIX, SIX, ENTER))
    started = host.post("/api/matches", json=LUDO).json()
    at = f"/api/matches/{started.pop('id')}"
    answers = [host.post(f"{at}/actions", json=line) for line in (SIX, SIX, ENTER)]
    assert [answer.status_code for answer in answers] == [200, 409, 200]
    assert [started, *(answer.json() for answer in answers)] == cli("referee", path, "--json").json
    assert host.get(at).json() == answers[-1].json()
    assert host.get(f"{at}/export").text == cli("export").out
    assert [step["line"] for step in host.get(f"{at}/steps").json()] == [SIX, ENTER]


def test_a_stored_header_depends_on_nothing_else(playing):
    header = lines(playing)[0]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", header["started"])
    assert (header["format"], header["board"], header["switches"]["pair_stops"]) == (1, "cross40", "landing")


def test_after_and_key_act_once_and_are_not_stored(playing):
    sent = [{"after": 0, "key": "a"}, {"after": 0, "key": "a"}, {"after": 0, "key": "b"}, {"after": 1, "own": [1]}]
    answers = [playing.post(ACTIONS, json={**FOUL, **fields}) for fields in sent]
    assert [answer.status_code for answer in answers] == [200, 200, 409, 200]
    assert answers[2].json().items() >= {"ok": False, "code": "table.stale", "rule": "L0", "turn": 0}.items()
    assert lines(playing)[1:] == [FOUL, {**FOUL, "own": [1]}]


def test_a_double_tap_on_start_makes_one_match(host):
    first, second = (host.post("/api/matches", json={**LUDO, "key": "k"}).json() for _ in range(2))
    assert first == second
    assert len(host.get("/api/matches").json()) == 1


def test_a_taken_id_starts_nothing(playing):
    assert playing.post("/api/matches", json={**BAKUGAN, "id": "m"}).status_code == 409
    assert lines(playing)[0]["game"] == "ludo"


UNUSABLE = {
    "empty": (b"", 400),
    "not JSON": (b"{do: roll}", 400),
    "not text": (b'{"do": "\xff"}', 400),
    "a list": (b"[]", 400),
    "NaN": (b'{"do": "foul", "player": 0, "t": NaN}', 400),
    "deep": (b'{"do": "foul", "player": 0, "x": ' + b"[" * 40 + b"]" * 40 + b"}", 413),
    "large": (as_file({**FOUL, "x": " " * 50}).replace(b" ", b" " * 2000), 413),
    "large, unannounced": (iter([as_file(FOUL), b" " * limits.REQUEST]), 413),
    "no verb": (b"{}", 422),
    "a bad value": (as_file({**SIX, "value": 7}), 422),
    "a header in disguise": (as_file({**SIX, "game": "ludo"}), 422),
    "a bad after": (as_file({**SIX, "after": "soon"}), 422),
    "a long key": (as_file({**SIX, "key": "k" * 129}), 422),
}


@pytest.mark.parametrize(("body", "status"), UNUSABLE.values(), ids=UNUSABLE)
def test_an_unusable_action_is_explained_and_changes_nothing(playing, body, status):
    answer = playing.post(ACTIONS, content=body)
    assert (answer.status_code, answer.json()["ok"], answer.json()["code"]) == (status, False, "table.unusable")
    assert len(lines(playing)) == 1


@pytest.mark.parametrize("path", ["/api/matches/x", "/api/matches/x/export", "/docs", "/languages/xx.json"])
def test_what_is_not_there(host, path):
    assert (host.get(path).status_code, host.get(path).json()["code"]) == (404, "table.not_found")


def test_a_match_that_todays_rules_dispute_says_so(host, data):
    with Log(data) as log:
        log.put(Match.replay({**LUDO, "id": "m"}, [ENTER], winner=1))
    ruling = host.get("/api/matches/m").json()
    assert (ruling["winner"], ruling["disputed"][0]["line"]) == (1, 0)


def test_the_live_channel_sends_the_whole_table_at_each_change(playing):
    playing.post("/api/matches", json={**BAKUGAN, "id": "other"})
    with playing.websocket_connect(LIVE) as live:
        assert live.receive_json()["match"]["id"] == "other"
        playing.post(ACTIONS, json=SIX)
        heard = live.receive_json()
        assert heard == playing.get("/api/table").json()
        assert [heard["match"][field] for field in ("id", "after", "last")] == ["m", 1, SIX]
        playing.post("/api/matches/other/show")
        assert live.receive_json()["match"]["id"] == "other"


def test_the_live_channel_shows_signs_of_life(host, monkeypatch):
    monkeypatch.setattr("companion.web.live.HEARTBEAT", 0.01)
    with host.websocket_connect(LIVE) as live:
        assert live.receive_json() == live.receive_json()


def test_an_answer_to_a_call_that_is_gone(playing):
    assert playing.post("/api/answer", json={"call": "old", "choice": 0}).status_code == 409


def test_unfinished_matches_and_their_players_are_remembered(playing):
    playing.post("/api/matches", json={**BAKUGAN, "id": "done"})
    playing.post("/api/matches/done/actions", json={"do": "result", "winner": 1})
    assert [(one["id"], one["winner"]) for one in playing.get("/api/matches").json()] == [("done", 1), ("m", None)]
    assert [one["id"] for one in playing.get("/api/matches?unfinished=true").json()] == ["m"]
    assert [set(player["last"]) for player in playing.get("/api/players").json()] == [{"ludo", "bakugan"}] * 2


def test_a_match_started_during_a_demo_is_a_real_one(host, cli, monkeypatch):
    monkeypatch.setattr(parts, "DEMOS", {"ludo": Demo(LUDO, "camera", lambda *_: SimpleNamespace(run=Event.wait))})
    assert host.post("/api/demo", json={"game": "chess"}).status_code == 422
    host.post("/api/demo", json={"game": "ludo"})
    demo = host.get("/api/table").json()
    assert host.post(f"/api/matches/{demo['match']['id']}/actions", json=SIX).status_code == 200
    host.post("/api/matches", json={**LUDO, "id": "m"})
    assert (demo["demo"], host.get("/api/table").json()["demo"]) == ("ludo", None)
    assert [one["id"] for one in cli("matches", "--json").json] == ["m"]


def test_the_collection(host):
    def imported(content):
        return host.post("/api/collection/import", content=content).json()

    assert "line 7" in imported(COLLECTION.read_bytes() + b"gate,Bad,,,,much")["message"]
    assert imported(COLLECTION.read_bytes()) == {"added": 5, "known": 0}
    assert imported(COLLECTION.read_text("utf-8").encode("cp1251")) == {"added": 0, "known": 5}
    first, second, *rest = host.get("/api/collection").json()
    assert host.post("/api/collection", json=first).json() == first
    assert host.put(f"/api/collection/{first['id']}", json=second).status_code == 409
    assert host.put(f"/api/collection/{first['id']}", json={**first, "attribute": "plasma"}).status_code == 422
    host.put(f"/api/collection/{first['id']}", json={**first, "g": 410})
    assert [host.delete(f"/api/collection/{second['id']}").status_code for _ in range(2)] == [204, 404]
    assert host.get("/api/collection").json() == [{**first, "g": 410}, *rest]


def test_scripts_keep_their_type_whatever_the_system_says(app, host):
    mimetypes.add_type("text/plain", ".js")
    create_app(app.state.room)
    script = re.search(r'src="(.*?\.js)"', host.get("/").text)[1]
    assert host.get(script).headers["content-type"].startswith("text/javascript")


def test_the_openapi_document_has_every_documented_route(host):
    document = host.get("/openapi.json").json()
    described = {f"{method.upper()} {path}" for path, methods in document["paths"].items() for method in methods}
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    documented = re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) /api/[^`?]*)", manual)

    def shapes(routes):
        return {re.sub(r"\{.*?\}", "{}", route) for route in routes}

    assert shapes(documented) <= shapes(described)
    assert "#/$defs/" not in json.dumps(document)
