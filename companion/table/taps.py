"""What the table does with a header or an action from a page or a script: each acts once, and only if it is fresh."""

import secrets
from datetime import UTC, datetime
from typing import NamedTuple

from companion.files import Unusable
from companion.files.matchfile import begin, started_at, timestamp, well_formed
from companion.files.tidy import is_header, tidy
from companion.rules import Line, Match, Refusal
from companion.table.scorebook import Scorebook


class Verdict(NamedTuple):
    match: Match
    refusal: Refusal | None = None


def seconds_into(match: Match) -> float | None:
    """A line's `t` if it were written now. None if nobody knows when the match began."""
    started = started_at(match.header)
    return round(max(0.0, (datetime.now(UTC) - started).total_seconds()), 2) if started else None


class Taps:
    def __init__(self, book: Scorebook) -> None:
        self._book = book
        self._counting_header: set[str] = set()

    def start(self, header: Line, key: str | None) -> Match:
        if key is not None and (match_id := self._book.log.started_by(key)):
            return Match.start(self._book.match(match_id).header)
        header = tidy(header)
        header.pop("recorded", None)
        header["id"] = header.get("id") or secrets.token_hex(8)
        header.setdefault("started", timestamp(datetime.now(UTC)))
        match = begin(header)
        self._book.start(match, key)
        return match

    def act(self, match_id: str, line: Line, after: int | None, key: str | None) -> Verdict:
        match = self._book.match(match_id)
        if key is not None and (length := self._book.log.reached_by(match_id, key)):
            return Verdict(match if length == match.length else Match.replay(match.header, match.lines[:length]))
        if is_header(line):
            raise Unusable('an action may not have "game", which starts a match')
        line = tidy(line)
        if "source" in line and "t" not in line and (t := seconds_into(match)) is not None:
            line = {**line, "t": t}
        with well_formed():
            outcome = match.apply(line)
        if after is not None and self._is_stale(match, after):
            return Verdict(match, match.last.out_of_order("table.stale").refusal)
        if isinstance(outcome, Refusal):
            return Verdict(match, outcome)
        self._book.write([(line, outcome)], key)
        return Verdict(outcome)

    def up_to_date(self, match: Match) -> int:
        """The `after` of an action that is not stale."""
        return match.length + (match.header["id"] in self._counting_header)

    def _is_stale(self, match: Match, after: int) -> bool:
        """A sender that has seen one line more than there are actions counts the header, and is then held to that."""
        if after == match.length + 1:
            self._counting_header.add(match.header["id"])
        return after != self.up_to_date(match)
