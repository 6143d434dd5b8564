"""Keeps rendered lessons on disk, for as long as the renderer stays as it is."""

import ast
import hashlib
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from companion.rules import BOARDS
from tools.vision.lessons import Lesson, die_lessons, scene_lessons
from tools.vision.pawn_lessons import pawn_lessons, placed_lessons
from vision.colours import NAMED

LESSONS = {
    "scene": scene_lessons,
    "die": die_lessons,
    "pawns": pawn_lessons,
    "placed": placed_lessons,
    "resnet": pawn_lessons,
}
_RENDERER = ("artwork", "lessons", "overprints", "paints", "pawn_lessons", "pieces", "scenes", "stage", "tracer")


def code_of(*modules: str) -> list[str]:
    """Of modules in this folder, without their comments and formatting."""
    return [ast.unparse(ast.parse(Path(__file__).with_name(f"{name}.py").read_bytes())) for name in modules]


def renderer_version() -> str:
    return hashlib.sha256(repr((code_of(*_RENDERER), BOARDS, NAMED)).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Shards:
    """Numbered batches of one model's lessons."""

    cache: Path
    model: str
    seed: int
    size: int

    def __getitem__(self, number: int) -> list[Lesson]:
        path = self.cache / renderer_version() / f"{self.model}-{self.seed}-{self.size}-{number}.npz"
        if not path.exists():
            rng = np.random.default_rng([number, self.size, self.seed])
            pictures, truths = zip(*islice(LESSONS[self.model](rng), self.size), strict=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            np.savez(unfinished := path.with_suffix(".part.npz"), pictures=pictures, truths=truths)
            unfinished.replace(path)
        with np.load(path) as stored:
            return list(zip(stored["pictures"], stored["truths"], strict=True))
