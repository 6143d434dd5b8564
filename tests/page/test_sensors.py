"""The page with a sensor behind it: the demos, a referee's question, and the code that lets phones in."""

import json

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser import TELEVISION
from tests.page.scenes import button, headline, logged
from tests.page.tour import ask_about_a_pawn, ask_about_cards
from tests.support import until

FILM_SHOWS = "document.querySelector('.film')?.getContext('2d').getImageData(240, 135, 1, 1).data[3]"


def test_a_first_visit_offers_both_demos_and_keeps_neither(serve, open_page):
    server = serve()
    page = open_page(server.url, TELEVISION)
    button(page, "Watch a demo").first.click()
    until(lambda: page.evaluate(FILM_SHOWS))
    button(page, "Leave").click()
    button(page, "Watch a demo").last.click()
    expect(page.locator(".stage .ball").first).to_be_visible()
    button(page, "Leave").click()
    expect(page.locator(".welcome")).to_be_visible()
    assert server.http.get("/api/matches").json() == []


def test_a_question_is_answered_by_its_button_its_key_or_the_card_that_it_marks(server, open_page):
    page = open_page(server.url)
    ask_about_cards(page, server)
    expect(headline(page)).to_contain_text("Which one did you lift")
    expect(page.locator(".health")).to_contain_text("You can play on by tapping.")
    ways = (button(page, "Card A").click, lambda: page.keyboard.press("B"), page.locator('[data-slot="3"]').click)
    for way, choice in zip(ways, (0, 1, 1), strict=True):
        with page.expect_request("**/api/answer") as sent:
            way()
        assert json.loads(sent.value.post_data) == {"call": "1", "choice": choice}
    assert len(logged(server)) == 3


def test_a_difference_is_drawn_from_the_logged_cell_to_the_seen_one(server, open_page):
    page = open_page(server.url)
    ask_about_a_pawn(page, server)
    expect(page.locator(".difference polyline")).to_have_attribute("points", "-300,-100 -100,-300")


def test_phones_are_switched_on_from_the_page_and_the_code_holds_the_address(serve, open_page):
    server = serve()
    page = open_page(f"{server.url}/#/settings", TELEVISION)
    page.get_by_role("switch", name="Let phones join").click()
    code = page.get_by_role("img", name="QR code")
    expect(code.or_(page.get_by_text("on no network"))).to_be_visible()
    if code.count():
        until(lambda: code.evaluate("(picture) => picture.naturalWidth"))
        picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
        assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == server.table()["join"]


def test_a_demo_has_names_in_the_pages_language_and_says_when_its_players_stop(serve, open_page):
    server = serve(demo="bakugan")
    page = open_page(server.url, TELEVISION, locale="bg")
    expect(page.locator(".who")).to_have_text(["Ана", "Бо"])
    server.http.post("/api/matches/demo-bakugan/actions", json={"do": "abandon"}).raise_for_status()
    expect(page.locator(".health")).to_contain_text("Вие поехте играта")
