"""Makes the models as `manifest.toml` says: `python -m tools.vision.train`. A run that was stopped goes on."""

import argparse
import hashlib
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np
import torch

from tools.vision import faults, mining, weights
from tools.vision.lessons import Lesson
from tools.vision.networks import DieNet, PawnNet, PawnResNet, PlacedNet, SceneNet
from tools.vision.optimiser import Optimiser
from tools.vision.paints import Rng
from tools.vision.pawn_lessons import twin_windows
from tools.vision.shards import Shards, code_of, renderer_version
from vision import models
from vision.models import STRIDE
from vision.picture import Array

NETWORKS = {"scene": SceneNet, "die": DieNet, "pawns": PawnNet, "placed": PlacedNet, "resnet": PawnResNet}
WINDOW = 192  # of each scene lesson, in pixels
_TRAINER = ("faults", "mining", "networks", "optimiser", "resnet", "train", "weights")  # a change makes a new model
_SAVE_EVERY = 100  # steps
_HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(kind) for kind in ("avx512_bf16", "amx_bf16", "bf16"))


@dataclass(frozen=True)
class Stage:
    """One entry of the manifest, which describes the fields."""

    model: str
    seed: int
    shards: int
    shard_size: int
    steps: int
    batch: int
    rate: float
    muon: bool = False
    mined_shards: int = 0
    settling: int = 0
    kept: float = 0
    grows_from: str = ""

    def briefly(self) -> "Stage":
        few = {name: min(getattr(self, name), 1) for name in ("shards", "mined_shards", "settling")}
        return replace(self, shard_size=6, steps=3, batch=2, **few)


def manifest() -> dict[str, list[Stage]]:
    entries = tomllib.loads(Path(__file__).with_name("manifest.toml").read_text("utf-8"))
    return {model: [Stage(model, **stage) for stage in stages] for model, stages in entries.items()}


def vary(rng: Rng, model: str, picture: Array, truth: Array) -> Lesson:
    if model in ("pawns", "placed", "resnet"):
        return twin_windows(rng, picture, truth)
    if rng.random() < 0.5:
        picture, truth = picture[:, ::-1], truth[..., ::-1]
    if model == "die":
        return faults.spoil(rng, faults.recolour(rng, np.ascontiguousarray(picture)), 0.42, 1.3), truth
    (y, x), turns, side = rng.integers(0, (len(picture) - WINDOW) // STRIDE + 1, 2), rng.integers(4), WINDOW // STRIDE
    picture = np.rot90(picture[y * STRIDE :, x * STRIDE :][:WINDOW, :WINDOW], turns)
    truth = np.rot90(truth[:, y : y + side, x : x + side], turns, (1, 2))
    return faults.spoil(rng, np.ascontiguousarray(picture), 0.55, 0.9), truth


def batches(stage: Stage, lessons: list[Lesson], first: int) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Each has a seed of its own, so that a run which was stopped ends as it would have."""
    for step in count(first):
        rng = np.random.default_rng([stage.seed, step])
        drawn = [lessons[index] for index in rng.integers(len(lessons), size=stage.batch)]
        pictures, truths = zip(*(vary(rng, stage.model, *lesson) for lesson in drawn), strict=True)
        yield torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2) / 127.5 - 1, torch.from_numpy(np.stack(truths))


def lessons_of(stage: Stage, cache: Path, photos: Path | None) -> list[Lesson]:
    def rendered(model: str, shards: int) -> Iterator[Lesson]:
        for number in range(shards):
            yield from Shards(cache, model, stage.seed, stage.shard_size)[number]

    from_photos = mining.from_photos(photos) if photos and stage.model == "die" else []
    mined = mining.false_sightings(rendered("scene", stage.mined_shards))
    return [*rendered(stage.model, stage.shards), *mined, *from_photos]


def train(stage: Stage, start: Path | None, cache: Path, photos: Path | None) -> Path:
    """From scratch, or from the model in `start`. Returns the new model's file."""
    recipe = repr((stage, renderer_version(), code_of(*_TRAINER), bool(photos))).encode()
    recipe += start.read_bytes() if start else b""
    result = cache / f"{stage.model}-{hashlib.sha256(recipe).hexdigest()[:12]}.onnx"
    if result.exists():
        return result
    torch.manual_seed(stage.seed)
    network, lessons = NETWORKS[stage.model](), lessons_of(stage, cache, photos)
    if start:
        weights.load(network.get_submodule(stage.grows_from), start)
    network.to(memory_format=torch.channels_last)
    at_first = [weight.detach().clone() for weight in network.parameters()]
    optimiser, checkpoint = Optimiser(network, stage.rate, stage.steps, stage.muon), result.with_suffix(".pt")
    done, recent = weights.resume(checkpoint, network, optimiser), []
    for step, (pictures, truths) in zip(range(done + 1, stage.steps + 1), batches(stage, lessons, done), strict=False):
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            answer = network(pictures)
        losses = network.losses(answer, truths)
        network.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimiser.step()
        recent.append(losses.detach().numpy())
        if step % _SAVE_EVERY == 0 or step == stage.steps:
            print(f"{stage.model} {step}/{stage.steps}", np.mean(recent, 0).round(3), flush=True)
            recent.clear()
            weights.save(checkpoint, network, optimiser, step)
    for weight, first in zip(network.parameters(), at_first, strict=True):
        weight.data.lerp_(first, stage.kept)
    # The running statistics are those of the last few batches, which are a poor sample.
    torch.optim.swa_utils.update_bn(islice(batches(stage, lessons, 0), stage.settling), network)
    weights.export(network, result)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=NETWORKS, help="make only this one")
    parser.add_argument("--cache", type=Path, default=Path("build/lessons"), help="keeps lessons and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("build/models"), help="gets the new models")
    parser.add_argument("--photos", type=Path, help="a folder of dice photos with a labels.csv")
    parser.add_argument("--tune", action="store_true", help="run only the last stage, from the shipped model")
    parser.add_argument("--smoke", action="store_true", help="a few steps of every stage, to see that all runs")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    for model, stages in manifest().items():
        if options.model in (None, model):
            made = models.FOLDER / f"{model}.onnx" if options.tune else None
            for stage in stages[-1:] if options.tune else stages:
                if stage.grows_from:
                    new = options.out / f"{stage.grows_from}.onnx"
                    made = new if new.exists() else models.FOLDER / new.name
                made = train(stage.briefly() if options.smoke else stage, made, options.cache, options.photos)
            (options.out / f"{model}.onnx").write_bytes(made.read_bytes())


if __name__ == "__main__":
    main()
