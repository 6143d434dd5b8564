"""Lifts that nothing explains, a mat that is unsure, and a log that differs from the table."""

import pytest

from tests.mat.ringside import ANA, BO, Ringside


@pytest.fixture
def table():
    return Ringside().sees("+3")


def test_an_unexplained_lift_asks_knocked_off_until_the_ball_is_back(table):
    table.sees("-3").wait(3)
    assert (table.asks, table.call.rule, table.call.params["player"]) == ("knocked_off", "B16", "Ana")
    assert (table.sees("+3").asks, table.story) == (None, "A3")


def test_a_ball_that_is_put_back_at_once_draws_no_question(table):
    assert table.sees("-3").wait(1).asks is None


def test_the_roll_that_knocked_it_off_counts_once_it_is_back(table):
    assert table.sees("-3 +2", pause=0.5).story == "A3"
    assert table.sees("+3").story == "A3 B2"


def test_a_ball_that_takes_its_place_battles_once_it_is_back(table):
    assert table.sees("-3 +3 +3").story == "A3 B3"


def test_a_ball_knocked_onto_the_next_card_is_no_roll(table):
    assert (table.sees("-3 +2 -2 +3").story, table.wait(5).asks) == ("A3", None)


def test_a_lift_that_never_happened_is_corrected_in_the_mat(table):
    table.sees("-3").wait(3).answer("still_there")
    assert (table.balls[3], table.sees("+3").story) == (1, "A3 B3")


def test_a_ball_that_stays_off_is_used(table):
    table.sees("-3").wait(3).answer("out_of_play")
    assert (table.state.standing(ANA), table.state.ready(ANA), table.state.turn) == ([], 2, BO)


def test_after_an_undo_the_ball_may_be_taken_off_or_claimed(table):
    assert table.sees("+2").tap("undo").sees("-2").wait(5).asks is None
    assert table.sees("+2").tap("undo").wait(3).asks == "extra_ball"
    assert table.answer("rolled_it", player="Ana").story == "A3 B- A2"


def test_a_landing_that_never_happened_is_corrected_in_the_mat(table):
    table.sees("+2").tap("undo").wait(3).answer("not_there")
    assert (table.balls[2], table.wait(5).asks, table.corrections) == (0, None, ())


def test_a_count_set_from_the_page_is_no_roll_until_somebody_claims_it(table):
    table.corrected(2, 1)
    assert (table.wait(3).story, table.asks) == ("A3", "extra_ball")


def test_balls_left_from_the_last_match_are_no_rolls():
    table = Ringside(balls=(0, 2, 0, 0, 0, 0)).sees("-1 -1 +4")
    assert table.story == "A4"


@pytest.mark.parametrize("counted", [2, None])
@pytest.mark.parametrize(
    ("choice", "params", "story", "balls"),
    [
        ("card", {"slot": 2}, "A3 B2", [0, 0, 1, 1, 0, 0]),
        ("card", {"slot": 4}, "A3 B4", [0, 0, 0, 1, 1, 0]),
        ("miss", {}, "A3 B-", [0, 0, 0, 1, 0, 0]),
        ("no_roll", {}, "A3", [0, 0, 0, 1, 0, 0]),
    ],
)
def test_this_card_that_card_or_a_miss(table, counted, choice, params, story, balls):
    table.doubts_about(2, 4, counted=counted).wait(5)
    assert (table.asks, table.story, len(table.doubts)) == ("which_card", "A3", 1)
    table.answer(choice, **params).wait(5)
    assert (table.story, table.balls, table.doubts, table.asks) == (story, balls, [], None)


def test_a_doubtful_ball_that_was_picked_up_is_still_asked_about(table):
    table.doubts_about(2, 4, counted=2).sees("-2 +0").answer("miss")
    assert (table.story, table.wait(5).asks) == ("A3 B- A0", None)


def test_a_doubtful_ball_that_was_set_straight_counts_once(table):
    table.doubts_about(2, 4, counted=2).sees("-2 +4").answer("card", slot=4)
    assert (table.story, table.wait(5).asks) == ("A3 B4", None)


def test_a_guess_under_a_doubtful_count_is_not_ruled_on(table):
    assert table.doubts_about(3, counted=3, landing=False).asks == "stirred"
    assert (table.answer("no_roll").story, table.balls[3]) == ("A3", 1)


def test_a_ball_that_lands_while_a_stir_is_asked_about_counts_once(table):
    table.doubts_about(2, landing=False).sees("+2").answer("card", slot=2)
    assert (table.story, table.balls[2], table.wait(5).asks) == ("A3 B2", 1, None)


def test_a_doubt_on_the_slot_of_a_battle_is_no_question(table):
    table.sees("+3 -3").doubts_about(3, 1, counted=3).wait(1)
    assert (table.asks, table.doubts) == (None, [])


def test_nor_is_one_about_a_ball_that_is_put_back_or_shifted(table):
    table.sees("-3").doubts_about(3, 1, counted=3).wait(3)
    assert (table.story, table.asks, table.doubts) == ("A3", None, [])
    table.sees("+2 +3").answer("both_own").sees("-3").doubts_about(2, counted=2)
    assert table.story == "A3 B2 A3 A>2"


def test_a_landing_that_looked_like_a_lift_can_be_put_right(table):
    table.sees("-3").wait(3).answer("second_landed")
    assert (table.story, table.balls[3]) == ("A3 B3", 2)


def test_and_so_can_a_lift_that_looked_like_a_landing(table):
    table.doubts_about(3, counted=3, landing=False).answer("was_lifted").wait(3)
    assert (table.asks, table.balls[3], table.sees("+3").story) == ("knocked_off", 0, "A3")


def test_such_a_lift_does_not_hold_up_a_shift(table):
    table.sees("+2 +3").answer("both_own").doubts_about(3, landing=False).answer("was_lifted")
    assert table.sees("+2").story == "A3 B2 A3 A>2"
