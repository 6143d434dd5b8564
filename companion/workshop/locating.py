"""Which chip lies where, and which way round, from what each felt of a ball in the middle of each card in turn.

The two sensors under a ball say which way it lies. Those under the other cards say which of the two is which, and
whether the builder kept to the order. A mat that is its own mirror image may be learnt as that, which does no harm.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from companion.simulator.physics import COERCIVITIES, MOMENTS, THICKNESSES, Array, Card, Field, Magnet, Path, Steel
from firmware.config import Config, Sensor
from firmware.wiring import QUARTERS, TURNS, flat, routes_in, turned

_HALF_CARD = np.array([27.0, 42.0])
_FAINT = 3.0
"""Microtesla. A field much weaker than this says nothing, for the noise and for what the cards remember."""
_ONE_BALL = 0.82
"""The least share of a step that one slot's sensors feel. It is 0.7 if the ball went on to another slot."""
_LOPSIDED = 3.5
"""One sensor's field against another's, for a ball that is about 15 mm off the middle."""
_UPRIGHT = 0.15
"""The share of a field that is clearly up or down."""
_CLEARLY_BETTER = 1.0
"""In misfit, where a field that is a quarter turn off counts 1."""
_TURNS = np.array([[(*turned(1, 0, turn), 0), (*turned(0, 1, turn), 0), (0, 0, 1)] for turn in range(TURNS)])
"""For readings that are rows."""


class NoFit(Exception):
    """At that slot a chip lies face down, or the ball stood elsewhere."""

    def __init__(self, slot: int) -> None:
        self.slot = slot


class _Guess(NamedTuple):
    misfit: float
    chips: Array
    turns: Array
    """Both for each sensor."""


def is_one_ball_in_the_middle(sensor: Sensor, sizes: Array) -> bool:
    """From how strongly each chip felt it, whichever way they lie."""
    own = np.sort(sizes)[-len(sensor.offsets) :]
    falling = np.hypot(np.hypot(*np.transpose(sensor.offsets)), sensor.depth) ** -3
    is_even = own.max() / own.min() < _LOPSIDED * falling.max() / falling.min()
    return bool(is_even and np.linalg.norm(own) > _ONE_BALL * np.linalg.norm(sizes))


def locate(config: Config, wiring: list[int], steps: Array) -> list[int]:
    """The true wiring. `steps` is [slot, sensor, axis], in microtesla, as read with the wiring that the mat has."""
    routes = routes_in(wiring)
    felt = np.einsum("sca,cba->scb", steps, _TURNS[[turn for _, _, turn in routes]])
    best, model = min(((_guess(felt, model), model) for model in _modelled(config)), key=lambda one: one[0].misfit)
    _check_faces(felt[:, best.chips])
    _check_order(felt, model, best.misfit)
    chosen = zip(best.chips, best.turns, strict=True)
    return flat([(routes[chip][0], routes[chip][1], int(turn)) for chip, turn in chosen])


def _check_faces(felt: Array) -> None:
    """A ball's upright field points one way at all the sensors under its card, unless a chip lies face down."""
    for slot, step in enumerate(felt):
        own = np.split(step, len(felt))[slot]
        upright = own[:, 2] / np.linalg.norm(own, axis=1)
        if upright.min() < -_UPRIGHT and upright.max() > _UPRIGHT:
            raise NoFit(slot)


def _check_order(felt: Array, model: Array, misfit: float) -> None:
    for pair in map(list, combinations(range(len(felt)), 2)):
        swapped = felt.copy()
        swapped[pair] = felt[pair[::-1]]
        if _guess(swapped, model).misfit < misfit - _CLEARLY_BETTER:
            raise NoFit(pair[0])


def _modelled(config: Config) -> Iterator[Array]:
    """What `steps` would be on a mat that is built as planned, for each magnet and each thickness of steel."""
    sensors = np.array([(x, y, -config.sensor.depth) for x, y in config.positions], float)
    places = np.array(config.places, float)
    for thickness in THICKNESSES:
        field = Field(sensors, [Card(place, _HALF_CARD) for place in places], Steel(thickness, COERCIVITIES[1]))
        for size in MOMENTS:
            yield field.of_magnet(Magnet(size, strength=1, gap=1), Path.upright(places))


def _scaled(model: Array, felt: Array) -> Array:
    """To the pole and the strength of each ball."""

    def strengths(fields: Array) -> Array:
        sizes = np.linalg.norm(fields, axis=2)
        poles = np.sign((fields[..., 2] * sizes**2).sum(axis=1))
        return np.asarray(poles * np.linalg.norm(sizes, axis=1))

    return np.asarray(model * (strengths(felt) / strengths(model))[:, None, None])


def _guess(felt: Array, model: Array) -> _Guess:
    """Each sensor's misfit is relative to its own field, so that the far ones have a say."""
    turned_all_ways = np.einsum("sca,tab->sctb", felt, _TURNS)[:, None]
    expected = _scaled(model, felt)[:, :, None, None]
    errors = ((turned_all_ways - expected) ** 2).sum(axis=-1)
    costs = (errors / ((turned_all_ways**2 + expected**2).sum(axis=-1) + _FAINT**2)).sum(axis=0)
    guesses = []
    for first_turn in (0, QUARTERS):  # the chips are all of one make, so either all are mirrored or none
        quarters = costs[..., first_turn : first_turn + QUARTERS]
        chips = _assignment(quarters.min(axis=2))
        chosen = quarters[np.arange(len(chips)), chips]
        guesses.append(_Guess(float(chosen.min(axis=1).sum()), chips, first_turn + chosen.argmin(axis=1)))
    return min(guesses, key=lambda guess: guess.misfit)


def _assignment(costs: Array) -> Array:
    """Each sensor's chip, from costs as [sensor, chip]: the cheapest pairs first, and then any swap that helps."""
    chips, free = np.arange(len(costs)), costs.copy()
    for _ in costs:
        sensor, chip = np.unravel_index(free.argmin(), free.shape)
        chips[sensor], free[sensor], free[:, chip] = chip, np.inf, np.inf
    while True:
        held = costs[:, chips]
        gains = held.diagonal()[:, None] + held.diagonal() - held - held.T
        if np.isclose(gains.max(), 0):
            return chips
        pair = np.array(np.unravel_index(gains.argmax(), gains.shape))
        chips[pair] = chips[pair[::-1]]
