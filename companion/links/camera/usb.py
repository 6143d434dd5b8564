"""A camera that is plugged into this computer, read with no browser."""

import sys
from functools import partial

import cv2
import numpy as np

from companion.files.film import LONGEST_SIDE
from companion.files.pictures import shrunk
from companion.links.camera.source import CameraFault, Pictures

_SIZE = 1280, 720
_DRIVER = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
"""The headless OpenCV has no other."""

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it would complain every second of a missing camera


def usb_cameras() -> list[dict[str, str]]:
    """Listed without opening any, so that no camera's light comes on."""
    from cv2_enumerate_cameras import enumerate_cameras

    found = sorted(enumerate_cameras(_DRIVER), key=lambda camera: camera.index)
    return [{"address": str(camera.index), "name": camera.name} for camera in found]


def usb_pictures(address: str) -> Pictures:
    # The hundreds of a number choose a driver, as in 1400 for Media Foundation, and there is only one.
    capture = cv2.VideoCapture(int(address) % 100 if address.isdigit() else address, _DRIVER)
    try:
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw, USB 2 carries 10 frames a second
        # Not `grab` alone: under DirectShow that neither waits for a frame nor notices that none comes.
        while (read := capture.read())[0]:
            yield partial(shrunk, np.asarray(read[1], np.uint8), LONGEST_SIDE)
    finally:
        capture.release()
    raise CameraFault("camera.link.no_camera")
