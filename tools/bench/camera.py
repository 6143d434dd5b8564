"""The camera's speed and memory: `python -m tools.bench.camera [track] [live] [memory] [tap] [--film GAME.mp4]`.

track   `companion track` against only decoding the same film with OpenCV, each in a process of its own.
live    A real server watches the film as an MJPEG stream. The time runs from sending the frame in which an action is
        complete and the hand gone, to that action's arrival on the live channel.
memory  The film ten times over through a table and its camera link, unpaced. It reads /proc, so it needs Linux.
tap     A tap by HTTP after the players have ignored a question for ten minutes and played on, against one on a
        table with no sensor. The looks are read beforehand, so both tables have the machine to themselves.

The film is the demo's unless another is named. That one needs its match file beside it, as GAME.jsonl.
"""

import argparse
import json
import multiprocessing
import os
import random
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
from companion.rules import BOARDS, Line
from companion.table.camera import DEMO_FILM, link_on
from vision.watcher import FRAME_GAP

ROOT = Path(__file__).parents[2]
DECODE = "import cv2, sys\nfilm = cv2.VideoCapture(sys.argv[1])\nwhile film.read()[0]: pass"
PROMPT, DISPUTE, LEAD_IN = 0.5, 600, 2  # seconds
ELSEWHERE = [0, 7, 20, 33]
"""The first player's pawns, as the log has them in a dispute."""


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


def looks_of(film: Path, board: str, seconds: float) -> list[tuple[float, object]]:
    """With their times. The film is played as often as it takes."""
    from companion.boards.layouts import KnownBoard
    from companion.links.camera.ludo_reader import LudoReader

    layouts, looks, clock = [KnownBoard(BOARDS[board]).layout], [], 0.0
    reader = LudoReader(lambda: layouts, tuple)
    while True:
        with Film(film) as opened:
            for t, pixels in opened.frames(FRAME_GAP):
                if look := reader.read(Frame(clock + t, pixels)):
                    looks.append((clock + t, look))
                if clock + t > seconds:
                    return looks
        clock += t + FRAME_GAP


def tap(film: Path, truth: list[Line], options: argparse.Namespace) -> None:
    from starlette.testclient import TestClient

    from companion.files.folders import data_folder
    from companion.table.room import Room
    from companion.web.app import create_app

    header, chance = truth[0], random.Random(1)
    looks = looks_of(film, header["board"], DISPUTE + options.taps * LEAD_IN)
    idle, disputed, judging, asked = list[float](), list[float](), list[float](), 0

    def begin() -> str:
        match_id: str = table.start(header).header["id"]
        table.act(match_id, {"do": "position", "pawns": [ELSEWHERE, *[[0] * 4] * (len(header["players"]) - 1)]})
        return match_id

    def seconds_to_tap(match_id: str) -> float:
        time.sleep(chance.uniform(LEAD_IN / 4, LEAD_IN * 3 / 4))
        assert table.news.match
        state = table.news.match.ludo
        move = next(({"do": "move", "from": step, "to": to} for step, to in state.legal), None)
        line = {**(move or {"do": "roll", "value": 3}), "player": state.turn, "source": "tap"}
        began = time.perf_counter()
        http.post(f"/api/matches/{match_id}/actions", json=line).raise_for_status()
        return time.perf_counter() - began

    def play_on(start: float) -> None:
        began = time.monotonic()
        for t, look in looks:
            if start <= t < start + LEAD_IN:
                time.sleep(max(0, began + t - start - time.monotonic()))
                table.observe_state(look)

    with (
        Room(data_folder(), {"mat": "off"}) as room,
        TestClient(create_app(room), "http://127.0.0.1:8750", client=("127.0.0.1", 1)) as http,
    ):
        table = room.real
        for number in range(options.taps):
            idle.append(seconds_to_tap(begin()))
            match_id, start = begin(), DISPUTE + number * LEAD_IN
            for look in (look for t, look in looks if t < start):
                began = time.perf_counter()
                table.observe(look)
                table.match(match_id)
                judging.append(time.perf_counter() - began)
            asked += bool(table.news.call and table.news.call.kind != "note")
            (camera := threading.Thread(target=play_on, args=(start,))).start()
            disputed.append(seconds_to_tap(match_id))
            camera.join()
    quiet, busy = (1000 * statistics.median(times) for times in (idle, disputed))
    print(f"tap: median {busy:.1f} ms in a dispute against {quiet:.1f} ms idle, {busy / quiet:.2f} times as long")
    print(f"tap: the slowest took {1000 * max(disputed):.1f} ms; a call stood at {asked} of {options.taps}")
    print(
        f"tap: a look took {1000 * statistics.mean(judging):.1f} ms on average, and {1000 * max(judging):.0f} at most"
    )


BENCHMARKS: dict[str, Callable[[Path, list[Line], argparse.Namespace], None]] = {
    benchmark.__name__: benchmark for benchmark in (track, live, memory, tap)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("which", nargs="*", metavar="|".join(BENCHMARKS), default=list(BENCHMARKS))
    parser.add_argument("--film", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="of track; the quickest counts")
    parser.add_argument("--seconds", type=float, default=120, help="of the film that live plays")
    parser.add_argument("--taps", type=int, default=9, help="of each kind; each has a dispute of its own")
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
