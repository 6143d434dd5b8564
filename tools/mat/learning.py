"""Fits the detector's two networks together, so that a softmax over all of a move's hypotheses gives their odds."""

from dataclasses import dataclass

import numpy as np

from companion.simulator.physics import Array
from firmware.detector.features import TIMING
from firmware.detector.hypotheses import MOST_GROUPS, NEWCOMER_KINDS, STANDING_KINDS
from firmware.detector.network import HIDDEN_BITS, WEIGHT_BITS
from tools.mat.lessons import Lesson

UNITS = (28, 22)
"""In the hidden layers. Each costs a Pico about half a millisecond whenever its network runs."""
STEPS, BATCH, PACE, DECAY = 14_000, 256, 0.01, 0.02
BLUR = 0.04
"""Noise on every feature, in standard deviations, so that nothing rests on a detail of the simulator."""
UNTIMED = 0.002
"""The share of lessons taught with another move's timing, since real hands and balls will move otherwise."""


@dataclass
class Examples:
    features: list[Array]
    """For each network, as [lesson, case, feature]."""
    offered: Array
    right: Array
    """Both as [lesson, hypothesis]."""

    @classmethod
    def of(cls, lessons: list[Lesson]) -> "Examples":
        width = next(len(lesson.features[1]) for lesson in lessons if lesson.features[1:])
        standing = np.zeros((len(lessons), MOST_GROUPS, width), np.float32)
        offered, right = np.zeros((2, len(lessons), len(NEWCOMER_KINDS) + MOST_GROUPS * len(STANDING_KINDS)), bool)
        for number, lesson in enumerate(lessons):
            for case, row in enumerate(lesson.right):
                first = case and len(NEWCOMER_KINDS) + (case - 1) * len(STANDING_KINDS)
                offered[number, first : first + len(row)], right[number, first : first + len(row)] = True, row
                if case:
                    standing[number, case - 1] = lesson.features[case]
        return cls([np.array([lesson.features[:1] for lesson in lessons], np.float32), standing], offered, right)


class Networks:
    def __init__(self, examples: Examples, rng: np.random.Generator) -> None:
        self._rng = rng
        used = [features[features.any(axis=2)] for features in examples.features]
        self._means, self._spreads = (
            [one.mean(axis=0) for one in used],
            [np.maximum(one.std(axis=0), 0.3) for one in used],
        )
        self._weights: list[Array] = []
        for mean, units, kinds in zip(self._means, UNITS, (NEWCOMER_KINDS, STANDING_KINDS), strict=True):
            for inputs, outputs in ((len(mean), units), (units, len(kinds))):
                self._weights.append(rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32))

    def learn(self, examples: Examples, steps: int = STEPS) -> None:
        """AdamW, slowing to a stop."""
        rng, moments = self._rng, [np.zeros((2, *one.shape), np.float32) for one in self._weights]
        inputs = self._standardised(examples)
        for step in range(steps):
            batch, donors = rng.integers(len(examples.right), size=(2, BATCH))
            timing = inputs[0][np.where(rng.random(BATCH) < UNTIMED, donors, batch)][..., TIMING]
            blurred = [one[batch] for one in inputs]
            for one in blurred:
                one[..., TIMING] = timing
                one += BLUR * rng.standard_normal(one.shape, np.float32)
            pace = PACE * min(step / 100, 1 - step / steps)
            gradients = self._gradients(blurred, examples.offered[batch], examples.right[batch])
            for weights, (mean, square), gradient in zip(self._weights, moments, gradients, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                weights -= pace * (mean / (np.sqrt(square) + 1e-6) + DECAY * weights)

    def chances(self, examples: Examples) -> Array:
        """As [lesson, hypothesis]."""
        return self._forward(self._standardised(examples), examples.offered)[1]

    def whole_numbers(self) -> list[list[list[list[int]]]]:
        """Each network as `firmware.detector.network.Network` takes it: raw features in, doublings of the odds out."""
        networks = []
        for mean, spread, hidden, output in zip(
            self._means, self._spreads, self._weights[::2], self._weights[1::2], strict=True
        ):
            slopes = np.rint(hidden[:-1] / spread[:, None] * 2 ** (WEIGHT_BITS + HIDDEN_BITS))
            bias = hidden[-1] * 2 ** (WEIGHT_BITS + HIDDEN_BITS) - mean @ slopes
            layers = (np.vstack([slopes, bias]), output / np.log(2) * 2**WEIGHT_BITS)
            networks.append([np.rint(layer.T).astype(int).tolist() for layer in layers])
        return networks

    def _standardised(self, examples: Examples) -> list[Array]:
        return [
            (one - mean) / spread
            for one, mean, spread in zip(examples.features, self._means, self._spreads, strict=True)
        ]

    def _forward(self, inputs: list[Array], offered: Array) -> tuple[list[Array], Array]:
        flat = [one.reshape(-1, one.shape[-1]) for one in inputs]
        units = [
            np.maximum(one @ hidden[:-1] + hidden[-1], 0) for one, hidden in zip(flat, self._weights[::2], strict=True)
        ]
        scores = np.hstack([
            (one @ output[:-1] + output[-1]).reshape(len(offered), -1)
            for one, output in zip(units, self._weights[1::2], strict=True)
        ])  # fmt: skip
        scores = np.where(offered, scores, -np.inf)
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -50)) * offered
        return units, odds / odds.sum(axis=1, keepdims=True)

    def _gradients(self, inputs: list[Array], offered: Array, right: Array) -> list[Array]:
        units, chances = self._forward(inputs, offered)
        errors = (chances - chances * right / (chances * right).sum(axis=1, keepdims=True)) / len(right)
        gradients = []
        for one, active, output, error in zip(
            inputs, units, self._weights[1::2], np.hsplit(errors, [len(NEWCOMER_KINDS)]), strict=True
        ):
            error = error.reshape(len(active), -1)
            back = error @ output[:-1].T * (active > 0)
            gradients += [
                np.vstack([one.reshape(len(active), -1).T @ back, back.sum(axis=0)]),
                np.vstack([active.T @ error, error.sum(axis=0)]),
            ]
        return gradients
