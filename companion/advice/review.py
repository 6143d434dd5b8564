"""A match in hindsight: how each roll and each choice changed the players' chances.

What changes across a roll is put down to the dice, and what changes across a move to decisions. A roll is valued as if
it were played best, so a move can only lose its player something, which the others gain.
"""

from dataclasses import dataclass
from typing import NamedTuple

from companion.advice.search import Option, advise, options, settled
from companion.rules import LudoState, Match, Step
from companion.rules.ludo.moves import Move

LONGEST = 5_000
"""Lines. A longer match, which no table plays, is not reviewed."""
NEGLIGIBLE = 0.005
"""Two moves whose chances differ by less are as good as each other."""

Chances = tuple[float, ...]


class Roll(NamedTuple):
    gain: float
    line: int
    value: int


class Choice(NamedTuple):
    margin: float
    """By how much the move was better or worse than the other."""
    line: int
    move: Move
    other: Move
    """The best of the moves that were not made."""


@dataclass
class Performance:
    """One player's match. `start`, `dice`, `decisions` and `other` add up to `result`."""

    start: float
    result: float
    dice: float = 0
    decisions: float = 0
    """What the others' choices gave them, less what their own cost them."""
    other: float = 0
    """From pawns that were put right, players who left and a match that was stopped."""
    choices: int = 0
    """Those that mattered."""
    chose_well: int = 0
    luckiest: Roll | None = None
    best: Choice | None = None
    worst: Choice | None = None


class Reviewer:
    """Judges each position of a match once."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._chances: dict[LudoState, Chances] = {}
        self._options: dict[LudoState, list[Option]] = {}

    def course(self) -> list[Chances]:
        """At the start and after each line, as things then stood: lines that were later undone too."""
        now = Match.start(self._match.header)
        course = [self._chances_in(now.ludo)]
        for index, line in enumerate(self._match.lines):
            now = now if index in self._match.refused else now.record(line)
            course.append(self._chances_in(now.ludo))
        return course

    def performances(self) -> list[Performance]:
        before = Match.start(self._match.header).ludo
        players = list(map(Performance, self._chances_in(before), self._chances_in(self._match.ludo)))
        for step in self._match.history:
            assert isinstance(step.state, LudoState)
            self._credit(players, before, step, step.state)
            before = step.state
        return players

    def _credit(self, players: list[Performance], before: LudoState, step: Step, after: LudoState) -> None:
        line, mover = step.line, players[before.turn]
        verb = "finish" if step.timed_out else line["do"]
        gains = [now - was for was, now in zip(self._chances_in(before), self._chances_in(after), strict=True)]
        for player, gain in zip(players, gains, strict=True):
            if verb == "roll":
                player.dice += gain
            elif verb == "move":
                player.decisions += gain
            else:
                player.other += gain
        if verb == "roll" and line["value"] and gains[before.turn] >= NEGLIGIBLE:
            roll = Roll(gains[before.turn], step.index, line["value"])
            mover.luckiest = max(roll, mover.luckiest or roll)
        elif verb == "move" and before in self._options:
            self._judge(mover, before, step.index, (line["from"], line["to"]))

    def _judge(self, mover: Performance, state: LudoState, index: int, made: Move) -> None:
        worth = {move: chances[state.turn] for move, chances in self._options[state]}
        if max(worth.values()) - min(worth.values()) < NEGLIGIBLE:
            return
        other = next(move for move in worth if move != made)
        margin = worth[made] - worth[other]
        choice = Choice(abs(margin), index, made, other)
        mover.choices += 1
        mover.chose_well += margin > -NEGLIGIBLE
        if margin >= NEGLIGIBLE:
            mover.best = max(choice, mover.best or choice)
        elif margin <= -NEGLIGIBLE:
            mover.worst = max(choice, mover.worst or choice)

    def _chances_in(self, state: LudoState) -> Chances:
        if state not in self._chances:
            self._chances[state] = settled(state) or self._reckoned(state)
        return self._chances[state]

    def _reckoned(self, state: LudoState) -> Chances:
        if not state.legal:
            return advise(state).chances
        self._options[state] = ranked = options(state)
        for move, chances in ranked:
            self._chances.setdefault(state.move(*move), chances)
        return ranked[0].chances
