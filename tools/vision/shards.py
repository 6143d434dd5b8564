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


def renderer_version(folder: Path = Path(__file__).parent) -> str:
    """Changes with the renderer's code, boards and colours, but not with its comments or formatting."""
    code = [ast.unparse(ast.parse((folder / f"{name}.py").read_bytes())) for name in _RENDERER]
    return hashlib.sha256(repr((code, BOARDS, NAMED)).encode()).hexdigest()[:12]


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
