from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.printout import Paper, Shape, board_pdf
from tests.page.test_printout import printed
from tests.vision.table import ALL_PLASTIC, LAYOUTS, PLASTIC, Table, die, plain_print
from tools.vision import artwork, paints
from tools.vision.stage import Camera
from tools.vision.stills import photo
from vision import thresholds
from vision.colours import Palette, hsv, looks, name_apart
from vision.inks import first_palette
from vision.layout import Placement
from vision.locate import find_board, place_by_corners
from vision.pawns import steps
from vision.photo import read_pawns
from vision.picture import gaps, resized, zoom
from vision.quality import troubles
from vision.rhythm import likeness_to_twins, repetition
from vision.starts import settled_by_play

POSITION = {"red": [1, 17, 42], "yellow": [9], "green": [33, 34]}


def worst_miss(placement, table):
    """In cell widths."""
    truth = table.camera.pixels(placement.layout.cells)
    return gaps(truth, placement.pixels(placement.layout.cells)).min(1).max() / table.camera.scale


@pytest.mark.parametrize(
    ("board", "tilt", "turn"),
    [("cross40", 45, 100), ("ludo52", 0, 0), ("ludo56", 30, 190), ("ring40", 20, 265)],
)
@pytest.mark.parametrize("coins", [False, True])
def test_a_board_is_found_unaided_and_its_pawns_read(board, tilt, turn, coins):
    table = Table(board, tilt, turn, coins)
    picture = table.picture(*table.pawns(**POSITION))
    placement = find_board(picture, list(LAYOUTS.values()))
    assert placement.layout.name == board
    assert worst_miss(placement, table) < 0.2
    expected = Counter((colour, step) for colour, own in POSITION.items() for step in [*own, *[0] * (4 - len(own))])
    assert Counter((pawn.colour, pawn.step) for pawn in read_pawns(picture, placement).found) == expected


@pytest.mark.parametrize(("board", "oblong"), [("travel52", 1), ("travel52", 0.7), ("ludo56+1", 1)])
def test_the_print_tells_which_cell_is_the_start(board, oblong):
    table = Table(board, seed=None, pieces="discs", oblong=oblong)
    picture = table.picture(*table.pawns(red=[1, 17], green=[52]))
    placement = find_board(picture, list(LAYOUTS.values()))
    assert (placement.layout.name, placement.rivals) == (board, ())
    assert placement.oblong == pytest.approx(oblong, abs=0.05)
    out = {(pawn.colour, pawn.step) for pawn in read_pawns(picture, placement).found if pawn.step}
    assert out == {("red", 1), ("red", 17), ("green", 52)}


def test_a_board_of_six_seats():
    table, position = Table("star48", 25, 40, seed=None), {colour: [3 + len(colour)] for colour in ALL_PLASTIC}
    picture = table.picture(*table.pawns(**position))
    placement = find_board(picture, list(LAYOUTS.values()))
    assert placement.layout.name == "star48"
    expected = Counter((colour, step) for colour, own in position.items() for step in [*own, 0, 0, 0])
    assert Counter((pawn.colour, pawn.step) for pawn in read_pawns(picture, placement).found) == expected


@pytest.mark.parametrize(("board", "out"), [("ludo52", []), ("travel52", []), ("travel52", [5])])
def test_the_first_pawn_to_enter_settles_a_start_that_is_not_printed(board, out):
    table = Table(board, seed=None)
    table.sheet, _ = plain_print(board, colours_starts=False)
    waiting, entered = (table.picture(*table.pawns(red=out, green=green)) for green in ([], [1]))
    placement = find_board(waiting, list(LAYOUTS.values()))
    assert {one.name for one in (placement.layout, *placement.rivals)} == {"ludo52", "travel52"}
    frames = [(index / 4, one) for index, one in enumerate([waiting] * 2 + [entered] * 8)]
    assert settled_by_play(placement, waiting, frames).name == board
    assert settled_by_play(placement, waiting, frames[:2]) is None


def test_what_is_printed_at_every_seat_is_like_its_twins_and_a_die_is_not():
    table = Table(seed=None)
    picture, placement = table.picture(die(3, -4, 0)), Placement(LAYOUTS["cross40"], table.camera.from_table)
    thrown, printed = (
        likeness_to_twins(picture, placement, placement.pixels(place)[0], placement.cell_pixels)
        for place in ((-4, 0), (-3, 1))
    )
    assert thrown < thresholds.LIKE_ITS_TWINS < printed


def test_a_photo_is_unsure_of_pawns_that_it_names_only_by_the_print():
    table = Table(seed=None)
    placement, usual = Placement(LAYOUTS["cross40"], table.camera.from_table), table.pawns(red=[5, 17], green=[3, 14])
    orange = [replace(pawn, colour=hsv(26, 0.9, 0.95)) for pawn in usual[:4]] + usual[4:]
    assert [read_pawns(table.picture(*pawns), placement).unsure for pawns in (usual, orange)] == [False, True]


def test_a_placement_on_cells_of_another_length_does_not_repeat():
    """As on a Parchís board, whose arms have eight cells where ludo's have six."""
    placement = Placement(LAYOUTS["ludo52"], zoom(40, 300, 300))

    def ruled(pitch):
        picture = np.full((600, 600, 3), 230, np.uint8)
        lines = (300 + np.outer([-1, 1], np.arange(60, 300, pitch))).ravel()
        picture[lines, 240:360] = picture[240:360, lines] = 0
        return picture

    assert repetition(ruled(40), placement) > thresholds.LEAST_REPETITION > repetition(ruled(30), placement)


def test_cells_that_are_as_light_as_their_ground_repeat():
    picture = np.full((480, 480, 3), (200, 210, 150), np.uint8)
    placement = Placement(LAYOUTS["cross40"], zoom(40, 240, 240))
    for pixel in placement.pixels(placement.layout.track).astype(int).tolist():
        cv2.circle(picture, pixel, 15, (160, 183, 218), -1)
    assert np.ptp(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) == 0
    assert repetition(picture, placement) > 0.5


def test_a_board_with_shorter_arms_is_not_taken_for_a_known_one():
    table = Table("ludo52", seed=None)
    sheet, rim = table.sheet.picture, round(1.55 * artwork.UNIT)
    sheet[:rim] = sheet[-rim:] = sheet[:, :rim] = sheet[:, -rim:] = sheet[0, 0].copy()
    assert find_board(table.picture(), [LAYOUTS["ludo52"]]) is None


def test_a_board_in_a_small_picture():
    assert find_board(resized(Table().picture(), 0.3), list(LAYOUTS.values())).layout.name == "cross40"


@pytest.mark.parametrize("shape", list(Shape))
def test_the_printable_boards_are_recognised(shape):
    page = cv2.cvtColor(printed(board_pdf(shape, Paper.A4)), cv2.COLOR_RGB2BGR)
    placement = find_board(page, list(LAYOUTS.values()))
    assert placement.layout.name == shape.value
    assert read_pawns(page, placement).found == []


@pytest.mark.parametrize(("checks", "colour"), [(8, (30, 30, 30)), (14, (40, 40, 200))])
def test_a_chessboard_or_a_checked_cloth_is_no_ludo_board(checks, colour):
    squares = np.kron(np.indices((checks, checks)).sum(0) % 2, np.ones((40, 40)))[..., None]
    assert find_board(np.where(squares, colour, 230).astype(np.uint8), list(LAYOUTS.values())) is None


def test_a_board_is_found_among_a_crowd_of_printed_shapes():
    assert find_board(photo("ludo52", 1093).picture, list(LAYOUTS.values())).layout.name == "ludo52"


def test_a_busy_tablecloth_is_no_board():
    cloth = np.full((240, 320, 3), 200, np.uint8)
    paints.doodle(np.random.default_rng(0), cloth, 600, 30, list(PLASTIC.values()))
    assert find_board(cloth, [LAYOUTS["cross40"]]) is None


def test_roughly_dragged_corners_snap_to_the_cells():
    table, layout = Table(), LAYOUTS["cross40"]
    corners = table.camera.pixels(layout.corners + np.array([(0.3, 0), (0, -0.3), (0.2, 0.2), (-0.3, 0.1)]))
    assert worst_miss(place_by_corners(table.picture(), layout, corners), table) < 0.1
    with pytest.raises(ValueError, match="clockwise"):
        place_by_corners(table.picture(), layout, corners[::-1])


def test_no_pawn_is_made_up_for_a_yard_outside_the_picture():
    table = Table(pieces="coins")
    pawns, placement = (
        table.pawns(red=[3], yellow=[5, 9, 20, 30]),
        Placement(LAYOUTS["cross40"], table.camera.from_table),
    )
    feet = table.camera.pixels(np.array([pawn.at[:2] for pawn in pawns]))
    bottom = int(feet[1:4, 1].min() - 0.7 * table.camera.scale)
    read = read_pawns(table.picture(*pawns)[:bottom], placement).found
    assert Counter(pawn.colour for pawn in read) == {"red": 1, "yellow": 3}


def test_a_bent_board_is_straightened():
    layout, picture = LAYOUTS["cross40"], np.zeros((600, 600, 3), np.uint8)
    flat = Placement(layout, zoom(40, 300, 300))
    barrel = layout.cells * (1 - 0.004 * np.square(layout.cells).sum(1, keepdims=True))
    bent = flat.bent(layout.cells, flat.pixels(barrel))
    cv2.circle(picture, bent.pixels((5, -1))[0].round().astype(int).tolist(), 4, (255, 255, 255), -1)
    middle = np.argwhere(bent.straightened(picture, 20, 300)[..., 0] > 100).mean(0)[::-1]
    assert (middle - 149.5) / 20 == pytest.approx((5, -1), abs=0.05)


def test_a_pawn_between_two_cells_is_on_each_by_half():
    between = steps(LAYOUTS["cross40"], np.array([(-4.5, -1)]))[0, 0]
    assert between[1:3] == pytest.approx(0.5, abs=0.01)


def test_a_pawn_in_another_players_lane_is_on_no_step():
    assert steps(LAYOUTS["cross40"], np.array([(-3.0, 0)]))[0].sum(1) == pytest.approx([1, 0, 0, 0], abs=0.01)


def test_faded_inks_get_four_different_names():
    inks = [hsv(340, 0.6, 0.8), hsv(60, 0.5, 0.95), hsv(280, 0.6, 0.5), hsv(0, 0, 0.15)]
    assert name_apart(looks(inks)) == ["red", "yellow", "purple", "black"]


def test_a_players_colour_is_learned_from_the_pawns_and_not_the_print():
    palette, black = Palette(np.array(list(PLASTIC.values()))), hsv(0, 0, 0.1)
    palette.learn(np.array([black] * 3 + [PLASTIC["red"]] * 2), homes=np.array([3, 3, -1, 0, -1]))
    assert palette.names() == ["red", "yellow", "green", "black"]
    assert palette.owners(np.array([black]))[0, 3] > 0.99


def test_a_set_with_no_pawn_at_home_goes_to_the_seat_that_has_none():
    palette = Palette(np.array([PLASTIC["red"], PLASTIC["yellow"], hsv(0, 0, 0.1), PLASTIC["blue"]]))
    colours = np.array([PLASTIC["red"], PLASTIC["yellow"], PLASTIC["blue"], *[hsv(285, 0.7, 0.55)] * 3])
    palette.learn(colours, homes=np.array([0, 1, 3, -1, -1, -1]))
    assert palette.names() == ["red", "yellow", "purple", "blue"]


def test_one_pawn_under_glare_makes_no_new_colour():
    palette = Palette(np.array(list(PLASTIC.values())))
    palette.learn(np.array([*[PLASTIC["red"]] * 3, hsv(325, 0.4, 0.6)]), homes=np.array([0, -1, -1, -1]))
    assert palette.names() == list(PLASTIC)


def glaring(picture):
    return cv2.circle(picture.copy(), (300, 320), 70, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda picture: picture, []),
        (lambda picture: picture // 6, ["dark"]),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 6), ["blurred"]),
        (glaring, ["glare"]),
        (lambda picture: picture[:480], ["cut_off"]),
    ],
)
def test_what_is_wrong_with_a_view(spoil, expected):
    table, layout = Table(), LAYOUTS["cross40"]
    placement = place_by_corners(table.picture(), layout, table.camera.pixels(layout.corners))
    assert troubles(spoil(table.picture()), placement) == expected


@pytest.mark.parametrize("roll", [0, 1.6, 3])
def test_the_way_up_is_known_however_the_camera_is_held(roll):
    camera = Camera.facing(np.zeros(2), (1280, 720), 40, 30, tilt=0.5, turn=1, roll=roll)
    foot, head = camera.pixels(np.array([(6, -3, 0), (6, -3, 1)]))
    up = Placement(LAYOUTS["cross40"], camera.from_table).upward(foot, (720, 1280, 3))
    assert up @ (head - foot) > 0.99 * np.hypot(*(head - foot))


def test_a_seats_colour_is_found_on_the_frame_of_its_yard():
    table = Table("travel52", seed=4, pieces="discs")
    table.middle *= 0
    picture = table.picture()
    assert set(first_palette(picture, find_board(picture, [LAYOUTS["travel52"]])).names()) == set(table.sheet.names)
