"""From a ball at rest on the mat to the ruling on the page, over a pseudo-terminal and through Mosquitto.

The detector's share is counted in the simulated trace's time. The rest is timed for real: from the moment that the
firmware's line is written, through `companion serve` and its log, to Chromium hearing of it and drawing it. Not
included are a Pico's own computing, and the time on a real USB cable or Wi-Fi.

Run it as `python -m tools.bench.mat_latency`.
"""

import os
import statistics
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from companion.links.mqtt import Broker, Connection, Message, Status
from companion.simulator import Scan, SimulatedMat
from firmware.config import standard
from firmware.mat import Mat
from firmware.protocol import topic
from tests.links.mosquitto import Mosquitto
from tests.support import Server, program, until

LANDINGS = 30
HEADER = {"game": "bakugan", "players": [{"name": "Ana"}, {"name": "Bo"}]}

STOPWATCH = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const now = () => (performance.timeOrigin + performance.now()) / 1000;
      const [heard, { match, call }] = [now(), JSON.parse(data)];
      if (match?.after || call?.kind === "question")
        requestAnimationFrame(() => setTimeout(() => (window.ruled ??= [heard, now()])));
      else [window.ruled, window.waiting] = [null, call && match?.id];
    });
  }
};
"""

Send = Callable[[bytes], object]


class Outlet:
    """The firmware's link. It holds the lines back, so that the benchmark decides when they go."""

    def __init__(self) -> None:
        self.lines: list[bytes] = []

    def send(self, line: bytes, leaf: str) -> None:
        self.lines.append(line)

    def receive(self) -> list[bytes]:
        return []


@contextmanager
def serial(folder: Path) -> Iterator[tuple[str, Send]]:
    far, near = os.openpty()
    tty.setraw(near)
    yield os.ttyname(near), lambda line: os.write(far, line)


@contextmanager
def mqtt(folder: Path) -> Iterator[tuple[str, Send]]:
    with Mosquitto(folder) as broker, Connection(Broker.parse(broker.address)) as mat:
        until(lambda: mat.status is Status.ONLINE)
        yield broker.address, lambda line: mat.publish(Message(topic("mat", "state"), line))


def landing(seed: int) -> tuple[list[bytes], float]:
    """The last lines up to the one that tells of a ball, and the trace's seconds from its coming to rest."""
    table, outlet = SimulatedMat(standard(), seed), Outlet()
    mat = Mat(table.config, f"boot{seed}", [outlet])
    scans: list[Scan] = table.wait(3) + table.land(seed % 6, table.ball(("small", "mid", "large")[seed % 3]))
    rest = table.stuck_ms
    for scan in scans + table.wait(2):
        mat.step(*scan)
        if mat.state.events:
            return outlet.lines[-3:], (scan.ms - rest) / 1000
    raise SystemExit(f"The landing of seed {seed} went unseen.")


def time_landing(lines: list[bytes], server: Server, page: Page, send: Send) -> tuple[float, float]:
    """Seconds until the browser heard, and until it had drawn."""
    send(lines[0])
    match = server.http.post("/api/matches", json=HEADER).json()["id"]
    time.sleep(0.1)
    send(lines[1])
    page.wait_for_function("(id) => window.waiting === id", arg=match)
    time.sleep(0.5)  # let the page finish drawing the new match
    sent = time.time()
    send(lines[2])
    time.sleep(0.2)
    heard, drawn = page.wait_for_function("() => window.ruled").json_value()
    return heard - sent, drawn - sent


def bare_write(folder: Path) -> float:
    with (folder / "baseline").open("ab", buffering=0) as file:
        began = time.perf_counter()
        file.write(bytes(4096))
        os.fsync(file.fileno())
        return time.perf_counter() - began


def summary(seconds: list[float]) -> str:
    return f"median {1000 * statistics.median(seconds):6.1f} ms, worst {1000 * max(seconds):6.1f} ms"


def main() -> None:
    landings = [landing(seed) for seed in range(LANDINGS)]
    detection = [seconds for _, seconds in landings]
    print(f"{LANDINGS} landings. Detector, in trace time: {summary(detection)}")
    for link in (serial, mqtt):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            address, send = stack.enter_context(link(folder))
            server = Server(["serve", "--mat", address], folder / "output", env=os.environ | {"COMPANION_DATA": folder})
            stack.callback(server.start().kill)
            browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program("chromium"))
            page = browser.new_page()
            page.add_init_script(STOPWATCH)
            page.goto(server.url)
            warm_up = landing(LANDINGS)[0][0]
            until(lambda: (send(warm_up), time.sleep(0.1), server.http.get("/api/mat").json())[-1])  # noqa: B023
            heard, drawn = zip(*(time_landing(lines, server, page, send) for lines, _ in landings), strict=True)
            baseline = statistics.median(bare_write(folder) for _ in range(LANDINGS))
        ratio = statistics.median(heard) / baseline
        totals = [first + second for first, second in zip(detection, drawn, strict=True)]
        print(f"{link.__name__:6} link and companion:           {summary(list(heard))}; {ratio:.0f} bare disk writes")
        print(f"{link.__name__:6} in all, as drawn on the page: {summary(totals)}")


if __name__ == "__main__":
    main()
