"""A hypothesis is a run of rolls and moves, legal or not, since the last move that the log has."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.referee.ludo.board import Place, Shift, Window
from companion.rules import Line, LudoState
from companion.rules.ludo.moves import SIX, YARD


class Foul(NamedTuple):
    faced: LudoState
    """The position before it. A player whose roll has just passed still has that roll in hand here."""
    shift: Shift | None
    """None if the move was left out."""
    victims: tuple[Place, ...] = ()
    is_knock: bool = False
    """No player would move a pawn so, even to cheat."""

    @property
    def upsets_turn(self) -> bool:
        """If a move with no roll of its own stands, there is no telling who plays next."""
        if not self.shift or self.is_knock:
            return False
        return self.faced.turn != self.shift.player or self.faced.die is None


@dataclass(frozen=True, slots=True)
class Action:
    line: Line
    """For a foul, the `position` that lets it stand."""
    state: LudoState
    """After it."""
    throw: int = 0
    """The number of the last throw that was used by then."""
    clock: float = -math.inf
    """The earliest time by which it can have happened."""
    is_sure: bool = True
    """It can be announced with nothing after it to bear it out."""
    is_unseen: bool = False
    """It is, or plays, a roll with no throw behind it."""
    passed: LudoState | None = None
    """For a roll that no pawn can play, its player with that roll in hand."""
    shift: Shift | None = None
    window: Window | None = None
    foul: Foul | None = None

    @property
    def is_roll(self) -> bool:
        return bool(self.line["do"] == "roll")


@dataclass(frozen=True, slots=True)
class Hypothesis:
    start: Action
    opening: tuple[Line, ...] = ()
    """Lines that change the log before its actions can follow: a move taken back, or another turn."""
    actions: tuple[Action, ...] = ()
    throws: int = 0
    """How many of the waiting throws it has used or ignored."""
    captured: tuple[Place, ...] = ()
    is_strained: bool = False
    """It takes a throw for another value than was read, or hardly has time for its rolls."""
    overrules_die: bool = False
    """It does so with a plain throw, or takes one for none."""
    prior: float = 0
    """The cost of all that it supposes, with that of the throws as they were read."""
    misfit: float = 0
    """The cost of the board as it stands."""

    @property
    def cost(self) -> float:
        return self.prior + self.misfit

    @property
    def last(self) -> Action:
        return self.actions[-1] if self.actions else self.start

    @property
    def state(self) -> LudoState:
        return self.last.state

    @property
    def moves(self) -> list[Action]:
        """Legal or not."""
        return [action for action in self.actions if action.shift]

    @property
    def fouls(self) -> list[Action]:
        return [action for action in self.actions if action.foul]

    @property
    def is_quiet(self) -> bool:
        """At most the die was thrown."""
        return not self.takes_back and all(action.is_roll for action in self.actions)

    @property
    def takes_back(self) -> bool:
        return bool(self.opening) and self.opening[0]["do"] != "position"

    @property
    def awaits_proof(self) -> bool:
        """An unseen roll is only ever supposed in order to explain a move, or a throw, that follows it."""
        return bool(self.actions) and self.last.is_roll and self.last.is_unseen

    def before(self, action: Action) -> "Hypothesis":
        return replace(self, actions=self.actions[: self.actions.index(action)])

    def up_to(self, action: Action) -> "Hypothesis":
        return replace(self, actions=self.actions[: self.actions.index(action) + 1])


def passed(before: LudoState, value: int | None, after: LudoState) -> LudoState | None:
    return replace(before, die=value) if value and after.die is None else None


def roll_for(shift: Shift) -> int:
    return SIX if shift.step == YARD else shift.to - shift.step


def move_line(shift: Shift) -> Line:
    return {"do": "move", "player": shift.player, "from": shift.step, "to": shift.to, "source": "camera"}


def is_same(line: Line, other: Line) -> bool:
    return all(line.get(field) == other.get(field) for field in ("do", "player", "value", "from", "to"))
