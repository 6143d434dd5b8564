"""L0 to L11. On cross40 the two players sit opposite, so one's step n is the other's n + 20."""

import pytest

from companion.rules import Illegal, Malformed, Match
from tests.random_matches import ludo_header, played
from tests.rules.support import ludo, move, refused, roll, said


def test_l0_players_act_in_turn_and_roll_before_they_move():
    match = ludo([5], [5])
    assert refused(match, roll(1, 3)) == ("L0", "out_of_turn")
    assert refused(match, move(0, 5, 8)) == ("L0", "roll_first")
    match = played(match, roll(0, 3))
    assert refused(match, roll(0, 4)) == ("L0", "move_first")
    assert refused(match, move(1, 5, 8)) == ("L0", "out_of_turn")
    assert played(match, move(0, 5, 8)).ruling() == {
        "turn": 1,
        "winner": None,
        "pawns": [[0, 0, 0, 8], [0, 0, 0, 5]],
        "legal": [],
    }


def test_l1_two_to_four_players_start_with_four_pawns_in_the_yard():
    for players in (2, 3, 4):
        assert Match.start(ludo_header(players)).ruling()["pawns"] == [[0, 0, 0, 0]] * players
    for players in (1, 5):
        with pytest.raises(Malformed, match="2 to 4"):
            Match.start({"game": "ludo", "players": [{"name": "A"}] * players})


def test_l2_the_first_six_starts_the_game_and_is_played():
    match = played(ludo(), roll(0, 5))
    assert (match.state.turn, match.events[-1].rule, match.prompt.rule) == (1, "L2", "L2")
    match = played(match, roll(1, 6))
    assert said(match) == ["rolled", "opened"]
    assert (match.state.turn, match.state.legal) == (1, ((0, 1),))


def test_l3_only_a_six_enters_and_then_the_player_may_choose():
    assert refused(played(ludo([5]), roll(0, 1)), move(0, 0, 1)) == ("L3", "needs_six")
    match = played(ludo([5]), roll(0, 6))
    assert match.ruling()["legal"] == [[0, 1], [5, 11]]
    assert refused(match, move(0, 0, 6)) == ("L3", "enter_on_start")


def test_l4_every_six_earns_a_roll_even_one_that_cannot_be_played():
    match = ludo([5])
    for step in (5, 11, 17, 23):
        match = played(match, roll(0, 6), move(0, step, step + 6))
    assert (match.state.turn, match.prompt.rule) == (0, "L4")
    stuck = played(ludo([40, 42, 43, 44]), roll(0, 6))
    assert (stuck.state.turn, stuck.state.die, said(stuck)) == (0, None, ["rolled", "no_move", "stuck.exact_roll"])


def test_l5_a_pawn_moves_exactly_and_a_player_who_cannot_move_passes():
    match = played(ludo([5]), roll(0, 3))
    for wrong in (2, 5, 7, 9, 41):
        assert refused(match, move(0, 5, wrong)) == ("L5", "miscounted")
    assert refused(match, move(0, 6, 9)) == ("L5", "no_pawn")
    assert played(ludo([40, 42, 43, 44]), roll(0, 5)).state.turn == 1


def test_l5_a_turn_passes_unseen_only_if_some_roll_has_no_move():
    assert refused(ludo([5]), roll(0, None)) == ("L5", "must_move")
    for own in ([], [40, 42, 43, 44]):
        assert played(ludo(own, [3]), roll(0, None)).state.turn == 1


@pytest.mark.parametrize(("mine", "die", "theirs"), [(5, 3, 28), (18, 3, 1), (0, 6, 21)])
def test_l6_a_lone_pawn_is_captured_on_any_track_cell(mine, die, theirs):
    match = played(ludo([mine], [theirs]), roll(0, die), move(0, mine, mine + die if mine else 1))
    assert match.state.pawns[1] == (0, 0, 0, 0)
    assert match.events[1].params == {"player": "Ann", "who": 0, "other": "Борис", "whom": 1, "step": theirs}


def test_l6_passing_a_pawn_or_a_step_of_the_same_number_captures_nothing():
    assert played(ludo([5], [8, 26]), roll(0, 3), move(0, 5, 8)).state.pawns[1] == (0, 0, 8, 26)


def test_l7_own_pawns_share_a_cell_that_opponents_may_pass_but_not_land_on():
    assert played(ludo([5, 8]), roll(0, 3), move(0, 5, 8)).state.pawns[0] == (0, 0, 8, 8)
    assert (52, 54) in played(ludo([52, 54], board="ludo52"), roll(0, 2)).state.legal
    match = ludo([5, 12], [28, 28])
    assert refused(played(match, roll(0, 3)), move(0, 5, 8)) == ("L7", "pair")
    assert (5, 9) in played(match, roll(0, 4)).state.legal
    assert refused(played(ludo([5], [21, 21]), roll(0, 6)), move(0, 0, 1)) == ("L7", "pair")


@pytest.mark.parametrize(("board", "last_on_track", "theirs"), [("ludo52", 51, 27), ("ludo56", 56, 30)])
def test_l8_after_a_lap_a_pawn_turns_into_its_lane(board, last_on_track, theirs):
    match = played(ludo([last_on_track], [theirs], board=board), roll(0, 2), move(0, last_on_track, last_on_track + 2))
    assert said(match) == ["in_lane"]
    assert theirs in match.state.pawns[1]


def test_l9_the_centre_needs_the_exact_roll_and_is_shared_for_good():
    match = ludo([3, 55, 57], board="ludo52")
    for to in (57, 58):
        assert refused(played(match, roll(0, 3)), move(0, 55, to)) == ("L9", "exact_roll")
    assert refused(played(match, roll(0, 2)), move(0, 57, 59)) == ("L9", "stays_home")
    assert played(match, roll(0, 2), move(0, 55, 57)).state.pawns[0] == (0, 3, 57, 57)


def test_l9_four_goal_cells_hold_one_pawn_each_which_may_jump_and_go_deeper():
    match = ludo([3, 40, 41, 42])
    assert refused(played(match, roll(0, 2)), move(0, 40, 42)) == ("L9", "goal_taken")
    assert refused(played(match, roll(0, 3)), move(0, 42, 45)) == ("L9", "exact_roll")
    assert played(match, roll(0, 3)).state.legal == ((3, 6), (40, 43), (41, 44))


def test_l10_the_first_with_four_pawns_home_wins():
    match = played(ludo([35, 42, 43, 44]), roll(0, 6), move(0, 35, 41))
    assert (match.winner, match.status, said(match)) == (0, "over", ["home", "won"])
    assert refused(match, roll(0, 3)) == refused(match, roll(1, 3)) == ("L10", "over")


def test_l11_a_move_may_be_taken_back_until_the_next_roll():
    rolled = played(ludo([5, 10], [28, 3]), roll(0, 3))
    moved = played(rolled, move(0, 5, 8))
    assert refused(moved, {"do": "take_back", "player": 1}) == ("L11", "too_late")
    assert refused(played(moved, roll(1, 2)), {"do": "take_back", "player": 0}) == ("L11", "too_late")
    back = played(moved, {"do": "foul", "player": 1}, {"do": "take_back", "player": 0})
    assert back.state == rolled.state
    assert [step.line["do"] for step in back.history] == ["position", "roll", "foul"]
    assert played(back, move(0, 10, 13)).state.pawns == ((0, 0, 5, 13), (0, 0, 3, 28))


@pytest.mark.parametrize(
    ("foul", "rule", "advice"),
    [
        ({"player": 0, "from": 5, "to": 9}, "L5", "refused.miscounted"),
        ({"player": 0, "from": 10, "to": 13}, "L7", "refused.pair"),
        ({"player": 1, "from": 33, "to": 36}, "L0", "refused.out_of_turn"),
        ({"player": 0, "rule": "L6"}, "L6", "forgot_capture"),
    ],
)
def test_a_foul_names_its_rule_and_changes_nothing(foul, rule, advice):
    before = played(ludo([5, 10], [33, 33]), roll(0, 3))
    after = played(before, {"do": "foul", **foul})
    assert (after.ruling(), after.events[0].rule, said(after)) == (before.ruling(), rule, ["foul", advice])


def test_a_position_keeps_a_waiting_roll_unless_it_names_the_turn():
    match, pawns = played(ludo([5]), roll(0, 3)), [[7, 0, 0, 0], [0, 0, 0, 0]]
    assert played(match, {"do": "position", "pawns": pawns}).state.legal == ((7, 10),)
    state = played(match, {"do": "position", "pawns": pawns, "turn": 1}).state
    assert (state.turn, state.die) == (1, None)


def test_a_position_may_end_a_match_or_open_it_again_but_must_fit_the_board():
    won = ludo([], [41, 42, 43, 44])
    assert (won.winner, won.status) == (1, "over")
    assert played(won, {"do": "position", "pawns": [[0] * 4, [40, 42, 43, 44]]}).status == "playing"
    assert refused(won, {"do": "position", "pawns": [[0, 0, 41, 41], [0] * 4]}) == ("L9", "goal_taken")
    assert refused(won, {"do": "position", "pawns": [[0, 0, 0, 45], [0] * 4]}) == ("L9", "past_the_goal")


def test_states_can_be_searched_without_a_match():
    state = ludo([5, 10], [3]).ludo
    both_ways = {state.roll(6).move(a, a + 6).roll(6).move(b, b + 6) for a, b in ((5, 10), (10, 5))}
    assert len(both_ways) == 1
    assert state.roll(2).why_not(5, 7) is None
    with pytest.raises(Illegal, match="L5"):
        state.roll(2).move(5, 8)


def test_the_view_has_the_path_of_each_move_and_a_point_for_each_step():
    match = played(ludo([5], [28]), roll(0, 3))
    assert match.view()["moves"] == [{"player": 0, "from": 5, "to": 8, "path": [6, 7, 8], "captures": [[1, 28]]}]
    view = played(match, move(0, 5, 8)).view()
    assert (view["last_move"]["path"], view["last_roll"], view["die"]) == ([6, 7, 8], {"player": 0, "value": 3}, None)
    seats = view["board"]["seats"]
    assert seats[0]["steps"][8] == seats[2]["steps"][28] == view["board"]["track"][7]
