"""Close-ups for the die model that come from where the scene model points, rightly or wrongly."""

import csv
from collections.abc import Iterable
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np

from tools.vision.lessons import Lesson, die_truth
from tools.vision.paints import Rng
from vision.dice import Die, candidates, close_up, framing, sight
from vision.models import DIE_CROP, Layer, peaks
from vision.picture import Array, resized

TRAINABLE = ("epanemu", "rune55", "spicydicey")  # every other source is kept for measuring
_COPIES = 14


def _jittered(rng: Rng, picture: Array, pixel: Array, side: float) -> Array:
    turn = cv2.getRotationMatrix2D((DIE_CROP / 2, DIE_CROP / 2), rng.normal(0, 10), np.exp(rng.normal(0, 0.1)))
    return close_up(picture, framing(pixel + rng.normal(0, side / 14, 2), side) @ np.vstack([turn, (0, 0, 1)]))


def false_sightings(scenes: Iterable[Lesson]) -> list[Lesson]:
    """Pawns, prints and single pips that the scene model took for dice in rendered scenes."""
    rng, lessons = np.random.default_rng(0), []
    for picture, truth in scenes:
        dice, _, at = peaks(truth[Layer.DIE] / np.float32(255), 0.3)
        sides, factor = 2 ** (truth[Layer.DIE_SIZE][at] / 32), float(rng.choice([0.15, 0.3, 0.6, 1, 1, 1.8]))
        for pixel, side, _ in sight(resized(picture, factor), factor)[:6]:
            if not ((np.hypot(*(dice - pixel).T) < np.maximum(sides, side)) & (side > 0.45 * sides)).any():
                lessons.append((_jittered(rng, picture, pixel, side), die_truth(0)))
    return lessons


def _values_of(dice: list[Die], values: list[int]) -> tuple[int, ...] | None:
    """A photo's label has no places, so the model in use decides which die shows which value, if it plainly can."""
    chosen, others = dice[: len(values)], dice[len(values) :]
    if not values:
        return ()
    if len(chosen) < len(values) or len(values) > 6 or max(d.side for d in chosen) > 2 * min(d.side for d in chosen):
        return None

    def chances(order: tuple[int, ...]) -> list[float]:
        return [die.chances[value - 1] for die, value in zip(chosen, order, strict=True)]

    best = max(permutations(values), key=lambda order: np.prod(np.add(chances(order), 1e-3)))
    stand_out = all(die.presence < chosen[-1].presence - 0.1 for die in others)
    return best if min(chances(best)) > (0.1 if stand_out else 0.5) else None


def from_photos(folder: Path) -> list[Lesson]:
    """The dice in real photos, and all else in them that looks like one."""
    with (folder / "labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if Path(row["file"]).parts[0] in TRAINABLE]
    rng, lessons = np.random.default_rng(0), []
    for row in rows:
        picture = np.asarray(cv2.imread(str(folder / row["file"])))
        dice = candidates(picture)
        if (values := _values_of(dice, [int(value) for value in row["values"].split()])) is not None:
            for die, value in zip(dice, values + (0,) * (len(dice) - len(values)), strict=True):
                copies = _COPIES if value else 3
                lessons += [(_jittered(rng, picture, die.pixel, die.side), die_truth(value)) for _ in range(copies)]
    return lessons
