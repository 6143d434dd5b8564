"""Where the companion keeps things, and how a file there is replaced."""

import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from companion.files.unusable import blaming

_LOCK = ".lock"
_SCRATCH = ".table-companion-scratch-"
_NEWBORN = 10  # seconds in which a scratch folder may not have its lock yet


def data_folder() -> Path:
    """`$COMPANION_DATA` or the user's data folder. It may not exist yet."""
    chosen = os.environ.get("COMPANION_DATA")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("table-companion", appauthor=False)


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Keeps out other threads and processes that ask the same. A killed one lets go. Raises `TimeoutError`."""
    from filelock import FileLock  # slow to import

    with FileLock(folder / _LOCK, timeout=-1 if wait else 0, thread_local=False):
        yield


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A temporary folder. If its process is killed, the next one that is made beside it clears it away."""
    sweep(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=parent, ignore_cleanup_errors=True) as name,
        locked(Path(name)),
    ):
        yield Path(name)


def sweep(parent: Path) -> None:
    for left in parent.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if any(left.iterdir()) or time.time() - left.stat().st_mtime > _NEWBORN:
                with locked(left, wait=False):
                    pass
                shutil.rmtree(left)


def sync(path: Path) -> None:
    with path.open("r+b") as written:
        os.fsync(written)


def write_whole(path: Path, content: bytes) -> None:
    """Leaves the old file or the new one, whatever happens midway. Only its owner may read the new one."""
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def kept_token(path: Path, random_bytes: int) -> str:
    """Random text that is made once, and read from its file from then on."""
    with blaming(path):
        if not path.exists() or not re.fullmatch(rb"[\w-]{1,64}", path.read_bytes().strip()):
            write_whole(path, secrets.token_hex(random_bytes).encode())
        return path.read_text(encoding="ascii").strip()
