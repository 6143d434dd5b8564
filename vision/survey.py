"""The table seen square on, with the scene model's maps of it, redrawn only where something changed."""

import cv2
import numpy as np

from vision.layout import Placement
from vision.models import BLOCK, CELL, STRIDE, Layer, scene_maps
from vision.motion import changed, relit
from vision.picture import Array, exposure, project, resized, share_round, warped, zoom

AROUND = 14  # cell widths of table beyond the board in which a die is looked for
# Tiles keep to the model's coarsest grid, so that a tile's maps equal the whole picture's.
_SPREAD, _CONTEXT = 1, 2  # blocks that a change alters, and further blocks that the model needs to see


class Survey:
    def __init__(self, frame: Array, placement: Placement) -> None:
        height, width = frame.shape[:2]
        reach = placement.layout.reach
        grid = np.stack(np.meshgrid(*[np.arange(-reach - AROUND, reach + AROUND, 0.5)] * 2), 2).reshape(-1, 2)
        pixels, ahead = (
            project(placement.homography, grid),
            grid @ placement.homography[2, :2] / placement.homography[2, 2] > -1,
        )
        in_view = np.vstack(
            [grid[ahead & (pixels >= 0).all(1) & (pixels < (width, height)).all(1)], placement.layout.corners]
        )
        low, high = in_view.min(0) - 0.5, in_view.max(0) + 0.5
        self._to_board = zoom(1 / CELL, *low)
        self._blocks = np.ceil((high - low) * CELL / BLOCK).astype(int)
        self._read: Array | None = None
        self.maps = np.zeros((len(Layer), *(self._blocks[::-1] * BLOCK // STRIDE)), np.float32)
        self.to_picture = placement.homography @ self._to_board
        self.changed = self.in_view = np.ones(self.maps.shape[1:], np.uint8)
        """Masks the size of the maps: what differs from the look before, and what the camera sees at all."""

    def look(self, frame: Array, placement: Placement, again: Array) -> None:
        """`again` masks what is to be redrawn even if it has not changed."""
        self.to_picture = placement.homography @ self._to_board
        flat = warped(frame, self.to_picture, tuple(self._blocks * BLOCK))
        gain, half = exposure(flat), resized(flat, 0.5)
        half = cv2.convertScaleAbs(cv2.blur(half, (2, 2)), alpha=gain)
        self.in_view = self.mask(np.ones((frame.shape[0] // 8, frame.shape[1] // 8), np.uint8), 1 / 8)
        if self._read is None:
            self._read = half.copy()
        else:
            differing = changed(relit(half, self._read, CELL // 2), self._read, 7) * 255
            self.changed = (resized(differing, 2 / STRIDE) > 100) * self.in_view
        for left, top, right, bottom in _tiles(self.changed | again):
            x, y = max(left - _CONTEXT, 0), max(top - _CONTEXT, 0)
            tile = flat[y * BLOCK : (bottom + _CONTEXT) * BLOCK, x * BLOCK : (right + _CONTEXT) * BLOCK]
            maps = scene_maps(cv2.convertScaleAbs(tile, alpha=gain))
            inner = _window(left - x, top - y, right - x, bottom - y, STRIDE)
            self.maps[:, *_window(left, top, right, bottom, STRIDE)] = maps[:, *inner]
            self._read[_window(left, top, right, bottom, 2)] = half[_window(left, top, right, bottom, 2)]
        self.maps[: Layer.BLUE] *= self.in_view

    def mask(self, of_frame: Array, factor: float) -> Array:
        """Brings a mask of the frame, shrunk by a factor, to the maps."""
        warp = zoom(factor) @ self.to_picture @ zoom(STRIDE, (STRIDE - 1) / 2, (STRIDE - 1) / 2)
        size = (self.maps.shape[2], self.maps.shape[1])
        return cv2.warpPerspective(of_frame, warp, size, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)

    def share(self, mask: Array, pixels: Array, width: float) -> Array:
        """How much of the square round each of the frame's pixels, `width` cells wide, a mask covers."""
        side = max(1, round(width * CELL / STRIDE))
        return share_round(mask, project(np.linalg.inv(self.to_picture), pixels) // STRIDE, side)


def _tiles(wanted: Array) -> list[tuple[int, int, int, int]]:
    """Boxes of blocks that cover a mask of the maps: left, top, right and bottom."""
    blocks = (resized(wanted * np.uint8(255), STRIDE / BLOCK) > 20).astype(np.uint8)
    boxes = cv2.connectedComponentsWithStats(cv2.dilate(blocks, np.ones((2 * _SPREAD + 1,) * 2, np.uint8)))[2][1:]
    if (boxes[:, 2:4] + 2 * _CONTEXT).prod(1).sum() > blocks.size:
        return [(0, 0, blocks.shape[1], blocks.shape[0])]
    return [(x, y, x + width, y + height) for x, y, width, height, _ in boxes]


def _window(left: int, top: int, right: int, bottom: int, shrunk: int) -> tuple[slice, slice]:
    step = BLOCK // shrunk
    return slice(top * step, bottom * step), slice(left * step, right * step)
