"""Renders the training sets: pictures, each with the maps that a model should draw for it."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from companion.rules.board import BOARDS, SEATS
from tools.vision import artwork, paints, pieces, scenes
from tools.vision.artwork import Print
from tools.vision.overprints import overprinted
from tools.vision.paints import Rng
from tools.vision.scenes import Scene
from tools.vision.stage import Camera
from tools.vision.tracer import COUNTER, DIE
from vision.models import CELL, DIE_CROP, DIE_SHARE, STRIDE, Layer
from vision.picture import Array

SIDE = 256
_SHARES = {"cross40": 0.42, "ludo52": 0.2, "travel52": 0.1, "ludo56": 0.12, "ring40": 0.06, "star48": 0.1}
Lesson = tuple[Array, Array]


def spot(layer: Array, at: Array, spread: float) -> Array:
    """Draws a bell at a pixel's place, and returns where it is now the strongest."""
    x, y = (at + 0.5) / STRIDE - 0.5
    across, down = (np.exp(-((np.arange(len(layer)) - middle) ** 2) / (2 * spread**2)) for middle in (x, y))
    bell = np.outer(down, across) * 255
    strongest = bell > np.maximum(layer, 20)
    np.maximum(layer, bell, out=layer)
    return np.asarray(strongest)


def outline(camera: Camera, die: pieces.Piece) -> tuple[Array, float]:
    """A die's middle and the length of its side, in pixels."""
    middle = np.add(die.at, (0, 0, die.height / 2))
    here, east, south = camera.pixels(middle + np.array([(0, 0, 0), (die.height, 0, 0), (0, die.height, 0)]))
    return here, float(np.linalg.norm([east - here, south - here], 2))


def maps(scene: Scene) -> Array:
    camera, side = scene.camera, SIDE // STRIDE
    layers = np.zeros((len(Layer), side, side))
    layers[Layer.HAND] = cv2.resize(scene.hand.astype(np.uint8) * 255, (side, side), interpolation=cv2.INTER_AREA)
    spread = max(0.8, 0.15 * camera.scale / STRIDE)
    for layer, cells in ((Layer.TRACK, scene.track), (Layer.LANE, scene.lanes)):
        for at in camera.pixels(cells):
            if (abs(at - SIDE / 2) < SIDE / 2 + 8).all():
                spot(layers[layer], at, spread)
    for piece in sorted(scene.pieces, key=lambda piece: piece.at[2]):
        if piece.kind == DIE:
            middle, size = outline(camera, piece)
            layers[Layer.DIE_SIZE][spot(layers[Layer.DIE], middle, max(1, size / 6 / STRIDE))] = np.log2(size) * 32
        elif piece.at[2] > 0:
            spot(layers[Layer.STACK], camera.pixels(np.array([piece.at[:2]]))[0], 0.9)
        else:
            foot = spot(
                layers[Layer.COUNTER if piece.kind == COUNTER else Layer.PAWN],
                camera.pixels(np.array([piece.at[:2]]))[0],
                0.9,
            )
            layers[Layer.BLUE : Layer.RED + 1, foot] = np.array(piece.colour)[:, None]
    layers[: Layer.HAND] *= 1 - layers[Layer.HAND] / 255
    return layers.round().astype(np.uint8)


def any_tilt(rng: Rng, most: float) -> float:
    return float(np.radians(rng.uniform(0, 18) if rng.random() < 0.35 else rng.uniform(0, most)))


def _board_view(rng: Rng, sheet: Print, table: Array) -> Scene:
    flat = rng.random() < 0.8
    scale = CELL * rng.uniform(0.9, 1.1) if flat else float(np.exp(rng.uniform(np.log(13), np.log(38))))
    at = rng.uniform(-1, 1, 2) * max(1, sheet.reach - 0.28 * SIDE / scale)
    # Straight from above a pawn is hardest to tell from a printed disc, so that view gets more than its share.
    far, tilt = (
        (rng.uniform(25, 70), rng.uniform(0, 0.1)) if rng.random() < 0.3 else (rng.uniform(14, 40), any_tilt(rng, 56))
    )
    camera = Camera.facing(at, (SIDE, SIDE), scale, far, tilt, *rng.uniform(0, 7, 2))
    camera = camera.flattened(at) if flat else camera
    standing = [pawn for *_, pawn in scenes.set_out(rng, sheet, scenes.random_steps(rng, sheet, 0.15))]
    for model in standing[:: rng.choice([2, 5, 16])]:  # strays, so that no pawn is expected only on a cell
        x, y = at + rng.uniform(-4, 4, 2) if rng.random() < 0.4 else np.round(at + rng.uniform(-4, 4, 2))
        if all(np.hypot(x - other.at[0], y - other.at[1]) > 1.8 * model.shape[0] for other in standing):
            standing.append(replace(model, at=(x, y, 0)))
    for _ in range(rng.integers(0, 3)):
        standing += scenes.throw(rng, standing, at, 0.45 * SIDE / scale, rng.uniform(0.55, 1.25))
    return scenes.game(rng, camera, table.copy(), sheet, standing, hand=rng.random() < 0.15)


def _dice_view(rng: Rng) -> Scene:
    scale = float(np.exp(rng.uniform(np.log(13), np.log(60))))
    camera = Camera.facing(
        np.zeros(2), (SIDE, SIDE), scale, rng.uniform(12, 40), any_tilt(rng, 55), *rng.uniform(0, 7, 2)
    )
    standing: list[pieces.Piece] = []
    for _ in range(rng.integers(0, 9)):
        standing += scenes.throw(
            rng, standing, np.zeros(2), rng.choice([2, 0.45 * SIDE / scale]), rng.uniform(0.8, 1.1)
        )
    return scenes.tabletop(rng, camera, scenes.table_top(rng, camera), standing, hand=rng.random() < 0.15)


def prints(rng: Rng, shares: dict[str, float] = _SHARES) -> Iterator[Print]:
    while True:
        yield artwork.invent(rng, BOARDS[rng.choice(list(shares), p=list(shares.values()))])


def scene_lessons(rng: Rng) -> Iterator[Lesson]:
    for plain in prints(rng):
        sheet = overprinted(rng, plain) if plain.board.seats == SEATS and rng.random() < 0.5 else plain
        dice = _dice_view(rng)
        table = scenes.table_top(rng, dice.camera)
        for scene in (dice, *(_board_view(rng, sheet, table) for _ in range(5))):
            yield scene.picture, maps(scene)


def die_truth(value: int, pips: Array | float = 0) -> Array:
    truth = np.full((2, DIE_CROP // STRIDE, DIE_CROP // STRIDE), value, np.uint8)
    truth[0] = np.round(pips)
    return truth


def die_lessons(rng: Rng) -> Iterator[Lesson]:
    """Close-ups with the top face's pips as a map, or one wide pip for a numeral. One in six shows no die."""
    size = (DIE_CROP, DIE_CROP)
    for sheet in prints(rng):
        table = paints.surface(rng, (320, 320), DIE_CROP * DIE_SHARE * 1.5)
        for _ in range(24):
            scale, tilt, at = (
                DIE_CROP * DIE_SHARE * np.exp(rng.normal(-0.04, 0.17)),
                any_tilt(rng, 54),
                rng.uniform(-6, 6, 2),
            )
            # At a steep slant only the way up tells the top face from the front one.
            roll = rng.normal(0, 0.2) if tilt > 0.6 or rng.random() < 0.4 else rng.uniform(0, 7)
            camera = Camera.facing(at, size, scale, rng.uniform(6, 35), tilt, rng.uniform(0, 7), roll)
            x, y = rng.integers(0, 320 - DIE_CROP, 2)
            ground = table[y : y + DIE_CROP, x : x + DIE_CROP].copy()
            there = rng.random() < 0.84
            if rng.random() < (0.25 if there else 0.6):
                camera.lay(ground, sheet.picture, artwork.UNIT * (1 if there else rng.uniform(0.7, 4)))
            under = at + (camera.eye[:2] - at) / camera.eye[2] / 2
            standing = scenes.throw(rng, [], under, 0.16, 1) if there else []
            pips = np.zeros((DIE_CROP // STRIDE,) * 2)
            for pip in camera.pixels(standing[0].top_pips()) if there else ():
                spot(pips, pip, 1.15 if standing[0].has_numerals else 0.6)
            value = standing[0].value if there else 0
            standing += _neighbours(rng, standing, under)
            picture = scenes.tabletop(rng, camera, ground, standing, hand=not there and rng.random() < 0.1).picture
            if there and rng.random() < 0.15:
                _wash_out(rng, picture, camera, standing[0])
            yield picture, die_truth(value, pips)


def _wash_out(rng: Rng, picture: Array, camera: Camera, die: pieces.Piece) -> None:
    """A lamp mirrored in the top face."""
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * rng.uniform(0.75, 0.9) + (0, 0, 2)
    face = camera.pixels(die.placed(corners * die.shape[0])).astype(np.int32)
    mask = cv2.blur(cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), face, (255,)), (3, 3))[..., None] / 255
    picture[:] = picture + (rng.uniform(225, 255) - picture) * mask * rng.uniform(0.5, 0.93)


def _neighbours(rng: Rng, standing: list[pieces.Piece], middle: Array) -> list[pieces.Piece]:
    angle, kind = rng.uniform(0, 7), rng.random()
    beside = middle + rng.uniform(1.2, 1.6) * np.array([np.cos(angle), np.sin(angle)])
    if kind < 0.15:
        return scenes.throw(rng, standing, beside, 0, 1)
    if kind < (0.22 if standing else 0.5):
        x, y = beside if standing else middle
        # A coin with a numeral is much like a die with one.
        piece = pieces.pawn(rng) if rng.random() < 0.6 else pieces.counter(rng, rng.uniform(0.45, 0.65), 0.1)
        return [replace(pieces.painted(rng, piece, paints.any_colour(rng)), at=(x, y, 0))]
    return []
