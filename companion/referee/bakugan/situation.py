"""All that the referee has in mind, and how one of its checks says what it found."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from string import ascii_uppercase
from typing import Any, NamedTuple

from companion.referee.asking import Offer, Prompt, offer
from companion.referee.bakugan.backlog import Backlog
from companion.referee.bakugan.detections import Certainty, Lift, Roll
from companion.referee.bakugan.draft import Draft
from companion.rules import BakuganState
from companion.rules.verdicts import naming


def card_offers(slots: Iterable[int], act: Callable[[int], object]) -> list[Offer]:
    """A button for each card, with the letter that the page draws on the places in the call's param `slots`."""
    return [
        offer("mat.choice.card", lambda slot=slot: act(slot), slot=slot, mark=mark)  # type: ignore[misc]
        for slot, mark in zip(slots, ascii_uppercase, strict=False)
    ]


class Progress(Enum):
    MADE = auto()
    """Something changed, so every check must look again."""
    WAIT = auto()
    """Nothing more can be ruled on yet, and there is nothing to say about that."""


Finding = Progress | Prompt | None
"""None leaves the situation to the next check. A prompt holds up the queue while a check keeps returning it."""


class CountedMiss(NamedTuple):
    by: str
    """`tap`, `button` or `crossing`."""
    t: float


@dataclass
class Situation:
    draft: Draft
    backlog: Backlog
    note: Prompt | None = None
    """About the last ruling. It shows while there is nothing more pressing."""
    clearing: set[int] = field(default_factory=set)
    """Slots whose card has been won, and whose balls are still to be collected."""
    maybe_uncleared: set[int] = field(default_factory=set)
    """Slots that the mat only guessed to be cleared. A ball that is taken off one may pass for a landing."""
    differs_since: float | None = None
    counted: list[CountedMiss] = field(default_factory=list)
    """Misses that may yet be reported a second time, in another way."""
    presses: list[float] = field(default_factory=list)
    """When the mat's button was last pressed, with no other roll between."""
    unplaced: int = 0
    """Misses made before any card was known. The rules take them only once there is one."""

    @property
    def state(self) -> BakuganState:
        return self.draft.state

    def naming(self, player: int) -> dict[str, Any]:
        return naming(self.state.names, player)

    def logged(self, slot: int) -> int:
        card = self.state.card(slot)
        return len(card.balls) if card else 0

    def surplus(self, slot: int) -> int:
        """How many more balls the mat had on a slot than the log has."""
        return self.backlog.seen(slot) - self.logged(slot)

    @property
    def handled(self) -> set[int]:
        """The slots whose balls are being handled for a battle, so that the log cannot say how many there are."""
        battle = self.state.crowded if self.state.phase == "battle" else None
        return {*self.clearing, *([battle.slot] if battle else [])}

    @property
    def disputed(self) -> set[int]:
        """The other slots on which mat and log differ."""
        return {slot for slot in self.backlog.slots if self.surplus(slot)} - self.handled

    def take_logs_word(self, slot: int) -> None:
        self.backlog.fix(slot, -self.surplus(slot))

    @property
    def in_hand(self) -> int | None:
        """The slot from which the player to roll has lifted a ball to roll it again (B14)."""
        if not self.state.must_lift(self.state.turn):
            return None
        own = [slot for slot, _ in self.state.standing(self.state.turn) if slot in self.backlog.slots]
        lifted = [slot for slot in own if self.surplus(slot) < 0]
        return lifted[0] if len(lifted) == 1 else None

    @property
    def rolls_wait(self) -> bool:
        queue = self.backlog.queue
        return any(
            not isinstance(one, Lift) and getattr(one, "certainty", None) is not Certainty.STRAY for one in queue
        )

    def balls_in_hands(self) -> None:
        """While balls are handled, one that crosses was probably carried, and one set down and taken up is no roll."""
        backlog = self.backlog
        for detection in backlog.queue:
            if isinstance(detection, Roll) and detection.slot is None and not (detection.pressed or detection.vouched):
                detection.certainty = Certainty.STRAY
        self.forget_set_down()

    def forget_set_down(self) -> None:
        for slot in self.backlog.slots:
            match self.backlog.at(slot):
                case [Roll() as down, Lift() as up, *_] if not (self.backlog.seen(slot) or self.logged(slot)):
                    self.backlog.drop(down, up)
