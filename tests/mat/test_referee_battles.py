"""From a battle's start until its slot is cleared."""

import pytest

from tests.mat.ringside import ANA, BO, Ringside


@pytest.fixture
def battle():
    return Ringside().sees("+3 +3")


def test_naming_the_winner_settles_it_without_numbers(battle):
    assert (battle.state.phase, battle.asks) == ("battle", None)
    assert battle.tap("reveal", winner=BO).state.won == (0, 1)


def test_changes_on_its_slot_are_no_rolls(battle):
    battle.sees("-3 -3 +3 +3").wait(10).tap("reveal", winner=ANA).sees("-3 +3 -3 -3").wait(5)
    assert (battle.story, battle.asks) == ("A3 B3 !A", None)


def test_once_cleared_the_slot_is_in_play_again(battle):
    assert battle.sees("-3 -3").tap("reveal", winner=ANA).sees("+3").story == "A3 B3 !A A3"


def test_a_landing_elsewhere_waits_for_the_ruling_and_for_the_slot_to_be_cleared(battle):
    assert (battle.sees("+1").story, battle.notes) == ("A3 B3", "battle_first")
    assert (battle.tap("reveal", winner=BO).story, battle.asks) == ("A3 B3 !B", "clear_card")
    assert battle.sees("-3 -3").story == "A3 B3 !B B1"


def test_a_ball_set_down_elsewhere_and_taken_up_is_no_roll(battle):
    assert battle.sees("-3 +1 -3 -1").tap("reveal", winner=BO).wait(5).story == "A3 B3 !B"


def test_a_whole_second_battle_can_wait(battle):
    battle.sees("-3 -3 +1 +1 -1 -1").tap("reveal", winner=BO).tap("reveal", winner=ANA)
    assert (battle.story, battle.wait(5).asks) == ("A3 B3 !B B1 A1 !A", None)


def test_a_carried_ball_is_no_miss_but_is_mentioned(battle):
    battle.sees("-3 x -3").tap("reveal", winner=BO)
    assert (battle.notes, battle.sees("+1").story) == ("stray_ignored", "A3 B3 !B B1")


def test_a_crossing_that_decides_whose_a_waiting_roll_is_gets_a_question(battle):
    battle.sees("-3 -3 x +1").tap("reveal", winner=BO)
    assert battle.asks == "stray"
    assert battle.answer("miss").story == "A3 B3 !B B- A1"


def test_the_button_is_a_miss_even_then(battle):
    assert battle.sees("-3 -3 m +1").tap("reveal", winner=BO).story == "A3 B3 !B B- A1"


def test_a_lift_that_the_mat_missed_does_not_freeze_the_match(battle):
    battle.sees("-3").tap("reveal", winner=BO).sees("+1").answer("cleared")
    assert (battle.story, battle.balls[3]) == ("A3 B3 !B B1", 0)


def test_a_roll_onto_the_same_slot_before_the_ruling_can_be_claimed(battle):
    battle.sees("-3 -3 +3").tap("reveal", winner=BO).answer("new_roll")
    assert (battle.story, battle.wait(5).asks) == ("A3 B3 !B B3", None)


def test_undoing_the_ruling_returns_to_the_battle(battle):
    battle.sees("-3 -3").tap("reveal", winner=BO).tap("undo").wait(5)
    assert (battle.state.phase, battle.asks) == ("battle", None)


def test_rolls_on_the_mat_wait_for_a_battle_beside_it():
    table = Ringside().tap("gate", player=ANA, slot=9).tap("roll", player=ANA, slot=9).tap("roll", player=BO, slot=9)
    assert table.sees("+1").tap("reveal", winner=BO).story == "A9 B9 !B B1"


def test_after_the_match_the_mat_is_ignored():
    table = Ringside()
    for _ in range(3):
        table.sees("+3 +3 -3 -3").tap("reveal", winner=ANA)
    length = table.match.length
    assert (table.match.winner, table.sees("+1 x").match.length, table.call) == (ANA, length, None)


def test_a_guess_that_both_balls_are_off_is_not_confirmed_and_the_next_landing_there_is_asked_about(battle):
    assert battle.sees("-3 -3").doubts_about(3, landing=False).doubts
    assert battle.tap("reveal", winner=ANA).wait(5).asks is None
    assert (battle.sees("+3").story, battle.asks) == ("A3 B3 !A", "stirred")
    assert battle.answer("no_roll").sees("+1 +3").story == "A3 B3 !A A1 B3"


def test_a_landing_on_a_slot_that_was_only_guessed_to_be_clear_is_asked_about_once(battle):
    battle.sees("-3 -3").doubts_about(3, landing=False).tap("reveal", winner=ANA).sees("+3").answer("card")
    assert (battle.story, battle.asks) == ("A3 B3 !A A3", None)
