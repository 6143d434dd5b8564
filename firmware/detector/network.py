"""The two small neural networks that score what a move could have been, and the file that holds their weights."""

import json
from array import array

from firmware.config import Sensor
from firmware.detector.vectors import dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

WEIGHT_BITS = 10  # after the point
HIDDEN_BITS = 5
SCORE_BITS = 2  # a score is in quarters of a doubling of the odds
_QUARTERS = (1024, 861, 724, 609)  # 2 to the power of 0, -1/4, -2/4 and -3/4
_HOPELESS = 16 << SCORE_BITS


class Network:
    """One hidden layer of rectified units. A row holds a unit's weights, and then its bias."""

    def __init__(self, hidden: "list[Sequence[int]]", output: "list[Sequence[int]]") -> None:
        self._hidden, self._output = hidden, output

    def scores(self, features: list[int]) -> list[int]:
        inputs = features + [1]
        units = [max(0, dot(inputs, row) >> WEIGHT_BITS) for row in self._hidden] + [1 << HIDDEN_BITS]
        return [dot(units, row) >> (WEIGHT_BITS + HIDDEN_BITS - SCORE_BITS) for row in self._output]


class Fitted:
    """What `python -m tools.mat.detector` found for one family of sensors."""

    def __init__(self, sensor: Sensor) -> None:
        with open(path_for(sensor)) as file:
            fitted = json.loads(file.readline())
            # A row to a line, since a Pico has no room for all of them as lists.
            layers: list[list[Sequence[int]]] = [
                [array("i", json.loads(file.readline())) for _ in range(count)] for count in fitted["rows"]
            ]
        self.spot_height: int = fitted["spot_height"]
        self.card_height: int = fitted["card_height"]
        self.newcomer, self.standing = Network(*layers[:2]), Network(*layers[2:])


def path_for(sensor: Sensor) -> str:
    return __file__[: -len("network.py")] + "fitted-" + ("analogue" if sensor.analogue else sensor.axes) + ".jsonl"


def odds(score: int, best: int) -> int:
    """How likely a score is, where the best has about a million."""
    doublings, quarters = divmod(min(best - score, _HOPELESS), 1 << SCORE_BITS)
    return _QUARTERS[quarters] << WEIGHT_BITS >> doublings
