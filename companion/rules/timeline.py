"""Undo, redo and corrections: which of a match's possible histories is the one in force.

Nothing here changes once it is made. The classes are not frozen only because that doubles the cost of making them.
"""

from dataclasses import dataclass
from itertools import islice

from companion.rules.fields import Line
from companion.rules.history import Step, corrected
from companion.rules.verdicts import Event, Illegal, naming

LONGEST_REACH = 5_000
MOST_REWORK = 200_000
"""How far back one line may point, and all of a match's lines together. These keep time and memory linear."""

_ASIDES = ("foul", "slip", "pause", "resume", "retire")
MOST_ASIDES = 100
"""How many of those may lie between a move and its taking back."""

Outcome = tuple["Timeline", tuple[Event, ...] | None]
"""With what a rewrite did. None stands for the events of the new last step."""


@dataclass(slots=True, eq=False, repr=False)
class _Version:
    """The history as one line left it."""

    index: int
    last: Step
    before_line: "_Version | None" = None
    before_batch: "_Version | None" = None
    """Differs from `before_line` for a `joined` line."""


@dataclass(slots=True, eq=False, repr=False)
class _Undone:
    version: _Version
    earlier: "_Undone | None"


@dataclass(slots=True, eq=False, repr=False)
class Timeline:
    _now: _Version
    _batch: _Version
    """What was in force before the latest run of joined lines began."""
    _undone: _Undone | None = None
    _rework: int = 0

    @classmethod
    def starting(cls, step: Step) -> "Timeline":
        first = _Version(step.index, step)
        return cls(first, first)

    @property
    def last(self) -> Step:
        return self._now.last

    def rewrites(self) -> list[str]:
        """Which of the verbs that rewrite are open."""
        verbs = {
            "undo": self._now.before_batch,
            "redo": self._undone,
            "correct": self.last.previous,
            "take_back": self._last_move(),
        }
        return [verb for verb, target in verbs.items() if target]

    def then(self, index: int, line: Line) -> Outcome:
        """Raises `Illegal`."""
        batch = self._batch if line.get("joined") else self._now
        match line["do"]:
            case "undo" if line.get("line") is None:
                version = self._now.before_batch or self._now
                return self._back_to(version, version, self._rework)
            case "undo":
                rework = self._reaching(index - line["line"])
                return self._back_to(self._before(line["line"]), batch, rework)
            case "redo":
                return self._redo()
            case "correct":
                rework = self._reaching(index - line["line"])
                last, dropped = corrected(self.last, line["line"], line["with"])
                events = [Event("match.corrected", None, {"line": line["line"]})]
                events += [Event("match.dropped", None, {"count": dropped})] if dropped else []
                return self._with(index, last, batch, rework), tuple(events)
            case "take_back":
                move, params = self._last_move(), naming(self.last.state.names, line["player"])
                if move is None or move.line["player"] != line["player"]:
                    raise Illegal("L11", "ludo.refused.too_late", params)
                last, _ = corrected(self.last, move.index, None)
                return self._with(index, last, batch, self._rework), (Event("ludo.took_back", "L11", params),)
        return self._with(index, self._now.last.then(index, line), batch, self._rework), None

    def _with(self, index: int, last: Step, batch: _Version, rework: int) -> "Timeline":
        return Timeline(_Version(index, last, self._now, batch), batch, None, rework)

    def _before(self, index: int) -> _Version:
        version = self._now
        while version.before_line is not None and version.index >= index:
            version = version.before_line
        return version

    def _back_to(self, version: _Version, batch: _Version, rework: int) -> Outcome:
        if version is self._now:
            raise self.last.out_of_order("match.refused.nothing_to_undo")
        return Timeline(version, batch, _Undone(self._now, self._undone), rework), (Event("match.undone"),)

    def _redo(self) -> Outcome:
        if self._undone is None:
            raise self.last.out_of_order("match.refused.nothing_to_redo")
        version = self._undone.version
        return Timeline(version, version, self._undone.earlier, self._rework), (Event("match.redone"),)

    def _reaching(self, lines: int) -> int:
        if lines > min(LONGEST_REACH, MOST_REWORK - self._rework):
            raise self.last.out_of_order("match.refused.too_much_rework")
        return self._rework + lines

    def _last_move(self) -> Step | None:
        """The move that L11 still lets its player take back."""
        latest = islice(self.last.backwards(), MOST_ASIDES)
        step = next((one for one in latest if one.line["do"] not in _ASIDES), None)
        is_move = step and step.line["do"] == "move" and step.line["player"] not in self.last.state.left
        return step if is_move and self.last.halt is None else None
