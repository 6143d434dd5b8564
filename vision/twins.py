"""Runs a pawn model on a board of any symmetry.

The model compares each place with those a quarter turn away. So on a board that has not four seats, four seats' sectors
are cut out and laid together as if it had.
"""

import cv2
import numpy as np

from vision.layout import Layout
from vision.models import BLOCK, CELL, STRIDE, Foot, PawnModel, pawn_maps
from vision.picture import Array, rotation, zoom

_QUARTERS = 4
_CONTEXT = 1.2 * CELL  # pixels round a sector


def maps_of(model: PawnModel, board: Array, layout: Layout, thorough: bool = False) -> Array:
    """One map for each `Foot` of a straightened board. The model's slips average out over several runs, given time."""
    if layout.seats == _QUARTERS:
        turned = (pawn_maps(model, np.rot90(board, n).copy()) for n in range(_QUARTERS if thorough else 1))
        return np.asarray(np.mean([np.rot90(maps, -n, (1, 2)) for n, maps in enumerate(turned)], 0))
    side = len(board) // STRIDE
    total, weight = np.zeros((len(Foot), side, side), np.float32), np.full((side, side), 1e-6, np.float32)
    for first in range(0, layout.seats, 2 if thorough or layout.seats < _QUARTERS else _QUARTERS):
        seats = [(first + quarter) % layout.seats for quarter in range(_QUARTERS)]
        windows = [_window(layout, len(board), seat) for seat in seats]
        for seat, (to_board, _), maps in zip(seats, windows, _run_together(model, board, windows), strict=True):
            if seats.count(seat) == 1:  # a pawn that is its own twin would look like print
                on_maps = zoom(1 / STRIDE, *[(1 / STRIDE - 1) / 2] * 2)
                back, own = (on_maps @ to_board @ np.linalg.inv(on_maps))[:2], _sector(layout, side, seat)
                total += own * [cv2.warpAffine(one, back, (side, side), flags=cv2.INTER_CUBIC) for one in maps]
                weight += own
    return total / weight


def _window(layout: Layout, side: int, seat: int) -> tuple[Array, int]:
    """The map to the board from a square that has the seat's sector along its diagonal, and that square's side."""
    far = np.hypot(*layout.paths.T).max() * CELL + _CONTEXT
    overlap = _CONTEXT + far * max(0, np.sin(np.pi / layout.seats - np.pi / _QUARTERS))
    turn = layout.turn(seat + 0.5) @ rotation(-np.pi / _QUARTERS)
    size = int(np.ceil((far + overlap) / BLOCK)) * BLOCK
    return zoom(1, (side - 1) / 2, (side - 1) / 2) @ turn @ zoom(1, overlap - size, overlap - size), size


def _run_together(model: PawnModel, board: Array, windows: list[tuple[Array, int]]) -> list[Array]:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cuts = [
        np.rot90(cv2.warpAffine(board, to_board[:2], (size, size), None, flags, cv2.BORDER_REPLICATE), -quarter)
        for quarter, (to_board, size) in enumerate(windows)
    ]
    maps = pawn_maps(model, np.vstack([np.hstack(cuts[:2]), np.hstack(cuts[:1:-1])]))
    half = maps.shape[1] // 2
    return [np.rot90(maps, quarter, (1, 2))[:, :half, :half].copy() for quarter in range(_QUARTERS)]


def _sector(layout: Layout, side: int, seat: int) -> Array:
    """A mask of the maps, from one seat's lane to the next, which fades out just beyond both."""
    y, x = np.indices((side, side), np.float32) - (side - 1) / 2
    sides = (layout.turn(seat)[:2, :2] @ (0, -1), layout.turn(seat + 1)[:2, :2] @ (0, 1))
    inside = np.minimum(*(x * normal[0] + y * normal[1] for normal in sides)) * STRIDE / CELL
    return np.asarray((inside + 0.5).clip(0, 1), np.float32)
