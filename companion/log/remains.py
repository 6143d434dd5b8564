"""What can still be read of a log that may be damaged anywhere."""

import json
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.log.database import SMALLEST, explaining
from companion.log.schema import migrate

Row = dict[str, Any]

_NOT_DAMAGE = ("SQLITE_FULL", "SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR_SHM", "SQLITE_NOMEM", "SQLITE_READONLY")
"""After these the same rows may well be read another time, so they must not be given up."""

_PAGE_COUNT = slice(28, 32)
"""In the file's header."""

# What is known of a match lies in two tables and two indexes, and so on four different pages.
_MATCH_ROWS = "SELECT * FROM matches ORDER BY number {}"
_SUMMARIES = "SELECT match AS number, game, started, moment, lines, ranks FROM summaries ORDER BY match {}"
_IDS = "SELECT number, id FROM matches INDEXED BY sqlite_autoindex_matches_1 ORDER BY id {}"
_TOUCHES = "SELECT number, deleted, touched FROM matches INDEXED BY matches_by_touch ORDER BY deleted {0}, touched {0}"


def decoded(text: object, kind: type) -> Any:
    """Stored JSON of this type, or None."""
    try:
        return value if isinstance(text, str) and isinstance(value := json.loads(text), kind) else None
    except ValueError:
        return None


def _text(stored: bytes) -> str | None:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return None


def with_new_schema(path: Path, copy: Path) -> Path:
    """A copy with the pages that list the tables taken from a new log. Most logs have their tables where that has."""
    with closing(sqlite3.connect(":memory:")) as new:
        migrate(new, 0)
        roots = {root for (root,) in new.execute("SELECT rootpage FROM sqlite_master")}
        content, (size,) = bytearray(new.serialize()), new.execute("PRAGMA page_size").fetchone()
    content[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the file's size
    shutil.copyfile(path, copy)
    with copy.open("r+b") as file:
        for start in range(0, len(content), size):
            if start // size + 1 not in roots:
                file.seek(start)
                file.write(content[start : start + size])
    return copy


@dataclass
class Trace:
    """As much as one file still says of a match."""

    remains: "Remains"
    number: int
    columns: Row = field(default_factory=dict)

    def lines(self) -> dict[int, Row]:
        rows, _ = self.remains.scan(
            "SELECT number, line, key FROM lines WHERE match = ? ORDER BY number {}", self.number
        )
        return {row["number"]: row for row in rows if decoded(row["line"], dict)}

    def entered(self) -> list[str]:
        rows, whole = self.remains.scan("SELECT turn, entered FROM seats WHERE match = ? ORDER BY turn {}", self.number)
        return [row["entered"] for row in rows] if whole and all(row["entered"] for row in rows) else []


class Remains:
    """It is opened read-only, so that the file stays as it was found."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._usable = path.exists() and path.stat().st_size >= SMALLEST
        with explaining(path):
            self._sqlite = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=ro" if self._usable else ":memory:", uri=True
            )
        self._sqlite.row_factory, self._sqlite.text_factory = sqlite3.Row, _text
        self._read("PRAGMA writable_schema = ON")  # lets a file that was cut short be read

    def close(self) -> None:
        self._sqlite.close()

    def _read(self, sql: str, *values: object) -> tuple[list[Row], bool]:
        rows: list[Row] = []
        with explaining(self._path):
            try:
                for row in self._sqlite.execute(sql, values):
                    rows.append(dict(row))
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                    raise
                return rows, False
        return rows, True

    def lacks_schema(self) -> bool:
        return self._usable and not self._read("SELECT * FROM sqlite_master")[1]

    def scan(self, sql: str, *values: object) -> tuple[list[Row], bool]:
        """The rows before the first damage and after the last, and whether there was none. `{}` is the direction."""
        rows, whole = self._read(sql.format("ASC"), *values)
        return (rows, True) if whole else (rows + self._read(sql.format("DESC"), *values)[0][::-1], False)

    def matches(self) -> tuple[dict[str, Trace], int, bool]:
        """Each match by its id; how many more left no id; and whether it is certain that there were no others."""
        scans = [self.scan(sql) for sql in (_IDS, _TOUCHES, _SUMMARIES, _MATCH_ROWS)]
        found: dict[int, Row] = defaultdict(dict)
        for row in (row for rows, _ in scans for row in rows if type(row["number"]) is int):
            found[row["number"]] |= row
        traces = {}
        for number, columns in sorted(found.items()):
            for sql, column in ((_MATCH_ROWS, "header"), (_SUMMARIES, "moment")):
                if column not in columns:  # it may lie between two damaged pages
                    alone = f"SELECT * FROM ({sql.format('')}) WHERE number = ?"
                    columns |= next(iter(self._read(alone, number)[0]), {})
            if match_id := columns.get("id") or (columns.get("moment") or "").partition(" ")[2]:
                traces[match_id] = Trace(self, number, columns)
        return traces, len(found) - len(traces), any(whole for _, whole in scans)
