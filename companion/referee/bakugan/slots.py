"""Which of the mat's slots lies where in the picture, and so which slot of the log it is.

The camera logs a card before any ball has shown which slot it lies on, so the two may number the slots differently.
"""

import math
from dataclasses import replace

from companion.observations.bakugan import Place
from companion.observations.feedback import TrueCount
from companion.observations.mat import Change, Doubt, MatEvent, MatReport
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.cards import Cards
from companion.rules import BakuganState


class MatSlots:
    def __init__(self) -> None:
        self._places: dict[int, Place] = {}
        self._order: list[int] = []
        """The log's slot for each of the mat's."""
        self._unplaced: list[int] = []
        """The log's slots with a card that the mat has never felt."""

    def learn(self, slot: int, place: Place) -> None:
        self._places = {one: there for one, there in self._places.items() if not _is_same(there, place)}
        self._places[slot] = place

    def cards(self, cards: Cards) -> dict[int, int]:
        """The camera's number of the card on each of the mat's slots, as far as that is known."""
        pairs = ((slot, number) for slot in self._places for number in cards.slots if number in cards.places)
        return {slot: number for slot, number in pairs if _is_same(self._places[slot], cards.places[number])}

    def hand_over(self, cards: Cards, report: MatReport) -> None:
        """Numbers the mat's slots to suit the log that the camera has kept."""
        self._order = list(range(len(report.balls)))
        known = {slot: cards.slots[number] for slot, number in self.cards(cards).items()}
        for slot, logged in known.items():
            self._number(slot, logged)
        self._unplaced = [slot for slot in cards.slots.values() if slot not in known.values()]

    def _number(self, slot: int, logged: int) -> None:
        if logged in self._order and slot < len(self._order):
            other = self._order.index(logged)
            self._order[slot], self._order[other] = logged, self._order[slot]

    def as_logged(self, report: MatReport, state: BakuganState) -> MatReport:
        """A first landing on a slot is taken to be on a card that the camera saw laid, while there is one."""
        if len(self._order) != len(report.balls):
            return report
        self._unplaced = [slot for slot in self._unplaced if state.card(slot)]
        for change, slot, _ in report.events:
            if change is Change.CAME and slot is not None and self._unplaced:
                if not state.card(self._order[slot]):
                    self._number(slot, self._unplaced[0])
                self._unplaced = [one for one in self._unplaced if one != self._order[slot]]
        order = self._order
        events = (
            MatEvent(change, None if slot is None else order[slot], doubt and self._doubt(doubt))
            for change, slot, doubt in report.events
        )
        balls = tuple(report.balls[order.index(slot)] for slot in range(len(order)))
        return replace(report, balls=balls, events=tuple(events), doubts=tuple(map(self._doubt, report.doubts)))

    def _doubt(self, doubt: Doubt) -> Doubt:
        counted = None if doubt.counted is None else self._order[doubt.counted]
        return doubt._replace(slots=tuple(self._order[slot] for slot in doubt.slots), counted=counted)

    def for_mat(self, feedback: object) -> object:
        if isinstance(feedback, TrueCount) and feedback.slot in self._order:
            return feedback._replace(slot=self._order.index(feedback.slot))
        return feedback


def _is_same(place: Place, other: Place) -> bool:
    return math.dist(place[:2], other[:2]) < th.SAME_PLACE
