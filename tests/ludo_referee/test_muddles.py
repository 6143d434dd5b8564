"""Whatever goes on at the table, the referee never raises, never writes a refused line, and never freezes."""

import random
from dataclasses import fields

import pytest

from companion.rules import BOARDS, LUDO_PRESETS, Refusal
from companion.rules.switches import LudoSwitches
from tests.ludo_referee.table import COLOURS, Table

HOUSE_RULES = [switch.name for switch in fields(LudoSwitches) if switch.type is bool]


class Muddle:
    """A family that plays properly about half of the time."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.misreads = seed % 2
        name = rng.choice(list(BOARDS)[:4])
        self.board, colours = BOARDS[name], sorted(rng.sample(COLOURS, rng.randint(2, 4)), key=COLOURS.index)
        switches = dict.fromkeys(rng.sample(HOUSE_RULES, rng.randint(0, 4)), True)
        pawns = {colour: self.some_pawns() for colour in colours}
        self.table = Table(rng.choice(list(LUDO_PRESETS)), name, rng.random() < 0.9, switches, **pawns)

    def some_pawns(self):
        rng, board = self.rng, self.board
        home = [board.last_step - (0 if board.has_centre else depth) for depth in range(3)]
        endgame = [*home, board.first_goal - rng.randint(1, 6)]
        return rng.choice([[], rng.choices(range(board.first_goal), k=rng.randint(1, 4)), endgame])

    def go_on(self):
        slips = [self.throw, self.shift, self.knock, self.misread, self.tap, self.answer, self.answer, self.tidy]
        self.rng.choice([self.play] * len(slips) + slips)()
        self.glance()

    def glance(self):
        rng, table = self.rng, self.table
        places = [(colour, step) for colour, own in table.pawns.items() for step in own]
        if rng.random() < 0.2:
            table.look(rng.choice([0, 0.33]), rng.random() < 0.8, hidden=rng.sample(places, rng.randint(0, 5)))
        for rest in (0.13, 0.33, 1.33)[: rng.randint(0, 3)]:
            table.look(rest, touched=table.misread)

    def play(self):
        state = self.table.match.ludo
        if state.legal:
            self.tidy(state.move(*self.rng.choice(state.legal)))
        else:
            self.table.throw(self.rng.randint(1, 6))

    def throw(self):
        rng, table = self.rng, self.table
        if rng.random() < 0.3:
            rng.choice([table.lose_sight_of_the_die, table.restart_camera, lambda: table.gap(5)])()
        else:
            for _ in range(rng.choice([1, 1, 4])):
                table.throw(rng.randint(1, 6), rng.choice([0.2, 0.6, 0.9, 1]), rng.choice([0.1, 0.7, 0.98])).look()

    def shift(self, steps=range(1, 8)):
        colour = self.rng.choice(self.table.colours)
        step = self.rng.choice(self.table.pawns[colour])
        to = min(max(step + self.rng.choice(steps), 0), self.board.last_step)
        if to not in self.table.pawns[colour] or to < self.board.first_goal or self.board.has_centre:
            self.table.move(colour, step, to)

    def knock(self):
        self.shift(range(-30, 30))

    def tidy(self, state=None):
        self.table.pawns = dict(zip(self.table.colours, map(list, (state or self.table.match.ludo).pawns), strict=True))

    def obey_the_log(self):
        self.tidy()
        self.table.rest()

    def misread(self):
        rng, table = self.rng, self.table
        colour = rng.choice(table.colours)
        steps = [rng.choice(table.pawns[colour]), rng.randint(0, self.board.last_step)]
        if self.misreads:
            table.misread = {(colour, step): rng.choice([0, 0.5, 1, 2]) for step in steps[: rng.randint(0, 2)]}

    def tap(self):
        rng, state = self.rng, self.table.match.ludo
        lines = [{"do": verb} for verb in ("undo", "undo", "redo", "pause", "resume", "resume")]
        lines += [{"do": "roll", "player": state.turn, "value": rng.randint(1, 6)}]
        lines += [{"do": "move", "player": state.turn, "from": step, "to": to} for step, to in state.legal]
        lines += [{"do": "position", "turn": rng.randrange(len(state.pawns))}]
        self.table.tap(**rng.choice([line for line in lines if not isinstance(self.table.match.apply(line), Refusal)]))
        if self.table.match.ludo.pawns != state.pawns:
            self.obey_the_log()

    def answer(self):
        if choices := self.table.call and self.table.call.choices:
            index = self.rng.randrange(len(choices))
            self.table.press(index)
            if choices[index].code == "camera.answer.log":
                self.obey_the_log()

    def leave_alone(self):
        """In plain view, with every pawn straightened."""
        table = self.table
        table.misread = {}
        if table.match.status == "paused":
            table.tap(do="resume")
        table.rest(touched=[(colour, step) for colour in table.colours for step in range(self.board.last_step + 1)])
        for _ in range(4):
            if table.call and table.call.choices:
                codes = [choice.code for choice in table.call.choices]
                table.press(codes.index("camera.answer.table") if "camera.answer.table" in codes else 0).rest()
            elif table.call and table.call.code == "ludo.forgot_capture":
                self.obey_the_log()


@pytest.mark.parametrize("seed", range(60))
def test_the_log_catches_up_with_any_muddle(seed):
    muddle = Muddle(seed)
    for _ in range(25):
        muddle.go_on()
    muddle.leave_alone()
    table = muddle.table
    assert not (table.call and table.call.choices)
    assert table.is_in_step or table.match.status == "over"
