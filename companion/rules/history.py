"""The lines that count, each with the state that it led to. Steps link backwards, so histories share their past."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Literal

from companion.rules.clock import Clock
from companion.rules.fields import Line
from companion.rules.games import Game, State
from companion.rules.ranking import in_order
from companion.rules.verdicts import Event, Illegal

Status = Literal["playing", "paused", "abandoned", "over"]

_HALTS: dict[str, Status | None] = {"pause": "paused", "abandon": "abandoned", "resume": None}
_ALWAYS_OPEN = ("foul", "slip", "position", "retire")
_PLAY = ("roll", "move", "shift", "reveal")
"""The actions with which a turn can end."""


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    game: Game = field(repr=False)
    index: int
    """The line's place in the log. The step before the first action has -1, and the header for its line."""
    line: Line
    """As it counts now, after any correction."""
    state: State
    halt: Status | None = None
    previous: "Step | None" = field(default=None, repr=False)
    clock: Clock | None = None
    """Under a time limit."""
    timed_out: bool = False
    """Whether the match ends here because its time is up."""

    @classmethod
    def first(cls, game: Game, header: Line, state: State) -> "Step":
        minutes = state.setup.switches.minutes
        return cls(game, -1, header, state, clock=Clock(60 * minutes) if minutes else None)

    @property
    def events(self) -> tuple[Event, ...]:
        """Worked out when asked for, since a replay needs only the last."""
        if self.previous is None:
            return ()
        if self.line["do"] == "result":
            return (self.state.outcome(None),)
        if self.line["do"] == "finish":
            return self._stopped("match.finished")
        if self.line["do"] in _HALTS:
            return (Event(f"match.{self.halt or 'resumed'}"),)
        before = self.previous.state
        if self.timed_out:
            played = self.game.events(before, self.line, self.game.play(before, self.line))
            return *played, *self._stopped("match.time_up")
        events = tuple(self.game.events(before, self.line, self.state))
        ran_out = self.is_last_round and not self.previous.is_last_round and not self.state.over
        return (*events, Event("match.last_round", self.game.ENDS[1])) if ran_out else events

    def _stopped(self, code: str) -> tuple[Event, ...]:
        """A winner who was known already, under `play_on`, does not win a second time."""
        assert self.previous
        why = Event(code, self.game.ENDS[1])
        return (why,) if self.previous.state.places else (why, self.state.outcome(why.rule))

    @property
    def is_last_round(self) -> bool:
        return self.clock is not None and not self.clock.seconds_left

    @property
    def status(self) -> Status:
        return "over" if self.state.over else self.halt or "playing"

    def json(self) -> dict[str, Any]:
        return {"index": self.index, "line": self.line, "events": [event.json() for event in self.events]}

    def backwards(self) -> Iterator["Step"]:
        """This action and those before it."""
        step = self
        while step.previous is not None:
            yield step
            step = step.previous

    def then(self, index: int, line: Line) -> "Step":
        """Raises `Illegal`."""
        verb, state, halt = line["do"], self.state, self.halt
        if verb == "result":
            state, halt = _declared(state, line), None
        elif verb == "finish":
            self._check_not_over()
            state, halt = state.stopped(), None
        elif verb in _HALTS:
            halt = self._halted(_HALTS[verb])
        elif halt and verb not in _ALWAYS_OPEN and not state.over:
            raise self.out_of_order("match.refused.resume_first")
        else:
            state = self.game.play(state, line)
        clock = self.clock and self.clock.at(line, running=self.status == "playing")
        # The round in which the time runs out is played to its end, so that everybody has had as many turns.
        timed_out = self.is_last_round and verb in _PLAY and not state.over and state.turn < self.state.turn
        return Step(self.game, index, line, state.stopped() if timed_out else state, halt, self, clock, timed_out)

    def out_of_order(self, code: str, params: Mapping[str, Any] | None = None) -> Illegal:
        """Keeping the log has no rule of its own, so its refusals name L0 or B0."""
        return Illegal(self.game.RULES[0], code, params)

    def _check_not_over(self) -> None:
        if self.state.over:
            raise Illegal.of(self.state.too_late(self.game.RULES[0]))

    def _halted(self, halt: Status | None) -> Status | None:
        self._check_not_over()
        if halt == self.halt or (halt and self.halt == "abandoned"):
            raise self.out_of_order("match.refused.resume_first" if halt else "match.refused.not_paused")
        return halt


def _declared(state: State, result: Line) -> State:
    if ranks := result.get("ranks"):
        return state.settled(*in_order({player: -rank for player, rank in enumerate(ranks)}))
    return state.settled(tuple(result.get("places") or [result["winner"]]))


def corrected(last: Step, index: int, replacement: Line | None) -> tuple[Step, int]:
    """Rule again with one line replaced or left out. Returns the new last step, and how many later lines are dropped.

    Play stops at the first later line that no longer fits: those after it were played in a position that never was.
    """
    later = list(takewhile(lambda step: step.index >= index, last.backwards()))
    wrong = later.pop() if later else last
    if wrong.index != index or wrong.previous is None:
        raise last.out_of_order("match.refused.no_such_line")
    step, refit = wrong.previous, last.game.refitter()
    if replacement is not None:
        step = step.then(index, {"t": wrong.line["t"], **replacement} if "t" in wrong.line else replacement)
    for kept, old in enumerate(reversed(later)):
        try:
            if line := refit(step.state, old.line):
                step = step.then(old.index, line)
        except Illegal:
            return step, len(later) - kept
    return step, 0
