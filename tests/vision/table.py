"""A rendered table that keeps its board, light and camera from picture to picture."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import numpy as np

from companion.boards.layouts import KnownBoard
from companion.rules import BOARDS
from companion.rules.board import turned
from tools.vision import artwork, overprints, pieces, scenes
from tools.vision.stage import Camera, photograph
from tools.vision.tracer import PAWN
from vision.colours import hsv

LAYOUTS = {name: KnownBoard(board).layout for name, board in BOARDS.items()}
PLASTIC = {
    "red": hsv(0, 0.9, 0.8),
    "yellow": hsv(50, 0.9, 0.95),
    "green": hsv(135, 0.85, 0.55),
    "blue": hsv(220, 0.85, 0.7),
}


def is_ordinary(sheet):
    """The usual colours round pale cells, on a light ground with no illustrations."""
    middle, unit = len(sheet.picture) // 2, artwork.UNIT
    x, y = (np.array(sheet.board.track[1:]) * unit + middle).astype(int).T
    ground = sheet.picture[middle - 3 * unit : middle - 2 * unit + unit // 2, middle - 3 * unit : middle - 2 * unit]
    is_plain = (ground.std((0, 1)).max() < 6 or sheet.board.has_centre) and sheet.picture.mean() > 150
    return set(sheet.names) == set(PLASTIC) and sheet.picture[y, x].min() > 170 and is_plain


@cache
def ordinary_print(board, seed):
    """It takes many tries, so it is made once. The generator comes with it, for the pieces."""
    rng = np.random.default_rng(seed)
    return next(filter(is_ordinary, iter(lambda: artwork.invent(rng, BOARDS[board]), None))), rng


class Table:
    def __init__(self, board="cross40", tilt=15, turn=10, coins=False, seed=5):
        self.sheet, rng = ordinary_print(board, seed)
        rng = deepcopy(rng)
        self.model = next(pawn for pawn in iter(lambda: pieces.pawn(rng), None) if pawn.kind == PAWN)
        if coins:
            self.model = pieces.counter(rng, 0.42, 0.08)
            self.sheet = overprints.badges(rng, self.sheet)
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
            places = [board.point(seat, step) for step in own] + [turned(spot, seat) for spot in board.yard[len(own) :]]
            placed += [replace(self.model, colour=PLASTIC[colour], at=(*place, 0)) for place in places]
        return placed

    def picture(self, *standing):
        top = np.full((640, 880, 3), (105, 140, 170), np.uint8)
        self.camera.lay(top, self.sheet.picture, artwork.UNIT)
        return photograph(np.random.default_rng(2), self.camera, top, list(standing))


def die(value, x, y, turn=0.3, seed=0):
    rng = np.random.default_rng(seed)
    thrown = iter(lambda: scenes.throw(rng, [], np.array([x, y]), 0, 1)[0], None)
    return replace(next(one for one in thrown if one.value == value and min(one.colour) > 200), turn=turn)
