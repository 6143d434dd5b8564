"""Bakugan's battles, shifts, lifts and skipped turns."""

import re

from playwright.sync_api import expect

from tests.page.scenes import bakugan, button, caught_up, headline, land, logged, position, stock, view
from tests.rules.support import gate

BATTLE = (gate(0, 0), land(0, 0), land(1, 0))
NAMED_BATTLE = (gate(0, 0), land(0, 0, 0), land(1, 0, 0))


def pick(page, name):
    page.locator(".controls").get_by_role("button", name=re.compile(f"^{name}")).click()


def test_known_pieces_take_three_taps_even_one_that_the_log_holds_used(server, playing):
    stock(server)
    page = playing(bakugan(), gate(0, 0), land(0, None, 2), land(1, None), land(0, 0))
    expect(page.get_by_text("Volcano")).to_have_count(0)
    button(page, re.compile("^It landed here")).click()
    for name in ("Ripple.*already played", "Gust", "Volcano"):
        pick(page, name)
    expect(headline(page)).to_contain_text("400 G beats 350 G: Ana wins the card!")
    expect(page.locator(".fighter.won dd")).to_have_text(["450 G", "−50", "400"])
    assert logged(server)[-1]["card"] == "Volcano"


def test_unknown_pieces_need_only_what_matters_and_are_remembered(server, playing):
    page = playing(bakugan("Eva", "Finn"), *BATTLE)
    for player, attribute, g in (("Eva", "Haos", "300"), ("Finn", "Darkus", "350")):
        expect(page.get_by_role("heading", name=f"{player}, which")).to_be_visible()
        pick(page, "Enter it")
        page.get_by_role("dialog").get_by_text(attribute).click()
        page.get_by_label("G power").fill(g)
        button(page, "Save").click()
    expect(page.locator(".controls input")).to_have_count(2)
    page.get_by_label("Bonus for Haos").fill("30")
    page.get_by_label("Bonus for Darkus").fill("-20")
    page.evaluate("dispatchEvent(new Event('resize'))")  # a redraw must not wipe what was typed
    pick(page, "Who wins")
    expect(headline(page)).to_contain_text("330 G each, so the first to stand wins: Eva")
    assert [piece["owner"] for piece in server.http.get("/api/collection").json()] in (["Eva", "Finn"], ["Finn", "Eva"])


def test_boosts_a_wrong_name_and_the_lowest_total(server, playing):
    page = playing(bakugan(rules="full"), *NAMED_BATTLE)
    button(page, "Not Shade?").click()
    pick(page, "Boulder")
    pick(page, "Boost: Boris")
    page.get_by_label("minus for a penalty").fill("-150")
    page.get_by_label("Name").fill("Fog")
    page.keyboard.press("Enter")
    expect(page.locator(".fighter").last).to_contain_text("Fog−150")
    page.get_by_role("switch", name="The lowest total wins").click()
    expect(headline(page)).to_contain_text("lowest total wins")
    pick(page, "Who wins")
    expect(headline(page)).to_contain_text("350 G to 400 G: Boris wins the card!")


def test_naming_the_winner_needs_no_numbers_and_a_skip_gives_its_reason(server, playing):
    page = playing(bakugan(), position(field={"0": [[0, None], [1, None]], "1": [[1, None]]}, used=[[], [None]]))
    pick(page, "Boris wins")
    expect(headline(page)).to_contain_text("Boris has no Bakugan ready and is skipped.")
    assert view(server)["won"] == [0, 1]


def test_a_shift_and_a_lift(server, playing):
    page = playing(bakugan(), position(field={"0": [[0, None]], "1": [[0, None]], "2": []}))
    page.keyboard.press("1")
    button(page, re.compile("^Shift it here")).click()
    expect(headline(page)).to_contain_text("Ana shifts")
    page.keyboard.press("Space")
    expect(headline(page)).to_contain_text("Lift one")
    caught_up(page, server)
    button(page, re.compile("^Lift this one. Card 2")).click()
    pick(page, "Miss")
    expect(headline(page)).to_contain_text("Ana misses.")
    assert view(server)["field"] == {"0": [[0, None]], "1": [], "2": [[0, None]]}
