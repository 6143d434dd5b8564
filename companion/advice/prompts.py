"""What a table is told when the computer plays or hints are on, laid over the match's own view."""

from typing import Any

from companion.advice.computer import choose
from companion.advice.search import options
from companion.advice.seats import strength_of
from companion.rules import Event, LudoState, Match
from companion.rules.ludo.moves import YARD, Move
from companion.rules.verdicts import naming

View = dict[str, Any]

_FROM_THE_FRONT = (["only"], ["front", "back"], ["front", "middle", "back"], ["front", "second", "third", "back"])


def advised(match: Match) -> View:
    view = match.view()
    if match.game != "ludo" or match.status != "playing":
        return view
    state = match.ludo
    player = match.header["players"][state.turn]
    if wrong_pawn := _wrong_pawn(match):
        return view | wrong_pawn
    if strength := strength_of(player):
        return view | _computers_turn(view, state, strength)
    if match.header.get("hints") is True and len(state.legal) > 1 and not player.get("learning"):
        return view | _hint(view, state)
    return view


def _computers_turn(view: View, state: LudoState, strength: str) -> View:
    """Its own move is the only one on offer, and a tap on another pawn repeats it."""
    if not state.legal:
        return {"next": Event("advice.throw", view["next"]["rule"], naming(state.names, state.turn)).json()}
    move = choose(state, strength)
    order = _saying("order", state, move)
    return {
        "next": order,
        "moves": [one for one in view["moves"] if one["from"] == move[0]],
        "stuck": [{"from": step, **order} for step in dict.fromkeys(state.pawns[state.turn]) if step != move[0]],
    }


def _wrong_pawn(match: Match) -> View | None:
    """The move breaks no rule, so it is logged. Until the next throw it can be put back (L11)."""
    if "take_back" not in match.actions:
        return None
    step = next(step for step in match.last.backwards() if step.line["do"] == "move")
    before, strength = step.previous and step.previous.state, strength_of(match.header["players"][step.line["player"]])
    assert isinstance(before, LudoState)
    if not strength or (move := choose(before, strength)) == (step.line["from"], step.line["to"]):
        return None
    wanted = {"player": before.turn, "from": move[0], "to": move[1], "path": list(range(move[0] + 1, move[1] + 1))}
    return {"next": {**_saying("wrong_pawn", before, move), "rule": "L11"}, "wanted": wanted}


def _hint(view: View, state: LudoState) -> View:
    move = options(state)[0].move
    return {
        "next": _saying("hint", state, move),
        "moves": [{**one, "best": one["from"] == move[0]} for one in view["moves"]],
    }


def _saying(kind: str, state: LudoState, move: Move) -> dict[str, Any]:
    params = naming(state.names, state.turn, value=state.die)
    if move[0] == YARD:
        return Event(f"advice.{kind}.enter", "L3", params).json()
    return Event(f"advice.{kind}.move", "L5", {**params, "which_pawn": which_pawn(state, move[0])}).json()


def which_pawn(state: LudoState, step: int) -> str:
    """Names a pawn for people who watch the board, where no step has a number: by its place among those on the way."""
    goal = state.setup.board.first_goal
    if step >= goal:
        able = [one for one, _ in reversed(state.legal) if one >= goal]
        return "goal" if len(able) == 1 else f"goal_{_FROM_THE_FRONT[len(able) - 1][able.index(step)]}"
    on_the_way = sorted({one for one in state.pawns[state.turn] if YARD < one < goal}, reverse=True)
    return _FROM_THE_FRONT[len(on_the_way) - 1][on_the_way.index(step)]
