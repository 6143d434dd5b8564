"""Matches in and out, the same from the command and from the page."""

from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import NamedTuple

from companion.files.matchfile import read_matches
from companion.files.text import Source, name_of
from companion.files.unusable import Cause, Unusable, blaming, wrong_field
from companion.history import bgstats, spreadsheet, statistics
from companion.history.backup import is_backup
from companion.log import Log


class Format(NamedTuple):
    write: Callable[[Log, str | None], Generator[str, None, None]]
    """Gives the text of one match, or of all."""
    suffix: str
    media_type: str
    catch_up: Callable[[Log], None] = lambda _: None


FORMATS = {
    "jsonl": Format(Log.export, "jsonl", "application/jsonl"),
    "csv": Format(spreadsheet.export, "csv", "text/csv", Log.count_the_rest),
    "bgstats": Format(bgstats.export, "bgsplay", "application/octet-stream"),
}


def format_named(name: str) -> Format:
    if not (found := FORMATS.get(name.strip().lower())):
        raise Unusable(wrong_field("format", name, f"one of {', '.join(FORMATS)}"))
    return found


def import_files(log: Log, files: Iterable[Source]) -> list[dict[str, str]]:
    """What became of each match. If anything is wrong with any file, nothing is stored."""
    changes = []
    with log.db.writing():
        for file in files:
            if isinstance(file, Path) and file.is_file() and is_backup(file):
                raise Unusable(Cause("cause.is_backup"), file)
            for line, match in read_matches(file):
                with blaming(name_of(file), line):
                    changes.append({"id": match.header["id"], "change": log.put(match)})
                log.set_deleted(match.header["id"], False)
        statistics.catch_up(log)
    return changes
