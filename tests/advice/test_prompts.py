import pytest

from companion.advice.prompts import advised, which_pawn
from companion.languages import say
from tests.advice.support import CAPTURE_OR_NOT, header, match_of, move, place, roll
from tests.ludo_referee.table import RED, YELLOW, Table

AGAINST_ROBO = header(("Robo", "hard"), "Ana")


def told(*lines, table=AGAINST_ROBO):
    saying = advised(match_of(table, *lines))["next"]
    return say(saying["code"], saying["params"])


@pytest.mark.parametrize(
    "table",
    [header(), header(hints="on Sundays"), header(("Ana", "the old laptop"), "Boris"), header("A", ("B", "hard"))],
)
def test_a_person_gets_no_advice_unasked(table):
    match = match_of(table, *CAPTURE_OR_NOT)
    assert advised(match) == match.view()


def test_the_computer_asks_for_a_throw_and_then_names_its_pawn():
    assert told() == "Throw the die for Robo."
    assert told(roll(6)) == "Robo says: bring a pawn out for me."
    assert told(*CAPTURE_OR_NOT) == "Robo says: move the front pawn by 3."
    assert told(*CAPTURE_OR_NOT, move(15, 18)) == "Ana, roll the die."
    assert [one["from"] for one in advised(match_of(AGAINST_ROBO, *CAPTURE_OR_NOT))["moves"]] == [15]


def test_the_wrong_pawn_is_pointed_out_until_it_is_put_right_or_play_goes_on():
    wrong = *CAPTURE_OR_NOT, move(3, 6)
    assert told(*wrong) == "Robo chose another pawn. Put that one back, and move the front pawn by 3."
    assert told(*wrong, {"do": "take_back", "player": 0}, move(15, 18)) == "Ana, roll the die."
    assert "wanted" not in advised(match_of(AGAINST_ROBO, *wrong, roll(6, 1)))


def test_the_camera_sees_whether_the_computers_move_was_made():
    def seen(table):
        return told(CAPTURE_OR_NOT[0], *table.match.lines[1:])

    table = Table(red=[3, 15], yellow=[38, 42, 43])
    assert seen(table.turn(3)) == "Robo says: move the front pawn by 3."
    assert seen(table.move(RED, 3, 6).rest()).startswith("Robo chose another pawn.")
    assert seen(table.move(RED, 6, 3).rest()) == "Robo says: move the front pawn by 3."
    assert seen(table.move(RED, 15, 18).move(YELLOW, 38, 0).rest()) == "Ana, roll the die."
    assert table.call is None


def test_a_hint_marks_the_best_move_and_leaves_the_choice():
    view = advised(match_of(header(hints=True), *CAPTURE_OR_NOT))
    assert [(one["from"], one["best"]) for one in view["moves"]] == [(3, False), (15, True)]
    assert told(*CAPTURE_OR_NOT, table=header(hints=True)) == "Ana, choose. Hint: move the front pawn."


@pytest.mark.parametrize(
    ("pawns", "names"),
    [
        ([0, 7, 7, 44], ["only"]),
        ([2, 7, 9, 42], ["back", "middle", "front", "goal"]),
        ([2, 7, 9, 30], ["back", "third", "second", "front"]),
        ([0, 0, 41, 43], ["goal_back", "goal_front"]),
    ],
)
def test_each_pawn_that_can_move_has_a_name_of_its_own(pawns, names):
    state = match_of(header(), place(pawns, [0, 0, 0, 0]), roll(1)).ludo
    assert [which_pawn(state, step) for step, _ in state.legal] == names
    assert all(say(f"which_pawn.{name}", {}) for name in names)
