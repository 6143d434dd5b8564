"""From pixels to lines: the demo's film, and drawn matches with what that film lacks."""

import json
from itertools import islice, takewhile

import numpy as np
import pytest

from companion.demos.bakugan_film import FILM, HEADER
from companion.files.film import Film, Frame
from companion.table.camera import DEMO_FILM
from tests.camera.support import write_film
from tools.bakugan.matches import DrawnMatch, Setting
from tools.bakugan.scoring import actions, looks_at, refereed, tally
from tools.vision.rooms import ROOMS

OPENING = [
    ("gate", 0, None, None, 0),
    ("roll", 0, 2, None, None),
    ("roll", 1, 1, None, 0),
    ("roll", 0, 1, None, 0),
    ("reveal", None, None, 1, None),
]
"""The film's first half minute, as (do, player, bakugan, winner, card)."""


def opening(seconds):
    with Film(FILM) as film:
        yield from takewhile(lambda frame: frame.t < seconds, film.frames())


def said(lines):
    return [key for key, _ in actions(lines)]


def tracked(header, frames):
    return refereed(header, ((look.t, look) for look in looks_at(frames))).lines


@pytest.fixture
def header(tmp_path):
    (tmp_path / "header.jsonl").write_text(json.dumps({**HEADER, "id": "old"}))
    return tmp_path / "header.jsonl"


def test_track_referees_a_film_and_its_recording_replays(cli, header, tmp_path):
    film = write_film(tmp_path / "game.avi", [frame.pixels for frame in opening(29)], rate=15)
    done = cli("track", film, "--match", header, "--json", "--record", tmp_path / "seen")
    first, *lines = done.json
    assert (first["game"], first.get("id"), said(lines)) == ("bakugan", None, OPENING)
    assert not any(line.get("unsure") for line in lines)
    assert lines[2]["t"] == pytest.approx(11.27 + 0.2, abs=0.2)  # it sticks at 11.27
    assert cli("replay", tmp_path / "seen", "--json").json == done.json


def test_a_film_of_another_game_gets_one_sentence(cli, header, tmp_path):
    with Film(DEMO_FILM) as film:
        ludo = write_film(
            tmp_path / "ludo.avi", [frame.pixels[::2, ::2].copy() for frame in islice(film.frames(), 150)]
        )
    done = cli("track", ludo, "--match", header, "--json")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert "no Bakugan was seen" in done.err


def test_a_shaking_camera_on_its_side_in_a_dark_room():
    frames = ROOMS["dark"](ROOMS["turned"](ROOMS["wobble"](opening(12.5))))
    assert said(tracked(HEADER, frames)) == OPENING[:3]


def test_three_players_on_a_printed_mat_with_collisions_and_hands_that_stay():
    drawn = DrawnMatch(7, Setting(3, is_printed=True, has_collisions=True, hands_stay=True))
    lines = tracked(drawn.header, islice(drawn.frames(), 450))
    counts = tally(drawn.match.lines[:6], lines[:6])
    assert counts == {"actions": 6, "errors": 0, "silent": 0, "questions": 0}


@pytest.mark.parametrize("shape", [(2, 2), (300, 4), (90, 160)])
def test_noise_and_odd_sizes_give_no_play(shape):
    rng = np.random.default_rng(0)
    frames = [Frame(t / 5, rng.integers(0, 256, (*shape, 3), np.uint8) * np.uint8(t % 7 > 0)) for t in range(20)]
    assert not any(look.sightings for look in looks_at(frames))
