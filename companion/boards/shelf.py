"""The boards that the companion knows: the built-in ones, and the files in the data folder's `boards`."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from companion.boards.boardfile import dump_board, read_board
from companion.boards.layouts import KnownBoard
from companion.files import Unusable
from companion.files.folders import write_whole
from companion.files.unusable import Cause, blaming, quoted
from companion.rules.board import BOARDS, Board


def _starting_later(board: Board) -> KnownBoard:
    track = (*board.track[1:], board.point(1, 1))
    later = replace(board, name=f"{board.name}+1", track=track, track_steps=board.track_steps - 1)
    return KnownBoard(later, variant_of=board.name)


VARIANTS = [_starting_later(BOARDS["ludo56"])]
"""The rules do not know these by name, so a match's header holds their geometry."""
BUILT_IN = [*map(KnownBoard, BOARDS.values()), *VARIANTS]


@lru_cache(maxsize=4)
def untaught(board: Board) -> KnownBoard:
    """A board of which only the cells are known, as from a match's header."""
    return KnownBoard(board)


@lru_cache(maxsize=64)
def _read(path: Path, _version: tuple[int, ...]) -> KnownBoard:
    """An unchanged file gives the very same board, so that what `vision` has worked out about it is kept."""
    return read_board(path)


class Shelf:
    """The folder as it is now. A file that cannot be read is left alone, and listed in `faults`."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "boards"
        self._files: dict[str, tuple[Path, KnownBoard]] = {}
        self.faults: list[Unusable] = []
        for path in sorted(self._folder.glob("[!.]*.json")):
            try:
                with blaming(path):
                    self._take(path)
            except Unusable as fault:
                self.faults.append(fault)

    def _take(self, path: Path) -> None:
        status = path.stat()
        known = _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))
        if (first := self._files.setdefault(known.name.casefold(), (path, known))[0]) != path:
            raise Unusable(Cause("cause.board_name_taken", file=first.name, name=quoted(known.name)))

    @property
    def taught(self) -> list[KnownBoard]:
        return [known for _, known in self._files.values()]

    @property
    def boards(self) -> list[KnownBoard]:
        """A board that was taught before a namesake was built in keeps its name."""
        return [known for known in BUILT_IN if known.name not in self._files] + self.taught

    def named(self, name: str) -> KnownBoard | None:
        return next((known for known in self.boards if known.name.casefold() == name.strip().casefold()), None)

    def path_of(self, name: str) -> Path | None:
        """Where a taught board is kept."""
        file = self._files.get(name.strip().casefold())
        return file[0] if file else None

    def choose(self, wish: str | None) -> list[KnownBoard]:
        """What `--board NAME|FILE` asks to look for. Without it, every board."""
        if wish is None:
            return self.boards
        if known := self.named(wish):
            return [known]
        if (path := Path(wish)).suffix or len(path.parts) > 1 or (len(wish) < 200 and path.is_file()):
            return [read_board(path)]
        names = ", ".join(known.name for known in self.boards)
        raise Unusable(f"--board must be a board file or one of {names}, not {quoted(wish)}")

    def put(self, known: KnownBoard) -> Path:
        """Replaces any board of the same name."""
        path = self.path_of(known.name) or self._free_path(known.name)
        write_whole(path, dump_board(known))
        return path

    def remove(self, name: str) -> bool:
        if path := self.path_of(name):
            with blaming(path):
                path.unlink()
        return path is not None

    def _free_path(self, name: str) -> Path:
        stem = "-".join([*re.findall(r"\w+", name.casefold()[:40]), "board"])  # Windows forbids a plain "con.json"
        paths = (self._folder / f"{stem}{number or ''}.json" for number in count())
        return next(path for path in paths if not path.exists())
