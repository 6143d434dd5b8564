"""What holds in every match, on seeded random ones."""

import json
import random
from collections import Counter

import pytest

from companion.rules import BAKUGAN_PRESETS, BOARDS, LUDO_PRESETS, Match, catalogue
from tests.random_matches import bakugan_header, ludo_header, random_match

LONG_ENOUGH = 20_000
TAUGHT = {
    "track": [[-3, -cell] for cell in range(7)],
    "track_steps": 27,
    "lane": [[-6, 0], [-5, 0]],
    "goal": [[-cell, 0] for cell in (4, 3, 2, 1)],
    "yard": [[-5, -5]],
}


def check_ends_and_replays(match):
    assert match.status == "over"
    header, *lines = json.loads(json.dumps([match.header, *match.lines]))
    replayed = Match.replay(header, lines)
    assert (replayed.refused, replayed.state, replayed.view()) == ({}, match.state, match.view())
    assert Match.replay(header, [step.line for step in match.history]).state == match.state


def check_ludo(match):
    check_ends_and_replays(match)
    setup = match.state.setup
    board, switches = setup.board, setup.switches
    assert all(step >= board.first_goal for step in match.state.pawns[match.winner])
    for step in match.history:
        pawns, before = step.state.pawns, step.previous.state.pawns
        assert all(len(own) == switches.pawns and 0 <= own[0] <= own[-1] <= board.last_step for own in pawns)
        if step.line["do"] != "move":
            assert pawns == before
            continue
        player, to = step.line["player"], step.line["to"]
        assert sum(pawns[player]) - sum(before[player]) == (step.previous.state.die if step.line["from"] else 1)
        sent_back = sum(own.count(0) - before[other].count(0) for other, own in enumerate(pawns) if other != player)
        assert sent_back == sum(event.code == "ludo.captured" for event in step.events)
        if (len(board.goal) > 1) if to >= board.first_goal else not switches.share_cells:
            assert pawns[player].count(to) == 1
        if switches.pair_stops != "capturing" and not switches.safe_cells:
            cells = [{board.track_cell(seat, at) for at in own} for seat, own in zip(setup.seats, pawns, strict=True)]
            assert all(owners == 1 for cell, owners in Counter(c for own in cells for c in own).items() if cell)


@pytest.mark.parametrize("board", [*BOARDS, "taught"])
@pytest.mark.parametrize("rules", LUDO_PRESETS)
def test_ludo_keeps_its_pawns_ends_and_replays(rules, board):
    for players in (2, 3, 6 if board == "star48" else 4):
        header = {**ludo_header(players, rules, board), "geometry": TAUGHT if board == "taught" else None}
        check_ludo(random_match(header, seed=players, mistakes=0.03, most_lines=LONG_ENOUGH))


@pytest.mark.parametrize("seed", range(30))
def test_ludo_ends_under_any_mix_of_switches(seed):
    dice = random.Random(seed)
    switches = {name: dice.choice(values) for name, values in catalogue()["ludo"]["switches"].items()}
    board = dice.choice(list(BOARDS.values()))
    header = ludo_header(dice.randint(2, board.seats), board=board.name, pawns=dice.randint(1, 4), **switches)
    check_ludo(random_match(header, seed, most_lines=LONG_ENOUGH))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", BAKUGAN_PRESETS)
def test_bakugan_keeps_its_pieces_ends_and_replays(rules, players):
    for seed in range(20):
        match = random_match(bakugan_header(players, rules), seed, mistakes=0.05, unnamed=seed % 3 / 2, most_lines=2000)
        check_ends_and_replays(match)
        assert match.state.won[match.winner] == 3
        for state in (step.state for step in match.history):
            assert sum(state.hands) + len(state.cards) + sum(state.won) == 3 * players
            assert sum(len(card.balls) > 1 for card in state.cards) == (state.phase in ("shift", "battle"))
            assert state.phase != "roll" or state.ready(state.turn) or state.must_lift(state.turn)
            for player, used in enumerate(state.used):
                out = [*used, *(which for _, which in state.standing(player))]
                assert len(out) <= 3
                assert all(out.count(which) <= 1 for which in range(3))
