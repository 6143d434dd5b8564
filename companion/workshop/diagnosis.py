"""From the sensors that fail to the wire that they share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median, pstdev
from typing import Any

from companion.languages import say
from firmware.config import FIRST_MULTIPLEXER, MULTIPLEXER_CHANNELS, Config
from firmware.protocol import Raw, State
from firmware.wiring import routes_in

MOST_NOISE = {("mlx90393", "xyz"): 4.2, ("mlx90393", "z"): 3.0, ("drv5055a1", "z"): 80.0, ("ss49e", "z"): 300.0}
"""Microtesla rms. About twice what the simulation assumes."""
LEAST_RATE = 15
"""Scans a second. The largest mats manage 18 while they send every scan."""
MOST_FAILED = 0.2
"""Of a sensor's reads. One glitch on the bus costs two, and a short look may well meet two glitches."""


@dataclass(frozen=True)
class Fault:
    kind: str
    """`missing`, `flaky`, `noisy` or `slow`."""
    sensors: tuple[str, ...]
    code: str
    params: dict[str, Any]
    """With `code`, what to do about it."""

    @property
    def advice(self) -> str:
        return say(self.code, self.params)


def noise(scans: Sequence[Raw]) -> list[float | None]:
    """Each reading's, in microtesla rms, or None if it hardly ever succeeded."""
    columns = ([value / 10 for value in column if value is not None] for column in _columns(scans))
    return [pstdev(column) if len(column) > 2 else None for column in columns]


def _columns(scans: Sequence[Raw]) -> list[tuple[int | None, ...]]:
    return list(zip(*(scan.readings for scan in scans), strict=False))


def diagnose(config: Config, state: State, scans: Sequence[Raw]) -> list[Fault]:
    def sensors_with(flags: Iterable[bool]) -> set[int]:
        return {reading // len(config.sensor.axes) for reading, flag in enumerate(flags) if flag}

    levels, most = noise(scans), MOST_NOISE[config.sensor.name, config.sensor.axes]
    missing = {*state.dead} | sensors_with(level is None for level in levels)
    flaky = sensors_with(column.count(None) > MOST_FAILED * len(column) for column in _columns(scans)) - missing
    noisy = ({*state.noisy} | sensors_with((level or 0) > most for level in levels)) - missing - flaky
    wires = list(_analogue_wires(config) if config.sensor.analogue else _i2c_wires(config, state))
    faults = [
        *_traced(config, "missing", missing, wires),
        *_traced(config, "flaky", flaky, wires),
        *_traced(config, "noisy", noisy, _disturbances(config, noisy)),
    ]
    return faults or [Fault("slow", (), "mat.wire.slow", {"rate": state.rate})] * (state.rate < LEAST_RATE)


def typical_noise(scans: Sequence[Raw]) -> float | None:
    levels = [level for level in noise(scans) if level is not None]
    return median(levels) if levels else None


def straps(address: int, count: int) -> str:
    """What the lowest address pins are joined to."""
    return ", ".join(f"A{bit} {'3V3' if address >> bit & 1 else 'GND'}" for bit in range(count))


_Suspect = tuple[set[int], str, dict[str, Any]]
"""The sensors that one fault would affect, and what to do about it."""


def _traced(config: Config, kind: str, sensors: set[int], suspects: Iterable[_Suspect]) -> Iterator[Fault]:
    """Blames the widest suspect first, if all of its sensors are affected."""
    unexplained = set(sensors)
    for affected, code, params in suspects:
        if affected <= sensors and affected & unexplained:
            yield Fault(kind, tuple(map(config.label, sorted(affected & unexplained))), code, params)
            unexplained -= affected


def _groups(keys: Iterable[int]) -> dict[int, set[int]]:
    """The sensors that share each key."""
    groups: dict[int, set[int]] = {}
    for sensor, key in enumerate(keys):
        groups.setdefault(key, set()).add(sensor)
    return groups


def _i2c_wires(config: Config, state: State) -> Iterator[_Suspect]:
    def socket(channel: int) -> dict[str, Any]:
        multiplexer, number = divmod(channel, MULTIPLEXER_CHANNELS)
        return {"address": f"{FIRST_MULTIPLEXER + multiplexer:#x}", "channel": number}

    everyone = range(len(config.positions))
    chips = [route[:2] for route in routes_in(state.wiring)] or list(map(config.planned, everyone))
    channels = _groups(channel for channel, _ in chips)
    yield set(everyone), "mat.wire.bus", {"sda": config.pins["sda"][0], "scl": config.pins["scl"][0]}
    for number, group in _groups(channel // MULTIPLEXER_CHANNELS for channel, _ in chips).items():
        yield group, "mat.wire.multiplexer", {"address": f"{FIRST_MULTIPLEXER + number:#x}", "pins": straps(number, 3)}
    for channel, group in channels.items():
        yield group, "mat.wire.channel", socket(channel)
    for sensor, (channel, address) in enumerate(chips):
        code = "mat.wire.sensor" if len(channels) > 1 else "mat.wire.chained"
        yield {sensor}, code, socket(channel) | {"pins": straps(address, 2)}


def _analogue_wires(config: Config) -> Iterator[_Suspect]:
    each, pins, everyone = len(config.sensor.offsets), config.pins, range(len(config.positions))
    yield set(everyone), "mat.wire.signal", {"signal": pins["signal"][0]}
    for slot, group in _groups(sensor // each for sensor in everyone).items():
        yield group, "mat.wire.enable", {"slot": slot, "enable": pins["enable"][slot]}
    for sensor in everyone:
        yield {sensor}, "mat.wire.input", {"slot": sensor // each, "input": sensor % each}


def _disturbances(config: Config, noisy: set[int]) -> Iterator[_Suspect]:
    if 2 * len(noisy) > len(config.positions):
        yield noisy, "mat.wire.disturbed", {}
    for sensor in sorted(noisy):
        yield {sensor}, "mat.wire.loose", {}
