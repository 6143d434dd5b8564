"""What a phone may not do, and what it reads when it is turned away."""

import pytest
from starlette.testclient import TestClient

from companion.club.collector import store
from companion.club.protocol import Copy
from companion.files.jsonl import read_json
from companion.languages import FOLDER
from companion.web.lan import Door
from tests.history.support import match_file, result
from tests.samples import LUDO, SIX

BULGARIAN = {"accept-language": "fr-CH, bg-BG;q=0.9, en;q=0.8"}
WORDS = read_json(FOLDER / "bg.json")
RESULT = {"game": "ludo", "players": [{"name": "A"}, {"name": "B"}], "winner": 0}


def test_a_phone_cannot_touch_a_match_that_the_club_collected(log, host, phone):
    store(log, "window", Copy(id="a", revision=1, file=match_file(result("a", "Ann", "Bo"))))
    log.put(result("ours", "Ann", "Bo"))
    assert phone.post("/api/matches/a/actions", json={"do": "undo"}).status_code == 403
    assert phone.post("/api/matches/a/show").status_code == 403
    assert phone.get("/api/matches/a").json()["winner"] == 0
    assert phone.post("/api/matches/ours/actions", json={"do": "undo"}).status_code == 200
    assert host.post("/api/matches/a/actions", json={"do": "undo"}).status_code == 200


def test_a_clubs_guests_play_the_match_that_its_host_began_and_run_nothing(app, host, phone):
    app.state.room.settings = app.state.room.settings.changed({"club": "mqtt://127.0.0.1"})
    typed, begun = (
        host.post(f"/api/{path}", json=body).json()["id"] for path, body in (("results", RESULT), ("matches", LUDO))
    )
    for path, body in {
        "demo": {"game": "ludo"},
        "results": RESULT,
        "matches": LUDO,
        "roster": {"name": "X"},
        "collection/import": {},
        f"matches/{typed}/actions": {"do": "undo"},
    }.items():
        assert phone.post(f"/api/{path}", json=body).status_code == 403, path
    assert phone.post(f"/api/matches/{begun}/actions", json=SIX).status_code == 200


def test_only_the_host_rewrites_the_past(phone):
    match = phone.post("/api/results", json=RESULT).json()["id"]
    assert phone.put(f"/api/results/{match}", json=RESULT).status_code == 403
    assert phone.patch(f"/api/matches/{match}", json={"started": "2020-02-02"}).status_code == 403
    assert phone.post("/api/backup", content=b"PK").status_code == 403


@pytest.mark.parametrize(("path", "code"), [("/", "table.key_needed"), ("/?key=old", "table.key_outdated")])
def test_a_phone_without_the_key_gets_a_page_in_its_language(stranger, path, code):
    page = stranger.get(path, headers=BULGARIAN)
    assert (page.status_code, page.headers["content-type"]) == (401, "text/html; charset=utf-8")
    assert all(part in page.text for part in ('lang="bg"', "width=device-width", WORDS[code]))


def test_the_computers_own_name_gets_a_page_that_says_where_to_go(host):
    page = host.get("/", headers={"host": "kitchen-laptop.local:8750", **BULGARIAN})
    assert page.status_code == 403
    assert WORDS["table.other_address"].format(address="http://127.0.0.1:8750") in page.text


def test_two_companions_on_one_computer_keep_each_others_phones(app):
    keys = {8750: "one", 8751: "two"}
    with TestClient(app, client=("192.168.1.9", 1)) as browser:
        for path in ("/?key={}", "/api/table"):
            for port, key in keys.items():
                app.state.door = Door(key)
                assert browser.get(f"http://192.168.1.2:{port}{path.format(key)}").status_code == 200
