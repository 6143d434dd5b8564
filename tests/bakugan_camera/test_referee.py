"""The camera alone: what is logged unasked, which fouls are called, and when it asks."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.rules import ATTRIBUTES
from tests.bakugan_camera.table import ANA, BO, CY, Table, in_battle

BATTLE = ["gate 0 0", "roll 0 1 0", "roll 1 2 0"]


def test_whoever_takes_the_turned_card_has_won():
    table = in_battle().sees("lifted", ANA, 0, "aquos").sees("turned", ANA, 0).takes(BO, 0)
    assert (table.story, table.call) == ([*BATTLE, "reveal 1"], None)


def test_a_card_that_is_picked_up_unturned_wins_nothing_by_itself():
    table = in_battle().takes(ANA, 0)
    assert table.called == ("question", "field.who_won")
    assert table.sees("turned", ANA, 0).call is None
    assert table.sees("taken", BO, 0).story == [*BATTLE, "reveal 1"]


def test_players_side_by_side_are_asked_who_won():
    table = Table(seats=(80, 95)).lays(ANA, 0).rolls(ANA, "pyrus", 0).rolls(BO, "ventus", 0)
    assert table.sees("turned", ANA, 0).takes(BO, 0).called == ("question", "field.who_won")
    assert table.presses("Bo won it").story[-1] == "reveal 1"


def test_the_wrong_player_takes_the_card():
    table = in_battle().taps("reveal", bonus={}).takes(BO, 0)
    assert (table.story[-1], table.called) == ("foul 1 B9", ("foul", "field.wrong_taker"))
    assert table.call.evidence[0] < table.call.evidence[1]


def test_a_roll_after_an_unsettled_battle_asks_who_won_and_is_not_lost():
    table = in_battle().lays(BO, 1).rolls(BO, "ventus", 1).presses("Bo won it")
    assert table.story == [*BATTLE, "reveal 1", "gate 1 0", "roll 1 1 0"]


def test_a_shift_is_no_roll():
    table = Table().lays(ANA, 0).rolls(ANA, "pyrus", 0).lays(BO, 1).rolls(BO, "ventus").rolls(ANA, "haos", 0)
    table.sees("lifted", ANA, 0, "haos").sees("placed", ANA, 1, "haos")
    assert (table.story[-2:], table.call) == (["roll 0 2 0", "shift 0 1"], None)


def test_a_shift_that_is_not_made_is_a_foul():
    table = Table().lays(ANA, 0).rolls(ANA, "pyrus", 0).lays(BO, 1).rolls(BO, "ventus").rolls(ANA, "haos", 0)
    assert table.rolls(BO, "darkus").story[-1] == "foul 0 B7"
    assert table.presses("It has been moved").presses("Card A").story[-2:] == ["shift 0 1", "roll 1 0 -"]


def opened():
    return Table().lays(ANA, 0).rolls(ANA, "pyrus").rolls(BO, "ventus")


def test_a_roll_out_of_turn_is_called_and_not_counted():
    table = opened().rolls(BO, "darkus", 0)
    assert (table.story[-1], table.called) == ("foul 1 B0", ("foul", "field.out_of_turn"))
    table.sees("lifted", BO, 0, "darkus").rolls(ANA, "haos")
    assert (table.story[-2:], table.call) == (["foul 1 B0", "roll 0 2 -"], None)


def test_nobody_is_accused_when_the_player_in_turn_may_have_rolled_unseen():
    table = opened().reaches(ANA).rolls(BO, "darkus", 0)
    assert table.called == ("question", "field.who_rolled")
    assert table.presses("Bo, after Ana missed").story[-2:] == ["roll 0 - -", "roll 1 0 0"]


def test_a_used_ball_is_a_foul_and_playing_on_brings_one_question_and_no_more_fouls():
    table = opened().rolls(ANA, "pyrus")
    assert table.story[-1] == "foul 0 B12"
    assert table.rolls(BO, "darkus").called == ("question", "field.played_on")
    assert table.presses("It counts").story[-3:] == ["roll 1 1 -", "roll 0 - -", "roll 1 0 -"]


def test_a_second_card_is_a_foul_that_ends_when_the_player_rolls():
    table = Table().lays(ANA, 0).lays(ANA, 1)
    assert table.story == ["gate 0 0", "foul 0 B3"]
    assert table.takes(ANA, 1).rolls(ANA, "haos", 0).story[-1] == "roll 0 2 0"


def test_a_card_that_is_taken_back_at_once_was_never_laid():
    assert Table().lays(ANA, 0).takes(ANA, 0).lays(ANA, 1).story == ["gate 0 0"]


def test_a_ball_between_two_cards_brings_one_question():
    table = opened().lays(ANA, 1).rolls(ANA, "haos", {1: 0.55, 0: 0.45})
    assert (table.called, table.call.params["slots"]) == (("question", "mat.which_card"), [1, 0])
    assert table.presses("Card B").story[-1] == "roll 0 2 0"


def test_a_colour_in_doubt_is_asked_and_twins_are_left_unnamed():
    table = Table().lays(ANA, 0).rolls(ANA, {"haos": 0.5, "aquos": 0.5}, 0)
    assert table.presses("Haos").story[-1] == "roll 0 2 0"
    twins = Table(teams={"Ana": ("pyrus", "pyrus", "haos")}).lays(ANA, 0).rolls(ANA, "pyrus", 0)
    assert (twins.story[-1], twins.call) == ("roll 0 - 0", None)


def test_balls_are_learned_as_they_are_rolled():
    table = Table(teams={}).lays(ANA, 0).rolls(ANA, "haos").rolls(BO, "ventus").rolls(ANA, "pyrus", 0)
    assert table.story[1:] == ["roll 0 0 -", "roll 1 0 -", "roll 0 1 0", "name 0 1 pyrus"]


def test_a_ball_that_is_knocked_off_and_put_back_is_no_roll():
    table = Table().lays(ANA, 0).rolls(ANA, "pyrus", 0).sees("lifted", None, 0, "pyrus")
    assert table.called == ("note", "mat.knocked_off")
    assert (table.sees("placed", ANA, 0, "pyrus").call, len(table.story)) == (None, 2)


def test_a_roll_from_too_near_counts_and_draws_a_note():
    table = Table().lays(ANA, 0).rolls(ANA, "pyrus", 0, distance=1.0)
    assert (table.story[-1], table.called) == ("roll 0 0 0", ("note", "field.too_near"))


def test_what_is_both_tapped_and_seen_is_logged_once():
    table = Table().taps("gate", player=ANA, slot=4).lays(ANA, 0)
    table.taps("roll", player=ANA, slot=None).rolls(ANA, "pyrus").rolls(BO, "ventus", 0)
    assert (table.story, table.call) == (["gate 0 4", "roll 0 - -", "roll 1 1 4"], None)


def test_a_stop_is_never_called_a_miss_while_the_log_has_a_card_that_the_camera_has_not_found():
    table = Table().taps("gate", player=ANA, slot=4).rolls(ANA, "pyrus")
    assert table.presses("Card A").story[-1] == "roll 0 0 4"


def test_a_new_referee_knows_the_cards_by_where_they_lie():
    table = opened().lays(ANA, 1).restart_referee().rolls(ANA, "haos", 1)
    assert (table.story[-1], table.call) == ("roll 0 2 1", None)


def test_three_players_are_told_apart_by_their_seats():
    table = Table(3).lays(ANA, 0).rolls(ANA, "haos", 0).rolls(BO, "aquos").rolls(CY, "haos", 0)
    assert table.sees("turned", ANA, 0).takes(CY, 0).story[-2:] == ["roll 2 1 0", "reveal 2"]


CARDS = st.integers(0, 3)
STEPS = st.tuples(
    st.sampled_from(["laid", "rolled", "rolled", "rolled", "placed", "lifted", "turned", "taken", "answer", "undo"]),
    st.sampled_from([ANA, BO, None]),
    st.one_of(CARDS, st.dictionaries(CARDS, st.just(0.45), max_size=2)),
    st.sampled_from(ATTRIBUTES),
    st.integers(0, 5),
)


@pytest.mark.parametrize("mat", [False, True])
@settings(max_examples=40, phases=[Phase.generate])
@given(steps=st.lists(STEPS, min_size=15, max_size=50))
def test_whatever_is_seen_and_answered_every_line_is_legal_and_every_question_has_an_answer(mat, steps):
    table = Table(mat=mat)
    for kind, player, cards, colour, choice in steps:
        if kind == "laid":
            table.lays(player, choice, pause=0.5)
        elif kind == "undo" and "undo" in table.match.actions:
            table.taps("undo")
        elif kind not in ("answer", "undo"):
            if choice < 2:
                table.feels("+", choice)
            table.has_camera = not mat or choice != 5
            table.sees(kind, player, cards, colour, pause=0.5 + choice / 2, chance=0.6 if choice == 3 else 1)
        if table.call and table.call.choices and (kind == "answer" or table.call.kind == "question"):
            table.presses(table.labels[choice % len(table.labels)])
        assert not table.match.refused
        assert not table.call or table.call.kind != "question" or table.call.choices
