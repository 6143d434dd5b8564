"""Fouls are called with their rule, and a table that differs from the log never stops the game."""

import pytest

from tests.ludo_referee.table import GREEN, RED, YELLOW, Table


def called(table):
    return table.call.kind, table.call.rule, table.call.code.split(".")[-1]


@pytest.mark.parametrize("to", [4, 6, 8])
def test_a_miscounted_move_is_called_once_and_put_right(to):
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, to)
    assert called(table) == ("foul", "L5", "miscounted")
    assert table.lines[-1] == table.lines[-1] | {"from": 1, "to": to}
    table.rest().move(RED, to, 5).rest()
    assert (table.story, table.call) == ("red 4, red foul L5, red 1>5", None)


def test_a_foul_shows_the_pictures_before_and_after():
    table = Table(red=[1], yellow=[5]).turn(4)
    before = table.t
    table.move(RED, 1, 6).rest()
    assert table.call.evidence == (before, before + 1)


def test_no_foul_is_called_at_first_glance_or_under_a_hand():
    table = Table(red=[1], yellow=[5]).turn(4).move(RED, 1, 6).look(rest=0.13).rest(hands=True)
    assert (table.story, table.call) == ("red 4", None)


def test_a_pawn_that_goes_through_its_cell_and_on():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 5).move(RED, 5, 6).rest()
    assert (table.story, called(table)) == ("red 4, red foul L5", ("foul", "L5", "miscounted"))


def test_a_move_out_of_turn():
    table = Table(red=[1], yellow=[5]).turn(4, YELLOW, 5, 9)
    assert called(table) == ("foul", "L0", "out_of_turn")
    table.move(YELLOW, 9, 5).move(RED, 1, 5).rest()
    assert (table.story, table.call) == ("red 4, yellow foul L0, red 1>5", None)


def test_a_move_with_no_throw():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 5).move(YELLOW, 5, 8).rest()
    assert called(table) == ("foul", "L0", "roll_first")


@pytest.mark.parametrize(("own", "remedy"), [([21], "no_move"), ([21, 3], "pair")])
def test_a_landing_on_a_pair(own, remedy):
    assert called(Table(red=own, yellow=[5, 5]).turn(4, RED, 21, 25)) == ("foul", "L7", remedy)


def test_coming_out_without_a_six():
    assert called(Table(red=[], yellow=[5]).turn(4, RED, 0, 1)) == ("foul", "L3", "needs_six")


def test_a_forgotten_capture():
    table = Table(red=[21], yellow=[5]).turn(4, RED, 21, 25).turn(3)
    assert called(table) == ("foul", "L6", "forgot_capture")
    table.move(YELLOW, 5, 0).rest()
    assert (table.story, table.call) == ("red 4, red 21>25, yellow 3, red foul L6", None)


def test_a_foul_can_be_overruled_by_saying_what_the_die_showed():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 6).answer("die_showed", value=5)
    assert (table.story, table.call) == ("red 5, red 1>6", None)


def test_a_die_in_doubt_earns_a_question_and_no_foul():
    table = Table(red=[1], yellow=[5]).throw(4, sure=0.92).rest().move(RED, 1, 6).rest()
    assert (table.story, called(table)) == ("red 4", ("question", "L5", "which_roll"))
    assert called(table.answer("die_showed", value=4)) == ("foul", "L5", "miscounted")


def test_a_throw_and_a_move_one_off_seen_together_earn_a_question():
    table = Table(red=[1], yellow=[5]).throw(4).move(RED, 1, 6).rest()
    assert called(table) == ("question", "L5", "which_roll")
    assert table.answer("die_showed", value=4).story == "red 4, red foul L5"


def test_two_likely_moves_earn_a_question():
    table = Table(red=[1, 9], yellow=[5]).turn(4)
    table.misread = {(RED, step): 0.5 for step in (1, 5, 9, 13)} | {(RED, 5): 0.9, (RED, 13): 0.9}
    table.move(RED, 9, 13).rest(touched=table.misread)
    assert called(table) == ("question", None, "which_move")
    assert table.answer("moved", place=1).story == "red 4, red 9>13"


def test_a_second_throw_in_place_of_a_move_does_not_count():
    table = Table(red=[1], yellow=[5]).turn(4).turn(2)
    assert (table.story, called(table)) == ("red 4, red foul L5", ("foul", "L5", "move_first"))
    assert (table.move(RED, 1, 5).rest().turn(3).story, table.call) == ("red 4, red foul L5, red 1>5, yellow 3", None)


def test_a_second_throw_counts_if_the_first_was_cocked():
    table = Table(red=[1], yellow=[5]).turn(4).turn(2).answer("cocked")
    assert (table.move(RED, 1, 3).rest().story, table.call) == ("red 2, red 1>3", None)


def test_a_move_by_a_second_throw_is_not_logged_unasked():
    table = Table(red=[1], yellow=[5]).turn(4).turn(2, RED, 1, 3)
    assert (table.match.ludo.pawns[0], table.call.kind) == ((0, 0, 0, 1), "question")


def test_a_miscount_to_capture_never_rewrites_the_roll():
    table = Table(red=[20], yellow=[4]).turn(1).move(RED, 20, 24).move(YELLOW, 4, 0).rest()
    assert (table.story, called(table)) == ("red 1, red foul L5", ("foul", "L5", "capture"))
    assert called(table.move(RED, 24, 20).rest()) == ("foul", "L5", "capture")
    assert table.move(YELLOW, 0, 4).rest().move(RED, 20, 21).rest().story == "red 1, red foul L5, red 20>21"


def test_a_foul_does_not_become_a_legal_move_when_its_roll_is_undone():
    table = Table(red=[20], yellow=[4]).turn(1).move(RED, 20, 24).move(YELLOW, 4, 0).rest()
    table.tap(do="undo").rest().tap(do="undo").rest()
    assert (table.story, called(table)) == ("", ("question", None, "many_differ"))
    assert (table.move(RED, 24, 20).move(YELLOW, 0, 4).rest().turn(2).story, table.call) == ("red 2", None)


def test_a_foul_is_cleared_by_correcting_its_roll():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 6)
    table.tap(do="correct", line=1, **{"with": {"do": "roll", "player": 0, "value": 5}}).rest()
    assert (table.story, table.call) == ("red 5, red 1>6", None)


@pytest.mark.parametrize("others", [{"yellow": []}, {"green": [], "yellow": [], "blue": []}])
@pytest.mark.parametrize(("step", "to", "rule"), [(0, 1, "L3"), (42, 44, "L9")])
def test_picking_the_die_up_hides_no_foul_while_the_others_can_only_pass(others, step, to, rule):
    table = Table(red=[step], **others).turn(5).throw_unseen(times=3).move(RED, step, to).rest()
    assert (table.story, called(table)) == ("red 5", ("question", "L5", "which_roll"))
    assert table.answer("die_showed", value=5).story == f"red 5, red foul {rule}"


@pytest.mark.parametrize(
    ("answer", "end"), [("not_thrown", "red foul L0"), ("own_throw", "yellow None, red 4, red 9>13")]
)
def test_a_second_move_after_the_die_was_picked_up_is_asked_about(answer, end):
    table = Table(red=[3, 9], yellow=[]).turn(4, RED, 3, 7).throw_unseen(times=2).move(RED, 9, 13).rest()
    assert (table.answer(answer).story, table.is_in_step) == (f"red 4, red 3>7, {end}", answer == "own_throw")


def test_a_miscounted_six_is_not_taken_for_a_capture_on_the_way_and_an_unseen_roll():
    table = Table(red=[18], yellow=[4]).turn(6).throw_unseen(times=2).move(RED, 18, 26).rest()
    assert (table.story, called(table)) == ("red 6", ("question", "L5", "which_roll"))
    assert table.answer("die_showed", value=6).story == "red 6, red foul L5"


def test_a_player_whose_pawn_is_off_the_board_is_not_blamed_for_not_moving_it():
    table = Table(red=[20], yellow=[9]).turn(1, RED, 20, 21)
    table.misread = {(YELLOW, 9): 0}
    table.rest(touched=table.misread).turn(3).turn(2)
    assert (table.story, called(table)) == ("red 1, red 20>21, yellow 3", ("note", "L5", "move_first"))
    table.move(RED, 21, 23).rest()
    assert (table.story, table.call.kind) == ("red 1, red 20>21, yellow 3", "question")


@pytest.mark.parametrize("rules", ["english", "german"])
def test_a_move_on_a_forfeited_third_six(rules):
    table = Table(rules, switches={"third_six_ends_turn": True}, red=[2], yellow=[5])
    table.turn(6, RED, 0, 1).turn(6, RED, 1, 7).turn(6, RED, 7, 13)
    assert called(table) == ("foul", "L4", "third_six")


def test_a_foul_stays_called_while_a_hand_covers_its_cells():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 6).rest().rest()
    call = table.call
    assert (
        table.look(hands=True, hidden=[(RED, 1), (RED, 0)]).look(hands=True, hidden=[(RED, 1), (RED, 6)]).call is call
    )
    assert table.story == "red 4, red foul L5"


@pytest.mark.parametrize("to", [3, 7, 15])
def test_after_a_gap_a_jump_is_a_question_and_no_roll_is_invented(to):
    table = Table(red=[1], yellow=[5]).gap(20).move(RED, 1, to).rest()
    assert (table.story, called(table)) == ("", ("question", None, "differs"))


def test_several_turns_that_come_to_light_at_once_are_a_question():
    table = Table(red=[1], yellow=[5]).throw_unseen(times=2).move(RED, 1, 4).move(YELLOW, 5, 7).rest()
    assert (table.story, called(table)) == ("", ("question", None, "many_differ"))


def test_players_who_play_on_after_a_foul_are_asked_and_followed():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 6).turn(2)
    assert called(table) == ("question", None, "differs")
    table.answer("table").move(YELLOW, 5, 7).rest()
    assert (table.story, table.call) == ("red 4, red foul L5, position, yellow 2, yellow 5>7", None)


def test_the_table_is_right_about_a_knocked_pawn():
    table = Table(red=[9], yellow=[5]).move(YELLOW, 5, 3).rest()
    assert table.call.params["shifts"] == [[1, 5, 3]]
    assert table.answer("table").turn(1, RED, 9, 10).story == "position, red 1, red 9>10"


def test_the_log_is_right_about_a_misread_pawn():
    table = Table(red=[9], yellow=[5])
    table.misread = {(YELLOW, 5): 0, (YELLOW, 3): 1}
    table.rest(touched=table.misread).answer("log").rest().turn(1, RED, 9, 10)
    assert (table.story, table.call) == ("red 1, red 9>10", None)


def test_a_question_goes_when_the_pawn_is_put_back():
    table = Table(red=[9], yellow=[5]).move(YELLOW, 5, 3).rest().move(YELLOW, 3, 5).rest()
    assert (table.story, table.call) == ("", None)


def test_tracking_begins_in_mid_game_and_finds_whose_turn_it_is():
    table = Table(logged=False, red=[3, 17, 43], green=[22], yellow=[5, 5])
    assert called(table) == ("question", None, "many_differ")
    table.answer("table").turn(3, GREEN, 22, 25).turn(2, YELLOW, 5, 7)
    assert table.story == "position, position, green 3, green 22>25, yellow 2, yellow 5>7"
    assert table.is_in_step


def test_a_miscount_past_an_own_pawn_is_one_move():
    assert Table(red=[6, 11], yellow=[5]).turn(5, RED, 6, 12).story == "red 5, red foul L5"


def test_a_ghost_of_the_captured_pawn_is_no_foul_once_it_is_in_its_yard():
    table = Table(red=[21], yellow=[5]).turn(4)
    table.misread = {(YELLOW, 5): 0.8}
    assert table.move(RED, 21, 25).move(YELLOW, 5, 0).rest().turn(3).call is None


def test_a_foul_shows_that_a_doubtful_throw_was_a_roll():
    table = Table(red=[1], yellow=[]).turn(2, RED, 1, 3).turn(4).throw(4, thrown=0.68).rest().move(RED, 3, 8).rest()
    assert table.story == "red 2, red 1>3, yellow 4, red 4, red foul L5"


def test_a_pawn_knocked_during_a_pause_is_asked_about():
    table = Table(red=[9], yellow=[5]).tap(do="pause").move(YELLOW, 5, 3).rest()
    assert table.call is None
    assert called(table.tap(do="resume").rest()) == ("question", None, "differs")


def test_a_tap_under_a_hand_withdraws_the_call_and_its_stale_answers():
    table = Table(red=[1], yellow=[5]).turn(4, RED, 1, 6).look(hands=True)
    assert table.tap(do="move", player=0, **{"from": 1, "to": 5}).call is None


def test_a_question_ignored_for_long_keeps_only_the_latest_throws():
    table = Table(red=[9], yellow=[5]).move(YELLOW, 5, 3).rest()
    for _ in range(30):
        table.throw(2).look()
    assert len(table.referee._caller.account.die.waiting) < 10
    assert table.answer("table").move(RED, 9, 11).rest().is_in_step


def test_a_pawn_once_taken_for_a_misread_is_found_when_it_moves():
    table = Table(red=[29], yellow=[5]).move(RED, 29, 20).rest().answer("log").rest().turn(3, RED, 20, 23)
    assert table.answer("table").is_in_step


def test_a_forgotten_capture_stays_called_at_a_quick_glance():
    table = Table(red=[21], yellow=[5]).turn(4, RED, 21, 25).turn(3)
    call = table.call
    assert table.look(rest=0.13).call is call
