"""What the table does with a header or an action from a page or a script: each acts once, and only if it is fresh."""

import secrets
import time
from datetime import UTC, datetime
from typing import NamedTuple

from companion.files import Cause, Unusable
from companion.files.matchfile import begin, started_at, timestamp, well_formed
from companion.files.tidy import is_header, tidy
from companion.log.lineups import identified
from companion.rules import Line, Match, Refusal
from companion.table.scorebook import Scorebook

_DOUBLE_TAP = 10  # seconds


class Verdict(NamedTuple):
    match: Match
    refusal: Refusal | None = None


def seconds_into(match: Match) -> float | None:
    """A line's `t` if it were written now. None if nobody knows when the match began."""
    started = started_at(match.header)
    return round(max(0.0, (datetime.now(UTC) - started).total_seconds()), 2) if started else None


def _forced_move(tap: Line, match: Match) -> list[tuple[Line, Match]]:
    """Under `auto_move`, the only move that a tapped roll allows. Whoever is learning to count makes their own."""
    if not (match.game == "ludo" and match.header.get("auto_move") is True):
        return []
    state = match.ludo
    if (tap["do"], tap.get("source")) != ("roll", "tap") or len(state.legal) != 1 or state.turn in state.setup.learners:
        return []
    step, to = state.legal[0]
    stamps: Line = {name: tap[name] for name in ("source", "t") if name in tap}
    move: Line = {"do": "move", "player": state.turn, "from": step, "to": to, **stamps, "joined": True}
    return [(move, match.record(move))]


class Taps:
    def __init__(self, book: Scorebook) -> None:
        self._book = book
        self._counted_header: tuple[object, float] | None = None
        """The last action, and when it came, if its `after` counted the header."""

    def start(self, header: Line, key: str | None) -> Match:
        if key is not None and (match_id := self._book.log.started_by(key)):
            return Match.start(self._book.match(match_id).header)
        header = tidy(header)
        header.pop("recorded", None)
        header["id"] = header.get("id") or secrets.token_hex(8)
        header.setdefault("started", timestamp(datetime.now(UTC)))
        match = begin(identified(self._book.log, begin(header).header))
        self._book.start(match, key)
        return match

    def act(self, match_id: str, line: Line, after: int | None, key: str | None) -> Verdict:
        match = self._book.match(match_id)
        if key is not None and (length := self._book.log.reached_by(match_id, key)):
            return Verdict(match if length == match.length else Match.replay(match.header, match.lines[:length]))
        if is_header(line):
            raise Unusable(Cause("cause.malformed", 'an action may not have "game", which starts a match'))
        line = tidy(line)
        sent = match_id, after, key, line
        if "source" in line and "t" not in line and (t := seconds_into(match)) is not None:
            line = {**line, "t": t}
        with well_formed():
            outcome = match.apply(line)
        if after is not None and (self._is_repeat(sent) or after not in (match.length, match.length + 1)):
            return Verdict(match, match.last.out_of_order("table.stale").refusal)
        if isinstance(outcome, Refusal):
            return Verdict(match, outcome)
        steps = [(line, outcome), *_forced_move(line, outcome)]
        self._book.write(steps, key)
        self._counted_header = (sent, time.monotonic()) if after == match.length + 1 else None
        return Verdict(steps[-1][1])

    def _is_repeat(self, sent: object) -> bool:
        """The double tap of a sender who counts the header would pass for a fresh action of one who does not."""
        last, when = self._counted_header or (None, 0)
        if last != sent or time.monotonic() - when > _DOUBLE_TAP:
            self._counted_header = None
        return self._counted_header is not None
