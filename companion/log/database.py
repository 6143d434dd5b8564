"""The SQLite file: making and opening it, durable transactions, and its faults in plain words."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.files.folders import locked, write_whole
from companion.files.jsonl import check_format
from companion.files.unusable import Cause, blaming
from companion.log.errors import Damaged, DiskFull, NotSaved, Overtaken
from companion.log.schema import APPLICATION_ID, FORMAT, migrate

FILE_NAME = "log.sqlite3"
SNAPSHOTS = "snapshots"
RESCUE = ".rescue"
"""While this folder is there, the log is not to be used: a rescue is under way, or was cut off."""
SMALLEST = 512  # bytes
WAIT_FOR_OTHER_WRITERS = 10  # seconds


def _explained(error: sqlite3.DatabaseError, path: Path) -> Exception:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return Damaged(path)
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return DiskFull(Cause("cause.disk_full"), path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return NotSaved(Cause("cause.log_busy"), path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return NotSaved(Cause("cause.log_read_only"), path)
    return error


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from None
    except UnicodeDecodeError:  # SQLite quoted a damaged schema
        raise Damaged(path) from None


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=WAIT_FOR_OTHER_WRITERS, isolation_level=None, check_same_thread=False)


def _create(path: Path) -> None:
    """A new log appears whole, so that an empty file always means damage."""
    with blaming(path.parent), locked(path.parent), closing(_connect(":memory:")) as new:
        if not path.exists():
            if any(path.parent.glob(f"{SNAPSHOTS}/*.sqlite3")):
                raise Damaged(path)
            for stale in path.parent.glob(f"{FILE_NAME}-*"):
                stale.unlink()
            migrate(new, 0)
            write_whole(path, new.serialize())


def _copy_in_memory(path: Path) -> sqlite3.Connection:
    """Sharing a log takes a file beside it, for which there may be no room. Then nobody else has it open either."""
    copy = _connect(":memory:")
    try:
        with closing(_connect(path)) as shared:
            shared.backup(copy)
    except sqlite3.OperationalError:
        with closing(_connect(path)) as alone:
            alone.execute("PRAGMA locking_mode = EXCLUSIVE")
            alone.backup(copy)
    return copy


class Database:
    """One connection, for one thread at a time. Any number may be open on the file, in any number of processes."""

    def __init__(self, folder: Path, *, in_memory: bool = False) -> None:
        self.path = folder / FILE_NAME
        with blaming(folder):
            if (folder / RESCUE).exists():
                raise Damaged(self.path)
            if not self.path.exists():
                _create(self.path)
            file = self.path.stat()
        self._inode = file.st_ino
        if file.st_size < SMALLEST:  # which SQLite would take for a new log
            raise Damaged(self.path)
        with explaining(self.path):
            self._sqlite = _copy_in_memory(self.path) if in_memory else _connect(self.path)
        self._sqlite.row_factory = sqlite3.Row
        self._sqlite.text_factory = self._text
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise
        self._data_version = self.value("PRAGMA data_version")

    def _text(self, stored: bytes) -> str:
        try:
            return stored.decode()
        except UnicodeDecodeError:
            raise Damaged(self.path) from None

    def _prepare(self) -> None:
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise Damaged(self.path)
        with blaming(self.path):
            check_format(self.value("PRAGMA user_version"), FORMAT, "log")
        # In WAL mode only FULL syncs each commit, and macOS needs fullfsync for a sync to reach the disk.
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self.run(f"PRAGMA {pragma}")
        # This switch does not wait for others. The log is sound without it, and the next to open tries again.
        with suppress(NotSaved):
            self.run("PRAGMA journal_mode = WAL")

    def upgrade(self, convert: Callable[[], None]) -> None:
        """Brings an older log to this format. `convert` does what SQL cannot."""
        if self.value("PRAGMA user_version") < FORMAT:
            with self.writing(), explaining(self.path):
                migrate(self._sqlite, self.value("PRAGMA user_version"))
                convert()

    def close(self) -> None:
        self._sqlite.close()

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with explaining(self.path):
            return self._sqlite.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def decoded(self, stored: str) -> Any:
        """JSON that was stored here. SQLite has no checksums, so this is where damage inside a row shows."""
        try:
            return json.loads(stored)
        except (TypeError, ValueError):
            raise Damaged(self.path) from None

    def run(self, sql: str, *values: object) -> int:
        """How many rows it changed."""
        with explaining(self.path):
            return self._sqlite.execute(sql, values).rowcount

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with explaining(self.path):
            self._sqlite.executemany(sql, rows)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self._sqlite.in_transaction:
            yield
            return
        self.run(begin)
        try:
            yield
            self.run("COMMIT")
        finally:
            self._sqlite.rollback()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and on disk when the outermost block ends."""
        outermost = not self._sqlite.in_transaction
        with self._transaction("BEGIN IMMEDIATE"):
            if outermost and self.moved():
                raise Overtaken(Cause("cause.log_replaced"))
            yield

    def reading(self) -> AbstractContextManager[None]:
        """One view of the log, whatever others write meanwhile."""
        return self._transaction("BEGIN")

    def check(self) -> None:
        """Reads the whole log, and raises `Damaged` for damage that play has not met."""
        texts = (("matches", "header"), ("lines", "line"), ("pieces", "piece"))
        unreadable = (f"SELECT 1 FROM {table} WHERE NOT json_valid({column}) LIMIT 1" for table, column in texts)
        if self.value("PRAGMA integrity_check(1)") != "ok" or any(map(self.value, unreadable)):
            raise Damaged(self.path)

    def copy_to(self, file: Path) -> None:
        """A compact copy of one moment, which nobody has to wait for."""
        with explaining(file):
            try:
                self._sqlite.execute("VACUUM INTO ?", [str(file)])
            except sqlite3.IntegrityError:
                raise Damaged(self.path) from None

    @contextmanager
    def replacing_by(self, file: Path) -> Iterator[None]:
        """Nobody writes during the block. After it, in the same transaction, the log becomes the one in `file`."""
        self.run("PRAGMA foreign_keys = OFF")
        self.run("ATTACH ? AS other", str(file))
        with self.writing():
            yield
            for (table,) in self.rows(
                "SELECT name FROM main.sqlite_master WHERE type = 'table' ORDER BY name = 'sqlite_sequence'"
            ):
                self.run(f"DELETE FROM main.{table}")
                self.run(f"INSERT INTO main.{table} SELECT * FROM other.{table}")

    @property
    def changes(self) -> int:
        """Grows whenever this connection writes."""
        return self._sqlite.total_changes

    def changed_elsewhere(self) -> bool:
        """Whether another connection has written since this was last asked."""
        before, self._data_version = self._data_version, self.value("PRAGMA data_version")
        return bool(before != self._data_version)

    def moved(self) -> bool:
        """Whether the file is being rescued, or was deleted or replaced, so that writing here would reach nobody."""
        try:
            return self.path.with_name(RESCUE).exists() or self.path.stat().st_ino != self._inode
        except OSError:
            return True
