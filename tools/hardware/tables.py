"""The parts list, the pin table, the sensors' addresses and the cut list, in Markdown."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.workshop.diagnosis import straps
from firmware.config import FIRST_MULTIPLEXER, MULTIPLEXER_CHANNELS, SLOT_SIZE, Config

_HEADER_PINS = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
HEADER_PIN = dict(enumerate(_HEADER_PINS)) | {26: 31, 27: 32, 28: 34}
"""Where each GP number is on the Pico's 40-pin header."""

APRON = 2 * 90
"""Millimetres: two of the longest cards."""
MARGIN = 50
DECK = 3
CHIP_HEIGHT = 3
"""Of an MLX90393 above the base: foam tape, its board, and half of the chip."""
QWIIC = {"3V3": "red", "GND": "black", "SDA": "blue", "SCL": "yellow"}


def is_plug_in(config: Config) -> bool:
    return config.sensor.axes == "xyz"


class Wire(NamedTuple):
    name: str
    pin: int
    signal: str
    goes_to: str


def wires(config: Config) -> list[Wire]:
    def gpio(number: int, signal: str, goes_to: str) -> Wire:
        return Wire(f"GP{number}", HEADER_PIN[number], signal, goes_to)

    pins = config.pins
    found = [
        Wire("3V3(OUT)", 36, "3V3", "VCC of every multiplexer and sensor"),
        Wire("GND", 38, "GND", "GND of every multiplexer and sensor"),
    ]
    if is_plug_in(config):
        found = [wire._replace(goes_to=f"the {QWIIC[wire.signal]} lead") for wire in found]
        found += [gpio(pins[name.lower()][0], name, f"the {QWIIC[name]} lead") for name in ("SDA", "SCL")]
    elif config.sensor.analogue:
        found += [gpio(pin, f"S{bit}", f"S{bit} of every 74HC4067") for bit, pin in enumerate(pins["select"])]
        found += [gpio(pins["signal"][0], "SIG", "SIG of every 74HC4067")]
        found += [gpio(pin, f"E{slot}", f"E of slot {slot}'s 74HC4067") for slot, pin in enumerate(pins["enable"])]
    else:
        found += [gpio(pins[name][0], name.upper(), f"{name.upper()} of every TCA9548A") for name in ("sda", "scl")]
    switches = {"miss_button": ("miss", "a push button"), "safe_mode": ("safe", "a jumper, normally open,")}
    found += [
        gpio(pins[name][0], signal, f"{what} to GND (optional)")
        for name, (signal, what) in switches.items()
        if name in pins
    ]
    return found


def route(config: Config, sensor: int) -> tuple[int, int, int]:
    """The multiplexer's address, its channel, and the chip's address pins as a number."""
    channel, pins = config.planned(sensor)
    return FIRST_MULTIPLEXER + channel // MULTIPLEXER_CHANNELS, channel % MULTIPLEXER_CHANNELS, pins


def bridged(pins: int) -> str:
    return " and ".join(f"A{bit}" for bit in range(2) if pins >> bit & 1) + " bridged" if pins else "as bought"


def channels(config: Config) -> dict[int, dict[int, list[int]]]:
    """The sensors on each channel of each I2C multiplexer."""
    tree: dict[int, dict[int, list[int]]] = {}
    for sensor in range(len(config.positions)):
        multiplexer, channel, _ = route(config, sensor)
        tree.setdefault(multiplexer, {}).setdefault(channel, []).append(sensor)
    return tree


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [" | ".join(map(str, row)) for row in (headings, ["---"] * len(headings), *rows)]
    return "".join(f"| {line} |\n" for line in lines)


def pin_table(config: Config) -> str:
    return _table(("Pico", "Header pin", "Goes to"), ((wire.name, wire.pin, wire.goes_to) for wire in wires(config)))


def address_table(config: Config) -> str:
    tree = channels(config)
    each = range(len(tree[FIRST_MULTIPLEXER][0]))
    rows = [
        (f"{address:#x} ({straps(address - FIRST_MULTIPLEXER, 3)})", channel, *map(config.label, sensors))
        for address, own in tree.items()
        for channel, sensors in own.items()
    ]
    if not is_plug_in(config):
        return _table(("Multiplexer", "Channel", *(straps(pins, 2) for pins in each)), rows)
    headings = ("Multiplexer", "Socket", *(f"Sensor, {bridged(pins)}" for pins in each))
    return _table(headings[len(tree) == 1 :], (row[len(tree) == 1 :] for row in rows))


def parts_list(*configs: Config) -> str:
    """For the plug-in build. One slot needs neither a multiplexer nor a frame."""

    def counts(config: Config) -> list[int]:
        slots, framed = len(config.places), len(config.places) > 1
        further = len(channels(config)) - 1
        return [
            1,
            len(config.positions),
            framed * (1 + further),
            1,
            len(config.positions) - slots + further,
            framed * slots,
            1,
            framed,
        ]

    parts = [
        ("Raspberry Pi Pico W or Pico 2 W, with header pins (a plain Pico does for USB)", 7, 7),
        ("MLX90393 board with two STEMMA QT or Qwiic sockets", 5, 10),
        ("PCA9548 or TCA9548A multiplexer board with eight such sockets", 7, 7),
        ("Qwiic cable with four header sockets, for the Pico", 1, 1),
        ("Qwiic cable, 100 mm", 1, 1),
        ("Qwiic cable, 300 mm", 1, 1),
        ("USB data cable", 3, 3),
        ("Wood, deck, glue, foam tape, nylon or brass screws", 15, 25),
    ]

    def dollars(low: int, high: int) -> str:
        return f"${low}" if low == high else f"${low}-{high}"

    columns = [[int(count) for count in counts(config)] for config in configs]
    rows = [(name, *each, dollars(low, high)) for (name, low, high), *each in zip(parts, *columns, strict=True)]
    totals = [
        [sum(count * part[end] for count, part in zip(column, parts, strict=True)) for end in (1, 2)]
        for column in columns
    ]
    rows.append(("**Total**", *(f"**{dollars(*total)}**" for total in totals), ""))
    return _table(("Part", *map(_slots, configs), "About, each"), rows)


def _slots(config: Config) -> str:
    return f"{len(config.places)} slot{'s' * (len(config.places) > 1)}"


def cut_list(*configs: Config) -> str:
    def sizes(config: Config) -> list[str]:
        field = [
            max(axis) - min(axis) + size for axis, size in zip(zip(*config.places, strict=True), SLOT_SIZE, strict=True)
        ]
        width, length = (
            10 * math.ceil((span + 2 * extra) / 10) for span, extra in zip(field, (MARGIN, APRON), strict=True)
        )
        height = 15 if config.sensor.analogue else round(config.sensor.depth + CHIP_HEIGHT - DECK)
        sheet = f"{width} x {length}"
        return [sheet, sheet, f"{length} x 20 x {height}", f"{width - 40} x 20 x {height}"]

    deck = "1 mm plastic sheet" if configs[0].sensor.analogue else f"{DECK} mm acrylic or hardboard"
    pieces = ["1 base, 6 mm plywood", f"1 deck, {deck}", "2 side rails, wood", "4 cross rails, wood"]
    headings = ["Piece", *(f"{_slots(config)}, mm" for config in configs)]
    return _table(headings, zip(pieces, *map(sizes, configs), strict=True))
