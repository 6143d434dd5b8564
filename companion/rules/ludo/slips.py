"""What is said when a move goes wrong: a foul, or for a player who is learning to count, a slip."""

from collections.abc import Iterator

from companion.rules.fields import Line
from companion.rules.ludo.moves import SIX, YARD
from companion.rules.ludo.state import LudoState
from companion.rules.verdicts import Event, naming

MISCOUNTS = ("ludo.slip.too_far", "ludo.slip.too_short")


def foul(state: LudoState, line: Line) -> Iterator[Event]:
    """The foul, then the way to put it right where that is known."""
    rule, remedy = _broken(state, line)
    yield Event("match.foul", rule, naming(state.names, line["player"]))
    yield from remedy


def slip(state: LudoState, line: Line) -> Iterator[Event]:
    """A miscount comes with the `path` to count along. Nobody is blamed for anything else either."""
    player, step, to = line["player"], line.get("from"), line.get("to")
    right = dict(state.legal).get(step) if player == state.turn and step not in (None, YARD) else None
    if step is not None and right is not None and to is not None and 0 < abs(to - right) <= SIX:
        path = list(range(step + 1, right + 1))
        params = naming(state.names, player, count=abs(to - right), path=path, to=to)
        yield Event(MISCOUNTS[to < right], "L5", params)
    else:
        rule, remedy = _broken(state, line)
        yield Event("ludo.slip.other", rule, naming(state.names, player))
        yield from remedy


def _broken(state: LudoState, line: Line) -> tuple[str, list[Event]]:
    player, step, to = line["player"], line.get("from"), line.get("to")
    why = None if step is None or to is None else state.why_not(step, to, player)
    rule = line.get("rule") or (why.rule if why else "L0")
    if why and why.rule == rule:
        return rule, [Event(why.code, rule, why.params)]
    return rule, [Event("ludo.forgot_capture", rule, naming(state.names, player))] if rule == "L6" else []
