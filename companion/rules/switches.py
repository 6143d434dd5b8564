"""Presets and house rules, as data."""

from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from companion.rules.board import PAWNS
from companion.rules.fields import FLAG, OBJECT, Line, check, one_of, optional, quoted, whole
from companion.rules.verdicts import Malformed


@dataclass(frozen=True, slots=True)
class LudoSwitches:
    share_cells: bool = True
    pair_stops: str = "landing"
    must_enter: bool = False
    third_six_ends_turn: bool = False
    safe_cells: bool = False
    bonus_roll: bool = False
    head_start: bool = False
    three_tries: bool = False
    must_capture: bool = False
    pair_stops_owner: bool = False
    no_goal_jumping: bool = False
    play_on: bool = False
    pawns: int = PAWNS
    minutes: int = 0


@dataclass(frozen=True, slots=True)
class BakuganSwitches:
    refresh_when_empty: bool = False
    winner_waits: bool = False
    abilities: bool = False
    minutes: int = 0


CHOICES = {"pair_stops": ("capturing", "landing", "passing")}
"""The switches that are more than on or off. A pair that stops passing stops landing too."""

LENGTHS = {"pawns": whole(1, PAWNS), "minutes": whole(0, 24 * 60)}
"""The switches that shorten a game. No preset sets them, and a header names them only where they do."""

_KINDS = {**{name: one_of(choices) for name, choices in CHOICES.items()}, **LENGTHS}

LUDO_PRESETS = {
    "bulgarian": LudoSwitches(),
    "german": LudoSwitches(share_cells=False, must_enter=True),
    "english": LudoSwitches(pair_stops="passing", third_six_ends_turn=True),
    "indian": LudoSwitches(pair_stops="capturing", third_six_ends_turn=True, safe_cells=True, bonus_roll=True),
}
BAKUGAN_PRESETS = {
    "basic": BakuganSwitches(),
    "full": BakuganSwitches(refresh_when_empty=True, winner_waits=True, abilities=True),
}

Switches = TypeVar("Switches", LudoSwitches, BakuganSwitches)


def in_force(header: Line, presets: dict[str, Switches]) -> tuple[str, Switches]:
    """A header's preset, the first by default, with the header's own switches laid over it."""
    check(header, {"switches": optional(OBJECT)})
    default = next(iter(presets))
    name: str = header.get("rules") or default
    chosen: dict[str, Any] = header.get("switches") or {}
    known = asdict(presets[default])
    if unknown := [switch for switch in chosen if switch not in known]:
        raise Malformed(f"{quoted(unknown[0])} is no switch: there are {', '.join(known)}")
    check(chosen, {key: _KINDS.get(key, FLAG) for key in chosen}, "the switch ")
    if known.keys() - chosen.keys() - LENGTHS.keys():  # with every switch spelt out, the preset's name is only a label
        check({"rules": name}, {"rules": one_of(presets)})
    return name, replace(presets.get(name, presets[default]), **chosen)


def spelt_out(switches: LudoSwitches | BakuganSwitches) -> dict[str, Any]:
    """As a header stores them."""
    full = asdict(type(switches)())
    return {name: value for name, value in asdict(switches).items() if name not in LENGTHS or value != full[name]}
