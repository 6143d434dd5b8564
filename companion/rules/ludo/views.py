"""A ludo position as JSON: the ruling for scripts, and all that a page draws."""

from typing import Any

from companion.rules.board import Board
from companion.rules.fields import Line
from companion.rules.ludo.moves import START, YARD, Setup
from companion.rules.ludo.state import TRIES, LudoState
from companion.rules.verdicts import Event, naming


def ruling(state: LudoState) -> dict[str, Any]:
    return {"pawns": [list(own) for own in state.pawns], "legal": [list(move) for move in state.legal]}


def prompt(state: LudoState) -> Event:
    params = naming(state.names, state.turn, value=state.die)
    if state.turn in state.setup.learners and any(step != YARD for step, _ in state.legal):
        return Event("ludo.next.count" if len(state.legal) == 1 else "ludo.next.choose_and_count", "L5", params)
    if state.die is not None:
        return Event("ludo.next.move" if len(state.legal) > 1 else "ludo.next.only_move", "L5", params)
    if state.sixes:
        return Event("ludo.next.roll_again", "L4", params)
    if state.tries:
        return Event("ludo.next.try_again", "L3", {**params, "count": TRIES - state.tries})
    return Event("ludo.next.roll", "L0", params) if state.begun else Event("ludo.next.open", "L2", params)


def actions(state: LudoState) -> list[str]:
    return ["roll" if state.die is None else "move"]


def view(state: LudoState, latest: list[Line]) -> dict[str, Any]:
    """`latest` is the last roll and the lines since."""
    roll = next((line for line in latest if line["do"] == "roll"), None)
    move = next((line for line in latest if line["do"] == "move"), None)
    return {
        "board": _drawing(state.setup),
        "die": state.die,
        "could_pass": state.could_pass,
        "moves": [_legal_move(state, step, to) for step, to in state.legal],
        "stuck": _stuck(state),
        "last_roll": roll and {"player": roll["player"], "value": roll["value"]},
        "last_move": move and _move(move["player"], move["from"], move["to"]),
        "position": {"do": "position", "pawns": [list(own) for own in state.pawns]},
    }


def _move(player: int, step: int, to: int) -> dict[str, Any]:
    return {"player": player, "from": step, "to": to, "path": list(range(step + 1, to + 1))}


def _legal_move(state: LudoState, step: int, to: int) -> dict[str, Any]:
    captures = state.setup.captures(state.pawns, state.turn, to)
    return {**_move(state.turn, step, to), "captures": [list(pawn) for pawn in captures]}


def _stuck(state: LudoState) -> list[dict[str, Any]]:
    """Why each other pawn may not play the roll that waits."""
    if state.die is None:
        return []
    refusals = {step: state.why_not(step, landing(step, state.die)) for step in state.pawns[state.turn]}
    return [{"from": step, **refusal.json()} for step, refusal in refusals.items() if refusal]


def landing(step: int, die: int) -> int:
    return START if step == YARD else step + die


def _drawing(setup: Setup) -> dict[str, Any]:
    return {**drawing(setup.board), "safe": sorted(setup.safe_cells)}


def drawing(board: Board) -> dict[str, Any]:
    """Every cell's centre. `seats[seat].steps[step]` is where a pawn stands, and `track` runs from seat 0's start."""
    return {
        "name": board.name,
        "track_steps": board.track_steps,
        "first_goal": board.first_goal,
        "last_step": board.last_step,
        "track": [list(board.turned(point, seat)) for seat in range(board.seats) for point in board.track],
        "seats": [
            {
                "steps": [list(board.point(seat, step)) for step in range(board.last_step + 1)],
                "yard": [list(board.turned(point, seat)) for point in board.yard],
            }
            for seat in range(board.seats)
        ],
    }
