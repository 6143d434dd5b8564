"""What a match asks of a game, and the fields that both games' lines share."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Protocol

from companion.rules import bakugan, ludo
from companion.rules.bakugan.state import BakuganState
from companion.rules.board import MOST_SEATS
from companion.rules.fields import (
    FLAG,
    NAME,
    OBJECT,
    Kind,
    Line,
    Shape,
    check,
    list_of,
    number,
    one_of,
    optional,
    or_null,
    whole,
)
from companion.rules.ludo.state import LudoState
from companion.rules.verdicts import Event, Malformed

FORMAT = 1
SOURCES = ("tap", "mat", "camera", "inferred")
REWRITES = ("undo", "redo", "correct", "take_back")
"""The actions that change the history instead of adding to it."""

State = LudoState | BakuganState


class Game(Protocol):
    """Each game's package is one. The states that it is given are always its own."""

    @property
    def RULES(self) -> tuple[str, ...]: ...
    @property
    def ENDS(self) -> tuple[str, str]:
        """The rule by which a match is won, and the one by which it is stopped early."""

    def begin(self, header: Line) -> tuple[Line, State]: ...
    def shapes(self, players: int) -> dict[str, Shape]: ...
    def play(self, state: Any, line: Line) -> State: ...
    def events(self, before: Any, line: Line, after: Any) -> Iterable[Event]: ...
    def refitter(self) -> Callable[[Any, Line], Line | None]: ...
    def ruling(self, state: Any) -> dict[str, Any]: ...
    def prompt(self, state: Any) -> Event: ...
    def actions(self, state: Any) -> list[str]: ...
    def view(self, state: Any, latest: list[Line]) -> dict[str, Any]: ...


GAMES: dict[str, Game] = {"ludo": ludo, "bakugan": bakugan}

_PLAYERS = Kind("a list of 2 to 4 objects, or up to 6 on a board with six seats", list_of(OBJECT, 2, MOST_SEATS).fits)
_HEADER = {"game": one_of(GAMES), "rules": optional(NAME), "players": _PLAYERS}
_PLAYER = {"name": NAME, "id": optional(NAME)}
_ANY_ACTION = {"t": optional(number(1e12)), "source": optional(one_of(SOURCES)), "joined": optional(FLAG)}
_INDEX = Kind("a line's index, from 0", lambda value: type(value) is int and value >= 0)


def read_header(header: Line) -> tuple[Line, State]:
    """The header as it is stored, and the state before the first action."""
    if not isinstance(header, dict):
        raise Malformed("a header must be a JSON object")
    header = {"format": FORMAT, **header}
    if type(header["format"]) is int and header["format"] > FORMAT:
        english = f"the match is in format {header['format']}, and this version reads only format {FORMAT}"
        raise Malformed(english, "cause.newer_format")
    check(header, {"format": Kind(str(FORMAT), whole(FORMAT, FORMAT).fits), **_HEADER})
    for index, player in enumerate(header["players"]):
        check(player, _PLAYER, f"player {index}'s ")
    ids = [player["id"] for player in header["players"] if player.get("id")]
    if len(set(ids)) < len(ids):
        raise Malformed("two players have the same id", "cause.same_player")
    return GAMES[header["game"]].begin(header)


def check_action(header: Line, line: Line) -> None:
    if not isinstance(line, dict):
        raise Malformed("an action must be a JSON object")
    shapes, verb = _shapes(header["game"], len(header["players"])), line.get("do")
    check(line, shapes[verb] if isinstance(verb, str) and verb in shapes else {"do": one_of(shapes)})
    if verb == "correct" and line["with"] is not None:
        if line["with"].get("do") in REWRITES:
            raise Malformed(f'"with" must be an action of play, not {line["with"]["do"]}')
        check_action(header, line["with"])
    if verb == "result":
        _check_result(line.get("winner"), line.get("places"), line.get("ranks"))


def _check_result(winner: int | None, places: list[int] | None, ranks: list[int] | None) -> None:
    if ranks is None and winner is None:
        raise Malformed('a "result" needs a "winner", or "ranks"', "cause.field_missing", field='"winner"')
    if places and (places[0] != winner or len(set(places)) < len(places)):
        raise Malformed('"places" must list the winner first, and nobody twice')
    if ranks and (places or (winner is not None and (ranks[winner] != min(ranks) or ranks.count(min(ranks)) > 1))):
        raise Malformed('with "ranks" there are no "places", and a "winner" must be alone in first place')


def public(header: Line, line: Line) -> Line:
    """An action without its further fields, which might give away a face-down card (B2)."""
    shape = _shapes(header["game"], len(header["players"]))[line["do"]]
    return {name: value for name, value in line.items() if name == "do" or name in shape}


def fields_by_verb() -> dict[str, set[str]]:
    """The fields that the rules read on each action, in either game."""
    fields: dict[str, set[str]] = {}
    for game in GAMES:
        for verb, shape in _shapes(game, 2).items():
            fields.setdefault(verb, set()).update(shape)
    return fields


@cache
def _shapes(game: str, players: int) -> dict[str, Shape]:
    player = whole(0, players - 1)
    shapes = {
        **GAMES[game].shapes(players),
        "undo": {"line": optional(_INDEX)},
        "redo": {},
        "correct": {"line": _INDEX, "with": or_null(OBJECT)},
        "pause": {},
        "resume": {},
        "abandon": {},
        "retire": {"player": player},
        "finish": {},
        "result": {
            "winner": optional(player),
            "places": optional(list_of(player, 1, players)),
            "ranks": optional(list_of(whole(1, players), players, players)),
        },
    }
    return {verb: {**shape, **_ANY_ACTION} for verb, shape in shapes.items()}
