"""Where each player's arm comes from, learned as they play."""

import cmath
import math
from collections import deque
from collections.abc import Mapping

from companion.referee.bakugan.camera import thresholds as th

_REMEMBERED = 8
_AROUND = 360


class Seats:
    def __init__(self) -> None:
        self._bearings: dict[int, deque[float]] = {}

    def learn(self, player: int, bearing: float | None) -> None:
        if bearing is not None:
            self._bearings.setdefault(player, deque(maxlen=_REMEMBERED)).append(bearing)

    def knows(self, player: int) -> bool:
        return player in self._bearings

    def nearness(self, player: int, bearing: float) -> float:
        """1 at the player's seat, and 0 far from it. People shift about, so any recent bearing counts."""
        seen = self._bearings[player]
        usual = math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(one)) for one in seen)))
        return (_bell(bearing, usual) + sum(_bell(bearing, one) for one in seen) / len(seen)) / 2

    def likelihood(self, player: int, bearing: float | None) -> float:
        """Against an arm that may come from anywhere."""
        if bearing is None:
            return 1
        if self.knows(player):
            peak = _AROUND / (th.SEAT_SPREAD * math.sqrt(2 * math.pi))
            return th.STRAY_ARM + peak * self.nearness(player, bearing)
        taken = max((self.nearness(other, bearing) for other in self._bearings), default=0)
        return 1 - (1 - th.SIDE_BY_SIDE) * taken

    def who(self, priors: Mapping[int, float], bearing: float | None) -> list[tuple[int, float]]:
        """Each player's chance, likeliest first."""
        weights = {player: prior * self.likelihood(player, bearing) for player, prior in priors.items()}
        total = sum(weights.values())
        return sorted(((player, weight / total) for player, weight in weights.items()), key=lambda one: -one[1])


def _bell(bearing: float, other: float) -> float:
    apart = (bearing - other + _AROUND / 2) % _AROUND - _AROUND / 2
    return math.exp(-((apart / th.SEAT_SPREAD) ** 2) / 2)
