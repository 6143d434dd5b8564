"""A Bakugan position, and what can be read off it."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from companion.rules.board import Point
from companion.rules.ranking import Players, Ranked, in_order
from companion.rules.switches import BakuganSwitches

ATTRIBUTES = ("pyrus", "aquos", "subterra", "haos", "darkus", "ventus")
TEAM = 3
HAND = 3
TO_WIN = 3
SLOTS = 12
LAYOUT = tuple(divmod(slot, 2) for slot in range(SLOTS))
"""Each slot's column and row, where the header gives none."""

Item = TypeVar("Item")


class Bakugan(NamedTuple):
    """As much as is known of one."""

    name: str | None = None
    attribute: str | None = None
    g: int | None = None


class Ball(NamedTuple):
    player: int
    bakugan: int | None
    """Which of the player's three it is, or None until somebody says."""


class Card(NamedTuple):
    slot: int
    owner: int | None
    balls: tuple[Ball, ...] = ()
    """In order of arrival."""
    at: tuple[float, ...] | None = None
    """Where a camera saw it laid. It is only for drawing."""


class Boost(NamedTuple):
    player: int
    g: int
    name: str | None


@dataclass(frozen=True, slots=True)
class Setup:
    """All that stays the same during a match."""

    switches: BakuganSwitches
    names: tuple[str, ...]
    layout: tuple[Point, ...]

    def apart(self, slot: int, other: int) -> bool:
        """Whether two slots are known not to share a side."""
        return max(slot, other) < len(self.layout) and math.dist(self.layout[slot], self.layout[other]) > 1.2


@dataclass(frozen=True, slots=True)
class BakuganState(Ranked):
    setup: Setup = field(compare=False, repr=False)
    teams: tuple[tuple[Bakugan, ...], ...]
    hands: tuple[int, ...]
    """How many gate cards each player has yet to lay."""
    won: tuple[int, ...]
    used: tuple[tuple[int | None, ...], ...]
    cards: tuple[Card, ...] = ()
    """The field, in the order of laying."""
    turn: int = 0
    laid: bool = False
    """Whether this turn's card has been laid."""
    boosts: tuple[Boost, ...] = ()
    lowest_wins: bool = False
    places: Players = ()
    tied: Players = ()
    """Those in `places` who share the place of the one before."""
    left: Players = ()
    """The players who have left, in the order of their going."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.setup.names

    @property
    def over(self) -> bool:
        return bool(self.places)

    @property
    def crowded(self) -> Card | None:
        """The card with two balls on it, which a shift or a battle must clear."""
        return next((card for card in self.cards if len(card.balls) > 1), None)

    @property
    def phase(self) -> Literal["roll", "shift", "battle", "over"]:
        if self.over:
            return "over"
        if (card := self.crowded) is None:
            return "roll"
        return "shift" if card.balls[0].player == card.balls[1].player else "battle"

    @property
    def layer(self) -> int | None:
        """Who may lay a card now (B3, B15)."""
        if self.phase != "roll" or (self.laid and self.cards):
            return None
        players = (self.turn,) if self.cards else self.seating(self.turn)
        return next((player for player in players if self.hands[player]), None)

    def card(self, slot: int | None) -> Card | None:
        return next((card for card in self.cards if card.slot == slot), None)

    def seating(self, first: int) -> list[int]:
        """Everybody who has not left, in turn order."""
        everybody = ((first + ahead) % len(self.names) for ahead in range(len(self.names)))
        return [player for player in everybody if player not in self.left]

    def standing(self, player: int) -> list[tuple[int, int | None]]:
        """The (slot, bakugan) of each of a player's balls on the field."""
        return [(card.slot, ball.bakugan) for card in self.cards for ball in card.balls if ball.player == player]

    def ready(self, player: int) -> int:
        return TEAM - len(self.standing(player)) - len(self.used[player])

    def unplaced(self, player: int) -> list[int]:
        """The Bakugan not known to stand or to be used: the ready ones, and any that rolled unnamed."""
        placed = {*self.used[player], *(bakugan for _, bakugan in self.standing(player))}
        return [bakugan for bakugan in range(TEAM) if bakugan not in placed]

    def must_lift(self, player: int) -> bool:
        return len(self.standing(player)) == TEAM

    def shift_slots(self, player: int) -> list[int]:
        """The cards without one of this player's Bakugan (B7)."""
        return sorted(card.slot for card in self.cards if all(ball.player != player for ball in card.balls))

    def known(self, ball: Ball) -> Bakugan:
        return Bakugan() if ball.bakugan is None else self.teams[ball.player][ball.bakugan]

    def stopped(self) -> "BakuganState":
        """Ranked by cards won."""
        return self.settled(*in_order({player: self.won[player] for player in self.playing}))

    def settled(self, places: Players, tied: Players = ()) -> "BakuganState":
        return replace(self, places=places, tied=tied, turn=places[0])

    def with_balls(self, slot: int, balls: tuple[Ball, ...]) -> "BakuganState":
        cards = tuple(card._replace(balls=balls) if card.slot == slot else card for card in self.cards)
        return replace(self, cards=cards)


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
