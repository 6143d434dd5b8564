"""Positions and whole matches to advise on."""

import random

from companion.rules import Match


def header(*players, **more):
    """A player is a name, or a name and the computer's strength."""
    seats = [{"name": one} if isinstance(one, str) else {"name": one[0], "computer": one[1]} for one in players]
    return {"game": "ludo", "players": seats or [{"name": "Ana"}, {"name": "Boris"}], **more}


def place(*pawns, turn=0):
    return {"do": "position", "pawns": list(pawns), "turn": turn}


def roll(value, player=0):
    return {"do": "roll", "player": player, "value": value}


def move(step, to, player=0):
    return {"do": "move", "player": player, "from": step, "to": to}


def match_of(header, *lines):
    match = Match.replay(header, lines)
    assert not match.refused
    return match


def played_out(header, seed=0):
    """At random."""
    match, lot = Match.start(header), random.Random(seed)
    while not (state := match.ludo).over:
        line = move(*lot.choice(state.legal), state.turn) if state.legal else roll(lot.randint(1, 6), state.turn)
        match = match.record(line)
    return match


CAPTURE_OR_NOT = place([0, 0, 3, 15], [0, 42, 43, 38]), roll(3)
"""On cross40, moving from 15 to 18 captures a pawn that is nearly home."""
