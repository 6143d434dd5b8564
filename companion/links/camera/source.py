"""A frame source is a generator of frames. While it has none, it says why, at least every few seconds."""

from collections.abc import Callable, Generator, Mapping
from typing import Any, NamedTuple

from companion.files.film import Frame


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
