"""Random matches on a simulated mat, through the firmware and the referee: how many end wrong, and at what cost in
questions. Players answer truthfully and correct nothing, so a match is given up at its first wrong or missing roll.

Run it as `python -m tools.bench.mat_matches [MATCHES]`.
"""

import argparse
import random
import sys
from collections import Counter

from companion.simulator import SimulatedMat
from companion.simulator.physics import MOMENTS
from firmware.config import BUILDS, RECOMMENDED, standard
from firmware.mat import Mat
from firmware.protocol import decode, encode
from tests.mat.honest import SLOTS, play_honestly
from tests.mat.ringside import Ringside, story

SIZES = tuple(MOMENTS)
PAUSE, PAUSE_AFTER_MISS = 0.8, 2.4
"""Seconds. Two misses any closer would count as one, reported twice."""
MOST_WRONG, MOST_QUESTIONS = 0.005, 1


class SimulatedTable(Ringside):
    """Acts each event out with magnets of every size, and hears only what the firmware makes of it."""

    def __init__(self, seed, build=RECOMMENDED):
        self.doubts_raised = Counter()
        self._dice = random.Random(seed)
        self._world = SimulatedMat(standard(len(SLOTS), build), seed, cards=())
        self._firmware = Mat(self._world.config, "boot", [self])
        self._standing = {slot: [] for slot in SLOTS}
        super().__init__()
        self._play([], 1.2)

    def send(self, line, leaf):
        if (state := decode(line)).mode == "playing":
            self.hear(state)

    def receive(self):
        return [encode(command) for command in self.adapter.commands(self.corrections)]

    def report(self):
        return self

    def _obey(self):
        """The firmware fetches its corrections itself."""

    def _play(self, scans, seconds=PAUSE):
        for scan in scans + self._world.wait(seconds):
            self._firmware.step(*scan)

    def set_cards(self, slots):
        for slot in set(self._world.cards) ^ slots:
            self._play(self._world.lay(slot) if slot in slots else self._world.remove(slot))
        self._answer_truly("")

    def sees(self, signs, pause=None):
        world = self._world
        for sign in signs.split():
            if sign == "m":
                self._firmware.step(*world.wait(0.04)[0], pressed=True)
                self._play([], PAUSE_AFTER_MISS)
            elif sign == "x":
                self._play([], PAUSE)  # or it would pass for a ball that was knocked off, rolling on
                self._answer_truly("")
                ball = world.ball(self._dice.choice(SIZES))
                self._play(world.cross(self._dice.choice(list(world.cards)), ball), PAUSE_AFTER_MISS)
            elif sign[0] == "+":
                self._standing[slot := int(sign[1:])].append(ball := world.ball(self._dice.choice(SIZES)))
                self._play(world.land(slot, ball))
            else:
                self._play(world.lift(self._standing[int(sign[1:])].pop()))
            self._answer_truly(sign)
        return self

    def _answer_truly(self, sign):
        while self.call and self.call.choices and (choice := self._true_choice(sign)) is not None:
            self.doubts_raised[self.call.code] += 1
            self.press(choice)
            self._play([], 0.2)

    def _true_choice(self, sign):
        """None unless the mat's own doubt or mistake is what is being asked about."""
        question, slot = self.call.code.removeprefix("mat."), self.call.params.get("slots", [0])[0]
        there, logged = len(self._standing[slot]), len(card.balls) if (card := self.state.card(slot)) else 0
        if question in ("which_card", "on_this_card", "stirred"):
            wanted = [{"+": "card", "x": "miss", "-": "was_lifted"}.get(sign[:1]), "no_roll"]
        elif question == "knocked_off" and there >= logged:
            wanted = ["second_landed" if there > logged else "still_there"]
        elif question == "extra_ball":
            wanted = ["rolled_it" if there > logged else "not_there"]
        elif question == "clear_card" and not there:
            wanted = ["cleared"]
        else:
            return None
        fitting = (
            index
            for code in wanted
            for index, choice in enumerate(self.call.choices)
            if choice.code == f"mat.choice.{code}" and f"+{choice.params.get('slot')}" in (sign, "+None")
        )
        return next(fitting, None)

    def tap(self, do, **fields):
        super().tap(do, **fields)
        self._answer_truly("")
        return self

    def settle(self):
        self._play([], 2.5)
        self._answer_truly("")


def play(seed, build=RECOMMENDED):
    """The table and the true match, at its end or as soon as the two differ."""
    dice, table = random.Random(seed), SimulatedTable(seed, build)
    truth = table.match
    while truth.winner is None:
        truth = play_honestly(table, truth, dice)
        table.set_cards({card.slot for card in truth.bakugan.cards})
        held_back = table.asks == "move_to_free_card" or table.notes == "missed_unplaced"
        if table.story != story(truth) and not held_back:
            table.settle()
            if table.story != story(truth):
                break
    return table, truth


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", type=int, nargs="?", default=100)
    parser.add_argument("--seed", type=int, default=3_000_000, help="the detector was tuned on seeds below this")
    parser.add_argument("--build", choices=list(BUILDS), default=RECOMMENDED)
    options = parser.parse_args()
    rolls, silent, asking, questions = 0, 0, 0, Counter()
    for seed in range(options.seed, options.seed + options.matches):
        table, truth = play(seed, options.build)
        if table.story != story(truth):
            print(
                f"seed {seed}: played ...{story(truth)[-14:]}, logged ...{table.story[-14:]}, {table.asks}", flush=True
            )
            silent, asking = silent + (not table.asks), asking + bool(table.asks)
        rolls += sum(line["do"] == "roll" for line in truth.lines)
        questions += table.doubts_raised
    print(f"{options.matches} matches, {rolls} rolls: {silent} end wrong with no question, {asking} at a question")
    each = questions.total() / options.matches
    print(f"{each:.2f} questions a match besides those of B7, B8 and B14: {dict(questions)}")
    return int(silent > MOST_WRONG * options.matches or each > MOST_QUESTIONS)


if __name__ == "__main__":
    sys.exit(main())
