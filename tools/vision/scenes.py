"""Whole scenes with their truth: a game under way, or dice on a table."""

from collections import Counter
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion.boards.layouts import all_round
from tools.vision import artwork, paints, pieces
from tools.vision.artwork import Print
from tools.vision.paints import Rng
from tools.vision.pieces import Piece
from tools.vision.stage import Camera, photograph, reach_in
from tools.vision.tracer import COUNTER, DIE
from vision.picture import Array

Placed = tuple[int, int, Piece]
"""A pawn with its seat and step."""


@dataclass
class Scene:
    picture: Array
    camera: Camera
    pieces: list[Piece]
    hand: Array
    track: Array = field(default_factory=lambda: np.zeros((0, 2)))
    lanes: Array = field(default_factory=lambda: np.zeros((0, 2)))

    @property
    def dice(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == DIE]


def random_steps(rng: Rng, sheet: Print, sharing: float) -> list[list[int]]:
    """Four pawns a seat. `sharing` is the chance that a pawn joins the one before it."""
    board, taken, seats = sheet.board, set(), []
    for seat in range(board.seats):
        steps: list[int] = []
        while len(steps) < 4:
            step = int(rng.choice([0, rng.integers(1, board.last_step + 1), board.last_step - rng.integers(6)]))
            if steps and rng.random() < sharing:
                steps.append(steps[-1])
            elif step == 0 or board.point(seat, step) not in taken:
                steps.append(step)
                taken.add(board.point(seat, step))
        seats.append(steps)
    return seats


def set_out(rng: Rng, sheet: Print, seats: list[list[int]], model: Piece | None = None) -> list[Placed]:
    """Stands one set of pawns on these steps, a little off centre, side by side or stacked where they share."""
    model, own_ink, care, placed = model or pieces.pawn(rng), rng.random() < 0.3, rng.uniform(0.015, 0.11), []
    for seat, steps in enumerate(seats):
        colour = sheet.inks[seat] if own_ink else paints.named(rng, sheet.names[seat])
        pawn = pieces.painted(rng, model, paints.mix(colour, paints.named(rng, sheet.names[seat]), rng.random() * 0.6))
        for step, count in Counter(steps).items():
            if step == 0:
                spots = [(*sheet.board.turned(spot, seat), 0) for spot in rng.permutation(sheet.board.yard)[:count]]
            else:
                spots = np.add(_huddle(rng, model, count), (*sheet.board.point(seat, step), 0))
            x, y = rng.normal(0, care, 2)
            for spot in spots:
                x, y = rng.normal(0, care, 2) if step == 0 else (x, y)
                placed.append(
                    (seat, step, replace(pawn, at=(spot[0] + x, spot[1] + y, spot[2]), turn=rng.uniform(0, 7)))
                )
    return placed


def _huddle(rng: Rng, model: Piece, count: int) -> Array:
    if count == 1:
        return np.zeros((1, 3))
    if count == 2 and rng.random() < (0.4 if model.kind == COUNTER else 0.1):
        return np.array([(0, 0, 0), (0, 0, model.height * (1 if model.kind == COUNTER else 0.5))])
    angles = rng.uniform(0, 7) + np.arange(count) * 2 * np.pi / count
    apart = min(model.shape[0] * rng.uniform(0.6, 1.05) / np.sin(np.pi / count), 0.42)
    return np.column_stack([apart * np.cos(angles), apart * np.sin(angles), np.zeros(count)])


def throw(
    rng: Rng, others: list[Piece], near: Array, spread: float, side: float, is_plain: bool = False
) -> list[Piece]:
    """A die, unless it would land on another piece."""
    x, y = near + rng.uniform(-spread, spread, 2)
    if any(np.hypot(x - other.at[0], y - other.at[1]) < 0.6 * side + 1.2 * other.shape[0] for other in others):
        return []
    return [replace((pieces.die if is_plain else pieces.any_die)(rng, side), at=(x, y, 0))]


def table_top(rng: Rng, camera: Camera) -> Array:
    side = int(max(camera.size) * 1.42)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    turn[:, 2] += (np.array(camera.size) - side) / 2
    return cv2.warpAffine(paints.surface(rng, (side, side), camera.scale * 1.5), turn, camera.size)


def game(
    rng: Rng, camera: Camera, table: Array, sheet: Print, standing: list[Piece], hand: bool = False, shade: float = 1
) -> Scene:
    camera.lay(table, sheet.picture, artwork.UNIT)
    scene, board = tabletop(rng, camera, table, standing, hand, shade), sheet.board
    lane = board.lane + (board.goal if len(board.goal) > 1 else ())
    scene.track, scene.lanes = (all_round(cells, board.seats).reshape(-1, 2) for cells in (board.track, lane))
    return scene


def tabletop(
    rng: Rng, camera: Camera, table: Array, standing: list[Piece], hand: bool = False, shade: float = 1
) -> Scene:
    picture = photograph(rng, camera, table, standing, shade)
    cover = reach_in(rng, picture, camera.scale) if hand else np.zeros(picture.shape[:2], bool)
    return Scene(picture, camera, standing, cover)
