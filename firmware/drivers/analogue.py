"""Analogue Hall sensors, 16 to a slot behind a 74HC4067. The multiplexers share their select and signal wires."""

from firmware.config import Config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import ADC, Pin

_SETTLE_US = 10
_READS = 4
_INPUTS = 16
_PADDING = 4  # bits that `read_u16` adds to the converter's twelve
_SUPPLY_MICROVOLTS = 3_300_000
_TENTHS_PER_MT = 10_000
_FINE = 6  # bits after the point, in the scale
_FULL_SCALE = 4096 * _READS
_RAIL = _FULL_SCALE // 50  # a working sensor never comes this close to the supply or to ground
_GRAY = bytes(number ^ number >> 1 for number in range(_INPUTS))  # one select wire changes at a time


class AnalogueArray:
    """`select` are S0 to S3, and `enable` each slot's active-low E. All must be outputs, with `enable` high."""

    def __init__(
        self, config: Config, select: "list[Pin]", enable: "list[Pin]", adc: "ADC", sleep_us: "Callable[[int], None]"
    ) -> None:
        self._select = select
        self._enable = enable
        self._read = adc.read_u16
        self._sleep_us = sleep_us
        self._scale = (_SUPPLY_MICROVOLTS << _FINE) // _FULL_SCALE * _TENTHS_PER_MT // config.sensor.microvolts_per_mt
        self._readings: list[int | None] = [None] * len(config.positions)
        self._channel = 0
        for pin in select:
            pin.value(0)

    def scan(self) -> list[int | None]:
        """Bz in tenths of a microtesla, or None, for each sensor. The list is reused."""
        read = self._read
        for slot, enable in enumerate(self._enable):
            enable.value(0)
            for channel in _GRAY:
                self._choose(channel)
                total = (read() >> _PADDING) + (read() >> _PADDING) + (read() >> _PADDING) + (read() >> _PADDING)
                working = _RAIL < total < _FULL_SCALE - _RAIL
                field = (total - _FULL_SCALE // 2) * self._scale >> _FINE
                self._readings[_INPUTS * slot + channel] = field if working else None
            enable.value(1)
        return self._readings

    def _choose(self, channel: int) -> None:
        changed, self._channel = channel ^ self._channel, channel
        for bit in range(len(self._select)):
            if changed >> bit & 1:
                self._select[bit].value(channel >> bit & 1)
        self._sleep_us(_SETTLE_US)
