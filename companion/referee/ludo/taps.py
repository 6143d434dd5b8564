"""Knows the throw of a roll that a player tapped before the camera saw it."""

from companion.observations.camera import Throw

AHEAD = 3.0  # seconds by which a player may be quicker than the camera


def may_show(throw: Throw, value: int) -> bool:
    return throw.thrown > 0.5 and throw.chances[value - 1] > 0.1


class TappedRoll:
    def __init__(self, value: int, t: float) -> None:
        self._value, self._t = value, t
        self._number: int | None = None

    def meet(self, throw: Throw, t: float) -> None:
        """Only the first throw after the tap can be its own."""
        if self._number is None and 0 <= t - self._t <= AHEAD:
            self._number = throw.number
        else:
            self._number = -1

    def concerns(self, throw: Throw) -> bool:
        return throw.number == self._number

    def is_shown_by(self, throw: Throw) -> bool:
        return self.concerns(throw) and may_show(throw, self._value)
