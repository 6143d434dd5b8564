"""How well a position fits what the camera sees of the board, and when each pawn can have moved.

A cell is judged against how it looked when table and log last agreed, so a pawn that is always overlooked, or a print
that looks like one, favours no hypothesis. The two together are a pawn astray, and are not forgiven unasked.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.observations.camera import Look
from companion.referee.ludo import thresholds as th
from companion.rules import Board, LudoState
from companion.rules.board import PAWNS
from companion.rules.ludo.moves import YARD, Pawns, moved

Place = tuple[int, int]
"""A player and a step."""


class Shift(NamedTuple):
    """A pawn that stands elsewhere than it should."""

    player: int
    step: int
    to: int


class Window(NamedTuple):
    """A move was done after one time, and by another."""

    after: float
    by: float
    begun: float = math.inf
    """When the first sign of it was seen."""


class Cells:
    """What the camera has seen of each cell lately. The arrays are by player and step."""

    def __init__(self, shape: tuple[int, int], t: float) -> None:
        self.t = t
        self.pawns, self.hidden = np.zeros(shape), np.zeros(shape, bool)
        """A hidden cell keeps the count that it was last seen with, until the log changes it."""
        self.touched_at, self.since = np.full(shape, -math.inf), np.full(shape, t)
        """When its pixels last changed, and since when it has had its count."""
        self.spare = np.zeros(shape[0])
        """By player, the pawns that stand in the yard but have no part in a short game. They are not counted."""

    def see(self, look: Look, corners: Sequence[int], gone: Mapping[int, int]) -> None:
        """`gone` gives the number of pawns of each player who has left. Wherever those are, they are in the yard."""
        rows = {corner: player for player, corner in enumerate(corners) if player not in gone}
        seen = np.zeros_like(self.pawns)
        self.t, self.hidden = look.t, np.zeros_like(self.hidden)
        for values, listed in ((seen, look.pawns), (self.touched_at, look.touched)):
            for corner, step, value in listed:
                if corner in rows:
                    values[rows[corner], step] = value
        for corner, step in look.hidden:
            if corner in rows:
                self.hidden[rows[corner], step] = True
        seen[:, YARD] = (seen[:, YARD] - self.spare).clip(0)
        seen[list(gone), YARD] = list(gone.values())
        seen = np.where(self.hidden, self.pawns, seen)
        self.since[abs(seen - self.pawns) > 0.5] = look.t
        self.pawns = seen

    def count_spares(self, player: int, own: Sequence[int], at_least: float) -> None:
        """All that the yard holds beyond this player's own, as far as a set has pawns to spare."""
        if not self.hidden[player, YARD]:
            in_yard = self.pawns[player, YARD] + self.spare[player]
            self.spare[player] = np.clip(round(in_yard) - own.count(YARD), at_least, PAWNS - len(own))
            self.pawns[player, YARD] = max(0, in_yard - self.spare[player])

    @property
    def changed_at(self) -> float:
        return float(self.since.max())

    def is_hand_beside(self, player: int, step: int) -> bool:
        return bool(step != YARD and self.hidden[player, max(step - 1, YARD + 1) : step + 2].any())


class BoardEvidence:
    def __init__(self, board: Board, pawns: Pawns, t: float) -> None:
        self._has_centre, shape = board.has_centre, (len(pawns), board.last_step + 1)
        self.cells = Cells(shape, t)
        self._agreed = _counts(pawns, shape[1])
        self._baseline = self._agreed.astype(float)
        """How each cell looked when it was agreed."""
        self._agreed_at, self._unaltered_at = np.full(shape, -math.inf), np.full(shape, -math.inf)
        self._was_visited = np.zeros(shape, bool)
        """Whether a cell has been seen with a pawn more since it was agreed."""
        self._vouched: dict[Shift, float] = {}
        """Differences that the players have said are none, and when."""
        self._costs: list[list[list[float]]] = []
        self._weighed = b""
        self._player_costs: dict[tuple[int, tuple[int, ...]], float] = {}

    def see(self, look: Look, corners: Sequence[int], state: LudoState) -> None:
        self.cells.see(look, corners, {player: len(state.pawns[player]) for player in state.left})
        if look.rest:  # one fewer in the yard may have come out, which only the next agreement settles
            self._count_spares(state.pawns, (), at_least=self.cells.spare)
        self._unaltered_at[~self.cells.hidden & ~self._altered] = look.t
        self._was_visited |= self.cells.pawns - self._baseline > th.PLAIN_PAWN
        self._weigh()

    def agree(self, pawns: Pawns, captured: Collection[Place] = (), *, settled: bool) -> None:
        """The log now has this position. Only on a `settled` table is what still differs put down to the camera."""
        cells, before = self.cells, self._agreed
        if settled:
            self._count_spares(pawns, captured, at_least=np.zeros(len(pawns)))
        self._agreed = _counts(pawns, before.shape[1])
        cells.pawns = np.where(cells.hidden & (before != self._agreed), self._agreed, cells.pawns)
        forgiven = ~cells.hidden & (settled | (abs(cells.pawns - self._agreed) < th.PLAIN_PAWN))
        for player, *steps in self.differences(pawns, captured):
            forgiven[player, steps] = False
        self._baseline = np.where(forgiven, cells.pawns, np.where(before == self._agreed, self._baseline, self._agreed))
        self._agreed_at[forgiven] = self._unaltered_at[forgiven] = cells.t
        self._was_visited &= ~forgiven
        self._weigh()

    def _count_spares(self, pawns: Pawns, captured: Collection[Place], at_least: NDArray[np.float64]) -> None:
        """Only for a player whose other pawns are all seen in their places: one that is missing may be the spare."""
        if len(pawns[0]) == PAWNS:
            return
        for player, own in enumerate(pawns):
            is_in_place = not any(self.has_lost(player, own, step) for step in own if step != YARD)
            if is_in_place and all(hit != player for hit, _ in captured):
                self.cells.count_spares(player, own, at_least[player])

    def vouch_for(self, pawns: Pawns) -> None:
        """A player has said that this is the position, whatever the camera sees."""
        self._vouched = {}
        self._vouched = dict.fromkeys(self.differences(pawns), self.cells.t)
        self.agree(pawns, settled=True)

    @property
    def fingerprint(self) -> bytes:
        """Differs whenever some cost does."""
        return self._weighed

    def cost(self, pawns: Pawns, captured: Collection[Place] = ()) -> float:
        """`captured` pawns were hit a moment ago, and may be in their yard, on their way, or not yet lifted."""
        total = sum(self._player_cost(player, own) for player, own in enumerate(pawns))
        excused = dict.fromkeys((player, cell) for player, step in captured for cell in (step, YARD))
        return total - sum(self._costs[player][cell][pawns[player].count(cell)] for player, cell in excused)

    def shows(self, pawns: Pawns) -> bool:
        """Yards aside. What a player has only vouched for does not count, as it may yet have to be put right."""
        yards = [(player, YARD) for player in range(len(pawns))]
        return self.cost(pawns, yards) < th.NEWS and not self._all_differences(pawns, ())

    def allows(self, player: int, step: int, to: int) -> bool:
        """Whether a move is worth weighing at all."""
        return self._open[player][step] or self._open[player][to]

    def gain(self, own: Sequence[int], shift: Shift) -> float:
        """How much better the table fits with one of a player's pawns put elsewhere."""
        costs, here, there = self._costs[shift.player], own.count(shift.step), own.count(shift.to)
        return (
            costs[shift.step][here] - costs[shift.step][here - 1] + costs[shift.to][there] - costs[shift.to][there + 1]
        )

    def arrivals(self, player: int, own: Sequence[int]) -> list[int]:
        """The steps on which more of a player's pawns are seen than these."""
        return [step for step, seen in self._occupied[player] if min(seen, PAWNS) - own.count(step) > th.PLAIN_PAWN]

    def has_lost(self, player: int, own: Sequence[int], step: int) -> bool:
        """Whether fewer of a player's pawns are seen on a step than these."""
        return bool(
            not self.cells.hidden[player, step] and own.count(step) - self.cells.pawns[player, step] > th.PLAIN_PAWN
        )

    def has_lost_sight_of(self, player: int) -> bool:
        """Whether a player's pawns have gone from several cells and come to none. No move does that."""
        change = ((self.cells.pawns - self._baseline) * (self._altered & ~self.cells.hidden))[player]
        return bool((change[YARD + 1 :] < 0).sum() > 1 and not (change > 0).any())

    def has_a_mover(self, state: LudoState) -> bool:
        """Whether some pawn that can play the roll is where the log has it, for all that the camera can tell."""
        hidden, seen = self.cells.hidden[state.turn], self.cells.pawns[state.turn]
        return any(step == YARD or hidden[step] or seen[step] > th.PLAIN_PAWN for step, _ in state.legal)

    def is_altered(self, player: int, step: int) -> bool:
        """Whether a cell's count has changed since it was agreed."""
        return bool(self._altered[player, step])

    def was_visited(self, player: int, step: int) -> bool:
        return bool(self._was_visited[player, step])

    def window(self, shift: Shift) -> Window:
        """When a pawn can have been moved so. Pawns are idly moved in and out of the yard, so it counts last."""
        cells, player = self.cells, shift.player
        steps = [step for step in (shift.step, shift.to) if self._altered[player, step]]
        if not (steps := [step for step in steps if step != YARD] or steps):
            is_covered = shift.step != YARD and cells.hidden[player, shift.step]
            return Window(float(self._unaltered_at[player, shift.step]) if is_covered else -math.inf, cells.t)
        since = cells.since[player, steps].tolist()
        return Window(float(self._unaltered_at[player, steps].max()), max(since), min(since))

    @property
    def is_change_hidden(self) -> bool:
        """Whether a cell is covered that was last seen otherwise than agreed."""
        return bool((self._altered & self.cells.hidden)[:, YARD + 1 :].any())

    @property
    def unaltered_at(self) -> float:
        """When all the cells were last seen as agreed."""
        return float(self._unaltered_at[:, YARD + 1 :][self._altered[:, YARD + 1 :]].min(initial=self.cells.t))

    @property
    def first_altered_at(self) -> float:
        """When the first sign of a move was seen, if any was."""
        return float(min(self.cells.since[self._altered], default=-math.inf))

    def differences(self, pawns: Pawns, captured: Collection[Place] = ()) -> list[Shift]:
        """Those that no player has vouched for."""
        return [shift for shift in self._all_differences(pawns, captured) if not self._is_vouched_for(shift)]

    def _all_differences(self, pawns: Pawns, captured: Collection[Place]) -> list[Shift]:
        """The pawns that are plainly not where this position has them."""
        found = []
        for player in range(len(pawns)):
            while shift := min(self._strays(player, pawns[player], captured), key=self._oddness, default=None):
                found.append(shift)
                pawns = moved(pawns, *shift)
        return found

    def taken_off(self, pawns: Pawns) -> list[Shift]:
        """Pawns that are seen nowhere. Where the waiting ones stand beside the board, they may have joined those."""
        return [
            Shift(player, step, YARD)
            for player, own in enumerate(pawns)
            if self.has_lost(player, own, YARD) and not self.arrivals(player, own)
            for step in dict.fromkeys(own)
            if step != YARD and not self.cells.hidden[player, step] and self.cells.pawns[player, step] < th.TRACE
        ]

    def _strays(self, player: int, own: Sequence[int], captured: Collection[Place]) -> Iterator[Shift]:
        for to in self.arrivals(player, own):
            if (player, to) not in captured:
                lost = (Shift(player, step, to) for step in dict.fromkeys(own) if self.has_lost(player, own, step))
                yield from (shift for shift in lost if not self._is_overlooked(shift))

    def _is_overlooked(self, shift: Shift) -> bool:
        """When the camera takes a pair for one pawn, it looks for the other, and may find it in the yard's print."""
        player, step, to = shift
        return to == YARD and self.is_altered(player, YARD) and bool(self.cells.pawns[player, step] > th.PLAIN_PAWN)

    def _oddness(self, shift: Shift) -> tuple[bool, int]:
        """Where several pawns are astray, each is taken to have gone the shortest way forward."""
        return not self.is_altered(shift.player, shift.step), (shift.to - shift.step) % self._agreed.shape[1]

    def _is_vouched_for(self, shift: Shift) -> bool:
        """Until both cells have been touched, and so seen afresh."""
        touched_at = self.cells.touched_at[shift.player, [shift.step, shift.to]]
        return shift in self._vouched and bool(touched_at.min() <= self._vouched[shift])

    @property
    def _altered(self) -> NDArray[np.bool_]:
        return np.asarray(abs(self.cells.pawns - self._baseline) > 0.5)

    def _player_cost(self, player: int, own: tuple[int, ...]) -> float:
        if (player, own) not in self._player_costs:
            cells = self._costs[player]
            held = sum(cells[step][own.count(step)] - cells[step][0] for step in dict.fromkeys(own))
            self._player_costs[player, own] = self._if_empty[player] + held
        return self._player_costs[player, own]

    def _weigh(self) -> None:
        """Tabulates the cost of each count of pawns, by player and step."""
        cells = self.cells
        touched = (cells.touched_at > self._agreed_at) | self._altered
        weighed = b"".join(one.tobytes() for one in (cells.pawns, cells.hidden, touched, self._agreed, self._baseline))
        if weighed == self._weighed:
            return
        costs = _costs(cells.pawns, cells.hidden, touched, self._agreed, self._baseline)
        costs[:, -1] *= th.IN_CENTRE if self._has_centre else 1
        self._weighed, self._player_costs = weighed, {}
        self._costs = costs.tolist()
        self._if_empty: list[float] = costs[..., 0].sum(1).tolist()
        self._open: list[list[bool]] = (touched | cells.hidden).tolist()
        visible = np.where(cells.hidden, 0, cells.pawns).tolist()
        self._occupied = [[(step, seen) for step, seen in enumerate(own) if seen > th.PLAIN_PAWN] for own in visible]


def _counts(pawns: Pawns, steps: int) -> NDArray[np.int64]:
    return np.array([np.bincount(own, minlength=steps) for own in pawns])


def _costs(*by_cell: NDArray[np.generic]) -> NDArray[np.float64]:
    seen, hidden, touched, agreed, baseline = (np.asarray(one)[..., None] for one in by_cell)
    count = np.arange(PAWNS + 1)
    extra, missing = (seen - count).clip(0), (count - seen).clip(0)
    first_missing = (np.minimum(count, 1) - seen).clip(0)
    misfit = th.EXTRA_PAWN * extra + th.HUDDLED_PAWN * (missing - first_missing)
    misfit += np.where(touched & (count > agreed), th.UNRECOGNISED_PAWN, th.MISSING_PAWN) * first_missing
    beside_the_board = (agreed - baseline).clip(0)
    in_yard = th.EXTRA_IN_YARD * extra + th.MISSING_FROM_YARD * (missing - beside_the_board).clip(0)
    otherwise = misfit + th.UNTOUCHED * ~touched
    misfit[:, YARD] = otherwise[:, YARD] = in_yard[:, YARD]
    as_agreed = np.minimum(misfit, th.EXTRA_PAWN * abs(seen - baseline))
    is_agreed = count == agreed
    has_arrived = seen - baseline > th.PLAIN_PAWN
    has_arrived[:, YARD] = False
    if_hidden = np.where(has_arrived, th.GONE_AGAIN * (count <= agreed), th.HIDDEN * ~is_agreed)
    return np.asarray(np.where(hidden, if_hidden, np.where(is_agreed, as_agreed, otherwise)))
