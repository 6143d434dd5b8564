import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.boards.boardfile import parse_board
from companion.boards.layouts import KnownBoard
from companion.boards.shelf import Shelf
from companion.boards.teaching import Sketch, parse_marks, teach
from companion.files import Unusable
from companion.files.pictures import Photo
from companion.rules import BOARDS, LUDO_PRESETS
from companion.rules.board import Board
from tests.camera.support import SLANT, marks_for, painting, write_picture
from tests.random_matches import random_match
from tests.support import ROOT
from vision.inks import right_way_round
from vision.layout import Placement
from vision.locate import find_board
from vision.picture import project, zoom

PHOTO = Photo(painting())


def taught(board="cross40", **changes):
    return teach(PHOTO, parse_marks(marks_for(board) | changes))


@pytest.mark.parametrize("name", BOARDS)
def test_marks_on_a_slanted_photo_give_the_board_back(name):
    board, true = taught(name).board, BOARDS[name]
    assert (board.track_steps, board.first_goal, board.last_step) == (true.track_steps, true.first_goal, true.last_step)
    for step in range(true.last_step + 1):
        assert board.point(0, step) == pytest.approx(true.point(0, step), abs=0.2)


@pytest.mark.parametrize("seats", [3, 5])
def test_a_ring_with_any_number_of_seats_is_taught(seats):
    angles = np.arange(1, 9) * 2 * np.pi / (8 * seats)
    radius = 0.5 / np.sin(angles[0] / 2) + 1.5
    track = tuple(zip(-radius * np.cos(angles), -radius * np.sin(angles), strict=True))
    goal = tuple((0.9 * step - radius, 0) for step in range(1, 5))
    yard = ((-(radius + 1.6) * np.cos(angles[0]), -(radius + 1.6) * np.sin(angles[0])),)
    ring = Board("ring", track, 8 * seats, (), goal, yard, seats)
    marks = marks_for(ring, SLANT @ zoom(0.8)) | {"middle": project(SLANT, (0, 0))[0].tolist(), "lane_cells": 4}
    board = teach(PHOTO, parse_marks(marks)).board
    assert (board.seats, board.track_steps, board.last_step) == (seats, 8 * seats, 8 * seats + 4)


def test_artwork_is_not_taken_for_a_mirrored_board():
    placement = Placement(KnownBoard(BOARDS["ludo52"]).layout, SLANT)
    assert not any(right_way_round(painting(seed=seed), placement).is_mirrored for seed in range(25))


@pytest.mark.parametrize("rules", LUDO_PRESETS)
def test_any_preset_plays_on_a_taught_board(rules):
    board = taught("ludo56", lane_cells=6, goal="lane").board
    players = [{"name": "A"}, {"name": "B"}]
    header = {"game": "ludo", "rules": rules, "board": board.name, "geometry": board.geometry(), "players": players}
    assert random_match(header, seed=1).winner is not None


def test_yards_that_do_not_repeat_are_kept_as_marked():
    yards = [(-7, -3), (7, -3), (7, 3), (-7, 3)]
    layout = taught(yards=project(SLANT, yards).tolist(), pawns=5).layout
    assert layout.paths[:, 0] == pytest.approx(np.array(yards), abs=0.05)
    assert (layout.pawns, layout.reach > 8) == (5, True)


def test_a_cell_marked_twice_counts_once():
    marks = marks_for("cross40")
    again = [marks["starts"][0], *marks["bends"], marks["bends"][-1], marks["starts"][1]]
    assert taught(bends=again).board == taught().board


@pytest.mark.parametrize("tip", [1.4, 1.5, 1.6])
def test_an_arms_two_sides_get_as_many_cells_though_its_tip_is_spaced_wider(tip):
    starts = [(-5 - tip, -tip), (tip, -5 - tip), (5 + tip, tip), (-tip, 5 + tip)]
    bends = [(-tip, -tip), (-tip, -4.85 - tip)]
    places = {"starts": project(SLANT, starts).tolist(), "bends": project(SLANT, bends).tolist()}
    sketch = Sketch.of(parse_marks({**places, "quarter": 12}))
    assert project(sketch.to_photo, sketch.track[[5, 10]]) == pytest.approx(np.array(places["bends"]), abs=0.1)


@pytest.mark.parametrize("name", ["cross40", "ludo52", "ludo56"])
def test_unsteady_taps_give_each_run_its_cells(name):
    marks, rng = marks_for(name), np.random.default_rng(0)
    true = Sketch.of(parse_marks(marks))
    for _ in range(100):
        unsteady = {part: rng.normal(marks[part], 1.5).tolist() for part in ("starts", "bends")}
        sketch = Sketch.of(parse_marks(marks | unsteady))
        assert project(sketch.to_photo, sketch.track) == pytest.approx(project(true.to_photo, true.track), abs=7)


def test_the_command_teaches_a_print_that_is_then_found_from_another_side(cli, data, tmp_path):
    (marks := tmp_path / "marks.json").write_text(json.dumps(marks_for("ludo52")))
    done = cli("teach", write_picture(tmp_path / "photo.png", PHOTO.pixels), marks, "--json")
    elsewhere = np.array([[-6, 29, 420], [-30, -5, 360], [-0.006, 0.005, 1]])
    found = find_board(painting(elsewhere), [known.layout for known in Shelf(data).boards])
    cells = found.layout.cells
    assert found.pixels(cells) == pytest.approx(project(elsewhere, cells), abs=2)
    small = write_picture(tmp_path / "other.jpg", painting(elsewhere * [[0.6], [0.6], [1]])[:430, :500])
    assert cli("board", small, "--board", done.json[0]["file"], "--json").json[0]["layout"] == "Наша"


def test_the_manuals_examples_describe_one_board():
    manual = (ROOT / "docs" / "board-file.md").read_text(encoding="utf-8")
    file, marks = map(json.loads, re.findall(r"```json(.*?)```", manual, re.DOTALL))
    assert teach(PHOTO, parse_marks(marks)).board.track == parse_board(file).board.track


MARKS = marks_for("cross40")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"starts": MARKS["starts"][::-1]}, "must be marked clockwise"),
        ({"starts": MARKS["starts"][:2]}, '"starts"'),
        ({"starts": MARKS["starts"][:3]}, "middle of the board"),
        ({"starts": MARKS["starts"][:3], "middle": [5, 5]}, "middle of the board"),
        ({"colours": ["red", "blue", "green"]}, "each of the 4 seats"),
        ({"name": None}, '"name" is missing'),
        ({"name": "Cross40"}, "built-in"),
        ({"yards": []}, '"yards" is missing'),
        ({"lane": project(SLANT, [(0, -4), (0, -1)]).tolist()}, "the first seat's"),
        ({"lane_cells": 3}, "needs 4 cells"),
        ({"lane": [MARKS["lane"][0], [850, 900]]}, "outside the photo"),
        ({"bends": [], "lane_cells": 4}, "on top of each other|the first seat's"),
        ({"colours": ["red", "Red", "blue", "green"]}, "different names"),
        ({"corners": []}, "not a known field"),
        ({"format": 2}, "format 2"),
    ],
)
def test_marks_that_make_no_board_are_refused(changes, cause):
    with pytest.raises(Unusable, match=cause):
        taught(**changes)


PIXELS = st.lists(st.tuples(st.integers(0, 859), st.integers(0, 699)), max_size=4)


@given(st.fixed_dictionaries({}, optional=dict.fromkeys(("bends", "lane", "yards"), PIXELS)), st.integers(5, 50))
def test_any_taps_give_a_board_or_a_sentence(taps, quarter):
    marks = parse_marks(MARKS | taps | {"quarter": quarter})
    with suppress(Unusable):
        json.dumps(Sketch.of(marks).circles(), allow_nan=False)
        assert len(teach(PHOTO, marks).board.track) == quarter
