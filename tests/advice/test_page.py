"""The computer, hints, and luck and skill on a small phone."""

import random

import pytest
from playwright.sync_api import expect

from companion.languages import say
from tests.advice.support import CAPTURE_OR_NOT, header, move, place
from tests.browser import SMALL_PHONE, check_screen
from tests.page.scenes import begin, button, caught_up, headline, play, view
from tests.support import until

SETTLE_MS = 300
NEAR_THE_END = place([33, 36, 43, 44], [31, 38, 43, 44])


@pytest.mark.parametrize("language", ["bg", "en"])
def test_a_match_against_the_computer_is_played_reviewed_and_counted(language, serve, open_page):
    def words(code, **params):
        return say(code, params, language)

    server, dice = serve(), random.Random(3)
    page = open_page(server.url, SMALL_PHONE, locale=language)
    page.clock.install()
    page.goto(f"{server.url}/#/new/ludo")
    page.get_by_label(words("page.name"), exact=True).first.fill("Ana")
    page.locator(".played-by").last.select_option("hard")
    button(page, words("page.start.go")).click()
    until(lambda: server.table()["match"])
    robo = words("page.computer.name")
    assert [(one["name"], one.get("computer")) for one in view(server)["header"]["players"]] == [
        ("Ana", None),
        (robo, "hard"),
    ]

    play(server, NEAR_THE_END)
    while (now := view(server))["status"] != "over":
        match = caught_up(page, server)
        if now["turn"] == 1:
            assert now["next"]["code"].startswith("advice.")
            expect(headline(page)).to_contain_text(words(now["next"]["code"], **now["next"]["params"]))
            expect(page.locator(".moves button")).to_have_count(1 if now["die"] else 0)
        page.clock.run_for(SETTLE_MS)
        (page.locator(".moves button").first if now["die"] else button(page, str(dice.randint(1, 6)))).tap()
        expect(page.locator(".play")).to_have_attribute("data-shown", f"{match['id']} {match['after'] + 1}")

    page.goto(f"{server.url}/#/replay/{match['id']}")
    expect(page.get_by_role("img", name=words("replay.chances"))).to_be_visible()
    expect(page.locator(".entrants .victor .figure")).to_have_text("100%")
    page.get_by_role("button", name=words("replay.best")).first.tap()
    expect(page.locator(".scene .choice")).to_have_count(2)
    check_screen(page)

    page.goto(f"{server.url}/#/stats/ludo")
    expect(page.locator(".luck .legend span")).to_contain_text(["Ana", "Ana"])
    expect(page.get_by_text(robo)).to_have_count(0)
    check_screen(page)


def test_hints_are_switched_on_and_a_wrong_pawn_is_pointed_out(serve, open_page):
    server = serve()
    page = open_page(f"{server.url}/#/new/ludo", SMALL_PHONE, locale="de")
    page.get_by_role("switch", name="Tipps").check()
    page.locator(".go button").click()
    until(lambda: server.table()["match"])
    play(server, *CAPTURE_OR_NOT)
    expect(page.locator(".moves .best")).to_contain_text("Schlagen!")
    expect(headline(page)).to_contain_text("Tipp: Zieh die vordere Figur.")
    check_screen(page)

    begin(server, header(("Robo", "hard"), "Ana"), *CAPTURE_OR_NOT, move(3, 6))
    expect(headline(page)).to_contain_text("Robo hat eine andere Figur gewählt.")
    expect(page.locator(".stage .choice")).to_have_count(1)
