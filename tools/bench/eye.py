"""A browser as the camera: `python -m tools.bench.eye [delay] [memory] [--film GAME.mp4]`.

delay   The same film reaches a real server as an MJPEG stream, and then as Chromium's camera through /eye and HTTPS.
        The time runs from the camera's having the frame in which an action is complete, to that action's arrival on
        the live channel. The bits are those of every request's body and headers.
memory  Chromium sends the film round and round in real time, with a new match each time. It needs Linux.
"""

import argparse
import json
import os
import statistics
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from websockets.sync.client import ClientConnection, connect

from companion.files.film import Film
from companion.files.pictures import Pixels, jpeg
from companion.rules import Line
from companion.table.camera import DEMO_FILM
from tests.camera.eye import CHROMIUM_RATE, camera_flags, health, invitation, on_loopback, show, write_mjpeg
from tests.camera.support import DEMO_TRUTH, Phone, plain
from tests.support import Server, program, until
from tools.bench.camera import megabytes

BITS, BLOCK = 12, 8
"""Each frame carries its number in a row of blocks in its corner."""
LEAD_IN, PATIENCE = 3, 300  # seconds
HEADER_BYTES = 700
BARE = """--headless --remote-debugging-port=0 --ignore-certificate-errors --no-first-run --disable-sync
--disable-background-networking --disable-component-update"""

# Notes when the camera has each frame, and what is sent.
METER = """
window.log = {frames: [], sent: []};
const [send, open] = [fetch, navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices)];
window.fetch = (url, options) => (log.sent.push([Date.now(), options?.body?.length ?? 0]), send(url, options));
navigator.mediaDevices.getUserMedia = async (wishes) => {
    const stream = await open(wishes);
    const write = async (frame) => {
        const [now, row] = [Date.now(), new Uint8Array(4 * BITS * BLOCK)];
        await frame.copyTo(row, {rect: {x: 0, y: 2, width: BITS * BLOCK, height: 2}});
        frame.close();
        const bits = Array.from({length: BITS}, (_, bit) => +(row[bit * BLOCK + BLOCK / 2] > 128));
        log.frames.push([now, parseInt(bits.join(""), 2)]);
    };
    new MediaStreamTrackProcessor({track: stream.getVideoTracks()[0]}).readable.pipeTo(new WritableStream({write}));
    return stream;
};""".replace("BITS", str(BITS)).replace("BLOCK", str(BLOCK))


class Game:
    def __init__(self, film: Path, truth: Path, seconds: float) -> None:
        with Film(film) as opened:
            frames = list(takewhile(lambda frame: frame.t <= seconds, opened.frames()))
        self.rate = round((len(frames) - 1) / frames[-1].t)
        self.frames = [_numbered(frame.pixels, number) for number, frame in enumerate(frames)]
        self.header, *lines = map(json.loads, truth.read_text(encoding="utf-8").splitlines())
        self.lines: list[Line] = [line for line in lines if line["t"] <= frames[-1].t - 1]
        self.shots = [(self.frames[0], LEAD_IN), *((pixels, 1 / self.rate) for pixels in self.frames)]


def _numbered(pixels: Pixels, number: int) -> Pixels:
    pixels[:BLOCK, : BITS * BLOCK] = np.repeat([255 * int(bit) for bit in f"{number:0{BITS}b}"], BLOCK)[:, None]
    return pixels


@contextmanager
def serving(camera: str) -> Iterator[tuple[Server, Path]]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["COMPANION_DATA"] = folder
        server = Server(["serve", "--mat", "off", "--camera", camera], Path(folder, "output.txt"), env=on_loopback())
        try:
            yield server.start(), Path(folder)
        finally:
            server.kill()


class Tab:
    """Chromium, driven bare: Playwright has it keep a copy of every request."""

    def __init__(self, devtools: ClientConnection) -> None:
        self._devtools, self._session = devtools, dict[str, str]()
        target = self._ask("Target.createTarget", url="about:blank", width=360, height=640, newWindow=True)
        self._session = self._ask("Target.attachToTarget", flatten=True, **target)

    def _ask(self, method: str, **params: object) -> Any:
        session = {} if method.startswith("SystemInfo") else self._session
        self._devtools.send(json.dumps({"id": 1, "method": method, "params": params, **session}))
        return next(answer for answer in map(json.loads, self._devtools) if "id" in answer)["result"]

    def open(self, address: str) -> None:
        self._ask("Page.enable")
        self._ask("Page.addScriptToEvaluateOnNewDocument", source=METER)
        self._ask("Page.navigate", url=address)

    def evaluate(self, script: str) -> Any:
        return self._ask("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def megabytes(self) -> int:
        """Of all its processes, without the film that it maps."""
        return sum(megabytes("RssAnon", one["id"]) for one in self._ask("SystemInfo.getProcessInfo")["processInfo"])


@contextmanager
def through_eye(game: Game) -> Iterator[tuple[Server, Tab, Path]]:
    with serving("phone") as (server, folder):
        film = write_mjpeg(folder / "film.mjpeg", [(game.frames[0], 1 / CHROMIUM_RATE)] * 2)
        flags = [*camera_flags(film), *BARE.split(), f"--user-data-dir={folder / 'chromium'}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        with subprocess.Popen([program("chromium"), *flags], stderr=subprocess.DEVNULL) as browser:
            try:
                told = folder / "chromium" / "DevToolsActivePort"
                port, path = until(lambda: told.exists() and told.read_text().split(), PATIENCE)
                with connect(
                    f"ws://127.0.0.1:{port}{path}", proxy=None, open_timeout=PATIENCE, ping_interval=None
                ) as devtools:
                    (tab := Tab(devtools)).open(invitation(server))
                    until(lambda: health(server) == "camera.link.watching", PATIENCE)
                    yield server, tab, film
            finally:
                browser.terminate()


def heard_during(server: Server, game: Game, play: Callable[[], object]) -> list[tuple[float, Line]]:
    heard, over = dict[int, tuple[float, Line]](), threading.Event()

    def listen() -> None:
        with connect(server.url.replace("http", "ws") + "/api/live", proxy=None) as channel:
            while not over.is_set():
                with suppress(TimeoutError):
                    table, now = json.loads(channel.recv(0.5)), time.time()
                    for step in table["match"]["view"]["recent"]:
                        heard.setdefault(step["index"], (now, step["line"]))

    server.http.post("/api/matches", json=game.header).raise_for_status()
    (listener := threading.Thread(target=listen, daemon=True)).start()
    play()
    over.set()
    listener.join()
    return [heard[index] for index in sorted(heard)]


def median_delay(name: str, game: Game, shown: list[tuple[float, int]], heard: list[tuple[float, Line]]) -> float:
    """`shown` has the time and number of each frame. One that was missed is dated back from the next."""

    def happened(line: Line) -> float:
        wanted = round(line["t"] * game.rate)
        return next(at - (number - wanted) / game.rate for at, number in shown if number >= wanted)

    ours, theirs = (list(map(str, plain(lines))) for lines in (game.lines, [line for _, line in heard]))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    delays = [heard[b + n][0] - happened(game.lines[a + n]) for a, b, size in blocks for n in range(size)]
    median = statistics.median(delays)
    print(f"{name}: {len(delays)} of {len(ours)} actions; median {median:.3f} s, longest {max(delays):.2f} s")
    return median


def delay(game: Game, _: argparse.Namespace) -> None:
    pictures, sent = [jpeg(pixels, 90) for pixels in game.frames], list[tuple[float, int]]()

    def picture(_: int) -> bytes:
        number = min(max(0, len(sent) - LEAD_IN * game.rate), len(pictures) - 1)
        sent.append((time.time(), number))
        return pictures[number]

    def stream() -> None:
        phone.picture = picture
        until(lambda: sent and sent[-1][1] == len(pictures) - 1, 1000)

    with Phone(lambda _: pictures[0], game.rate) as phone, serving(phone.address) as (server, _folder):
        until(lambda: health(server) == "camera.link.watching", PATIENCE)
        baseline = median_delay("MJPEG", game, sent, heard_during(server, game, stream))

    def film_it() -> None:
        show(page, film, [*game.shots, (game.frames[-1], 5)])
        page.evaluate("log = {frames: [], sent: []}")
        while page.evaluate("log.frames.at(-1)?.[1]") != len(pictures) - 1:
            time.sleep(1)

    with through_eye(game) as (server, page, film):
        heard, log = heard_during(server, game, film_it), page.evaluate("log")
    median = median_delay("/eye", game, [(ms / 1000, number) for ms, number in log["frames"]], heard)
    bits = Counter[int]()
    for ms, size in log["sent"]:
        bits[ms // 1000] += 8 * (size + HEADER_BYTES)
    rate = sum(size > 0 for _, size in log["sent"]) / len(bits)
    print(f"/eye takes {median / baseline:.2f} times as long, at {rate:.1f} frames a second")
    print(
        f"/eye: {bits.total() / len(bits) / 1e6:.1f} Mbit/s, and {max(bits.values()) / 1e6:.1f} in its fullest second"
    )


def memory(game: Game, options: argparse.Namespace) -> None:
    with through_eye(game) as (server, page, film):
        show(page, film, game.shots)
        frames, latest = 0, len(game.frames)
        for minute in range(1, options.minutes + 1):
            end = time.monotonic() + 60
            while time.monotonic() < end:
                time.sleep(1)
                log = page.evaluate("({frames: log.frames.splice(0), sent: log.sent.splice(0)})")
                frames += sum(size > 0 for _, size in log["sent"])
                before, latest = latest, log["frames"][-1][1] if log["frames"] else latest
                if latest < before:
                    server.http.post("/api/matches", json=game.header).raise_for_status()
            own, browser = megabytes("VmRSS", server.process.pid), page.megabytes()
            print(f"minute {minute}: {frames} frames; the server has {own} MB, the browser {browser} MB", flush=True)


def main() -> None:
    benchmarks = {"delay": delay, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("which", nargs="*", metavar="delay|memory", default=list(benchmarks))
    parser.add_argument("--film", type=Path, help="with its match file beside it, as GAME.jsonl")
    parser.add_argument("--seconds", type=float, default=60, help="of the film")
    parser.add_argument("--minutes", type=int, default=30, help="for memory")
    options = parser.parse_args()
    truth = options.film.with_suffix(".jsonl") if options.film else DEMO_TRUTH
    game = Game(options.film or DEMO_FILM, truth, options.seconds)
    for name in options.which:
        benchmarks[name](game, options)


if __name__ == "__main__":
    main()
