"""Hands frames from the thread that gets them to the one that reads them. Nothing queues, so nothing lags."""

import threading

from companion.files.film import Frame
from companion.links.camera.source import Frames, NoFrame, Preview

SILENCE = 2.5
"""Seconds without a frame after which a camera counts as gone."""
_REMINDER = 0.5  # seconds


class Newest:
    def __init__(self, preview: Preview) -> None:
        self._preview, self._changed = preview, threading.Condition()
        self._item: Frame | NoFrame | None = None

    def offer(self, item: Frame | NoFrame) -> None:
        if isinstance(item, Frame):
            self._preview(item)
        with self._changed:
            self._item = item
            self._changed.notify()

    def frames(self, at_first: NoFrame, when_silent: NoFrame) -> Frames:
        item: Frame | NoFrame = at_first
        while True:
            yield item
            with self._changed:
                self._changed.wait_for(lambda: self._item, _REMINDER if isinstance(item, NoFrame) else SILENCE)
                item = self._item or (item if isinstance(item, NoFrame) else when_silent)
                self._item = None
