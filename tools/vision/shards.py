"""Keeps rendered lessons on disk."""

from itertools import islice
from pathlib import Path

import numpy as np

from tools.vision.lessons import Lesson, die_lessons, scene_lessons
from tools.vision.pawn_lessons import pawn_lessons

SHARDS = {"scene": (scene_lessons, 500), "die": (die_lessons, 3000), "pawns": (pawn_lessons, 400)}


def shard(folder: Path, model: str, number: int) -> Lesson:
    """A numbered, seeded batch of lessons, rendered once and kept in the folder."""
    path = folder / f"{model}-{number}.npz"
    if not path.exists():
        lessons, count = SHARDS[model]
        pictures, truths = zip(*islice(lessons(np.random.default_rng([number, count])), count), strict=True)
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(unfinished := path.with_suffix(".part.npz"), pictures=pictures, truths=truths)
        unfinished.replace(path)
    with np.load(path) as stored:
        return stored["pictures"], stored["truths"]
