"""Ludo boards as data: one seat's share, turned about the centre for each of the others."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.rules.fields import POINT, check, list_of, optional, whole
from companion.rules.verdicts import Malformed

Point = tuple[float, float]
"""In cell widths from the board's centre; x runs right and y down."""

SEATS = 4
"""Of a usual board."""
FEWEST_SEATS, MOST_SEATS = 3, 6
PAWNS = 4
"""Of a player in a full game."""

_GEOMETRY = {
    "track": list_of(POINT, 5, 50),
    "lane": list_of(POINT, 0, 20),
    "goal": list_of(POINT, 1, PAWNS),
    "yard": list_of(POINT, 1, 16),
}


def turned(point: Point, seat: int, seats: int = SEATS) -> Point:
    """Where a point of seat 0's share of the board lies in another seat's."""
    x, y = point
    if seats != SEATS:
        cos, sin = math.cos(math.tau * seat / seats), math.sin(math.tau * seat / seats)
        return round(x * cos - y * sin, 3), round(x * sin + y * cos, 3)
    for _ in range(seat % SEATS):
        x, y = -y, x
    return x, y


@dataclass(frozen=True)
class Board:
    """The cells of seat 0, whose yard is at the top left."""

    name: str
    track: tuple[Point, ...]
    """One seat's share of the track, clockwise from the start cell."""
    track_steps: int
    """The step from which a pawn turns into its lane."""
    lane: tuple[Point, ...]
    goal: tuple[Point, ...]
    """One shared centre, or four cells to be filled."""
    yard: tuple[Point, ...]
    seats: int = SEATS

    @classmethod
    def from_geometry(cls, name: str, geometry: dict[str, Any]) -> "Board":
        """A taught board, as a header holds it."""
        check(geometry, {**_GEOMETRY, "seats": optional(whole(FEWEST_SEATS, MOST_SEATS))}, "the board's ")
        cells = {part: tuple((x, y) for x, y in geometry[part]) for part in _GEOMETRY}
        share, seats = len(cells["track"]), geometry.get("seats") or SEATS
        check(geometry, {"track_steps": whole((seats - 1) * share + 1, seats * share)}, "the board's ")
        if len(cells["goal"]) not in (1, PAWNS):
            raise Malformed(f'the board\'s "goal" must be one centre or four cells, not {len(cells["goal"])}')
        return cls(name, track_steps=geometry["track_steps"], seats=seats, **cells)

    def geometry(self) -> dict[str, Any]:
        cells = {part: [list(point) for point in getattr(self, part)] for part in _GEOMETRY}
        return {**cells, "track_steps": self.track_steps, **({} if self.seats == SEATS else {"seats": self.seats})}

    @cached_property
    def has_centre(self) -> bool:
        return len(self.goal) == 1

    @cached_property
    def track_cells(self) -> int:
        return self.seats * len(self.track)

    @cached_property
    def first_goal(self) -> int:
        return self.track_steps + len(self.lane) + 1

    @cached_property
    def last_step(self) -> int:
        return self.first_goal + len(self.goal) - 1

    def turned(self, point: Point, seat: int) -> Point:
        return turned(point, seat, self.seats)

    def track_cell(self, seat: int, step: int) -> int | None:
        """The cell under a step, counted from seat 0's start. None off the track."""
        if not 1 <= step <= self.track_steps:
            return None
        return (seat * len(self.track) + step - 1) % self.track_cells

    def point(self, seat: int, step: int) -> Point:
        """The centre of the cell under a step; for step 0, the middle of the yard."""
        if step == 0:
            xs, ys = zip(*self.yard, strict=True)
            return self.turned((sum(xs) / len(xs), sum(ys) / len(ys)), seat)
        if (cell := self.track_cell(seat, step)) is not None:
            share, index = divmod(cell, len(self.track))
            return self.turned(self.track[index], share)
        return self.turned((self.lane + self.goal)[step - self.track_steps - 1], seat)


def _row(first: int, last: int, y: int) -> tuple[Point, ...]:
    return tuple((x, y) for x in range(first, last + 1))


def _up(x: int, first: int, last: int) -> tuple[Point, ...]:
    return tuple((x, y) for y in range(first, last - 1, -1))


def _yard(middle: float, apart: float) -> tuple[Point, ...]:
    near = (middle - apart / 2, middle + apart / 2)
    return tuple((x, y) for y in near for x in near)


def _ring(cells: int, radius: float) -> tuple[Point, ...]:
    angles = (math.tau * step / cells for step in range(1, cells // SEATS + 1))
    return tuple((round(-radius * math.cos(a), 3), round(-radius * math.sin(a), 3)) for a in angles)


def _star() -> Board:
    """Arms are wider than on the cross, to leave room in the middle for six goals."""
    aside = 1.2
    corner = round(aside * math.sqrt(3), 3)
    inwards = [(round(-corner - cell, 3), -aside) for cell in (3, 2, 1, 0)]
    outwards = [*((x, aside) for x, _ in inwards[-2::-1]), (inwards[0][0], 0)]
    track = (*inwards, *(turned(point, 1, MOST_SEATS) for point in outwards))
    goal = tuple((round(x + 1, 3), 0) for x, _ in inwards)
    yard = tuple(turned((x, y - 6), -1, MOST_SEATS) for x, y in _yard(0, 1.05))
    return Board("star48", track, 48, (), goal, yard, MOST_SEATS)


_LANE, _CENTRE = _row(-6, -2, 0), ((-1, 0),)

BOARDS = {
    board.name: board
    for board in (
        Board("cross40", (*_row(-5, -1, -1), *_up(-1, -2, -5), (0, -5)), 40, (), _row(-4, -1, 0), _yard(-4.3, 1.1)),
        Board("ludo52", (*_row(-6, -2, -1), *_up(-1, -2, -7), (0, -7), (1, -7)), 51, _LANE, _CENTRE, _yard(-4.5, 2)),
        Board("ludo56", (*_row(-7, -2, -1), (-2, -2), *_up(-1, -2, -7), (0, -7)), 56, _LANE, _CENTRE, _yard(-4.5, 2)),
        Board("ring40", _ring(40, 6.5), 40, (), tuple((x - 0.4, 0) for x in range(-5, -1)), _yard(-6, 1.1)),
        Board("travel52", (*_row(-7, -2, -1), *_up(-1, -2, -7), (0, -7)), 52, _LANE, _CENTRE, _yard(-4.5, 2)),
        _star(),
    )
}
