"""What a table says in its feed: its state, each ruling, and the moments that a lamp might mark."""

from collections.abc import Iterator
from typing import Any

from companion.files.matchfile import ruling
from companion.languages import say
from companion.referee.calls import Call
from companion.rules import Event, Line, Match

_TYPES = {
    "ludo.rolled": "roll",
    **dict.fromkeys(("ludo.entered", "ludo.moved", "ludo.in_lane"), "move"),
    "ludo.captured": "capture",
    "ludo.home": "home",
    "bakugan.stood": "stand",
    "bakugan.missed": "miss",
    "bakugan.battle": "battle",
    **dict.fromkeys(("bakugan.battle_won", "bakugan.battle_won_lowest", "bakugan.battle_tied"), "card"),
    **dict.fromkeys(("bakugan.battle_declared", "bakugan.card_taken"), "card"),
    "match.foul": "foul",
    **dict.fromkeys(("match.undone", "match.corrected", "ludo.took_back"), "undo"),
    "match.won": "win",
    "match.drawn": "draw",
    "match.left": "leave",
}
EVENT_TYPES = ["start", *dict.fromkeys(_TYPES.values()), "question"]
"""Few and fixed, unlike the codes, so that an automation keeps working."""


def state(name: str, match: Match | None, call: Call | None) -> dict[str, Any]:
    if match is None:
        return {"name": name, "status": "idle", "turn": None, "winner": None, "message": "", "match": None}
    names = match.state.names
    sayings: list[Call | Event] = [call] if call else [*match.events, match.prompt]
    return {
        "name": name,
        "status": match.status,
        "turn": names[match.state.turn] if match.status == "playing" else None,
        "winner": None if match.winner is None else names[match.winner],
        "message": " ".join(say(one.code, one.params) for one in sayings),
        "match": {"header": match.header, "status": match.status, **match.ruling(), "position": _position(match)},
    }


def _position(match: Match) -> Line:
    """One line that takes the header's opening position to this one."""
    won = {"won": list(match.bakugan.won)} if match.game == "bakugan" else {}
    return {**match.view()["position"], **won, "turn": match.state.turn}


def ruled(line: Line, match: Match) -> dict[str, Any]:
    events = [event.json() for event in match.events]
    return {"match": match.header["id"], "index": match.length - 1, "line": line, **ruling(match), "events": events}


def events(match: Match) -> Iterator[dict[str, Any]]:
    """Those of the match's last line."""
    return (event(_TYPES[one.code], match, one) for one in match.events if one.code in _TYPES)


def event(kind: str, match: Match, saying: Event | Call) -> dict[str, Any]:
    who = saying.params.get("who")
    player = {} if who is None else match.header["players"][who]
    return {
        "event_type": kind,
        "match": match.header["id"],
        "game": match.game,
        "player": player.get("name"),
        "colour": player.get("colour"),
        "code": saying.code,
        "params": dict(saying.params),
        "message": say(saying.code, saying.params),
    }
