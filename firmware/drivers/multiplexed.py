"""A mat's MLX90393s, behind TCA9548A or PCA9548 multiplexers. One slot's may be on the Pico's bus with none."""

from firmware.config import FIRST_MULTIPLEXER, MLX_ADDRESSES, MLX_FIRST_ADDRESSES, MULTIPLEXER_CHANNELS, Config
from firmware.drivers.mlx90393 import Format, Mlx90393, answers
from firmware.wiring import Wiring, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

_ADDRESSES = range(MLX_FIRST_ADDRESSES[0], MLX_FIRST_ADDRESSES[-1] + MLX_ADDRESSES)
_SEARCH_SCANS = 25  # between two searches, while a chip is missing
_TRIES = 2  # to switch a multiplexer


class Mlx90393Array:
    def __init__(self, config: Config, bus: "I2C", wiring: Wiring) -> None:
        self._bus = bus
        self._wiring = wiring
        self._format = Format(config.sensor.axes)
        self._failed: list[int | None] = [None] * len(config.sensor.axes)
        self._chips: dict[tuple[int, int], Mlx90393] = {}
        self._mask = bytearray(1)
        self._open: int | None = None  # the channel
        self._direct = False
        self._scans = 0

    def scan(self) -> list[int | None]:
        """Each reading in tenths of a microtesla, on the mat's axes, or None."""
        if self._scans % _SEARCH_SCANS == 0:
            self._search()
        self._scans += 1
        readings: list[int | None] = []
        routes = self._wiring.routes
        for sensor, (channel, address, turn) in enumerate(routes):
            chip = self._chips.get((channel, address))
            field = chip.take_turn(sensor == self._scans % len(routes)) if chip and self._select(channel) else None
            if field and turn:
                field[0], field[1] = turned(field[0], field[1], turn)
            readings += field or self._failed
        return readings

    def _search(self) -> None:
        """Tries every address on every channel, since boards come with any of them."""
        working = {place: chip for place, chip in self._chips.items() if chip.is_working()}
        if all(route[:2] in working for route in self._wiring.routes):
            return
        # A multiplexer keeps its channel while the Pico restarts, and two open channels would share addresses.
        self._direct = not any([self._switch(number, 0) for number in range(self._wiring.multiplexers)])  # noqa: C419
        self._open, found = None, []
        for channel in range(self._wiring.multiplexers * MULTIPLEXER_CHANNELS):
            if self._select(channel):
                found += [(channel, at) for at in _ADDRESSES if (channel, at) in working or answers(self._bus, at)]
        self._wiring.adopt(found)
        for place in found:
            if place not in working:
                self._chips[place] = Mlx90393(self._bus, place[1], self._format)

    def _select(self, channel: int) -> bool:
        if self._direct:
            return channel == 0
        if channel != self._open:
            number, bit = divmod(channel, MULTIPLEXER_CHANNELS)
            if self._open is not None and self._open // MULTIPLEXER_CHANNELS != number:
                self._switch(self._open // MULTIPLEXER_CHANNELS, 0)
            self._open = channel if self._switch(number, 1 << bit) else None
        return self._open is not None

    def _switch(self, multiplexer: int, mask: int) -> bool:
        self._mask[0] = mask
        for _ in range(_TRIES):
            try:
                self._bus.writeto(FIRST_MULTIPLEXER + multiplexer, self._mask)
            except OSError:
                continue
            return True
        return False
