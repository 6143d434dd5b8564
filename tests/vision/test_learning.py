"""The log teaches the camera this table's print and pieces, but never what to see."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.family import Family
from tests.vision.table import ALL_PLASTIC, LAYOUTS, PLASTIC, Table
from vision import thresholds
from vision.board_view import BoardView
from vision.colours import Palette, hsv, looks
from vision.dice import Die
from vision.empty_board import EmptyBoard
from vision.layout import Placement
from vision.logged import Logged
from vision.motion import Motion
from vision.pawns import Pawns
from vision.settled import Settled
from vision.throws import Throws, _laid

LAYOUT = LAYOUTS["cross40"]
RED, YELLOW = "red", "yellow"
LOGGED = Logged({0: (0, 0, 3, 7), 1: (0, 0, 0, 5)})


def standing(*seats_and_steps):
    places, count = np.array([LAYOUT.paths[place] for place in seats_and_steps]), len(seats_and_steps)
    return Pawns(places, np.zeros((count, 3)), np.full(count, 0.8), np.zeros(count, bool))


def test_a_logged_pawn_labels_one_detection_on_its_cell():
    owners = LOGGED.owners(LAYOUT, standing((0, 3), (0, 3), (0, 15), (0, 20), (1, 0), (1, 0), (2, 0)))
    assert [row.nonzero()[0].tolist() for row in owners] == [[0], [], [1], [], [1], [1], []]


def test_a_cell_that_two_players_share_labels_no_colour():
    assert not Logged({0: (11,), 1: (1,)}).owners(LAYOUT, standing((0, 11), (1, 1))).any()


def test_a_lone_spot_in_a_yard_whose_pawns_wait_beside_the_board_labels_no_colour():
    assert not LOGGED.owners(LAYOUT, standing((1, 0))).any()


@pytest.mark.parametrize(
    ("steps", "fits", "leaves_out"), [((3, 7, 15), True, False), ((3, 15), False, False), ((3, 8, 15), False, True)]
)
def test_the_log_is_held_against_the_table_with_colours_aside(steps, fits, leaves_out):
    seen = standing(*((0, step) for step in steps), (3, 0))
    assert (LOGGED.fits(LAYOUT, seen), LOGGED.leaves_out(LAYOUT, seen)) == (fits, leaves_out)


def test_what_the_log_lacks_at_every_seat_alike_is_print():
    logged, lone, *printed = LOGGED.prior(LAYOUT, standing((0, 3), (0, 8), *((seat, 1) for seat in range(4))))[:, 0]
    assert logged > 0 > lone > max(printed) == pytest.approx(4 * lone, 0.01)


def test_no_guess_moves_a_colour_that_the_log_gave():
    palette, pink = Palette(np.array(list(PLASTIC.values()))), np.array([(150.0, 90, 240)])
    palette.label(pink, np.array([[True, False, False, False]]))
    palette.learn(np.array([PLASTIC[RED]] * 4), np.zeros(4, int))
    assert palette.centres[0] == pytest.approx(looks(pink)[0])


@pytest.fixture
def view_of():
    table = Table(seed=None)
    placement = Placement(LAYOUT, table.camera.from_table)
    return lambda **steps: BoardView.of(table.picture(*table.pawns(**steps)), placement)


def learn(empty, view, steps, covered=None):
    covered = np.zeros(view.picture.shape[:2], np.uint8) if covered is None else covered
    empty.learn(view, Logged({0: steps}).counts(LAYOUT), np.zeros((0, 2)), covered, is_calm=True)


def test_each_position_uncovers_more_of_the_empty_board(view_of):
    before, after = view_of(red=[3]), view_of(red=[7])
    empty, (x, y) = EmptyBoard(before), before.pixels(LAYOUT.paths[0, [0, 3, 7]]).round().astype(int).T
    learn(empty, before, (0, 0, 0, 3))
    assert empty.compared(after)[y, x, -1].tolist() == [0, 0, 255]
    learn(empty, after, (0, 0, 0, 7))
    compared = empty.compared(after)[y, x].astype(int)
    assert compared[:, -1].tolist() == [0, 255, 255]
    assert (abs(compared[1:, 3:6] - 128).max(1) > 30).tolist() == [False, True]


@pytest.mark.parametrize("pawns", [0, 1], ids=["a hand", "a pawn"])
def test_print_that_has_been_uncovered_is_no_pawn(view_of, pawns):
    bare, covered, spot = view_of(), view_of(), replace(standing((0, 1)), heights=np.array([0.7]))
    cv2.circle(covered.picture, covered.pixels(spot.places)[0].astype(int), 50, (60, 90, 170), -1)
    learn(empty := EmptyBoard(bare), bare, ())
    settled = Settled(covered, spot.only(slice(pawns)), np.eye(4)[:pawns], [0] * 4)
    assert settled.prior(bare, spot)[0, 0] >= 0 > settled.prior(bare, spot, empty.is_bare(bare, spot.places))[0, 0]


def test_a_summit_that_rises_is_a_change_though_no_pixel_shows_one(view_of):
    view, now = view_of(), standing((0, 1), (0, 42))
    settled = Settled(view, replace(now, heights=np.array([0.3, 0.7])), np.zeros((2, 4)), [4] * 4)
    risen, steady = settled.prior(view, now)[:, 0]
    assert risen > 0 > steady


def test_a_resting_arm_leaves_no_mark_on_the_empty_board(view_of):
    bare, with_arm = view_of(), view_of()
    arm = cv2.circle(np.zeros(bare.picture.shape[:2], np.uint8), (200, 200), 90, 1, -1)
    with_arm.picture[arm > 0] = (60, 90, 170)
    learn(empty := EmptyBoard(bare), bare, ())
    for _ in range(10):
        learn(empty, with_arm, (), arm)
    assert abs(empty.compared(bare)[..., 3:6].astype(int) - 128).max() < 10


def test_pieces_that_a_photo_would_not_show_are_followed(monkeypatch):
    detections = BoardView.detections
    monkeypatch.setattr(BoardView, "detections", lambda view, hasty: detections(view, True).only(slice(0)))
    family = Family(Table(seed=None, pieces="tokens"), red=[3], yellow=[5])
    assert family.watcher.see(family.t + 0.5, family.picture).pawns[:, 1:].sum().round() == 2
    family.t += 0.5
    family.throw(RED, 4).move(RED, 3, 7).throw(YELLOW, 6).move(YELLOW, 0, 1).wait(0.5)
    assert (family.story, family.call) == ("red 4, red 3>7, yellow 6, yellow 0>1", None)


def test_the_first_pawn_to_come_from_beside_the_board_shows_its_players_colour(monkeypatch):
    table = Table(seed=None)
    monkeypatch.setitem(ALL_PLASTIC, "green", hsv(25, 0.9, 0.9))
    family = Family(table, beside_the_board=True, green=[], red=[3])
    family.throw("green", 6).move("green", 0, 1).wait(1.2)
    assert (family.story, family.call) == ("green 6, green 0>1", None)


def test_a_lamp_is_switched_on():
    family = Family(Table(seed=None, pieces="discs"), red=[3], yellow=[5], green=[7]).wait(0.3)
    see, palette = family.see, family.watcher._palette
    before = palette.centres.copy()
    family.see = lambda picture: see(cv2.multiply(picture, (0.45, 0.8, 1.1, 0)))
    assert family.throw(RED, 4).move(RED, 3, 7).wait(1).story == "red 4, red 3>7"
    assert abs(palette.centres - before).max() > 10


@pytest.mark.parametrize("has_die", [False, True], ids=["where a pawn is counted", "while the die lies on"])
def test_a_figure_that_looks_like_a_one_is_no_throw(monkeypatch, has_die):
    family, dice = Family(Table(seed=None), red=[9], yellow=[9]), Throws._dice
    if has_die:
        family.throw(RED, 1)
        monkeypatch.setattr(Motion, "saw_tumble", lambda *_: False)
        monkeypatch.setattr(thresholds, "ON_A_PAWN", 0)
    figure = Die(family.pixel(family.place(RED, 10)), 30, 0.6, np.eye(6)[0], np.zeros((0, 2)))

    def with_figure(throws, frame, table, placement, covered):
        is_free = not covered.T[*table.spots(figure.pixel)[0]] and 10 in family.pawns[RED]
        return dice(throws, frame, table, placement, covered) + [_laid(figure, placement)] * is_free

    monkeypatch.setattr(Throws, "_dice", with_figure)
    family.move(RED, 9, 10).wait(0.5)
    assert len(family.watcher.see(family.t + 0.5, family.picture).throws) == has_die


@pytest.mark.parametrize(("red", "yellow"), [(8, 5), (15, 33)], ids=["moved", "exchanged"])
def test_a_table_that_differs_from_the_log_is_seen_as_it_is(red, yellow):
    family = Family(Table(seed=None), red=[3], yellow=[5])
    family.pawns[RED][0], family.pawns[YELLOW][0] = red, yellow
    family.start_the_camera()
    assert family.wait(0.6).call.code.endswith(("differs", "many_differ"))
    family.take(family.referee.answer(family.match, 0))
    assert family.match.ludo.pawns == ((0, 0, 0, red), (0, 0, 0, yellow))
