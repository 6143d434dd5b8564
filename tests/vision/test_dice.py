from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.table import Table, die
from tools.vision import pieces
from tools.vision.stage import Camera, photograph
from vision.dice import Die, apart, is_face, read_dice


def values(picture):
    return sorted(one.value for one in read_dice(picture).found)


def on_a_cloth(*dice, scale=40, tilt=0):
    camera = Camera.facing(np.zeros(2), (400, 300), scale, 25, np.radians(tilt), 0)
    return photograph(np.random.default_rng(2), camera, np.full((300, 400, 3), (70, 110, 60), np.uint8), list(dice))


@pytest.mark.parametrize("tilt", [0, 40])
def test_every_face_from_above_and_at_a_slant(tilt):
    dice = [die(value, 2.5 * (value % 3 - 1), 3 * (value % 2) - 1.5, turn=value, seed=value) for value in range(1, 7)]
    assert values(on_a_cloth(*dice, tilt=tilt)) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("scale", [20, 150])
def test_a_die_of_any_size_is_one_die(scale):
    seen = read_dice(on_a_cloth(die(5, 0, 0), scale=scale))
    assert ([one.value for one in seen.found], seen.unsure) == ([5], False)


def test_yards_and_pawns_are_no_dice():
    table = Table()
    assert values(table.picture(*table.pawns(red=[3, 9]))) == []
    assert values(table.picture(die(3, 2.5, 2.5))) == [3]


def test_a_die_that_cannot_be_read_is_never_a_sure_value():
    seen = read_dice(cv2.GaussianBlur(on_a_cloth(die(6, 0, 0)), (0, 0), 7))
    assert seen.unsure or [one.value for one in seen.found] in ([], [6])


def test_pips_must_lie_as_on_a_face():
    assert is_face(np.array([(0, 0), (5, 3), (10, 6.2)]), 3)
    assert not is_face(np.array([(0, 0), (10, 0), (10, 10)]), 3)
    assert not is_face(np.array([(0, 0), (10, 10)]), 3)


def test_numerals_are_read_whichever_way_they_lie():
    rng = np.random.default_rng(1)
    numerals = next(one for one in iter(lambda: pieces.any_die(rng, 1), None) if one.has_numerals).decal
    places = [(value, 2.5 * (value % 3 - 1), 3 * (value % 2) - 1.5) for value in range(1, 7)]
    dice = [replace(die(*place, turn=place[0], seed=3), decal=numerals) for place in places]
    found = sorted(read_dice(on_a_cloth(*dice, tilt=15)).found, key=lambda one: one.value)
    assert [(one.value, len(one.pips)) for one in found] == [(value, 0) for value in range(1, 7)]


def test_two_readings_that_share_a_pip_are_one_die():
    pips = np.array([(0, 0), (10, 10)])
    near, far = (Die(np.array([x, 0]), 30, chance, np.eye(6)[1], pips) for x, chance in ((0, 0.9), (25, 0.7)))
    assert apart([far, near]) == [near]
    assert len(apart([replace(far, pips=pips + 30), near])) == 2
