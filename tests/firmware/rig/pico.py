"""Stands in for the modules `machine` and `network` of a Pico W."""

import world
from world import Forbidden

WATCHDOG_CONTROL, WATCHDOG_SCRATCH, WATCHDOG_ENABLE = 0x40058000, 0x4005800C, 1 << 30

wiring = {}  # the pins of mat.json
chips = None
mem32 = {WATCHDOG_CONTROL: 0, WATCHDOG_SCRATCH: 0}


def reset():
    """Report what survives a reset, and halt until the test starts the board again."""
    world.tell("reset", mem32[WATCHDOG_SCRATCH])
    while True:
        world.real_time.sleep(1)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number, mode=IN, pull=None, value=0):
        self.number, self.mode, self.pull = number, mode, pull
        if mode == Pin.OUT:
            self.value(value)

    def value(self, level=None):
        if level is None:
            if self.pull != Pin.PULL_UP:
                raise Forbidden("a button is read without a pull-up")
            return int(self.number not in world.grounded)
        if self.mode != Pin.OUT:
            raise Forbidden("an input is driven")
        chips.drive(self.number, level)
        return None


class I2C:
    def __init__(self, port, *, scl, sda, freq, timeout):
        if (sda.number % 4, scl.number % 4) != (2 * port, 2 * port + 1):
            raise ValueError("bad SCL pin")
        if freq > 400_000 or (sda.number, scl.number) != (wiring["sda"], wiring["scl"]):
            raise Forbidden("I2C: too fast for the chips, or on other pins than they")

    def writeto(self, address, data):
        chips.find(address, len(data)).write(data)

    def readfrom_into(self, address, buffer):
        buffer[:] = chips.find(address, len(buffer)).read(len(buffer))


class ADC:
    def __init__(self, pin):
        if pin.number != wiring["signal"]:
            raise Forbidden("ADC: on another pin than the multiplexers")

    def read_u16(self):
        code = min(4095, int(chips.volts() / 3.3 * 4096))
        world.us += 10
        return code << 4 | code >> 8


class WDT:
    def __init__(self, timeout):
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        mem32[WATCHDOG_CONTROL] |= WATCHDOG_ENABLE
        self.timeout = timeout
        self.feed()
        world.watchers.append(self._watch)

    def feed(self):
        self.bites_at = world.us + 1000 * self.timeout

    def _watch(self):
        if mem32[WATCHDOG_CONTROL] & WATCHDOG_ENABLE and world.us > self.bites_at:
            reset()


def country(code):
    WLAN.country = code


class WLAN:
    """Joins after a moment, given the right security and country. The sockets are the computer's own."""

    IF_STA, PM_NONE = 0, 0x10
    SEC_OPEN, SEC_WPA_WPA2, SEC_WPA3 = 0, 0x400006, 0x1000004
    in_range, security, channel, country = True, None, 1, "XX"

    def __init__(self, interface):
        self.on, self.saving, self.joined_at = False, True, None

    def active(self, on):
        self.on = on

    def config(self, pm):
        self.saving = pm != WLAN.PM_NONE

    def connect(self, name, password, security):
        if not self.on or self.saving:
            raise Forbidden("Wi-Fi: joining with the radio off or saving power")
        if WLAN.security in (None, security) and (WLAN.channel < 12 or WLAN.country != "XX"):
            self.joined_at = world.us + 200_000

    def disconnect(self):
        self.joined_at = None

    def isconnected(self):
        if not WLAN.in_range:
            self.joined_at = None
        return self.joined_at is not None and world.us > self.joined_at
