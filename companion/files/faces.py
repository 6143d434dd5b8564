"""Where the pictures of gate cards' faces are kept: in the data folder, so that backups have them."""

import hashlib
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from companion.files.folders import write_whole
from companion.files.unusable import blaming

FOLDER = "faces"
MOST = 3
"""Pictures of one card. The oldest makes room."""

Piece = Mapping[str, Any]


class FaceFiles:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / FOLDER

    def _folder_of(self, piece: Piece) -> Path:
        """After a restore the same id may be another card's, so the name must agree too."""
        return self._folder / f"{piece['id']}-{hashlib.sha256(piece['name'].encode()).hexdigest()[:8]}"

    def of(self, piece: Piece) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder_of(piece).glob("[0-9]*.jpg"))

    def add(self, piece: Piece, jpeg: bytes) -> None:
        write_whole(self._folder_of(piece) / f"{time.time_ns()}.jpg", jpeg)
        for path in self.of(piece)[:-MOST]:
            self.remove(path)

    def remove(self, path: Path) -> None:
        with blaming(path):
            path.unlink(missing_ok=True)

    def rename(self, before: Piece, after: Piece) -> None:
        if self._folder_of(before) != self._folder_of(after):
            for path in self.of(before):
                self.add(after, path.read_bytes())
                self.remove(path)
