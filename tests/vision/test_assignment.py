from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tests.vision.table import LAYOUTS, PLASTIC
from vision.assignment import NOBODY, among_twins, owners, share_out, shortfalls
from vision.colours import Palette
from vision.layout import Placement
from vision.pawns import Pawns, steps, without_heads

LAYOUT = LAYOUTS["cross40"]
RED, YELLOW, WHITE = PLASTIC["red"], PLASTIC["yellow"], (250, 250, 250)
PALETTE = Palette(np.array(list(PLASTIC.values())))


def seats(*detections, all_in_view=True, layout=LAYOUT, earlier=(4, 0, 0, 0)):
    """Each detection is a colour and a height, and stands on a track cell of its own."""
    colours, heights = map(np.array, zip(*detections, strict=True))
    seen = Pawns(LAYOUT.track[: len(heights)], colours, heights, np.zeros(len(heights), bool))
    return owners(seen, layout, PALETTE, shortfalls(layout, all_in_view, earlier)).tolist()


def test_a_colour_has_no_fifth_pawn():
    assert seats((RED, 0.6), *[(RED, 0.8)] * 4) == [NOBODY, 0, 0, 0, 0]


def test_a_faint_detection_completes_a_set_unless_a_hand_may_hide_the_pawn():
    detections = (RED, 0.2), *[(RED, 0.8)] * 3
    assert seats(*detections)[0] == 0
    assert seats(*detections, all_in_view=False)[0] == NOBODY


def test_a_start_cell_alone_brings_no_colour_into_play():
    assert seats((YELLOW, 0.5), *[(RED, 0.8)] * 4)[0] == NOBODY


def test_a_pawn_bleached_by_glare_is_the_one_that_is_missing():
    assert seats((WHITE, 0.7), *[(RED, 0.8)] * 3, *[(YELLOW, 0.8)] * 4)[0] == 0


def test_a_foot_that_a_neighbours_head_covers_is_the_pawn_that_is_missing():
    places = np.vstack([LAYOUT.paths[0, [6, 7]], LAYOUT.track[12::4][:6]])
    seen = Pawns(places, np.array([YELLOW] * 5 + [RED] * 3), np.array([0.6] + [0.8] * 7), np.zeros(8, bool))
    assert owners(seen, LAYOUT, PALETTE, shortfalls(LAYOUT, True, (4, 4, 0, 0))).tolist() == [0, 1, 1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(("in_play", "loser"), [(False, 0), (True, 1)])
def test_in_play_an_empty_spot_in_the_yard_does_not_outbid_the_pawn_that_left_it(in_play, loser):
    places = np.vstack([LAYOUT.paths[0, 1], LAYOUT.paths[0, 0] + [(0.5, 0.5), (0.5, -0.5), (-0.5, 0.5), (-0.5, -0.5)]])
    seen = Pawns(places, np.array([RED] * 5), np.array([0.6, 0.7, 0.8, 0.8, 0.8]), np.zeros(5, bool))
    assert owners(seen, LAYOUT, PALETTE, shortfalls(LAYOUT, True), in_play=in_play)[loser] == NOBODY


def test_in_play_a_pair_counted_as_three_does_not_outbid_a_pawn_in_the_yard():
    places = LAYOUT.paths[0, [1, 1, 1, 0, 8]] + [(0.25, 0), (-0.25, 0), (0, 0.25), (0, 0), (0, 0)]
    seen = Pawns(places, np.array([RED] * 5), np.array([0.8, 0.75, 0.55, 0.7, 0.8]), np.zeros(5, bool))
    assert owners(seen, LAYOUT, PALETTE, shortfalls(LAYOUT, True), in_play=True).tolist() == [0, 0, NOBODY, 0, 0]


def test_a_players_last_pawn_does_not_complete_anothers_set():
    assert seats((RED, 0.8), *[(YELLOW, 0.8)] * 3) == [0, 1, 1, 1]


def test_pawns_that_have_left_the_table_are_not_missed():
    assert seats((RED, 0.45), (YELLOW, 0.2), *[(YELLOW, 0.8)] * 3, earlier=(1, 3, 0, 0)) == [0, NOBODY, 1, 1, 1]


def test_a_pawn_that_comes_from_beside_the_board_brings_no_faint_twin():
    assert seats((RED, 0.4), *[(RED, 0.8)] * 3, earlier=(2, 2, 0, 0)) == [NOBODY, 0, 0, 0]


@pytest.mark.parametrize("places", [5, 16])
def test_four_pawns_are_a_set_in_a_larger_yard(places):
    assert seats((RED, 0.2), *[(RED, 0.5)] * 4, layout=replace(LAYOUT, pawns=places)) == [NOBODY, 0, 0, 0, 0]


@pytest.mark.parametrize(("towards_the_goal", "step"), [(0.42, -2), (0.85, -1)])
def test_a_huddle_on_the_lanes_last_cell_is_not_in_the_goal(towards_the_goal, step):
    cell, goal = (layout := LAYOUTS["travel52"]).paths[0, -2:]
    place = cell + towards_the_goal * (goal - cell) / np.hypot(*(goal - cell))
    assert steps(layout, place[None])[0, 0, step] > 0.85


def test_a_first_pawn_comes_from_beside_the_board_though_another_player_has_all_four_out():
    played, idle = shortfalls(LAYOUT, True, (4, 0, 0, 0), played={0, 1})[1:3, 1]
    assert 0 < played < idle / 2


def test_nothing_seen():
    assert share_out(np.zeros((0, 4)), shortfalls(LAYOUT, True)).tolist() == []


@pytest.mark.parametrize("seed", range(10))
def test_no_way_of_sharing_out_gains_more(seed):
    gains = np.random.default_rng(seed).normal(0, 3, (6, 2))

    def total(chosen):
        taken = [list(chosen).count(seat) for seat in range(2)]
        gained = sum(row[seat] for row, seat in zip(gains, chosen, strict=True) if seat != NOBODY)
        return gained - sum({0: 0, 1: 4, 2: 3, 3: 0}.get(count, np.inf) for count in taken)

    assert total(share_out(gains, np.array([[0, 4, 3, 0]] * 2))) == pytest.approx(
        max(map(total, product((NOBODY, 0, 1), repeat=6)))
    )


@pytest.mark.parametrize(
    ("other", "colour", "heights"),
    [((0, -0.7), RED, [0.8]), ((0, -1), RED, [0.5, 0.8]), ((0.7, 0), RED, [0.5, 0.8]), ((0, -0.7), YELLOW, [0.5, 0.8])],
)
def test_a_tall_pawns_head_is_no_second_pawn(other, colour, heights):
    placement = Placement(LAYOUT, np.array([[40, -4, 400], [0, 30, 300], [0, -0.01, 1]]))
    seen = Pawns(np.add([(0, 0), other], (0, 1.0)), np.array([RED, colour]), np.array([0.5, 0.8]), np.zeros(2, bool))
    left = without_heads(seen, placement, (600, 800))
    assert (left.heights.tolist(), left.places[0].tolist()) == (heights, [0, 1])


def test_a_faint_pawn_gains_by_the_plain_ones_a_quarter_turn_away():
    places = np.array([(0.0, 1), (1, 0), (0, -1), (-1, 0), (3, 1)])
    seen = Pawns(places, np.array([RED] * 5), np.array([0.16, 0.7, 0.7, 0.7, 0.16]), np.zeros(5, bool))
    faint, plain, *_, alone = among_twins(seen, LAYOUT).ravel()
    assert faint > plain > alone == 0
