"""Between the mat's protocol and the referee, which knows nothing of boots and event numbers."""

from collections.abc import Iterable

from companion.observations.feedback import TrueCount
from companion.observations.mat import Change, Doubt, Gap, MatEvent, MatReport
from firmware.protocol import Correct, State


class MatAdapter:
    """Passes on each of the mat's events exactly once, and says so when it cannot."""

    def __init__(self) -> None:
        self._last: State | None = None
        self._ms = 0
        """The mat's time across its restarts. It differs for every report."""
        self._changed_at = 0.0

    def report(self, state: State) -> MatReport | None:
        """None for a state that is older than the last."""
        last = self._last
        events: tuple[MatEvent, ...] | None = ()
        gap, passed = None, 0
        if last and len(state.balls) != len(last.balls):
            gap = Gap.UNHEARD
        elif last and state.boot != last.boot:
            gap = Gap.RESTART  # a boot's first events are no play: they tell of the balls that the mat found
        elif last:
            if (state.events, state.ms) < (last.events, last.ms):
                return None
            events, passed = _events_since(last, state), state.ms - last.ms
            gap = Gap.UNHEARD if events is None else None
        self._last, self._ms = state, self._ms + max(passed, 1)
        t = self._ms / 1000
        if events or gap:
            self._changed_at = t
        return MatReport(t, tuple(state.balls), events or (), _doubts(state), gap)

    def commands(self, feedback: Iterable[object]) -> list[Correct]:
        """A count from before the mat's latest event is out of date. The referee gives another when it has heard."""
        if (state := self._last) is None:
            return []
        counts = [one for one in feedback if isinstance(one, TrueCount) and one.t >= self._changed_at]
        return [Correct(state.boot, state.events, count.slot, count.balls) for count in counts]


def _doubts(state: State) -> tuple[Doubt, ...]:
    return tuple(Doubt(one.number, tuple(one.slots), one.kind == "landing", one.counted) for one in state.doubts)


def _events_since(last: State, state: State) -> tuple[MatEvent, ...] | None:
    """None if they can no longer be told."""
    if (count := state.events - last.events) > len(state.recent):
        return None
    signs, known = state.recent[len(state.recent) - count :], {doubt.number for doubt in last.doubts}
    doubts, doubted = [doubt for doubt in _doubts(state) if doubt.number not in known], signs.count(Change.DOUBTED)
    if doubted > len(doubts):  # one that came and went unheard took with it which of the events were guesses
        return None
    raised = iter(doubts[len(doubts) - doubted :])
    return tuple(
        MatEvent(Change(sign[0]), int(sign[1:]) if sign[1:] else None, next(raised) if sign == Change.DOUBTED else None)
        for sign in signs
    )
