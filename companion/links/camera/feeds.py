"""USB cameras and camera apps as frame sources."""

import re
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice

from companion.files import Cause, Unusable
from companion.files.film import Film, Frame
from companion.files.folders import data_folder
from companion.files.unusable import blaming
from companion.links.camera.addresses import AppAddress, film_at, is_app, is_usb
from companion.links.camera.newest import SILENCE, Newest
from companion.links.camera.source import CameraFault, Frames, NoFrame, Pictures, Preview
from companion.links.camera.usb import usb_pictures
from vision.watcher import FRAME_GAP

CONNECTING = NoFrame("waiting", "camera.link.connecting")
_SILENT = NoFrame("trouble", "camera.link.silent")

_RETRY = 1.0  # seconds
_SLOW_RETRIES = {"camera.link.wrong_password": 30.0, "camera.link.no_stream": 5.0}
"""Cameras lock out those who keep giving a wrong password, and a search asks many questions."""


def check_address(address: str) -> None:
    """Refuses what can never work. A camera that is merely away is waited for."""
    if is_app(address):
        AppAddress.parse(address)
    elif path := film_at(address):
        with blaming(None):
            if re.search("[@=]", address) and not path.exists():
                raise Unusable(Cause("cause.camera_scheme"))  # not quoted, since it may hold a password
        with Film(path) as film, closing(film.frames()) as frames:
            list(islice(frames, 2))


def live(address: str, preview: Preview = lambda _: None) -> Frames:
    """A thread reads all the time, or frames would queue while `vision` thinks."""
    newest, unwanted = Newest(preview), threading.Event()
    reader = threading.Thread(
        target=_keep_reading, args=(_camera_at(address), newest, unwanted), name="camera", daemon=True
    )
    reader.start()
    try:
        for item in newest.frames(CONNECTING, _SILENT):
            if not reader.is_alive():
                raise RuntimeError("the camera's reader stopped")
            yield item
    finally:
        unwanted.set()
        reader.join(SILENCE)


def _camera_at(address: str) -> Callable[[], Pictures]:
    if is_usb(address):
        return partial(usb_pictures, address)
    from companion.links.camera.apps import CameraApp

    return CameraApp(AppAddress.parse(address), data_folder()).pictures


def _keep_reading(camera: Callable[[], Pictures], newest: Newest, unwanted: threading.Event) -> None:
    began, offered = time.monotonic(), -FRAME_GAP
    while not unwanted.is_set():
        absence = _SILENT
        try:
            with closing(camera()) as pictures:
                for picture in pictures:
                    if unwanted.is_set():
                        return
                    t = round(time.monotonic() - began, 3)  # a stream's own clock is a guess
                    if t - offered >= FRAME_GAP:
                        newest.offer(Frame(offered := t, picture()))
        except CameraFault as fault:
            absence = NoFrame("trouble", fault.code, fault.params)
        newest.offer(absence)
        unwanted.wait(_SLOW_RETRIES.get(absence.code, _RETRY))
