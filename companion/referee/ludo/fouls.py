"""Names the rule that a foul breaks, and says how to put it right."""

from companion.referee.ludo import thresholds as th
from companion.referee.ludo.hypotheses import Foul
from companion.rules import Line, LudoState, Refusal
from companion.rules.ludo import slips
from companion.rules.ludo.moves import SIX, YARD
from companion.rules.verdicts import naming


def why(foul: Foul, last_mover: int | None) -> Refusal:
    """`who` among the params is the player at fault, or the pawn's owner: the camera cannot tell whose hand it was."""
    state, shift = foul.faced, foul.shift
    if shift is None:
        return Refusal("L5", "camera.call.move_first", naming(state.names, state.turn, value=state.die))
    player, step, to = shift
    if state.die is None and player == last_mover:
        return Refusal("L0", "camera.foul.twice", naming(state.names, player))
    if player != state.turn:
        return Refusal("L0", "camera.foul.out_of_turn", naming(state.names, player, state.turn))
    if state.die is None:
        return Refusal("L0", "camera.foul.roll_first", naming(state.names, player))
    params = naming(state.names, player, value=state.die)
    if state.die == SIX and state.last_six and not state.legal:
        return Refusal("L4", "camera.foul.third_six", params)
    refusal = state.why_not(step, to)
    assert refusal
    if foul.victims:
        victim = foul.victims[0][0]
        return Refusal(refusal.rule, "camera.foul.capture", naming(state.names, player, victim, value=state.die))
    if not state.legal and step != YARD:
        return Refusal(refusal.rule, "camera.foul.no_move", params)
    if step - th.LONGEST_MOVE <= to < step and refusal.rule == "L5":
        return Refusal("L5", "camera.foul.backwards", params)
    return refusal


def worded(state: LudoState, refusal: Refusal, foul: Foul) -> Refusal:
    """A learner who has only miscounted hears by how much."""
    if refusal.code != "ludo.refused.miscounted" or refusal.params["who"] not in state.setup.learners:
        return refusal
    said = next(slips.slip(state, line(state, refusal, foul)))
    return Refusal(refusal.rule, said.code, said.params) if said.code in slips.MISCOUNTS else refusal


def line(state: LudoState, refusal: Refusal, foul: Foul | None = None) -> Line:
    verb = "slip" if refusal.params["who"] in state.setup.learners else "foul"
    steps = {"from": foul.shift.step, "to": foul.shift.to} if foul and foul.shift else {}
    return {"do": verb, "player": refusal.params["who"], **steps, "rule": refusal.rule, "source": "camera"}
