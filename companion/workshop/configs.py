"""mat.json, as people save it and as the Pico needs it."""

from pathlib import Path
from typing import Any

from companion.files import Unusable
from companion.files.jsonl import check_format, read_json, tidied
from companion.files.unusable import blaming
from firmware.config import FORMAT, RECOMMENDED, SENSORS, Config, ConfigError, standard
from firmware.protocol import State


def read_config(path: Path) -> Config:
    with blaming(path):
        return config_from(read_json(path))


def config_from(given: dict[str, Any]) -> Config:
    given = tidied(given)
    check_format(given.get("format", FORMAT), FORMAT, "mat config")
    try:
        return Config(given)
    except ConfigError as error:
        raise Unusable(str(error)) from None


def settings_of(config: Config) -> dict[str, Any]:
    return {
        "format": FORMAT,
        **config.sensor.settings(),
        "slots": [list(place) for place in config.places],
        "pins": {name: wired[0] if len(wired) == 1 else wired for name, wired in config.pins.items()},
        "first_address": config.first_address,
    }


def reported(state: State) -> Config:
    """A mat reports its sensors and slots, but not its pins, which are taken to be the manual's."""
    analogue = state.sensor in SENSORS and SENSORS[state.sensor].analogue
    pins = settings_of(standard(max(1, len(state.places)), state.sensor if analogue else RECOMMENDED))["pins"]
    offsets = [list(offset) for offset in zip(state.offsets[::2], state.offsets[1::2], strict=False)]
    layout = {"offsets": offsets, "axes": state.axes, "depth": state.depth} if offsets else {}
    try:
        return Config({"sensor": state.sensor, "slots": state.places, "pins": pins, **layout})
    except ConfigError as error:
        raise Unusable(f"the mat's own settings cannot be used: {error}") from None
