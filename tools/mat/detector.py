"""Writes firmware/detector/fitted-*.jsonl from simulated play. Run it as `python -m tools.mat.detector`.

For each family of sensors it finds the heights of the dipoles that best fit a standing ball, and then teaches the
networks. The older families have fewer lessons, and start from what the recommended one has learnt.
"""

import copy
import json
from collections.abc import Iterable
from itertools import chain, product
from pathlib import Path
from statistics import mean

import numpy as np

from firmware.config import BUILDS, RECOMMENDED, Config, standard
from firmware.detector.hypotheses import LANDING
from firmware.detector.marks import Reader
from firmware.detector.network import path_for
from tools.mat.learning import STEPS, Examples, Networks
from tools.mat.lessons import Episode, Lesson, Play, Teacher

SPOT_HEIGHTS, CARD_HEIGHTS = (3, 5, 7, 9), (4, 8, 16)
MATS_FOR_HEIGHTS = 30
HELD_OUT = 10
"""One mat in so many is kept for the printed figures."""


def _with(slots: int, **layout: object) -> Config:
    usual = standard(slots)
    pins = {name: wired[0] for name, wired in usual.pins.items()}
    return Config({**BUILDS[RECOMMENDED].settings(), "slots": [*map(list, usual.places)], "pins": pins, **layout})


_OTHERS = [_with(1), _with(2), _with(4, depth=17), _with(4, depth=24), _with(4, offsets=[[0, -32], [0, 0], [0, 32]])]
FAMILIES = {
    "xyz": [standard()] * 1300 + _OTHERS * 50,
    "z": [standard(6, "six-sensor")] * 640 + [standard(2, "six-sensor"), standard(1, "six-sensor")] * 40,
    "analogue": [standard(2, "drv5055a1"), standard(4, "drv5055a1"), standard(2, "ss49e")] * 70,
}
"""A mat for each seed from 0. The benchmarks' seeds start at a million."""

Played = list[tuple[Config, list[Episode]]]


def played(family: str) -> Played:
    return [(config, list(Play(config, seed).episodes())) for seed, config in enumerate(FAMILIES[family])]


def best_heights(mats: Played) -> tuple[int, int]:
    def misfit(heights: tuple[int, int]) -> float:
        return mean(
            reader.view(deeds[0].slot, main.blind).read(main.step).misfit
            for config, episodes in mats[:MATS_FOR_HEIGHTS]
            for reader in [Reader(config, *heights)]
            for _, main, deeds in episodes
            if main and deeds[0].kind == LANDING
        )

    return min(product(SPOT_HEIGHTS, CARD_HEIGHTS), key=misfit)


def lessons_of(mats: Played, heights: tuple[int, int]) -> Iterable[list[Lesson]]:
    readers = {config: Reader(config, *heights) for config in dict(mats)}
    for seed, (config, episodes) in enumerate(mats):
        teacher = Teacher(readers[config], seed)
        for episode in episodes:
            teacher.teach(episode)
        yield teacher.lessons


def fit(mats: Played, start: Networks | None) -> Networks:
    heights = best_heights(mats)
    taught, held_out = [], []
    for seed, lessons in enumerate(lessons_of(mats, heights)):
        (taught if seed % HELD_OUT else held_out).extend(lessons)
    examples, exam = Examples.of(taught), Examples.of(held_out)
    networks = copy.deepcopy(start) or Networks(examples, np.random.default_rng(0))
    networks.learn(examples, STEPS // 5 if start else STEPS)
    layers = [layer for network in networks.whole_numbers() for layer in network]
    heading = {"spot_height": heights[0], "card_height": heights[1], "rows": [*map(len, layers)]}
    lines = (json.dumps(line, separators=(",", ":")) + "\n" for line in [heading, *chain(*layers)])
    path = Path(path_for(mats[0][0].sensor))
    path.write_text("".join(lines), encoding="utf-8")
    right = (networks.chances(exam) * exam.right).sum(axis=1)
    print(f"{path.name}: {len(taught)} lessons; of {len(right)} others, {np.mean(right < 0.5):.2%} are guessed wrong")
    return networks


def main() -> None:
    recommended = fit(played("xyz"), None)
    for family in ("z", "analogue"):
        fit(played(family), recommended)


if __name__ == "__main__":
    main()
