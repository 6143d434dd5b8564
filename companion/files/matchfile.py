"""The match file: JSON Lines, in which a header starts each match."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from companion.files import limits
from companion.files.jsonl import dump, parse_object
from companion.files.text import Source, name_of, numbered_lines
from companion.files.tidy import tidy
from companion.files.unusable import Cause, TooLarge, Unusable, blaming, wrong_field
from companion.languages import say
from companion.rules import Line, Malformed, Match, Refusal

ID_PATTERN = r"^(?!\.\.?$)[^/\\\x00-\x1f]{1,128}$"
"""An id has to fit in a route."""

_ONE_TO_A_LINE = "a match file has one whole JSON object on each line, and no list round them"
_HEADER_FIRST = 'a match file starts with a header, a line that names the "game"'


class RefusedLine(Unusable):
    """A well-formed match that breaks the rules."""


@contextmanager
def well_formed() -> Iterator[None]:
    """What the rules cannot read is unusable input."""
    try:
        yield
    except Malformed as error:
        raise Unusable(Cause(error.code, str(error), **error.params)) from None


def ruling(match: Match, refusal: Refusal | None = None) -> dict[str, Any]:
    if refusal is None:
        return {"ok": True, **match.ruling()}
    return {"ok": False, **match.ruling(), **refusal.json(), "message": say(refusal.code, refusal.params)}


def refused(refusal: Refusal) -> Cause:
    return Cause("cause.refused", number=refusal.rule, cause=say(refusal.code, refusal.params), because=refusal.json())


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def started_at(header: Line) -> datetime | None:
    if (started := header.get("started")) is None:
        return None
    try:
        moment = datetime.fromisoformat(started)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC)
    except (TypeError, ValueError, OverflowError):
        raise Unusable(wrong_field("started", started, 'null or a time like "2031-05-17T18:30:00Z"')) from None


def begin(header: Line) -> Match:
    """A match from a tidy header, whose fields for the log are checked too."""
    if (match_id := header.get("id")) is not None and not (
        type(match_id) is str and re.fullmatch(ID_PATTERN, match_id)
    ):
        raise Unusable(wrong_field("id", match_id, "a text of 1 to 128 characters with no slash"))
    started_at(header)
    with well_formed():
        return Match.start(header)


def check_size(lines: int, characters: int) -> None:
    if lines > limits.MATCH_LINES:
        raise TooLarge(Cause("cause.match_too_long", limit=limits.MATCH_LINES))
    if characters > limits.MATCH_SIZE:
        raise TooLarge(Cause("cause.match_too_large", limit=limits.MATCH_SIZE))


def _read_lines(source: Source) -> Iterator[tuple[int, Line]]:
    """Each line's number, and the line made tidy. The first is a header."""
    number, lines, characters = 0, None, 0
    for number, text in numbered_lines(source):
        try:
            if text in ("{", "["):
                raise Unusable(Cause("cause.not_match_file", _ONE_TO_A_LINE))
            line = tidy(parse_object(text))
            if "game" in line:
                lines = characters = 0
            elif lines is None:
                raise Unusable(Cause("cause.not_match_file", _HEADER_FIRST))
            else:
                lines, characters = lines + 1, characters + len(text)
                check_size(lines, characters)
        except Unusable as error:
            raise type(error)(error.cause, name_of(source), number) from None
        yield number, line
    if not number:
        raise Unusable(Cause("cause.empty_file"), name_of(source))


def first_header(source: Source) -> tuple[int, Line]:
    """With the number of its line. The rest of the file is not read."""
    return next(_read_lines(source))


def rule_on(source: Source) -> Iterator[Match]:
    """The match after each line of the file. A refused line changes nothing, and is in `Match.refusal`."""
    match = None
    for number, line in _read_lines(source):
        with blaming(name_of(source), number), well_formed():
            match = begin(line) if match is None or "game" in line else match.record(line)
        yield match


@dataclass
class _Written:
    """One match as the file has it."""

    number: int
    header: Line
    actions: list[tuple[int, Line]] = field(default_factory=list)

    def _content_id(self) -> str:
        content = json.dumps([self.header, *(line for _, line in self.actions)], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def played(self) -> Match:
        header = {
            **self.header,
            "id": self.header.get("id") or self._content_id(),
            "started": self.header.get("started"),
        }
        recorded = header.pop("recorded", None)
        match = begin(header)
        if recorded is not None:
            return self._as_recorded(match.header, recorded)
        for number, line in self.actions:
            try:
                outcome = match.apply(line)
            except Malformed as error:
                raise Unusable(Cause(error.code, str(error), **error.params), line=number) from None
            if isinstance(outcome, Refusal):
                raise RefusedLine(refused(outcome), line=number)
            match = outcome
        return match

    def _as_recorded(self, header: Line, recorded: object) -> Match:
        """A match that was played under rules since corrected is taken as it stands."""
        choices = [{"winner": winner} for winner in (None, *range(len(header["players"])))]
        if recorded not in choices:
            raise Unusable(wrong_field("recorded", recorded, f"the winner, as in {dump(choices[1])}"))
        return Match.replay(header, (line for _, line in self.actions), choices[choices.index(recorded)]["winner"])


def read_matches(source: Source) -> Iterator[tuple[int, Match]]:
    """Each match with the number of its header's line, ready for the log. A refused line raises `RefusedLine`."""

    def finish(written: _Written) -> tuple[int, Match]:
        with blaming(name_of(source), written.number):
            return written.number, written.played()

    lines = _read_lines(source)
    written = _Written(*next(lines))
    for number, line in lines:
        if "game" in line:
            yield finish(written)
            written = _Written(number, line)
        else:
            written.actions.append((number, line))
    yield finish(written)
