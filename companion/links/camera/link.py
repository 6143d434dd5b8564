"""Joins a frame source to a game's reader, and passes on what that reads."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import Any, Generic, Protocol, TypeVar

from companion.files.film import Frame
from companion.links.camera.pictures import RecentPictures
from companion.links.camera.source import FrameSource, NoFrame


class Reader(Protocol):
    """Knows what one game's table looks like, and not where frames come from."""

    def read(self, frame: Frame) -> object | None:
        """An observation of the whole state at the frame's time, when one is due."""

    @property
    def health(self) -> tuple[str, str]:
        """A state and the code of a sentence."""


GameReader = TypeVar("GameReader", bound=Reader)


class CameraClock:
    """Runs on from one source to the next, so that a time names one picture and a change of camera is a gap."""

    def __init__(self) -> None:
        self._latest: tuple[float, float] | None = None
        """The latest frame's time, and when that frame came."""

    def now(self) -> float:
        return self._latest[0] + time.monotonic() - self._latest[1] if self._latest else 0.0

    def shift(self, frame: Frame, by: float) -> Frame:
        self._latest = round(frame.t + by, 3), time.monotonic()
        return Frame(self._latest[0], frame.pixels)


class CameraLink(Generic[GameReader]):
    def __init__(
        self,
        source: FrameSource,
        reader: GameReader,
        pictures: RecentPictures,
        clock: CameraClock,
        observe: Callable[[object], None],
        report: Callable[[str, str, Mapping[str, Any]], None],
    ) -> None:
        self.reader = reader
        self.frame: Frame | None = None
        """The newest, which the reader may not have got to."""
        self._source, self._pictures, self._observe, self._report = source, pictures, observe, report
        self._clock, self._began = clock, clock.now()

    def run(self, stop: threading.Event) -> None:
        with closing(self._source(self._preview)) as frames:
            for item in frames:
                if stop.is_set():
                    return
                if isinstance(item, NoFrame):
                    self.frame = None
                    self._report(*item)
                else:
                    self._read(self._clock.shift(item, self._began))

    def _preview(self, frame: Frame) -> None:
        self.frame = self._clock.shift(frame, self._began)

    def _read(self, frame: Frame) -> None:
        if seen := self.reader.read(frame):
            self._pictures.add(frame, seen)
            self._observe(seen)
        self._report(*self.reader.health, {})
