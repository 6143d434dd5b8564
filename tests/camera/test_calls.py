"""A foul and a waiting film, as the page tells them."""

import json

from playwright.sync_api import expect

from companion.files.pictures import jpeg
from companion.table.camera import DEMO, DEMO_FILM
from tests.browser import SMALL_PHONE, check_screen
from tests.camera.support import demo_actions, demo_frame, plain
from tests.page.scenes import begin, button, headline, logged, ludo, play, position
from tests.page.test_senses import EARS
from tests.rules.support import roll
from tests.support import until

MISCOUNTED = {"code": "ludo.refused.miscounted", "params": {"player": "Ana", "who": 0, "value": 3}, "rule": "L5"}
TOLD = "Foul, Ana! The die shows 3. Put the pawn back and count again."


def test_a_foul_is_spoken_with_its_player_and_remedy_and_keeps_its_pictures(serve, open_page):
    server, sockets = serve("--mat", "off"), []
    begin(server, ludo(), position(pawns=[[0, 0, 0, 5], [0] * 4]), roll(0, 3))
    page = open_page(server.url, SMALL_PHONE, script=EARS)
    page.route("**/picture.jpg?t=*", lambda route: route.fulfill(body=jpeg(demo_frame(0), 70)))
    page.route_web_socket("**/api/live", lambda live: (sockets.append(live), live.send(json.dumps(server.table()))))
    page.reload()
    headline(page).click()

    def hears(call_id, call):
        table = server.table() | {"call": call and {"id": call_id, "choices": [], "evidence": [1, 2], **call}}
        table["match"]["evidence"] = {"2": [1, 2]}
        page.evaluate("heard.length = 0")
        sockets[-1].send(json.dumps(table))
        return until(lambda: [words for words in page.evaluate("heard") if words.startswith("near")])

    assert hears("before its line", {"kind": "foul", **MISCOUNTED}) == [f"near: {TOLD}"]
    play(server, {"do": "foul", "player": 0, "from": 5, "to": 9, "source": "camera"})
    assert hears("with its line", {"kind": "foul", **MISCOUNTED}) == [f"near: {TOLD}"]
    expect(headline(page)).to_contain_text(TOLD)
    play(server, {"do": "move", "player": 0, "from": 5, "to": 8})
    hears(None, None)
    button(page, "Latest moves").click()
    page.get_by_role("dialog").get_by_role("button", name="Foul, Ana!").click()
    expect(page.locator("dialog img")).to_have_count(2)
    expect(page.locator("dialog img").last).to_have_attribute("src", "/api/camera/picture.jpg?t=2")
    check_screen(page)
    button(page, "Report a wrong call").click()
    check_screen(page)


def test_a_film_asks_before_it_plays_into_a_match_that_has_begun_also_after_a_restart(serve, open_page):
    server = serve("--mat", "off")
    begin(server, DEMO.header, {"do": "pause"}, {"do": "resume"})
    server.http.patch("/api/settings", json={"camera": str(DEMO_FILM)})
    page = open_page(server.url, SMALL_PHONE)
    expect(page.get_by_text("so the film is waiting")).to_be_visible()
    until(lambda: server.http.get("/api/camera").json()["found"])
    assert (len(logged(server)), server.table()["call"]) == (2, None)
    check_screen(page)
    button(page, "Play the film into this match").click()
    assert plain(until(lambda: logged(server)[2:], 180))[0] == demo_actions(10)[0]
    server.restart()
    until(lambda: server.table()["links"]["camera"]["code"] == "camera.link.film_held")
    assert server.http.post("/api/camera/film", json={"match": "another"}).status_code == 409
