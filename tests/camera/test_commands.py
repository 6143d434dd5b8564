"""`dice`, `board` and `track`, on the demo film and the real models."""

import io
import json
import threading
import zipfile
from collections import Counter

import cv2
import numpy as np
import pytest

from companion.table.camera import DEMO_FILM
from tests.camera.support import demo_actions, demo_frame, demo_frames, plain, write_film, write_picture
from tests.support import until

BLANK = np.full((90, 120, 3), 128, np.uint8)


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    """Upside down, so that red does not sit at the camera's first corner."""
    frames = (cv2.rotate(pixels, cv2.ROTATE_180) for pixels in demo_frames(9.9))
    return write_film(tmp_path_factory.mktemp("films") / "наша гра.avi", frames)


def test_dice_names_each_file_as_it_was_given(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_picture(tmp_path / "п'ять.png", demo_frame(3.2))
    write_picture(tmp_path / "blank.png", BLANK)
    five, blank = cli("dice", "./п'ять.png", "blank.png", "--json").json
    assert (five["file"], five["values"]) == ("./п'ять.png", [5])
    assert blank == {"file": "blank.png", "values": [], "unsure": False}
    assert cli("dice", "blank.png").out == "blank.png: no die\n"


def test_board_gives_each_pawn_in_the_pixels_of_the_file(cli, tmp_path):
    small = write_picture(tmp_path / "small.png", demo_frame(13.6))
    large = write_picture(tmp_path / "large.jpg", cv2.resize(demo_frame(13.6), None, fx=4, fy=4))
    seen, enlarged = cli("board", small, large, "--json").json
    assert (seen["layout"], seen["dice"]) == ("cross40", [4])
    assert Counter((pawn["colour"], pawn["zone"], pawn["step"]) for pawn in seen["pawns"]) == {
        ("red", "yard", 0): 3,
        ("red", "track", 5): 1,
        ("yellow", "yard", 0): 4,
    }
    here, there = (next(pawn["xy"] for pawn in one["pawns"] if pawn["step"]) for one in (seen, enlarged))
    assert np.divide(there, 4) == pytest.approx(here, abs=4)


def test_board_says_when_there_is_none(cli, tmp_path):
    path = write_picture(tmp_path / "blank.png", BLANK)
    assert cli("board", path, "--board", " Ludo52", "--json").json == [
        {"file": str(path), "layout": None, "pawns": [], "dice": [], "unsure": False, "doubts": []}
    ]


def test_track_prints_a_match_file_and_saves_it(cli, opening, tmp_path):
    done = cli(
        "track",
        opening,
        "--players",
        "Red, yellow",
        "--rules",
        "bulgarian",
        "--save",
        "--json",
        "--record",
        tmp_path / "seen",
    )
    header, *lines = done.json
    assert header["board"] == "cross40"
    assert [(player["colour"], player["seat"]) for player in header["players"]] == [("red", 0), ("yellow", 2)]
    assert plain(lines) == demo_actions(10)
    assert lines[-1]["t"] == pytest.approx(9.3, abs=0.6)
    assert lines[-1]["source"] == "camera"
    assert "Watching 0:00 of 0:09" in done.err
    assert cli("export", header["id"]).out == done.out
    (tmp_path / "match.jsonl").write_text(done.out, encoding="utf-8")
    assert cli("referee", tmp_path / "match.jsonl").code == 0
    assert cli("replay", tmp_path / "seen", "--json").json[1:] == lines


def test_track_takes_names_and_house_rules_from_a_match_file_and_seats_from_the_film(cli, opening, tmp_path):
    players = [{"name": "Ана", "colour": "Red"}, {"name": "Bo", "colour": "yellow"}]
    given = {"game": "ludo", "id": "old", "rules": "bulgarian", "switches": {"must_capture": True}, "players": players}
    (tmp_path / "old.jsonl").write_text(f'{json.dumps(given)}\n{{"do": "abandon"}}', encoding="utf-16")
    header, *lines = cli("track", opening, "--match", tmp_path / "old.jsonl", "--json").json
    assert [(player["name"], player["seat"]) for player in header["players"]] == [("Ана", 0), ("Bo", 2)]
    assert (header["switches"]["must_capture"], header["board"], header.get("id")) == (True, "cross40", None)
    assert plain(lines) == demo_actions(10)


@pytest.mark.parametrize(
    ("game", "player", "cause"),
    [
        ("ludo", {}, 'each player needs a "colour"'),
        ("ludo", {"colour": "yelow"}, 'not "yelow"'),
    ],
)
def test_a_header_that_no_film_can_be_refereed_by_gets_one_sentence(cli, tmp_path, game, player, cause):
    header = {"game": game, "players": [{"name": "Ana", "colour": "red"}, {"name": "Bo", **player}]}
    (tmp_path / "match.jsonl").write_text(json.dumps(header))
    done = cli("track", DEMO_FILM, "--match", tmp_path / "match.jsonl", "--json")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_a_recording_overwrites_neither_its_film_nor_an_older_one_in_vain(cli, tmp_path):
    film, older = write_film(tmp_path / "wall.avi", [BLANK] * 8), tmp_path / "older"
    older.write_text("kept")
    size = film.stat().st_size
    assert "would overwrite" in cli("track", film, "--players", "red,blue", "--record", film).err
    assert cli("track", film, "--players", "red,blue", "--board", "ludo56", "--record", older).code == 2
    assert (film.stat().st_size, older.read_text()) == (size, "kept")


def test_track_warns_of_a_colour_that_has_no_pawns(cli, tmp_path, caplog):
    path = write_film(tmp_path / "still.avi", [demo_frame(0)] * 8)
    assert "The film ends before anybody has won." in cli("track", path, "--players", "red,green").out
    assert caplog.messages == ["No green pawn was seen in play; check the players' colours."]


def test_a_film_with_no_board_gets_one_sentence_and_leaves_no_thread(cli, tmp_path):
    path = write_film(tmp_path / "wall.mp4", [BLANK] * 8)
    done = cli("track", path, "--players", "red,blue", "--board", "ludo56", "--json")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert done.err.startswith(f"{path}: the board ludo56 was not found")
    assert "decoder" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "either --players"),
        ("--players red,blue --match game.jsonl", "either --players"),
        ("--match lost.jsonl", "lost.jsonl: no such file"),
        ("--players red,blue --record lost/seen", "in a folder that exists"),
        ("--players red", "2 to 6 different colours"),
        ("--players red,red", "2 to 6 different colours"),
        ("--players red,blue,green,yellow,black --board cross40", "2 to 4 different colours"),
        ("--players red,yelow", 'not "yelow"'),
        ("--players red,blue --rules chess", "--rules must be one of bulgarian"),
        ("--players red,blue --board cross41", "one of cross40, ludo52"),
        ("--players red,blue --board lost.json", "lost.json: no such file"),
    ],
)
def test_a_wrong_flag_is_named(cli, flags, cause):
    done = cli("track", DEMO_FILM, *flags.split())
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert cause in done.err


def test_the_demo_referees_its_film_replays_from_its_report_and_stays_out_of_the_history(serve, cli, tmp_path):
    assert DEMO_FILM.stat().st_size <= 2_000_000
    server = serve(demo="ludo")
    steps = f"/api/matches/{server.table()['match']['id']}/steps"
    lines = until(lambda: (lines := [step["line"] for step in server.http.get(steps).json()])[3:] and lines, 180)
    assert plain(lines[:4]) == demo_actions(10)
    server.http.post(steps.replace("steps", "actions"), json={"do": "foul", "player": 1, "source": "tap"})
    zipfile.ZipFile(io.BytesIO(server.http.get("/api/report").content)).extractall(tmp_path / "report")
    replayed = cli("replay", tmp_path / "report" / "recording.jsonl", "--json").out
    assert replayed == (tmp_path / "report" / "match.jsonl").read_text(encoding="utf-8")
    assert (tmp_path / "report" / "recording.jsonl").read_text().count('"is":"line"') == 1
    assert server.stop() == 0
    assert cli("matches", "--json").json == []
