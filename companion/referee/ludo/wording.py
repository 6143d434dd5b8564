"""The parameters and buttons of the referee's questions."""

from collections.abc import Sequence
from typing import Any

from companion.referee.asking import Act, Offer, offer
from companion.referee.ludo.board import Shift
from companion.referee.ludo.hypotheses import Hypothesis
from companion.rules import LudoState
from companion.rules.ludo.moves import YARD
from companion.rules.verdicts import naming


def difference(state: LudoState, shifts: Sequence[Shift]) -> dict[str, Any]:
    """`shifts` lets the page draw the difference on its board."""
    return naming(state.names, shifts[0].player, count=len(shifts), shifts=[list(shift) for shift in shifts])


def last_move(hypothesis: Hypothesis) -> Shift:
    shift = hypothesis.moves[-1].shift
    assert shift
    return shift


def die_showed(value: int, act: Act) -> Offer:
    return offer("camera.answer.die_showed", act, value=value)


def moved(hypothesis: Hypothesis, act: Act) -> Offer:
    (player, step, to), state = last_move(hypothesis), hypothesis.state
    if step == YARD:
        return offer("camera.answer.entered", act, **naming(state.names, player))
    place = sorted({*state.pawns[player], step} - {to}, reverse=True).index(step) + 1
    return offer("camera.answer.moved", act, **naming(state.names, player, place=place, count=to - step))
