"""One match and its referee, driven by events. The live table, `track` and `replay` all go through here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.files.tidy import tidy
from companion.referee.calls import Choice, Decision, Referee
from companion.rules import Line, Match, Refusal


@dataclass(frozen=True)
class RefereeKind:
    """How a game's referee describes itself."""

    game: str
    sees: Mapping[str, type]
    """Its kinds of observation, by the name that a recording gives them. The first to come brings the referee."""
    make: Callable[[Match], Referee[Any]]


def kind_for(kinds: Iterable[RefereeKind], match: Match, seen: object) -> RefereeKind | None:
    return next((kind for kind in kinds if kind.game == match.game and isinstance(seen, (*kind.sees.values(),))), None)


@dataclass(frozen=True)
class Observed:
    t: float | None
    """What the lines that follow from an event are stamped with: seconds into the match."""
    seen: object


@dataclass(frozen=True)
class Answered:
    t: float | None
    choice: Choice


@dataclass(frozen=True)
class Followed:
    """The referee is shown the lines that others have written."""

    t: float | None


Event = Observed | Answered | Followed


class Refereeing:
    def __init__(self, match: Match, referee: Referee[Any]) -> None:
        self.match = match
        """Whoever adds a line of their own sets this, and then gives a `Followed`."""
        self.decision = Decision()
        self._referee = referee

    def take(self, event: Event, **marks: object) -> list[tuple[Line, Match]]:
        """The lines to write, each with the match after it. They are joined, so that one Undo takes back them all."""
        self.decision = self._ask(event)
        stamp = marks if event.t is None else {"t": event.t, **marks}
        steps: list[tuple[Line, Match]] = []
        match = self.match
        for given in self.decision.lines:
            line = {**tidy({**given, "joined": given.get("joined", True)} if steps else given), **stamp}
            outcome = match.apply(line)
            if isinstance(outcome, Refusal):
                raise ValueError(f"the referee's line {line} breaks rule {outcome.rule}")
            steps.append((line, match := outcome))
            if match.last.timed_out:  # which the referee cannot foresee, as it has no clock
                self.match = match
                self.decision = self._ask(Followed(event.t))
                break
        self.match = match
        return steps

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.decision.call.choices if self.decision.call else ()

    def _ask(self, event: Event) -> Decision:
        match event:
            case Observed(seen=seen):
                return self._referee.observe(self.match, seen)
            case Answered(choice=choice):
                return self._referee.answer(self.match, self.choices.index(choice))
            case Followed():
                return self._referee.follow(self.match)
