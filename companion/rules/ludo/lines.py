"""Ludo's header and actions in the match file, and the events that each action gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from companion.rules.board import BOARDS, PAWNS, Board
from companion.rules.fields import (
    FLAG,
    NAME,
    OBJECT,
    Line,
    Shape,
    check,
    list_of,
    object_of,
    one_of,
    optional,
    or_null,
    whole,
)
from companion.rules.ludo import slips
from companion.rules.ludo.moves import SIX, YARD, Setup
from companion.rules.ludo.state import LudoState
from companion.rules.ludo.views import landing
from companion.rules.switches import LUDO_PRESETS, in_force, spelt_out
from companion.rules.verdicts import Event, Malformed, naming

RULES = tuple(f"L{number}" for number in range(14))
ENDS = ("L10", "L13")
COLOURS = ("red", "green", "yellow", "blue", "black", "purple")
"""By seat."""

_STEP, _PAWNS = whole(0, 999), one_of(["pawns"])


def begin(header: Line) -> tuple[Line, LudoState]:
    """The header with every default spelt out, and the opening position."""
    preset, switches = in_force(header, LUDO_PRESETS)
    board = _board(header)
    check(header, {"players": list_of(OBJECT, 2, board.seats)}, f"on the board {board.name}, ")
    players = _seated(header["players"], board.seats)
    seats, names = zip(*((player["seat"], player["name"]) for player in players), strict=True)
    header = {**header, "rules": preset, "board": board.name, "players": players, "switches": spelt_out(switches)}
    learners = frozenset(index for index, player in enumerate(players) if player.get("learning") is True)
    return header, LudoState.opening(Setup(board, switches, seats, names, learners))


def _board(header: Line) -> Board:
    check(header, {"board": optional(NAME), "geometry": optional(OBJECT)})
    if header.get("geometry") is not None:
        return Board.from_geometry(header.get("board") or "taught", header["geometry"])
    check(header, {"board": optional(one_of(BOARDS))})
    return BOARDS[header.get("board") or next(iter(BOARDS))]


def _seated(players: list[Line], all_seats: int) -> list[Line]:
    """Unless they say otherwise, players sit evenly round the board if they can, and else side by side."""
    for index, player in enumerate(players):
        check(player, {"colour": optional(NAME), "seat": optional(whole(0, all_seats - 1))}, f"player {index}'s ")
    apart = all_seats // len(players)
    seats = _filled([player.get("seat") for player in players], range(0, all_seats, apart), "seat")
    colours = _filled([player.get("colour") for player in players], [COLOURS[seat] for seat in seats], "colour")
    return [{**one, "colour": colour, "seat": seat} for one, colour, seat in zip(players, colours, seats, strict=True)]


def _filled(given: list[Any], usual: Iterable[Any], what: str) -> list[Any]:
    named = [value for value in given if value is not None]
    if len(set(named)) < len(named):
        raise Malformed(f"two players have the same {what}")
    spare = (value for value in usual if value not in named)
    return [next(spare) if value is None else value for value in given]


def shapes(players: int) -> dict[str, Shape]:
    player, pawns = whole(0, players - 1), list_of(list_of(_STEP, 1, PAWNS), players, players)
    wrong = {"player": player, "from": optional(_STEP), "to": optional(_STEP), "rule": optional(one_of(RULES))}
    return {
        "roll": {"player": player, "value": or_null(whole(1, SIX)), "page_die": optional(FLAG)},
        "move": {"player": player, "from": _STEP, "to": _STEP},
        "take_back": {"player": player},
        "foul": wrong,
        "slip": wrong,
        "position": {"pawns": optional(pawns), "turn": optional(player), "was": optional(object_of(_PAWNS, pawns))},
    }


def play(state: LudoState, line: Line) -> LudoState:
    match line["do"]:
        case "roll":
            return state.roll(line["value"], line["player"])
        case "move":
            return state.move(line["from"], line["to"], line["player"])
        case "foul" | "slip":
            return state
        case "retire":
            return state.retire(line["player"])
        case _:
            pawns = state.setup.switches.pawns
            check(line, {"pawns": optional(list_of(list_of(_STEP, pawns, pawns), len(state.pawns), len(state.pawns)))})
            return state.placed(line.get("pawns") or state.pawns, line.get("turn"))


def events(before: LudoState, line: Line, after: LudoState) -> Iterable[Event]:
    match line["do"]:
        case "roll":
            return _rolled(before, line["value"], after)
        case "move":
            return _moved(before, line["from"], line["to"], after)
        case "foul":
            return slips.foul(before, line)
        case "slip":
            return slips.slip(before, line)
        case "retire":
            return Event("match.left", "L12", naming(before.names, line["player"])), *_finished(before, after, "L12")
        case _:
            return Event("match.position_set"), *_finished(before, after)


def _rolled(before: LudoState, value: int | None, after: LudoState) -> Iterator[Event]:
    params = naming(before.names, before.turn, value=value)
    if value is None:
        yield Event("ludo.passed_unseen", "L5", params)
        return
    yield Event("ludo.rolled", "L0", params)
    if value == SIX and before.last_six:
        yield Event("ludo.third_six", "L4", params)
    elif after.die is None and value != SIX and not any(before.pawns[before.turn]):
        yield Event("ludo.needs_six", "L3" if before.begun else "L2", params)
    elif after.die is None:
        yield Event("ludo.no_move", "L5", params)
        yield from _hindrances(before, value, params)
    elif not before.begun:
        yield Event("ludo.opened", "L2", params)


def _hindrances(state: LudoState, die: int, params: Mapping[str, Any]) -> Iterator[Event]:
    """Why no pawn can move: each rule in force that stops one, once."""
    setup, own = state.setup, state.pawns[state.turn]
    reasons = [
        setup.obstacle(state.pawns, state.turn, step, landing(step, die))
        for step in own
        if step < setup.board.first_goal and (step != YARD or die == SIX)
    ]
    for rule, code in dict.fromkeys(filter(None, reasons)):
        yield Event(code.replace(".refused.", ".stuck."), rule, params)
    if YARD in own and die != SIX:
        yield Event("ludo.needs_six", "L3", params)


def _moved(before: LudoState, step: int, to: int, after: LudoState) -> Iterator[Event]:
    board, player = before.setup.board, before.turn
    params = naming(before.names, player, count=to - step)
    if step == YARD:
        yield Event("ludo.entered", "L3", params)
    elif step < board.first_goal <= to:
        yield Event("ludo.home", "L9", params)
    elif step <= board.track_steps < to:
        yield Event("ludo.in_lane", "L8", params)
    else:
        yield Event("ludo.moved", "L5", params)
    for other, theirs in before.setup.captures(before.pawns, player, to):
        yield Event("ludo.captured", "L6", naming(before.names, player, other, step=theirs))
    if after.places != before.places:
        yield from _finished(before, after)
    elif after.turn == player and before.die != SIX:
        yield Event("ludo.bonus_roll", "L4", params)


def _finished(before: LudoState, after: LudoState, rule: str = "L10") -> Iterator[Event]:
    for place, player in enumerate(after.places, 1):
        if player not in before.places:
            yield Event("match.won" if place == 1 else "ludo.placed", rule, naming(after.names, player, place=place))


def _is_excused(state: LudoState, line: Line) -> bool:
    """Whether it is a foul whose move the roll allows after all. One under L0 had no roll of its own."""
    is_wrong_move = line["do"] in ("foul", "slip") and line.get("rule") != "L0"
    return is_wrong_move and line["player"] == state.turn and (line.get("from"), line.get("to")) in state.legal


def refitter() -> Callable[[LudoState, Line], Line | None]:
    """Fits the lines after a correction to it: the same pawns move, each by the roll that now stands."""
    strayed: dict[tuple[int, int], int] = {}

    def put_again(player: int, now: Sequence[int], was: Sequence[int], put: Sequence[int]) -> list[int]:
        """Only the pawns that were put elsewhere; if they cannot be told any more, all of the player's."""
        lifted = Counter(strayed.pop((player, step), step) for step in (Counter(was) - Counter(put)).elements())
        if lifted - Counter(now):
            return list(put)
        return sorted((Counter(now) - lifted + (Counter(put) - Counter(was))).elements())

    def refit(state: LudoState, line: Line) -> Line | None:
        if _is_excused(state, line):
            return None
        if line["do"] == "position" and line.get("pawns") and line.get("was"):
            pawns = map(put_again, count(), state.pawns, line["was"]["pawns"], line["pawns"])
            return {**line, "pawns": list(pawns), "was": {"pawns": [list(own) for own in state.pawns]}}
        if line["do"] != "move":
            return line
        player, legal = line["player"], dict(state.legal)
        for step in (strayed.pop((player, line["from"]), None), line["from"]):
            if step in legal:
                if legal[step] != line["to"]:
                    strayed[player, line["to"]] = legal[step]
                return {**line, "from": step, "to": legal[step]}
        return line

    return refit
