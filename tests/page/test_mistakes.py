"""Undo, corrections, drags, and taps that must act once."""

import re

from playwright.sync_api import expect

from tests.browser import PHONE
from tests.page.hands import cell, drag_pawn
from tests.page.scenes import bakugan, button, caught_up, headline, land, logged, ludo, play, position, settled, view
from tests.rules.support import gate, move, roll
from tests.support import until

UNDER_WAY = position(pawns=[[0, 0, 3, 10], [0, 0, 0, 5]])


def test_undo_and_redo_go_to_any_depth_and_stay_in_the_log(server, playing):
    page = playing(ludo(), roll(0, 6), move(0, 0, 1), roll(0, 4), move(0, 1, 5))
    for lines, key in enumerate("UUUURR", 5):
        page.keyboard.press(key)
        until(lambda lines=lines: view(server)["lines"] == lines)
        caught_up(page, server)
    assert view(server)["pawns"][0] == [0, 0, 0, 1]
    assert [line["do"] for line in logged(server)[4:]] == ["undo"] * 4 + ["redo"] * 2


def test_a_roll_from_long_ago_is_corrected(server, playing):
    page = playing(ludo(), UNDER_WAY, roll(0, 4), move(0, 3, 7), roll(1, 1), move(1, 5, 6), size=PHONE)
    play(server, *[{"do": "pause"}, {"do": "resume"}] * 16)
    caught_up(page, server)
    button(page, "Latest moves").tap()
    page.get_by_role("dialog").get_by_role("button", name="Ana rolls 4").tap()
    page.get_by_role("dialog").get_by_role("button", name="2").tap()
    expect(headline(page)).to_contain_text("Corrected.")
    assert view(server)["pawns"] == [[0, 0, 5, 10], [0, 0, 0, 6]]


def test_a_pawn_is_tapped_dragged_by_its_roll_or_dragged_to_where_it_is(server, playing):
    page = playing(ludo(), UNDER_WAY, roll(0, 4))
    page.mouse.click(*cell(page, 0, 10))
    expect(headline(page)).to_contain_text("Ana moves 4 cells.")
    play(server, roll(1, 3))
    settled(page, server)
    drag_pawn(page, 2, 5, 8)
    expect(headline(page)).to_contain_text("Boris moves 3 cells.")
    settled(page, server)
    drag_pawn(page, 0, 3, 0)
    expect(headline(page)).to_contain_text("The position is set")
    assert logged(server)[2:] == [
        move(0, 10, 14),
        roll(1, 3),
        move(1, 5, 8),
        position(pawns=[[0, 0, 0, 14], [0, 0, 0, 8]], was={"pawns": [[0, 0, 3, 14], [0, 0, 0, 8]]}),
    ]


def test_a_refused_drag_says_why_and_opens_its_rule(server, playing):
    page = playing(ludo(), position(pawns=[[0, 0, 3, 44], [0, 0, 0, 0]]))
    drag_pawn(page, 0, 3, 44)
    expect(page.locator(".headline.foul")).to_be_visible()
    button(page, "Rule L9").click()
    expect(page.get_by_role("dialog")).to_contain_text("exact")
    assert len(logged(server)) == 1


def test_a_ball_is_dragged_to_another_card_and_out_of_the_used_zone(server, playing):
    page = playing(bakugan(), gate(0, 0), land(0, 0, 1), gate(1, 1), land(1, None, 2))
    page.locator('[data-slot="0"] .ball').drag_to(page.locator('[data-slot="1"]'))
    until(lambda: view(server)["field"] == {"0": [], "1": [[0, 1]]})
    settled(page, server)
    page.get_by_role("img", name="Boulder").drag_to(page.locator('[data-zone="ready"]').last)
    until(lambda: view(server)["position"]["used"] == [[], []])
    assert [line["do"] for line in logged(server)[4:]] == ["position", "position"]


def test_the_position_is_fixed_without_dragging(server, playing):
    page = playing(bakugan(), gate(0, 0), land(0, 0, 1), gate(1, 1))
    button(page, "More").click()
    button(page, "Fix the position").click()
    page.get_by_role("combobox", name="Halo").select_option("Card 3")
    page.get_by_role("group", name="Places with a card").get_by_text("1").click()
    page.get_by_label("Cards won").last.select_option("2")
    page.get_by_label("Whose turn").select_option("Ana")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    now = view(server)
    assert (now["field"], now["won"], now["turn"]) == ({"1": [], "2": [[0, 1]]}, [0, 2], 0)


def test_pause_resume_and_abandon(server, playing):
    page = playing(ludo(), UNDER_WAY)
    page.keyboard.press("P")
    button(page, "Resume").click()
    expect(headline(page)).to_contain_text("Play goes on.")
    button(page, "More").click()
    button(page, "Abandon the match").click()
    expect(headline(page)).to_contain_text("abandoned")
    assert [line["do"] for line in logged(server)[1:]] == ["pause", "resume", "abandon"]


def test_a_double_tap_acts_once_even_when_the_answer_comes_between_its_halves(server, playing):
    page = playing(bakugan(), gate(0, 0), size=PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    box = button(page, "Miss").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(headline(page)).to_contain_text("Ana misses.")
    page.keyboard.press("P")
    expect(headline(page)).to_contain_text("paused")
    assert [line["do"] for line in logged(server)] == ["gate", "roll", "pause"]


def test_a_phone_that_slept_cannot_act_on_what_it_saw_and_catches_up(server, playing):
    asleep = "window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this; } }"
    page = playing(bakugan(), gate(0, 0), size=PHONE, script=asleep)
    page.evaluate("socket.onmessage = null")
    play(server, land(0, None), land(1, None))
    with page.expect_response(re.compile("/actions$")) as answer:
        button(page, "Miss").tap()
    assert (answer.value.status, len(logged(server))) == (409, 3)
    expect(page.locator("#toasts")).to_contain_text("The match has moved on.")
    expect(headline(page)).to_contain_text("Boris misses.", timeout=10_000)
