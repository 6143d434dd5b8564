"""Prints things over a board that are easily taken for counters."""

from dataclasses import replace

import cv2
import numpy as np

from companion.boards.layouts import KnownBoard
from companion.rules.board import SEATS, turned
from tools.vision import paints
from tools.vision.artwork import UNIT, Pen, Print
from tools.vision.paints import Rng

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def overprinted(rng: Rng, sheet: Print) -> Print:
    """For a board of four seats."""
    gridded = sheet.board.has_centre
    for overprint, chance in (
        (_shaded_cells, 0.15),
        (_tinted_yards, 0.2),
        (_pictured_yards, 0.35 if gridded else 0.08),
        (_holes, 0.08),
        (badges, 0.4),
    ):
        if rng.random() < chance:
            sheet = overprint(rng, sheet)
    return oblong(sheet, rng.uniform(0.6, 0.9)) if gridded and rng.random() < 0.3 else sheet


def oblong(sheet: Print, ratio: float) -> Print:
    """With the arms' cells so many times as long as wide."""
    board, layout, side = sheet.board, KnownBoard(sheet.board).layout, len(sheet.picture)
    along = (np.arange(side // 4) + 0.5) * side / (side // 4) / UNIT - sheet.reach
    knots = np.dstack(np.meshgrid(along, along))
    shifts = (layout.printed(knots.reshape(-1, 2), ratio, undo=True).reshape(knots.shape) - knots) * UNIT
    shifts = cv2.resize(shifts.astype(np.float32), (side, side))
    picture = cv2.remap(sheet.picture, shifts, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP)
    cells = {
        part: tuple(map(tuple, layout.printed(np.reshape(getattr(board, part), (-1, 2)), ratio).tolist()))
        for part in ("track", "lane", "goal", "yard")
    }
    return replace(sheet, picture=picture, board=replace(board, **cells))


def _pictured_yards(rng: Rng, sheet: Print) -> Print:
    """A photo or a cartoon in each yard, and no spots for the pawns."""
    pen, board = Pen(rng, sheet.picture.copy()), sheet.board
    side = int(UNIT * (rng.uniform(3.6, 5.4) if board.has_centre else 2.6))
    for seat, ink in enumerate(sheet.inks):
        palette = [ink, paints.wood(rng), paints.pale(rng), paints.any_colour(rng), (25, 25, 25)]
        art = np.full((side, side, 3), palette[rng.integers(4)], np.uint8)
        paints.doodle(rng, art, int(rng.integers(5, 25)), UNIT * 3, palette)
        art = cv2.GaussianBlur(art, (0, 0), rng.uniform(0.3, 4))
        paints.doodle(rng, art, int(rng.integers(60)), UNIT * 0.8, palette)
        fur = sum(paints.clouds(rng, (side, side), waves, waves) for waves in (5, 15, 45)) * rng.uniform(0, 0.2)
        x, y = (pen.pixels(np.array(board.point(seat, 0))) - side / 2).astype(int).clip(0, len(pen.picture) - side)
        pen.picture[y : y + side, x : x + side] = (art * np.exp(fur)).clip(0, 255)
    return replace(sheet, picture=pen.picture)


def _holes(rng: Rng, sheet: Print) -> Print:
    """Cells drilled into the board, each with a shadow on the lamp's side."""
    pen, board = Pen(rng, sheet.picture.copy()), sheet.board
    face, size, depth, lit = paints.wood(rng), rng.uniform(0.5, 0.8), rng.uniform(0.3, 0.8), rng.normal(0, 0.06, 2)
    cells = board.track + board.lane + board.yard + board.goal * (not board.has_centre)
    for x, y in (turned(point, seat) for seat in range(SEATS) for point in cells):
        pen.tile((x, y), size, 0, paints.mix(face, _BLACK, depth), outline=False)
        pen.disc((x + lit[0], y + lit[1]), size * 0.8, face, _BLACK, depth * 0.6)
    return replace(sheet, picture=pen.picture)


def badges(rng: Rng, sheet: Print) -> Print:
    """Little round pictures, much like coins, in the same cells for each seat."""
    pen, board = Pen(rng, sheet.picture.copy()), sheet.board
    cells = board.track + board.lane + board.yard * (rng.random() < 0.3)
    for _ in range(rng.integers(1, 4)):
        badge = np.full((UNIT, UNIT, 3), paints.any_colour(rng), np.uint8)
        ink = paints.pale(rng) if rng.random() < 0.6 else paints.any_colour(rng)
        if rng.random() < 0.5:
            paints.word(rng, badge, (UNIT // 2, UNIT // 2), UNIT * rng.uniform(0.35, 0.6), ink, 1)
        else:
            paints.doodle(rng, badge, int(rng.integers(2, 12)), UNIT / 2, [ink, pen.ink, paints.any_colour(rng)])
        size, outlined, turns = rng.uniform(0.6, 0.98), rng.random() < 0.7, rng.random() < 0.7
        inside = np.hypot(*(np.indices((UNIT, UNIT)) - (UNIT - 1) / 2)) < size * UNIT / 2
        for index in rng.integers(len(cells), size=rng.integers(1, 3)):
            for seat in range(board.seats):
                at = board.turned(cells[index], seat)
                x, y = (pen.pixels(np.array(at)) - (UNIT - 1) / 2).round().astype(int).clip(0, len(pen.picture) - UNIT)
                pen.picture[y : y + UNIT, x : x + UNIT][inside] = np.rot90(badge, -seat * turns)[inside]
                pen.tile(at, size, 0, None, outlined)
    return replace(sheet, picture=pen.picture)


def _tinted_yards(rng: Rng, sheet: Print) -> Print:
    """A ring of spots in a lighter or darker tint of the yard, each ring turned its own way."""
    pen, board = Pen(rng, sheet.picture.copy()), sheet.board
    middle, spots = board.point(0, 0), int(rng.integers(4, 7))
    size = max(float(np.hypot(*np.subtract(board.yard[0], middle))) * 2 + 1.1, 2.9)
    spot, rim, outlined = rng.uniform(0.65, 0.9), rng.uniform(0.88, 1), rng.random(2) < (0.5, 0.15)
    tint, strength = _WHITE if rng.random() < 0.75 else _BLACK, rng.uniform(0.12, 0.6)
    angles = rng.uniform(0, 7) + np.arange(spots) * 2 * np.pi / spots
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * max(size * 0.28, 0.46 / np.sin(np.pi / spots))
    for seat, ink in enumerate(sheet.inks):
        at = board.point(seat, 0)
        pen.tile(at, size, 0, paints.mix(ink, _BLACK, 0.3), outlined[0])
        pen.tile(at, size * rim, 0, ink, outline=False)
        for x, y in ring * (1, rng.choice([-1, 1])):
            pen.tile(
                turned((x + middle[0], y + middle[1]), seat), spot, 0, paints.mix(ink, tint, strength), outlined[1]
            )
    yard = tuple((x, y) for x, y in (ring + middle).tolist())
    return replace(sheet, picture=pen.picture, board=replace(board, yard=yard))


def _shaded_cells(rng: Rng, sheet: Print) -> Print:
    """Track cells drawn as discs of wood or as buttons, no two quite the same."""
    pen, board = Pen(rng, sheet.picture.copy()), sheet.board
    face = paints.mix(paints.wood(rng), paints.pale(rng), rng.uniform(0.2, 1))
    size, rim, glow = rng.uniform(0.78, 0.98), _BLACK if rng.random() < 0.7 else _WHITE, rng.uniform(0, 0.35)
    shadow, knots = rng.normal(0, 0.04, 2), rng.random() * 0.6
    for x, y in (turned(point, seat) for seat in range(SEATS) for point in board.track[1:]):
        pen.tile((x + shadow[0], y + shadow[1]), size, 0, paints.mix(face, _BLACK, 0.7), outline=False)
        own = paints.mix(face, _BLACK, rng.random() * 0.15)
        pen.disc((x, y), size, own, rim, glow)
        if rng.random() < knots:
            knot = paints.mix(own, _BLACK, rng.uniform(0.15, 0.6))
            pen.disc((x + rng.normal(0, 0.1), y + rng.normal(0, 0.1)), rng.uniform(0.1, 0.4), knot, own, 1)
    return replace(
        sheet, picture=(pen.picture * paints.grain(rng, pen.picture.shape[:2])).clip(0, 255).astype(np.uint8)
    )
