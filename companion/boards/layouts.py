"""Hands a board's cells to `vision`, which knows no rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.rules.board import PAWNS, Board, Point, turned
from vision.layout import Layout
from vision.picture import Array

YARD_RADIUS = 1.3
"""Cell widths from the middle of a taught yard to its edge."""
_MOST_PAWNS = {3: 16, 4: 16, 5: 8, 6: 5}
"""By the number of seats. The work of sharing pawns out grows as the one to the power of the other."""
_COLOURED_TO_THE_EDGE = ("travel52",)
"""On these the lane's colour also fills the track cell that leads into it."""


@dataclass(frozen=True, eq=False)
class Look:
    """A board's print, seen square on."""

    pixels: Array
    reach: float
    """Cell widths from the middle of the picture to its edge."""


@dataclass(frozen=True, eq=False)
class KnownBoard:
    """A board's cells, and whatever else the camera has been taught about it."""

    board: Board
    look: Look | None = None
    yards: tuple[Point, ...] = ()
    """The middle of each seat's yard, for a print whose yards do not repeat from seat to seat."""
    colours: tuple[str, ...] = ()
    """Each seat's pawns, where they are not the colour of the print."""
    variant_of: str | None = None
    """The built-in board that has these cells and another start."""

    @property
    def name(self) -> str:
        return self.board.name

    @property
    def extent(self) -> float:
        """From the centre to the outer edge of the farthest cell or yard."""
        board = self.board
        cells = np.abs(all_round(board.track + board.lane + board.goal + board.yard, board.seats)).max() + 0.5
        return float(max(cells, np.abs(self.yards).max(initial=0) + YARD_RADIUS))

    @cached_property
    def layout(self) -> Layout:
        board = self.board
        steps = range(board.last_step + 1)
        paths = np.array([[board.point(seat, step) for step in steps] for seat in range(board.seats)])
        lane = board.lane if board.has_centre and board.lane else board.lane + board.goal
        if self.yards:
            paths[:, 0] = self.yards
        return Layout(
            board.name,
            track=all_round(board.track, board.seats).reshape(-1, 2),
            lanes=all_round(lane, board.seats).reshape(-1, 2),
            paths=paths,
            reach=self.look.reach if self.look else self.extent,
            pawns=min(max(PAWNS, len(board.yard)), _MOST_PAWNS[board.seats]),
            look=self.look.pixels if self.look else None,
            colours=self.colours,
            coloured_steps=(1, board.track_steps) if board.name in _COLOURED_TO_THE_EDGE else (1,),
        )


def all_round(cells: Sequence[Point] | Array, seats: int) -> Array:
    """Seat 0's cells as every seat has them: by seat, then by cell."""
    return np.array([[turned(cell, seat, seats) for cell in cells] for seat in range(seats)], float).reshape(
        seats, -1, 2
    )
