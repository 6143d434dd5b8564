"""The whole data folder in one zip file, and back again. Both are safe while the companion runs."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from companion import settings
from companion.files import Cause, TooLarge, Unusable, limits
from companion.files.folders import scratch, sync, write_whole
from companion.files.jsonl import check_format, parse_object
from companion.files.text import decode
from companion.files.unusable import TooNew, blaming
from companion.log import Damaged, Log, Rescued, open_log, read_log, snapshots
from companion.log.database import FILE_NAME, SNAPSHOTS, Database

FORMAT = 1
LARGEST_LOG = 10_000 * limits.MB
MOST_FILES = 10_000

_LABEL = "backup.json"
_BROKEN = Cause("cause.not_backup")
_LEFT_OUT = (".*", "tmp*", "damaged-*", "*.zip", f"{FILE_NAME}*", _LABEL, SNAPSHOTS, "recordings")
_THIS_MACHINES = ("phone-key", "table-id", "eye.json", "certificate.pem", "trusted-cameras", "film")
"""Its keys, its name on a broker, and what belongs to its cameras."""


def file_name(word: str = "backup") -> str:
    return f"table-companion-{word}-{datetime.now():%Y-%m-%d-%H%M%S}.zip"


def _belongs(name: str) -> bool:
    """Whether a file, named from the data folder, is one that travels. Nothing outside that folder does."""
    parts = PurePosixPath(name).parts
    stays_inside = bool(parts) and not {"/", ".."} & set(parts) and not set("\\:") & set(name)
    return stays_inside and not any(fnmatch(parts[0].lower(), pattern) for pattern in _LEFT_OUT + _THIS_MACHINES)


def is_backup(file: Path) -> bool:
    with blaming(file), suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return _LABEL in archive.namelist()
    return False


def _count(log: Database) -> int:
    return int(log.value("SELECT count(*) FROM matches WHERE NOT deleted"))


def back_up(folder: Path, file: Path) -> int:
    """How many matches it holds. The file appears whole or not at all, and only its owner may read it."""
    with blaming(file), scratch(file.parent) as work:
        copy, draft = work / FILE_NAME, work / "draft"
        with read_log(folder) as log:
            log.db.copy_to(copy)
            matches = _check_copy(work, log)
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_LABEL, json.dumps({"format": FORMAT}))
            archive.write(copy, FILE_NAME)
            for path in _travelling(folder):
                archive.write(path, path.relative_to(folder).as_posix())
        sync(draft)
        draft.replace(file)
    return matches


def _check_copy(work: Path, original: Log) -> int:
    """Damage that is copied would be found only on the day that the backup is needed."""
    try:
        with closing(Database(work)) as copy:
            copy.check()
            return _count(copy)
    except Damaged:
        raise Damaged(original.db.path) from None


def _travelling(folder: Path) -> list[Path]:
    tops = [top for top in folder.iterdir() if _belongs(top.name)]
    paths = (path for top in tops for path in (top, *top.rglob("*")))
    return sorted(path for path in paths if path.is_file() and _belongs(path.relative_to(folder).as_posix()))


class Restored(NamedTuple):
    matches: int
    before: Path | None
    """A backup of what was here."""
    settings_fault: Unusable | None
    """Why the backup's settings were left out."""


def restore(folder: Path, file: Path) -> Restored:
    """A faulty backup changes nothing."""
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with blaming(file), scratch(folder) as work:
        others = _unpack(file, work)
        matches, settings_fault = _check(work)
        try:
            before = _replace_log(folder, work)
        except Rescued:  # a damaged log is the likeliest reason to restore
            before = _replace_log(folder, work)
        snapshots.start_anew(folder)
        for other in others:
            if not (settings_fault and other == settings.FILE_NAME):
                write_whole(folder / other, (work / other).read_bytes())
    return Restored(matches, before, settings_fault)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError):
        raise Unusable(_BROKEN) from None


def _unpack(file: Path, work: Path) -> list[str]:
    """The names of the files beside the log."""
    with _opened(file) as archive:
        with archive.open(_LABEL) as label:
            check_format(parse_object(decode(label.read(limits.LINE))).get("format"), FORMAT, "backup")
        log, entries = archive.getinfo(FILE_NAME), [one for one in archive.infolist() if not one.is_dir()]
        others = [one for one in entries if _belongs(one.filename)]
        if log.file_size > LARGEST_LOG or sum(one.file_size for one in others) > limits.LONG_FILE // 2:
            english = "the backup unpacks to more than the limit of 10,000 MB for the log and 500 MB for the rest"
            raise TooLarge(Cause("cause.backup_too_large", english))
        if len(others) > MOST_FILES:
            english = f"the backup holds more than the limit of {MOST_FILES:,} files"
            raise TooLarge(Cause("cause.backup_too_large", english))
        for entry in (log, *others):
            archive.extract(entry, work)
        return [one.filename for one in others]


def _check(unpacked: Path) -> tuple[int, Unusable | None]:
    """The matches in a backup are worth more than its settings."""
    try:
        with Log(unpacked) as log:
            log.db.check()
            matches = _count(log.db)
        try:
            settings.Settings.load(unpacked)
        except TooNew:
            raise
        except Unusable as fault:
            return matches, Unusable(fault.cause, settings.FILE_NAME, fault.line)
    except Damaged:
        raise Unusable(_BROKEN) from None
    except Unusable as error:
        raise Unusable(error.cause) from None  # its place is the backup, not the scratch folder
    return matches, None


def _replace_log(folder: Path, unpacked: Path) -> Path | None:
    """No tap comes between keeping the present and replacing it: each is either in that backup or after this one."""
    kept = folder / file_name("before-restore")
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}+")
    was_there = (folder / FILE_NAME).exists()
    with open_log(folder) as log:
        log.db.check()
        with log.db.replacing_by(unpacked / FILE_NAME):
            if was_there:
                back_up(folder, kept)
    return kept if was_there else None
