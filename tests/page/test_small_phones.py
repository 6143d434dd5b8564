"""A whole turn fits 360 x 640 in every language, and nothing is too small, cut or covered."""

import re

from playwright.sync_api import expect

from companion.languages import catalogue
from tests.browser import NARROW_PHONE, SMALL_PHONE, check_sizes
from tests.page.scenes import bakugan, begin, button, caught_up, land, logged, stock
from tests.page.turns import turns
from tests.rules.support import gate

# Of a list of pieces, which may be long, the first row must show.
OUT_OF_VIEW = """() => delete document.querySelector(".play").dataset.settling
    && [...document.querySelectorAll(".play :is(button, input, h1, h2, .player, .drawing, .arena)")]
    .filter((one) => one.checkVisibility() && !one.matches(".offers > :not(:first-child)"))
    .filter((one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        const hits = [top + 3, bottom - 3].map((y) => document.elementFromPoint((left + right) / 2, y));
        return !hits.every((hit) => hit?.contains(one) || one.contains(hit));
    })
    .map((one) => one.outerHTML.slice(0, 160))"""

UNDER_THE_TOAST = """() => [...document.querySelectorAll("#bar a, main :is(a, button, input, select)")]
    .filter((one) => {
        const [own, toast] = [one, document.querySelector("#toasts .notice")].map((of) => of.getBoundingClientRect());
        return own.height && own.top < toast.bottom && own.bottom > toast.top;
    }).length"""


def stock_many(server):
    for number in range(20):
        piece = {"kind": "bakugan", "name": f"Wing {number}", "attribute": "haos", "g": 300 + number}
        card = {"kind": "gate", "name": f"Storm {number}", "bonus": {"pyrus": number + 1}}
        for one in (piece, card):
            server.http.post("/api/collection", json=one).raise_for_status()


def speak(page, language):
    page.evaluate("async (code) => (await import('/static/js/lib/preferences.js')).prefer('language', code)", language)
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_the_whole_turn_is_in_view_in_every_language(server, open_page):
    stock_many(server)
    matches = {}
    for name, header, lines in turns():
        begin(server, header, *lines)
        matches[name] = server.table()["match"]["id"]
    page = open_page(server.url, SMALL_PHONE)
    caught_up(page, server)
    for language in catalogue():
        speak(page, language)
        for name, match in matches.items():
            print(language, name)
            server.http.post(f"/api/matches/{match}/show").raise_for_status()
            caught_up(page, server)
            assert page.evaluate(OUT_OF_VIEW) == []
            assert page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
            check_sizes(page)


def test_no_screen_is_too_wide_for_320_px(server, open_page):
    stock(server)
    moments = {name: (header, *lines) for name, header, lines in turns()}
    for name in ("ludo over", "capture", "battle decided"):
        begin(server, *moments[name])
    page = open_page(server.url, NARROW_PHONE)
    replay = f"replay/{caught_up(page, server)['id']}"
    places = ("new/ludo", "new/bakugan", "collection", "rules", "history", replay, "players", "stats", "settings", "")
    for language in ("bg", "de", "uk"):
        speak(page, language)
        for place in places:
            print(language, place)
            page.evaluate("(to) => { document.querySelector('main').replaceChildren(); location.hash = to; }", place)
            page.wait_for_selector("main :is(.card, .drawing):not(:empty)")
            check_sizes(page)


def test_a_toast_covers_no_control(server, open_page):
    stock(server)
    page = open_page(f"{server.url}/#/collection", SMALL_PHONE)
    button(page, re.compile("^Ember")).tap()
    button(page, "Delete").tap()
    expect(page.locator("#toasts")).to_contain_text("Ember")
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(UNDER_THE_TOAST) == 0


def test_a_long_collection_is_searched_and_sorted_under_its_question(server, playing):
    stock_many(server)
    page = playing(bakugan("Eva", "Finn"), gate(0, 0), land(0, 0), land(1, 0), size=SMALL_PHONE)
    box = page.get_by_role("dialog")
    for player, text, name in (("Eva", "", "Wing 19"), ("Finn", "haos 307", "Wing 7")):
        expect(page.get_by_role("heading", name=f"{player}, which")).to_be_visible()
        button(page, "Another one").tap()
        box.locator(".option").last.scroll_into_view_if_needed()
        expect(box.get_by_role("heading", name=f"{player}, which")).to_be_in_viewport()
        box.get_by_role("searchbox").fill(text)
        box.get_by_label("Order").select_option("Strongest first")
        expect(box.locator(".option").first).to_contain_text(name)
        box.locator(".option").first.tap()
    button(page, "Search").tap()
    box.get_by_role("searchbox").fill("storm 18")
    box.locator(".option").tap()
    expect(box).to_have_count(0)
    assert logged(server)[-1]["card"] == "Storm 18"
