"""Renders the pawn models' lessons: whole boards seen square on, and the four twin windows that they learn from."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

import cv2
import numpy as np

from companion.rules.board import PAWNS, SEATS, Board
from tools.vision import faults, paints, pieces, scenes
from tools.vision.artwork import Print
from tools.vision.lessons import Lesson, any_tilt, prints, spot
from tools.vision.overprints import overprinted
from tools.vision.paints import Rng
from tools.vision.pieces import Piece
from tools.vision.scenes import Scene
from tools.vision.stage import Camera, photograph
from tools.vision.tracer import DIE
from vision.colours import NAMED
from vision.models import CELL, STRIDE, Foot, compared
from vision.picture import Array, brightened

SIDE = 480
_SHARES = {"cross40": 0.38, "ludo52": 0.3, "travel52": 0.17, "ludo56": 0.1, "ring40": 0.05}
"""Only boards of four seats. `vision` cuts any other into windows that look like one."""
WINDOW = 36  # in the maps' pixels, as is the rim
_RIM = 2  # of a window, where pawns are cut and nothing is marked


def _steps(rng: Rng, sheet: Print) -> list[list[int]]:
    """Mid-game, crowds, and the positions in which every pawn has a twin: all waiting, or all home."""
    board, kind = sheet.board, rng.random()
    seats = scenes.random_steps(rng, sheet, 0.1)
    if kind < 0.2:
        seats = [[step * (rng.random() < 0.15) for step in steps] for steps in seats]
    elif kind < 0.28:  # the waiting pawns stand beside the board
        seats = [[step for step in steps if step] for steps in seats]
    elif kind < 0.34:
        seats = [[board.last_step - (len(board.goal) == 1) - pawn for pawn in range(PAWNS)]] * SEATS
    elif kind < 0.74:
        seats = [_crowd(rng, board) for _ in seats]
    playing = rng.permutation(SEATS)[: rng.choice([0, 2, 3, 4], p=[0.03, 0.12, 0.05, 0.8])]
    return [steps if seat in playing else [] for seat, steps in enumerate(seats)]


def _crowd(rng: Rng, board: Board) -> list[int]:
    """One seat's pawns in huddles and rows, mostly on their own colour, and clear of any other seat's."""
    first = rng.choice([0, 1, rng.integers(2, 8), board.last_step - rng.integers(2, 6)])
    return [int(first + ahead) for ahead in rng.integers(3, size=PAWNS)]


def _standing(rng: Rng, sheet: Print) -> list[Piece]:
    kind, model = rng.random(), pieces.pawn(rng)
    if kind < 0.08:
        model = pieces.counter(rng, rng.uniform(0.33, 0.52), rng.uniform(0.05, 0.25))
    elif kind < 0.18:  # coins, of any colour
        model = pieces.counter(rng, rng.uniform(0.36, 0.54), rng.uniform(0.03, 0.1))
        names = [str(name) for name in rng.choice([*NAMED, *["silver", "brown"] * 3], SEATS)]
        sheet = replace(sheet, names=names, inks=[paints.named(rng, name) for name in names])
    elif kind < 0.62:
        model = pieces.dish(rng) if kind < 0.42 else pieces.teardrop(rng) if kind < 0.55 else pieces.peg(rng)
    elif kind < 0.84:
        model = pieces.token(rng)
    if rng.random() < 0.25:  # a set that came with another board
        seat, name = rng.integers(SEATS), str(rng.choice([*NAMED, *["black"] * 4]))
        names, inks = list(sheet.names), list(sheet.inks)
        names[seat], inks[seat] = name, paints.named(rng, name)
        sheet = replace(sheet, names=names, inks=inks)
    standing = [pawn for *_, pawn in scenes.set_out(rng, sheet, _steps(rng, sheet), model)]
    for pawn in standing[:: rng.choice([2, 4, 16])] * (rng.random() < 0.7):  # strays, beside the others or anywhere
        near = np.round(np.add(pawn.at[:2], rng.uniform(-1.5, 1.5, 2))) + rng.normal(0, 0.06, 2)
        x, y = near if rng.random() < 0.6 else rng.uniform(-5.5, 5.5, 2)
        if all(np.hypot(x - other.at[0], y - other.at[1]) > 1.9 * model.shape[0] for other in standing):
            standing.append(replace(standing[rng.integers(len(standing))], at=(x, y, 0), turn=rng.uniform(0, 7)))
    return standing + scenes.throw(rng, standing, np.zeros(2), 7, rng.uniform(0.55, 1.25))


def _maps(scene: Scene) -> Array:
    side = SIDE // STRIDE
    layers = np.zeros((len(Foot), side, side))
    for piece in scene.pieces:
        at = scene.camera.pixels(np.array([piece.at[:2]]))[0]
        if piece.at[2] > 0:
            spot(layers[Foot.STACK], at, 0.9)
        elif piece.kind != DIE:
            layers[Foot.BLUE :, spot(layers[Foot.PAWN], at, 0.9)] = np.array(piece.colour)[:, None]
    layers[: Foot.BLUE] *= 1 - cv2.resize(scene.hand.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)
    return layers.round().astype(np.uint8)


def _games(rng: Rng) -> Iterator[tuple[Scene, Array, Rng]]:
    """Each with its bare table and board, and a generator that lights them in the same way."""
    middle = np.zeros(2)
    for plain in prints(rng, _SHARES):
        table = paints.surface(rng, (SIDE, SIDE), CELL * 1.5)
        for sheet in (overprinted(rng, plain) for _ in range(2)):
            # Straight from above a pawn is hardest to tell from a printed disc, so that view gets more than its share.
            above = rng.random() < 0.25
            far, tilt = (
                (rng.uniform(25, 70), rng.uniform(0, 0.1)) if above else (rng.uniform(16, 45), any_tilt(rng, 60))
            )
            scale = CELL * rng.uniform(0.9, 1.1)
            camera = Camera.facing(middle, (SIDE, SIDE), scale, far, tilt, rng.uniform(0, 7)).flattened(middle)
            hand, shade = rng.random() < 0.15, min(1, rng.uniform(0.1, 1.8))
            standing, bare, lamps = _standing(rng, sheet), table.copy(), deepcopy(rng)
            yield scenes.game(rng, camera, bare, sheet, standing, hand, shade), bare, lamps


def pawn_lessons(rng: Rng) -> Iterator[Lesson]:
    return ((scene.picture, _maps(scene)) for scene, *_ in _games(rng))


def placed_lessons(rng: Rng) -> Iterator[Lesson]:
    """Seven channels: the board now, the board as it was taken to be when empty, and where that is known."""
    for scene, bare, lamps in _games(rng):
        earlier, known = _earlier(rng, scene.pieces), np.full((SIDE, SIDE), 255 * (rng.random() < 0.96), np.uint8)
        empty = photograph(lamps if rng.random() < 0.8 else rng, scene.camera, bare, earlier)
        for piece in earlier:
            is_overlooked = piece.kind == DIE or rng.random() < (0.03 if _is_among(piece, scene.pieces) else 0.25)
            at, cells = scene.camera.pixels(np.array([piece.at[:2]]))[0], rng.uniform(0.65, 0.85)
            if not is_overlooked:
                cv2.circle(known, at.astype(int).tolist(), int(CELL * (cells if rng.random() < 0.85 else 3)), (0,), -1)
        yield np.dstack([scene.picture, empty, known]), _maps(scene)


def _earlier(rng: Rng, standing: list[Piece]) -> list[Piece]:
    """Those that have not been moved yet, and a few where they no longer are."""
    unmoved = rng.random() ** 3
    earlier = [piece for piece in standing if rng.random() < unmoved and not piece.at[2]]
    for piece in standing[::-1][:: rng.choice([3, 6, 20])]:
        x, y = np.round(np.add(piece.at[:2], rng.uniform(-3, 3, 2))) + rng.normal(0, 0.08, 2)
        earlier.append(replace(piece, at=(x, y, 0)))
    return earlier


def _is_among(piece: Piece, others: list[Piece]) -> bool:
    return any(piece is other for other in others)


def twin_windows(rng: Rng, picture: Array, truth: Array) -> Lesson:
    """A window and its three twins as one small board, so that a batch holds many prints and little bare table."""
    if rng.random() < 0.5:
        picture, truth = cv2.flip(picture, 1), truth[..., ::-1]
    side = SIDE // STRIDE
    has_stack = truth[Foot.STACK].max() > 128  # these are rare, so they are sought out
    feet = np.argwhere(truth[Foot.STACK if has_stack and rng.random() < 0.25 else Foot.PAWN] > 128)
    middle = feet[rng.integers(len(feet))] + rng.integers(-12, 13, 2) if len(feet) else rng.integers(20, side - 20, 2)
    irregular = rng.choice([0.3, 0.7, 1.2, 20], p=[0.4, 0.35, 0.15, 0.1])  # a few prints do not repeat at all
    small = np.empty((2 * WINDOW * STRIDE,) * 2 + picture.shape[2:], np.uint8)
    maps = np.zeros((len(Foot) + 1, 2 * WINDOW, 2 * WINDOW), np.uint8)
    for top, left in np.roll([(0, 0), (0, WINDOW), (WINDOW, WINDOW), (WINDOW, 0)], rng.integers(SEATS), 0):
        y, x = (middle - WINDOW / 2 + rng.normal(0, irregular, 2)).round().astype(int).clip(0, side - WINDOW)
        _window(small, top, left, STRIDE)[:] = _window(picture, y, x, STRIDE)
        maps[:-1, top : top + WINDOW, left : left + WINDOW] = truth[:, y : y + WINDOW, x : x + WINDOW]
        maps[-1, top + _RIM : top + WINDOW - _RIM, left + _RIM : left + WINDOW - _RIM] = 255
        middle = np.array([middle[1], side - middle[0]])
    return (_filmed(rng, small) if small.shape[2] == 3 else _filmed_twice(rng, small)), maps


def _filmed(rng: Rng, picture: Array) -> Array:
    return brightened(faults.spoil(rng, faults.vivid(rng, np.ascontiguousarray(picture)), 0.6, 0.8))


def _filmed_twice(rng: Rng, both: Array) -> Array:
    """Mostly by the same camera in the same light. The shift gives each picture its own noise and JPEG blocks."""
    now, empty, known = np.split(both, (3, 6), 2)
    shift, wobble, size = rng.integers(1, 6, 2), rng.normal(0, rng.choice([0.2, 0.5, 1.1]), 2), both.shape[1::-1]
    again = deepcopy(rng) if rng.random() < 0.75 else rng.spawn(1)[0]
    now, empty = _filmed(rng, now), _filmed(again, np.roll(empty, shift, (1, 0)))
    back = np.column_stack([np.eye(2), wobble - shift])
    empty = cv2.warpAffine(empty, back, size, borderMode=cv2.BORDER_WRAP)
    return compared(now, empty, _less_known(rng, known[..., 0].copy()))


def _less_known(rng: Rng, known: Array) -> Array:
    """With gaps that hold no pawn, or the model would take every gap for one."""
    if rng.random() < 0.4:
        known &= np.rot90(known, rng.integers(1, SEATS))
    for _ in range(max(0, rng.integers(-1, 4))):
        cv2.circle(known, rng.integers(len(known), size=2).tolist(), int(CELL * rng.uniform(1.5, 3.5)), (0,), -1)
    return np.asarray(known > 0)


def _window(picture: Array, top: int, left: int, factor: int) -> Array:
    return picture[top * factor : (top + WINDOW) * factor, left * factor : (left + WINDOW) * factor]
