"""Gate cards are known by their faces, at other places and under other lamps."""

import cv2
import numpy as np
import pytest

from companion.files.faces import MOST, FaceFiles
from companion.files.film import Frame
from companion.links.camera.album import Album
from companion.links.camera.showing_reader import ShowingReader
from companion.observations.bakugan import Gate
from companion.rules import ATTRIBUTES
from tests.bakugan_camera.table import ANA, BO, Table, in_battle
from tools.bakugan.stage import Ball, Card, Stage, blotches

VOLCANO = {"id": 1, "kind": "gate", "name": "Volcano", "bonus": {"pyrus": 150}}
LAKE = {"id": 2, "kind": "gate", "name": "Lake", "bonus": {"aquos": 90}}


def face(seed):
    """All have one frame and one column of discs, as printed cards do."""
    picture = blotches(np.random.default_rng(seed), (85, 58), 9)
    cv2.rectangle(picture, (0, 0), (84, 57), (30, 160, 220), 7)
    for index in range(6):
        cv2.circle(picture, (10 + 13 * index, 48), 6, (40 * index, 220 - 40 * index, 120), -1)
    return picture


def shown(album, table, card=None, ball=None):
    """Each `table` has its own wood, lamp and view."""
    rng = np.random.default_rng(table)
    stage = Stage(rng, 520, is_printed=False)
    reader = ShowingReader(album, Frame(0, stage.picture(0)))
    for frame in range(25):
        if frame == 10:
            place = rng.uniform(-50, 50, 2)
            stage.cards += [] if card is None else [Card(place, rng.uniform(0, 7), card, is_face_up=True)]
            stage.balls += [Ball(ball, place)] if ball else []
        reader.read(Frame(frame / 15, stage.picture(frame)))
    return reader


@pytest.fixture
def files(tmp_path):
    return FaceFiles(tmp_path)


@pytest.fixture
def album(files):
    album = Album(files, lambda: [VOLCANO, LAKE])
    album.keep(VOLCANO, shown(album, 0, face(1)).face)
    return album


@pytest.mark.parametrize("table", range(1, 7))
def test_a_card_is_known_on_another_table_and_another_card_is_not(album, table):
    assert shown(album, table, face(1)).piece == {"kind": "gate", "known": "Volcano"}
    assert album.recognise(shown(album, table, face(table + 1)).face) is None


def test_a_card_that_differs_in_one_corner_is_not_taken_for_sure(album):
    other = face(1)
    other[4:28, 4:34] = face(2)[4:28, 4:34]
    assert shown(album, 1, other).piece == {"kind": "gate", "known": None}


def test_a_face_moves_to_the_card_that_the_players_pick_instead(album, files):
    album.keep(LAKE, shown(album, 1, face(1)).face)
    assert (files.of(VOLCANO), shown(album, 2, face(1)).piece["known"]) == ([], "Lake")


def test_few_pictures_are_kept_and_a_damaged_one_is_passed_over(album, files):
    seen = shown(album, 1, face(1)).face
    for _ in range(MOST):
        album.keep(VOLCANO, seen)
    files.add(VOLCANO, b"no picture")
    assert (len(files.of(VOLCANO)), album.recognise(seen).name) == (MOST, "Volcano")


def test_another_card_with_the_same_id_has_no_face(album, files):
    assert not files.of({**VOLCANO, "name": "Desert"})


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_a_ball_that_is_shown_gives_its_attribute(album, attribute):
    piece = shown(album, 3, ball=attribute).piece
    assert (piece["kind"], ATTRIBUTES[np.argmax(piece["colours"])]) == ("bakugan", attribute)


def test_a_bare_table_shows_nothing(album):
    assert shown(album, 1).piece is None


SURE, UNSURE = (Gate("Volcano", (("ventus", 50),), is_sure) for is_sure in (True, False))


def battle(**options):
    return Table(**options).lays(ANA, 0).rolls(ANA, "pyrus", 0).rolls(BO, "ventus", 0)


def test_a_known_card_rules_the_battle_at_once_and_an_undo_holds():
    table = battle().sees("turned", ANA, 0, gate=SURE)
    assert table.match.last.line | {"t": 0} == {
        "do": "reveal",
        "card": "Volcano",
        "bonus": {"ventus": 50},
        "source": "camera",
        "t": 0,
    }
    assert [table.match.events[0].params[name] for name in ("who", "total", "other_total")] == [BO, 450, 400]
    assert table.taps("undo").wait(2).match.bakugan.phase == "battle"


def test_a_card_in_doubt_is_asked_about():
    assert battle().sees("turned", ANA, 0, gate=UNSURE).presses("Yes, it is").match.bakugan.won == (0, 1)
    table = battle().sees("turned", ANA, 0, gate=UNSURE).presses("It is another card")
    assert (table.call, table.takes(ANA, 0).story[-1]) == (None, "reveal 0")


def test_a_known_card_waits_for_the_gs():
    table = battle(teams={}).sees("turned", ANA, 0, gate=SURE).taps("name", player=ANA, attribute="pyrus", g=500)
    assert table.match.bakugan.phase == "battle"
    assert table.taps("name", player=BO, attribute="ventus", g=400).match.bakugan.won == (1, 0)


def test_with_ability_cards_the_totals_are_told_and_the_battle_stays_open():
    table = battle(rules="full").sees("turned", ANA, 0, gate=SURE).taps("boost", player=ANA, g=100)
    assert (table.called, table.call.params["total"]) == (("note", "field.totals"), 500)
    assert table.takes(ANA, 0).match.last.line["card"] == "Volcano"


def test_the_players_can_overrule_a_card_that_the_camera_mistook():
    table = battle().sees("turned", ANA, 0, gate=SURE).takes(ANA, 0)
    assert table.called == ("foul", "field.wrong_taker")
    assert (table.presses("Ana won it").story[-2:], table.call) == (["roll 1 1 0", "reveal 0"], None)
    assert not in_battle().taps("reveal", bonus={}).takes(BO, 0).call.choices
