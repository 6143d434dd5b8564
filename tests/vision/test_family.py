"""People do not wait for the camera. Each of their habits goes through `vision` and the referee, on rendered frames."""

import pytest

from tests.vision.family import Family
from tests.vision.table import Table

RED, YELLOW = "red", "yellow"


def assert_logged(family, story):
    assert (family.story, [call.code for call in family.calls]) == (story, [])


def test_a_hand_rests_in_view_and_a_foul_is_still_called():
    family = Family(red=[3], yellow=[5]).rest_a_hand(YELLOW).wait(2)
    family.throw(RED, 4).move(RED, 3, 9).wait(2.6)
    assert (family.story, family.call.code) == ("red 4, red foul L5", "ludo.refused.miscounted")
    assert (family.move(RED, 9, 7).wait(0.4).story, family.call) == ("red 4, red foul L5, red 3>7", None)


def test_the_next_throw_comes_before_the_last_hand_has_gone():
    family = Family(red=[3], yellow=[5]).throw(RED, 4, leaves=False).move(RED, 3, 7, leaves=False)
    family.throw(YELLOW, 2, leaves=False).reach(RED, None).move(YELLOW, 5, 7).wait(0.4)
    assert_logged(family, "red 4, red 3>7, yellow 2, yellow 5>7")


def test_a_die_is_picked_up_after_half_a_second():
    family = Family(red=[], yellow=[])
    for colour, value in ((RED, 4), (YELLOW, 2), (RED, 5)):
        family.throw(colour, value)  # this hand goes and the next comes, which takes that long
    assert_logged(family.pick_up_the_die(YELLOW).wait(0.3), "red 4, yellow 2, red 5")


def test_a_die_is_thrown_from_a_cup():
    family = Family(red=[3], yellow=[]).throw_from_a_cup(RED, 4).move(RED, 3, 7).throw_from_a_cup(YELLOW, 2).wait(0.4)
    assert_logged(family, "red 4, red 3>7, yellow 2")


def test_a_die_is_thrown_out_of_the_picture():
    family = Family(red=[], yellow=[5]).throw(RED, 4).throw(YELLOW, None).move(YELLOW, 5, 8).throw(RED, 1).wait(0.3)
    assert_logged(family, "red 4, yellow 3, yellow 5>8, red 1")


def test_waiting_pawns_are_kept_beside_the_board():
    family = Family(beside_the_board=True, red=[], yellow=[])
    assert_logged(
        family.throw(RED, 6).move(RED, 0, 1).throw(RED, 2).move(RED, 1, 3).wait(0.3), "red 6, red 0>1, red 2, red 1>3"
    )
    assert family.throw(YELLOW, 3).move(YELLOW, 0, 1).wait(1).call.code == "ludo.refused.needs_six"


@pytest.mark.parametrize("falls_on_arrival", [False, True])
def test_a_pawn_topples(falls_on_arrival):
    family = Family(red=[3], yellow=[5])
    family.toppled = {(RED, 7) if falls_on_arrival else (YELLOW, 5)}
    family.throw(RED, 4).move(RED, 3, 7).wait(1.2).throw(YELLOW, 2).move(YELLOW, 5, 7)
    assert_logged(
        family.throw(RED, 1).move(RED, 7, 8).wait(0.5), "red 4, red 3>7, yellow 2, yellow 5>7, red 1, red 7>8"
    )


@pytest.mark.parametrize("degrees", [90, 160])
def test_the_board_is_turned_to_face_the_next_player(degrees):
    family = Family(red=[3], yellow=[5]).throw(RED, 4).move(RED, 3, 7).turn_the_board(degrees).wait(0.6)
    assert_logged(family.throw(YELLOW, 2).move(YELLOW, 5, 7).wait(0.4), "red 4, red 3>7, yellow 2, yellow 5>7")


def test_a_mirrored_picture_plays_the_right_way_round():
    family = (
        Family(Table(seed=6), mirrored=True, red=[], yellow=[])
        .throw(RED, 6)
        .move(RED, 0, 1)
        .throw(RED, 3)
        .move(RED, 1, 4)
    )
    assert_logged(family.wait(0.3), "red 6, red 0>1, red 3, red 1>4")


def test_a_cut_in_the_film_brings_a_question_and_no_roll():
    family = Family(red=[3], yellow=[5])
    family.pawns[RED][0] = 7
    family.picture = family.photograph()
    assert (family.wait(0.6).story, family.call.code) == ("", "camera.call.differs")


def test_a_hand_that_rests_on_the_cell_and_is_gone_in_one_frame_is_no_cut():
    family = Family(red=[3], yellow=[5]).move(RED, 3, 4, leaves=False).wait(0.6)
    assert_logged(family.reach(RED, None, 1 / 8).wait(0.6), "red 1, red 3>4")


def test_a_hand_that_is_over_the_cell_for_one_frame_is_no_cut():
    family = Family(red=[3], yellow=[5]).reach(RED, (-7, 0), 0.25)
    family.reach(RED, family.place(RED, 7), 1 / 8).pawns[RED][0] = 7
    family.picture = family.photograph()
    assert_logged(family.reach(RED, None, 1 / 8).wait(0.6), "red 4, red 3>7")
