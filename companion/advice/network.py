"""A small network that turns each player's features into their chance to finish first. `tools/advice` fits it."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from companion.advice.features import Floats

WEIGHTS = files(__package__) / "weights.npz"


class Layers(NamedTuple):
    """Each is by position, player and unit."""

    alone: Floats
    rivals: Floats
    compared: Floats
    chances: Floats


class Network(NamedTuple):
    """The same weights judge every player, first alone and then beside the rivals, so any number can play."""

    alone: Floats
    alone_bias: Floats
    own: Floats
    rivals: Floats
    compared_bias: Floats
    score: Floats
    shortcut: Floats

    def layers(self, features: Floats) -> Layers:
        alone = np.maximum(times(features, self.alone) + self.alone_bias, 0)
        rivals = of_rivals(alone)
        compared = np.maximum(times(alone, self.own) + times(rivals, self.rivals) + self.compared_bias, 0)
        scores = (times(compared, self.score) + times(features, self.shortcut))[..., 0]
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return Layers(alone, rivals, compared, odds / odds.sum(1, keepdims=True))


def times(units: Floats, weights: Floats) -> Floats:
    """As `@`, in one product instead of one for each position."""
    return (units.reshape(-1, len(weights)) @ weights).reshape(*units.shape[:-1], -1)


def of_rivals(units: Floats) -> Floats:
    """For each player, the mean of the others."""
    mean: Floats = (np.einsum("bpu->bu", units)[:, None] - units) / (units.shape[1] - 1)
    return mean


@cache
def fitted() -> Network:
    with WEIGHTS.open("rb") as file:
        return Network(**np.load(file))
