"""What surrounds the firmware: time, the field at each sensor, and the test's script. Runs under MicroPython.

The script is a file that the test appends to. Each line is a scan, which lasts for one turn of the firmware's loop
and takes no real time, or an order. When the script runs out, the field stays as it is and time passes for real.
"""

import gc
import os
import sys
import time as real_time
from array import array
from binascii import a2b_base64

TICKS_PERIOD = 1 << 30  # as on a Pico
SILENT = 1 << 29  # in the field, a sensor that does not answer

us = 0
slept_ms = 0  # at the end of the last scan
first_tick = int(os.getenv("FIRST_TICK") or 0)
field = array("i")  # tenths of a microtesla
grounded = {int(pin) for pin in (os.getenv("GROUNDED") or "").split()}
orders = {}  # a word of the script -> what it does
watchers = []  # called whenever the firmware sleeps

_script = open("script")
_script.seek(int(os.getenv("SCRIPT_FROM") or 0))
_partial = ""


class Forbidden(BaseException):
    """The firmware did what a datasheet forbids. It cannot catch this by accident."""


def answers(sensor):
    return sensor < len(field) and field[sensor] != SILENT


def tell(*words):
    sys.stderr.write(" ".join(str(word) for word in words) + "\n")


def _heap():
    gc.collect()
    tell("heap", gc.mem_alloc())


def _interrupt():
    raise KeyboardInterrupt


orders.update(
    mark=lambda number: tell("mark", number), heap=_heap, slept=lambda: tell("slept", slept_ms), interrupt=_interrupt
)
orders.update(ground=lambda pin: grounded.add(int(pin)), release=lambda pin: grounded.discard(int(pin)))


def next_scan():
    """Obey the script up to its next scan; False if it has none."""
    global _partial, field
    while True:
        _partial += _script.readline()
        if not _partial.endswith("\n"):
            return False
        words, _partial = _partial.split(), ""
        if words[0] == "scan":
            field = array("i", a2b_base64(words[1]))
            return True
        orders[words[0]](*words[1:])


class Time:
    """Stands in for the module `time`."""

    @staticmethod
    def ticks_ms():
        return (first_tick + us // 1000) % TICKS_PERIOD

    @staticmethod
    def ticks_diff(new, old):
        return (new - old + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    @staticmethod
    def sleep_us(count):
        global us
        us += count

    @staticmethod
    def sleep_ms(count):
        global slept_ms
        slept_ms = count
        Time.sleep_us(count * 1000)
        for watcher in watchers:
            watcher()
        if not next_scan():
            real_time.sleep_ms(count)
