"""Landings, misses, and whose they are."""

import pytest

from tests.mat.ringside import ANA, BO, CY, Ringside


def test_a_landing_is_a_roll_and_shows_that_a_card_lies_there():
    table = Ringside().sees("+3")
    assert [(line["do"], line["player"], line["slot"]) for line in table.match.lines] == [
        ("gate", None, 3),
        ("roll", ANA, 3),
    ]
    assert table.match.lines[-1]["bakugan"] is None


def test_a_card_that_was_tapped_is_not_found_again():
    table = Ringside().tap("gate", player=ANA, slot=3).sees("+3")
    assert [line["do"] for line in table.match.lines] == ["gate", "roll"]


def test_a_crossing_and_the_button_are_misses():
    assert Ringside().sees("+3 x m").story == "A3 B- A-"


def test_a_wide_miss_is_one_tap():
    assert Ringside().sees("+3").tap("roll", player=BO, slot=None).sees("+2").story == "A3 B- A2"


def test_each_landing_names_its_roller_and_one_tap_inserts_the_forgotten_miss():
    table = Ringside().sees("+3 +2")
    assert (table.notes, table.call.params["player"]) == ("rolled", "Bo")
    table.answer("that_was", player="Ana")
    assert (table.story, table.call.params["player"]) == ("A3 B- A2", "Ana")
    assert table.wait(5).asks is None


def test_all_the_forgotten_misses_are_inserted():
    table = Ringside(players=4).sees("+3 +2").answer("that_was", player="Ana")
    assert table.story == "A3 B- C- D- A2"


def test_a_crossing_can_be_the_other_players_too():
    assert Ringside(players=3).sees("+3 x").answer("that_was", who=CY).story == "A3 B- C-"


def test_one_undo_takes_back_that_tap():
    table = Ringside().sees("+3 +2").answer("that_was").tap("undo")
    assert (table.story, table.wait(5).asks) == ("A3 B2", None)


def test_ruling_again_can_turn_a_battle_into_a_double():
    table = Ringside().sees("+3 +3").tap("name", player=ANA, bakugan=0).answer("that_was", player="Ana")
    assert (table.story, table.asks) == ("A3 B-", "both_own")


def test_a_player_who_cannot_have_rolled_is_not_offered():
    position = {"do": "position", "field": {"3": [[BO, None]]}, "used": [[], [None, None]], "turn": ANA}
    table = Ringside(lines=[position], balls=(0, 0, 0, 1, 0, 0)).sees("+2")
    assert (table.story, table.call.choices) == ("A2", ())


def test_misses_before_any_card_is_known_are_kept_until_one_is():
    table = Ringside(players=3).sees("x")
    assert (table.notes, table.call.params["player"]) == ("missed_unplaced", "Bo")
    assert table.wait(2).answer("missed").sees("+3").story == "A- B- C3"


def test_such_a_miss_is_written_when_a_card_is_tapped_and_can_be_taken_back():
    assert Ringside().sees("x").tap("gate", player=ANA, slot=1).story == "A-"
    assert Ringside().sees("x").answer("take_back_miss").sees("+1").story == "A1"


@pytest.mark.parametrize("second", ["x", "m"])
def test_a_miss_that_was_tapped_and_seen_counts_once(second):
    table = Ringside().sees("+3").wait(2).tap("roll", player=BO, slot=None).sees(second, pause=0.5)
    assert (table.story, table.notes) == ("A3 B-", "same_miss")
    assert table.answer("another_miss").story == "A3 B- A-"


def test_a_crossing_and_then_the_button_count_once_but_two_crossings_twice():
    assert Ringside().sees("+3").sees("x m", pause=0.5).story == "A3 B-"
    assert Ringside().sees("+3").sees("x x", pause=0.5).story == "A3 B- A-"


@pytest.mark.parametrize(("pause", "misses"), [(0.5, 1), (2, 6)])
def test_a_chattering_button_stops_counting_and_says_so(pause, misses):
    table = Ringside().sees("+3").sees("m " * 150, pause)
    assert (table.story.count("-"), table.notes) == (misses, "button_chatters")
    assert table.wait(20).sees("m").story.count("-") == misses + 1


def test_a_tap_just_after_a_crossing_is_pointed_out():
    table = Ringside().sees("+3 x").tap("roll", player=ANA, slot=None)
    assert table.notes == "two_misses"
    assert table.answer("one_miss").story == "A3 B-"


def test_a_landing_that_was_tapped_first_counts_once():
    table = Ringside().tap("gate", player=ANA, slot=3).tap("roll", player=ANA, slot=3).sees("+3", pause=0.5)
    assert (table.story, table.wait(5).asks) == ("A3", None)


def test_nothing_is_a_roll_while_the_match_is_paused():
    table = Ringside().sees("+3").tap("pause").sees("-3 x +2 -2 +3").tap("resume")
    assert (table.story, table.wait(5).asks) == ("A3", None)


def test_a_ball_left_during_a_pause_is_asked_about():
    table = Ringside().sees("+3").tap("pause").sees("+2").tap("resume").wait(3)
    assert table.asks == "extra_ball"
    assert table.answer("rolled_it", player="Bo").story == "A3 B2"


class TestAllThreeStanding:
    """B14."""

    @pytest.fixture
    def table(self):
        return Ringside().sees("+0 x +1 x +2 x")

    def test_the_lift_is_no_question_and_the_landing_a_roll_from_there(self, table):
        assert table.sees("-1").wait(10).asks is None
        assert (table.sees("+4").match.lines[-1]["from"], table.story[-2:]) == (1, "A4")
        assert table.wait(5).asks is None

    def test_it_may_miss(self, table):
        assert [slot for slot, _ in table.sees("-1 x").state.standing(ANA)] == [0, 2]

    def test_back_on_the_same_card_is_asked_about(self, table):
        assert table.sees("-1 +1").asks == "rolled_or_put_back"
        assert (table.answer("no_roll").state.turn, table.wait(5).asks) == (ANA, None)
        assert table.sees("-1 +1").answer("new_roll").state.turn == BO

    def test_a_landing_with_no_lift_is_asked_about(self, table):
        assert table.sees("+4").asks == "lifted_which"
        assert table.answer("card", slot=2).match.lines[-1]["from"] == 2

    def test_an_early_lift_can_stand_for_a_forgotten_miss(self):
        table = Ringside().sees("+0 x +1 x +2 -0").wait(3).answer("lifted").sees("+4")
        assert table.story.endswith("A2 B- A4")
