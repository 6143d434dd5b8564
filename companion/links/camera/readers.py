"""Hands each frame to the reader of the game that is being played."""

import math
import time
from collections.abc import Callable

from companion.files.film import Frame
from companion.files.pictures import Pixels
from companion.links.camera.album import Album
from companion.links.camera.bakugan_reader import BakuganReader, Numbering
from companion.links.camera.ludo_reader import LudoReader, Sight
from companion.links.camera.showing_reader import ShowingReader
from vision.layout import Layout
from vision.picture import Array

_WANTED_FOR = 3.0  # seconds for which a board or a piece is looked for after somebody asked for one


class Readers:
    """Ludo's reader is the usual one, since its match is set up from what it sees."""

    def __init__(
        self, ludo: LudoReader, bakugan_match: Callable[[], str | None], numbering: Numbering, album: Album
    ) -> None:
        self.album = album
        self.bakugan: BakuganReader | None = None
        """While a match of Bakugan is in play."""
        self._ludo, self._bakugan_match, self._numbering = ludo, bakugan_match, numbering
        self._latest: tuple[str, BakuganReader] | None = None
        self._showing: ShowingReader | None = None
        self._board_asked_at = self._piece_asked_at = -math.inf

    @property
    def sight(self) -> Sight:
        """Of a ludo board. Asking has one looked for, even while a Bakugan match lies unfinished."""
        self._board_asked_at = time.monotonic()
        return self._ludo.sight

    def place(self, frame: Frame, layout: Layout, corners: Array) -> None:
        self._ludo.place(frame, layout, corners)

    def showing(self, newest: Frame, anew: bool) -> ShowingReader:
        """While this is asked for, no match is watched."""
        if anew or not self._showing:
            self._showing = ShowingReader(self.album, newest)
        self._piece_asked_at = time.monotonic()
        return self._showing

    @property
    def shown_face(self) -> Pixels | None:
        return self._showing.face if self._showing else None

    @property
    def turned_face(self) -> Pixels | None:
        """Of the card of the latest battle, which may have ended the match."""
        return self._latest[1].face if self._latest else None

    @property
    def health(self) -> tuple[str, str]:
        return (self.bakugan or self._ludo).health

    def read(self, frame: Frame) -> object | None:
        if self._showing and time.monotonic() - self._piece_asked_at < _WANTED_FOR:
            self._showing.read(frame)
            self._latest = None  # or what was shown would count as played
            return None
        if (match_id := self._bakugan_match()) is None:
            self.bakugan = None
            return self._ludo.read(frame)
        if not self._latest or self._latest[0] != match_id:
            self._latest = match_id, BakuganReader(self._numbering, self.album)
        self.bakugan = reader = self._latest[1]
        if time.monotonic() - self._board_asked_at < _WANTED_FOR:
            self._ludo.read(frame)
        return reader.read(frame)
