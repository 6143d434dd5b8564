"""The firmware's scan rate, its delay and its heap, on the simulated six-slot mat.

Work is the best of five timings under the computer's MicroPython, scaled to a Pico by a yardstick loop like one that
took 1.0 ms on an emulated RP2040. It is an estimate, and leaves out garbage collection.
Bus and conversion times are those of the fake chips, which take the datasheets' worst case.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile

from companion.simulator import Scan, SimulatedMat
from firmware.config import SCAN_MS, standard
from firmware.detector import Detector
from tests.firmware.board import Board
from tests.firmware.host import Host
from tests.support import ROOT, program

SIZES = ("small", "mid", "large")
LEAST_RATE = 25
MOST_DELAY_MS = 245  # 0.25 s, less the share of the link and the companion
MOST_GROWTH = 1024  # bytes; the last events and the counters vary a little
TIMER = """
import gc, json, sys, time
from firmware.config import standard
from firmware.mat import Mat

def yardstick(new=list(range(64)), old=[0] * 64):
    start = time.ticks_us()
    for _ in range(20):
        for i in range(64):
            old[i] += (new[i] - old[i]) >> 3
    return time.ticks_diff(time.ticks_us(), start) / 20

mat, costs = Mat(standard(), "bench", []), []
for line in sys.stdin:
    ms, readings = json.loads(line)
    events = mat.state.events
    gc.collect()
    start = time.ticks_us()
    mat.step(ms, readings)
    cost = time.ticks_diff(time.ticks_us(), start)
    costs.append((cost, mat.state.events > events and mat.state.recent[-1][0] == "+"))
print(json.dumps([min(yardstick() for _ in range(200)), costs]))
"""


def battle(mat: SimulatedMat, number: int) -> tuple[list[Scan], list[int]]:
    """Two landings, a miss and two lifts, with the times at which the two balls stuck."""
    slot, balls = number % 6, [mat.ball(SIZES[(number + side) % 3]) for side in range(2)]
    scans, rests = [], []
    for ball in balls:
        scans += mat.land(slot, ball)
        rests.append(mat.stuck_ms)
        scans += mat.wait(1)
    scans += mat.cross((slot + 1) % 6) + mat.wait(1)
    for ball in balls:
        scans += mat.lift(ball) + mat.wait(1)
    return scans, rests


def delays(battles: int) -> list[int]:
    mat = SimulatedMat(standard(), seed=1)
    detector, found = Detector(mat.config), []
    for scan in mat.wait(2):
        detector.feed(*scan)
    for number in range(battles):
        scans, rests = battle(mat, number)
        reports = [scan.ms for scan in scans if detector.feed(*scan)]
        found += [min((ms - rest for ms in reports if ms > rest - 500), default=400) for rest in rests]
        detector.zero()
    return found


def work(battles: int) -> tuple[list[float], list[float]]:
    """Estimated Pico milliseconds for ordinary scans, and for those that ended in a landing."""
    mat = SimulatedMat(standard(), seed=2)
    scans = mat.wait(2) + [scan for number in range(battles) for scan in battle(mat, number)[0]]
    command = [program("micropython"), "-X", "heapsize=1M", "-c", TIMER]
    lines = "".join(json.dumps(scan) + "\n" for scan in scans).encode()
    runs = [json.loads(subprocess.check_output(command, input=lines, env={"MICROPYPATH": str(ROOT)})) for _ in range(5)]
    unit = min(yardstick for yardstick, _ in runs)
    costs = [min(tries) for tries in zip(*(costs for _, costs in runs), strict=True)]
    return [cost / unit for cost, event in costs if not event], [cost / unit for cost, event in costs if event]


def on_the_board(battles: int) -> tuple[list[int], int, int]:
    """Bytes in use after each battle of a run whose ticks wrap half way, the rate, and the bus's ms."""
    mat = SimulatedMat(standard(), seed=3)
    rounds = [mat.wait(2)] + [battle(mat, number)[0] for number in range(battles)]
    used = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Board(folder, mat.config, first_tick=(1 << 30) - mat.ms // 2) as board,
        Host(board) as host,
    ):
        for scans in rounds:
            board.play(scans)
            state = host.state()
            for slot, balls in enumerate(state.balls):
                if balls or any(slot in doubt.slots for doubt in state.doubts):
                    state = host.correct(state, slot, 0)
            used.append(board.heap())
        if state.ms < SCAN_MS * sum(map(len, rounds)) or state.crossings < battles / 2:  # some are only doubts
            sys.exit("The firmware did not follow the run.")
        board.order("slept")
        return used[1:], state.rate, SCAN_MS - int(board.last("slept"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=40)
    battles = parser.parse_args().battles

    waits = delays(battles)
    scans, events = work(max(1, battles // 3))
    print(f"ball stuck to report, in trace time: median {statistics.median(waits):.0f} ms, worst {max(waits)} ms")
    for what, costs in (("a scan", scans), ("a landing", events)):
        print(f"{what} on a Pico, estimated: median {statistics.median(costs):.1f}, 95% {percentile(costs, 95):.1f} ms")

    used, rate, bus_ms = on_the_board(battles)
    busy_ms, delay = bus_ms + percentile(scans, 95), statistics.median(waits) + bus_ms + statistics.median(events)
    print(f"{rate} scans a second; the bus takes {bus_ms} ms of each, and with the work {busy_ms:.0f} of {SCAN_MS} ms")
    print(f"ball stuck to report, with the bus and the Pico's work: median {delay:.0f} ms")
    quarter = max(1, len(used) // 4)
    early, late = min(used[quarter : 2 * quarter]), min(used[-quarter:])
    print(f"heap with the fake chips: {early} bytes before the wrap, {late} at the end, {max(used)} at most")
    keeps_up = rate >= LEAST_RATE and busy_ms <= SCAN_MS
    return 0 if keeps_up and delay <= MOST_DELAY_MS and late - early <= MOST_GROWTH else 1


def percentile(values: list[float], share: int) -> float:
    return sorted(values)[len(values) * share // 100]


if __name__ == "__main__":
    sys.exit(main())
