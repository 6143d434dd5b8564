"""A frame source is a generator of frames. While it has none, it says why, at least every few seconds."""

from collections.abc import Callable, Generator, Mapping
from typing import Any, NamedTuple

from companion.files.film import Frame
from companion.files.pictures import Pixels


class NoFrame(NamedTuple):
    """The link's health while no frame comes."""

    state: str
    """`waiting`, or `trouble` if somebody has to do something."""
    code: str
    params: Mapping[str, Any] = {}


Frames = Generator[Frame | NoFrame, None, None]
"""Times rise, from about zero."""

Preview = Callable[[Frame], None]
"""Hears of each frame as it comes, on any thread, also of one that the reader is too busy for."""

FrameSource = Callable[[Preview], Frames]

Pictures = Generator[Callable[[], Pixels], None, None]
"""A camera's pictures as they come. Each is converted only if it is called. Raises `CameraFault`, or just ends."""


class CameraFault(Exception):
    """The code of a sentence that says why a camera gives no picture, and its parameters."""

    def __init__(self, code: str, **params: str) -> None:
        super().__init__(code)
        self.code, self.params = code, params
