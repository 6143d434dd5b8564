"""One MLX90393 magnetometer.

Each scan gives it one turn: it reads the last conversion and starts the next, or takes one step of its set-up. The
time between turns covers every wait that the datasheet asks for, so nothing here sleeps, and a chip that is plugged
back in joins by itself.
"""

from struct import pack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

_EXIT = b"\x80"
_RESET = b"\xf0"
_START, _READ = 0x30, 0x40
_READ_REGISTER, _WRITE_REGISTER = 0x50, 0x60
_GAIN_REGISTER, _FILTER_REGISTER = 0 << 2, 2 << 2  # as commands take them
_GAIN = 0x7C  # GAIN_SEL 7, HALLCONF 0xC
_MAKERS_BITS = 0xFF00  # of that register, which must be kept
_NANOTESLA_A_TENTH = 100
_NANOTESLA = {"x": 150, "y": 150, "z": 242}  # a count, at that gain
_AXIS_BITS = {"z": 0x08, "xyz": 0x0E}
_FILTERS = {"z": 0x17, "xyz": 0x13}  # RES 0 and OSR 3, with DIG_FILT 5 (18 ms) or 4 (29 ms for all three)
_ERROR = 0x10  # in the status byte

_UNKNOWN, _IDLE, _FRESH, _CONFIGURED, _CONVERTING = range(5)
_PATIENCE = 3  # failures in a row before a chip is set up again


def answers(bus: "I2C", address: int) -> bool:
    try:
        bus.writeto(address, _EXIT)
        bus.readfrom_into(address, bytearray(1))
    except OSError:
        return False
    return True


class Format:
    """How the chips of one mat are asked, and the buffers that they share."""

    def __init__(self, axes: str) -> None:
        self.start, self.read = (bytes((command | _AXIS_BITS[axes],)) for command in (_START, _READ))
        self.filter = _FILTERS[axes]
        self.layout = ">" + "h" * len(axes)
        self.nanotesla = [_NANOTESLA[axis] for axis in axes]
        self.status, self.register, self.result = bytearray(1), bytearray(3), bytearray(1 + 2 * len(axes))


class Mlx90393:
    def __init__(self, bus: "I2C", address: int, asked: Format) -> None:
        self._bus = bus
        self._address = address
        self._format = asked
        self._stage = _UNKNOWN
        self._failures = 0

    def is_working(self) -> bool:
        return self._stage >= _CONFIGURED

    def take_turn(self, audit: bool) -> list[int] | None:
        """Each axis in tenths of a microtesla, or None.

        A dip in its supply costs a chip its settings, and its status does not say so. They are read back after any
        failure, and when `audit` asks.
        """
        reading = None
        try:
            if self.is_working():
                reading = self._measure(audit)
            else:
                stage, self._stage = self._stage, _UNKNOWN
                self._stage = stage + 1 if self._set_up(stage) else _UNKNOWN
                return None
        except OSError:
            pass
        self._failures = 0 if reading else self._failures + 1
        if self._failures > _PATIENCE:
            self._stage, self._failures = _UNKNOWN, 0
        return reading

    def _measure(self, audit: bool) -> list[int] | None:
        asked, reading = self._format, None
        converting, self._stage = self._stage == _CONVERTING, _CONFIGURED
        if converting and self._ask(asked.read, asked.result):
            counts = unpack_from(asked.layout, asked.result, 1)
            reading = [count * nanotesla // _NANOTESLA_A_TENTH for count, nanotesla in zip(counts, asked.nanotesla)]
        if (audit or not reading) and self._register(_FILTER_REGISTER) not in (asked.filter, None):
            self._stage = _UNKNOWN
            return None
        if self._ask(asked.start, asked.status):
            self._stage = _CONVERTING
        return reading

    def _set_up(self, stage: int) -> bool:
        if stage == _UNKNOWN:
            self._ask(_EXIT, self._format.status)
            return True
        if stage == _IDLE:
            self._bus.writeto(self._address, _RESET)  # its status is not read: a chip may not answer while it restarts
            return True
        old = self._register(_GAIN_REGISTER)
        if old is None or not self._write(_GAIN_REGISTER, old & _MAKERS_BITS | _GAIN):
            return False
        return self._write(_FILTER_REGISTER, self._format.filter)

    def _register(self, register: int) -> int | None:
        reply = self._format.register
        return int.from_bytes(reply[1:], "big") if self._ask(bytes((_READ_REGISTER, register)), reply) else None

    def _write(self, register: int, value: int) -> bool:
        return self._ask(pack(">BHB", _WRITE_REGISTER, value, register), self._format.status)

    def _ask(self, command: bytes, reply: bytearray) -> bool:
        self._bus.writeto(self._address, command)
        self._bus.readfrom_into(self._address, reply)
        return not reply[0] & _ERROR
