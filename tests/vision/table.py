"""A rendered table that keeps its board, light and camera from picture to picture."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import numpy as np

from companion.boards.shelf import BUILT_IN
from tools.vision import artwork, overprints, paints, scenes
from tools.vision.pieces import counter, dish, pawn, token
from tools.vision.stage import Camera, photograph
from tools.vision.tracer import PAWN
from vision.colours import hsv

LAYOUTS = {known.name: known.layout for known in BUILT_IN}
CELLS = {known.name: known.board for known in BUILT_IN}
PLASTIC = {
    "red": hsv(0, 0.9, 0.8),
    "yellow": hsv(50, 0.9, 0.95),
    "green": hsv(135, 0.85, 0.55),
    "blue": hsv(220, 0.85, 0.7),
}
ALL_PLASTIC = PLASTIC | {"black": hsv(220, 0.1, 0.12), "purple": hsv(280, 0.7, 0.55)}
PIECES = ("pawns", "coins", "discs", "tokens")


def is_ordinary(sheet):
    """The usual colours round pale cells, on a light ground with no illustrations."""
    middle, unit = len(sheet.picture) // 2, artwork.UNIT
    x, y = (np.array(sheet.board.track[1:]) * unit + middle).astype(int).T
    ground = sheet.picture[middle - 3 * unit : middle - 2 * unit + unit // 2, middle - 3 * unit : middle - 2 * unit]
    has_ground = not sheet.board.has_centre and sheet.board.seats == 4
    is_plain = (ground.std((0, 1)).max() < 6 or not has_ground) and sheet.picture.mean() > 150
    usual = list(ALL_PLASTIC)[: sheet.board.seats]
    return set(sheet.names) == set(usual) and sheet.picture[y, x].min() > 170 and is_plain


@cache
def ordinary_print(board, seed):
    """It takes many tries, so it is made once. The generator comes with it, for the pieces."""
    rng = np.random.default_rng(seed)
    return next(filter(is_ordinary, iter(lambda: artwork.invent(rng, CELLS[board]), None))), rng


def plain_print(name, colours_starts=True):
    """White cells and coloured lanes on card, with no search for a seed."""
    board, layout, rng = CELLS[name], LAYOUTS[name], np.random.default_rng(0)
    side, names = round(2 * (layout.reach + 0.5) * artwork.UNIT), list(ALL_PLASTIC)[: board.seats]
    pen = artwork.Pen(rng, np.full((side, side, 3), (190, 220, 230), np.uint8))
    inks = [paints.mix(ALL_PLASTIC[name], (255, 255, 255), 0.25) for name in names]
    shape = (1, 1) if board.has_centre else (0.85, 0)
    for cell in layout.track:
        pen.tile(cell, *shape, (240, 240, 240))
    for seat, (ink, lane) in enumerate(zip(inks, np.split(layout.lanes, board.seats), strict=True)):
        for cell in (*lane, *layout.paths[seat, list(layout.coloured_steps * colours_starts)]):
            pen.tile(cell, *shape, ink)
        for spot in board.yard:
            pen.tile(board.turned(spot, seat), 0.9, 0, ink)
    return artwork.Print(board, pen.picture, names, inks), rng


class Table:
    """With no `seed`, its print is the plain one."""

    def __init__(self, board="cross40", tilt=15, turn=10, pieces="pawns", seed=5, oblong=1):
        self.sheet, rng = plain_print(board) if seed is None else ordinary_print(board, seed)
        rng = deepcopy(rng)
        self.model = next(one for one in iter(lambda: pawn(rng), None) if one.kind == PAWN)
        if pieces == "coins":
            self.model = counter(rng, 0.42, 0.08)
            self.sheet = overprints.badges(rng, self.sheet)
        if pieces == "discs":
            self.model = dish(rng)
            self.model.shape[0] = 0.4
        if pieces == "tokens":
            self.model = token(rng)
        if oblong != 1:
            self.sheet = overprints.oblong(self.sheet, oblong)
        self.tilt, self.turn, self.middle = tilt, turn, np.array([3.0, 0])

    @property
    def camera(self):
        scale = 250 / self.sheet.reach
        return Camera.facing(self.middle, (880, 640), scale, 30, np.radians(self.tilt), np.radians(self.turn))

    def pawns(self, **steps):
        """Those of each colour named; the ones not listed wait in the yard."""
        board, placed = self.sheet.board, []
        for colour, own in steps.items():
            seat = self.sheet.names.index(colour)
            places = [board.point(seat, step) for step in own] + [
                board.turned(spot, seat) for spot in board.yard[len(own) :]
            ]
            placed += [replace(self.model, colour=ALL_PLASTIC[colour], at=(*place, 0)) for place in places]
        return placed

    def picture(self, *standing):
        top = np.full((640, 880, 3), (105, 140, 170), np.uint8)
        self.camera.lay(top, self.sheet.picture, artwork.UNIT)
        return photograph(np.random.default_rng(2), self.camera, top, list(standing))


def die(value, x, y, turn=0.3, seed=0):
    rng = np.random.default_rng(seed)
    thrown = iter(lambda: scenes.throw(rng, [], np.array([x, y]), 0, 1, is_plain=True)[0], None)
    return replace(next(one for one in thrown if one.value == value and min(one.colour) > 200), turn=turn)
