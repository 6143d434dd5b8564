"""The cost of an order of events that goes against the times at which they were seen."""

import math

from companion.observations.camera import Throw
from companion.referee.ludo import thresholds as th
from companion.referee.ludo.board import Window
from companion.referee.ludo.hypotheses import Action, Hypothesis


def of_throw(one: Hypothesis, throw: Throw) -> float:
    """That it came after the last action."""
    last = one.last
    early = last.clock - throw.t
    if last.is_roll and last.is_unseen:
        return th.UNWITNESSED + _rush(early + th.THROW_TAKES)
    if early < 0:
        if not last.window or _is_seen_to_follow(throw, last.window):
            return 0
        if not last.is_unseen:
            return th.EAGER_THROW
        rolled_at = one.actions[-2].clock if len(one.actions) > 1 else -math.inf
        return th.UNWITNESSED + _rush(rolled_at + th.THROW_TAKES - throw.t)
    if last.is_unseen or last.foul:
        return th.OUT_OF_TIME
    return th.EAGER_THROW if early < th.OVERLAP else th.EARLY_THROW


def of_move(last: Action, move: Window) -> float:
    """That it came after the last action."""
    if last.is_roll and last.is_unseen:
        return _rush(last.clock - move.by)
    if last.clock >= move.by:
        return th.OUT_OF_TIME
    return th.LIFTED_EARLY * (last.is_roll and last.clock >= move.begun)


def _is_seen_to_follow(throw: Throw, move: Window) -> bool:
    """One arm may hide both, and uncover the die last."""
    return throw.t > move.begun + th.TO_UNCOVER * (throw.after < move.begun)


def _rush(seconds_short: float) -> float:
    return th.OUT_OF_TIME * min(max(seconds_short / th.THROW_TAKES, 0), 1)
