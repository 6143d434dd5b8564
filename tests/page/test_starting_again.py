"""New match and Play again know players and pieces by identity, and forget nothing that was typed."""

import re

import pytest
from playwright.sync_api import expect

from companion.rules import catalogue
from tests.page.scenes import bakugan, button, caught_up, land, ludo, play, position, stock, view
from tests.rules.support import gate
from tests.support import until

SHAPES = """() => Object.fromEntries([...document.querySelectorAll(".who")].map((who) =>
    [who.querySelector("b").textContent, who.querySelector(".badge").outerHTML]))"""


def next_header(page, server, label):
    before = server.table()["match"]["id"]
    button(page, label).click()
    until(lambda: server.table()["match"]["id"] != before)
    return caught_up(page, server)["header"]


def teams(header):
    return {player["name"]: [one.get("g") for one in player["bakugan"]] for player in header["players"]}


def correct(server, name, g):
    piece = next(one for one in server.http.get("/api/collection").json() if one["name"] == name)
    facts = {key: piece[key] for key in ("kind", "owner", "name", "attribute")}
    server.http.put(f"/api/collection/{piece['id']}", json=facts | {"g": g}).raise_for_status()


def test_a_corrected_bakugan_plays_with_its_new_g(server, playing):
    stock(server)
    page = playing(bakugan(), position(won=[3, 0]))
    correct(server, "Ember", 150)
    assert teams(next_header(page, server, "Play again")) == {"Boris": [420, 350, 500], "Ana": [150, 380, 450]}
    page.evaluate("location.hash = '#/new/bakugan'")
    expect(button(page, "Team: Ana")).to_be_visible()
    correct(server, "Shade", 42)
    assert teams(next_header(page, server, "Start"))["Boris"] == [42, 350, 500]


@pytest.mark.parametrize("header", [bakugan, ludo])
def test_shapes_and_colours_stay_with_their_players(server, playing, header):
    page = playing(header(), {"do": "result", "winner": 0})
    shapes = page.evaluate(SHAPES)
    assert next_header(page, server, "Play again")["players"][0]["name"] == "Boris"
    assert page.evaluate(SHAPES) == shapes


def test_a_name_typed_over_a_seat_takes_neither_the_team_nor_the_id(server, playing):
    stock(server)
    page = playing(bakugan())
    ana, boris = view(server)["header"]["players"]
    page.evaluate("location.hash = '#/new/bakugan'")
    names = page.get_by_label("Name", exact=True)
    names.first.fill("Newcomer")
    for typed in ("Bori", "Boris"):
        names.last.fill(typed)
    header = next_header(page, server, "Start")
    assert teams(header) == {"Newcomer": [None] * 3, "Boris": [420, 350, 500]}
    assert header["players"][0]["id"] != ana["id"]
    assert header["players"][1]["id"] == boris["id"]


def test_back_keeps_typed_names(playing):
    page = playing(ludo())
    page.get_by_role("link", name="New match").click()
    page.get_by_label("Name", exact=True).first.fill("Zoe")
    page.get_by_role("link", name="Teach a board").click()
    expect(button(page, "Choose a photo")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Name", exact=True).first).to_have_value("Zoe")


def test_a_preset_keeps_the_house_rules(server, playing):
    page = playing(ludo(switches={"three_tries": True, "safe_cells": True}))
    page.get_by_role("link", name="New match").click()
    button(page, re.compile("^Bulgarian")).click()
    expect(page.locator("summary")).to_contain_text(re.compile(r"2 changes.*Safe cells · Three tries"))
    button(page, re.compile("^German")).click()
    switches = next_header(page, server, "Start")["switches"]
    assert {name for name, on in switches.items() if on is True} == {"must_enter", "three_tries"}


def test_empty_seats_get_the_colours_that_the_rules_give_them(server, playing):
    page = playing({"game": "ludo", "players": [{"name": "Ana"}, {"name": "Boris"}]})
    page.get_by_role("link", name="New match").click()
    for _ in range(4):
        button(page, "Add a player").first.click()
    seated = next_header(page, server, "Start")["players"]
    assert [player["colour"] for player in seated] == catalogue()["ludo"]["colours"]


def test_a_bakugan_that_was_mistyped_in_a_battle_leaves_the_collection(server, playing):
    page = playing(bakugan("Gina", "Hugo"), gate(0, 0), land(0, 0), land(1, 0))
    play(server, {"do": "name", "player": 1, "attribute": "darkus", "g": 300})
    for g in ("1050", "150"):
        button(page, re.compile("^(Enter it|Another one)")).click()
        page.get_by_role("dialog").get_by_text("Haos").click()
        page.get_by_label("G power").fill(g)
        button(page, "Save").click()
        expect(page.locator(".fighter").first).to_contain_text(f"{g} G")
        button(page, "Not Haos?").click()
    assert [piece["g"] for piece in server.http.get("/api/collection").json()] == [150]
