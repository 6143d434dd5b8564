"""All that the camera's referee has in mind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.observations.bakugan import Gate, Sighting
from companion.referee.asking import Offer, Prompt, offer, prompt
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.cards import Cards, free_slot
from companion.referee.bakugan.camera.seats import Seats
from companion.referee.bakugan.draft import Draft
from companion.rules import BakuganState, Line
from companion.rules.verdicts import naming

_BEFORE = 3.0  # seconds between a call's two pictures


@dataclass(eq=False)
class Deed:
    """A sighting that is still to be ruled on, with what the players have said about it."""

    seen: Sighting
    hands: Sequence[float] = ()
    """The bearings of the hands that were seen since the roll before."""
    said: dict[str, Any] = field(default_factory=dict)
    """`player`, `bakugan` and `slot` as in a line, and `counts` once it is known to be play."""

    @property
    def card(self) -> int | None:
        return self.seen.cards[0][0] if self.seen.cards else None

    def saying(self, **said: Any) -> Callable[[], None]:
        return lambda: self.said.update(said, counts=True)


class Foul(NamedTuple):
    """A deed that was called and not logged. If play goes on as if it counted, the players are asked."""

    deed: Deed
    player: int
    rule: str


@dataclass
class Situation:
    draft: Draft
    now: float
    queue: list[Deed] = field(default_factory=list)
    cards: Cards = field(default_factory=Cards)
    seats: Seats = field(default_factory=Seats)
    note: Prompt | None = None
    """About the last ruling. It shows while there is no question."""
    foul: Foul | None = None
    lifted: dict[int, float] = field(default_factory=dict)
    """When a ball that the log has on a slot was seen to leave it."""
    turned: set[int] = field(default_factory=set)
    """The cards that have been seen face up."""
    gates: dict[int, Gate] = field(default_factory=dict)
    """Those of them that were recognised, until their battle is ruled."""
    attributes: dict[tuple[int, int], str] = field(default_factory=dict)
    """By player and Bakugan, as learned from rolls."""
    tapped: tuple[float, Line] | None = None
    """The latest roll that was tapped, and when."""

    @property
    def state(self) -> BakuganState:
        return self.draft.state

    def naming(self, player: int, other: int | None = None) -> dict[str, Any]:
        return naming(self.state.names, player, other)

    def write(self, do: str, **fields: Any) -> None:
        self.draft.write(do, "camera", **fields)
        self.cards.follow(self.draft.match)

    def done(self, deed: Deed) -> None:
        self.queue.remove(deed)

    def dismissal(self, deed: Deed, code: str = "mat.choice.no_roll") -> Offer:
        return offer(code, lambda: self.done(deed))

    def priors(self, expected: int) -> dict[int, float]:
        others = self.state.seating(expected)[1:]
        return {expected: 1 - th.OUT_OF_TURN, **dict.fromkeys(others, th.OUT_OF_TURN / len(others))}

    def doer(self, deed: Deed, or_else: int | None = None) -> int:
        """By the bearing alone. Where that says nothing it is the player to roll, unless another is named."""
        players = self.state.seating(self.state.turn if or_else is None else or_else)
        return self.seats.who(dict.fromkeys(players, 1.0), deed.seen.bearing)[0][0]

    def lay(self, number: int, player: int | None) -> None:
        if (slot := free_slot(self.draft.match)) is not None:
            at = {"at": list(self.cards.places[number])} if number in self.cards.places else {}
            self.write("gate", player=player, slot=slot, **at)
            self.cards.assign(number, slot, self.draft.match)

    def ask(self, deed: Deed, code: str, offers: Sequence[Offer], rule: str | None = None, /, **params: Any) -> Prompt:
        return prompt("question", code, offers, rule, _evidence(deed), **params)

    def call_foul(
        self, deed: Deed, player: int, rule: str, code: str, offers: Sequence[Offer] = (), /, **params: Any
    ) -> None:
        """It holds nothing up, since children play on."""
        self.write("foul", player=player, rule=rule)
        self.done(deed)
        self.note = prompt("foul", code, offers, rule, _evidence(deed), **params)
        self.foul = Foul(deed, player, rule)

    def overrule(self, deed: Deed, **said: Any) -> Callable[[], None]:
        """What a button does that says that a deed was no foul."""

        def count_it() -> None:
            self.foul = None
            if (last := self.draft.match.last).line.get("do") == "foul":
                self.draft.write("undo", "tap", line=last.index)
            deed.said.update(said, counts=True)
            self.queue.insert(0, deed)

        return count_it


def _evidence(deed: Deed) -> tuple[float, float]:
    return max(0, round(deed.seen.t - _BEFORE, 3)), deed.seen.t
