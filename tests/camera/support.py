"""Pictures, films, marks and a phone for the camera's tests."""

import base64
import contextlib
import json
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np

from companion.files.film import Film
from companion.files.pictures import jpeg
from companion.rules.board import BOARDS
from companion.table.camera import DEMO_FILM
from vision.picture import project

RATE = 15
DEMO_TRUTH = Path(__file__).with_name("demo.jsonl")
"""What happens in the demo film. Each `t` is when the action was complete and the hand gone."""

SLANT = np.array([[30, -9, 430], [7, 27, 350], [0.004, -0.009, 1]])
"""From a board's plane to a photo of 860 by 700 pixels."""


def plain(lines):
    return [{name: line[name] for name in ("do", "player", "value", "from", "to") if name in line} for line in lines]


def demo_actions(seconds):
    _, *lines = map(json.loads, DEMO_TRUTH.read_text().splitlines())
    return plain(line for line in lines if line["t"] <= seconds)


def demo_frames(seconds):
    with Film(DEMO_FILM) as film:
        yield from (frame.pixels for frame in takewhile(lambda frame: frame.t <= seconds, film.frames()))


@cache
def demo_frame(t):
    for pixels in demo_frames(t):
        last = pixels
    return last


def write_picture(path, pixels):
    path.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())
    return path


def write_film(path, frames, rate=RATE, codec=None):
    writer, codec = None, codec or ("MJPG" if path.suffix == ".avi" else "mp4v")
    for pixels in frames:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, pixels.shape[1::-1])
        writer.write(pixels)
    writer.release()
    return path


def noise(count, size=(64, 48)):
    return np.random.default_rng(1).integers(0, 255, (count, size[1], size[0], 3), np.uint8)


def marks_for(board, to_photo=SLANT):
    """What a careful person would mark on a photo of that board, or of the built-in one of that name."""
    board = BOARDS.get(board, board)
    way = np.array([*board.track, board.point(1, 1)])
    is_bend = np.hypot(*np.diff(way, 2, axis=0).T) > 0.01
    lane = board.lane if board.has_centre else board.goal
    places = {
        "starts": [board.point(seat, 1) for seat in range(board.seats)],
        "bends": way[1:-1][is_bend],
        "lane": [lane[0], lane[-1]],
        "yards": [board.point(0, 0)],
    }
    marks = {part: project(to_photo, points).round(1).tolist() for part, points in places.items()}
    return {"name": "Наша", "quarter": len(board.track), "goal": "centre" if board.has_centre else "lane", **marks}


def painting(to_photo=SLANT, seed=2):
    """A photo of a print that is all artwork, so that only teaching can make a board of it."""
    rng, print_ = np.random.default_rng(seed), np.full((800, 800, 3), 220, np.uint8)
    for _ in range(500):
        corners = rng.integers(0, 800, 2) + rng.integers(-30, 30, (3, 2))
        cv2.fillConvexPoly(print_, corners.astype(np.int32), rng.integers(0, 255, 3).tolist(), cv2.LINE_AA)
    to_plane = np.array([[1 / 45, 0, -400 / 45], [0, 1 / 45, -400 / 45], [0, 0, 1]])
    return cv2.warpPerspective(print_, to_photo @ to_plane, (860, 700), borderValue=(90, 90, 90))


class Phone:
    """A webcam app: MJPEG over HTTP, behind a password. `picture(number)` gives each frame's JPEG, or None to stall."""

    PASSWORD = "s3cret-word"
    tls = None

    def __init__(self, picture, rate=RATE):
        self.picture, self.rate, self.sent, self.port = picture, rate, 0, 0

    @classmethod
    def showing(cls, pixels):
        phone = cls(None, rate=6)
        phone.show(pixels)
        return phone

    def show(self, pixels):
        content = jpeg(pixels, 90)
        self.picture = lambda _: content

    @property
    def address(self):
        return f"http://ana:{self.PASSWORD}@127.0.0.1:{self.port}/video"

    def __enter__(self):
        phone, self._off = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with contextlib.suppress(ConnectionError):
                    phone._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        if self.tls:
            self._server.socket = self.tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._off.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request):
        off = self._off
        if request.headers["Authorization"] != "Basic " + base64.b64encode(f"ana:{self.PASSWORD}".encode()).decode():
            request.send_response(401)
            request.send_header("WWW-Authenticate", 'Basic realm="phone"')
            request.end_headers()
            return
        if request.path != "/video":
            request.send_error(404)
            return
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        due = time.monotonic()
        while not off.wait(max(0, (due := max(due + 1 / self.rate, time.monotonic())) - time.monotonic())):
            if content := self.picture(self.sent):
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(content)}\r\n\r\n"
                request.wfile.write(head.encode() + content + b"\r\n")
                self.sent += 1
