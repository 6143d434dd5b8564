"""Short ways to write lines and positions."""

from companion.rules import Match, Refusal
from tests.random_matches import bakugan_header, ludo_header, played


def ludo(*pawns, turn=0, **header):
    """A match in a position. Each player's pawns that are left out are in the yard."""
    match = Match.start(ludo_header(max(len(pawns), 2), **header))
    steps = [[*own, 0, 0, 0, 0][: header.get("pawns", 4)] for own in (*pawns, [], [])[: max(len(pawns), 2)]]
    return played(match, {"do": "position", "pawns": steps, "turn": turn}) if pawns else match


def roll(player, value):
    return {"do": "roll", "player": player, "value": value}


def move(player, step, to):
    return {"do": "move", "player": player, "from": step, "to": to}


def bakugan(players=2, position=None, **header):
    match = Match.start(bakugan_header(players, **header))
    return played(match, {"do": "position", **position}) if position else match


def gate(player, slot):
    return {"do": "gate", "player": player, "slot": slot}


def throw(player, which, slot):
    return {"do": "roll", "player": player, "bakugan": which, "slot": slot}


def shift(player, slot):
    return {"do": "shift", "player": player, "slot": slot}


def reveal(**bonus):
    return {"do": "reveal", "bonus": bonus}


def refused(match, line):
    """The refusal's rule, and the last part of its code."""
    refusal = match.apply(line)
    assert isinstance(refusal, Refusal), f"{line} was accepted"
    return refusal.rule, refusal.code.rpartition(".")[2]


def said(match):
    return [event.code.partition(".")[2] for event in match.events]
