"""A match: a header, an append-only log of lines, and what they add up to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

from companion.rules.bakugan.state import BakuganState
from companion.rules.fields import Line
from companion.rules.games import GAMES, Game, State, check_action, public, read_header
from companion.rules.history import Status, Step
from companion.rules.ludo.state import LudoState
from companion.rules.timeline import Timeline
from companion.rules.verdicts import Event, Illegal, Malformed, Refusal, naming

RECENT = 30
"""How many of the latest steps a view lists."""


@dataclass(slots=True, eq=False, repr=False)
class _Entry:
    line: Line
    refusal: Refusal | None
    previous: "_Entry | None"


@dataclass(frozen=True, eq=False)
class Match:
    header: Line
    """With the switches in force and every default spelt out."""
    _timeline: Timeline = field(repr=False)
    _log: _Entry | None = field(default=None, repr=False)
    length: int = 0
    """`len(lines)`, without building them."""
    _events: tuple[Event, ...] | None = None
    refusals: int = 0
    """How many of the lines were kept though refused."""

    @classmethod
    def start(cls, header: Line) -> "Match":
        """Raises `Malformed`."""
        header, state = read_header(header)
        return cls(header, Timeline.starting(Step.first(GAMES[header["game"]], header, state)))

    @classmethod
    def replay(cls, header: Line, lines: Iterable[Line], winner: int | None = None) -> "Match":
        """Open a stored match whole. If any line is now refused, the `winner` on record stands."""
        match = cls.start(header)
        for line in lines:
            try:
                match = match.record(line)
            except Malformed:
                match = match._keeping(line, match.last.out_of_order("match.refused.unreadable").refusal)
        if match.refusals and winner is not None and winner != match.winner:
            timeline = match._timeline.then(match.length - 1, {"do": "result", "winner": winner})[0]
            return cls(match.header, timeline, match._log, match.length, (), match.refusals)
        return match

    def apply(self, line: Line) -> "Match | Refusal":
        """The match with one more line, or why it may not have it. Raises `Malformed`."""
        check_action(self.header, line)
        line = dict(line)
        try:
            timeline, events = self._timeline.then(self.length, line)
        except Illegal as illegal:
            return illegal.refusal
        return Match(self.header, timeline, _Entry(line, None, self._log), self.length + 1, events, self.refusals)

    def record(self, line: Line) -> "Match":
        """As `apply`, but a refused line stays in the log, changing nothing, so that later lines keep their index."""
        outcome = self.apply(line)
        return self._keeping(line, outcome) if isinstance(outcome, Refusal) else outcome

    def _keeping(self, line: Line, refusal: Refusal) -> "Match":
        log = _Entry(line, refusal, self._log)
        return Match(self.header, self._timeline, log, self.length + 1, (), self.refusals + 1)

    @property
    def game(self) -> str:
        return str(self.header["game"])

    @property
    def _game(self) -> Game:
        return self.last.game

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last line did."""
        return self.last.events if self._events is None else self._events

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Every action as it was written: those undone too, and the undos."""
        return tuple(entry.line for entry in self._entries())

    @property
    def refusal(self) -> Refusal | None:
        """Why the last line was refused, if it was."""
        return self._log.refusal if self._log else None

    @cached_property
    def refused(self) -> dict[int, Refusal]:
        """The lines that were kept though refused, by index."""
        entries = self._entries() if self.refusals else ()
        return {index: entry.refusal for index, entry in enumerate(entries) if entry.refusal}

    def _entries(self) -> Iterator[_Entry]:
        entries, entry = [], self._log
        while entry is not None:
            entries.append(entry)
            entry = entry.previous
        return reversed(entries)

    @property
    def last(self) -> Step:
        """The latest step that counts; `last.backwards()` walks the history without building it."""
        return self._timeline.last

    @cached_property
    def history(self) -> tuple[Step, ...]:
        """The actions that count, in order: none that was undone, and corrected ones as corrected."""
        return tuple(self.last.backwards())[::-1]

    @property
    def state(self) -> State:
        return self._timeline.last.state

    @property
    def ludo(self) -> LudoState:
        state = self.state
        assert isinstance(state, LudoState)
        return state

    @property
    def bakugan(self) -> BakuganState:
        state = self.state
        assert isinstance(state, BakuganState)
        return state

    @property
    def status(self) -> Status:
        return self.last.status

    @property
    def winner(self) -> int | None:
        """Known before the match is over when the others play on for places. None after a draw."""
        return self.state.winner

    @property
    def prompt(self) -> Event:
        """Who does what next."""
        if self.status == "playing":
            return self._game.prompt(self.state)
        if self.status == "over" and self.winner is None:
            return Event("match.next.drawn")
        params = {} if self.winner is None else naming(self.state.names, self.winner)
        return Event(f"match.next.{self.status}", None, params)

    @property
    def actions(self) -> list[str]:
        """The verbs that are open now."""
        verbs = {
            "playing": [*self._game.actions(self.state), "pause", "abandon", "retire", "finish"],
            "paused": ["resume", "abandon", "retire", "finish"],
            "abandoned": ["resume", "retire", "finish"],
            "over": [],
        }[self.status]
        return [*verbs, "position", *self._timeline.rewrites()]

    def ruling(self) -> dict[str, Any]:
        """The state's part of a ruling."""
        state = self.state
        ruling = {"turn": state.turn, "winner": self.winner, **self._game.ruling(state)}
        return (
            ruling | ({"left": list(state.left)} if state.left else {}) | ({"ranks": state.ranks} if state.over else {})
        )

    def view(self) -> dict[str, Any]:
        """All that a page shows and offers, as JSON."""
        recent = islice(self.last.backwards(), RECENT)
        return {
            **self.snapshot(),
            "lines": self.length,
            "events": [event.json() for event in self.events],
            "recent": [{**step.json(), "line": public(self.header, step.line)} for step in recent],
        }

    def snapshot(self) -> dict[str, Any]:
        """The view without the story of how it came about, which is most of the work."""
        actions = self.actions
        return {
            "game": self.game,
            "header": self.header,
            "status": self.status,
            "places": list(self.state.places),
            "ranks": self.state.ranks,
            "left": list(self.state.left),
            "clock": self.last.clock and self.last.clock._asdict(),
            "next": self.prompt.json(),
            "actions": actions,
            "can_undo": "undo" in actions,
            "can_redo": "redo" in actions,
            "refused": [{"line": index, **refusal.json()} for index, refusal in self.refused.items()],
            **self.ruling(),
            **self._game.view(self.state, _since_last_roll(list(islice(self.last.backwards(), RECENT)))),
        }


def _since_last_roll(recent: list[Step]) -> list[Line]:
    """Newest first. Nothing from before a position was set, or a player left, is worth drawing."""
    lines = list(takewhile(lambda line: line["do"] not in ("position", "retire"), (step.line for step in recent)))
    verbs = [line["do"] for line in lines]
    return lines[: verbs.index("roll") + 1] if "roll" in verbs else lines
