"""The detector's generator, on a handful of mats."""

import numpy as np

from firmware.config import standard
from firmware.detector.network import SCORE_BITS, Network
from tools.mat.detector import lessons_of
from tools.mat.learning import Examples, Networks
from tools.mat.lessons import Play


def test_the_networks_learn_and_their_whole_numbers_give_the_same_odds():
    mats = [(standard(2), list(Play(standard(2), seed).episodes())) for seed in range(6)]
    lessons = [lesson for some in lessons_of(mats, (5, 16)) for lesson in some]
    examples = Examples.of(lessons)
    networks = Networks(examples, np.random.default_rng(0))
    networks.learn(examples, steps=150)
    chances = networks.chances(examples)
    assert np.median((chances * examples.right).sum(axis=1)) > 0.8

    newcomer = Network(*networks.whole_numbers()[0])
    for lesson, wanted in zip(lessons, chances, strict=True):
        scores = np.array(newcomer.scores(lesson.features[0])) / 2**SCORE_BITS
        assert np.ptp(scores - np.log2(wanted[: len(scores)])) < 1
