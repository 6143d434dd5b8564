"""Invents a ludo board's print."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.boards.layouts import KnownBoard, all_round
from companion.rules.board import SEATS, Board, Point, turned
from tools.vision import paints
from tools.vision.paints import Rng
from vision.colours import NAMED, USUAL, Colour
from vision.picture import Array

UNIT = 40  # pixels to a cell
_FINE = 4  # bits of sub-pixel precision when drawing


@dataclass(frozen=True)
class Print:
    board: Board
    picture: Array
    names: list[str]
    """Each seat's colour."""
    inks: list[Colour]

    @property
    def reach(self) -> float:
        return float(len(self.picture) / UNIT / 2)


@dataclass(frozen=True)
class _Inset:
    """Coloured cells printed as a disc on a plain cell."""

    share: float
    rim: Colour
    glow: float
    paper: Colour


class Pen:
    """Draws in cell widths about the middle of a picture."""

    def __init__(self, rng: Rng, picture: Array) -> None:
        self.rng, self.picture = rng, picture
        dark = rng.random() < 0.75
        self.ink = paints.mix((10, 10, 10), paints.any_colour(rng), rng.random() * 0.4) if dark else paints.pale(rng)
        self.width = int(rng.choice([1, 1, 1, 1, 2, 2, 3]))

    def pixels(self, points: Array) -> Array:
        return np.asarray(points * UNIT + (len(self.picture) - 1) / 2)

    def shape(self, points: Array, fill: Colour | None, outline: bool = True) -> None:
        fine = (self.pixels(points) * (1 << _FINE)).astype(np.int32)
        if fill is not None:
            cv2.fillPoly(self.picture, [fine], fill, cv2.LINE_AA, _FINE)
        if outline:
            cv2.polylines(self.picture, [fine], True, self.ink, self.width, cv2.LINE_AA, _FINE)

    def tile(self, at: Point, size: float, squareness: float, fill: Colour | None, outline: bool = True) -> None:
        """From a disc (0) to a square (1)."""
        angles = np.linspace(0, 2 * np.pi, 32, endpoint=False) + np.pi / 32
        ring = np.stack([np.cos(angles), np.sin(angles)], 1)
        self.shape(np.add(at, size / 2 * (squareness * np.sign(ring) + (1 - squareness) * ring)), fill, outline)

    def disc(self, at: Point, size: float, ink: Colour, rim: Colour, glow: float) -> None:
        """A spot of colour that fades to its rim: the print that looks most like a pawn from above."""
        for share in (1, 0.9, 0.8, 0.68, 0.55) if glow else (1,):
            self.tile(at, size * share, 0, paints.mix(ink, rim, glow * (share - 0.55) / 0.45), outline=False)

    def mark(self, at: Point, kind: int, colour: Colour) -> None:
        """A letter, star, arrow, dot or little picture inside a cell."""
        rng = self.rng
        if kind == 0:
            x, y = self.pixels(np.array(at)).astype(int)
            paints.word(rng, self.picture, (int(x), int(y)), UNIT * rng.uniform(0.3, 0.55), colour, 1)
        elif kind == 1:
            angles = np.arange(10) * np.pi / 5 + rng.random()
            star = np.stack([np.cos(angles), np.sin(angles)], 1) * np.tile([0.38, 0.16], 5)[:, None]
            self.shape(star + at, colour if rng.random() < 0.5 else None)
        elif kind == 2:
            arrow = [(-0.35, -0.04), (0.1, -0.04), (0.1, -0.16), (0.38, 0), (0.1, 0.16), (0.1, 0.04), (-0.35, 0.04)]
            seat = int(rng.integers(SEATS))
            self.shape(np.add([turned(point, seat) for point in arrow], at), colour, outline=False)
        elif kind == 3:
            self.tile(at, rng.uniform(0.3, 0.8), 0, colour, rng.random() < 0.5)
        else:
            self.tile(at, 0.8, rng.choice([0, 1]), colour, rng.random() < 0.5)
            blot = paints.pale(rng)
            for _ in range(rng.integers(1, 5)):
                x, y = rng.uniform(-0.22, 0.22, 2) + at
                self.tile((x, y), rng.uniform(0.12, 0.3), rng.random(), blot, outline=False)


def invent(rng: Rng, board: Board) -> Print:
    """Any order of colours, round or square cells, plain or illustrated, dark or light."""
    gridded = board.has_centre
    if board.seats == SEATS:  # between more arms the yards have no room to vary
        middle = board.point(0, 0)[0] + (0 if gridded else rng.uniform(-0.3, 0.5))
        apart = rng.uniform(1.4, 2.3) if gridded else rng.uniform(0.95, 1.4)
        near = (middle - apart / 2, middle + apart / 2)
        board = replace(board, yard=tuple((x, y) for y in near for x in near))
    names = [str(name) for name in rng.permutation(list(NAMED)[: max(board.seats, len(USUAL))])[: board.seats]]
    rare = [name for name in NAMED if name not in names]
    odds = np.array([{"black": 0.32, "purple": 0.28}.get(name, 0.08) for name in rare])
    for seat, name in enumerate(rng.choice(rare, rng.choice([0, 0, 1, 1, 2]), False, odds / odds.sum())):
        names[seat] = str(name)
    fade, wash = rng.random() ** 2 * 0.45, (255, 255, 255) if rng.random() < 0.8 else paints.any_colour(rng)
    inks = [paints.mix(paints.named(rng, name), wash, fade) for name in names]

    reach = np.abs(all_round(board.track + board.yard, board.seats)).max() + 0.5 + rng.uniform(0.1, 1.3)
    side = int(2 * reach * UNIT)
    pen = Pen(rng, paints.surface(rng, (side, side), UNIT))
    squareness = float(rng.choice([0, 0.6, 1], p=[0.1, 0.08, 0.82] if gridded else [0.7, 0.08, 0.22]))
    squareness *= board.seats == SEATS
    _frame(pen, reach)
    blank = pen.picture.copy()
    paper = (paints.pale, paints.wood, paints.any_colour)[rng.choice(3, p=[0.66, 0.22, 0.12])](rng)
    inset = None
    if rng.random() < (0.12 if gridded else 0.55):
        rim = (10, 10, 10) if rng.random() < 0.7 else paints.pale(rng)
        inset = _Inset(rng.uniform(0.6, 0.88), rim, rng.uniform(0.05, 0.45) * (rng.random() < 0.6), paper)
    _yards(pen, board, inks, inset)
    _cells(pen, board, inks, squareness, paper, inset)
    if rng.random() < 0.4:  # the fold
        cv2.line(pen.picture, (0, side // 2), (side, side // 2), paints.mix(pen.ink, (128, 128, 128), rng.random()))
    picture = pen.picture
    if rng.random() < 0.35:  # a dark, stained ground round bright cells
        ground = (pen.picture == blank).all(2, keepdims=True)
        stain = np.exp(rng.uniform(-1.2, -0.3) + 0.3 * paints.clouds(rng, (side, side), 4, 4))
        picture = np.where(ground, (blank * stain).clip(0, 255), picture).astype(np.uint8)
    if rng.random() < 0.3:
        picture = (picture * paints.grain(rng, (side, side))).clip(0, 255).astype(np.uint8)
    return Print(board, picture, names, inks)


def _frame(pen: Pen, reach: float) -> None:
    rng, side = pen.rng, len(pen.picture)
    cv2.rectangle(pen.picture, (0, 0), (side, side), paints.any_colour(rng), int(rng.integers(1, 24)))
    if rng.random() < 0.6:
        pen.tile((0, 0), 2 * reach - rng.uniform(0.5, 0.9), 1, None)
    for _ in range(rng.integers(0, 8)):
        x, y = map(int, rng.integers(0, side, 2))
        paints.word(rng, pen.picture, (x, y), UNIT * rng.uniform(0.3, 0.9), pen.ink, int(rng.integers(3, 8)))
        pen.picture[:] = cv2.rotate(pen.picture, cv2.ROTATE_90_CLOCKWISE)


def _yards(pen: Pen, board: Board, inks: list[Colour], inset: _Inset | None) -> None:
    rng, gridded = pen.rng, board.has_centre
    block, inner, hollow = rng.random() < (0.85 if gridded else 0.25), rng.random() < 0.6, rng.random() < 0.25
    shapes, paper = rng.choice([0, 0.7, 1, 1], 2), paints.pale(rng)
    spot, spot_shape = rng.uniform(0.8, 1.35 if gridded else 1), rng.choice([0, 0, 0, 1])
    room, shapes = (1, shapes) if board.seats == SEATS else (0.85, (0, 0))
    for seat, ink in enumerate(inks):
        if block:
            pen.tile(board.point(seat, 0), 6 if gridded else 3 * room, shapes[0], ink)
        if block and inner:
            pen.tile(board.point(seat, 0), 4.2 if gridded else 2.6 * room, shapes[1], paper)
        for point in board.yard:
            pen.tile(board.turned(point, seat), spot, spot_shape, inset.paper if inset else paper if hollow else ink)
            if inset:
                pen.disc(board.turned(point, seat), spot * inset.share, ink, inset.rim, inset.glow)


def _cells(pen: Pen, board: Board, inks: list[Colour], squareness: float, paper: Colour, inset: _Inset | None) -> None:
    rng = pen.rng
    size = 1 if squareness == 1 and rng.random() < 0.85 else rng.uniform(0.72, 0.98)
    outlined = size == 1 or rng.random() < 0.85
    lane_size = size if size == 1 or rng.random() < 0.5 else size * rng.uniform(0.75, 1)
    mark, lane_marks, marks = int(rng.integers(5)), rng.random() < 0.3, rng.random() ** 3 * 0.4
    knots = 0.4 * (rng.random() < 0.15)
    track = [board.turned(point, seat) for seat in range(board.seats) for point in board.track]
    if size < 1 and rng.random() < 0.5:
        pen.shape(np.array(track, float), None)
    for point in track:
        pen.tile(point, size, squareness, paints.mix(paper, pen.ink, rng.random() * 0.08), outlined)
        if rng.random() < marks:
            pen.mark(point, int(rng.integers(5)), pen.ink if rng.random() < 0.4 else paints.any_colour(rng))
        if rng.random() < knots:
            x, y = rng.normal(0, 0.12, 2) + point
            pen.disc((x, y), rng.uniform(0.2, 0.6), paints.mix(paper, pen.ink, rng.uniform(0.1, 0.5)), paper, 1)
    coloured_steps = KnownBoard(board).layout.coloured_steps
    for seat, ink in enumerate(inks):
        start, lane = board.point(seat, 1), board.lane + (board.goal if len(board.goal) > 1 else ())
        coloured = [board.point(seat, step) for step in coloured_steps]
        for point in (*coloured, *(board.turned(point, seat) for point in lane)):
            full = size if point == start else lane_size
            pen.tile(point, full, squareness, paper if inset else ink, outlined)
            if inset:
                pen.disc(point, full * inset.share, ink, inset.rim, inset.glow)
            if lane_marks or (point == start and rng.random() < 0.6):
                pen.mark(point, mark if lane_marks else int(rng.integers(3)), pen.ink)
        if len(board.goal) == 1:
            pen.shape(np.array([board.turned(point, seat) for point in ((0, 0), (-1.5, -1.5), (-1.5, 1.5))]), ink)
            if lane_marks:
                pen.mark(board.turned((-1, 0), seat), 0, pen.ink)
