import random

import pytest

from companion.simulator import Scan, SimulatedMat
from companion.workshop.configs import config_from, settings_of
from firmware.config import standard
from firmware.detector import Detector
from tools.bench import mat_cases
from tools.bench.mat_cases import RIGHT, UNSURE, WRONG, Scene

SEED = 1_000_000
"""The networks were taught on lower ones."""


def names(case):
    return case.__name__


class Table:
    """A simulated mat that has been quiet for long enough, and its detector."""

    def __init__(self, slots=6, sensor="two-sensor", seed=1):
        self.mat = SimulatedMat(standard(slots, sensor), SEED + seed)
        self.detector = Detector(self.mat.config)
        self.play(self.mat.wait(1))

    def play(self, scans):
        """The counts at each change."""
        return [self.detector.balls for scan in scans + self.mat.wait(1) if self.detector.feed(*scan)]

    def land(self, slot, size="mid", at=None):
        ball = self.mat.ball(size)
        self.play(self.mat.land(slot, ball, at))
        return ball

    def on_the_seam(self):
        ball = self.land(0, at=(33, 0))
        assert [(doubt.kind, sorted(doubt.slots)[:1], 2 in doubt.slots) for doubt in self.detector.doubts] == [
            ("landing", [0], True)
        ]
        return ball


@pytest.mark.parametrize("case", [case for case in mat_cases.PLAY if case is not mat_cases.carried_over], ids=names)
def test_cases_of_play_need_no_question(case):
    outcomes = [case(Scene(build, SEED + seed)) for build in ("two-sensor", "six-sensor") for seed in range(3)]
    assert WRONG not in outcomes
    assert outcomes.count(RIGHT) >= 4


def test_a_ball_that_is_carried_over_the_mat_is_no_miss():
    assert WRONG not in [mat_cases.carried_over(Scene("two-sensor", SEED + seed)) for seed in range(3)]


@pytest.mark.parametrize("case", mat_cases.QUESTIONS, ids=names)
def test_the_mat_says_when_it_cannot_tell(case):
    outcomes = [case(Scene("two-sensor", SEED + seed)) for seed in range(4)]
    assert WRONG not in outcomes
    assert outcomes.count(UNSURE) >= 3


@pytest.mark.parametrize(
    ("slots", "sensor"), [(1, "two-sensor"), (12, "two-sensor"), (1, "six-sensor"), (2, "drv5055a1")]
)
def test_any_mat_counts_a_ball_on_and_off(slots, sensor):
    table = Table(slots, sensor)
    ball = table.land(slots - 1, "large", at=(5, 8))
    assert (table.detector.balls, table.detector.doubts) == ([0] * (slots - 1) + [1], [])
    assert table.play(table.mat.lift(ball)) == [[0] * slots]


def test_a_quiet_mat_says_nothing_for_minutes():
    table = Table()
    assert table.play(table.mat.wait(180)) == []


def test_a_ball_that_crosses_one_card_and_lands_on_the_next_is_no_miss():
    table = Table()
    ball = table.mat.ball()
    table.play(table.mat.cross(0, ball) + table.mat.wait(0.2) + table.mat.land(1, ball))
    assert (table.detector.balls, table.detector.crossings) == ([0, 1, 0, 0, 0, 0], 0)


def test_a_ball_that_crosses_one_card_and_knocks_a_ball_off_the_next_is_still_a_miss():
    table = Table(seed=0)
    ball = table.land(1)
    table.play(table.mat.cross(0) + table.mat.wait(0.3) + table.mat.knock_off(ball))
    assert (table.detector.balls, table.detector.crossings) == ([0] * 6, 1)


def test_a_ball_knocked_over_the_next_card_is_no_miss():
    table = Table()
    ball = table.land(0)
    table.play(table.mat.knock_off(ball) + table.mat.wait(0.3) + table.mat.cross(1, ball))
    assert (table.detector.balls, table.detector.crossings) == ([0] * 6, 0)


@pytest.mark.parametrize("slot", [2, 5])
def test_a_shift_too_quick_for_a_rest_is_a_lift_and_a_landing(slot):
    table = Table()
    ball = table.land(0, at=(0, 0))
    assert table.play(table.mat.lift(ball) + table.mat.place(slot, ball, (0, 0)))[-1] == [n == slot for n in range(6)]


@pytest.mark.parametrize("size", ["small", "large"])
def test_a_very_slow_lift_is_one_lift(size):
    table = Table()
    ball = table.land(3, size)
    before = table.mat.wait(4)[-75:]
    table.mat.lift(ball)
    after = table.mat.wait(4)[-75:]
    faded = [
        Scan(
            new.ms,
            [
                None if None in pair else (pair[0] * (75 - n) + pair[1] * n) // 75
                for pair in zip(old.readings, new.readings, strict=True)
            ],
        )
        for n, (old, new) in enumerate(zip(before, after, strict=True))
    ]
    assert all(balls == [0] * 6 for balls in table.play(faded))
    assert (table.detector.balls, table.detector.crossings) == ([0] * 6, 0)


def test_a_glitch_on_one_sensor_is_nothing():
    table = Table()
    scans = table.mat.wait(1)
    scans[3].readings[14] = 30_000
    assert table.play(scans) == []


def test_a_field_that_moves_every_sensor_alike_counts_no_ball():
    table = Table()
    shifted = [
        Scan(ms, [None if value is None else value + 300 for value in readings]) for ms, readings in table.mat.wait(2)
    ]
    for scan in shifted:
        table.detector.feed(*scan)
    assert (table.detector.balls, table.detector.crossings) == ([0] * 6, 0)


def test_dead_stuck_and_noisy_sensors_are_named_and_played_round():
    table = Table()
    table.mat.sensors.dead.add(1)
    luck = random.Random(0)

    def spoilt(scans):
        for _, readings in scans:
            readings[14] = 77
            readings[27] = luck.randrange(600)
        return scans

    for scan in spoilt(table.mat.wait(6)):
        table.detector.feed(*scan)
    assert table.detector.faulty() == ([1, 4], [9])
    for scan in spoilt(table.mat.land(2, table.mat.ball(), (0, 20)) + table.mat.wait(1)):
        table.detector.feed(*scan)
    assert (table.detector.balls, table.detector.crossings) == ([0, 0, 1, 0, 0, 0], 0)


def test_a_slot_whose_sensors_come_back_is_doubted():
    table = Table()
    table.mat.sensors.dead = {6}
    table.play([])
    table.mat.sensors.dead = set()
    table.play([])
    assert [(doubt.kind, doubt.slots) for doubt in table.detector.doubts] == [("count", [3])]


@pytest.mark.parametrize("answers", [[(0, 1)], [(2, 1)], [(0, 0), (2, 1)], [(2, 1), (0, 0)], [(0, 0), (2, 0)]])
def test_a_doubtful_ball_goes_where_it_is_told_and_leaves_from_there(answers):
    table = Table()
    ball = table.on_the_seam()
    for slot, count in answers:
        table.detector.correct(slot, count)
    assert table.detector.balls == [dict(answers).get(slot, 0) for slot in range(6)]
    assert table.detector.doubts == []
    table.play(table.mat.lift(ball))
    assert (table.detector.balls, table.detector.doubts) == ([0] * 6, [])


@pytest.mark.parametrize("both", [False, True])
def test_a_weak_ball_beside_a_strong_one_that_leaves_is_never_silently_miscounted(both):
    for seed in range(6):
        table = Table(seed=seed)
        strong, weak = table.land(3, "large", (0, -12)), table.land(3, "small", (-10, 30))
        table.play(table.mat.lift(strong, *[weak] * both))
        assert table.detector.doubts or table.detector.balls[3] == 1 - both
        table.detector.correct(3, 1 - both)
        table.play([] if both else table.mat.lift(weak))
        assert (table.detector.balls, table.detector.doubts) == ([0] * 6, [])


@pytest.mark.parametrize("seed", range(4))
def test_a_ball_that_was_wrongly_said_to_be_gone_is_lifted_without_a_landing(seed):
    table = Table(seed=seed)
    strong, weak = table.land(3, "large", (0, -12)), table.land(3, "small", (-10, 30))
    table.play(table.mat.lift(strong))
    table.detector.correct(3, 0)
    assert all(balls == [0] * 6 for balls in table.play(table.mat.lift(weak)))


def test_the_sensors_places_and_depth_come_from_the_config():
    config = config_from(settings_of(standard(2)) | {"offsets": [[-9, -30], [9, 0], [-9, 30]], "depth": 22})
    mat, detector = SimulatedMat(config, SEED), Detector(config)
    first, second = mat.ball("large"), mat.ball("mid")
    acts = [lambda: [], lambda: mat.land(1, first), lambda: mat.land(1, second), lambda: mat.lift(first)]
    for count, act in zip((0, 1, 2, 1), acts, strict=True):
        for scan in act() + mat.wait(1.2):
            detector.feed(*scan)
        assert detector.balls == [0, count]


@pytest.mark.parametrize("seed", range(4))
def test_after_a_restart_an_opposite_pole_lands_beside_a_ball_found_standing(seed):
    table = Table(seed=seed)
    table.detector.zero()
    first, second = table.mat.ball("mid", 1), table.mat.ball("mid", -1)
    table.mat.stand(0, first, (-8, -18))
    table.detector = Detector(table.mat.config, table.detector.empty)
    table.play([])
    for slot in range(6):
        table.detector.correct(slot, int(slot == 0))
    acts = [lambda: table.mat.land(0, second, (8, 18)), lambda: table.mat.lift(first), lambda: table.mat.lift(second)]
    for count, act in zip((2, 1, 0), acts, strict=True):
        table.play(act())
        assert (table.detector.balls[0], table.detector.doubts) == (count, [])


def test_any_change_beside_a_ball_that_the_mat_was_only_told_of_is_doubted():
    table = Table()
    table.detector.correct(4, 1)
    table.land(4)
    assert (table.detector.balls[4], [doubt.slots for doubt in table.detector.doubts]) == (2, [[4]])


def test_a_doubt_goes_with_its_ball():
    table = Table()
    table.play(table.mat.lift(table.on_the_seam()))
    assert table.detector.doubts == []


def test_a_ball_that_the_mat_was_only_told_of_can_be_joined_and_lifted():
    emptied = []
    for seed in range(8):
        table = Table(seed=seed)
        first = table.mat.ball("small")
        table.mat.stand(4, first)
        table.detector = Detector(table.mat.config)
        table.play([])
        table.detector.correct(4, 1)
        second = table.land(4)
        assert table.detector.balls[4] == 2
        table.play(table.mat.lift(second))
        table.play(table.mat.lift(first))
        emptied.append(table.detector.balls == [0] * 6)
        assert emptied[-1] or table.detector.doubts
    assert sum(emptied) >= 6


def test_a_zeroed_mat_counts_the_balls_at_power_on_and_asks():
    table = Table()
    table.detector.zero()
    table.mat.stand(1, table.mat.ball("small"))
    table.mat.stand(4, table.mat.ball("mid"))
    table.detector = Detector(table.mat.config, table.detector.empty)
    table.play([])
    assert table.detector.balls == [0, 1, 0, 0, 1, 0]
    assert sorted(slot for doubt in table.detector.doubts for slot in doubt.slots) == [1, 4]


def test_offsets_at_power_on_are_not_taken_for_balls():
    for seed in range(30):
        detector = Table(seed=seed).detector
        assert (detector.ready, detector.balls, detector.doubts) == (True, [0] * 6, [])
