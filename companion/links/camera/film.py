"""A film as a frame source."""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from pathlib import Path

from companion.files.film import Film, Frame
from companion.links.camera.source import Frames, NoFrame, Preview
from vision.watcher import FRAME_GAP

_HELD_FRAME_GAP = 0.2  # seconds


def replayed(path: Path, playing: Callable[[], str | None], preview: Preview) -> Frames:
    """A film in real time, or slower on a busy machine: unlike a camera it can wait, so no frame is lost.

    `playing` names the match that is being played. The film rests while there is none, and starts again for another.
    """
    pace, watched = _Pace(), None

    def shown(frame: Frame, after: float) -> Frame:
        preview(frame := Frame(pace.wait(after), frame.pixels))
        return frame

    while True:
        with Film(path) as film, closing(lingering(film.frames(FRAME_GAP))) as frames:
            frame = next(frames)
            while (match := playing()) is None or (watched := watched or match) == match:
                if match is None:
                    yield shown(frame, _HELD_FRAME_GAP)
                elif following := next(frames, None):
                    yield shown(following, following.t - frame.t)
                    frame = following
                else:
                    pace.wait(_HELD_FRAME_GAP)
                    yield NoFrame("waiting", "camera.link.film_ended")
        watched = match


def lingering(frames: Iterable[Frame]) -> Generator[Frame, None, None]:
    """The last frame stays for a moment, for the last move to be seen at rest."""
    for frame in frames:
        yield frame
    for held in range(1, 6):
        yield Frame(frame.t + held * _HELD_FRAME_GAP, frame.pixels)


class _Pace:
    def __init__(self) -> None:
        self._t, self._due = 0.0, time.monotonic()

    def wait(self, seconds: float) -> float:
        """Makes up for short delays only, so that a film never races."""
        now = time.monotonic()
        self._t, self._due = self._t + seconds, max(self._due + min(seconds, 1), now - 0.5)
        time.sleep(max(0, self._due - now))
        return round(self._t, 3)
