"""The computer's choice of move. It depends on the position alone, so every device and every undo gets the same."""

from zlib import crc32

from companion.advice.search import options
from companion.rules import LudoState
from companion.rules.ludo.moves import Move

BEST, WORST = 0, -1
HABITS = {
    "easy": (WORST, WORST, None),
    "medium": (BEST, BEST, BEST, None, None),
    "hard": (BEST,),
}
"""Each choice follows one of these, as if by lot. None is any move at all."""


def choose(state: LudoState, strength: str) -> Move:
    """For a roll that waits."""
    if len(state.legal) == 1:
        return state.legal[0]
    lot, habit = divmod(crc32(repr((state.pawns, state.turn, state.die)).encode()), len(HABITS[strength]))
    rank = HABITS[strength][habit]
    return state.legal[lot % len(state.legal)] if rank is None else options(state)[rank].move
