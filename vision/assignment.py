"""Decides which detections are pawns, and whose, by what is known of a set: a colour is there in full or not at all."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from vision import thresholds as th
from vision.colours import Palette, is_bleached, looks
from vision.layout import Layout
from vision.pawns import Pawns, steps, twins_of
from vision.picture import Array, gaps

NOBODY = -1
IN_A_MATCH = 4  # pawns to a seat, however many its yard has room for
_MOST_DETECTIONS = 2  # times the pawns in a set


def shortfalls(layout: Layout, all_in_view: bool, earlier: Sequence[int] = (), played: Collection[int] = ()) -> Array:
    """By seat, the cost of each count of pawns. A full set is free, as is its `earlier` count, or at first none.

    Where a seat was short earlier, or none was full, waiting pawns may be kept beside the board, and come one by one.
    One that had none was short only if it is `played`.
    """
    is_first, earlier = not earlier, earlier or [IN_A_MATCH] * layout.seats

    def costs(before: int, is_played: bool) -> Iterator[float]:
        has_pawns = is_played or before > 0
        are_beside = (has_pawns and before < IN_A_MATCH) or max(earlier) < IN_A_MATCH
        first, further = th.MISSING if all_in_view and not are_beside else th.MISSING_OUT_OF_SIGHT
        free = (0 if is_first else before, before, IN_A_MATCH, layout.pawns)
        for count in range(layout.pawns + 1):
            if are_beside and count > before and (has_pawns or count < IN_A_MATCH):
                yield th.ARRIVED * is_played + th.ARRIVED_TOGETHER * (count - before - 1)
            else:
                missing = min(usual for usual in free if usual >= count) - count
                yield first + further * (missing - 1) if missing else 0

    return np.array([list(costs(before, seat in played)) for seat, before in enumerate(earlier)])


def among_twins(pawns: Pawns, layout: Layout) -> Array:
    """A gain by detection. The model takes what repeats from seat to seat for print, so it underrates such a pawn."""
    plain = pawns.places[(pawns.heights > th.PLAIN_TWIN) & ~pawns.on_top]
    return np.asarray(th.PER_TWIN * np.minimum(twins_of(pawns.places, plain, layout), 3) * ~pawns.on_top)[:, None]


def owners(
    pawns: Pawns, layout: Layout, palette: Palette, costs: Array, prior: Array | float = 0, *, in_play: bool = False
) -> Array:
    """Each detection's seat, or `NOBODY`. `costs` are `shortfalls`, and `prior` is a gain by detection and seat.

    Once a table is `in_play`, the prior keeps its print off the cells, and a lone pawn on one is surer than a crowd.
    """
    gains = prior + th.PER_HEIGHT * (pawns.heights[:, None] - th.EVEN_SUMMIT) - _off_colour(pawns, palette)
    on = steps(layout, pawns.places)
    gains += 2 * np.log(on.sum(2) + 1e-6) - th.STACKED * pawns.on_top[:, None]
    if in_play:
        gains[(gains > 0) & ((on[..., 0] > 0) | _is_second_on_its_cell(pawns, on)[:, None])] *= th.EASILY_MISCOUNTED
    likely = np.argsort(-gains.max(1))[: _MOST_DETECTIONS * len(costs) * layout.pawns]
    seats = np.full(len(gains), NOBODY)
    seats[likely] = share_out(gains[likely], costs)
    return seats


def _is_second_on_its_cell(pawns: Pawns, on: Array) -> Array:
    is_on = (on > th.PLAIN_PAWN).reshape(len(on), np.prod(on.shape[1:]))
    return np.asarray(pawns.on_top | ((is_on @ is_on.T) & (pawns.heights > pawns.heights[:, None])).any(1))


def _off_colour(pawns: Pawns, palette: Palette) -> Array:
    """An odd colour may be anyone's, but one that is plainly another player's is not."""
    strangeness = palette.strangeness(pawns.colours)
    nearest = strangeness.min(1, keepdims=True)
    costs = th.OFF_COLOUR * np.log1p(strangeness**2) + th.OTHER_COLOUR * (strangeness - nearest - 1).clip(0) * (
        nearest < 1.5
    )
    may_mislead = is_bleached(pawns.colours) | _may_be_behind_another(pawns)
    return np.asarray(np.where(may_mislead[:, None], np.minimum(costs, th.MISLEADING_COLOUR), costs))


def _may_be_behind_another(pawns: Pawns) -> Array:
    """A foot that a neighbour's head covers is read in the neighbour's colour."""
    apart, tints = gaps(pawns.places, pawns.places), looks(pawns.colours)
    is_beside = (apart > th.NEAREST_HEAD) & (apart < th.HEADS_REACH) & (pawns.heights > th.PLAIN_SUMMIT)
    return np.asarray((is_beside & (gaps(tints, tints) < th.UNLIKE_COLOURS * th.COLOUR_SPREAD)).any(1))


def share_out(gains: Array, costs: Array) -> Array:
    """The seats that gain most in all, given each detection's gain by seat, and each seat's cost by its count."""
    seats, counts = costs.shape
    best = np.full((counts,) * seats, -np.inf)  # by how many detections each seat has taken so far
    best.flat[0], choices = 0, []
    for row in gains:
        ways = np.full((seats + 1, *best.shape), -np.inf)
        ways[NOBODY] = best
        for seat, gain in enumerate(row):
            ways[seat].swapaxes(0, seat)[1:] = best.swapaxes(0, seat)[:-1] + gain
        best = ways.max(0)
        choices.append(ways.argmax(0).astype(np.int8))
    best -= sum(np.ix_(*costs))
    taken, chosen = np.array(np.unravel_index(best.argmax(), best.shape)), np.full(len(gains), NOBODY)
    for index in reversed(range(len(gains))):
        if (taker := choices[index][*taken]) < seats:
            chosen[index] = taker
            taken[taker] -= 1
    return chosen
