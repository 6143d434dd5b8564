"""Bakugan by camera. Run it as `python -m tools.bench.bakugan WHAT`.

drawn FIRST COUNT   Errors and questions on drawn matches, by seed. With --mat, also beside a simulated mat,
                    and with either sensor silent for the middle fifth of the match.
rooms FILM ROOM...  The same on spoilt copies of a film, whose truth lies beside it as FILM.jsonl.
speed FILM          `companion track` against only decoding the film, its memory, and how soon it calls a stand.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import cv2

from companion.files.film import Film, Frame
from tools.bakugan.mat import Underlay
from tools.bakugan.matches import DrawnMatch, Setting
from tools.bakugan.scoring import actions, felt_actions, looks_at, refereed, tally
from tools.bench.camera import DECODE, seconds_of
from tools.vision.rooms import ROOMS

Timed = tuple[float, object]
ROUNDS = 3
SPOILS = {**ROOMS, "mirrored": lambda frames: (Frame(t, cv2.flip(pixels, 1)) for t, pixels in frames)}


def _without(observations: list[Timed], start: float, end: float) -> list[Timed]:
    return [one for one in observations if not start < one[0] < end]


def _with_mat(seed: int, match: DrawnMatch, looks: list[Timed]) -> dict[str, Counter[str]]:
    felt: list[Timed] = [*Underlay(seed).reports(match.touches, looks[-1][0])]
    gap, truth = (looks[-1][0] * 0.4, looks[-1][0] * 0.6), match.match.lines
    heard = {
        "camera": looks,
        "mat": felt,
        "both": looks + felt,
        "both, but the mat drops out": looks + _without(felt, *gap),
        "both, but the camera drops out": _without(looks, *gap) + felt,
        "camera, which drops out": _without(looks, *gap),
    }
    logs = {name: refereed(match.header, sorted(some, key=lambda one: one[0]), truth) for name, some in heard.items()}
    return {name: tally(truth, log.lines, felt_actions) for name, log in logs.items()}


def drawn(options: argparse.Namespace) -> None:
    results: dict[str, list[Counter[str]]] = defaultdict(list)
    for seed in range(options.first, options.first + options.count):
        match = DrawnMatch(seed, Setting.of(seed))
        looks: list[Timed] = [(look.t, look) for look in looks_at(match.frames())]
        counts = {"every line": tally(match.match.lines, refereed(match.header, looks).lines)}
        for name, count in (counts | (_with_mat(seed, match, looks) if options.mat else {})).items():
            results[name].append(count)
            print(seed, name, dict(count), flush=True)
    for name, every in results.items():
        median = statistics.median(one["questions"] + one["taps"] for one in every)
        exact = sum(not one["errors"] for one in every)
        print(f"{name}: {dict(sum(every, Counter()))}; {exact} matches are exact; the median one needs {median} taps")


def rooms(options: argparse.Namespace) -> None:
    header, *truth = map(json.loads, options.film.with_suffix(".jsonl").read_text().splitlines())
    for room in options.rooms:
        with Film(options.film) as film:
            lines = refereed(header, ((look.t, look) for look in looks_at(SPOILS[room](film.frames())))).lines
        print(options.film.stem, room, dict(tally(truth, lines)), flush=True)


def speed(options: argparse.Namespace) -> None:
    match_file = options.film.with_suffix(".jsonl")
    track = ["-m", "companion", "track", str(options.film), "--match", str(match_file), "--json"]
    pairs_of_runs = [(seconds_of("-c", DECODE, options.film), seconds_of(*track)) for _ in range(ROUNDS)]
    decoding, tracking = map(min, zip(*pairs_of_runs, strict=True))
    print(f"track: {tracking:.1f} s against {decoding:.1f} s of decoding, {tracking / decoding:.2f} times as long")
    printed = subprocess.run([sys.executable, *track], check=True, capture_output=True, text=True).stdout
    print(f"memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6:.0f} MB at most")
    truth, lines = ([*map(json.loads, text.splitlines()[1:])] for text in (match_file.read_text(), printed))
    print(dict(tally(truth, lines)))
    pairs = zip(actions(truth), actions(lines), strict=True)
    delays = [
        seen["t"] - true["t"] for (_, true), (_, seen) in pairs if true["do"] == "roll" and true["slot"] is not None
    ]
    print(f"a stand is called {min(delays):.2f} to {max(delays):.2f} s of film after it comes to rest")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for command in (drawn, rooms, speed):
        own = commands.add_parser(command.__name__)
        own.set_defaults(command=command)
        if command is drawn:
            own.add_argument("first", type=int)
            own.add_argument("count", type=int)
            own.add_argument("--mat", action="store_true")
        else:
            own.add_argument("film", type=Path)
        if command is rooms:
            own.add_argument("rooms", nargs="+", choices=SPOILS)
    options = parser.parse_args()
    options.command(options)


if __name__ == "__main__":
    main()
