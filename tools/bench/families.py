"""Random games on rendered tables, with cheats and a family's habits: `python -m tools.bench.families SEED...`.

Each seed gives another print, layout, set of pawns, slant and preset. Every cheat is put right after three seconds,
and each question gets its likeliest answer, as in `track`. A game begins in the middle, unless it is played `--whole`.
"""

import argparse
import random
from collections import Counter
from itertools import count

from companion.referee.calls import Decision
from companion.rules import BOARDS, LUDO_PRESETS, Line, LudoState, Match
from companion.rules.ludo.moves import SIX, START, YARD
from tests.vision.family import Family
from tests.vision.table import PIECES, PLASTIC, Table
from tools.bench.films import errors

_CHEATS, _LOST_DICE, _HANDS_THAT_STAY = 0.15, 0.07, 0.4  # shares of the turns


class Unattended(Family):
    def take(self, decision: Decision) -> None:
        super().take(decision)
        while self.call and self.call.kind == "question" and not decision.may_settle_itself:
            super().take(decision := self.referee.answer(self.match, 0))


def wrong_move(rng: random.Random, state: LudoState) -> tuple[int, int, int] | None:
    """A player, a step and a cell that the pawn may not go to."""
    player = state.turn if rng.random() < 0.75 else rng.randrange(len(state.pawns))
    step = rng.choice(state.pawns[player])
    to = START if step == YARD else step + rng.choice([-3, -2, 1, 2, 3, 4, 5, 6, 7])
    is_free = YARD < to < state.setup.board.first_goal and to not in state.pawns[player]
    return (player, step, to) if is_free and state.why_not(step, to, player) else None


def play(seed: int, turns: int | None, board: str | None = None, pieces: str | None = None) -> Counter[str]:
    """With no board, it is a usual one with two to four players. On a named one, every seat is taken.

    With no `turns` it goes from the first roll to the win.
    """
    rng = random.Random(seed)
    name = board or rng.choice(["cross40", "ludo52", "ludo56"])
    tilt, turn, coins = rng.uniform(0, 30), rng.uniform(-12, 12), rng.random() < 0.2
    table = Table(name, tilt, turn, pieces or ("coins" if coins and not board else "pawns"), seed)
    table.middle *= table.sheet.reach / 6
    seated = table.sheet.names if board else rng.sample(list(PLASTIC), rng.randint(2, 4))
    colours = sorted(seated, key=table.sheet.names.index)
    pawns = {colour: rng.sample(range(2, 10), 2 if turns else 0) for colour in colours}
    family = Unattended(table, rng.choice(list(LUDO_PRESETS)), rng.random() < 0.25, seed=seed, **pawns)
    state, truth = Match.replay(family.match.header, family.match.lines[:1]).ludo, list[Line]()

    def move(player: int, step: int, to: int, *, leaves: bool = True) -> list[tuple[int, int]]:
        victims = state.setup.captures(state.pawns, player, to)
        family.move(colours[player], step, to, by=who, leaves=leaves and not victims)
        for other, theirs in victims:
            family.move(colours[other], theirs, YARD, by=who)
        return victims

    for _ in range(turns) if turns else count():
        if state.over:
            break
        player, value = state.turn, rng.randint(1, SIX)
        who, state = colours[player], state.roll(value)
        truth.append({"do": "roll", "player": player, "value": value})
        is_lost = bool(state.legal) and rng.random() < _LOST_DICE
        family.throw(who, None if is_lost else value, leaves=rng.random() > _HANDS_THAT_STAY or not state.legal)
        family.wait(rng.uniform(0.2, 0.8))
        if not state.legal:
            continue
        if not is_lost and rng.random() < _CHEATS and (cheat := wrong_move(rng, state)):
            truth.append({"do": "foul", "player": cheat[0], "from": cheat[1], "to": cheat[2]})
            victims = move(*cheat)
            family.wait(3).move(colours[cheat[0]], cheat[2], cheat[1], by=who)
            for other, theirs in victims:
                family.move(colours[other], YARD, theirs, by=who)
        step, to = rng.choice(state.legal)
        move(player, step, to)
        state = state.move(step, to)
        truth.append({"do": "move", "player": player, "from": step, "to": to})
        if rng.random() < _HANDS_THAT_STAY:
            family.rest_a_hand(who)
        family.wait(rng.uniform(0, 0.6))
    seen = [step.line for step in family.wait(6).match.history[1:]]
    return Counter(
        actions=sum(line["do"] != "foul" for line in truth),
        errors=errors(truth, seen, "roll", "move", "position"),
        questions=sum(call.kind == "question" for call in family.calls),
        fouls=sum(line["do"] == "foul" for line in truth),
        foul_errors=errors(truth, seen, "foul"),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--turns", type=int, default=25)
    parser.add_argument("--whole", dest="turns", action="store_const", const=None, help="play until somebody wins")
    parser.add_argument("--board", choices=BOARDS)
    parser.add_argument("--pieces", choices=PIECES)
    options, total = parser.parse_args(), Counter[str]()
    for number in options.seeds:
        total.update(tally := play(number, options.turns, options.board, options.pieces))
        print(number, dict(tally), flush=True)
    print("in all", dict(total))
