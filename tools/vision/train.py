"""Renders lessons and trains the shipped models on them: `python -m tools.vision.train`."""

import argparse
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch

from tools.vision import faults, mining
from tools.vision.lessons import Lesson
from tools.vision.networks import DieNet, PawnNet, SceneNet
from tools.vision.paints import Rng
from tools.vision.pawn_lessons import twin_windows
from tools.vision.shards import shard
from vision import models
from vision.models import STRIDE
from vision.picture import Array

MINED_SHARDS, SETTLING_BATCHES = 12, 300
WINDOW = 192  # of each scene lesson, in pixels


@dataclass(frozen=True)
class Course:
    network: type[SceneNet] | type[DieNet] | type[PawnNet]
    shards: int
    steps: int
    batch: int
    uses_muon: bool = False


COURSES = {
    "scene": Course(SceneNet, 30, 34000, 12),
    "die": Course(DieNet, 16, 10000, 64),
    "pawns": Course(PawnNet, 40, 32000, 6, uses_muon=True),
}


class Optimiser:
    """AdamW at a rate that warms up and then falls. Muon, which is quicker, may take the inner convolutions."""

    def __init__(self, network: torch.nn.Module, rate: float, steps: int, uses_muon: bool) -> None:
        weights = list(network.parameters())
        self._inner = [one for one in weights if uses_muon and one.dim() == 4 and min(one.shape[:2]) >= 16]
        self._matrices = [_matrix(one) for one in self._inner]
        others = [one for one in weights if all(one is not inner for inner in self._inner)]
        self._parts: list[torch.optim.Optimizer] = [torch.optim.AdamW(others, rate, weight_decay=0.03, fused=True)]
        if uses_muon:
            self._parts.append(torch.optim.Muon(self._matrices, rate, 0.03, adjust_lr_fn="match_rms_adamw"))
        self._schedules = [
            torch.optim.lr_scheduler.LambdaLR(
                part, lambda step: min((step + 1) / 150, 0.505 + 0.495 * math.cos(math.pi * step / steps))
            )
            for part in self._parts
        ]

    def step(self) -> None:
        for matrix, inner in zip(self._matrices, self._inner, strict=True):
            assert inner.grad is not None
            matrix.grad = _matrix(inner.grad)
        for part, schedule in zip(self._parts, self._schedules, strict=True):
            part.step()
            schedule.step()


def _matrix(kernels: torch.Tensor) -> torch.Tensor:
    """The same memory with a row for each kernel, since Muon takes only matrices."""
    return kernels.detach().permute(0, 2, 3, 1).view(len(kernels), -1)


def vary(rng: Rng, model: str, picture: Array, truth: Array) -> Lesson:
    if model == "pawns":
        return twin_windows(rng, picture, truth)
    if rng.random() < 0.5:
        picture, truth = picture[:, ::-1], truth[..., ::-1]
    if model == "die":
        return faults.spoil(rng, faults.recolour(rng, np.ascontiguousarray(picture)), 0.42, 1.3), truth
    (y, x), turns, side = rng.integers(0, (len(picture) - WINDOW) // STRIDE + 1, 2), rng.integers(4), WINDOW // STRIDE
    picture = np.rot90(picture[y * STRIDE :, x * STRIDE :][:WINDOW, :WINDOW], turns)
    truth = np.rot90(truth[:, y : y + side, x : x + side], turns, (1, 2))
    return faults.spoil(rng, np.ascontiguousarray(picture), 0.55, 0.9), truth


def batches(model: str, lessons: list[Lesson], size: int) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    rng = np.random.default_rng(0)
    while True:
        drawn = [lessons[index] for index in rng.integers(len(lessons), size=size)]
        pictures, truths = zip(*(vary(rng, model, *lesson) for lesson in drawn), strict=True)
        yield torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2) / 127.5 - 1, torch.from_numpy(np.stack(truths))


def export(network: torch.nn.Module, model: str) -> None:
    free = {0: "count"} if model == "die" else {0: "count", 2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, models.DIE_CROP, models.DIE_CROP),),
        unfinished := models.FOLDER / f"{model}.part",
        input_names=["picture"],
        dynamic_axes={"picture": free},
        opset_version=13,
        dynamo=False,
    )
    unfinished.replace(models.FOLDER / f"{model}.onnx")
    network.train()


def train(model: str, cache: Path, steps: int | None, resume: bool, photos: Path | None) -> None:
    course, weights = COURSES[model], cache / f"{model}.pt"
    steps = steps or course.steps
    lessons = [lesson for number in range(course.shards) for lesson in zip(*shard(cache, model, number), strict=True)]
    if model == "die":
        lessons += mining.false_sightings(cache, range(MINED_SHARDS)) + (mining.from_photos(photos) if photos else [])
    torch.manual_seed(0)
    network = course.network()
    if resume:
        network.load_state_dict(torch.load(weights))
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = Optimiser(network, 1.5e-3 if resume else 4e-3, steps, course.uses_muon)
    recent = []
    for step, (pictures, truths) in zip(range(1, steps + 1), batches(model, lessons, course.batch), strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            answer = network(pictures)
        losses = network.losses(answer, truths)
        network.zero_grad()
        losses.sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimiser.step()
        recent.append(losses.detach().numpy())
        if step % 250 == 0 or step == steps:
            print(f"{model} {step}/{steps}", np.mean(recent, 0).round(3), flush=True)
            recent.clear()
            torch.save(network.state_dict(), weights)
    # The running statistics are those of the last few batches, which are a poor sample.
    torch.optim.swa_utils.update_bn(islice(batches(model, lessons, course.batch), SETTLING_BATCHES), network)
    export(network, model)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=COURSES, help="train only this one")
    parser.add_argument("--cache", type=Path, default=Path("build/lessons"), help="keeps lessons and weights")
    parser.add_argument("--photos", type=Path, help="a folder of dice photos with a labels.csv")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--resume", action="store_true", help="start from the weights in the cache")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name in [options.model] if options.model else COURSES:
        train(name, options.cache, options.steps, options.resume, options.photos)
