"""Decides which sightings are pawns, and whose, by what is known of a set: a colour is there in full or not at all."""

import numpy as np

from vision.colours import Palette, is_bleached
from vision.layout import Layout
from vision.pawns import Pawns, steps
from vision.picture import Array

NOBODY = -1
# Gains and costs are logarithms of odds.
NEW = 2.0  # for a sighting where the board looks other than it did
_EVEN, _PER_HEIGHT = 0.3, 14  # the summit at which a sighting is as likely as not, and the gain for a higher one
_MISSING, _MISSING_UNDER_A_HAND = (3.0, 1.0), (1.0, 0.3)  # for the first of a colour's pawns, and for each further one
_OFF_COLOUR = 1.8
_BLEACHED = 3.5  # glare can make a pawn of any colour look white
_MOST_SIGHTINGS = 2  # times the pawns in a set


def owners(pawns: Pawns, layout: Layout, palette: Palette, all_in_view: bool, hunch: Array | float = 0) -> Array:
    """Each sighting's seat, or `NOBODY`. `hunch` is what else speaks for each sighting being each seat's."""
    could_stand = steps(layout, pawns.places).sum(2)
    off_colour = _OFF_COLOUR * np.log1p(palette.strangeness(pawns.colours) ** 2)
    off_colour = np.minimum(off_colour, np.where(is_bleached(pawns.colours), _BLEACHED, np.inf)[:, None])
    gains = hunch + _PER_HEIGHT * (pawns.heights[:, None] - _EVEN) - off_colour + 2 * np.log(could_stand + 1e-6)
    likely = np.argsort(-gains.max(1))[: _MOST_SIGHTINGS * gains.shape[1] * layout.pawns]
    seats = np.full(len(gains), NOBODY)
    seats[likely] = share_out(gains[likely], layout.pawns, _MISSING if all_in_view else _MISSING_UNDER_A_HAND)
    return seats


def share_out(gains: Array, each: int, if_missing: tuple[float, float]) -> Array:
    """The seats that gain most in all, given each sighting's gain by seat, and `each` pawns to a seat."""
    seats = gains.shape[1]
    best = np.full((each + 1,) * seats, -np.inf)  # by how many sightings each seat has taken so far
    best.flat[0], choices = 0, []
    for row in gains:
        ways = np.full((seats + 1, *best.shape), -np.inf)
        ways[NOBODY] = best
        for seat, gain in enumerate(row):
            ways[seat].swapaxes(0, seat)[1:] = best.swapaxes(0, seat)[:-1] + gain
        best = ways.max(0)
        choices.append(ways.argmax(0).astype(np.int8))
    missing = each - np.indices(best.shape)
    best -= np.where(missing % each, if_missing[0] + if_missing[1] * (missing - 1), 0).sum(0)
    taken, chosen = np.array(np.unravel_index(best.argmax(), best.shape)), np.full(len(gains), NOBODY)
    for index in reversed(range(len(gains))):
        if (taker := choices[index][*taken]) < seats:
            chosen[index] = taker
            taken[taker] -= 1
    return chosen
