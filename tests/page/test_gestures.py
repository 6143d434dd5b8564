"""A tap, a drag or a swipe does what was meant, and one that does nothing says so."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.page.hands import cell, drag, drag_pawn, hold_and_drag, middle, swipe
from tests.page.scenes import (
    bakugan,
    begin,
    button,
    caught_up,
    headline,
    land,
    logged,
    ludo,
    play,
    position,
    settled,
    view,
)
from tests.page.tour import ask_about_a_pawn
from tests.rules.support import gate, move, roll

NAMED_BATTLE = (gate(0, 0), land(0, 0, 0), land(1, 0, 0))


def pawns(ana, boris=()):
    return position(pawns=[[0] * (4 - len(own)) + list(own) for own in (ana, boris)])


def adds(page, server, gesture):
    """The line that a gesture adds."""
    match = settled(page, server)
    gesture()
    expect(page.locator(".play")).to_have_attribute("data-shown", f"{match['id']} {match['after'] + 1}")
    return logged(server)[-1]


def ready_ball(page, player):
    return middle(page.locator(".player").nth(player).locator(".zone.ready svg").first)


def slot(page, number):
    return middle(page.locator(f'[data-slot="{number}"]'))


def test_a_tapped_pawn_moves_even_where_another_would_land(server, playing):
    page = playing(ludo(), roll(0, 6), move(0, 0, 1), roll(0, 6), size=PHONE)
    assert adds(page, server, lambda: page.touchscreen.tap(*cell(page, 0, 1))) == move(0, 1, 7)
    begin(server, ludo(), pawns([10, 13]), roll(0, 3))
    assert adds(page, server, lambda: page.touchscreen.tap(*cell(page, 0, 13))) == move(0, 13, 16)
    begin(server, ludo(), pawns([10, 22], [5]), roll(0, 3))
    assert adds(page, server, lambda: page.touchscreen.tap(*cell(page, 2, 5))) == move(0, 22, 25)


def test_a_tapped_pawn_that_cannot_move_says_why_and_no_other_moves(server, playing):
    page = playing(ludo(), pawns([19, 22], [5, 5]), roll(0, 3), size=PHONE)
    page.touchscreen.tap(*cell(page, 0, 22))
    expect(headline(page)).to_contain_text("You cannot land on a pair.")
    assert len(logged(server)) == 2


def test_a_swipe_scrolls_and_only_a_held_pawn_is_dragged(server, playing):
    page = playing(ludo(), pawns([7]), size=(390, 400))
    swipe(page, cell(page, 0, 7), cell(page, 0, 9))
    page.wait_for_function("() => scrollY > 0")
    page.evaluate("scrollTo(0, 0)")
    line = adds(page, server, lambda: hold_and_drag(page, cell(page, 0, 7), cell(page, 0, 5)))
    assert (line["pawns"][0], len(logged(server)), page.evaluate("scrollY")) == ([0, 0, 0, 5], 2, 0)


def test_nothing_is_dragged_out_of_a_won_match(server, playing):
    page = playing(ludo(), pawns([41, 42, 43, 44]), size=PHONE)
    for gesture in (swipe, hold_and_drag, drag):
        gesture(page, cell(page, 0, 44), cell(page, 0, 7))
    assert adds(page, server, lambda: page.keyboard.press("U")) == {"do": "undo"}
    assert len(logged(server)) == 2


def test_while_a_roll_waits_a_drag_is_refereed(server, playing):
    page = playing(ludo(), pawns([7], [5]), roll(0, 4))
    drag_pawn(page, 0, 7, 12)
    expect(headline(page)).to_contain_text("The die shows 4.")
    drag_pawn(page, 2, 5, 9)
    expect(headline(page)).to_contain_text("Wait, Boris!")
    assert len(logged(server)) == 2


def test_a_pawn_that_is_carried_back_to_its_cell_stays(server, playing):
    page = playing(ludo(), pawns([7, 20]), roll(0, 4))
    page.mouse.move(*cell(page, 0, 7))
    page.mouse.down()
    for step in (12, 7):
        page.mouse.move(*cell(page, 0, step))
    page.mouse.up()
    assert adds(page, server, lambda: page.keyboard.press("B")) == move(0, 20, 24)


def test_a_dragged_ball_is_a_roll_or_a_miss_and_is_refereed(server, playing):
    page = playing(bakugan(), gate(0, 0))
    drag(page, ready_ball(page, 1), slot(page, 0))
    expect(headline(page)).to_contain_text("Wait, Boris!")
    drag(page, ready_ball(page, 0), slot(page, 3))
    expect(headline(page)).to_contain_text("No card lies there.")
    used = middle(page.locator('[data-zone="used"]').first)
    assert adds(page, server, lambda: drag(page, ready_ball(page, 0), used)) == land(0, None, 0)
    assert len(logged(server)) == 2


def test_a_roll_is_corrected_after_a_drag_of_another_piece(server, playing):
    page = playing(ludo(), pawns([3], [5]), roll(0, 4), move(0, 3, 7))
    adds(page, server, lambda: drag_pawn(page, 2, 5, 9))
    button(page, re.compile("Ana rolls 4")).click()
    page.get_by_role("dialog").get_by_role("button", name="2").click()
    expect(headline(page)).to_contain_text("Corrected.")
    assert view(server)["pawns"] == [[0, 0, 0, 5], [0, 0, 0, 9]]

    begin(server, bakugan(), gate(0, 0), land(0, None), gate(1, 1), land(1, 1), gate(0, 2))
    adds(page, server, lambda: drag(page, middle(page.locator(".stage .ball")), slot(page, 2)))
    button(page, re.compile("Ana misses")).click()
    page.get_by_role("dialog").get_by_role("button", name="Card 1").click()
    expect(headline(page)).to_contain_text("Corrected.")
    assert view(server)["field"] == {"0": [[0, None]], "1": [], "2": [[1, None]]}


def test_a_press_that_began_before_the_match_moved_on_does_nothing(server, playing):
    page = playing(ludo(), pawns([3], [5]))
    page.mouse.move(*middle(button(page, "2")))
    page.mouse.down()
    play(server, position(turn=1))
    settled(page, server)
    page.mouse.up()
    assert adds(page, server, lambda: page.keyboard.press("3")) == roll(1, 3)


def test_enter_goes_on_to_the_second_bonus(server, playing):
    page = playing(bakugan(), *NAMED_BATTLE)
    page.get_by_label("Bonus for Pyrus").fill("30")
    page.keyboard.press("Enter")
    page.keyboard.type("90")
    assert adds(page, server, lambda: page.keyboard.press("Enter"))["bonus"] == {"pyrus": 30, "darkus": 90}


def test_the_second_half_of_a_double_click_does_not_hit_what_has_appeared(server, playing):
    page = playing(ludo(), pawns([3]))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    button(page, "More").click()
    page.mouse.move(*middle(button(page, "Pause")))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.press("Escape")
    assert adds(page, server, lambda: page.keyboard.press("3")) == roll(0, 3)


@pytest.fixture
def boosting(playing):
    page = playing(bakugan(rules="full"), *NAMED_BATTLE, size=PHONE)
    button(page, re.compile("^Boost: Ana")).tap()
    page.get_by_label("minus for a penalty").fill("50")
    return page


def test_a_boost_is_saved_though_another_device_has_added_one(server, boosting):
    play(server, {"do": "boost", "player": 1, "g": 20})
    boosting.touchscreen.tap(5, 5)  # beside the dialog
    assert adds(boosting, server, button(boosting, "Save").tap)["g"] == 50


def test_a_boost_for_a_battle_that_is_over_stays_open_and_says_so(server, boosting):
    play(server, {"do": "reveal", "winner": 0}, gate(0, 1), land(0, 1, 1), land(1, 1, 1))
    caught_up(boosting, server)
    button(boosting, "Save").tap()
    expect(boosting.get_by_role("alert")).to_contain_text("The match has moved on.")
    assert logged(server)[-1]["do"] == "roll"


def test_an_answer_to_a_question_that_is_gone_says_so(server, open_page):
    page = open_page(server.url)
    ask_about_a_pawn(page, server)
    button(page, "The log is right").tap()
    expect(page.locator("#toasts")).to_contain_text("The match has moved on.")


def test_a_tap_that_is_repeated_after_a_lost_reply_counts_once_and_succeeds(server, playing):
    page = playing(bakugan(), gate(0, 0), size=PHONE)
    frozen = server.table()
    page.route_web_socket("**/api/live", lambda socket: socket.send(json.dumps(frozen)))
    page.reload()
    for _ in range(2):
        with page.expect_response(re.compile("/actions$")) as answer:
            button(page, "Miss").tap()
        assert answer.value.status == 200
    assert len(logged(server)) == 2


def test_a_bad_field_is_explained_in_the_pages_language(server, playing):
    page = playing(bakugan(), *NAMED_BATTLE, locale="bg-BG")
    bonus = page.locator(".controls input[type=number]").first
    bonus.fill("1.5")
    page.locator(".controls form button").click()
    assert bonus.evaluate("(input) => input.validationMessage").startswith("Въведете цяло число")
    assert len(logged(server)) == 3
