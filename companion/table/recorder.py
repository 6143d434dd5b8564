"""Keeps what the live referee is given, for the latest matches and in bounded space.

Each match has a folder of numbered gzip files. A line in them is an entry of a recording, after the match's length
before and after that entry. Taps are not stored again: `recording_of` takes them from the log. It fills any hole in
the same way, so a kill, a full disk or a file that was dropped for room costs detail, and never a line.
"""

import gzip
import hashlib
import logging
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from companion.files.limits import MB
from companion.rules import Match
from companion.table.recording import Codec, Ended, Entry, Logged, Opening, Restarted, opening_line
from companion.table.refereeing import RefereeKind

_logger = logging.getLogger(__name__)

FOLDER = "recordings"
MATCHES = 8
FILE_SIZE, MATCH_SIZE = 2 * MB, 12 * MB
FILES = 100
"""Of one match. Each start of the companion adds one."""
LEFT_FREE = 100 * MB
"""The last room on a disk is the log's."""


def _folder_of(data: Path, match: Match) -> Path:
    name = f"{match.header['id']} {match.header.get('started')}"
    return data / FOLDER / hashlib.sha256(name.encode()).hexdigest()[:16]


def _files(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{'[0-9]' * 9}.gz"))


class Recorder:
    """Never raises. After a failure it rests until the next referee comes."""

    def __init__(self, data: Path, kinds: Sequence[RefereeKind]) -> None:
        self._data, self._codec = data, Codec(kinds)
        self._file: gzip.GzipFile | None = None
        self._path = Path()
        self._has_failed = self._has_warned = False

    def restart(self, match: Match) -> None:
        if self._path.parent != _folder_of(self._data, match):
            self.close()
        self._has_failed = False
        self.add(Restarted(), match, match)

    def add(self, entry: Entry, before: Match, after: Match) -> None:
        if self._has_failed:
            return
        try:
            file = self._file or self._open(_folder_of(self._data, after))
            file.write(b"%d %d %s" % (before.length, after.length, self._codec.line(entry)))
            file.flush()
            if self._path.stat().st_size >= FILE_SIZE:
                self.close()
        except Exception as error:
            self.close()
            if not self._has_warned:
                _logger.warning("The match is saved, but what the sensors report is not being recorded: %s", error)
            self._has_failed = self._has_warned = True

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()

    def _open(self, folder: Path) -> gzip.GzipFile:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        older = _files(folder)
        _make_room(folder, older)
        if shutil.disk_usage(folder).free < LEFT_FREE:
            raise OSError("the disk is nearly full")
        self._path = folder / f"{int(older[-1].stem) + 1 if older else 0:09}.gz"
        self._file = gzip.GzipFile(self._path, "xb", compresslevel=6)
        return self._file


def _make_room(folder: Path, files: list[Path]) -> None:
    others = [other for other in folder.parent.iterdir() if other != folder and other.is_dir()]
    for other in sorted(others, key=lambda other: -other.stat().st_mtime_ns)[MATCHES - 1 :]:
        shutil.rmtree(other)
    newest_first = files[::-1]
    sizes = accumulate(file.stat().st_size for file in newest_first)
    for count, (file, size) in enumerate(zip(newest_first, sizes, strict=True), 1):
        if count >= FILES or size > MATCH_SIZE - FILE_SIZE:
            file.unlink()


def recording_of(data: Path, match: Match) -> Iterator[bytes]:
    """The lines of a whole recording, up to this state of the match. Any thread may ask, also while it is played."""
    codec, length = Codec(()), 0
    yield opening_line(Opening(match.header))
    for before, after, entry in _stored(_folder_of(data, match)):
        if length <= before and after <= match.length:
            yield from (codec.line(Logged(line)) for line in match.lines[length:before])
            yield entry
            length = after
        elif after > match.length:
            break
    yield from (codec.line(Logged(line)) for line in match.lines[length:])
    yield codec.line(Ended())


def _stored(folder: Path) -> Iterator[tuple[int, int, bytes]]:
    """The file that is being written has no end yet, nor has one whose writer was killed."""
    for path in _files(folder):
        with suppress(OSError, EOFError, zlib.error, ValueError), gzip.open(path) as file:
            for line in file:
                before, after, entry = line.split(b" ", 2)
                if entry.endswith(b"\n"):
                    yield int(before), int(after), entry
