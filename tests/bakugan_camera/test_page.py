"""The live table, with films and a stream as its camera."""

import json
import zipfile

import numpy as np
from playwright.sync_api import expect

from companion.files.pictures import jpeg
from tests.browser import SMALL_PHONE, check_screen
from tests.camera.support import Phone, write_film
from tests.page.scenes import button, headline
from tests.support import until
from tools.bakugan.matches import DrawnMatch, Setting
from tools.bakugan.stage import Card, Stage, blotches


def test_the_page_offers_a_demo_by_camera_and_draws_the_card_where_it_lies(serve, open_page):
    server = serve("--mat", "off")
    page = open_page(server.url + "/#/new/bakugan")
    expect(page.get_by_text("original game, with steel gate cards")).to_be_visible()
    expect(page.get_by_text("untried on real toys")).to_be_visible()
    page.get_by_role("button", name="Demo by camera").click()
    expect(page.locator("canvas.film")).to_be_visible()
    expect(page.locator(".slot.taken > g[transform^=rotate] .back")).to_be_visible()
    check_screen(page)
    (card,) = server.table()["match"]["view"]["cards"]
    assert (card["owner"], len(card["at"])) == (0, 3)

    page.goto(server.url + "/#/camera")
    expect(page.locator(".viewfinder polygon")).to_have_count(1)
    expect(page.get_by_text("The camera is watching the table.")).to_be_visible()
    check_screen(page)
    export = f"/api/matches/{server.table()['match']['id']}/export"
    roll = json.loads(until(lambda: server.http.get(export).text.splitlines()[2:])[0])
    assert [roll[name] for name in ("do", "bakugan", "slot", "source")] == ["roll", 2, None, "camera"]


def test_a_cards_numbers_are_typed_once_and_its_next_battle_needs_no_tap(serve, open_page, tmp_path):
    drawn = DrawnMatch(7, Setting(3, is_printed=True, has_collisions=True, hands_stay=True))
    frames = drawn.frames()
    pixels = []
    while not drawn.match.length or drawn.match.last.line["do"] != "reveal":
        pixels.append(next(frames).pixels)
    server = serve("--mat", "off", "--camera", str(write_film(tmp_path / "battle.avi", pixels)))
    server.http.post("/api/matches", json=drawn.header).raise_for_status()
    page = open_page(server.url, SMALL_PHONE)
    button(page, "Type its numbers, once").click()
    page.get_by_label("Bonus for Pyrus").fill("70")
    page.get_by_label("Bonus for Subterra").fill("20")
    until(lambda: server.table()["links"]["camera"]["code"] == "camera.link.film_ended")
    button(page, "Save").click()
    expect(headline(page)).to_contain_text("470 G beats 420 G: Player 2 wins the card!")
    until(lambda: server.http.get("/api/collection/faces").json())

    server.http.post("/api/matches", json=drawn.header).raise_for_status()
    until(lambda: server.table()["match"]["view"]["won"] == [0, 1, 0], 60)
    assert [server.table()["match"]["last"][name] for name in ("card", "source")] == ["Card 1", "camera"]


def test_a_card_is_shown_beforehand_and_keeps_its_face_when_renamed_and_in_a_backup(serve, open_page, cli, tmp_path):
    rng = np.random.default_rng(0)
    stage = Stage(rng, 520, is_printed=False)
    with Phone(lambda frame: jpeg(stage.picture(frame), 90)) as phone:
        server = serve("--mat", "off", "--camera", phone.address)
        until(lambda: server.http.get("/api/camera/field").json())
        page = open_page(server.url + "/#/collection", SMALL_PHONE)
        button(page, "Show a piece to the camera").click()
        expect(page.get_by_text("Then take your hand away")).to_be_visible()
        check_screen(page)
        stage.cards.append(Card(np.zeros(2), 0.4, blotches(rng, (85, 58), 9), is_face_up=True))
        page.get_by_label("Bonus for Haos").fill("120")
        button(page, "Save").click()
        expect(page.get_by_text("The camera now knows “Card 1”.")).to_be_visible()
        expect(page.get_by_text("The camera knows it")).to_be_attached()
        check_screen(page)
    (piece,) = server.http.get("/api/collection").json()
    server.http.put(f"/api/collection/{piece['id']}", json=piece | {"name": "Sun"}).raise_for_status()
    assert server.http.get("/api/collection/faces").json() == [piece["id"]]
    assert server.http.post("/api/camera/faces", json={"piece": piece["id"]}).json() == {"kept": False}
    assert server.http.post("/api/camera/faces", json={"piece": 99}).status_code == 404
    assert cli("backup", tmp_path / "backup.zip").code == 0
    assert sum(name.startswith("faces/") for name in zipfile.ZipFile(tmp_path / "backup.zip").namelist()) == 1
