"""Simulated matches that once ended with a wrong record and no question."""

import pytest

from tests.mat.ringside import story
from tools.bench.mat_matches import play

SEEDS = {
    "a miss soon after a question was answered": 2_000_032,
    "a slow, weak ball that crosses like a carried one": 2_000_047,
    "a magnetised card that is taken away like a miss": 2_000_166,
    "a slow ball that seems to stop before it lands": 2_000_245,
    "a slow ball that seems to stop, and rolls on": 2_000_334,
    "a magnetised card that is taken away like a landing": 2_000_375,
    "a slow ball whose approach seems to be a first landing": 7_000_600,
    "a slow ball that seems to land and to be lifted": 7_000_721,
    "a slow ball that crosses in two halves": 7_000_101,
}


@pytest.mark.parametrize("seed", SEEDS.values(), ids=SEEDS)
def test_the_log_is_what_was_played(seed):
    table, truth = play(seed)
    assert truth.winner is not None
    assert table.story == story(truth)
