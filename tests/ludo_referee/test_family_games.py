"""Short games, six seats, a player who leaves, a time limit, and a child who is learning to count."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.table.refereeing import Observed, Refereeing
from tests.ludo_referee.table import GREEN, RED, YELLOW, Table


def play_on(table, dice, rolls):
    """Honest play, none of which may draw a call."""
    for _ in range(rolls):
        state = table.match.ludo
        if state.over:
            break
        mover, value = state.turn, dice.choice([1, 2, 3, 4, 5, 6, 6])
        table.turn(value)
        if legal := state.roll(value).legal:
            step, to = dice.choice(legal)
            table.move(table.colours[mover], step, to)
            for other, theirs in state.setup.captures(state.pawns, mover, to):
                table.move(table.colours[other], theirs, 0)
            table.rest()
        assert table.call is None, table.story
        assert table.match.ludo == (state.roll(value).move(step, to) if legal else state.roll(value)), table.story


@pytest.mark.parametrize(("pawns", "spare"), [(1, 3), (2, 0), (2, 2), (3, 1)])
def test_a_short_game_is_followed_to_its_end_with_or_without_spare_pawns_in_the_yards(pawns, spare):
    table = Table(switches={"pawns": pawns}, red=[38, 41, 42][:pawns], yellow=[30])
    for own in table.pawns.values():
        own += [0] * spare
    play_on(table.rest(), random.Random(pawns), 300)
    assert table.match.status == "over"


def test_a_spare_pawn_does_not_pass_for_one_that_went_back_to_the_yard():
    table = Table(switches={"pawns": 2}, red=[5], yellow=[])
    table.pawns[RED] += [0, 0]
    table.rest().misread = {(RED, 5): 0}
    assert table.rest().rest().call is None
    table.misread = {}
    assert table.move(RED, 5, 0).rest().rest().call.code == "camera.call.differs"


@pytest.mark.parametrize("their_pawns", [[2, 9, 0, 0], [0, 0, 0, 0], []], ids=["left standing", "sent home", "taken"])
def test_it_does_not_matter_what_becomes_of_a_leavers_pawns(their_pawns):
    table = Table(red=[8], green=[2, 9], yellow=[3])
    table.turn(1, RED, 8, 9).turn(2).tap(do="retire", player=1).rest()
    assert table.call is None
    table.pawns[GREEN] = their_pawns
    table.rest().turn(4, YELLOW, 3, 7).turn(3, RED, 9, 12)
    assert (table.story, table.call) == (
        "red 1, red 8>9, green 2, green retire, yellow 4, yellow 3>7, red 3, red 9>12",
        None,
    )


def test_a_learners_miscount_is_a_slip_and_another_players_a_foul():
    table = Table(learner=RED, red=[5], yellow=[5]).turn(3, RED, 5, 9)
    assert (table.call.code, table.call.params["count"]) == ("ludo.slip.too_far", 1)
    assert table.move(RED, 9, 7).rest().call.code == "ludo.slip.too_short"
    table.move(RED, 7, 8).rest().turn(3, YELLOW, 5, 9)
    assert table.story == "red 3, red slip, red slip, red 5>8, yellow 3, yellow foul L5"


def test_a_forced_move_that_played_itself_is_not_made_twice():
    table = Table(red=[5], yellow=[5])
    table.throw(3)._write([{"do": "roll", "player": 0, "value": 3}, {"do": "move", "player": 0, "from": 5, "to": 8}])
    table.rest().move(RED, 5, 8).rest().turn(2, YELLOW, 5, 7)
    assert (table.story, table.call) == ("red 3, red 5>8, yellow 2, yellow 5>7", None)


@pytest.mark.parametrize("last_round_known", [False, True])
def test_nothing_is_logged_or_called_once_the_time_is_up(last_round_known):
    table = Table(switches={"minutes": 1}, red=[5], yellow=[5])
    if last_round_known:
        table.tap(do="foul", player=0, t=60)
    refereeing = Refereeing(table.match, table.referee)

    def observe(_, look):
        refereeing.take(Observed(60 + look.t, look))
        return replace(refereeing.decision, lines=())

    table.referee = SimpleNamespace(observe=observe)
    table.turn(1, RED, 5, 6).turn(2).move(YELLOW, 5, 7).turn(4).move(RED, 6, 11).rest()
    assert (refereeing.match.state.ranks, refereeing.match.last.timed_out, table.call) == ([2, 1], True, None)
