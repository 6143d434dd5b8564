"""A ludo board to print, for people who have pawns but no board."""

from __future__ import annotations

import io
import itertools
import math
from enum import StrEnum
from typing import TYPE_CHECKING

from companion.rules.board import BOARDS, Board, Point
from companion.rules.ludo.lines import COLOURS

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas


class Shape(StrEnum):
    CROSS = "cross40"
    RING = "ring40"
    STAR = "star48"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


MM = 72 / 25.4
SHEETS = {Paper.A4: (210 * MM, 297 * MM), Paper.LETTER: (612, 792)}
MARGIN = 8 * MM
"""What a home printer cannot reach."""
INK, WHITE = "#222222", "#ffffff"
PAINTS = {
    "red": "#e0392f",
    "green": "#1f9a50",
    "yellow": "#f7c21b",
    "blue": "#2f7be0",
    "black": "#6b6e75",
    "purple": "#8f4fd6",
}
"""Black is printed grey, or a black pawn could not be seen on it."""
RADIUS = 0.44
"""Of a cell. This and the other measures are in cell widths."""


def board_pdf(shape: Shape, paper: Paper) -> bytes:
    """One sheet, with the board as large as the paper allows."""
    from reportlab.pdfgen.canvas import Canvas  # slow to import, and seldom needed

    board, (width, height) = BOARDS[shape], SHEETS[paper]
    cells = [board.turned(point, seat) for seat in range(board.seats) for point in board.track + board.yard]
    reach = max(abs(x) for x, _ in cells) + RADIUS + 0.1
    scale = (width / 2 - MARGIN) / reach

    pdf = io.BytesIO()
    canvas = Canvas(pdf, pagesize=(width, height), invariant=True)
    canvas.setTitle(f"Table Companion: {shape}")
    canvas.translate(width / 2, height / 2)
    canvas.scale(scale, -scale)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    canvas.setLineWidth(0.05)
    canvas.setStrokeColor(INK)
    _draw(canvas, board)
    canvas.save()
    return pdf.getvalue()


def _draw(canvas: Canvas, board: Board) -> None:
    track = [board.turned(point, seat) for seat in range(board.seats) for point in board.track]
    canvas.lines([(*a, *b) for a, b in itertools.pairwise([*track, track[0]])])
    for point in track:
        _cell(canvas, point, WHITE)
    for seat, colour in enumerate(COLOURS[: board.seats]):
        for point in (board.track[0], *board.lane, *board.goal, *board.yard):
            _cell(canvas, board.turned(point, seat), PAINTS[colour])
        _arrow(canvas, board.point(seat, 1), board.point(seat, 2))


def _cell(canvas: Canvas, point: Point, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.circle(*point, RADIUS, fill=1)


def _arrow(canvas: Canvas, start: Point, towards: Point) -> None:
    """Shows which way to go. It is thin, so that a camera does not take it for a pawn."""
    canvas.saveState()
    canvas.translate(*start)
    canvas.rotate(math.degrees(math.atan2(towards[1] - start[1], towards[0] - start[0])))
    canvas.setLineWidth(0.035)
    canvas.lines([(-0.2, 0, 0.2, 0), (0.06, -0.13, 0.2, 0), (0.06, 0.13, 0.2, 0)])
    canvas.restoreState()
