"""Which of the cards that the camera sees is which card of the log."""

import math

from companion.observations.bakugan import Place
from companion.referee.bakugan.camera import thresholds as th
from companion.rules import SLOTS, BakuganState, Match
from companion.rules.history import Step


class Cards:
    def __init__(self) -> None:
        self.places: dict[int, Place] = {}
        """Of every card that the camera has seen, by its number."""
        self.in_view: list[int] = []
        self.slots: dict[int, int] = {}
        """By the camera's number, for the cards on the log's field."""
        self.winners: dict[int, int] = {}
        """By the camera's number, for the cards that have been won."""
        self._unknown: list[int] = []
        self._gates: dict[int, int] = {}
        """By the camera's number, the index of the line that laid it. So an undo needs no looking after."""

    @property
    def unknown(self) -> list[int]:
        """The slots of the log's cards that the camera has not found."""
        return self._unknown

    def see(self, cards: tuple[tuple[int, Place], ...]) -> None:
        self.places |= dict(cards)
        self.in_view = [number for number, _ in cards]

    def assign(self, number: int, slot: int, match: Match) -> None:
        self._gates[number] = _layings(match)[0][slot].index
        self.follow(match)

    def forget(self, number: int) -> None:
        self._gates.pop(number, None)

    def follow(self, match: Match) -> None:
        layings, winners = _layings(match)
        for step in layings.values():  # a referee that takes over knows the cards by where they lie
            if step.index not in self._gates.values() and (number := self._lying_at(step.line.get("at"))) is not None:
                self._gates[number] = step.index
        slots = {step.index: slot for slot, step in layings.items()}
        self.slots = {number: slots[index] for number, index in self._gates.items() if index in slots}
        self.winners = {number: winners[index] for number, index in self._gates.items() if index in winners}
        self._unknown = [slot for slot in layings if slot not in self.slots.values()]

    def _lying_at(self, at: object) -> int | None:
        match at:
            case [int() | float() as x, int() | float() as y, _]:
                free = (number for number in self.in_view if number not in self._gates)
                return next((one for one in free if math.dist(self.places[one][:2], (x, y)) < th.SAME_PLACE), None)
        return None

    def strays(self) -> list[int]:
        """Those in view that the log knows nothing of."""
        return [number for number in self.in_view if number not in self.slots and number not in self.winners]


def free_slot(match: Match) -> int | None:
    """Beside a card if possible, since the rules remark on a slot that is not."""
    state = match.bakugan
    free = [slot for slot in range(SLOTS) if not state.card(slot)]
    return min(free, key=lambda slot: all(state.setup.apart(slot, card.slot) for card in state.cards), default=None)


def _layings(match: Match) -> tuple[dict[int, Step], dict[int, int]]:
    """The step that laid each card of the field, by slot; and who won each other card, by the index of its step."""
    layings: dict[int, Step] = {}
    winners: dict[int, int] = {}
    won = (0,) * len(match.state.names)
    for step in match.history:
        state = step.state
        assert isinstance(state, BakuganState)
        for slot in [slot for slot in layings if not state.card(slot)]:
            laid, gains = layings.pop(slot), [now - before for now, before in zip(state.won, won, strict=True)]
            if max(gains) > 0:
                winners[laid.index] = gains.index(max(gains))
        layings |= {card.slot: step for card in state.cards if card.slot not in layings}
        won = state.won
    return layings, winners
