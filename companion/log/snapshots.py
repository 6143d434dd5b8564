"""The log's last few sound states, kept beside it for the rescue to draw on."""

import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.files import Unusable, limits
from companion.files.folders import scratch, sweep, sync
from companion.files.unusable import blaming
from companion.log.database import FILE_NAME, SNAPSHOTS, Database

_logger = logging.getLogger(__name__)

KEPT = 3
EVERY = 120  # seconds
_LARGE, _EVERY_IF_LARGE = 20 * limits.MB, 3600  # seconds
_LEFT_FREE = 100 * limits.MB
"""A snapshot never takes the room that play needs."""


def newest_first(folder: Path) -> list[Path]:
    return sorted((folder / SNAPSHOTS).glob("log-????????.sqlite3"), reverse=True)


def take(folder: Path) -> bool:
    """Unless it is too soon, the disk is short of room, or the log is empty or damaged. It never raises."""
    try:
        with blaming(folder):
            older, size = newest_first(folder), (folder / FILE_NAME).stat().st_size
            if older and size > _LARGE and 0 <= time.time() - older[0].stat().st_mtime < _EVERY_IF_LARGE:
                return False
            if shutil.disk_usage(folder).free < size + _LEFT_FREE:
                return False
            with closing(Database(folder)) as log:
                if not log.value("SELECT 1 FROM players UNION ALL SELECT 1 FROM pieces LIMIT 1"):
                    return False
                _copy(log, folder, int(older[0].stem.removeprefix("log-")) + 1 if older else 1)
            for old in older[KEPT - 1 :]:
                old.unlink(missing_ok=True)
    except Unusable as error:
        _logger.info("No snapshot was taken: %s", error)
        return False
    return True


def _copy(log: Database, folder: Path, number: int) -> None:
    with scratch(folder) as draft:
        log.copy_to(draft / FILE_NAME)
        with closing(Database(draft)) as copy:
            copy.check()
            copy.run("PRAGMA journal_mode = DELETE")  # or reading it would leave files beside it
        sync(draft / FILE_NAME)
        (folder / SNAPSHOTS).mkdir(exist_ok=True)
        (draft / FILE_NAME).replace(folder / SNAPSHOTS / f"log-{number:08}.sqlite3")


def start_anew(folder: Path) -> None:
    """After a restore, the old snapshots hold what was meant to go."""
    for old in newest_first(folder):
        with suppress(OSError):
            old.unlink()
    take(folder)


def _last_written(folder: Path) -> list[tuple[int, int]]:
    with suppress(OSError):
        files = [(folder / f"{FILE_NAME}{part}") for part in ("", "-wal")]
        return [(file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.exists()]
    return []


@contextmanager
def rolling(folder: Path) -> Iterator[None]:
    """Takes snapshots in the background: at the start, and then every so often if the log has changed."""
    stop = threading.Event()

    def keep_taking() -> None:
        sweep(folder)
        taken = None
        while not stop.is_set():
            if (written := _last_written(folder)) != taken and take(folder):
                taken = written
            stop.wait(EVERY)
        if _last_written(folder) != taken:
            take(folder)

    thread = threading.Thread(target=keep_taking, name="snapshots", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(2)
