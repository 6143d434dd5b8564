import numpy as np
import pytest

from companion.simulator import SimulatedMat
from companion.simulator.physics import Card, Field, Magnet, Patch, Path, Steel, remembered
from companion.simulator.sensors import STALL_MS
from firmware.config import SCAN_MS, standard
from tools.mat.sheet import Disc, Sheet

STEEL, MAGNET = Steel(0.2, 400), Magnet("mid", 1.0, 1.0)
HALF = np.array([27.75, 42.75])


def solved(at, points, coercivity=400, susceptibility=2000):
    sheet = Sheet(HALF, 0.2, coercivity, susceptibility)
    disc = Disc(3, 2, np.array([0, 0, MAGNET.moment]), np.array([*at, 2.0]))
    sheet.settle(disc)
    return sheet.field(points, disc)


def test_the_sheet_agrees_with_a_finite_element_model_of_a_round_one():
    points = np.array([(aside, 0, -15) for aside in (0, 10, 20)], float)
    assert solved((0, 0), points, 1, 1200)[:, 2] == pytest.approx([473, 230, 83], rel=0.15)


def test_the_simulator_follows_the_sheet_on_all_three_axes_at_a_place_that_it_was_not_fitted_to():
    at, points = np.array([-12.0, 18]), np.array([(x, y, -20) for x in (0, -66) for y in (-24, 24, 72)], float)
    card = Card(np.zeros(2), HALF, [Patch(at, remembered(MAGNET, STEEL, "stood"))])
    field = Field(points, [card], STEEL)
    simulated, wanted = field.of_magnet(MAGNET, Path.upright(at))[0] + field.of_patches(card), solved(at, points)
    assert np.linalg.norm(simulated - wanted) < 0.15 * np.linalg.norm(wanted)


def test_with_no_card_the_field_is_the_magnets_own():
    field = Field(np.array([(0, 0, -15), (0, 20, -15)], float), [], STEEL)
    assert field.of_magnet(MAGNET, Path.upright(np.zeros(2)))[0, :, 2] == pytest.approx([2215, 85], rel=0.1)


def test_scans_come_unevenly_and_stall_after_an_event():
    mat = SimulatedMat(standard())
    gaps = np.diff([ms for ms, _ in mat.land(0, mat.ball()) + mat.wait(5)])
    assert (gaps.min(), len(set(gaps)) > 3, (gaps >= STALL_MS[0]).sum()) == (SCAN_MS, True, 1)


def test_a_seed_fixes_every_scan():
    first, again, other = (SimulatedMat(standard(), seed) for seed in (5, 5, 6))
    assert first.land(0, first.ball()) == again.land(0, again.ball()) != other.land(0, other.ball())
