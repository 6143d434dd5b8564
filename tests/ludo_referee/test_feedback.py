"""What the referee tells the camera, and which of its questions can wait."""

from companion.observations.feedback import TruePosition
from tests.ludo_referee.table import RED, YELLOW, Table


def told(table):
    return next(one for one in table.decision.feedback if isinstance(one, TruePosition))


def test_the_camera_is_told_the_position_by_its_own_corners():
    table = Table(red=[3], yellow=[5]).turn(4, RED, 3, 7)
    assert told(table) == TruePosition("cross40", {3: (0, 0, 0, 7), 1: (0, 0, 0, 5)}, table.t)


def test_a_position_that_was_only_tapped_teaches_nothing():
    table = Table(red=[3], yellow=[5]).tap(do="roll", player=0, value=4)
    table.tap(do="move", player=0, to=7, **{"from": 3}).rest()
    assert (told(table).pawns[3], told(table).t) == ((0, 0, 0, 7), None)
    assert told(table.move(RED, 3, 7).rest()).t == table.t


def test_nor_does_a_table_that_was_overruled():
    table = Table(red=[20], yellow=[5])
    agreed_at = table.t
    assert told(table.move(RED, 20, 11).rest().answer("log").rest()).t == agreed_at


def test_the_camera_gets_a_second_look_before_the_first_question():
    table = Table(red=[3], yellow=[5])
    table.move(RED, 3, 20).restart_camera()
    assert table.look(rest=60).call is None
    assert table.look(rest=60).call.code == "camera.call.differs"


def test_a_question_about_a_knocked_pawn_can_wait_until_play_goes_on():
    table = Table(red=[20], yellow=[5]).move(RED, 20, 11).rest()
    assert (table.call.kind, table.decision.may_settle_itself) == ("question", True)
    assert not table.throw(3).look().decision.may_settle_itself


def test_but_not_for_ever():
    table = Table(red=[20], yellow=[5]).move(RED, 20, 11).rest()
    assert not table.wait(5).rest().decision.may_settle_itself


def test_a_move_that_may_lie_under_a_hand_raises_no_question_about_one_that_is_plain():
    table = Table(red=[20], yellow=[5])
    table.beside_the_board = True
    table.rest().throw_unseen(2).move(RED, 20, 23).rest(hidden=[(RED, 1)])
    assert (table.story, table.call) == ("red 3, red 20>23", None)


def test_a_die_that_is_uncovered_after_its_move_is_no_second_roll():
    table = Table(red=[3], yellow=[5])
    covered_at = table.throw_unseen().look().t - 1
    table.move(RED, 3, 9).look(rest=0.3).throw(6, after=covered_at).rest()
    assert table.story == "red 6, red 3>9"
    assert table.turn(6).story == "red 6, red 3>9, red 6"


def test_nobody_is_blamed_for_a_pawn_that_was_put_back_beside_the_board():
    table = Table("german", red=[1, 11], yellow=[5])
    table.beside_the_board = True
    table.rest().move(RED, 1, 0).rest().turn(4, RED, 11, 15)
    assert "foul" not in table.story
    assert table.answer("table").is_in_step


def test_an_arm_that_lies_on_a_cell_does_not_hold_up_the_log():
    table, arm = Table(red=[3], yellow=[5]), {"hands": True, "hidden": [(RED, 3)]}
    table.throw_unseen().move(RED, 3, 7).look(hands=True)
    for colour, step in ((YELLOW, 5), (RED, 7), (YELLOW, 7), (RED, 9)):
        table.throw(2).look(**arm).move(colour, step, step + 2).look(**arm)
    assert (table.rest().is_in_step, table.call) == (True, None)
    assert table.story.startswith("red 4, red 3>7, yellow 2, yellow 5>7, red 2, red 7>9")
