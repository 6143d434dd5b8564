"""Each game played to its end, with a second browser watching and the server killed on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TELEVISION
from tests.page.scenes import button, caught_up, headline, logged, play, position, stock, view
from tests.support import until

SETTLE_MS = 300


class Player:
    """Says one thing at a time to the page, by a tap or by a key."""

    def __init__(self, page, server, by):
        self.page, self.server, self.by = page, server, by

    def says(self, control, key):
        match = caught_up(self.page, self.server)
        if self.by == "keys":
            expect(control).to_be_attached()
            self.page.keyboard.press(key)
        else:
            self.page.clock.run_for(SETTLE_MS)
            control.tap() if self.page.viewport_size["width"] == PHONE[0] else control.click()
        expect(self.page.locator(".play")).to_have_attribute("data-shown", f"{match['id']} {match['after'] + 1}")

    def touches(self, slot):
        self.says(self.page.locator(f'[data-slot="{slot}"]'), str(slot + 1))

    def picks(self, name, key):
        self.says(self.page.locator(".controls").get_by_role("button", name=re.compile(f"^{name}")), key)


def ludo_turn(player, now):
    """Ana runs one pawn at a time to the deepest free goal cell, and Boris never rolls a six."""
    pawns = now["pawns"][0]
    goal = next(step for step in range(44, 40, -1) if step not in pawns)
    runner = max(step for step in pawns if step < goal)
    if now["die"] is None:
        value = str(2 if now["turn"] else min(6, goal - runner))
        player.says(button(player.page, value), value)
    else:
        index = [move["from"] for move in now["moves"]].index(runner)
        player.says(player.page.locator(".moves button").nth(index), "ABCD"[index])


def bakugan_turn(player, now):
    """Whoever can starts a battle, but Boris misses his first roll. Ana's Bakugan is the stronger on a Volcano."""
    if battle := now["battle"]:
        unnamed = next((side["player"] for side in battle["sides"] if side["g"] is None), None)
        player.picks({0: "Ember", 1: "Shade", None: "Volcano"}[unnamed], "1")
    elif not now["cards"]:
        player.touches(2)
    elif now["turn"] == 1 and not any(step["line"].get("player") == 1 for step in now["recent"]):
        player.picks("Miss", "Space")
    else:
        ana_waits = now["turn"] == 0 and now["field"]["2"] == [[0, None]]
        player.picks("Miss", "Space") if ana_waits else player.touches(2)


TURNS = {"ludo": ludo_turn, "bakugan": bakugan_turn}
NEAR_THE_END = {"ludo": position(pawns=[[31, 42, 43, 44], [0, 0, 0, 0]]), "bakugan": position(won=[2, 2])}


@pytest.mark.parametrize("game", TURNS)
@pytest.mark.parametrize(
    ("size", "by", "whole"),
    [(PHONE, "taps", True), (TELEVISION, "taps", False), (PHONE, "keys", False), (TELEVISION, "keys", True)],
    ids=["phone-taps", "television-taps", "phone-keys", "television-keys"],
)
@pytest.mark.usefixtures("serve")
def test_a_game_is_played_to_its_end(game, size, by, whole, server, open_page):
    stock(server)
    watcher = open_page(server.url, PHONE if size == TELEVISION else TELEVISION)
    page = open_page(server.url, size)
    page.clock.install()
    page.reload()
    page.goto(f"{server.url}/#/new/{game}")
    for index, name in enumerate(("Ana", "Boris")):
        page.get_by_label("Name", exact=True).nth(index).fill(name)
    button(page, "Start").click()
    until(lambda: server.table()["match"])
    if not whole:
        play(server, NEAR_THE_END[game])

    player = Player(page, server, by)
    while (now := view(server))["status"] != "over":
        assert now["lines"] < 100
        if now["lines"] == 3:
            server.kill()
            expect(watcher.get_by_text("No connection")).to_be_visible()
            server.start()
            for browser in (page, watcher):
                expect(browser.get_by_text("No connection")).to_be_hidden()
        TURNS[game](player, now)

    for browser in (page, watcher):
        expect(headline(browser)).to_contain_text("Ana wins the match!")
    (stored,) = server.http.get("/api/matches").json()
    assert (stored["players"], stored["winner"], stored["lines"]) == (["Ana", "Boris"], 0, len(logged(server)))


@pytest.mark.usefixtures("serve")
def test_a_screen_that_was_asked_for_while_the_server_was_away_appears_when_it_is_back(server, open_page):
    page = open_page(server.url)
    expect(page.locator(".welcome")).to_be_visible()
    server.kill()
    with page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
        page.get_by_role("link", name="New match").click()
    server.start()
    expect(button(page, "Start")).to_be_visible()
