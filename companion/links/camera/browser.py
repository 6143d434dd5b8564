"""A browser as a frame source. It sends one JPEG at a time, and the wait for each answer sets its pace."""

import io
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import cv2
import numpy as np
from PIL import Image

from companion.files import Cause, Unusable, limits
from companion.files.film import Frame
from companion.files.pictures import Pixels
from companion.links.camera.addresses import PHONE
from companion.links.camera.newest import SILENCE, Newest
from companion.links.camera.source import CameraFault, Frames, NoFrame, Preview
from vision.watcher import FRAME_GAP

_LONGEST_QUEUE = 1.0
"""Seconds' worth of frames that may wait for their answers. Only a sender that does not wait gets so far ahead."""
_LEAST_GAP = FRAME_GAP + 0.002  # clear of rounding


class BrowserCamera:
    """Any thread may hand it frames."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._newest: Newest | None = None
        self._began = self._t = 0.0
        self._sender, self._due = 0, -math.inf

    def frames(self, address: str, preview: Preview) -> Frames:
        absence = NoFrame("waiting", "camera.link.no_phone" if address == PHONE else "camera.link.no_browser")
        with self._lock:
            self._newest = newest = Newest(preview)
            self._began, self._t, self._due = self._clock(), 0.0, -math.inf
        try:
            yield from newest.frames(absence, absence)
        finally:
            self._newest = None

    def take(self, sender: int, jpeg: bytes) -> float:
        """Gives the seconds until the next frame is welcome. Raises `CameraFault` or `Unusable`.

        Of two pages the one with the higher `sender` is heard, until it falls silent.
        """
        with self._lock:
            now = self._clock()
            if not (newest := self._newest):
                raise CameraFault("eye.not_wanted")
            if sender < self._sender and now - self._due < SILENCE:
                raise CameraFault("eye.replaced")
            if self._due - now > _LONGEST_QUEUE:
                raise CameraFault("eye.too_fast")
            share = max(1 / limits.EYE_FRAMES_A_SECOND, 8 * len(jpeg) / limits.EYE_BITS_A_SECOND)
            self._due = max(self._due + share, now)
            pixels = _decoded(jpeg)
            # Frames that the network has bunched up were still taken apart, and `vision` would skip them.
            self._sender, self._t = sender, max(round(now - self._began, 3), self._t + _LEAST_GAP)
            newest.offer(Frame(self._t, pixels))
            return max(0, self._due - self._clock())


def _decoded(jpeg: bytes) -> Pixels:
    least, most = limits.EYE_SIDES
    with suppress(OSError, Image.DecompressionBombError):
        # Pillow reads only the header, so that nothing huge is decoded. OpenCV then decodes four times as fast.
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        is_fit = image.mode == "RGB" and least <= min(image.size) <= max(image.size) <= most
        if is_fit and (pixels := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is not None:
            return np.asarray(pixels, np.uint8)
    raise Unusable(Cause("cause.not_frame", least=least, most=most))
