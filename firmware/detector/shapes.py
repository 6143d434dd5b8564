"""The two shapes that make up a standing ball's field, at sensors of any place, depth and axes.

The card's steel takes up one pole of the magnet and spreads it over its whole underside, wherever the ball stands.
Under the ball the steel saturates, and lets a spot through. A magnet with no card, and steel that stays magnetised,
are nearly all spot. Each shape is the field of upright dipoles, at heights that `tools.mat.detector` fits.
"""

from array import array

from firmware.config import Sensor
from firmware.detector.vectors import root

PEAK = 1024  # a dipole's field right below it
BARE_HEIGHT = 2  # of a standing ball's magnet
_REACH = 128  # beyond which a dipole's field counts as nothing
_FINE = 6  # bits after the point, in the sideways field for each millimetre
_CARD_POINTS = [(x, y) for x in (-14, 14) for y in (-28, 0, 28)]


class Dipole:
    """An upright dipole at some height above the cards. Its field is looked up by the distance aside."""

    def __init__(self, sensor: Sensor, height: int) -> None:
        drop = int(sensor.depth) + height
        self._all_axes = sensor.axes == "xyz"
        self._down, self._aside = array("i"), array("i")
        for aside in range(_REACH + 1):
            # A dipole's field is (2 drop² - aside²) / r⁵ along its axis, and 3 drop aside / r⁵ across it.
            squared = aside * aside + drop * drop
            fifth_power = 2 * squared * squared * root(squared << 2 * _FINE) >> _FINE
            scale = PEAK * drop**3 if aside < _REACH else 0
            self._down.append(scale * (2 * drop * drop - aside * aside) // fifth_power)
            self._aside.append((3 * scale * drop << _FINE) // fifth_power)

    def field(self, sensors: list[tuple[int, int]], x: int, y: int) -> list[int]:
        """Sideways, it points at the dipole."""
        readings: list[int] = []
        for sensor_x, sensor_y in sensors:
            dx, dy = x - sensor_x, y - sensor_y
            aside = min(_length(abs(dx), abs(dy)), _REACH)
            if self._all_axes:
                inwards = self._aside[aside]
                readings.append(inwards * dx >> _FINE)
                readings.append(inwards * dy >> _FINE)
            readings.append(self._down[aside])
        return readings


def card_field(dipole: Dipole, sensors: list[tuple[int, int]]) -> list[int]:
    """For sensors placed from the card's centre."""
    fields = [dipole.field(sensors, x, y) for x, y in _CARD_POINTS]
    return [sum(values) // 2 for values in zip(*fields)]


def _length(a: int, b: int) -> int:
    """The hypotenuse, by one step of Heron's method from a guess that is within an eighth."""
    guess = (a + b + max(a, b) + 2) >> 1
    return (guess + (a * a + b * b) // guess) >> 1
