"""A ludo table with a perfect camera over it, unless a test spoils the view."""

from collections import Counter
from dataclasses import replace

from companion.observations.camera import Look, Throw
from companion.referee.ludo import LudoReferee
from companion.rules import BOARDS, Match

RED, GREEN, YELLOW, BLUE = COLOURS = ("red", "green", "yellow", "blue")
SIX_COLOURS = (*COLOURS, "black", "purple")
LOOK_EVERY = 0.5


def face(value, sure=0.9995):
    return tuple(sure if pips == value else (1 - sure) / 5 for pips in range(1, 7))


def story_of(lines, colours):
    """The log in short: `red 4`, `red 1>5`, `red foul L5`, `position`."""

    def short(line):
        if line["do"] == "position":
            return "position"
        what = {"roll": "{value}", "move": "{from}>{to}", "foul": "foul {rule}"}.get(line["do"], "{do}").format(**line)
        return f"{colours[line['player']]} {what}"

    return ", ".join(map(short, lines))


class Table:
    """`pawns` names the players in turn order, with the steps of their pawns that are out."""

    def __init__(self, rules="bulgarian", board="cross40", logged=True, switches=None, learner=None, **pawns):
        self.colours = list(pawns)
        printed = SIX_COLOURS[: BOARDS[board].seats]
        self._corners = {colour: (seat - 1) % len(printed) for seat, colour in enumerate(printed)}
        players = [
            {"name": one, "colour": one, "seat": printed.index(one), "learning": one == learner} for one in pawns
        ]
        header = {"format": 1, "game": "ludo", "rules": rules, "board": board, "players": players}
        self.match = Match.start({**header, "switches": switches or {}})
        each = self.match.ludo.setup.switches.pawns
        self.pawns = {colour: [*steps, *[0] * (each - len(steps))] for colour, steps in pawns.items()}
        if logged:
            self.match = self.match.apply({"do": "position", "pawns": list(self.pawns.values())})
        self._opening = len(self.match.history)
        self.referee, self.call, self.misread, self.beside_the_board = LudoReferee(), None, {}, False
        self.restart_camera().rest()

    def throw(self, value, sure=0.9995, thrown=0.98, after=None):
        """The die is picked up and thrown, to be seen at the next look."""
        number = self._throws[-1].number + 1 if self._throws else 1
        self._throws = [
            *self._throws[-3:],
            Throw(number, face(value, sure), thrown, after or self.t, *[self.t + LOOK_EVERY] * 2),
        ]
        self.die_lies = True
        return self

    def reread(self, value):
        self._throws[-1] = replace(self._throws[-1], chances=face(value))
        return self

    def lose_sight_of_the_die(self):
        self.die_lies = False
        return self

    def throw_unseen(self, times=1):
        return self.lose_sight_of_the_die().wait(2 * times)

    def wait(self, seconds):
        """With a hand over the whole board."""
        self.t += seconds
        return self

    def gap(self, seconds):
        self._resumed = self.throw_unseen().wait(seconds).t + LOOK_EVERY
        return self

    def restart_camera(self):
        self.t = self._resumed = 0.0
        self._throws, self.die_lies, self._before, self._touched_at = [], False, None, {}
        return self

    def move(self, colour, step, to):
        self.pawns[colour][self.pawns[colour].index(step)] = to
        return self

    def look(self, rest=0.13, hands=False, hidden=(), touched=()):
        """The camera numbers the corners from green's, so that a corner is never taken for a seat."""
        self.t += LOOK_EVERY
        corners = self._corners
        true = Counter((colour, step) for colour, own in self.pawns.items() for step in own)
        seen = {place: count for place, count in true.items() if place[1] or not self.beside_the_board} | self.misread
        before, self._before = self._before or true, true
        self._touched_at |= dict.fromkeys([*touched, *(true - before), *(before - true)], self.t)
        if self.die_lies:
            self._throws[-1] = replace(self._throws[-1], until=self.t)
        look = Look(
            self.t,
            "cross40",
            steps=self.match.ludo.setup.board.last_step + 1,
            pawns=tuple((corners[colour], step, count) for (colour, step), count in seen.items()),
            hidden=tuple((corners[colour], step) for colour, step in hidden),
            touched=tuple(
                (corners[colour], step, t) for (colour, step), t in self._touched_at.items() if t > self.t - 3
            ),
            colours=tuple(
                {name: 40 * (at != corner) for name, at in corners.items()} for corner in range(len(corners))
            ),
            throws=tuple(self._throws),
            rest=0 if hands else rest,
            resumed=self._resumed,
        )
        return self._take(self.referee.observe(self.match, look))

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
        self.decision, self.call = decision, decision.call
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
        return story_of(self.lines, self.colours)

    @property
    def is_in_step(self):
        return [list(own) for own in self.match.ludo.pawns] == [sorted(own) for own in self.pawns.values()]
