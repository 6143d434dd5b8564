"""Reads the pieces that are shown to the camera for the collection."""

from typing import Any

from companion.files.film import Frame
from companion.files.pictures import Pixels
from companion.links.camera.album import Album
from vision.bakugan.showing import Showing


class ShowingReader:
    def __init__(self, album: Album, before: Frame) -> None:
        self.piece: dict[str, Any] | None = None
        """The first that was put down: a ball's `colours`, or for a card the name that it is `known` by."""
        self.face: Pixels | None = None
        self._album, self._showing = album, Showing(before.pixels)

    def read(self, frame: Frame) -> None:
        if self.piece or not (shown := self._showing.see(*frame)):
            return
        if shown.colours is not None:
            self.piece = {"kind": "bakugan", "colours": shown.colours.tolist()}
        elif shown.face is not None:
            self.face, gate = shown.face, self._album.recognise(shown.face)
            self.piece = {"kind": "gate", "known": gate.name if gate and gate.is_sure else None}
