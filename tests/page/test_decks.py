"""Teams that are saved by name, and ability cards."""

from playwright.sync_api import expect

from tests.browser import check_screen
from tests.page.scenes import bakugan, button, land, logged, stock
from tests.rules.support import gate

TEAM = {"name": "Огън <b>", "bakugan": [{"name": "Ember", "attribute": "pyrus", "g": 400}]}


def test_a_team_is_saved_by_name_and_picked_with_one_tap(serve, server, open_page):
    stock(server)
    page = open_page(server.url + "/#/new/bakugan")
    button(page, "Team: Player 1").click()
    button(page, "Save this team").click()
    expect(page.get_by_text("Pick the team's Bakugan first.")).to_be_visible()
    for name in ("Ripple", "Gust"):
        page.get_by_role("button", name=name).click()
    button(page, "Save this team").click()
    page.get_by_label("Name", exact=True).last.fill("Storm")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Storm")).to_be_visible()
    check_screen(page)
    button(page, "Done").click()
    button(page, "Team: Player 2").click()
    page.get_by_role("button", name="Storm").click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".controls")).to_be_visible()
    team = server.table()["match"]["header"]["players"][1]["bakugan"]
    assert [(one["name"], "piece" in one) for one in team[:2]] == [("Ripple", True), ("Gust", True)]


def test_an_ability_card_is_stored_played_with_one_tap_and_removed(server, playing):
    page = playing(bakugan(rules="full"), gate(0, 0), land(0, 0, 0), land(1, 0, 0))
    page.goto(server.url + "/#/collection")
    button(page, "Add an ability card").click()
    page.get_by_label("minus for a penalty").fill("-50")
    page.get_by_label("Name").fill("Fog & Co/1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Fog & Co/1")).to_be_visible()
    check_screen(page)
    page.goto(server.url + "/#/")
    button(page, "Fog & Co/1: Boris").click()
    expect(page.locator(".fighter").last).to_contain_text("Fog & Co/1−50")
    assert [logged(server)[-1][name] for name in ("do", "player", "g")] == ["boost", 1, -50]
    check_screen(page)
    page.goto(server.url + "/#/collection")
    button(page, "Delete: Fog & Co/1").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert server.http.get("/api/decks").json()["abilities"] == []


def test_a_name_is_saved_once_and_a_file_that_cannot_be_read_is_left_alone(serve, data):
    server = serve()
    for name in ("Огън <b>", " огън <B> "):
        server.http.post("/api/decks/teams", json=TEAM | {"name": name}).raise_for_status()
    assert [team["name"] for team in server.http.get("/api/decks").json()["teams"]] == ["огън <B>"]
    assert server.http.post("/api/decks/teams", json=TEAM | {"bakugan": []}).status_code == 422
    (data / "decks.json").write_text('{"teams": [')
    answer = server.http.post("/api/decks/teams", json=TEAM)
    assert (answer.status_code, "decks.json" in answer.text) == (422, True)
    assert (data / "decks.json").read_text() == '{"teams": ['
