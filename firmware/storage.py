"""The files on the Pico's flash."""

import json
import os

from firmware.config import Config, ConfigError, Network

EMPTY = ("empty.json", "field")  # a file that the mat writes, and the name of its list of numbers
WIRING = ("wiring.json", "wiring")
_FORMAT = 1
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def read_config() -> Config:
    settings = _read("mat.json")
    if settings is None:
        raise ConfigError("mat.json is missing.")
    return Config(settings)


def read_network() -> Network | None:
    settings = _read("network.json")
    return None if settings is None else Network(settings)


def recall(what: tuple[str, str], config: Config) -> list[int]:
    """What was saved, or [] if that is damaged or belongs to another kind of sensor."""
    try:
        saved = _read(what[0])
    except ConfigError:
        return []
    if not isinstance(saved, dict):
        return []
    ours = (saved.get("format"), saved.get("sensor"), saved.get("axes", "z")) == (
        _FORMAT,
        config.sensor.name,
        config.sensor.axes,
    )
    numbers = saved.get(what[1])
    return numbers if ours and isinstance(numbers, list) and all(isinstance(one, int) for one in numbers) else []


def save(what: tuple[str, str], config: Config, numbers: list[int]) -> None:
    name, key = what
    try:
        with open(name + ".new", "w") as file:
            json.dump({"format": _FORMAT, "sensor": config.sensor.name, "axes": config.sensor.axes, key: numbers}, file)
        os.rename(name + ".new", name)  # a power cut leaves the old file or the new, never half of one
    except OSError:
        pass  # with a full flash the mat still plays, and says at the next power-on what it has forgotten


def _read(name: str) -> object:
    try:
        with open(name, "rb") as file:
            data = file.read()
    except OSError:
        return None
    try:
        return json.loads(data[len(_BYTE_ORDER_MARK) :] if data.startswith(_BYTE_ORDER_MARK) else data)
    except ValueError:
        raise ConfigError(name + " is not valid JSON in UTF-8.")  # noqa: B904 (MicroPython warns about `raise from`)
