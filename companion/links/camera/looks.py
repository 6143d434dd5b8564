"""Turns what `vision` reads into the referee's observations, and the referee's feedback into labels for `vision`."""

from collections.abc import Iterable

import numpy as np

from companion.observations.camera import Look, Throw
from companion.observations.feedback import TruePosition
from vision.layout import Placement
from vision.logged import Logged
from vision.picture import Array
from vision.table import Reading

_LATELY = 3.0  # seconds for which a touch is reported; a referee that skips looks is never that far behind
_TRACE = 0.05  # of a pawn


def look_of(reading: Reading, board: str) -> Look:
    """The numbers are rounded, so that recordings are small."""
    return Look(
        reading.t,
        board,
        steps=reading.pawns.shape[1],
        pawns=_listed(reading.pawns, reading.pawns >= _TRACE, digits=2),
        hidden=tuple((corner, step) for corner, step in np.argwhere(reading.hidden).tolist()),
        touched=_listed(reading.touched_at, reading.touched_at > reading.t - _LATELY, digits=3),
        colours=reading.colours,
        throws=tuple(
            Throw(
                one.number,
                tuple(round(chance, 5) for chance in one.chances),
                round(float(one.thrown), 2),
                round(one.after, 3),
                one.t,
                one.until,
            )
            for one in reading.throws
        ),
        rest=round(reading.rest, 3),
        resumed=reading.resumed,
    )


def logged_on(placement: Placement | None, feedback: Iterable[object]) -> Logged | None:
    """Feedback comes late, so it may be about a board that has since been put away."""
    positions = (one for one in feedback if isinstance(one, TruePosition))
    return next(
        (Logged(one.pawns, one.t) for one in positions if placement and one.board == placement.layout.name), None
    )


def _listed(values: Array, chosen: Array, digits: int) -> tuple[tuple[int, int, float], ...]:
    corners, steps = np.nonzero(chosen)
    return tuple(zip(corners.tolist(), steps.tolist(), values[chosen].round(digits).tolist(), strict=True))
