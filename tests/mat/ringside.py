"""The referee between a match and a mat that is told in the protocol's own signs what happens on it."""

from companion.languages import say
from companion.links.mat_adapter import MatAdapter
from companion.referee.bakugan import BakuganReferee
from companion.rules import Match, Refusal
from firmware.protocol import RECENT, Doubt, State
from tests.random_matches import played

NAMES = ("Ana", "Bo", "Cy", "Di")
ANA, BO, CY, DI = range(4)


class Ringside:
    def __init__(self, players=2, lines=(), balls=(0,) * 6, **header):
        header = {"game": "bakugan", "players": [{"name": name} for name in NAMES[:players]], **header}
        self.match = played(Match.start(header), *lines)
        self.adapter, self.referee = MatAdapter(), BakuganReferee()
        self.call, self.corrections, self.connected = None, (), True
        self._boots = 0
        self.restart(balls)

    # The mat

    def restart(self, balls=(0,) * 6):
        self._boots += 1
        self.balls, self.doubts, self._events, self._t = list(balls), [], [], 0.0
        return self.report()

    def sees(self, signs, pause=2.0):
        """Events such as "+3 x -3", each after a pause."""
        for sign in signs.split():
            self.wait(pause)
            self._note(sign)
            self.report()
        return self

    def doubts_about(self, *slots, counted=None, landing=True):
        self.wait(2)
        if counted is not None:
            self._note(f"+{counted}")
        self._note("?")
        self.doubts.append(
            Doubt(len(self._events), "landing" if landing else "count", [*slots], counted if landing else None)
        )
        return self.report()

    def wait(self, seconds):
        for _ in range(round(2 * seconds)):
            self._t += 0.5
            self.report()
        return self

    def report(self):
        if self.connected:
            self.last = State(f"boot{self._boots}", "mlx90393", [])
            self.last.ms, self.last.balls, self.last.doubts = round(1000 * self._t), [*self.balls], [*self.doubts]
            self.last.events, self.last.recent = len(self._events), self._events[-RECENT:]
            self.hear(self.last)
        return self

    def hear(self, state):
        if report := self.adapter.report(state):
            self._write(self.referee.observe(self.match, report))

    def corrected(self, slot, balls):
        self.doubts = [doubt for doubt in self.doubts if slot not in doubt.slots]
        self.balls[slot] = balls
        self._note(f"={slot}")

    def _note(self, sign):
        self._events.append(sign)
        if sign[0] in "+-":
            self.balls[int(sign[1:])] += 1 if sign[0] == "+" else -1
        if sign[0] == "-":
            self.doubts = [doubt for doubt in self.doubts if doubt.counted != int(sign[1:])]

    # The players

    def tap(self, do, **fields):
        self._apply({"do": do, **fields, "source": "tap"})
        self._write(self.referee.follow(self.match))
        return self

    def answer(self, choice, **params):
        """Presses the one button with this code, less its prefix, and these params."""
        [index] = [
            index
            for index, one in enumerate(self.call.choices)
            if one.code == f"mat.choice.{choice}" and params.items() <= one.params.items()
        ]
        return self.press(index)

    def press(self, index):
        self._write(self.referee.answer(self.match, index))
        return self

    # The log

    def _apply(self, line):
        self.match = self.match.apply(line)
        assert not isinstance(self.match, Refusal), (line, self.match)

    def _write(self, decision):
        self.call, self.corrections = decision.call, decision.feedback
        for number, line in enumerate(decision.lines):
            self._apply({**line, "joined": True} if number else line)
        for sentence in (self.call, *self.call.choices) if self.call else ():
            say(sentence.code, sentence.params)
        self._obey()

    def _obey(self):
        for command in self.adapter.commands(self.corrections) if self.connected else ():
            slot, balls = command.slot, command.balls
            moved = {f"+{slot}", f"-{slot}"} & set(self._events[command.after :])
            if not moved and (balls != self.balls[slot] or any(slot in doubt.slots for doubt in self.doubts)):
                self.corrected(slot, balls)

    @property
    def asks(self):
        """The code, less its prefix, of the question or foul that stands."""
        return self.call.code.removeprefix("mat.") if self.call and self.call.kind != "note" else None

    @property
    def notes(self):
        return self.call.code.removeprefix("mat.") if self.call and self.call.kind == "note" else None

    @property
    def state(self):
        return self.match.bakugan

    @property
    def story(self):
        return story(self.match)


def story(match):
    """The play in force, as in "A3 B- A3 A>2 !B": landings, misses, shifts, and who won a battle."""
    words = []
    for step in match.history:
        line = step.line
        if line["do"] == "roll":
            words.append(NAMES[line["player"]][0] + ("-" if line["slot"] is None else str(line["slot"])))
        elif line["do"] == "shift":
            words.append(f"{NAMES[line['player']][0]}>{line['slot']}")
        elif line["do"] == "reveal":
            words.append("!" + NAMES[step.events[0].params["who"]][0])
    return " ".join(words)
