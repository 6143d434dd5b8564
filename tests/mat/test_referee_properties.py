"""Whole matches at random: orderly ones come out right, and no muddle can break or freeze the referee."""

import random

import pytest

from companion.rules import Refusal
from tests.mat.honest import SLOTS, play_honestly
from tests.mat.ringside import Ringside, story
from tests.random_matches import random_line


@pytest.mark.parametrize("seed", range(25))
def test_an_orderly_match_is_logged_as_it_was_played(seed):
    rng = random.Random(seed)
    table = Ringside(players=rng.randint(2, 4), rules=rng.choice(["basic", "full"]))
    truth = table.match
    while truth.winner is None:
        truth = play_honestly(table, truth, rng)
        assert table.asks in (None, "move_to_free_card")
    assert (table.story, table.match.winner) == (story(truth), truth.winner)


def muddle(table, rng):
    slot, chance = rng.randrange(len(table.balls)), rng.random()
    if chance < 0.45:
        sign = rng.choice(["x", "m", f"+{slot}", f"+{slot}", *(f"-{s}" for s, n in enumerate(table.balls) if n)])
        table.sees(sign, pause=rng.choice([0, 0.5, 3]))
    elif chance < 0.5:
        table.doubts_about(slot, (slot + 1) % len(table.balls), counted=rng.choice([slot, None]), landing=chance < 0.48)
    elif chance < 0.51:
        table.restart([rng.choice([0, balls]) for balls in table.balls])
    elif chance < 0.52:
        table.corrected(slot, rng.randrange(3))
    elif chance < 0.57:
        table.connected = chance < 0.56
    elif chance < 0.85:
        if table.call and table.call.choices:
            table.press(rng.randrange(len(table.call.choices)))
    else:
        line = {"do": rng.choice(["undo", "redo"])} if chance < 0.89 else random_line(table.match, rng)
        if line and not isinstance(table.match.apply(line), Refusal):
            table.tap(line["do"], **{name: value for name, value in line.items() if name != "do"})


WAYS_OUT = ("caught_up", "nobody_rolled", "no_roll", "not_there", "still_there", "cleared", "both_own", "no_other_card")


def sort_out(table):
    """Answers the questions and taps the battles and shifts, as people who want to get on would."""
    table.connected = True
    for _ in range(300):
        state, call = table.wait(3).state, table.call
        offered = [choice.code.removeprefix("mat.choice.") for choice in call.choices] if call else []
        if table.match.status != "playing":
            return
        if way := next((way for way in WAYS_OUT if way in offered), None):
            table.answer(way)
        elif state.phase == "battle":
            table.tap("reveal", winner=state.crowded.balls[0].player)
        elif state.phase == "shift":
            table.tap("shift", player=state.turn, slot=state.shift_slots(state.turn)[0])
        else:
            return
    pytest.fail(f"no way out of {table.call}")


@pytest.mark.parametrize("seed", range(100))
def test_after_any_muddle_the_mat_and_the_log_come_to_agree(seed):
    rng = random.Random(seed)
    table = Ringside(players=rng.randint(2, 4))
    for _ in range(80):
        if table.match.status == "playing":
            muddle(table, rng)
    sort_out(table)
    if table.match.status == "playing":
        logged = [len(card.balls) if (card := table.state.card(slot)) else 0 for slot in SLOTS]
        in_hand = table.state.must_lift(table.state.turn) and sum(logged) - sum(table.balls) == 1
        assert table.balls == logged or in_hand
        assert (table.asks, table.doubts, table.corrections) == (None, [], ())
