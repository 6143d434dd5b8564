"""The referee between a match and sensors that are told what to report."""

from companion.languages import say
from companion.observations.bakugan import FieldLook, Place, Sighting
from companion.observations.mat import Change, MatEvent, MatReport
from companion.referee.bakugan.joint import JointReferee
from companion.rules import ATTRIBUTES, Match
from companion.table.refereeing import Answered, Followed, Observed, Refereeing

ANA, BO, CY = range(3)
TEAMS = {"Ana": ("pyrus", "aquos", "haos"), "Bo": ("darkus", "ventus", "aquos"), "Cy": ("subterra", "haos", "pyrus")}
TICK = 0.5


class Table:
    def __init__(self, players=2, seats=(180, 0, 90), teams=TEAMS, mat=False, rules="basic"):
        entries = [
            {"name": name, "bakugan": [{"attribute": one, "g": 400} for one in teams.get(name, ())]}
            for name in list(TEAMS)[:players]
        ]
        self.refereeing = Refereeing(
            Match.start({"game": "bakugan", "rules": rules, "players": entries}), JointReferee()
        )
        self.seats, self.has_camera, self.has_mat = seats, True, mat
        self.t, self.resumed, self.cards, self.balls = 0.0, 0.0, {}, [0] * 6
        self._sightings, self._events, self._hands = [], [], []
        self.wait(TICK)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.t += TICK
            if self.has_mat:
                self._take(Observed(self.t, MatReport(self.t + 100, tuple(self.balls), tuple(self._events))))
            if self.has_camera:
                cards, lately = tuple(self.cards.items()), tuple(self._sightings[-3:])
                self._take(Observed(self.t, FieldLook(self.t, cards, lately, tuple(self._hands), self.resumed)))
            self._events, self._hands = [], []
        return self

    def _take(self, event):
        self.refereeing.take(event)
        for saying in (self.call, *self.call.choices) if self.call else ():
            say(saying.code, saying.params)  # every hole of its sentence is filled

    def sees(self, kind, player, cards=None, colour=None, pause=3, **more):
        cards = tuple(cards.items()) if isinstance(cards, dict) else () if cards is None else ((cards, 1.0),)
        shares = colour if isinstance(colour, dict) else {colour: 1}
        colours = tuple(shares.get(one, 0) for one in ATTRIBUTES) if colour else ()
        bearing = None if player is None else self.seats[player]
        if self.has_camera:
            self._sightings.append(Sighting(len(self._sightings), kind, self.t + TICK, cards, bearing, colours, **more))
        return self.wait(pause)

    def lays(self, player, card, **more):
        self.cards[card] = Place(card % 2 * 1.1, card // 2 % 3 * 0.8, 0)
        return self.sees("laid", player, card, **more)

    def rolls(self, player, colour, card=None, **more):
        return self.sees("rolled", player, card, colour, **more)

    def takes(self, player, card):
        del self.cards[card]
        return self.sees("taken", player, card)

    def reaches(self, player):
        self._hands.append(self.seats[player])
        return self.wait(1)

    def feels(self, sign, slot=None):
        """It is reported with the next thing that is seen or waited for."""
        self._events.append(MatEvent(Change(sign), slot))
        if slot is not None:
            self.balls[slot] += 1 if sign == "+" else -1
        return self

    def taps(self, do, **fields):
        self.refereeing.match = self.match.apply({"do": do, **fields, "source": "tap"})
        self._take(Followed(self.t))
        return self

    def presses(self, label):
        self._take(Answered(self.t, self.call.choices[self.labels.index(label)]))
        return self

    def restart_referee(self):
        self.refereeing = Refereeing(self.match, JointReferee())
        return self.wait(1)

    @property
    def match(self):
        return self.refereeing.match

    @property
    def call(self):
        return self.refereeing.decision.call

    @property
    def labels(self):
        return [say(one.code, one.params) for one in self.call.choices]

    @property
    def called(self):
        return self.call and (self.call.kind, self.call.code)

    @property
    def story(self):
        """The lines that count, as in "roll 0 2 -" for player 0's third Bakugan and a miss."""
        fields = {"gate": ("player", "slot"), "roll": ("player", "bakugan", "slot"), "shift": ("player", "slot")}
        fields |= {"reveal": ("winner",), "foul": ("player", "rule"), "name": ("player", "bakugan", "attribute")}
        lines = (step.line for step in self.match.history)
        words = ((line["do"], *(line.get(name) for name in fields.get(line["do"], ()))) for line in lines)
        return [" ".join("-" if word is None else str(word) for word in line) for line in words]


def in_battle(**options):
    return Table(**options).lays(ANA, 0).rolls(ANA, "aquos", 0).rolls(BO, "aquos", 0)
