"""Players who never take their hands from the table, so that several turns are ruled on at once."""

from itertools import cycle, product

import pytest

from tests.ludo_referee.table import BLUE, COLOURS, GREEN, RED, YELLOW, Table


def test_a_legal_round_is_found_among_the_many_fouls_that_would_fit():
    table = Table("indian", "travel52", red=[23, 55], green=[29, 31, 38], yellow=[20, 31], blue=[15, 17, 22, 44])
    swept, arm = list(product(COLOURS, range(58))), list(product(COLOURS, (1, 2, 13, 14, 26, 27, 40)))
    table.turn(1, RED, 23, 24).throw_unseen().move(GREEN, 31, 35).look(hands=True, touched=swept).wait(1)
    table.throw(1, thrown=0.33).look(hands=True).move(YELLOW, 20, 21).rest(hidden=arm)
    assert (table.story, table.call) == ("red 1, red 23>24, green 4, green 31>35, yellow 1, yellow 20>21", None)


def test_a_pass_that_may_have_been_no_throw_counts_when_no_other_had_time():
    table = Table(red=[], green=[1], yellow=[5]).throw(4, thrown=0.33).look(hands=True)
    table.lose_sight_of_the_die().wait(1).move(GREEN, 1, 5).rest()
    assert (table.story, table.call) == ("red 4, green 4, green 1>5", None)


def test_an_arm_that_lies_beside_an_earlier_move_holds_nothing_up():
    table, arm = Table(red=[], green=[9], yellow=[5]), {"hands": True, "hidden": [(RED, 3)]}
    table.throw_unseen().move(RED, 0, 1).look(**arm).wait(1)
    table.throw(3, thrown=0.68).look(**arm).move(RED, 1, 4).look(**arm)
    table.throw(2).look(**arm).move(GREEN, 9, 11).look(**arm).throw(2, thrown=0.68).look(**arm)
    assert (table.story, table.call) == ("red 6, red 0>1, red 3, red 1>4, green 2, green 9>11", None)


def test_a_stray_pawn_does_not_take_a_legal_move_with_it():
    table = Table(red=[1], green=[9], yellow=[5], blue=[20]).turn(4)
    table.move(RED, 1, 5).move(GREEN, 9, 7).move(YELLOW, 5, 2).move(BLUE, 20, 16).rest()
    assert (table.story, table.call.code) == ("red 4, red 1>5", "camera.call.many_differ")


def test_a_cheat_is_not_excused_by_a_roll_that_had_no_time():
    table = Table(red=[], green=[2], yellow=[5]).turn(3).lose_sight_of_the_die().wait(0.7)
    table.throw(5).look(hands=True, hidden=[(GREEN, 0), (GREEN, 1)]).move(GREEN, 0, 1)
    assert table.rest().story == "red 3, green 5, green foul L3"


def test_a_die_that_was_lost_for_a_turn_counts_again_once_it_is_seen():
    table = Table(red=[6], green=[12], yellow=[5]).throw_unseen().move(RED, 6, 9).rest().wait(1)
    table.throw(4).look(hands=True, hidden=[(GREEN, 12), (GREEN, 14)]).move(GREEN, 12, 14).rest()
    assert (table.story, table.call.code) == ("red 3, red 6>9, green 4", "camera.call.which_roll")


@pytest.mark.parametrize("was_lost_before", [False, True])
def test_a_die_that_is_uncovered_just_after_a_pawn_entered_may_be_its_roll(was_lost_before):
    table = Table(red=[], green=[2], yellow=[5])
    if was_lost_before:
        table.tap(do="position", turn=2).rest().throw_unseen().move(YELLOW, 5, 6).rest()
    story, hidden_since = table.story, table.t
    table.throw_unseen().move(RED, 0, 1).look(hands=True).wait(-0.3).throw(5, after=hidden_since).rest()
    assert (table.story, table.call.code) == (story, "camera.call.which_roll")


def test_a_pass_that_was_taken_for_a_slide_is_made_good_rounds_later():
    table, passes = Table(red=[], green=[], yellow=[]).turn(1).throw(1, thrown=0.33).rest(), (4, 3, 1, 2, 5, 3, 4, 2)
    for value in passes:
        table.turn(value)
    table.turn(6, GREEN, 0, 1)
    rolls = [f"{colour} {value}" for colour, value in zip(cycle(table.colours), (1, 1, *passes, 6))]
    assert (table.story, table.call) == (", ".join([*rolls, "green 0>1"]), None)


def test_a_pawn_that_was_seen_to_arrive_counts_when_an_arm_comes_to_lie_on_it():
    table, arm = Table(red=[7], green=[8], yellow=[5]), [(RED, step) for step in range(9, 14)]
    table.throw_unseen().move(RED, 7, 12).look(hands=True).wait(1)
    table.throw(3).look(hands=True, hidden=arm).move(GREEN, 8, 11).look(hands=True, hidden=arm).rest(hidden=arm)
    assert (table.story, table.call) == ("red 5, red 7>12, green 3, green 8>11", None)


def test_two_unseen_rolls_are_logged_once_play_has_gone_on_beside_an_arm():
    table = Table(red=[7], green=[8], yellow=[5], blue=[3])
    swept, arm = list(product(COLOURS, range(45))), {"hands": True, "hidden": [(RED, 11), (RED, 12)]}
    table.throw_unseen().move(RED, 7, 12).look(hands=True, touched=swept)
    table.throw_unseen().move(GREEN, 8, 11).look(**arm).wait(1)
    table.throw(4).look(**arm).move(YELLOW, 5, 9).look(**arm)
    assert (table.story, table.call) == ("red 5, red 7>12, green 3, green 8>11, yellow 4, yellow 5>9", None)


def test_a_pawn_that_was_captured_under_an_arm_holds_nothing_up():
    table, arm = Table(red=[21], yellow=[5]).turn(4), [(RED, 25), (YELLOW, 5)]
    table.move(RED, 21, 25).move(YELLOW, 5, 0).rest(hidden=arm).throw(6).look(hands=True, hidden=arm)
    table.move(YELLOW, 0, 1).look(hands=True, hidden=arm)
    assert (table.story, table.call) == ("red 4, red 21>25, yellow 6, yellow 0>1", None)


def test_a_move_waits_while_an_arm_hides_the_one_before_it():
    table, arm = Table(red=[20], yellow=[5]).throw_unseen().move(RED, 0, 1).look(hands=True), [(RED, 0), (RED, 1)]
    table.wait(1).throw(1).look(hands=True, hidden=arm).move(RED, 20, 21).look(hands=True, hidden=arm).rest()
    assert (table.story, table.call) == ("red 6, red 0>1, red 1, red 20>21", None)


def test_a_blur_just_before_a_throw_is_no_other_six():
    table = Table(red=[40, 42, 43, 44], yellow=[5])
    table.turn(6).throw(6, sure=0.73, thrown=0.71).look(hands=True)
    assert table.turn(4).story == "red 6, red 4"


def test_a_pair_taken_for_one_pawn_and_a_spot_in_the_yard_brings_no_question():
    table = Table(red=[1, 1], yellow=[5])
    table.misread = {(RED, 1): 1, (RED, 0): 3}
    assert (table.rest(touched=table.misread).story, table.call) == ("", None)
