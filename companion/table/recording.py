"""The recording: all that a match's referee was given, as JSON Lines. docs/recording.md describes the format."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from companion.files import Unusable
from companion.files.jsonl import check_format, parse_object
from companion.files.shapes import fault
from companion.files.text import numbered_lines
from companion.files.unusable import blaming, quoted
from companion.rules import Line
from companion.table.refereeing import Answered, Event, Followed, Observed, RefereeKind

FORMAT = 1

_FOREIGN = "this is not a recording; `companion track --record` writes one, and a report's ZIP file holds one"
_CUT = "the recording is cut short; copy the whole file again"


@dataclass(frozen=True)
class Opening:
    header: Line
    unattended: bool = False
    """Nobody was there to ask, so each question gets its likeliest answer."""


@dataclass(frozen=True)
class Logged:
    """A line that is taken as it stands: a tap, or one from a stretch of the match that was not recorded."""

    line: Line


@dataclass(frozen=True)
class Restarted:
    """The next observation goes to a new referee, which knows only the log."""


@dataclass(frozen=True)
class Ended:
    """Tells a whole recording from one that is cut short."""


Entry = Event | Logged | Restarted | Ended

_ENTRIES: Mapping[str, type] = {
    "line": Logged,
    "follow": Followed,
    "answer": Answered,
    "restart": Restarted,
    "end": Ended,
}
_adapter = cache(TypeAdapter)


def opening_line(opening: Opening) -> bytes:
    return json_line({"recording": FORMAT, "release": version("table-companion"), **vars(opening)})


def json_line(fields: object) -> bytes:
    """In ASCII, so that no cut goes through a letter."""
    return to_json(fields, ensure_ascii=True, inf_nan_mode="strings") + b"\n"


def _shaped(shape: Any, value: object) -> Any:
    try:
        return _adapter(shape).validate_python(value)
    except ValidationError as error:
        raise fault(error.errors()[0]) from None


class Codec:
    """Entries to lines and back. An observation is written field by field, whatever its fields are."""

    def __init__(self, kinds: Iterable[RefereeKind]) -> None:
        self._observations = {name: shape for kind in kinds for name, shape in kind.sees.items()}
        self._names = {shape: name for name, shape in {**self._observations, **_ENTRIES}.items()}

    def line(self, entry: Entry) -> bytes:
        return json_line({"is": self._names[type(entry.seen if isinstance(entry, Observed) else entry)], **vars(entry)})

    def read(self, path: Path) -> tuple[Opening, Iterator[tuple[int, Entry]]]:
        """The entries come with the numbers of their lines. If the file is cut short, they end in `Unusable`."""
        lines = numbered_lines(path)
        with blaming(path):
            return _opening(lines), self._entries(path, lines)

    def _entries(self, path: Path, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, Entry]]:
        for number, text in lines:
            with blaming(path, number):
                entry = self._entry(_parsed(text, lines))
            if isinstance(entry, Ended):
                if more := next(lines, None):
                    raise Unusable("the recording goes on after its end", path, more[0])
                return
            yield number, entry
        raise Unusable(_CUT, path)

    def _entry(self, fields: dict[str, Any]) -> Entry:
        name = fields.get("is")
        if name not in (*_ENTRIES, *self._observations):
            raise Unusable(f'"is" must name a kind of entry, not {quoted(name)}')
        entry: Entry = _shaped(_ENTRIES.get(name, Observed), fields)
        if isinstance(entry, Observed):
            return Observed(entry.t, _shaped(self._observations[name], entry.seen))
        return entry


def _parsed(text: str, rest: Iterator[tuple[int, str]]) -> dict[str, Any]:
    """A last line that is no JSON was cut."""
    try:
        return parse_object(text)
    except Unusable:
        if next(rest, None) is None:
            raise Unusable(_CUT) from None
        raise


def _opening(lines: Iterator[tuple[int, str]]) -> Opening:
    try:
        _, text = next(lines)
    except StopIteration:
        raise Unusable("the file is empty") from None
    except Unusable as error:
        raise error if isinstance(error.__cause__, OSError) else Unusable(_FOREIGN) from None
    if '"recording"' not in text or "recording" not in (fields := _parsed(text, lines)):
        raise Unusable(_FOREIGN)
    check_format(fields["recording"], FORMAT, "recording")
    opening: Opening = _shaped(Opening, fields)
    return opening
