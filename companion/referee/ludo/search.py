"""Finds the hypotheses that best explain the throws and the board, with a bounded amount of work."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from companion.referee.ludo import thresholds as th
from companion.referee.ludo.hypotheses import Hypothesis
from companion.referee.ludo.sequels import Sequels
from companion.rules.ludo.moves import Pawns


@dataclass(frozen=True)
class Search:
    sequels: Sequels
    ruled_out: Pawns | None = None
    """A position that, as the players have said, no legal move led to."""

    def run(self, starts: Sequence[Hypothesis]) -> list[Hypothesis]:
        """Those that account for every throw, the likeliest first. One at least is quiet."""
        quiet = self._best_first([one for one in starts if one.is_quiet], math.inf, with_moves=False)
        if quiet[0].cost < th.NEWS:
            return quiet
        return sorted(quiet + self._best_first(starts, quiet[0].cost, with_moves=True), key=lambda one: one.cost)

    def _best_first(self, starts: Sequence[Hypothesis], best: float, *, with_moves: bool) -> list[Hypothesis]:
        """The best is mostly found early, and its cost then rules most others out."""
        order, reached, found = count(), dict[object, float](), list[Hypothesis]()
        queue = [(_promise(start), next(order), start) for start in map(self.sequels.weighed, starts)]
        heapq.heapify(queue)
        while queue and (len(reached) < th.MOST_HYPOTHESES or not (found or with_moves)):
            one = heapq.heappop(queue)[-1]
            key = _prospects(one)
            if one.prior > best + th.SEARCH_MARGIN or reached.get(key, math.inf) <= one.prior:
                continue
            reached[key] = one.prior
            if self._is_complete(one) and one.is_quiet != with_moves:
                found.append(one)
                # A legal hypothesis that doubts nothing has only other moves to fear.
                best = min(best, one.cost - (0 if one.is_strained or one.fouls else th.SEARCH_MARGIN - th.OTHER_MOVE))
                if not with_moves:
                    break
            for longer in self.sequels.of(one, with_moves):
                if longer.prior <= best + th.SEARCH_MARGIN:
                    heapq.heappush(queue, (_promise(longer), next(order), longer))
        return found

    def _is_complete(self, one: Hypothesis) -> bool:
        is_ruled_out = one.state.pawns == self.ruled_out and not one.fouls and not one.is_quiet
        return one.throws == len(self.sequels.throws) and not one.awaits_proof and not is_ruled_out


def _promise(one: Hypothesis) -> float:
    """What it may cost once it is complete. By the whole misfit, fouls would come first and crowd legal play out."""
    return one.prior + th.COST_TO_EXPLAIN * one.misfit


def _prospects(one: Hypothesis) -> object:
    """All on which its sequels depend. Of two hypotheses that share this, only the likelier is followed."""
    last = one.last
    earliest = last.clock if one.awaits_proof else None  # a roll that had no time is paid for with its move
    return last.state, one.throws, bool(one.opening), last.is_unseen, len(one.fouls), one.is_quiet, earliest
