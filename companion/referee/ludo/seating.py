"""Which player sits at which of the camera's corners."""

from collections.abc import Callable, Sequence
from itertools import permutations

from companion.observations.camera import Look
from companion.referee.ludo import thresholds as th
from companion.rules.board import PAWNS


def pawns_of(look: Look, corner: int) -> float:
    return sum(count for owner, _, count in look.pawns if owner == corner)


def _misfit(look: Look, colours: Sequence[str]) -> Callable[[Sequence[int]], float]:
    """How badly these colours fit each choice of corners."""
    played = [th.PER_PAWN * min(pawns_of(look, corner), PAWNS) for corner in range(len(look.colours))]
    return lambda corners: sum(
        look.colours[corner].get(colour, th.UNKNOWN_COLOUR) - played[corner]
        for colour, corner in zip(colours, corners, strict=True)
    )


def corners_of(look: Look, colours: Sequence[str]) -> tuple[int, ...]:
    """The corner of each colour."""
    return min(permutations(range(len(look.colours)), len(colours)), key=_misfit(look, colours))


def corners_as_seated(look: Look, colours: Sequence[str], seats: Sequence[int]) -> tuple[int, ...] | None:
    """The same for players whose seats are known, or None if the table plainly has them in another order."""
    corners = len(look.colours)
    turns = [tuple((seat + turn) % corners for seat in seats) for turn in range(corners)]
    best = min(turns, key=(misfit := _misfit(look, colours)))
    return best if misfit(best) - misfit(corners_of(look, colours)) < th.TRUST_IN_SEATS else None
