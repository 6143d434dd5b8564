"""Setting a match up, and the collection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TELEVISION
from tests.page.scenes import bakugan, begin, button, caught_up, headline, ludo, position, stock, view
from tests.support import until

pytestmark = pytest.mark.usefixtures("serve")


def started(page, server, before=None):
    button(page, "Start").click()
    match = until(lambda: (shown := server.table()["match"]) and shown["id"] != before and shown)
    caught_up(page, server)
    return match["header"]


def test_returning_players_start_in_three_taps(server, playing):
    begin(server, ludo("Ana", "Boris", "Clara", board="ludo52", rules="english", switches={"three_tries": True}))
    last = view(server)["header"]
    page = playing(bakugan("Danylo", "Eva"), size=PHONE)
    page.get_by_role("link", name="New match").tap()
    page.get_by_role("link", name="Ludo").tap()
    expect(page.get_by_role("heading", name="Board")).to_be_visible()
    header = started(page, server, before=view(server)["header"]["id"])
    assert [(one["name"], one["colour"], one["seat"]) for one in header["players"]] == [
        ("Ana", "red", 0),
        ("Boris", "blue", 1),
        ("Clara", "yellow", 2),
    ]
    assert all(header[key] == last[key] for key in ("board", "rules", "switches"))


def test_play_again_is_one_tap_and_the_next_player_begins(server, playing):
    page = playing(bakugan(rules="full"), position(won=[3, 0]))
    button(page, "Play again").dblclick()
    expect(headline(page)).to_contain_text("Boris, lay a gate card")
    header = view(server)["header"]
    assert (header["rules"], header["players"][0]["bakugan"][0]["name"]) == ("full", "Shade")
    assert len(server.http.get("/api/matches").json()) == 2


def test_seats_colours_and_house_rules_reach_the_header(server, open_page):
    page = open_page(f"{server.url}/#/new/ludo", TELEVISION)
    names = page.get_by_label("Name", exact=True)
    button(page, "Add a player").last.click()
    page.keyboard.type("Zoe")
    names.first.fill("zoe ")
    expect(page.get_by_text("Two players have the same name.")).to_be_visible()
    expect(button(page, "Start")).to_be_disabled()
    names.first.fill("Ana")
    page.get_by_label("Colour").first.select_option("yellow")
    button(page, "Zoe").click()
    button(page, "Ring, 40 cells").click()
    button(page, re.compile("^German")).click()
    page.get_by_text("House rules").click()
    page.get_by_role("switch", name="Head start").click()
    header = started(page, server)
    assert [(one["name"], one["colour"], one["seat"]) for one in header["players"]] == [
        ("Zoe", "blue", 3),
        ("Ana", "yellow", 0),
        ("Player 2", "red", 2),
    ]
    assert (header["board"], header["rules"]) == ("ring40", "german")
    assert {name for name, on in header["switches"].items() if on is True} == {"must_enter", "head_start"}


@pytest.mark.parametrize(("chance", "order"), [(0.1, ["Ana", "Boris"]), (0.9, ["Boris", "Ana"])])
def test_the_starter_is_drawn_by_lot_and_a_team_is_picked(chance, order, server, open_page):
    stock(server)
    page = open_page(f"{server.url}/#/new/bakugan", script=f"Math.random = () => {chance}")
    for index, name in enumerate(("Ana", "Boris")):
        page.get_by_label("Name", exact=True).nth(index).fill(name)
    button(page, "Team: Ana").click()
    button(page, re.compile("^Ripple")).click()
    button(page, "Done").click()
    button(page, "Draw lots").click()
    teams = {player["name"]: player["bakugan"] for player in started(page, server)["players"]}
    assert list(teams) == order
    assert teams["Ana"][0].items() > {"name": "Ripple", "attribute": "aquos", "g": 450}.items()


def test_pieces_are_entered_imported_changed_and_removed(server, open_page, tmp_path):
    page = open_page(f"{server.url}/#/collection")
    button(page, "Add a gate card").click()
    page.get_by_label("Name").fill("Swamp")
    page.get_by_label("Bonus for Pyrus").fill("-40")
    button(page, "Save").click()
    expect(button(page, re.compile("^Swamp.*−40"))).to_be_visible()

    sheet = tmp_path / "pieces.csv"
    for g, answer in (("lots", "line 2"), ("410", "1 piece added.")):
        sheet.write_text(f"name;attribute;g\nІскра;pyrus;{g}\n", encoding="utf-8")
        with page.expect_file_chooser() as chooser:
            button(page, "Import a spreadsheet").click()
        chooser.value.set_files(sheet)
        expect(page.locator("#toasts")).to_contain_text(re.compile(answer, re.IGNORECASE))

    button(page, re.compile("^Іскра")).click()
    page.get_by_text("Ventus", exact=True).click()
    button(page, "Save").click()
    button(page, re.compile("^Іскра Ventus · 410 G")).click()
    button(page, "Delete").click()
    expect(page.get_by_text("Nothing here yet.")).to_be_visible()
    button(page, "Undo").click()
    expect(button(page, re.compile("^Іскра Ventus"))).to_be_visible()
    assert len(server.http.get("/api/collection").json()) == 2
