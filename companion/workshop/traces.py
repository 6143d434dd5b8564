"""Traces: a row of CSV for each scan, with the time in seconds and then each reading in microtesla.

A mat that is not laid out as standard says how it is, in a `# mat` line above the header.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from companion.files import Unusable
from companion.files.jsonl import dump, parse_object
from companion.files.text import numbered_lines
from companion.files.unusable import blaming, quoted
from companion.workshop.configs import config_from, settings_of
from firmware.config import BUILDS, MAX_SLOTS, Config, standard
from firmware.detector import Detector

Readings = list[int | None]
"""In tenths of a microtesla, with None for a failed read."""

_CONFIG_MARK = "# mat "
_TITLE_ROWS = 30
_TIME = re.compile(r"(t|time|seconds)( ?[(\[_]s[)\]]?)?")
_SENSOR = re.compile(r"([0-9]{1,2})(?:[.,]([0-9]{1,2}))?[ ._]?([xyz]?)")  # a spreadsheet makes 4 of 4.0
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?")
_USUAL = ("two-sensor", "six-sensor", "drv5055a1")
"""The builds that a header alone can stand for."""
_FAILED = ("", "nan", "na", "n/a", "#n/a", "null", "none", "-")
_MOST_MICROTESLA = 1_000_000
_MOST_SECONDS = 10**10


@dataclass(frozen=True)
class _Columns:
    separator: str
    headings: list[str]
    time: int
    readings: dict[tuple[int, int, str], int]
    """The column of each slot, index and axis."""


def _cells(text: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unusable(f"this is not CSV ({error})") from None
    return [cell.strip().lower() for cell in cells]


def _columns(text: str) -> _Columns | None:
    for separator in "\t;,|":
        cells = _cells(text, separator)
        times = [column for column, cell in enumerate(cells) if _TIME.fullmatch(cell)]
        named = [(column, found) for column, cell in enumerate(cells) if (found := _SENSOR.fullmatch(cell))]
        if times and named:
            readings = {(int(found[1]), int(found[2] or 0), found[3] or "z"): column for column, found in named}
            if len(readings) < len(named) or len(times) > 1:
                raise Unusable("two columns have the same heading")
            return _Columns(separator, cells, times[0], readings)
    return None


def _readings(config: Config) -> dict[tuple[int, int, str], str]:
    """The slot, index and axis of each reading, with its heading."""
    axes, each = config.sensor.axes, len(config.sensor.offsets)
    return {
        (*divmod(sensor, each), axis): config.label(sensor) + axis * (len(axes) > 1)
        for sensor in range(len(config.positions))
        for axis in axes
    }


def _fitting(columns: _Columns, config: Config | None) -> tuple[Config, list[int]]:
    """The mat that the trace is of, and the column of each of its readings."""
    slots, each = 1 + max(slot for slot, _, _ in columns.readings), 1 + max(index for _, index, _ in columns.readings)
    if config is None:
        build = next((name for name in _USUAL if len(BUILDS[name].offsets) == each), None)
        if build is None or slots > MAX_SLOTS:
            raise Unusable(f"the header has {slots} slots of {each} sensors; a mat has 1 to {MAX_SLOTS}, of 2, 6 or 16")
        config = standard(slots, build)
    wanted = _readings(config)
    if missing := [heading for reading, heading in wanted.items() if reading not in columns.readings]:
        raise Unusable(f"the header has no column for sensor {missing[0]}")
    if extra := [column for reading, column in columns.readings.items() if reading not in wanted]:
        raise Unusable(f"the header has more than the mat's config, such as sensor {columns.headings[extra[0]]}")
    return config, [columns.readings[reading] for reading in wanted]


def _number(cell: str, columns: _Columns, column: int, most: float) -> float:
    text = cell.replace(",", ".").replace("\u2212", "-")
    if not _NUMBER.fullmatch(text) or abs(number := float(text)) > most:
        raise Unusable(f"{quoted(cell)} in column {quoted(columns.headings[column])} is not a usable number")
    if columns.separator == "," and re.fullmatch(r"-?[1-9][0-9]{0,2},[0-9]{3}", cell) and column != columns.time:
        raise Unusable(f"{quoted(cell)} could have a decimal comma or a thousands comma; write it with a point")
    return number


def _scans(
    path: Path, lines: Iterable[tuple[int, str]], columns: _Columns, order: list[int]
) -> Iterator[tuple[float, Readings]]:
    last, width = None, max(*order, columns.time) + 1
    for number, text in lines:
        with blaming(path, number):
            cells = _cells(text, columns.separator)
            if not any(cells) or text.startswith("#") or cells == columns.headings:
                continue
            if columns.separator == "\t" and columns.time == 0:  # a line's outer tabs are stripped with its spaces
                cells += [""] * (width - len(cells))
            if len(cells) < width or any(cells[len(columns.headings) :]):
                raise Unusable(f"the row has {len(cells)} cells, and the header {len(columns.headings)}")
            t = _number(cells[columns.time], columns, columns.time, _MOST_SECONDS)
            if last is not None and t < last:
                raise Unusable(f"time runs backwards, from {last} to {t}")
            readings = [
                None if cells[at] in _FAILED else round(10 * _number(cells[at], columns, at, _MOST_MICROTESLA))
                for at in order
            ]
        yield (last := t), readings
    if last is None:
        raise Unusable("there is no scan below the header", path)


def read_trace(path: Path, config: Config | None = None) -> tuple[Config, Iterator[tuple[float, Readings]]]:
    """The mat, and its scans as they are read. `config` overrides what the trace says or suggests."""
    lines = numbered_lines(path)
    for number, text in islice(lines, _TITLE_ROWS):
        with blaming(path, number):
            if text.startswith(_CONFIG_MARK + "{"):
                config = config or config_from(parse_object(text.removeprefix(_CONFIG_MARK)))
            elif columns := _columns(text):
                config, order = _fitting(columns, config)
                return config, _scans(path, lines, columns, order)
    raise Unusable('there is no header row such as "t,0.0,0.1,0.2"', path)


def header(config: Config) -> str:
    usual = [standard(len(config.places), build) for build in _USUAL]
    is_usual = any((config.sensor, config.places) == (one.sensor, one.places) for one in usual)
    headings = ",".join(["t", *_readings(config).values()])
    return f"{headings}\n" if is_usual else f"{_CONFIG_MARK}{dump(settings_of(config))}\n{headings}\n"


def row(t: float, readings: Readings) -> str:
    return ",".join([f"{t:.3f}", *("" if value is None else f"{value / 10:.1f}" for value in readings)]) + "\n"


def replay(config: Config, scans: Iterable[tuple[float, Readings]]) -> Iterator[dict[str, Any]]:
    """What the firmware's detector makes of a trace: each change of a slot's count, and each crossing."""
    detector, start = Detector(config), None
    balls, crossings, likely = list(detector.balls), 0, 0
    for t, readings in scans:
        start = t if start is None else start
        if not detector.feed(round(1000 * (t - start)), readings):
            continue
        doubted = {slot for doubt in detector.doubts for slot in doubt.slots}
        changes = [(now - balls[slot], slot, now) for slot, now in enumerate(detector.balls) if now != balls[slot]]
        for _, slot, now in sorted(changes):
            yield {"t": t, "slot": slot, "balls": now} | ({"unsure": True} if slot in doubted else {})
        yield from ({"t": t, "crossed": True} for _ in range(crossings, detector.crossings))
        yield from ({"t": t, "crossed": True, "unsure": True} for _ in range(likely, detector.likely_crossings))
        balls, crossings, likely = list(detector.balls), detector.crossings, detector.likely_crossings
