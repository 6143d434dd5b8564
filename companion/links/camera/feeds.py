"""USB cameras and streams as frame sources, and what an address means."""

import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from queue import Empty, Queue
from urllib.parse import urlsplit

import cv2

from companion.files import Unusable
from companion.files.film import Film, Frame, grabbed_pixels
from companion.files.unusable import blaming
from companion.links.camera.source import Frames, NoFrame, Preview
from vision.watcher import FRAME_GAP

CONNECTING = NoFrame("waiting", "camera.link.connecting")

SCHEMES = ("http", "https", "rtsp", "rtsps")
_OPEN_MS, _SILENCE_MS = 5000, 2500
_RETRY = 1.0  # seconds
_USB_SIZE = 1280, 720
_USB = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
"""DirectShow opens at once, where Media Foundation may take 20 seconds."""


def usb_cameras() -> list[dict[str, str]]:
    """Listed without opening any, so that no camera's light comes on."""
    from cv2_enumerate_cameras import enumerate_cameras

    found = sorted(enumerate_cameras(_USB), key=lambda camera: camera.index)
    return [{"address": str(camera.index), "name": camera.name} for camera in found]


def is_usb(address: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,4}|/dev/(video|v4l/).+", address))


def film_at(address: str) -> Path | None:
    return None if is_usb(address) or "://" in address else Path(address)


def check_address(address: str) -> None:
    """Refuses what can never work. A camera that is merely away is waited for."""
    if path := film_at(address):
        with blaming(None):
            if re.match(r".*[@=]|[0-9.]+(:[0-9]+)?(/|$)", address) and not path.exists():
                raise Unusable("a camera's address must begin with http:// or rtsp://")  # it may hold a password
        with Film(path) as film, closing(film.frames()) as frames:
            list(islice(frames, 2))
    elif not is_usb(address):
        try:
            parts = urlsplit(address)
            is_usable = parts.scheme in SCHEMES and parts.hostname and parts.port != 0 and address.isprintable()
        except ValueError:
            is_usable = False
        if not is_usable:
            raise Unusable("a camera's address must look like http://HOST:PORT/video or rtsp://HOST/stream")


def _open_usb(address: str) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    source = int(address) if address.isdigit() else address
    # OpenCV reads the hundreds of a number as the choice of a driver: 1400 is camera 0 through Media Foundation.
    capture = cv2.VideoCapture(source, cv2.CAP_ANY if isinstance(source, int) and source >= 100 else _USB)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _USB_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _USB_SIZE[1])
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # uncompressed, USB 2 carries 10 frames a second
    return capture


def _open_stream(address: str) -> cv2.VideoCapture:
    scheme, rest = address.split(":", 1)
    timeouts = cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _SILENCE_MS
    threads = cv2.CAP_PROP_N_THREADS, 2  # each further thread holds back one more frame
    return cv2.VideoCapture(f"{scheme.lower()}:{rest}", cv2.CAP_FFMPEG, timeouts + threads)


def live(address: str, preview: Preview = lambda _: None) -> Frames:
    """Only ever the newest frame. A thread reads all the time, or frames would queue while `vision` thinks."""
    newest: Queue[Frame | NoFrame] = Queue(1)
    unwanted = threading.Event()

    def offer(item: Frame | NoFrame) -> None:
        if isinstance(item, Frame):
            preview(item)
        with suppress(Empty):
            newest.get_nowait()
        newest.put(item)

    reader = threading.Thread(target=_keep_reading, args=(address, offer, unwanted), name="camera", daemon=True)
    reader.start()
    try:
        absence: NoFrame | None = CONNECTING
        while reader.is_alive():
            try:
                item = newest.get(timeout=_RETRY if absence else _SILENCE_MS / 1000)
            except Empty:
                item = absence or NoFrame("trouble", "camera.link.silent")
            absence = item if isinstance(item, NoFrame) else None
            yield item
        raise RuntimeError("the camera's reader stopped")
    finally:
        unwanted.set()
        reader.join(_OPEN_MS / 1000)


def _keep_reading(address: str, offer: Callable[[Frame | NoFrame], None], unwanted: threading.Event) -> None:
    began, offered = time.monotonic(), -FRAME_GAP
    while not unwanted.is_set():
        capture = _open_usb(address) if is_usb(address) else _open_stream(address)
        try:
            while not unwanted.is_set() and capture.grab():
                t = round(time.monotonic() - began, 3)  # a stream's own clock is a guess
                if t - offered >= FRAME_GAP and (pixels := grabbed_pixels(capture)) is not None:
                    offer(Frame(offered := t, pixels))
        finally:
            capture.release()
        offer(NoFrame("trouble", "camera.link.no_camera" if is_usb(address) else "camera.link.no_answer"))
        unwanted.wait(_RETRY)
