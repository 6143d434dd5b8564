"""From a few marks on a photo to a whole board. One seat's share is marked, and the others follow by symmetry."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from companion.boards.boardfile import LARGEST_LOOK, Colours, Name, check_cells
from companion.boards.layouts import KnownBoard, Look, all_round
from companion.boards.overlay import Circle, circles
from companion.files import Cause, Unusable
from companion.files.jsonl import check_format, tidied
from companion.files.matchfile import well_formed
from companion.files.pictures import Photo
from companion.files.shapes import shaped
from companion.rules.board import FEWEST_SEATS, MOST_SEATS, PAWNS, Board
from vision.layout import Placement
from vision.picture import Array, brightened, gaps, project, rotation, zoom

FORMAT = 1
_LOOK_CELL = 40  # pixels
_PAWNS_APART = 1.1  # cell widths, in a yard
_MOST_LANE_CELLS = 20
_UNLIKE = 0.15  # the share by which a gap between cells is plainly not the usual one
_NOTICEABLE = 0.5  # of a gap
_LEAST_TURN = 100  # square pixels, between two sides of the polygon of starts
_Along = Annotated[float, Field(ge=0, le=100_000)]
_Pixel = tuple[_Along, _Along]


class Marks(BaseModel):
    """Places are in the photo's pixels. docs/board-file.md describes each field."""

    model_config = ConfigDict(extra="forbid")

    format: int = FORMAT
    name: Name | None = None
    starts: list[_Pixel] = Field(min_length=FEWEST_SEATS, max_length=MOST_SEATS)
    middle: _Pixel | None = None
    bends: list[_Pixel] = Field([], max_length=49)
    quarter: int = Field(ge=5, le=50)
    lane: list[_Pixel] = Field([], max_length=_MOST_LANE_CELLS)
    lane_cells: int | None = Field(None, ge=2, le=_MOST_LANE_CELLS)
    goal: Literal["lane", "centre"] = "lane"
    yards: list[_Pixel] = Field([], max_length=MOST_SEATS)
    pawns: int = Field(PAWNS, ge=PAWNS, le=16)
    colours: Colours | None = None


def parse_marks(fields: dict[str, Any]) -> Marks:
    fields = tidied(fields)
    check_format(fields.get("format", FORMAT), FORMAT, "file of marks")
    return shaped(Marks, fields)


@dataclass(frozen=True)
class Sketch:
    """What has been marked so far, in the board's plane, with neighbouring cells 1 apart."""

    to_photo: Array
    seats: int
    track: Array
    lane: Array
    yards: Array
    """Those that were marked, clockwise from the first seat's."""

    @classmethod
    def of(cls, marks: Marks) -> "Sketch":
        to_photo = _perspective(np.array(marks.starts), marks.middle)
        bends, lane, yards = (_in_plane(to_photo, pixels) for pixels in (marks.bends, marks.lane, marks.yards))
        first, second, *_ = _polygon(seats := len(marks.starts))
        track = _filled(np.vstack([first, bends, second]), marks.quarter + 1)
        cell = float(np.median(_strides(track)))
        if len(lane) > 1:
            lane = _filled(lane, marks.lane_cells or min(round(_strides(lane).sum() / cell) + 1, _MOST_LANE_CELLS))
        # As on the built-in boards, the first seat's lane comes in from the left.
        angle = np.pi - np.arctan2(*lane[0, ::-1]) if len(lane) else 0
        upright = rotation(angle) @ zoom(1 / cell)
        parts = (project(upright, part) for part in (track[:-1], lane, yards))
        return cls(to_photo @ np.linalg.inv(upright), seats, *parts)

    @property
    def all_yards(self) -> Array:
        """A yard that was not marked is the first one, turned."""
        return np.vstack([self.yards, all_round(self.yards[:1], self.seats)[len(self.yards) :].reshape(-1, 2)])

    def circles(self) -> list[Circle]:
        parts = all_round(self.track, self.seats), all_round(self.lane, self.seats), self.all_yards[:, None]
        return circles(lambda places: project(self.to_photo, places), *parts)


def _polygon(seats: int) -> Array:
    return all_round([(-1, -1)], seats)[:, 0]


def _perspective(starts: Array, middle: _Pixel | None) -> Array:
    """However the board is printed, its start cells are the corners of a regular polygon. Three need its middle too."""
    sides = np.roll(starts, -1, 0) - starts
    (x, y), (next_x, next_y) = sides.T, np.roll(sides, -1, 0).T
    turns = np.arctan2(crosses := x * next_y - y * next_x, x * next_x + y * next_y)
    if crosses.min() < _LEAST_TURN or round(turns.sum() / (2 * np.pi)) != 1:
        raise Unusable(Cause("cause.starts_clockwise"))
    places = _polygon(len(starts))
    if len(starts) == FEWEST_SEATS:
        if middle is None or cv2.pointPolygonTest(starts.astype(np.float32), middle, False) <= 0:
            raise Unusable(Cause("cause.middle_wanted"))
        places, starts = np.vstack([places, (0, 0)]), np.vstack([starts, middle])
    return np.asarray(cv2.findHomography(places, starts)[0])


def _in_plane(to_photo: Array, pixels: list[_Pixel]) -> Array:
    with np.errstate(all="ignore"):
        places = project(np.linalg.inv(to_photo), pixels)
    if not (abs(places) < 10).all():
        raise Unusable(Cause("cause.mark_off_board"))
    return places


def _strides(places: Array) -> Array:
    return np.asarray(np.hypot(*np.diff(places, axis=0).T))


def _filled(marked: Array, cells: int) -> Array:
    """So many cells along the marks, with one on each mark."""
    marked = marked[np.append(True, _strides(marked) > 0.04)]  # a cell that was marked twice
    if not 2 <= len(marked) <= cells:
        raise Unusable(Cause("cause.cells_and_marks", cells=cells, marks=len(marked)))
    shares = _shared_out(cells - 1, _strides(marked))
    runs = (np.linspace(*run, endpoint=False) for run in zip(marked, marked[1:], shares, strict=False))
    return np.vstack([*runs, marked[-1]])


def _shared_out(steps: int, lengths: Array) -> Array:
    """The steps in each straight run. Cells never overlap, so the least gap is made widest.

    One step goes to another run if more gaps are then alike, as where an arm's tip is spaced wider.
    """
    widest, one_more = np.ones(len(lengths), int), np.eye(len(lengths), dtype=int)
    for _ in range(steps - len(lengths)):
        widest[(lengths / (widest + 1)).argmax()] += 1
    ways = [widest + gained - lost for gained in one_more for lost in one_more[widest > 1]]
    best = min([widest, *ways], key=lambda way: _unevenness(lengths, way))
    return best if _unevenness(lengths, best) < _unevenness(lengths, widest) - _NOTICEABLE else widest


def _unevenness(lengths: Array, shares: Array) -> float:
    """About how many gaps differ from the usual one."""
    strides = np.log(np.repeat(lengths / shares, shares))
    return float((abs(strides - np.median(strides)) / _UNLIKE).clip(0, 1).sum())


def teach(photo: Photo, marks: Marks) -> KnownBoard:
    """Raises `Unusable` if the marks make no board."""
    for field, is_there in (("name", marks.name), ("lane", len(marks.lane) > 1), ("yards", marks.yards)):
        if not is_there:
            english = f'"{field}" is missing' + (", or has only one end" if field == "lane" else "")
            raise Unusable(Cause("cause.marks_missing", english))
    if (np.array(marks.starts + marks.bends + marks.lane) > np.multiply(photo.pixels.shape[1::-1], photo.scale)).any():
        raise Unusable(Cause("cause.mark_off_photo"))
    sketch = Sketch.of(marks)
    with well_formed():
        board = Board.from_geometry(str(marks.name), _geometry(sketch, marks))
    yards = tuple((x, y) for x, y in sketch.all_yards.round(2).tolist()) if len(sketch.yards) > 1 else ()
    known = KnownBoard(board, None, yards, tuple(marks.colours or ()))
    check_cells(known)
    cell = min(_LOOK_CELL, LARGEST_LOOK / 2 / known.extent)
    flat, _ = Placement(known.layout, zoom(1 / photo.scale) @ sketch.to_photo).flat(photo.pixels, cell)
    return replace(known, look=Look(brightened(flat), round(len(flat) / 2 / cell, 3)))


def _geometry(sketch: Sketch, marks: Marks) -> dict[str, Any]:
    lane, quarter = sketch.lane, len(sketch.track)
    if marks.goal == "centre":
        lane, goal = lane, lane[-1:] * max(0, 1 - 1 / max(np.hypot(*lane[-1]), 1))
    elif len(lane) < PAWNS:
        raise Unusable(Cause("cause.lane_length", needed=PAWNS, cells=len(lane)))
    else:
        lane, goal = lane[:-PAWNS], lane[-PAWNS:]
    # A pawn turns in from the cell that the lane points back to.
    behind = 2 * sketch.lane[:1] - sketch.lane[1:2]
    turn_in = int(gaps(behind, all_round(sketch.track, sketch.seats).reshape(-1, 2)).argmin())
    if turn_in < (sketch.seats - 1) * quarter:
        raise Unusable(Cause("cause.wrong_lane"))
    angles = np.pi / 4 + np.arange(marks.pawns) * 2 * np.pi / marks.pawns
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * _PAWNS_APART / 2 / np.sin(np.pi / marks.pawns)
    parts = {"track": sketch.track, "lane": lane, "goal": goal, "yard": sketch.yards[0] + ring}
    cells = {part: (places.round(2) + 0.0).tolist() for part, places in parts.items()}
    return {**cells, "track_steps": turn_in + 1, "seats": sketch.seats}
