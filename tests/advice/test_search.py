"""Moves and chances that can be worked out by hand, and what must hold at any table."""

import random

import numpy as np
import pytest

from companion.advice.computer import choose
from companion.advice.features import course
from companion.advice.network import Network
from companion.advice.search import advise, options
from companion.advice.seats import STRENGTHS
from tests.advice.support import CAPTURE_OR_NOT, header, match_of, place, roll
from tools.advice import train
from tools.advice.tables import any_opening, opening
from tools.bench.advice import play


def test_a_pawn_that_is_nearly_home_is_captured():
    assert advise(match_of(header(), *CAPTURE_OR_NOT).ludo).move == (15, 18)


def test_a_pawn_that_is_hunted_runs_into_the_goal():
    state = match_of(header(), place([0, 5, 39, 44], [0, 0, 15, 17]), roll(3)).ludo
    assert advise(state).move == (39, 42)


def test_a_winning_move_is_certain():
    state = match_of(header(), place([40, 42, 43, 44], [0, 0, 0, 5]), roll(1)).ludo
    assert advise(state) == ((40, 41), (1, 0))


def test_two_who_each_need_one_face_have_the_chances_of_the_geometric_series():
    state = match_of(header(board="ludo52"), place([55, 57, 57, 57], [55, 57, 57, 57])).ludo
    # One face finishes, and a six is thrown again, so a turn finishes one time in five.
    assert advise(state).chances[0] == pytest.approx(1 / (2 - 1 / 5), abs=0.04)


def test_a_player_who_has_left_has_no_chance():
    state = match_of(header("Ana", "Boris", "Clara"), {"do": "retire", "player": 1}).ludo
    assert advise(state).chances == pytest.approx((0.5, 0, 0.5), abs=0.06)
    assert advise(state).chances[1] == 0


def test_a_draw_shares_the_win():
    assert advise(match_of(header(), {"do": "finish"}).ludo) == (None, (0.5, 0.5))


def test_second_place_is_played_for_once_the_first_is_taken():
    three = header("Ana", "Boris", "Clara", switches={"play_on": True})
    state = match_of(three, place([0, 0, 3, 15], [41, 42, 43, 44], [0, 42, 43, 38]), roll(3)).ludo
    assert advise(state) == ((15, 18), (0, 1, 0))


@pytest.mark.parametrize("seed", range(30))
def test_at_any_table_the_move_is_legal_and_the_chances_add_up(seed):
    lot = random.Random(seed)
    start = any_opening(lot, 2 + seed % 5)
    states = play(start, [lambda state: lot.choice(state.legal)] * len(start.pawns), lot)
    for state in [start, *lot.sample(states, 8), *states[-2:]]:
        move, chances = advise(state)
        assert move in (state.legal or [None])
        assert sum(chances) == pytest.approx(1, abs=1e-4)
        assert min(chances) >= 0
        if move:
            assert advise(state.move(*move)).chances == pytest.approx(chances, abs=1e-4)
            assert {choose(state, strength) for strength in STRENGTHS} <= set(state.legal)


@pytest.mark.parametrize(("board", "players"), [("cross40", 4), ("ludo52", 3), ("star48", 6)])
def test_a_pawn_that_is_sent_back_costs_its_owner_at_a_large_table(board, players):
    table = header(*"ABCDEF"[:players], board=board)
    others = [[0, 0, 2 + player, 19] for player in range(1, players)]
    for step in (24, 34):
        out, back = (match_of(table, place([0, 0, 5, front], *others)) for front in (step, 0))
        assert advise(back.ludo).chances[0] < 0.95 * advise(out.ludo).chances[0]


def test_the_strengths_give_away_less_and_less():
    lot, start = random.Random(0), opening("bulgarian", "cross40", 2)
    states = [state for _ in range(2) for state in play(start, [lambda state: lot.choice(state.legal)] * 2, lot)]
    lost = dict.fromkeys((*STRENGTHS, "random"), 0)
    for state in (state for state in states if len(state.legal) > 1):
        worth = {move: chances[state.turn] for move, chances in options(state)}
        lost["random"] += max(worth.values()) - np.mean(list(worth.values()))
        for strength in STRENGTHS:
            lost[strength] += max(worth.values()) - worth[choose(state, strength)]
    assert lost["easy"] > lost["random"] > lost["medium"] > lost["hard"] == 0


def test_the_training_gradient_is_the_slope_of_the_loss():
    state = match_of(header("Ana", "Boris", "Clara"), place([0, 0, 3, 15], [0, 2, 9, 38], [0, 0, 0, 41])).ludo
    features, targets = course(state).features([state]).astype(float), np.array([[0.2, 0.7, 0.1]])
    network = Network(*(weights.astype(float) for weights in train.untrained(0)))

    def loss(nudged):
        return -(targets * np.log(nudged.layers(features).chances)).sum()

    for name, slope in train.gradient(network, features, targets)._asdict().items():
        nudge = 1e-7 * np.random.default_rng(0).standard_normal(slope.shape)
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        assert loss(nudged) - loss(network) == pytest.approx((slope * nudge).sum(), rel=1e-2), name
