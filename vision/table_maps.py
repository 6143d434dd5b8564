"""The table seen square on, with the scene model's maps of it, redrawn only where something changed."""

import cv2
import numpy as np

from vision import thresholds as th
from vision.layout import Placement
from vision.models import BLOCK, CELL, STRIDE, Layer, scene_maps
from vision.motion import changed, relit
from vision.picture import Array, as_mask, exposure, grown, parts_of, project, resized, share_round, warped, zoom

# Tiles keep to the model's coarsest grid, so that a tile's maps equal the whole picture's.
_SPREAD, _CONTEXT = 1, 2  # blocks that a change alters, and further blocks that the model needs to see


class TableMaps:
    def __init__(self, frame: Array, placement: Placement) -> None:
        height, width = frame.shape[:2]
        reach = placement.layout.reach
        grid = np.stack(
            np.meshgrid(*[np.arange(-reach - th.ROUND_THE_BOARD, reach + th.ROUND_THE_BOARD, 0.5)] * 2), 2
        ).reshape(-1, 2)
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
        self._bare: Array = np.zeros(0)
        """At half size: the table as its maps were drawn, and as it last was under each hand."""
        self.maps = np.zeros((len(Layer), *(self._blocks[::-1] * BLOCK // STRIDE)), np.float32)
        self.changed = self.touched = np.ones(self.maps.shape[1:], np.uint8)
        """Masks the size of the maps: what differs from the last reading, and that apart from hands."""
        self.hands: Array = np.zeros_like(self.changed)
        self._last_spot = np.array(self.maps.shape[:0:-1]) - 1
        self.follow(frame, placement)

    def follow(self, frame: Array, placement: Placement) -> None:
        self.to_picture = placement.homography @ self._to_board
        self._from_picture = np.linalg.inv(self.to_picture)
        self.in_view = self.mask(np.ones((frame.shape[0] // 8, frame.shape[1] // 8), np.uint8), 1 / 8)

    def read(self, frame: Array, readable: Array, again: Array) -> None:
        """Outside `readable` the maps keep what they had. `again` is redrawn even if it has not changed."""
        half = warped(frame, self.to_picture @ zoom(2, 0.5, 0.5), tuple(self._blocks * BLOCK // 2))
        gain, hands_before = exposure(half), self.hands
        half = cv2.convertScaleAbs(cv2.blur(half, (2, 2)), alpha=gain)
        if self._read is None:
            self._read, self._bare = half.copy(), half.copy()
            self._redraw(frame, gain, self.changed, self.changed)
            return
        self.changed = self.touched = _differing(half, self._read) & self.in_view & readable
        redrawn = self._redraw(frame, gain, self.changed | (again & readable), readable)
        if (self.changed & hands_before).any():
            self.touched = _differing(half, self._bare) & self.changed
        hands = grown(self.hands, 1)
        self.touched = self.touched & (1 - hands)
        for picture, where in ((self._read, redrawn), (self._bare, redrawn & (1 - hands))):
            cv2.copyTo(half, cv2.resize(where, half.shape[1::-1], interpolation=cv2.INTER_NEAREST), picture)

    def _redraw(self, frame: Array, gain: float, wanted: Array, readable: Array) -> Array:
        """Returns a mask of what was drawn."""
        redrawn = np.zeros_like(readable)
        for left, top, right, bottom in _tiles(wanted):
            x, y = max(left - _CONTEXT, 0), max(top - _CONTEXT, 0)
            size = (np.minimum((right + _CONTEXT, bottom + _CONTEXT), self._blocks) - (x, y)) * BLOCK
            tile = warped(frame, self.to_picture @ zoom(1, x * BLOCK, y * BLOCK), tuple(size))
            maps = scene_maps(cv2.convertScaleAbs(tile, alpha=gain))
            window = _window(left, top, right, bottom)
            redrawn[window] = readable[window]
            inner = maps[:, *_window(left - x, top - y, right - x, bottom - y)]
            inner[: Layer.BLUE] *= self.in_view[window]
            np.copyto(self.maps[:, *window], inner, where=redrawn[window] > 0)
        self.hands = _without_specks(as_mask(self.maps[Layer.HAND] > 0.5), self.in_view)
        return redrawn

    def mask(self, of_frame: Array, factor: float) -> Array:
        """Brings a mask of the frame, shrunk by a factor, to the maps."""
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(of_frame, self.to_frame(factor), self.maps.shape[:0:-1], flags=flags)

    def in_frame(self, mask: Array, factor: float, shape: tuple[int, ...]) -> Array:
        """The other way: a mask of the maps in the shrunk frame."""
        return cv2.warpPerspective(mask, self.to_frame(factor), shape[::-1], flags=cv2.INTER_NEAREST)

    def to_frame(self, factor: float = 1) -> Array:
        """The map from the maps' pixels to those of the frame, shrunk by a factor."""
        return np.asarray(zoom(factor) @ self.to_picture @ zoom(STRIDE, (STRIDE - 1) / 2, (STRIDE - 1) / 2))

    def spots(self, pixels: Array) -> Array:
        """Where pixels of the frame lie on the maps, as (x, y)."""
        return np.asarray((project(self._from_picture, pixels) // STRIDE).astype(int).clip(0, self._last_spot))

    def share(self, mask: Array, spots: Array, width: float) -> Array:
        """How much of the square round each spot, `width` cells wide, a mask covers."""
        return share_round(mask, spots, round(width * CELL / STRIDE))


def _without_specks(hands: Array, in_view: Array) -> Array:
    """A knot in the wood may look like skin. But a hand that is that small is at the rim of the view."""
    if not hands.any():
        return hands
    rim = cv2.erode(in_view, np.ones((7, 7), np.uint8), borderValue=0) == 0
    return parts_of(hands, rim, th.SMALLEST_HAND * (CELL / STRIDE) ** 2)


def _tiles(wanted: Array) -> list[tuple[int, int, int, int]]:
    """Boxes of blocks that cover a mask of the maps: left, top, right and bottom."""
    blocks = (resized(wanted * np.uint8(255), STRIDE / BLOCK) > 20).astype(np.uint8)
    boxes = cv2.connectedComponentsWithStats(cv2.dilate(blocks, np.ones((2 * _SPREAD + 1,) * 2, np.uint8)))[2][1:]
    if (boxes[:, 2:4] + 2 * _CONTEXT).prod(1).sum() > blocks.size:
        return [(0, 0, blocks.shape[1], blocks.shape[0])]
    return [(x, y, x + width, y + height) for x, y, width, height, _ in boxes]


def _window(left: int, top: int, right: int, bottom: int) -> tuple[slice, slice]:
    step = BLOCK // STRIDE
    return slice(top * step, bottom * step), slice(left * step, right * step)


def _differing(half: Array, other: Array) -> Array:
    """A mask of the maps, from two pictures at half size."""
    differing = changed(relit(half, other, CELL // 2), other, th.NOISE) * 255
    return as_mask(resized(differing, 2 / STRIDE) > 100)
