"""A ludo table with a perfect camera over it, unless a test spoils the view."""

from dataclasses import replace

import numpy as np

from companion.observations.camera import Still, Throw
from companion.referee.ludo import LudoReferee
from companion.rules import Match

RED, GREEN, YELLOW, BLUE = COLOURS = ("red", "green", "yellow", "blue")


def face(value, sure=0.9995):
    return tuple(sure if pips == value else (1 - sure) / 5 for pips in range(1, 7))


class Table:
    """`pawns` names the players in turn order, with the steps of their pawns that are out."""

    def __init__(self, rules="bulgarian", board="cross40", logged=True, switches=None, **pawns):
        self.colours = list(pawns)
        players = [{"name": colour, "colour": colour, "seat": COLOURS.index(colour)} for colour in pawns]
        header = {"format": 1, "game": "ludo", "rules": rules, "board": board, "players": players}
        self.match = Match.start({**header, "switches": switches or {}})
        self.pawns = {colour: [*steps, *[0] * (4 - len(steps))] for colour, steps in pawns.items()}
        if logged:
            self.match = self.match.apply({"do": "position", "pawns": list(self.pawns.values())})
        self._opening = len(self.match.history)
        self.referee, self.t, self.die, self.misread = LudoReferee(), 0.0, None, {}
        self._before, self._throws = None, 0
        self.rest()

    def throw(self, value, sure=0.9995, thrown=0.98):
        self._throws += 1
        self.die = Throw(self._throws, face(value, sure), thrown, lies=True)
        return self

    def reread(self, value):
        self.die = replace(self.die, chances=face(value))
        return self

    def lose_sight_of_the_die(self):
        self.die = self.die and replace(self.die, lies=False)
        return self

    def restart_camera(self):
        self.t, self.die, self._before, self._throws = 0.0, None, None, 0
        return self

    def move(self, colour, step, to):
        self.pawns[colour][self.pawns[colour].index(step)] = to
        return self

    def look(self, rest=0.13, hands=False, hidden=(), touched=()):
        """The camera numbers the corners from green's, so that a corner is never taken for a seat."""
        steps = self.match.ludo.setup.board.last_step + 1
        true, seen, unseen, changed = np.zeros((4, 4, steps))
        corner = {colour: (seat - 1) % 4 for seat, colour in enumerate(COLOURS)}
        for colour, own in self.pawns.items():
            true[corner[colour]] = seen[corner[colour]] = np.bincount(own, minlength=steps)
        for (colour, step), count in self.misread.items():
            seen[corner[colour], step] = count
        for colour, step in hidden:
            unseen[corner[colour], step], seen[corner[colour], step] = 1, 0
        for colour, step in touched:
            changed[corner[colour], step] = 1
        changed, self._before = (changed + unseen > 0) | (true != self._before), true
        names = tuple({name: 0 if corner[name] == at else 40 for name in COLOURS} for at in range(4))
        self.t += 0.5
        still = Still(self.t, "cross40", seen, unseen > 0, changed, names, self.die, hands, rest)
        return self._take(self.referee.observe(self.match, still))

    def rest(self, **view):
        for seconds in (0.13, 0.33, 1.33):
            self.look(seconds, **view)
        return self

    def turn(self, value, colour=None, step=None, to=None):
        self.throw(value).rest()
        return self.move(colour, step, to).rest() if colour else self

    def answer(self, code, **params):
        choices = [(choice.code, dict(choice.params)) for choice in self.call.choices]
        index = next(
            i for i, (name, given) in enumerate(choices) if name.endswith(code) and params.items() <= given.items()
        )
        return self.press(index)

    def press(self, index):
        return self._take(self.referee.answer(self.match, index))

    def tap(self, **line):
        return self._write([line])._take(self.referee.follow(self.match))

    def _take(self, decision):
        self.call = decision.call
        return self._write(decision.lines)

    def _write(self, lines):
        for index, line in enumerate(lines):
            self.match = self.match.apply({**line, "joined": index > 0})
            assert isinstance(self.match, Match), (line, self.match)
        return self

    @property
    def lines(self):
        return [step.line for step in self.match.history[self._opening :]]

    @property
    def story(self):
        """The log in short: `red 4`, `red 1>5`, `red foul L5`, `position`."""

        def short(line):
            if line["do"] == "position":
                return "position"
            what = {"roll": "{value}", "move": "{from}>{to}", "foul": "foul {rule}"}[line["do"]].format(**line)
            return f"{self.colours[line['player']]} {what}"

        return ", ".join(map(short, self.lines))

    @property
    def is_in_step(self):
        return [list(own) for own in self.match.ludo.pawns] == [sorted(own) for own in self.pawns.values()]
