"""Bakugan's header and actions in the match file."""

from collections.abc import Callable

from companion.rules.bakugan import amends, battles, turns
from companion.rules.bakugan.state import (
    ATTRIBUTES,
    HAND,
    LAYOUT,
    SLOTS,
    TEAM,
    TO_WIN,
    Bakugan,
    BakuganState,
    Ball,
    Boost,
    Setup,
)
from companion.rules.fields import (
    FLAG,
    NAME,
    OBJECT,
    POINT,
    Kind,
    Line,
    Shape,
    check,
    list_of,
    number,
    object_of,
    one_of,
    optional,
    or_null,
    whole,
)
from companion.rules.switches import BAKUGAN_PRESETS, in_force, spelt_out
from companion.rules.verdicts import Event, Malformed, naming

RULES = tuple(f"B{number}" for number in range(17))
ENDS = ("B13", "B13")

MOST_PLAYERS = 4
MOST_G = 99_999

_SLOT, _WHICH, _CHANGE = whole(0, SLOTS - 1), whole(0, TEAM - 1), whole(-MOST_G, MOST_G)
_AT = list_of(number(360), 3, 3)
"""Older files may use the field for something else, so one that does not fit is ignored and not refused."""
_BAKUGAN = {"name": optional(NAME), "attribute": optional(one_of(ATTRIBUTES)), "g": optional(whole(0, MOST_G))}


def begin(header: Line) -> tuple[Line, BakuganState]:
    """The header with the switches spelt out, and the empty field."""
    preset, switches = in_force(header, BAKUGAN_PRESETS)
    check(header, {"players": list_of(OBJECT, 2, MOST_PLAYERS), "layout": optional(list_of(POINT, 1, SLOTS))})
    players = header["players"]
    layout = tuple((x, y) for x, y in header.get("layout") or LAYOUT)
    setup = Setup(switches, tuple(player["name"] for player in players), layout)
    teams = tuple(_team(player, f"player {index}'s ") for index, player in enumerate(players))
    state = BakuganState(setup, teams, (HAND,) * len(teams), (0,) * len(teams), ((),) * len(teams))
    return {**header, "rules": preset, "switches": spelt_out(switches)}, state


def _team(player: Line, whose: str) -> tuple[Bakugan, ...]:
    if player.get("bakugan") in (None, []):
        return (Bakugan(),) * TEAM
    check(player, {"bakugan": list_of(or_null(OBJECT), TEAM, TEAM)}, whose)
    for one in player["bakugan"]:
        check(one or {}, _BAKUGAN, f"{whose}Bakugan's ")
    return tuple(_described(one or {}) for one in player["bakugan"])


def _described(line: Line) -> Bakugan:
    return Bakugan(*map(line.get, Bakugan._fields))


def shapes(players: int) -> dict[str, Shape]:
    player, which = whole(0, players - 1), or_null(_WHICH)
    ball = Kind(
        "a [player, bakugan] pair",
        lambda pair: isinstance(pair, list | tuple) and len(pair) == 2 and player.fits(pair[0]) and which.fits(pair[1]),
    )
    places = {
        "field": object_of(one_of([str(slot) for slot in range(SLOTS)]), list_of(ball, 0, 2)),
        "used": list_of(list_of(which, 0, TEAM), players, players),
    }
    was = Kind(
        'an object with a "field" and a "used"',
        lambda value: isinstance(value, dict) and all(kind.fits(value.get(name)) for name, kind in places.items()),
    )
    return {
        "gate": {"player": or_null(player), "slot": _SLOT},
        "roll": {"player": player, "bakugan": optional(_WHICH), "slot": or_null(_SLOT), "from": optional(_SLOT)},
        "shift": {"player": player, "slot": _SLOT},
        "name": {"player": player, "slot": optional(_SLOT), "bakugan": optional(_WHICH), **_BAKUGAN},
        "boost": {"player": optional(player), "g": optional(_CHANGE), "name": optional(NAME), "lowest": optional(FLAG)},
        "reveal": {"bonus": optional(object_of(one_of(ATTRIBUTES), _CHANGE)), "winner": optional(player)},
        "foul": {"player": player, "rule": optional(one_of(RULES))},
        "position": {
            **{name: optional(kind) for name, kind in places.items()},
            "was": optional(was),
            "won": optional(list_of(whole(0, TO_WIN), players, players)),
            "hands": optional(list_of(whole(0, HAND), players, players)),
            "turn": optional(player),
        },
    }


def play(state: BakuganState, line: Line) -> BakuganState:
    return _outcome(state, line)[0]


def events(before: BakuganState, line: Line, after: BakuganState) -> tuple[Event, ...]:
    return _outcome(before, line)[1]


def _outcome(state: BakuganState, line: Line) -> turns.Outcome:
    match line["do"]:
        case "gate":
            return turns.lay(
                state, line["player"], line["slot"], tuple(line["at"]) if _AT.fits(line.get("at")) else None
            )
        case "roll":
            return turns.roll(state, Ball(line["player"], line.get("bakugan")), line["slot"], line.get("from"))
        case "shift":
            return turns.shift(state, line["player"], line["slot"])
        case "name":
            if line.get("bakugan") is None and _described(line) == Bakugan():
                raise Malformed('a "name" action needs "bakugan", "name", "attribute" or "g"')
            return amends.name(state, line["player"], line.get("slot"), line.get("bakugan"), _described(line))
        case "boost":
            return battles.boost(state, _boost(line), line.get("lowest"))
        case "reveal":
            return battles.reveal(state, line.get("bonus") or {}, line.get("winner"))
        case "foul":
            return state, (Event("match.foul", line.get("rule") or "B0", naming(state.names, line["player"])),)
        case "retire":
            return turns.retire(state, line["player"])
        case _:
            return amends.position(state, line)


def _boost(line: Line) -> Boost | None:
    if line.get("g") is not None and line.get("player") is not None:
        return Boost(line["player"], line["g"], line.get("name"))
    if line.get("g") is not None or line.get("lowest") is None:
        raise Malformed('a "boost" action needs "player" and "g", or "lowest"')
    return None


def refitter() -> Callable[[BakuganState, Line], Line]:
    """After a correction, a roll of a Bakugan that is no longer ready counts as the roll of an unnamed one."""

    def refit(state: BakuganState, line: Line) -> Line:
        if line["do"] == "position" and all(line.get(part) is not None for part in ("was", "field", "used")):
            return amends.carried_over(state, line)
        if line["do"] != "roll" or line.get("bakugan") is None or state.must_lift(line["player"]):
            return line
        return line if line["bakugan"] in state.unplaced(line["player"]) else {**line, "bakugan": None}

    return refit
