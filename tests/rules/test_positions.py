"""A position that says what it changed lets a correction through, and a roll with no move says why."""

import pytest

from companion.rules import Match
from tests.rules.support import gate, move, roll

PLAYERS = [{"name": "Ana"}, {"name": "Bo"}]


def replayed(game, *lines, **header):
    match = Match.replay({"game": game, "players": PLAYERS, **header}, lines)
    assert not match.refused
    return match


def pawns(ana, bo=()):
    return [[0] * (4 - len(own)) + list(own) for own in (ana, bo)]


def put(now, was=None):
    return {"do": "position", "pawns": now, "was": was and {"pawns": was}}


def correct(line, replacement):
    return {"do": "correct", "line": line, "with": replacement}


OPENING = (put(pawns([3, 20], [5])), roll(0, 4), move(0, 3, 7))


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (put(pawns([7, 22], [5]), pawns([7, 20], [5])), pawns([5, 22], [5])),
        (put(pawns([9, 20], [5]), pawns([7, 20], [5])), pawns([9, 20], [5])),
        (put(pawns([7, 22], [5])), pawns([7, 22], [5])),
    ],
    ids=["another pawn", "the same pawn", "all pawns"],
)
def test_a_correction_reaches_the_pawns_that_were_left_alone(position, expected):
    assert replayed("ludo", *OPENING, position, correct(1, roll(0, 2))).ruling()["pawns"] == expected


def test_later_moves_and_a_second_correction_follow_the_same_pawn():
    dragged = put(pawns([7, 20], [8]), pawns([7, 20], [5]))
    later = (roll(1, 1), move(1, 8, 9), roll(0, 1), move(0, 7, 8))
    match = replayed("ludo", *OPENING, dragged, *later, correct(1, roll(0, 2)), correct(1, roll(0, 3)))
    assert match.ruling()["pawns"] == pawns([7, 20], [9])


def test_a_ball_that_was_dragged_stays_where_it_was_put_whatever_its_roll_was():
    was = {"field": {"0": [[0, None]], "1": [], "2": []}, "used": [[], []]}
    dragged = {"do": "position", **was, "field": {"0": [], "1": [], "2": [[0, None]]}, "was": was}
    landing = {"do": "roll", "player": 0, "slot": 0}
    lines = (gate(None, 0), gate(None, 1), gate(None, 2), landing, dragged, correct(3, {**landing, "slot": 1}))
    assert replayed("bakugan", *lines).ruling()["field"] == dragged["field"]


@pytest.mark.parametrize(
    ("rules", "position", "reasons"),
    [
        ("bulgarian", pawns([22], [5, 5]), [("L7", "stuck.pair"), ("L3", "needs_six")]),
        ("english", pawns([23, 42, 43, 44], [5, 5]), [("L7", "stuck.pair_in_the_way")]),
        ("german", pawns([39, 42, 43, 44]), [("L9", "stuck.goal_taken")]),
    ],
)
def test_a_roll_with_no_move_names_the_rules_in_force_that_stop_it(rules, position, reasons):
    events = replayed("ludo", put(position), roll(0, 3), rules=rules).events
    assert [(event.rule, event.code.removeprefix("ludo.")) for event in events[1:]] == [("L5", "no_move"), *reasons]
