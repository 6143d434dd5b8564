"""Fits the network by self-play: python -m tools.advice.train

Each round plays games at many kinds of table, and moves the network towards their TD(lambda) returns. It is seeded,
needs only numpy, and runs on one core.
"""

import argparse
import random
import time
from collections import deque
from pathlib import Path

import numpy as np

from companion.advice.features import Floats, course
from companion.advice.network import WEIGHTS, Network, of_rivals, times
from companion.advice.search import FACES, at_a_glance, best_of_each, sequels
from companion.rules import LudoState
from tools.advice.tables import any_opening, opening

ROUNDS = 90
TABLES = (([2], 48), ([2], 48), ([2], 48), ([3], 32), ([4], 32), ([4, 5, 6], 20))
"""At each of a round's random tables, how many may play, and how many games."""
USUAL_TABLES = (("german", "cross40", 2, 192), ("bulgarian", "cross40", 2, 48))
WANDERING = 0.08
"""The share of moves made at random, so that the positions of careless play are learnt too."""
KEPT = 0.5
"""The share of positions learnt from, since each is much like the one before it."""
REMEMBERED_ROUNDS = 3
UNITS = 96, 48
BATCH, PIECE = 512, 64
"""A batch is of pieces from different tables."""
FIRST_RATE, LAST_RATE = 3e-3, 5e-5
FIRST_LAMBDA, LAST_LAMBDA = 0.97, 0.75
MOMENTA = 0.9, 0.999

Lesson = tuple[Floats, Floats]
"""Features, and the chances that they should give."""


def self_play(start: LudoState, games: int, network: Network, trace: float, lot: random.Random) -> Lesson:
    """The games run side by side, since the network judges many positions nearly as fast as one."""
    playing, rolls = dict.fromkeys(range(games), start), []
    while playing:
        groups = [(state.turn, sequels(state, lot.choice(FACES))) for state in playing.values()]
        later = [state for _, group in groups for state in group]
        chances = at_a_glance(start, later, network)
        best = best_of_each(chances, [(chooser, len(group)) for chooser, group in groups])
        ends = np.cumsum([len(group) for _, group in groups]).tolist()
        made = [
            lot.randrange(end - len(group), end) if lot.random() < WANDERING else row
            for row, end, (_, group) in zip(best, ends, groups, strict=True)
        ]
        rolls.append((playing, chances[best], chances[made]))
        playing = {game: later[row] for game, row in zip(playing, made, strict=True) if not later[row].over}

    # A return builds on the best move's chances, so a wandering move does not count against the position before it.
    returns = np.full((games, len(start.pawns)), np.nan, np.float32)
    states, targets = [], []
    for playing, best_chances, made_chances in reversed(rolls):
        rows = list(playing)
        returns[rows] = best_chances + trace * np.nan_to_num(returns[rows] - made_chances)
        kept = [game for game in rows if lot.random() < KEPT]
        states += [playing[game] for game in kept]
        targets.append(returns[kept])
    lot.shuffle(order := list(range(len(states))))
    race, pieces = course(start), range(0, len(order), BATCH)
    features = [race.features([states[row] for row in order[first : first + BATCH]]) for first in pieces]
    return np.concatenate(features), np.concatenate(targets)[order]


def gradient(network: Network, features: Floats, targets: Floats) -> Network:
    """Of the summed cross-entropy."""

    def outer(inputs: Floats, errors: Floats) -> Floats:
        return inputs.reshape(-1, inputs.shape[-1]).T @ errors.reshape(-1, errors.shape[-1])

    layers = network.layers(features)
    score = (layers.chances - targets)[..., None]
    compared = score * network.score.T * (layers.compared > 0)
    alone = (times(compared, network.own.T) + times(of_rivals(compared), network.rivals.T)) * (layers.alone > 0)
    return Network(
        alone=outer(features, alone),
        alone_bias=alone.sum((0, 1)),
        own=outer(layers.alone, compared),
        rivals=outer(layers.rivals, compared),
        compared_bias=compared.sum((0, 1)),
        score=outer(layers.compared, score),
        shortcut=outer(features, score),
    )


class Adam:
    def __init__(self, network: Network) -> None:
        self.network, self._steps = network, 0
        self._moments = [(np.zeros_like(weights), np.zeros_like(weights)) for weights in network]

    def learn(self, batch: list[Lesson], rate: float) -> None:
        sizes = sorted({targets.shape[1] for _, targets in batch})
        alike = [zip(*(piece for piece in batch if piece[1].shape[1] == size), strict=True) for size in sizes]
        slopes = [gradient(self.network, *map(np.concatenate, lesson)) for lesson in alike]
        self._steps += 1
        rate *= (1 - MOMENTA[1] ** self._steps) ** 0.5 / (1 - MOMENTA[0] ** self._steps)
        for weights, (mean, square), *parts in zip(self.network, self._moments, *slopes, strict=True):
            slope = sum(parts) / BATCH
            mean += (1 - MOMENTA[0]) * (slope - mean)
            square += (1 - MOMENTA[1]) * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)
            # The momentum of an idle unit would otherwise dwindle into denormal numbers, which are slow.
            mean[np.abs(mean) < 1e-20] = 0


def untrained(seed: int) -> Network:
    start = opening("german", "cross40", 2)
    inputs = course(start).features([start]).shape[-1]
    (first, second), normal = UNITS, np.random.default_rng(seed).standard_normal
    weights = (
        normal((inputs, first)) / inputs**0.5,
        np.zeros(first),
        normal((first, second)) / first**0.5,
        normal((first, second)) / first**0.5,
        np.zeros(second),
        normal((second, 1)) / second,
        np.zeros((inputs, 1)),
    )
    return Network(*(one.astype(np.float32) for one in weights))


def train(rounds: int, seed: int) -> Network:
    lot, adam, began = random.Random(seed), Adam(untrained(seed)), time.process_time()
    remembered: deque[list[Lesson]] = deque(maxlen=REMEMBERED_ROUNDS)
    for number in range(rounds):
        along = number / max(rounds - 1, 1)
        trace = LAST_LAMBDA + (FIRST_LAMBDA - LAST_LAMBDA) * (1 - along) ** 2
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - along) ** 2
        tables = [(opening(*table), games) for *table, games in USUAL_TABLES]
        tables += [(any_opening(lot, lot.choice(players)), games) for players, games in TABLES]
        remembered.append([self_play(start, games, adam.network, trace, lot) for start, games in tables])
        pieces = [
            (features[first : first + PIECE], targets[first : first + PIECE])
            for lessons in remembered
            for features, targets in lessons
            for first in range(0, len(targets), PIECE)
        ]
        lot.shuffle(pieces)
        for first in range(0, len(pieces), BATCH // PIECE):
            adam.learn(pieces[first : first + BATCH // PIECE], rate)
        print(f"round {number + 1}: {PIECE * len(pieces):,} positions, {time.process_time() - began:.0f} s", flush=True)
    return adam.network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)))
    options = parser.parse_args()
    np.savez(options.out, **train(options.rounds, options.seed)._asdict())


if __name__ == "__main__":
    main()
