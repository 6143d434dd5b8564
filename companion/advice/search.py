"""Each player's chance to win, and the best move: the network's judgement, one roll ahead."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.advice.features import Floats, course
from companion.advice.network import Network, fitted
from companion.rules import LudoState
from companion.rules.ludo.moves import SIX, Move

FACES = range(1, SIX + 1)


class Option(NamedTuple):
    move: Move
    chances: tuple[float, ...]
    """Each player's, once it is made, to be the next to finish."""


class Advice(NamedTuple):
    move: Move | None
    chances: tuple[float, ...]


def advise(state: LudoState) -> Advice:
    """The best move if a roll waits, and each player's chance to win if it is made."""
    if state.legal:
        move, chances = options(state)[0]
        return Advice(move, settled(state) or chances)
    return Advice(None, settled(state) or tuple(_ahead(state, [state])[0].tolist()))


def settled(state: LudoState) -> tuple[float, ...] | None:
    """The chances once first place is taken. Those who share it share the win."""
    if not (ranks := state.ranks):
        return None
    return tuple((rank == 1) / ranks.count(1) for rank in ranks)


def options(state: LudoState) -> list[Option]:
    """The legal moves, best first. Where there is nothing to choose between two, the foremost pawn's comes first."""
    moves = state.legal[::-1]
    chances = _ahead(state, [state.move(*move) for move in moves])
    return sorted(map(Option, moves, map(tuple, chances.tolist())), key=lambda option: -option.chances[state.turn])


def sequels(state: LudoState, die: int) -> list[LudoState]:
    """Where a roll can lead, once it is played."""
    rolled = state.roll(die)
    return [rolled.move(*move) for move in rolled.legal] or [rolled]


def at_a_glance(now: LudoState, later: Sequence[LudoState], network: Network) -> Floats:
    """For each later position, the chance of each player who is racing now to be the next to finish."""
    race = course(now)
    chances = np.zeros((len(later), len(now.pawns)), np.float32)
    running = [index for index, state in enumerate(later) if state.places == now.places]
    if running:
        chances[np.ix_(running, race.racing)] = network.layers(race.features([later[i] for i in running])).chances
    for index, state in enumerate(later):
        if state.places != now.places:
            chances[index, state.places[len(now.places)]] = 1
    return chances


def best_of_each(chances: Floats, choices: Sequence[tuple[int, int]]) -> list[int]:
    """The rows come in groups, each given as its chooser and its size. Returns the row that each chooser likes best."""
    columns, best, first = chances.T.tolist(), [], 0
    for chooser, size in choices:
        best.append(max(range(first, first + size), key=columns[chooser].__getitem__))
        first += size
    return best


def _ahead(now: LudoState, later: Sequence[LudoState]) -> Floats:
    """As `at_a_glance`, but the mean over the next roll, played as well as can be."""
    groups = [
        (state.turn, sequels(state, die) if state.places == now.places else [state]) for state in later for die in FACES
    ]
    chances = at_a_glance(now, [state for _, group in groups for state in group], fitted())
    best = chances[best_of_each(chances, [(chooser, len(group)) for chooser, group in groups])]
    mean: Floats = best.reshape(len(later), len(FACES), -1).mean(1)
    return mean
