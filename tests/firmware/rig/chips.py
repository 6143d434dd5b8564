"""The mat's chips, at the level of bytes and pins, written from their datasheets and not from the drivers."""

import errno

import world
from world import Forbidden

SINGLE, ERROR, WAS_RESET = 0x20, 0x10, 0x04
Z_NANOTESLA = (1210, 968, 726, 605, 484, 403, 323, 242)  # a count, by GAIN_SEL, at HALLCONF 0xC and RES 0
XY_NANOTESLA = (751, 601, 451, 376, 300, 250, 200, 150)
MAKERS_BYTE = 0x5A


class Mlx90393:
    """It lies at a sensor's place, `turn` quarters round; from 4 on, its y axis is the other way too."""

    def __init__(self, sensor, axes, turn):
        self.sensor, self.axes, self.turn = sensor, axes, turn
        self.power_on()

    def power_on(self):
        self.registers = [MAKERS_BYTE << 8 | 0x7C, 0, 0]
        self.flags = 0
        self.deaf_until = 0
        self.exited_at = None
        self.done_at = None
        self.result = self.reply = None

    def answers(self):
        return world.answers(self.sensor * self.axes)

    def write(self, data):
        if world.us < self.deaf_until:
            raise Forbidden("MLX90393: a command within 1.5 ms of a reset")
        busy = self.done_at is not None and world.us < self.done_at
        command, reply = data[0] & 0xF0, b""
        if len(data) != {0x50: 2, 0x60: 4}.get(command, 1):
            raise Forbidden("MLX90393: a command of the wrong length")
        if command == 0x80:
            self.done_at, self.exited_at, busy = None, world.us, False
        elif command == 0xF0:
            if self.exited_at is None or world.us - self.exited_at < 1000:
                raise Forbidden("MLX90393: a reset needs an exit at least 1 ms before it")
            self.power_on()
            self.flags = WAS_RESET  # the datasheet promises this bit for the command alone, and not for a power cut
            self.deaf_until = world.us + 1500
            return
        elif busy:
            self.flags |= ERROR
        elif command == 0x30:
            self._start(data[0])
        elif command == 0x40:
            reply = self._result(data[0])
        elif command == 0x50:
            reply = self.registers[self._register(data[1])].to_bytes(2, "big")
        elif command == 0x60:
            if self._register(data[3]) == 0 and data[1] != MAKERS_BYTE:
                raise Forbidden("MLX90393: the high byte of register 0 is reserved")
            self.registers[data[3] >> 2] = data[1] << 8 | data[2]
        else:
            raise Forbidden("MLX90393: a command that the mat has no use for, or that wears its memory")
        self.reply = bytes([self.flags | (SINGLE if busy or command == 0x30 else 0)]) + reply
        self.flags = 0

    def read(self, count):
        reply, self.reply = self.reply, None
        if reply is None or (count > len(reply) and not reply[0] & ERROR):
            raise Forbidden("MLX90393: a read of bytes that no command asked for")
        return (reply + b"\xff" * 6)[:count]

    def _register(self, byte):
        if byte & 3 or byte >> 2 > 2:
            raise Forbidden("MLX90393: a register that is not the user's, or an address not shifted by two")
        return byte >> 2

    def _start(self, command):
        gain, hall = self.registers[0] >> 4 & 7, self.registers[0] & 15
        osr, digital_filter, resolution = self.registers[2] & 3, self.registers[2] >> 2 & 7, self.registers[2] >> 9 & 3
        if command != (0x38 if self.axes == 1 else 0x3E) or hall != 0xC or resolution > 1:
            raise Forbidden("MLX90393: this fake converts the axes that it was given, at HALLCONF 0xC, signed")
        if (osr, digital_filter) in ((0, 0), (0, 1), (1, 0)):
            raise Forbidden("MLX90393: this OSR and DIG_FILT are illegal at HALLCONF 0xC")
        self.exited_at = None
        self.done_at = world.us + (683 + self.axes * (67 + 64 * (1 << osr) * (2 + (1 << digital_filter)))) * 11 // 10
        *level, z = world.field[self.sensor * self.axes : (self.sensor + 1) * self.axes]
        if level:
            x, y = level
            x, y = ((x, y), (y, -x), (-x, -y), (-y, x))[self.turn % 4]
            level = [x, -y if self.turn >= 4 else y]
        steps = [XY_NANOTESLA[gain] << resolution] * len(level) + [Z_NANOTESLA[gain] << resolution]
        self.result = b""
        for value, step in zip(level + [z], steps):  # noqa: RUF005
            self.result += (max(-32768, min(32767, (value * 100 + step // 2) // step)) & 0xFFFF).to_bytes(2, "big")

    def _result(self, command):
        if command != (0x48 if self.axes == 1 else 0x4E) or self.done_at is None:
            self.flags |= ERROR
            return b""
        self.done_at = None
        return self.result


class Tca9548a:
    def __init__(self):
        self.mask = 0x01  # as a restart in the middle of a scan would leave it
        self.channels = [{} for _ in range(8)]  # address -> chip

    def answers(self):
        return True

    def write(self, data):
        if len(data) != 1:
            raise Forbidden("TCA9548A: it has one register of one byte")
        self.mask = data[0]


class Bus:
    """`routes` has each sensor's channel, address and turn. A channel of None is the Pico's own bus."""

    def __init__(self, routes, axes):
        self.multiplexers, self.direct, self.sensors = {}, {}, []
        for sensor, (channel, address, turn) in enumerate(routes):
            self.sensors.append(Mlx90393(sensor, axes, turn))
            if channel is None:
                self.direct[address] = self.sensors[-1]
            else:
                multiplexer = self.multiplexers.setdefault(0x70 + channel // 8, Tca9548a())
                multiplexer.channels[channel % 8][address] = self.sensors[-1]

    def find(self, address, length):
        world.us += 30 + (length + 1) * 23  # the call, then nine bits a byte at 400 kHz
        found = self.multiplexers.get(address) or self.direct.get(address)
        if not found:
            for multiplexer in self.multiplexers.values():
                mask, number = multiplexer.mask, 0
                while mask:
                    if mask & 1 and address in multiplexer.channels[number]:
                        if found:
                            raise Forbidden("I2C: two chips with one address are on the bus")
                        found = multiplexer.channels[number][address]
                    mask, number = mask >> 1, number + 1
        if not found or not found.answers():
            raise OSError(errno.EIO)
        return found


class Hc4067s:
    """One for each slot, with their select and signal wires joined, and a ratiometric sensor on each input."""

    def __init__(self, select, enable, millivolts_per_mt):
        self.select, self.enable, self.millivolts_per_mt = select, enable, millivolts_per_mt
        self.levels = {}
        self.sensor = None
        self.switched_at = 0

    def drive(self, pin, level):
        self.levels[pin] = level
        self.switched_at = world.us
        if pin in self.enable and sum(self.levels.get(other) == 0 for other in self.enable) > 1:
            raise Forbidden("74HC4067: two are enabled, which shorts two sensors together")
        self.sensor = None

    def volts(self):
        if world.us - self.switched_at < 5:
            raise Forbidden("74HC4067: read before the signal has settled")
        if self.sensor is None:
            if any(pin not in self.levels for pin in self.select + self.enable):
                raise Forbidden("74HC4067: an input is left floating")
            enabled = [slot for slot, pin in enumerate(self.enable) if not self.levels[pin]]
            if not enabled:
                raise Forbidden("74HC4067: read with none enabled")
            self.sensor = 16 * enabled[0] + sum(self.levels[pin] << bit for bit, pin in enumerate(self.select))
        if not world.answers(self.sensor):
            return 0.0
        return max(0.2, min(3.1, 1.65 + world.field[self.sensor] * self.millivolts_per_mt / 1e7))
