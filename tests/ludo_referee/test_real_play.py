"""Play as people really do it must be logged rightly, with no foul and no question."""

import random
from dataclasses import replace

import pytest

from companion.rules import BOARDS, LUDO_PRESETS
from tests.ludo_referee.table import BLUE, GREEN, RED, YELLOW, Table


def assert_logged(table, story):
    assert (table.story, table.call) == (story, None)


def test_a_roll_is_announced_before_its_move():
    table = Table(red=[1], yellow=[5]).turn(4)
    assert_logged(table, "red 4")
    assert_logged(table.move(RED, 1, 5).look(), "red 4, red 1>5")


def test_the_same_value_twice_is_two_rolls():
    assert_logged(Table(red=[], yellow=[]).turn(5).turn(5), "red 5, yellow 5")


def test_a_hovering_hand_changes_nothing():
    table = Table(red=[1, 9], yellow=[5]).turn(4)
    assert_logged(table.rest(hands=True, hidden=[(RED, 1), (RED, 5), (YELLOW, 5)]).rest(), "red 4")


def test_a_pawn_counted_along_and_put_down_midway():
    table = Table(red=[1], yellow=[5]).turn(4)
    for step in (1, 2, 3):
        assert_logged(table.move(RED, step, step + 1).rest(hands=True), "red 4")
    assert_logged(table.move(RED, 4, 5).rest(), "red 4, red 1>5")


def test_a_move_counts_while_a_hand_rests_in_view():
    assert_logged(Table(red=[1], yellow=[5]).turn(4).move(RED, 1, 5).look(hands=True), "red 4, red 1>5")


def test_a_pawn_straightened_is_no_move():
    table = Table(red=[1], yellow=[5]).turn(1)
    table.misread = {(YELLOW, 5): 0.6, (YELLOW, 6): 0.4}
    assert_logged(table.rest(touched=table.misread), "red 1")


def test_l11_a_move_is_taken_back_and_another_made():
    table = Table(red=[1, 9], yellow=[5]).turn(4, RED, 1, 5)
    assert_logged(table.move(RED, 5, 1).rest(), "red 4")
    assert_logged(table.move(RED, 9, 13).rest(), "red 4, red 9>13")


def test_l11_both_at_once():
    table = Table(red=[1, 9], yellow=[5]).turn(4, RED, 1, 5)
    assert_logged(table.move(RED, 5, 1).move(RED, 9, 13).rest(), "red 4, red 9>13")


def test_l11_is_too_late_once_the_die_is_thrown():
    table = Table(red=[1, 9], yellow=[5]).turn(4, RED, 1, 5).turn(2)
    table.move(RED, 5, 1).move(RED, 9, 13).rest()
    assert (table.story, table.call.kind) == ("red 4, red 1>5, yellow 2", "question")


def test_a_captured_pawn_removed_late():
    table = Table(red=[21], yellow=[5]).turn(4, RED, 21, 25)
    assert_logged(table, "red 4, red 21>25")
    assert_logged(table.move(YELLOW, 5, 0).rest().turn(3), "red 4, red 21>25, yellow 3")


def test_a_captured_pawn_removed_before_its_captor_moves():
    table = Table(red=[21], yellow=[5]).turn(4).move(YELLOW, 5, 0).rest()
    assert_logged(table, "red 4")
    assert_logged(table.move(RED, 21, 25).rest(), "red 4, red 21>25")


def test_a_pawn_sent_home_for_a_capture_that_is_not_made_is_asked_about():
    table = Table(red=[3, 21], yellow=[5]).turn(4).move(YELLOW, 5, 0).rest().move(RED, 3, 7).rest()
    assert (table.story, table.call.code) == ("red 4, red 3>7", "camera.call.differs")


def test_a_move_made_before_the_scene_was_still():
    assert_logged(Table(red=[1], yellow=[5]).throw(4).move(RED, 1, 5).rest(), "red 4, red 1>5")


def test_the_next_throw_comes_before_the_move_was_seen():
    table = Table(red=[1], yellow=[5]).turn(4)
    assert_logged(table.move(RED, 1, 5).throw(2).rest(), "red 4, red 1>5, yellow 2")


def test_two_turns_in_one_hidden_stretch():
    table = Table(red=[1], yellow=[5]).move(RED, 1, 5).throw(2).move(YELLOW, 5, 7).rest()
    assert_logged(table, "red 4, red 1>5, yellow 2, yellow 5>7")
    assert [line["source"] for line in table.lines] == ["inferred", "camera", "camera", "camera"]


def test_an_unseen_roll_and_the_next_players_throw_have_the_same_value():
    table = Table(red=[1], yellow=[5]).throw_unseen().move(RED, 1, 5).throw(4).rest()
    assert_logged(table.move(YELLOW, 5, 9).rest(), "red 4, red 1>5, yellow 4, yellow 5>9")


def test_a_pawn_that_was_lifted_before_the_die_fell_plays_an_earlier_roll():
    table = Table(red=[1], yellow=[5]).throw_unseen().move(RED, 1, 5).look(hands=True, hidden=[(RED, 5)])
    assert_logged(table.throw(4).rest(), "red 4, red 1>5, yellow 4")


def test_a_six_and_its_next_roll_in_one_hidden_stretch():
    table = Table(red=[], yellow=[5]).throw(3).move(RED, 0, 4).rest()
    assert_logged(table.answer("own_throw"), "red 6, red 0>1, red 3, red 1>4")


def test_a_bump_or_a_lamp_changes_every_pixel_and_no_pawn():
    table = Table(red=[1], yellow=[5]).turn(4)
    everywhere = [(colour, step) for colour in (RED, YELLOW) for step in range(45)]
    table.misread = {(RED, 1): 0.6, (YELLOW, 30): 0.5, (YELLOW, 0): 2}
    assert_logged(table.rest(touched=everywhere), "red 4")


def test_a_die_slid_aside_before_the_move():
    table = Table(red=[1], yellow=[5]).turn(4).throw(4, thrown=0.15).rest()
    assert_logged(table.move(RED, 1, 5).rest(), "red 4, red 1>5")


def test_a_die_handed_on_after_the_move():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 5).throw(4, thrown=0.5).rest()
    assert_logged(table.turn(2), "red 4, red 1>5, yellow 2")


def test_a_die_that_may_have_been_put_down_earns_a_word_once_it_is_left_lying():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 5).throw(4, thrown=0.68).look()
    assert_logged(table, "red 4, red 1>5")
    assert (table.rest().call.kind, table.call.code) == ("note", "camera.call.maybe_thrown")
    assert_logged(table.move(YELLOW, 5, 9).rest(), "red 4, red 1>5, yellow 4, yellow 5>9")


def test_l0_a_cocked_die_is_thrown_again():
    table = Table(red=[1], yellow=[5]).throw(3, sure=0.6, thrown=0.5).rest()
    assert_logged(table.turn(4, RED, 1, 5), "red 4, red 1>5")


def test_an_unread_die_follows_from_the_move():
    table = Table(red=[1], yellow=[5]).throw(2, sure=0.3).rest()
    assert (table.story, table.call.code) == ("", "camera.call.die_unread")
    assert_logged(table.move(RED, 1, 6).rest(), "red 5, red 1>6")
    assert table.lines[0]["source"] == "inferred"


def test_an_unread_die_that_passed_has_no_value():
    assert_logged(Table(red=[], yellow=[5]).throw(2, sure=0.3).rest().turn(4), "red None, yellow 4")


def test_an_unseen_die_follows_from_the_move():
    assert_logged(Table(red=[1], yellow=[5]).move(RED, 1, 4).rest(), "red 3, red 1>4")


def test_a_pawn_put_down_midway_with_the_die_unseen():
    assert_logged(Table(red=[1], yellow=[5]).move(RED, 1, 3).rest().move(RED, 3, 6).rest(), "red 5, red 1>6")


def test_unseen_passes_are_inserted():
    table = Table(red=[], green=[], yellow=[], blue=[3]).move(BLUE, 3, 5).rest()
    assert_logged(table, "red None, green None, yellow None, blue 2, blue 3>5")


def test_a_roll_given_to_the_wrong_player_is_ruled_again_once_the_mover_says_so():
    table = Table(red=[], green=[], yellow=[3]).turn(2).throw_unseen().turn(4)
    assert table.story == "red 2, green 4"
    table.move(YELLOW, 3, 7).rest().answer("own_throw")
    assert table.story in ("red 2, green None, yellow 4, yellow 3>7", "red None, green 2, yellow 4, yellow 3>7")


def test_a_pawn_that_is_never_seen_does_not_hold_up_the_game():
    table = Table(red=[1, 9], yellow=[5])
    table.misread = {(RED, 9): 0, (YELLOW, 41): 1}
    table.rest().turn(4, RED, 1, 5).turn(2, YELLOW, 5, 7).turn(3, RED, 9, 12)
    assert_logged(table, "red 4, red 1>5, yellow 2, yellow 5>7, red 3, red 9>12")


def test_a_pair_that_looks_like_one_pawn():
    table = Table(red=[1, 5], yellow=[5]).turn(4)
    table.misread = {(RED, 5): 1}
    assert_logged(table.move(RED, 1, 5).rest(), "red 4, red 1>5")


def test_a_tapped_roll_is_played_on_the_table():
    table = Table(red=[1], yellow=[5]).tap(do="roll", player=0, value=4)
    assert_logged(table.move(RED, 1, 5).rest(), "red 4, red 1>5")


@pytest.mark.parametrize(("red", "story"), [([1], "red 4, red 1>5, yellow 4"), ([], "red 4, yellow 4")])
def test_a_roll_tapped_before_the_camera_saw_it_is_logged_once(red, story):
    table = Table(red=red, yellow=[5]).tap(do="roll", player=0, value=4).turn(4)
    assert_logged(table, "red 4")
    assert_logged((table.move(RED, 1, 5).rest() if red else table).turn(4), story)


def test_a_throw_that_is_not_the_tapped_one_counts():
    assert_logged(Table(red=[], yellow=[5]).tap(do="roll", player=0, value=4).turn(2), "red 4, yellow 2")
    assert_logged(Table(red=[], yellow=[5]).tap(do="roll", player=0, value=4).rest().rest().turn(4), "red 4, yellow 4")


def test_a_roll_and_its_move_both_tapped_before_the_camera_saw_the_die():
    table = Table(red=[1], yellow=[5]).tap(do="roll", player=0, value=4)
    table.tap(do="move", player=0, **{"from": 1, "to": 5}).move(RED, 1, 5)
    assert_logged(table.turn(4), "red 4, red 1>5")


def test_a_die_handed_on_is_not_the_throw_that_was_tapped():
    table = Table(red=[], yellow=[5]).throw(4, thrown=0.33).look().tap(do="roll", player=0, value=4)
    assert_logged(table.turn(4), "red 4")


@pytest.mark.parametrize(("sure", "value", "story"), [(0.6, 4, "red 4"), (0.2, 2, "red 4, yellow 2")])
def test_a_second_look_settles_whether_a_throw_is_the_tapped_one(sure, value, story):
    table = Table(red=[], yellow=[5]).tap(do="roll", player=0, value=4)
    assert_logged(table.throw(2, sure).look().reread(value).rest(), story)


def test_a_throw_after_a_tapped_roll_was_seen_played_is_a_new_one():
    table = Table(red=[1], yellow=[5]).tap(do="roll", player=0, value=6).move(RED, 1, 7).look()
    assert_logged(table.turn(6), "red 6, red 1>7, red 6")


@pytest.mark.parametrize("step", [0, 7, 12, 30])
def test_a_pawn_dragged_to_where_none_stands_brings_one_question_and_no_line(step):
    table = Table(red=[9], yellow=[5]).rest().tap(do="position", pawns=[[0, 0, 0, step], [0, 0, 0, 5]]).rest().rest()
    assert (table.call.code, table.match.lines[-1]["do"]) == ("camera.call.differs", "position")
    assert table.answer("log").rest().call is None


def test_an_undone_move_is_not_logged_again():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 5).tap(do="undo").rest()
    assert_logged(table, "red 4")


def test_nothing_is_logged_during_a_pause():
    table = Table(red=[1], green=[5]).tap(do="pause").turn(4)
    assert table.match.lines[-1]["do"] == "pause"
    table.tap(do="resume").rest().turn(3, RED, 1, 4).turn(1, GREEN, 5, 6)
    assert table.is_in_step


@pytest.mark.parametrize(("rules", "board"), list(zip(LUDO_PRESETS, BOARDS, strict=False)))
def test_a_long_game_with_dice_that_go_unseen(rules, board):
    rng, table = random.Random(7), Table(rules, board, red=[], green=[], yellow=[])
    state = table.match.ludo
    for _ in range(120):
        value, mover = rng.choice([1, 2, 3, 4, 5, 6, 6]), state.turn
        state = state.roll(value)
        (table.throw_unseen() if rng.random() < 0.1 else table.throw(value)).look()
        if state.die:
            state = state.move(*rng.choice(state.legal))
            table.pawns = dict(zip(table.colours, map(list, state.pawns), strict=True))
            if table.rest().call:  # a pass that went unseen looks just like a turn that was jumped
                table.answer("own_throw")
            assert (table.is_in_step, table.call) == (True, None), (mover, table.story[-200:])


def test_a_camera_that_starts_again_numbers_its_throws_afresh():
    table = Table(red=[], yellow=[5]).turn(3)
    assert_logged(table.restart_camera().turn(2, YELLOW, 5, 7), "red 3, yellow 2, yellow 5>7")


def test_a_die_played_with_during_a_pause_is_no_roll():
    assert Table(red=[1], yellow=[5]).tap(do="pause").turn(4).tap(do="resume").rest().match.ludo.die is None


def test_a_roll_made_just_before_resuming_follows_from_its_move():
    table = Table(red=[1], yellow=[5]).tap(do="pause").turn(4).tap(do="resume").move(RED, 1, 5).rest()
    assert (table.is_in_step, table.call) == (True, None)


def test_a_pause_between_an_unread_throw_and_its_move_makes_no_foul():
    table = Table(red=[1], yellow=[5]).throw(4, sure=0.3).rest().tap(do="pause").tap(do="resume")
    assert (table.move(RED, 1, 5).rest().is_in_step, table.call) == (True, None)


def test_no_move_is_guessed_while_a_whole_colour_is_out_of_sight():
    table = Table("english", red=[1, 1, 3, 6], yellow=[5]).turn(3).move(RED, 1, 4)
    table.misread = {(RED, step): 0 for step in (1, 3, 4, 6)}
    assert (table.rest(touched=table.misread).story, table.call.code) == ("red 3", "camera.call.out_of_sight")
    table.misread = {}
    assert (table.rest().story, table.call) == ("red 3, red 1>4", None)


@pytest.mark.parametrize("has_begun", [False, True])
def test_colours_in_another_order_stop_a_match_only_before_its_first_move(monkeypatch, has_begun):
    table = Table(red=[1], green=[9], yellow=[5], blue=[]).turn(4)
    observe = (table.move(RED, 1, 5).rest() if has_begun else table).referee.observe
    monkeypatch.setattr(
        table.referee, "observe", lambda match, look: observe(match, replace(look, colours=look.colours[::-1]))
    )
    call = table.rest().call
    assert (call and call.code) == (None if has_begun else "camera.call.other_seats")
