"""Random games under a perfect camera: each illegal act draws a call or a question, and legal play draws neither."""

import random
from collections import Counter
from dataclasses import fields

import pytest

from companion.rules import BOARDS, LUDO_PRESETS
from companion.rules.ludo.moves import SIX, START, YARD, moved
from companion.rules.switches import LudoSwitches
from tests.ludo_referee.table import COLOURS, Table

HOUSE_RULES = [switch.name for switch in fields(LudoSwitches) if switch.type is bool]
SEEDS, TURNS = range(10), 30
KINDS = {
    *("miscount", "miscount to capture", "enter with no six", "backwards", "twice", "another's pawn"),
    *("overshoot", "blockade", "third six", "out of turn", "on without moving", "other rule"),
}


class Game:
    """`state` and `played` are the game as it really went, with every cheat put right."""

    def __init__(self, preset, seed):
        self.rng = rng = random.Random(f"{preset} {seed}")
        name = rng.choice(list(BOARDS)[:4])
        self.board, colours = BOARDS[name], sorted(rng.sample(COLOURS, rng.randint(2, 4)), key=COLOURS.index)
        switches = dict.fromkeys(rng.sample(HOUSE_RULES, rng.choice([0, 1, 4])), True)
        self.table = Table(preset, name, switches=switches, **self.crowded_position(colours))
        self.table.beside_the_board = seed % 3 == 0
        self.state, self.played, self.cheats = self.table.rest().match.ludo, [], Counter()

    def crowded_position(self, colours):
        """Pairs and pawns near their goal, all on one stretch of the track, so that every rule comes into play."""
        rng, board, pawns = self.rng, self.board, {}
        free = rng.sample(range(2, 15), 2 * len(colours))
        for colour in colours:
            steps = {board.track_cell(COLOURS.index(colour), step): step for step in range(board.track_steps + 1)}
            pair, lone = (steps.get(free.pop(), YARD) for _ in range(2))
            pawns[colour] = [
                pair,
                rng.choice([pair, YARD]),
                lone,
                rng.choice([YARD, board.last_step - rng.randint(1, 3)]),
            ]
        return pawns

    def settle(self):
        if self.rng.random() < 0.3:  # hands never leave
            for _ in range(6):
                self.table.look(hands=True)
        else:
            self.table.rest()

    def show(self, pawns):
        self.table.pawns = dict(zip(self.table.colours, map(list, pawns), strict=True))
        self.settle()

    def turn(self):
        rng, before, player = self.rng, self.state, self.state.turn
        if rng.random() < 0.1 and self.roll_out_of_turn():
            return
        value = SIX if rng.random() < (0.7 if before.sixes else 0.15) else rng.randint(1, SIX)
        self.state = before.roll(value)
        self.played.append(("roll", player, value))
        self.table.throw(value).look()
        if self.state.legal and rng.random() < 0.2:
            self.table.lose_sight_of_the_die()
        cheats = self.wrong_moves(before, value)
        if cheats and (rng.random() < 0.3 or cheats.keys() & {"third six", "blockade"}):
            kind = min(cheats, key=lambda kind: (self.cheats[kind], rng.random()))
            self.cheat(kind, *rng.choice(cheats[kind]))
        if self.state.legal:
            if is_hasty := rng.random() < 0.05:
                self.roll_on_without_moving()
            self.move(player)
            if self.table.die_lies and not is_hasty and not self.state.over and rng.random() < 0.1:
                self.move_another(player, value)
        self.assert_all_is_well()

    def move(self, player):
        step, to = self.rng.choice(self.state.legal)
        self.state = self.state.move(step, to)
        self.played.append(("move", player, step, to))
        self.show(self.state.pawns)

    def move_another(self, player, value):
        movable = set(self.state.pawns[player]) - {YARD, self.played[-1][-1]}
        if steps := sorted(step for step in movable if step + value < self.board.first_goal):
            self.cheat("twice", player, steps[0], steps[0] + value)

    def wrong_moves(self, before, value):
        """By kind, each as a player, a step and where the pawn is put."""
        player, setup, board, pawns = before.turn, before.setup, self.board, before.pawns
        found = {}
        for step in dict.fromkeys(pawns[player]):
            for to in [START] if step == YARD else range(max(step - SIX, 1), min(step + 9, board.last_step) + 1):
                if to == step or (step, to) in self.state.legal or (to >= board.first_goal and to in pawns[player]):
                    continue
                is_counted = value == SIX if step == YARD else to == step + value
                if is_counted:
                    obstacle = setup.obstacle(pawns, player, step, to)
                    is_forfeited = value == SIX and before.last_six
                    kind = (
                        "third six"
                        if is_forfeited
                        else "blockade"
                        if obstacle and "pair" in obstacle[1]
                        else "other rule"
                    )
                elif step == YARD or to < step:
                    kind = "backwards" if step else "enter with no six"
                elif step + value > board.last_step and to >= board.first_goal:
                    kind = "overshoot"
                else:
                    kind = "miscount to capture" if setup.captures(pawns, player, to) else "miscount"
                found.setdefault(kind, []).append((player, step, to))
        for other, theirs in enumerate(pawns):
            for step in theirs if other != player else ():
                if YARD < step < board.first_goal - value:
                    found.setdefault("another's pawn", []).append((other, step, step + value))
        return found

    def cheat(self, kind, player, step, to):
        pawns = moved(self.state.pawns, player, step, to)
        for victim in self.state.setup.captures(self.state.pawns, player, to):
            pawns = moved(pawns, *victim, YARD)
        self.show(pawns)
        self.assert_called(kind)
        if self.table.call.kind == "foul":
            assert self.table.lines[-1].items() >= {"do": "foul", "player": player, "from": step, "to": to}.items()
        self.show(self.state.pawns)
        self.assert_all_is_well()

    def roll_on_without_moving(self):
        self.table.throw(self.rng.randint(1, SIX))
        self.settle()
        self.assert_called("on without moving")

    def roll_out_of_turn(self):
        """The next player throws and moves. The roll is logged as that of the player in turn, so the game ends here."""
        other, value = (self.state.turn + 1) % len(self.state.pawns), self.rng.randint(1, SIX)
        moves = self.state.setup.legal(self.state.pawns, other, value)
        if len(self.played) < TURNS or not moves or not self.table.die_lies:
            return False
        self.table.throw(value).look()
        self.show(moved(self.state.pawns, other, *moves[0]))
        self.assert_called("out of turn")
        self.state = self.state.settled((other,))
        return True

    def assert_called(self, kind):
        self.cheats[kind] += 1
        assert self.table.call, (kind, self.table.story[-120:], self.state.pawns, self.table.pawns)
        assert self.table.call.kind in ("foul", "question")
        self.assert_log_is_true()

    def assert_all_is_well(self):
        assert self.table.call is None, (self.table.call, self.table.story[-120:], self.table.pawns)
        self.assert_log_is_true()
        assert sum(line["do"] == "foul" for line in self.table.lines) <= self.cheats.total()

    def assert_log_is_true(self):
        logged = [line for line in self.table.lines if line["do"] != "foul"][: len(self.played)]
        fields = ("do", "player", "value", "from", "to")
        assert [tuple(line[field] for field in fields if field in line) for line in logged] == self.played
        assert self.table.match.ludo.pawns == self.state.pawns


def cheats_in(preset, seed):
    game = Game(preset, seed)
    for _ in range(TURNS):
        if not game.state.over:
            game.turn()
    return game.cheats


@pytest.mark.parametrize("preset", LUDO_PRESETS)
def test_every_illegal_act_is_called_and_no_legal_one(preset):
    tried = sum((cheats_in(preset, seed) for seed in SEEDS), Counter())
    switches = LUDO_PRESETS[preset]
    impossible = {"third six"} if not switches.third_six_ends_turn else set()
    impossible |= {"blockade"} if switches.pair_stops == "capturing" else set()
    assert tried.keys() >= KINDS - impossible - {"other rule"}
