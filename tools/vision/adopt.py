"""Ships each new model only if it scores no worse on real photos: `python -m tools.vision.adopt NEW PHOTOS...`.

NEW is a folder of models, such as build/models. Each of PHOTOS is a folder with a labels.csv of dice or a labels.jsonl
of boards, as docs/vision.md describes. Photos that a model may have been trained on are left out. No photo comes with
its empty board, so the `placed` model is scored on rendered games.
"""

import argparse
import csv
import json
import math
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.boards.shelf import Shelf
from companion.cli.camera import read_table
from companion.files.pictures import read_photo
from tests.vision.table import PIECES
from tools.bench.families import play
from tools.vision.mining import TRAINABLE
from vision import models
from vision.dice import read_dice

_REACH = 0.025  # of the picture's diagonal, within which a pawn is where its label says
_CONCERNS = {"scene": ("dice", "boards"), "die": ("dice",), "pawns": ("boards",), "resnet": ("boards",)}
_GAMES, _TURNS = range(900, 912), 25  # seeds

Faults = Counter[str]


def dice_faults(folder: Path) -> Faults:
    faults = Faults()
    for row in csv.DictReader((folder / "labels.csv").read_text("utf-8").splitlines()):
        if Path(row["file"]).parts[0] not in TRAINABLE:
            seen = read_dice(read_photo(folder / row["file"]).pixels)
            is_wrong = sorted(die.value for die in seen.found) != sorted(map(int, row["values"].split()))
            faults.update({"dice misread": is_wrong, "dice misread and not unsure": is_wrong and not seen.unsure})
    return faults


def board_faults(folder: Path) -> Faults:
    with TemporaryDirectory() as nothing_taught:
        boards, faults = Shelf(Path(nothing_taught)).boards, Faults()
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        if label["layout"] != "other":  # which would have to be taught first
            seen = read_table(read_photo(folder / label["file"]), boards)
            faults["layouts misnamed"] += (seen["layout"] or "none") != label["layout"]
            faults["pawns missed or extra"] += _unmatched(label, seen["pawns"])
    return faults


def _unmatched(label: Mapping[str, Any], seen: list[dict[str, Any]]) -> int:
    missed, reach = 0, _REACH * math.hypot(*label["size"])
    for pawn in label["pawns"]:
        alike = (one for one in seen if all(one[fact] == pawn[fact] for fact in ("colour", "zone")))
        nearest = min(alike, key=lambda one: math.dist(one["xy"], pawn["xy"]), default=None)
        if nearest and math.dist(nearest["xy"], pawn["xy"]) <= reach:
            seen.remove(nearest)
        else:
            missed += 1
    return missed + len(seen)


def faults_of(kinds: Iterable[str], folders: Iterable[Path]) -> dict[str, int]:
    """By folder, so that a gain in one cannot hide a loss in another."""
    scorers = {"dice": ("labels.csv", dice_faults), "boards": ("labels.jsonl", board_faults)}
    faults = {}
    for (labels, score), folder in product((scorers[kind] for kind in kinds), folders):
        if (folder / labels).exists():
            faults |= {f"{folder.name}, {fault}": count for fault, count in score(folder).items()}
    return faults


def game_faults() -> dict[str, int]:
    games = sum((play(seed, _TURNS, pieces=PIECES[seed % len(PIECES)]) for seed in _GAMES), Faults())
    return {f"rendered games, {fault}": games[fault] for fault in ("errors", "questions")}


def adopt(new: Path, shipped: Path, score: Callable[[], Mapping[str, int]]) -> bool:
    """`score` counts the faults of the models in use."""
    before = score()
    with models.trying(new):
        after = score()
    for fault, count in before.items():
        print(f"  {fault}: {count} before, {after[fault]} after")
    if is_no_worse := bool(before) and all(after[fault] <= count for fault, count in before.items()):
        shutil.copyfile(new, shipped / new.name)
    return is_no_worse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("new", type=Path)
    parser.add_argument("photos", type=Path, nargs="+")
    options = parser.parse_args()
    for folder in options.photos:
        if not any(folder.glob("labels.*")):
            parser.error(f"{folder} has no labels.csv or labels.jsonl")
    scores = {model: partial(faults_of, kinds, options.photos) for model, kinds in _CONCERNS.items()}
    for model, score in {**scores, "placed": game_faults}.items():
        if (new := options.new / f"{model}.onnx").exists():
            print(model, flush=True)
            is_adopted = adopt(new, models.FOLDER, score)
            print("  It is shipped." if is_adopted else "  The old one stays.")


if __name__ == "__main__":
    main()
