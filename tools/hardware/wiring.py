"""The wiring diagram, as SVG: the Pico on the left, its wires as rails, and a block for each multiplexer."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from companion.workshop.diagnosis import straps
from firmware.config import FIRST_MULTIPLEXER, Config
from tools.hardware.tables import bridged, channels, is_plug_in, route, wires

ROW, RAIL, CHIP, PITCH = 26, 13, 118, 134
INK = "#1d2522"
COLOURS = {"3V3": "#c92a2a", "GND": INK, "SDA": "#1c64c8", "SCL": "#a86b00", "SIG": "#1c64c8"}
OTHER = "#2b8a3e"


class Block(NamedTuple):
    title: str
    subtitle: str
    inputs: dict[str, str]
    """Each of the Pico's signals that it takes, and the name of its own pin for it."""
    outputs: list[tuple[str, list[str]]]
    """Each group of its pins, and the sensors on it."""


def _blocks(config: Config) -> list[Block]:
    power = {"3V3": "VCC", "GND": "GND"}
    if config.sensor.analogue:
        shared = power | {name: name for name in ("S0", "S1", "S2", "S3", "SIG")}
        return [
            Block(
                "74HC4067",
                f"slot {slot}",
                shared | {f"E{slot}": "E"},
                [(f"C{n} to C{n + 3}", [f"C{i}: {slot}.{i}" for i in range(n, n + 4)]) for n in range(0, 16, 4)],
            )
            for slot in range(len(config.places))
        ]
    socket = "Socket {0}" if is_plug_in(config) else "SD{0}, SC{0}"
    return [
        Block(
            f"Multiplexer {address:#x}",
            straps(address - FIRST_MULTIPLEXER, 3) + ", RST 3V3" * (not is_plug_in(config)),
            power | {"SDA": "SDA", "SCL": "SCL"},
            [
                (socket.format(channel), [f"{config.label(s)} {bridged(route(config, s)[2])}" for s in sensors])
                for channel, sensors in own.items()
            ],
        )
        for address, own in channels(config).items()
    ]


def _text(x: float, y: float, words: str, anchor: str = "start", bold: bool = False) -> str:
    weight = ' font-weight="bold"' * bold
    return f'<text x="{x:g}" y="{y + 4.5:g}" text-anchor="{anchor}"{weight}>{escape(words)}</text>'


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="6" fill="{fill}" stroke="{INK}"/>'


def _line(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'


def _block(block: Block, left: int, top: int, rails: dict[str, int], taps: dict[str, list[int]]) -> Iterator[str]:
    right = left + 250
    yield _box(left, top, right - left, _height(block), "#e3ecfa")
    yield _text((left + right) / 2, top + 16, block.title, "middle", bold=True)
    yield _text((left + right) / 2, top + 34, block.subtitle, "middle")
    for row, (signal, pin) in enumerate(block.inputs.items()):
        y, colour = top + 62 + row * ROW, COLOURS.get(signal, OTHER)
        taps[signal].append(y)
        yield _line(f"M{rails[signal]} {y}H{left}", colour) + _text(left + 8, y, pin)
        yield f'<circle cx="{rails[signal]}" cy="{y}" r="4" fill="{colour}"/>'
    for row, (pins, sensors) in enumerate(block.outputs):
        y = top + 62 + row * ROW
        yield _text(right - 8, y, pins, "end") + _line(f"M{right} {y}h{30 + PITCH * (len(sensors) - 1)}", "#666")
        for column, sensor in enumerate(sensors):
            x = right + 24 + PITCH * column
            yield _box(x, y - 11, CHIP, 22, "#fdeec3") + _text(x + CHIP / 2, y, sensor, "middle")


def _height(block: Block) -> int:
    return 56 + ROW * max(len(block.inputs), len(block.outputs))


def diagram(config: Config) -> str:
    blocks, pico = _blocks(config), wires(config)
    taps: dict[str, list[int]] = {signal: [] for block in blocks for signal in block.inputs}
    railed = [wire for wire in pico if wire.signal in taps]
    rails = {wire.signal: 200 + RAIL * (len(railed) - number) for number, wire in enumerate(railed)}
    left, top, parts = max(rails.values()) + 30, 70 + ROW * len(railed), []
    for block in blocks:
        parts += _block(block, left, top, rails, taps)
        top += _height(block) + 16
    switches = [wire for wire in pico if wire.signal not in rails]
    bottom = 66 + ROW * len(pico)
    parts += [_box(16, 16, 160, bottom - 16, "#dcf1e1"), _text(96, 34, "Raspberry Pi Pico", "middle", bold=True)]
    for row, wire in enumerate([*switches, *railed]):
        y = 64 + row * ROW
        parts.append(_text(168, y, f"{wire.name}, pin {wire.pin}", "end"))
        if wire.signal in rails:
            parts.append(
                _line(f"M176 {y}H{rails[wire.signal]}V{taps[wire.signal][-1]}", COLOURS.get(wire.signal, OTHER))
            )
        else:
            parts.append(_line(f"M176 {y}h40l20 -9m2 9h24v-7v14m5 -11v8m5 -5v2", INK))
            parts.append(_text(284, y, f"{wire.signal}: {wire.goes_to}"))
    each = (
        "CS to 3V3. A bridged pin goes to 3V3, others to GND"
        if not config.sensor.analogue
        else "its output on a wire of its own"
    )
    parts.append(_text(16, top + 6, f"Yellow boxes are {config.sensor.name.upper()} sensors, named SLOT.INDEX."))
    cables = "Each line to one is a Qwiic cable" if is_plug_in(config) else f"Each also takes 3V3 and GND, with {each}"
    parts.append(_text(16, top + 24, f"{cables}. Wires join only at a dot."))
    width, height = left + 280 + PITCH * len(blocks[0].outputs[0][1]), top + 44
    frame = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="13"'
    paper = f'<rect width="{width}" height="{height}" fill="#fff"/>'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame} fill="{INK}">', paper, *parts, "</svg>\n"])
