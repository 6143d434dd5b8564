"""The camera's speed and memory: `python -m tools.bench.camera [track] [live] [memory] [--film GAME.mp4]`.

track   `companion track` against only decoding the same film with OpenCV, each in a process of its own.
live    A real server watches the film as an MJPEG stream. The time runs from sending the frame in which an action is
        complete and the hand gone, to that action's arrival on the live channel.
memory  The film ten times over through a table and its camera link, unpaced. It reads /proc, so it needs Linux.

The film is the demo's unless another is named. That one needs its match file beside it, as GAME.jsonl.
"""

import argparse
import json
import multiprocessing
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.files.film import Film, Frame
from companion.files.pictures import jpeg
from companion.links.camera.source import Frames, Preview
from companion.rules import Line
from companion.table.camera import DEMO_FILM, link_on
from vision.watcher import FRAME_GAP

ROOT = Path(__file__).parents[2]
DECODE = "import cv2, sys\nfilm = cv2.VideoCapture(sys.argv[1])\nwhile film.read()[0]: pass"
PROMPT = 0.5  # seconds


def seconds_of(*arguments: object) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - began


def megabytes(field: str, process: int | str = "self") -> int:
    found = re.search(rf"{field}:\s+(\d+) kB", Path(f"/proc/{process}/status").read_text())
    assert found
    return round(int(found[1]) * 1024 / 1e6)


def track(film: Path, truth: list[Line], options: argparse.Namespace) -> None:
    header = truth[0]
    players = ",".join(player["colour"] for player in header["players"])
    flags = "--players", players, "--board", header["board"], "--rules", header["rules"], "--json"
    pairs = [
        (seconds_of("-c", DECODE, film), seconds_of("-m", "companion", "track", film, *flags))
        for _ in range(options.rounds)
    ]
    decoding, tracking = map(min, zip(*pairs, strict=True))
    print(f"track: {tracking:.1f} s against {decoding:.1f} s of decoding, {tracking / decoding:.2f} times as long")


def live(film: Path, truth: list[Line], options: argparse.Namespace) -> None:
    from websockets.sync.client import connect

    from tests.camera.support import Phone
    from tests.support import Server, until

    with Film(film) as opened:
        frames = []
        for t, pixels in opened.frames():
            if t > options.seconds:
                break
            frames.append((t, jpeg(pixels, 90)))
    sent: list[float] = []

    def play(_: int) -> bytes:
        sent.append(time.perf_counter())
        return frames[min(len(sent), len(frames)) - 1][1]

    rate, heard = (len(frames) - 1) / frames[-1][0], dict[int, tuple[float, Line]]()
    with Phone(lambda _: frames[0][1], rate) as phone:
        output = Path(os.environ["COMPANION_DATA"], "server.txt")
        server = Server(["serve", "--mat", "off", "--camera", phone.address], output).start()
        try:
            until(lambda: server.table()["links"]["camera"]["state"] == "ok")
            server.http.post("/api/matches", json=truth[0]).raise_for_status()
            with connect(server.url.replace("http", "ws") + "/api/live", proxy=None) as channel:
                phone.picture = play
                while len(sent) < len(frames) + rate:
                    with suppress(TimeoutError):
                        table, now = json.loads(channel.recv(0.5)), time.perf_counter()
                        heard = {
                            step["index"]: (now, step["line"]) for step in table["match"]["view"]["recent"]
                        } | heard
                        if (call := table["call"]) and call["kind"] == "question":
                            server.http.post("/api/answer", json={"call": call["id"], "choice": 0})
            peak = megabytes("VmHWM", server.process.pid)
        finally:
            server.kill()
    happened = [(sent[round(line["t"] * rate)], line) for line in truth[1:] if line["t"] <= frames[-1][0]]
    report_delays(happened, [heard[index] for index in sorted(heard)])
    print(f"live: the server's memory peaked at {peak} MB")


def report_delays(happened: list[tuple[float, Line]], heard: list[tuple[float, Line]]) -> None:
    def keys(timed: list[tuple[float, Line]]) -> list[tuple[object, ...]]:
        return [tuple(map(line.get, ("do", "player", "value", "from", "to"))) for _, line in timed]

    blocks = SequenceMatcher(None, keys(happened), keys(heard), autojunk=False).get_matching_blocks()
    delays = sorted(heard[b + n][0] - happened[a + n][0] for a, b, size in blocks for n in range(size))
    print(f"live: {len(delays)} of {len(happened)} actions were ruled on")
    if delays:
        print(
            f"live: median {statistics.median(delays):.2f} s, 90th percentile {delays[len(delays) * 9 // 10]:.2f} s, "
            f"longest {delays[-1]:.2f} s; {sum(delay > PROMPT for delay in delays)} took more than {PROMPT} s"
        )


def memory(film: Path, truth: list[Line], options: argparse.Namespace) -> None:
    from companion.files.folders import data_folder
    from companion.table.room import Room
    from companion.web.app import create_app

    laps, finished = list[int](), threading.Event()

    def feed(preview: Preview) -> Frames:
        clock = 0.0
        for _ in range(options.laps):
            room.real.start(truth[0])
            with Film(film) as opened:
                for t, pixels in opened.frames(FRAME_GAP):
                    preview(frame := Frame(clock + t, pixels))
                    yield frame
            clock = frame.t + 1
            laps.append(megabytes("VmRSS"))
        finished.set()

    with Room(data_folder(), {"mat": "off"}) as room:
        create_app(room)
        room.real.links.switch({"camera": ("film", lambda _, plug: link_on(feed, plug))})
        finished.wait()
    print(f"memory: {', '.join(map(str, laps))} MB after each time through; {megabytes('VmHWM')} MB at its peak")


BENCHMARKS: dict[str, Callable[[Path, list[Line], argparse.Namespace], None]] = {
    benchmark.__name__: benchmark for benchmark in (track, live, memory)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("which", nargs="*", metavar="|".join(BENCHMARKS), default=list(BENCHMARKS))
    parser.add_argument("--film", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="of track; the quickest counts")
    parser.add_argument("--seconds", type=float, default=120, help="of the film that live plays")
    parser.add_argument("--laps", type=int, default=10, help="through the film, for memory")
    options = parser.parse_args()
    if unknown := set(options.which) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark {unknown.pop()}")
    truth_file = options.film.with_suffix(".jsonl") if options.film else ROOT / "tests" / "camera" / "demo.jsonl"
    truth = [json.loads(line) for line in truth_file.read_text(encoding="utf-8").splitlines()]
    for name in options.which:
        with TemporaryDirectory() as folder:
            os.environ["COMPANION_DATA"] = folder
            # A fresh process, so that no benchmark's memory is counted for the next.
            work = multiprocessing.get_context("spawn").Process(
                target=BENCHMARKS[name], args=(options.film or DEMO_FILM, truth, options)
            )
            work.start()
            work.join()
            if work.exitcode:
                sys.exit(work.exitcode)


if __name__ == "__main__":
    main()
