"""Short rendered films: what the watcher reports after each thing that happens on the table."""

from dataclasses import replace
from itertools import takewhile
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from companion.files.film import Film as FilmFile
from companion.files.film import Frame
from companion.table.camera import DEMO_FILM
from tests.vision.table import LAYOUTS, Table, die
from tools.vision.rooms import ROOMS
from tools.vision.stage import reach_in
from vision.anchor import Anchor
from vision.board_view import BoardView
from vision.dice import look_closely
from vision.layout import Placement
from vision.motion import Motion, thumbnail_of
from vision.thresholds import READ_EVERY
from vision.watcher import Watcher


class Film:
    def __init__(self, *dice, coins=False):
        self.table, self.watcher, self.t = Table(pieces="coins" if coins else "pawns"), Watcher([LAYOUTS["cross40"]]), 0
        self.pawns = self.table.pawns(red=[3], yellow=[])
        self.hold(self.picture(*dice))

    def picture(self, *dice):
        return self.table.picture(*self.pawns, *dice)

    def hold(self, picture, frames=8):
        """The last look that these frames gave, if any."""
        self.t += frames / 15
        looks = [self.watcher.see(self.t - back / 15, picture) for back in range(frames, 0, -1)]
        return next((look for look in reversed(looks) if look), None)

    def after_a_hand(self, *dice):
        picture = self.picture(*dice)
        self.hold(cv2.rectangle(picture.copy(), (560, 0), (860, 640), (60, 80, 130), -1), frames=1)
        return self.hold(picture)

    def steps(self, look, colour):
        own = look.pawns[list(self.watcher.colours).index(colour)].round().astype(int)
        return np.repeat(np.arange(len(own)), own).tolist()


def test_a_move_changes_two_cells():
    film = Film()
    film.pawns = film.table.pawns(red=[8], yellow=[])
    look = film.hold(film.picture(), frames=4)
    changed = look.touched_at[list(film.watcher.colours).index("red")] == look.touched_at.max()
    assert (film.steps(look, "red"), look.hands, look.throws) == ([0, 0, 0, 8], False, ())
    assert changed[[3, 8, 20]].tolist() == [True, True, False]


def test_coins_are_followed_among_printed_discs():
    film = Film(coins=True)
    for red, yellow in (([8], []), ([8], [1]), ([42], [1]), ([42], [])):
        film.pawns = film.table.pawns(red=red, yellow=yellow)
        look = film.after_a_hand()
        assert (film.steps(look, "red"), film.steps(look, "yellow")) == ([0, 0, 0, *red], [0, 0, 0, *(yellow or [0])])
        assert look.pawns.sum() == pytest.approx(8, abs=0.5)


def test_a_coin_that_an_arm_covered_while_another_was_read_is_not_lost():
    film = Film(coins=True)
    x, y = film.table.camera.pixels(np.array([film.pawns[0].at[:2]]))[0].astype(int)
    film.pawns = film.table.pawns(red=[3], yellow=[1])
    picture, looks = film.picture(), []
    for frame in range(24):  # the arm waves over the coin, and then far from it
        left, top = np.add((x - 60, y - 60) if frame < 10 else (760, 500), 20 * (frame % 2))
        looks.append(
            film.hold(cv2.rectangle(picture.copy(), (left, top), (left + 100, top + 100), (60, 80, 130), -1), 1)
        )
    cell = film.watcher.colours.index("red"), 3
    assert {round(look.pawns[cell]) for look in looks if look and not look.hidden[cell]} == {1}


def test_coins_set_out_on_an_empty_board_are_seen():
    film = Film(coins=True)
    coins, film.pawns = film.pawns, []
    assert film.after_a_hand().pawns.sum() < 0.5
    film.pawns = coins
    assert film.steps(film.after_a_hand(), "red") == [0, 0, 0, 3]


@pytest.mark.parametrize("coins", [False, True])
def test_a_pawn_carried_off_is_not_seen_elsewhere(coins):
    film = Film(coins=coins)
    del film.pawns[0]
    assert film.steps(film.after_a_hand(), "red") == [0, 0, 0]


def test_faint_coins_stay_counted(monkeypatch):
    detections = BoardView.detections

    def faint(view, hasty):
        seen = detections(view, hasty)
        return replace(seen, heights=np.minimum(seen.heights * 0.6, 0.45))

    monkeypatch.setattr(BoardView, "detections", faint)
    film = Film(coins=True)
    for step in (4, 9, 10):
        film.pawns = film.table.pawns(red=[step], yellow=[])
        assert film.steps(film.after_a_hand(), "red") == [0, 0, 0, step]


def test_upright_pawns_need_the_pawn_model_only_at_first_and_after_a_slip():
    watcher = Watcher([LAYOUTS["cross40"]])
    with FilmFile(DEMO_FILM) as film, patch.object(BoardView, "of", wraps=BoardView.of) as studied:
        looks = [
            look for frame in takewhile(lambda frame: frame.t < 15, film.frames()) if (look := watcher.see(*frame))
        ]
    assert (studied.call_count, looks[-1].pawns[:, 1:].sum().round()) == (3, 1)


def test_a_die_that_rolls_on_is_no_throw():
    film = Film()
    readings = [film.hold(film.picture(die(2, x, 2.5)), frames=1) for x in range(-4, 5, 2)]
    assert {reading.throws for reading in readings if reading} == {()}


def test_a_hand_that_keeps_still_is_seen_and_hides_its_cells():
    film = Film()
    rng, middle = np.random.default_rng(3), film.table.camera.pixels(np.zeros((1, 2)))[0].astype(int)
    while not reach_in(rng, picture := film.picture(), film.table.camera.scale)[middle[1], middle[0]]:
        pass
    look = film.hold(picture)
    assert (look.hands, look.hidden.any(), look.hidden.all()) == (True, True, False)


def test_a_die_that_was_still_a_blur_at_the_first_look_is_read_at_the_second():
    film = Film()
    picture = film.picture(die(4, 9, -3))
    with patch("vision.throws.look_closely", lambda *sighting: replace(look_closely(*sighting), presence=0)):
        assert film.hold(picture, frames=3).throws == ()
    assert np.argmax(film.hold(picture, frames=4).throws[-1].chances) + 1 == 4


def test_the_same_value_thrown_twice_is_two_throws():
    film = Film()
    first = film.after_a_hand(die(4, 9, -3)).throws[-1]
    film.hold(film.picture(), frames=1)
    film.hold(film.picture(die(2, 10, 1.3, turn=1)), frames=1)
    second = film.hold(film.picture(die(4, 10, 2, turn=1))).throws[-1]
    assert [(one.number, np.argmax(one.chances) + 1, one.thrown > 0.85) for one in (first, second)] == [
        (1, 4, True),
        (2, 4, True),
    ]


def test_a_die_slid_aside_is_hardly_a_throw():
    film = Film()
    film.after_a_hand(die(5, 9, 0))
    assert film.after_a_hand(die(5, 10.5, 0)).throws[-1].thrown < 0.5


def test_a_die_that_was_gone_for_a_turn_was_thrown_whatever_it_shows():
    film = Film()
    film.after_a_hand(die(5, 9, 0))
    film.after_a_hand()
    film.hold(film.picture(), frames=30)
    assert film.after_a_hand(die(5, 10.5, 0)).throws[-1].thrown > 0.85


def test_a_die_first_seen_in_motion_counts_once_it_rests():
    film = Film()
    thrown = film.picture(die(2, 9, 0))
    film.t += READ_EVERY  # so that a look falls on the very frame in which the die arrives
    assert film.hold(thrown, frames=1).throws == ()
    assert np.argmax(film.hold(thrown).throws[-1].chances) + 1 == 2


def test_a_film_that_starts_again_is_still_watched():
    film = Film()
    film.t = -100
    assert film.hold(film.picture()) is not None


def test_a_frame_of_any_shape():
    assert Film().hold(np.zeros((2, 900, 3), np.uint8)) is None


def test_a_spare_die_is_no_throw_and_hides_none():
    spare = die(6, 11, -4)
    film = Film(spare)
    assert film.after_a_hand(spare).throws == ()
    assert np.argmax(film.after_a_hand(spare, die(2, 9, 3)).throws[-1].chances) + 1 == 2


def test_a_die_that_is_picked_up_no_longer_lies():
    film = Film()
    lying = film.after_a_hand(die(3, 9, 0))
    assert lying.throws[-1].until == lying.t
    assert film.after_a_hand().throws[-1].until == lying.t


@pytest.mark.parametrize(("shift", "turn"), [(0.5, 3), (-1.5, 90)])
def test_a_bumped_or_turned_board_keeps_its_seats(shift, turn):
    film = Film()
    seat = film.watcher.colours.index("red")
    film.table.middle, film.table.turn = film.table.middle + shift, film.table.turn + turn
    look = film.hold(film.picture(), frames=25)
    assert (film.watcher.colours.index("red"), film.steps(look, "red")) == (seat, [0, 0, 0, 3])


@pytest.mark.parametrize(("shove", "is_held"), [(0, True), (2.4, False)])
def test_a_board_that_is_mostly_covered_is_held_unless_it_was_shoved(shove, is_held):
    table = Table(seed=None)
    anchor = Anchor(table.picture(), Placement(LAYOUTS["cross40"], table.camera.from_table))
    table.middle += shove
    picture, (x, _) = table.picture(), table.camera.pixels(np.array([(-1.5, 0)]))[0].astype(int)
    picture[:, x:] = cv2.blur(picture, (91, 91))[:, x:]
    assert anchor.follow(picture) == is_held


def test_a_lamp_switched_on_moves_no_pawn_and_throws_no_die():
    film = Film()
    film.after_a_hand(lying := die(3, 9, 0))
    look = film.hold(next(ROOMS["lamp"]([Frame(0, film.picture(lying))])).pixels, frames=25)
    assert (film.steps(look, "red"), look.throws[-1].number) == ([0, 0, 0, 3], 1)


@pytest.mark.parametrize("room", ["dark", "flicker", "wobble"])
def test_a_poor_room_is_not_motion_but_a_die_is(room):
    table = Table()
    still, thrown = table.picture(), table.picture(die(1, 9, 0))
    first, *frames = ROOMS[room](Frame(index / 15, still if index < 10 else thrown) for index in range(11))
    motion = Motion(first.pixels)
    assert [motion.see(t, thumbnail_of(pixels)) for t, pixels in frames] == [False] * 9 + [True]


@pytest.mark.parametrize("edge", [3, 100])
def test_a_table_edge_that_wobbles_is_no_motion(edge):
    wider = np.full((724, 1280, 3), 200, np.uint8)
    wider[:edge] = 0
    assert not Motion(wider[4:]).see(0, thumbnail_of(wider[:-4]))


def test_a_tremble_too_slight_to_be_motion_hides_nothing():
    still = np.full((176, 176, 3), 100, np.uint8)
    for level in range(100, 256, 5):
        motion = Motion(still)
        speck = cv2.rectangle(still.copy(), (80, 80), (80, 80), (level,) * 3, -1)
        assert motion.see(0, thumbnail_of(speck)) == motion.moving.any()
