"""A damaged log is set aside untouched, and a new one takes its place.

The work is done in the folder `RESCUE`, and nobody uses the log while that is there. The damaged file does not move
until the new one is whole, so a rescue that is cut off loses nothing, and the next to open the log finishes it.
"""

import json
import secrets
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from companion.files import Cause, Unusable
from companion.files.folders import locked, sync, write_whole
from companion.files.unusable import blaming
from companion.languages import say
from companion.log import snapshots
from companion.log.database import FILE_NAME, RESCUE, SMALLEST, WAIT_FOR_OTHER_WRITERS
from companion.log.errors import Damaged, NotSaved
from companion.log.log import Log
from companion.log.remains import Remains, with_new_schema
from companion.log.salvage import Losses, salvage

_DRAFT, _ACCOUNT, _UNREAD = "draft", "missing.txt", "unread.json"
_TABLES = {"players": "players' names", "pieces": "the collection", "outbox": "what the club is owed"}


@dataclass(frozen=True)
class Rescue:
    kept_in: Path
    matches: int
    losses: Losses
    snapshot: str | None
    """When the newest was taken, by this computer's clock."""

    def params(self) -> dict[str, Any]:
        """For the message `table.log_damaged`."""
        losses = self.losses
        sentences: list[tuple[object, str, dict[str, Any]]] = [
            (losses.uncertain and self.snapshot, "rescue.after", {"moment": self.snapshot}),
            (losses.uncertain and not self.snapshot, "rescue.anything", {}),
            (losses.lost, "rescue.lost", {"count": len(losses.lost)}),
            (losses.cut, "rescue.cut", {"count": len(losses.cut)}),
            (losses.tables and not losses.uncertain, "rescue.tables", {}),
        ]
        cause = Cause("rescue.whole") if losses == Losses() else Cause("rescue.account", file=_ACCOUNT)
        for applies, code, params in reversed(sentences):
            if applies:  # each ends with the next
                cause = Cause(code, **params, **Unusable(cause).params())
        return {"folder": str(self.kept_in), "saved": self.matches, **Unusable(cause).params()}

    def __str__(self) -> str:
        return say("table.log_damaged", self.params())

    @classmethod
    def unread(cls, folder: Path) -> list[Self]:
        """The rescues of which nobody has been told yet, oldest first."""
        found = []
        for file in folder.glob(f"damaged-*/{_UNREAD}"):
            with suppress(OSError, ValueError):
                fields = json.loads(file.read_bytes())
                found.append(
                    (file.stat().st_mtime, cls(file.parent, **{**fields, "losses": Losses(**fields["losses"])}))
                )
        return [rescue for _, rescue in sorted(found, key=lambda pair: pair[0])]

    def mark_read(self) -> None:
        with suppress(OSError):
            (self.kept_in / _UNREAD).unlink()


def rescue(damage: Damaged) -> None:
    """What came of it is then in `Rescue.unread`."""
    folder = damage.path.parent
    work = folder / RESCUE
    try:
        with blaming(folder), locked(folder):
            if not work.exists() and any(one.stat().st_mtime > damage.met_at for one in folder.glob("damaged-*")):
                return  # somebody else met it too
            work.mkdir(exist_ok=True)
            if not (work / _UNREAD).exists():
                _draft(folder, work)
            _swap(folder, work)
            work.touch()
            work.rename(folder / f"damaged-{datetime.now(UTC):%Y-%m-%d}-{secrets.token_hex(3)}")
    except Unusable as error:
        why = Unusable(error.cause).params()
        raise NotSaved(Cause("cause.rescue_waits", **why), folder) from None
    snapshots.take(folder)


def _draft(folder: Path, work: Path) -> None:
    shutil.rmtree(work / _DRAFT, ignore_errors=True)
    _let_writers_finish(folder / FILE_NAME)
    older = snapshots.newest_first(folder)
    try:
        with ExitStack() as stack, Log(work / _DRAFT) as log:
            damaged, *copies = (stack.enter_context(closing(Remains(file))) for file in (folder / FILE_NAME, *older))
            if guessed := damaged.lacks_schema():
                mended = with_new_schema(folder / FILE_NAME, work / _DRAFT / "mended")
                damaged = stack.enter_context(closing(Remains(mended)))
            log.db.run("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away, so spare the disk
            losses = salvage(log, damaged, copies)
            losses.uncertain |= guessed
            matches, account = log.db.value("SELECT count(*) FROM matches"), _account(log, losses)
    except Unusable:
        shutil.rmtree(work / _DRAFT, ignore_errors=True)
        raise
    sync(work / _DRAFT / FILE_NAME)
    taken = f"{datetime.fromtimestamp(older[0].stat().st_mtime):%Y-%m-%d %H:%M}" if older else None
    write_whole(work / _ACCOUNT, account.encode())
    write_whole(work / _UNREAD, json.dumps({"matches": matches, "losses": asdict(losses), "snapshot": taken}).encode())


def _let_writers_finish(path: Path) -> None:
    """Those who come later see the rescue's folder, and write nothing."""
    if not path.with_name(f"{FILE_NAME}-shm").exists() or not path.exists() or path.stat().st_size < SMALLEST:
        return
    with closing(Remains(path)), closing(sqlite3.connect(path, timeout=WAIT_FOR_OTHER_WRITERS)) as log:
        try:
            log.execute("BEGIN IMMEDIATE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise NotSaved(Cause("cause.log_busy")) from None


def _swap(folder: Path, work: Path) -> None:
    """Each step can be made again after a kill."""
    if (new := work / _DRAFT / FILE_NAME).exists():
        for old in sorted(folder.glob(f"{FILE_NAME}*"), reverse=True):
            _move(old, work / old.name)
        new.replace(folder / FILE_NAME)
    shutil.rmtree(work / _DRAFT, ignore_errors=True)


def _move(old: Path, new: Path) -> None:
    """Windows moves no open file. Every companion lets go of the log soon after it sees the rescue's folder."""
    deadline = time.monotonic() + WAIT_FOR_OTHER_WRITERS
    while time.monotonic() < deadline:
        with suppress(PermissionError), suppress(FileNotFoundError):
            old.replace(new)
        if not old.exists():
            return
        time.sleep(0.1)
    raise NotSaved(Cause("cause.log_busy"))


def _account(log: Log, losses: Losses) -> str:
    lines = ["There may have been matches of which no trace is left."] if losses.uncertain else []
    lines += [f"Lost: match {match_id}" for match_id in losses.lost]
    for match_id in losses.cut:
        row = log.row(match_id, deleted_too=True)
        names = ", ".join(player["name"] for player in log.players.at(row["number"]))
        kept = "" if row["winner"] is None else "; its winner is kept"
        lines.append(f"Lost actions: match {match_id} ({row['game']}, {row['started'] or 'undated'}, {names}){kept}")
    lines += [
        f"Not all could be read of {_TABLES.get(table, 'where collected matches came from')}."
        for table in losses.tables
    ]
    return "\n".join([*(lines or ["Nothing is missing."]), ""])
