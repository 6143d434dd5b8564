"""Seeded random matches of both games, played only from what `Match.view` offers a page."""

import random

from companion.rules import ATTRIBUTES, Match

NAMES = ("Ann", "Борис", "Cleo", "Дарина", "Emil", "Фани")


def ludo_header(players=2, rules="bulgarian", board="cross40", **switches):
    people = [{"name": name} for name in NAMES[:players]]
    return {"format": 1, "game": "ludo", "rules": rules, "board": board, "players": people, "switches": switches}


def bakugan_header(players=2, rules="basic", **switches):
    """Player p's Bakugan b has 300 + 100 b + 10 p G, and attribute number 3 p + b."""
    people = [
        {
            "name": name,
            "bakugan": [
                {"name": f"{name} {b}", "attribute": ATTRIBUTES[(3 * p + b) % 6], "g": 300 + 100 * b + 10 * p}
                for b in range(3)
            ],
        }
        for p, name in enumerate(NAMES[:players])
    ]
    return {"format": 1, "game": "bakugan", "rules": rules, "players": people, "switches": switches}


def random_match(header, seed, *, mistakes=0.0, unnamed=0.0, most_lines=100_000):
    """A match played to its end, or to `most_lines`.

    `mistakes` is the share of lines that are fouls, undos, redos and corrections, and `unnamed` the share of Bakugan
    rolls that leave `bakugan` null.
    """
    dice, match = random.Random(seed), Match.start(header)
    while match.status != "over" and match.length < most_lines:
        line = random_mistake(match, dice) if dice.random() < mistakes else random_line(match, dice, unnamed)
        match = played(match, {**line, "t": 2.5 * (match.length + 1), "source": "tap"})
    return match


def played(match, *lines):
    """The match after lines that must all be accepted."""
    for line in lines:
        match = match.apply(line)
        assert isinstance(match, Match), f"{line} was refused: {match}"
    return match


def random_line(match, dice, unnamed=0.0):
    """A legal action that takes the game forward."""
    if match.game == "bakugan":
        return _bakugan_line(match.view(), dice, unnamed)
    state = match.state
    if state.die is None:
        return {"do": "roll", "player": state.turn, "value": dice.randint(1, 6)}
    step, to = dice.choice(state.legal)
    return {"do": "move", "player": state.turn, "from": step, "to": to}


def random_mistake(match, dice):
    verb = dice.choice(["foul", *(verb for verb in match.actions if verb in ("undo", "redo", "correct", "take_back"))])
    if verb == "foul":
        return {"do": "foul", "player": match.state.turn, "rule": "L5" if match.game == "ludo" else "B4"}
    if verb == "take_back":
        return {"do": verb, "player": next(s.line["player"] for s in match.last.backwards() if s.line["do"] == "move")}
    if verb == "correct":
        step = match.last.previous if match.last.previous.previous else match.last
        other = {"value": dice.randint(1, 6)} if match.game == "ludo" else {"slot": None}
        return {"do": verb, "line": step.index, "with": {**step.line, **other} if step.line["do"] == "roll" else None}
    return {"do": verb}


def _bakugan_line(view, dice, unnamed):
    if battle := view["battle"]:
        return _battle_line(battle, "boost" in view["actions"], dice)
    if shift := view["shift"]:
        return {"do": "shift", "player": shift["player"], "slot": dice.choice(shift["slots"])}
    if (lay := view["lay"]) and lay["slots"] and (lay["compulsory"] or dice.random() < 0.4):
        return {"do": "gate", "player": lay["player"], "slot": dice.choice(lay["adjacent"])}
    roll = view["roll"]
    line = {"do": "roll", "player": roll["player"], "bakugan": None, "slot": None}
    if dice.random() < 0.7:
        line["slot"] = dice.choice(roll["slots"])
    if roll["lift"]:
        line["from"] = dice.choice(roll["lift"])
    elif dice.random() >= unnamed:
        line["bakugan"] = dice.choice(roll["bakugan"])
    return line


def _battle_line(battle, abilities, dice):
    side = dice.choice(battle["sides"])
    if side["bakugan"] is None:
        return {"do": "name", "player": side["player"], "bakugan": dice.randrange(3)}
    if abilities and dice.random() < 0.4:
        return dice.choice([{"do": "boost", "lowest": True}, {"do": "boost", "player": side["player"], "g": 50}])
    if not battle["known"]:
        return {"do": "reveal", "winner": side["player"]}
    return {"do": "reveal", "bonus": {attribute: dice.randrange(-50, 200, 10) for attribute in battle["attributes"]}}
