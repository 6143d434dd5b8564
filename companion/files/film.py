"""Video files, upright and at a size that suits `vision`. PyAV reads them: OpenCV has no FFmpeg on some systems."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from companion.files import limits
from companion.files.containers import is_cut_short
from companion.files.pictures import Pixels
from companion.files.unusable import Cause, TooLarge, Unusable, blaming

LONGEST_SIDE = 1920
_USUAL_RATE = 25.0
_ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.split(".")[0]) >= 17 else {}
"""From version 17 PyAV shares a conversion among threads, which costs more than it saves."""
_LOST_SECONDS = 20
"""A film may end this much before the length that it states: sound runs on, and an edit hides frames."""


class Frame(NamedTuple):
    t: float
    pixels: Pixels


def pixels_of(frame: av.VideoFrame, reformatter: VideoReformatter, longest: int = LONGEST_SIDE) -> Pixels:
    """One `reformatter` serves a whole film, since setting it up costs more than a frame."""
    factor = min(1, longest / max(frame.width, frame.height))
    width, height = (max(1, round(side * factor)) for side in (frame.width, frame.height))
    pixels = reformatter.reformat(frame, width, height, "bgr24", interpolation="AREA", **_ONE_THREAD).to_ndarray()
    return np.ascontiguousarray(np.rot90(pixels, round(frame.rotation / 90)), np.uint8)


def decoded(container: InputContainer) -> Iterator[av.VideoFrame | None]:
    """None stands for a frame that is damaged. Raises `av.FFmpegError` if the container itself fails."""
    for packet in container.demux(video=0):
        try:
            yield from (frame for frame in packet.decode() if isinstance(frame, av.VideoFrame))
        except av.FFmpegError:
            yield None


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class Film:
    def __init__(self, path: Path) -> None:
        self.path = path
        with blaming(path), ExitStack() as opened:
            self._container = opened.enter_context(_open(opened.enter_context(path.open("rb"))))
            video = _video_of(self._container)
            self._opened = opened.pop_all()
        video.thread_type = "AUTO"
        rate = video.average_rate or 0
        self._rate = float(rate) if 0 < rate <= 1000 else _USUAL_RATE
        self.seconds = video.frames / self._rate or (self._container.duration or 0) / av.time_base
        """The length that the file states, or 0."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def frames(self, gap: float = 0, longest: int = LONGEST_SIDE) -> Generator[Frame, None, None]:
        """A frame that comes within `gap` seconds of the one before is not converted, which is most of its cost."""
        given, reformatter = -np.inf, VideoReformatter()
        for t, frame in self._timed():
            if t - given >= gap:
                yield Frame(given := t, pixels_of(frame, reformatter, longest))

    def _timed(self) -> Iterator[tuple[float, av.VideoFrame]]:
        t, start, count, stumbles = 0.0, 0.0, 0, 0
        try:
            for frame in decoded(self._container):
                if frame is None:
                    stumbles += 1
                    continue
                if stumbles > self._rate:  # more than a second is lost
                    raise self._damaged_at(t)
                stamp = frame.time or 0.0
                if count:
                    t = stamp - start if stamp - start > t else t + 1 / self._rate
                else:
                    start = stamp
                count, stumbles = count + 1, 0
                yield round(t, 3), frame
        except av.FFmpegError:
            pass  # whether much is missing shows below
        if self.seconds - t > min(_LOST_SECONDS, self.seconds / 2 + 1) or not count:
            raise self._damaged_at(t)
        if count == 1:
            raise Unusable(Cause("cause.film_is_picture"), self.path)

    def _damaged_at(self, t: float) -> Unusable:
        return Unusable(Cause("cause.film_damaged", time=minutes(t)), self.path)


def _open(stream: IO[bytes]) -> InputContainer:
    if not stream.read(1):
        raise Unusable(Cause("cause.empty_file"))
    if is_cut_short(stream):
        raise Unusable(Cause("cause.film_cut_short"))
    stream.seek(0)
    try:
        # A playlist is no film, and must not have other files or addresses opened.
        return av.open(stream, "r", container_options={"protocol_whitelist": "none"}, metadata_errors="ignore")
    except (av.FFmpegError, UnicodeError):
        raise Unusable(Cause("cause.not_film")) from None


def _video_of(container: InputContainer) -> av.VideoStream:
    video = next(iter(container.streams.video), None)
    # FFmpeg will film a text file as it would scroll by on a terminal.
    if not (video and video.codec_context and video.width) or video.codec_context.name == "ansi":
        raise Unusable(Cause("cause.not_film"))
    if video.width * video.height > limits.FRAME_PIXELS:
        raise TooLarge(Cause("cause.film_too_large", millions=limits.FRAME_PIXELS // 10**6))
    return video
