"""Short games, six seats, players who leave, and matches that stop early (L1, L12, L13)."""

import json
import math
import random
from itertools import combinations, pairwise, permutations

import pytest

from companion.rules import BOARDS, LUDO_PRESETS, Malformed, Match
from tests.random_matches import bakugan_header, ludo_header, played, random_line, random_mistake
from tests.rules.support import bakugan, gate, ludo, move, refused, roll, said, throw

FINISH = {"do": "finish"}


def retire(player):
    return {"do": "retire", "player": player}


@pytest.mark.parametrize(
    ("name", "cells", "apart", "first_goal", "last_step"), [("travel52", 52, 13, 58, 58), ("star48", 48, 8, 49, 52)]
)
def test_a_board_is_one_unbroken_way_for_every_seat(name, cells, apart, first_goal, last_step):
    board = BOARDS[name]
    assert (board.track_cells, board.track_cell(1, 1), board.track_steps) == (cells, apart, cells)
    assert (board.first_goal, board.last_step) == (first_goal, last_step)
    ways = [[board.point(seat, step) for step in range(1, last_step + 1)] for seat in range(board.seats)]
    assert all(0.99 < math.dist(*pair) < 1.42 for way in ways for pair in pairwise(way))
    yards = [board.turned(point, seat) for seat in range(board.seats) for point in board.yard]
    assert min(math.dist(*pair) for pair in combinations({*yards, *(cell for way in ways for cell in way)}, 2)) > 0.99
    assert type(board).from_geometry(name, json.loads(json.dumps(board.geometry()))) == board


@pytest.mark.parametrize(("players", "seats"), [(2, [0, 3]), (3, [0, 2, 4]), (6, [0, 1, 2, 3, 4, 5])])
def test_the_star_seats_its_players_evenly(players, seats):
    seated = Match.start(ludo_header(players, board="star48")).header["players"]
    assert [one["seat"] for one in seated] == seats
    assert len({one["colour"] for one in seated}) == players


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (ludo_header(5), 'on the board cross40, "players" must be a list of 2 to 4'),
        (bakugan_header(5), "a list of 2 to 4"),
        (ludo_header(pawns=0), "from 1 to 4"),
        (ludo_header(pawns=5), "from 1 to 4"),
        (bakugan_header(pawns=2), "no switch"),
        (ludo_header(minutes=-1), "from 0 to 1440"),
    ],
)
def test_what_no_table_can_play_is_unusable(header, cause):
    with pytest.raises(Malformed, match=cause):
        Match.start(header)


def test_a_full_game_is_stored_as_it_always_was():
    assert Match.start(ludo_header(pawns=4, minutes=0)).header == Match.start(ludo_header()).header
    assert Match.start(ludo_header(pawns=2)).header["switches"]["pawns"] == 2


def test_a_short_game_is_won_on_any_of_the_goal_cells():
    match = played(ludo([41, 40], [], pawns=2), roll(0, 3), move(0, 40, 43))
    assert (match.winner, match.ruling()["pawns"]) == (0, [[41, 43], [0, 0]])
    with pytest.raises(Malformed, match='"pawns" must be'):
        match.apply({"do": "position", "pawns": [[0, 0, 0, 0], [0, 0, 0, 0]]})


def test_who_leaves_drops_their_roll_and_is_skipped():
    match = played(ludo([5, 41], [7], [9]), roll(0, 2), retire(0))
    assert match.ruling() == {"turn": 1, "winner": None, "legal": [], "left": [0], "pawns": match.ruling()["pawns"]}
    assert match.state.pawns[0] == (0, 0, 0, 0)
    match = played(match, roll(1, 1), move(1, 7, 8), roll(2, 1), move(2, 9, 10))
    assert match.state.turn == 1
    assert refused(match, roll(0, 6)) == refused(match, retire(0)) == ("L12", "left")
    assert refused(match, {"do": "position", "pawns": [[0, 0, 0, 1]] * 3}) == ("L12", "left")
    match = played(match, retire(2))
    assert (match.winner, match.ruling()["ranks"], said(match)) == (1, [3, 1, 2], ["left", "won"])
    assert refused(match, retire(1)) == ("L10", "over")


def test_a_waiting_roll_may_land_where_a_leavers_pair_stood():
    match = played(ludo([9, 20], [1, 1], []), roll(0, 2))
    assert (match.state.legal, played(match, retire(1)).state.legal) == (((20, 22),), ((9, 11), (20, 22)))


def test_a_player_may_leave_a_paused_match_and_a_move_may_still_be_taken_back():
    match = played(ludo([5], [], []), roll(0, 2), move(0, 5, 7), {"do": "pause"}, retire(2), {"do": "resume"})
    assert played(match, {"do": "take_back", "player": 0}).ruling()["legal"] == [[5, 7]]
    assert refused(played(match, {"do": "undo", "line": 3}, retire(0)), {"do": "take_back", "player": 0})[0] == "L11"


def test_who_has_finished_keeps_their_place():
    match = played(ludo([40], [3], [3], [9], pawns=1, play_on=True), roll(0, 1), move(0, 40, 41))
    assert refused(match, retire(0)) == ("L12", "finished")
    match = played(match, retire(3), FINISH)
    assert (match.winner, match.state.ranks, said(match)) == (0, [1, 2, 2, 4], ["finished"])


def test_pawns_in_the_goal_count_before_steps():
    assert played(ludo([39, 40], [41], [41, 1]), FINISH).state.ranks == [3, 2, 1]


def test_a_draw_has_no_winner():
    match = played(ludo([3, 4], [2], [7]), FINISH)
    assert (match.status, match.winner, match.ruling()["ranks"]) == ("over", None, [1, 3, 1])
    assert (match.events[-1].params, match.prompt.code) == ({"players": "Ann, Cleo"}, "match.next.drawn")
    assert {refused(match, line)[1] for line in (roll(0, 1), FINISH, retire(0), {"do": "pause"})} == {"drawn"}
    assert played(match, {"do": "undo"}).status == "playing"


def test_a_declared_result_may_share_any_place():
    assert played(ludo([], [], [], []), {"do": "result", "ranks": [2, 1, 2, 3]}).ruling()["ranks"] == [2, 1, 2, 4]
    for wrong in ({}, {"ranks": [1, 1], "winner": 0}, {"ranks": [1, 2], "winner": 1}, {"ranks": [1]}):
        with pytest.raises(Malformed):
            ludo().apply({"do": "result", **wrong})


def test_the_round_in_which_time_runs_out_is_played_to_its_end():
    def at(t, *lines):
        return [{**line, "t": t} for line in lines]

    match = played(ludo([5], [5], [5], minutes=1), *at(50, {"do": "pause"}), *at(500, {"do": "resume"}, roll(0, 1)))
    assert match.view()["clock"] == {"seconds_left": 10, "t": 500}
    match = played(match, *at(90_000, move(0, 5, 6)), *at(90_011, roll(1, 2)))
    assert said(match) == ["rolled", "last_round"]
    match = played(match, move(1, 5, 7), roll(2, 6), move(2, 5, 11), roll(2, 1), move(2, 11, 12))
    assert (match.state.ranks, said(match)) == ([3, 2, 1], ["moved", "time_up", "won"])


def test_a_battle_is_called_off_when_a_fighter_leaves():
    battle = played(bakugan(3), gate(0, 0), throw(0, 0, 0), throw(1, 0, 0))
    for leaver, stays in ((0, 1), (1, 0)):
        ruling = played(battle, retire(leaver)).ruling()
        assert (ruling["phase"], ruling["turn"], ruling["field"]) == ("roll", 2, {"0": [[stays, 0]]})
    assert played(battle, retire(2)).ruling()["phase"] == "battle"


def test_bakugan_ends_when_the_last_cards_leave_with_a_player():
    match = played(bakugan(3, {"won": [2, 2, 2], "hands": [0, 0, 3]}), retire(2))
    assert (match.ruling()["ranks"], said(match)) == ([1, 1, 3], ["left", "drawn"])


def progress(match, player):
    if match.game == "bakugan":
        return match.state.won[player]
    own = match.state.pawns[player]
    return sum(step >= match.state.setup.board.first_goal for step in own), sum(own)


def any_header(dice):
    minutes = dice.choice([0, 0, 2])
    if dice.random() < 0.4:
        return bakugan_header(dice.randint(2, 4), dice.choice(["basic", "full"]), minutes=minutes)
    board, rules = dice.choice(list(BOARDS.values())), dice.choice(list(LUDO_PRESETS))
    switches = {"pawns": dice.randint(1, 3), "play_on": dice.random() < 0.5, "minutes": minutes}
    return ludo_header(dice.randint(2, board.seats), rules, board.name, **switches)


@pytest.mark.parametrize("seed", range(8))
def test_however_a_match_ends_its_places_are_just(seed):
    dice = random.Random(seed)
    for _ in range(15):
        match = Match.start(any_header(dice))
        haste = 0.03 if match.game == "bakugan" else 0.004
        while match.status != "over":
            state, luck = match.state, dice.random()
            assert state.turn in state.playing
            assert match.length < 10_000
            line = random_mistake(match, dice) if luck > 0.97 else random_line(match, dice)
            line = FINISH if luck < haste / 2 else retire(dice.choice(state.playing)) if luck < 2 * haste else line
            match = match.record({**line, "t": match.length})
            assert not match.refusal or line["do"] == "take_back"

        ranks, left, finished = match.state.ranks, match.state.left, match.last.previous.state.places
        assert ranks == [1 + sum(other < rank for other in ranks) for rank in ranks]
        assert match.winner == (ranks.index(1) if ranks.count(1) == 1 else None)
        assert [ranks[player] for player in left] == [len(ranks) - index for index in range(len(left))]
        assert not any(
            match.state.standing(one) if match.game == "bakugan" else any(match.state.pawns[one]) for one in left
        )
        if match.last.timed_out or match.last.line["do"] == "finish":
            for one, other in permutations(set(range(len(ranks))) - {*left, *finished}, 2):
                assert (ranks[one] < ranks[other]) == (progress(match, one) > progress(match, other))
        header, *lines = json.loads(json.dumps([match.header, *match.lines]))
        assert Match.replay(header, lines).view() == match.view()
