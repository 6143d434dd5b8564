"""Where a pawn may go and whom it captures there (L3, L5 to L9), whatever the turn."""

from dataclasses import dataclass
from functools import cached_property

from companion.rules.board import Board
from companion.rules.switches import LudoSwitches

Pawns = tuple[tuple[int, ...], ...]
"""Each player's steps, sorted."""

Move = tuple[int, int]
Reason = tuple[str, str]
"""A rule's number and a message's code."""

YARD, START, SIX = 0, 1, 6
SAFE_AFTER_START = 8


@dataclass(frozen=True)
class Setup:
    """All that stays the same during a match."""

    board: Board
    switches: LudoSwitches
    seats: tuple[int, ...]
    names: tuple[str, ...]
    learners: frozenset[int] = frozenset()
    """The players who are learning to count. The rules are the same for them, and only the words differ."""

    @cached_property
    def safe_cells(self) -> frozenset[int]:
        share = len(self.board.track)
        safe = (0, SAFE_AFTER_START % share) if self.switches.safe_cells else ()
        return frozenset(cell for cell in range(self.board.track_cells) if cell % share in safe)

    @cached_property
    def _rivals(self) -> list[list[list[tuple[int, int]]]]:
        """For each player and step, the (opponent, step) pairs that name the same cell."""
        steps = range(self.board.last_step + 1)
        cells = [[self.board.track_cell(seat, step) for step in steps] for seat in self.seats]
        step_on = [{cell: step for step, cell in enumerate(own) if cell is not None} for own in cells]
        return [
            [[(other, at[cell]) for other, at in enumerate(step_on) if other != player and cell in at] for cell in own]
            for player, own in enumerate(cells)
        ]

    def rivals(self, player: int, step: int) -> list[tuple[int, int]]:
        """Each opponent who can stand on the same cell, with their own step for it."""
        return self._rivals[player][step]

    def legal(self, pawns: Pawns, player: int, die: int) -> tuple[Move, ...]:
        moves = self.possible(pawns, player, die)
        if len(moves) > 1 and self.switches.must_enter:
            moves = _entering_first(moves, pawns[player])
        if len(moves) > 1 and self.switches.must_capture:
            moves = [move for move in moves if self.captures(pawns, player, move[1])] or moves
        return tuple(moves)

    def possible(self, pawns: Pawns, player: int, die: int) -> list[Move]:
        """The moves that nothing on the board stops, before any is made compulsory."""
        moves = []
        for step in dict.fromkeys(pawns[player]):
            if step != YARD or die == SIX:
                to = START if step == YARD else step + die
                if self.obstacle(pawns, player, step, to) is None:
                    moves.append((step, to))
        return moves

    def obstacle(self, pawns: Pawns, player: int, step: int, to: int) -> Reason | None:
        """What stops a rightly counted move."""
        board, switches, own = self.board, self.switches, pawns[player]
        if to > board.last_step:
            return "L9", "ludo.refused.exact_roll"
        if to in own:
            if to < board.first_goal and not switches.share_cells:
                return "L7", "ludo.refused.own_pawn"
            if to >= board.first_goal and not board.has_centre:
                return "L9", "ludo.refused.goal_taken"
        if switches.no_goal_jumping and any(step < other < to and other >= board.first_goal for other in own):
            return "L9", "ludo.refused.goal_jump"
        if switches.pair_stops == "capturing":
            return None
        if self._pair_on(pawns, player, to):
            return "L7", "ludo.refused.pair"
        if switches.pair_stops == "passing" and any(self._pair_on(pawns, player, at) for at in range(step + 1, to)):
            return "L7", "ludo.refused.pair_in_the_way"
        return None

    def captures(self, pawns: Pawns, player: int, to: int) -> list[tuple[int, int]]:
        """The (opponent, step) of each pawn that a landing sends back to its yard."""
        lone = []
        for other, step in self._rivals[player][to]:
            if pawns[other].count(step) == 1 and self.board.track_cell(self.seats[player], to) not in self.safe_cells:
                lone.append((other, step))
        return lone

    def _pair_on(self, pawns: Pawns, player: int, step: int) -> bool:
        for other, theirs in self._rivals[player][step]:
            if pawns[other].count(theirs) > 1:
                return True
        return self.switches.pair_stops_owner and step < self.board.first_goal and pawns[player].count(step) > 1


def _entering_first(moves: list[Move], own: tuple[int, ...]) -> list[Move]:
    """While pawns wait in the yard, the start cell is cleared if it is taken and filled if it is free."""
    if YARD not in own:
        return moves
    first = START if START in own else YARD
    return [move for move in moves if move[0] == first] or moves


def moved(pawns: Pawns, player: int, step: int, to: int) -> Pawns:
    own = list(pawns[player])
    own[own.index(step)] = to
    own.sort()
    return (*pawns[:player], tuple(own), *pawns[player + 1 :])
