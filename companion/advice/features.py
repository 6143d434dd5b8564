"""What the network is told of a position: each player's race, dangers and prey, in terms that fit any board."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from companion.rules import Board, LudoState
from companion.rules.board import PAWNS
from companion.rules.ludo.moves import SIX, START, YARD, Setup

Floats = NDArray[np.float32]

USUAL_WAY = 50
"""Steps from the yard to the goal on a usual board, which is the unit of distance."""
ENTERING = 20
"""The steps that a pawn could walk while it waits for a six."""
LAST_STEPS = 12
"""So near the end, it matters exactly where each pawn stands."""
NEAR, FAR = 6, 18
"""Gaps in steps over which a pursuer's threat fades."""


class Course:
    """A board and its rules, tabulated for the players who are still in the race."""

    def __init__(self, setup: Setup, racing: tuple[int, ...]) -> None:
        board = setup.board
        self.racing, self._last_step = racing, board.last_step
        seats, steps = [setup.seats[player] for player in racing], range(board.last_step + 1)
        cells = [board.track_cell(seat, step) for seat in seats for step in steps]
        self._first_place = len(steps) * np.arange(len(racing))[:, None]
        self._exposed = np.array([cell is not None and cell not in setup.safe_cells for cell in cells], np.float32)
        self._gaps, self._threats = _gaps(board, cells), _threats(board)
        self._by_step = _by_step(board)
        self._rules = _rules(setup, len(racing))

    def features(self, states: Sequence[LudoState]) -> Floats:
        """By position, racing player and feature. Each position awaits a roll."""
        steps = np.array([state.pawns for state in states])[:, self.racing]
        positions, players, pawns = steps.shape
        turns = np.array([(self.racing.index(state.turn), state.sixes, state.tries) for state in states])
        wait = (np.arange(players) - turns[:, :1]) % players
        in_turn = wait == 0

        same = steps[..., 1:] == steps[..., :-1]
        paired = np.zeros(steps.shape, bool)
        paired[..., 1:] = same
        queueing = paired & (steps == YARD)  # only one at a time can enter
        paired[..., :-1] |= same

        own, places = self._by_step[steps], steps + self._first_place
        progress, to_go = own[..., 0], own[..., 1].sum(-1)
        exposed = self._exposed[places] * ~paired
        hunters = np.where(queueing, self._last_step, steps) + self._first_place
        gaps = self._gaps[places.reshape(positions, -1, 1), hunters.reshape(positions, 1, -1)]
        threats = self._threats.take(gaps, axis=0)  # by position, prey, hunter and kind

        at_stake = exposed * progress
        danger = np.einsum("bphk->bpk", threats).reshape(*steps.shape, -1)
        prey = (at_stake.reshape(positions, 1, -1) @ threats.reshape(*gaps.shape[:2], -1)).reshape(danger.shape)
        at_once = threats[..., 0] @ np.repeat(in_turn, pawns, 1).astype(np.float32)[..., None]
        stakes = np.stack([exposed, at_stake, at_stake * progress, self._exposed[places] * paired], -2)

        each = np.zeros((positions, players, PAWNS, 8), np.float32)
        each[:, :, :pawns, :4] = own[..., 1:5]
        each[:, :, :pawns, 4:7] = danger[..., :3] * exposed[..., None]
        each[:, :, :pawns, 7] = prey[..., 1]
        rivals_to_go = (to_go.sum(1, keepdims=True) - to_go) / (players - 1)
        singles = (
            (rivals_to_go - to_go) / np.sqrt(rivals_to_go + to_go),
            np.sqrt(to_go),
            (at_once.reshape(steps.shape) * at_stake).sum(-1),
            in_turn,
            wait / players,
            in_turn * (turns[:, 1:2] == 2),
            in_turn * turns[:, 2:] / 2,
        )
        parts = (
            each,
            np.einsum("bpkf->bpf", own),
            stakes @ danger / 2,
            np.einsum("bpkf->bpf", prey) / 2,
            np.stack(singles, -1),
            np.broadcast_to(self._rules, (positions, players, len(self._rules))),
        )
        return np.concatenate([part.reshape(positions, players, -1) for part in parts], -1, dtype=np.float32)


_course = lru_cache(maxsize=8)(Course)


def course(state: LudoState) -> Course:
    return _course(state.setup, tuple(state.playing))


def _by_step(board: Board) -> Floats:
    """What is true of a pawn whatever the others do."""
    step = np.arange(board.last_step + 1)
    on_track = (step >= START) & (step <= board.track_steps)
    columns = (
        np.minimum(step / board.first_goal, 1),
        (np.maximum(board.first_goal - step, 0) + ENTERING * (step == YARD) + SIX * (step < board.first_goal))
        / USUAL_WAY,
        step == YARD,
        step > board.track_steps,
        on_track * np.exp((step - board.track_steps) / NEAR),
        step == START,
        step >= board.first_goal,
        (step / board.last_step) ** 2,
        *(step == board.last_step - short for short in range(LAST_STEPS)),
    )
    return np.stack(columns, -1, dtype=np.float32)


def _gaps(board: Board, cells: list[int | None]) -> NDArray[np.int16]:
    """By the places of prey and hunter, the row of `_threats`: the steps between them, or 0 if it is out of reach."""
    player, step = np.divmod(np.arange(len(cells)), board.last_step + 1)
    cell = np.array([-1 if one is None else one for one in cells])
    starts = cell[step == START]
    theirs = START + (cell[:, None] - starts[player]) % board.track_cells
    reached = (cell[:, None] >= 0) & (player[:, None] != player) & (step < theirs) & (theirs <= board.track_steps)
    gaps: NDArray[np.int16] = (reached * (theirs - step + board.track_steps * (step == YARD))).astype(np.int16)
    return gaps


def _threats(board: Board) -> Floats:
    """Kinds of threat: first from a hunter on the track by its gap, then from one in the yard by its step."""
    gap = np.arange(1, board.track_steps + 1)
    none = np.zeros(len(gap))

    def hit(pips: NDArray[np.int64]) -> NDArray[np.float64]:
        """The odds of a hit in one turn, against those of a single face."""
        return np.power(1 / SIX, (pips - 1) // SIX)

    walking = (hit(gap), np.exp(-gap / NEAR), np.exp(-gap / FAR), none + 1 / 2, none, none)
    entering = (hit(gap + SIX - START), none, none, none, np.exp(-gap / NEAR), np.exp(-gap / FAR))
    return np.concatenate([np.zeros((1, len(walking))), np.stack(walking, -1), np.stack(entering, -1)], dtype="f")


def _rules(setup: Setup, players: int) -> Floats:
    board, switches = setup.board, setup.switches
    facts = (
        np.log(board.first_goal / USUAL_WAY),
        board.has_centre,
        2 / players,
        switches.share_cells,
        switches.pair_stops == "passing",
        switches.pair_stops == "capturing",
        switches.must_enter,
        switches.third_six_ends_turn,
        switches.safe_cells,
        switches.bonus_roll,
        switches.three_tries,
        switches.must_capture,
        switches.pair_stops_owner,
        switches.no_goal_jumping and not board.has_centre,
    )
    return np.array(facts, np.float32)
