"""How the camera looks at the table, worked out from the cards: they are rectangles of one known size."""

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.picture import Array

_FOCAL = 0.95 * th.SIDE  # a usual lens; the answer depends little on it
_SHAPE_DOUBT, _SIDE_DOUBT = 0.05, 0.025  # of the log of a card's length by width; of its angles and opposite sides
_ON_ITS_SIDE = 2.0  # the log odds against a camera that is not held upright
_REMEMBERED = 12


def _normals() -> Array:
    """Every way that the table may face the camera, up to 65 degrees."""
    tilt, turn = (np.radians(axis.ravel()) for axis in np.meshgrid(np.arange(2, 66, 4), np.arange(0, 360, 10)))
    return np.stack([np.sin(tilt) * np.sin(turn), -np.sin(tilt) * np.cos(turn), -np.cos(tilt)], 1)


_NORMALS = _normals()


class Perspective:
    def __init__(self, size: tuple[int, int], cards: list[Array]) -> None:
        """`cards` are the corners of at least one, in pixels."""
        self._centre = np.array(size) / 2
        rays = self._rays(np.array(cards[-_REMEMBERED:]))
        corners = rays / np.maximum(-np.einsum("nk,cpk->ncp", _NORMALS, rays), 0.05)[..., None]
        sides = np.roll(corners, -1, 2) - corners
        lengths = np.linalg.norm(sides, axis=-1)
        across, along = (sides[:, :, k] - sides[:, :, k + 2] for k in (0, 1))
        widths, heights = np.linalg.norm(across, axis=-1) / 2, np.linalg.norm(along, axis=-1) / 2
        skew = (across * along).sum(-1) / (4 * widths * heights)
        taper = np.log(lengths[..., :2] / lengths[..., 2:])
        shape = np.abs(np.log(widths / heights)) - np.log(th.CARD_LENGTH / th.CARD_WIDTH)
        size_of = np.log(widths * heights) / 2
        misfit = (skew**2 + (taper**2).sum(-1) + (size_of - size_of.mean(1, keepdims=True)) ** 2) / _SIDE_DOUBT**2
        costs = np.log1p(misfit / 4 + (shape / _SHAPE_DOUBT) ** 2 / 4).sum(1) * 3
        tilted = np.hypot(_NORMALS[:, 0], _NORMALS[:, 1])
        best = int(np.argmin(costs + _ON_ITS_SIDE * (tilted + _NORMALS[:, 1]) + tilted))
        self._normal = _NORMALS[best]
        self._height = float(np.sqrt(th.CARD_LENGTH * th.CARD_WIDTH) / np.exp(np.median(size_of[best])))
        right = np.array([1.0, 0, 0]) - self._normal[0] * self._normal
        right /= np.linalg.norm(right)
        self._axes = np.stack([right, np.cross(right, self._normal)], 1)
        pixels = self._centre + np.multiply([(-1, -1), (1, -1), (1, 1), (-1, 1)], th.SIDE / 8)
        self.to_picture = cv2.getPerspectiveTransform(*np.array([self.on_table(pixels), pixels], np.float32))
        """From millimetres on the table."""

    def _rays(self, pixels: Array) -> Array:
        flat = (pixels - self._centre) / _FOCAL
        return np.concatenate([flat, np.ones((*flat.shape[:-1], 1))], -1)

    def _depth(self, rays: Array, height: float) -> Array:
        return np.asarray((self._height - height) / np.maximum(-rays @ self._normal, 0.05))

    def on_table(self, pixels: Array, height: float = 0) -> Array:
        """In millimetres, the spots under what is seen at these pixels and is so high up."""
        rays = self._rays(pixels)
        return np.asarray(rays * self._depth(rays, height)[..., None] @ self._axes)

    def place(self, corners: Array) -> tuple[float, float, float]:
        """A card's middle, in cards' lengths from the middle of the picture, and its long side's turn in degrees."""
        flat = self.on_table(corners)
        x, y = (flat.mean(0) - self.on_table(self._centre)) / th.CARD_LENGTH
        right, down = max(flat[1] - flat[0], flat[2] - flat[1], key=lambda side: float(np.linalg.norm(side)))
        return float(x), float(y), round(np.degrees(np.arctan2(down, right))) % 180

    def ball(self, pixel: Array) -> float:
        """The diameter in pixels of a ball that is seen there."""
        return float(th.BALL * _FOCAL / self._depth(self._rays(pixel), th.BALL_MIDDLE))

    def ball_area(self, pixel: Array) -> float:
        return float(np.pi / 4 * self.ball(pixel) ** 2)

    def card_area(self, pixel: Array) -> float:
        return self.ball(pixel) ** 2 * th.CARD_LENGTH * th.CARD_WIDTH / th.BALL**2

    def cards_worth(self, corners: Array) -> float:
        """The area of an outline, in cards."""
        return cv2.contourArea(self.on_table(corners).astype(np.float32)) / (th.CARD_LENGTH * th.CARD_WIDTH)

    def apart(self, pixel: Array, other: Array) -> float:
        """In cards' lengths."""
        return float(np.linalg.norm(self.on_table(pixel) - self.on_table(other))) / th.CARD_LENGTH

    def inside(self, corners: Array, pixel: Array, height: float) -> float:
        """How many millimetres inside a card's edge a ball stands; negative if it is outside."""
        x, y = self.on_table(pixel, height)
        return cv2.pointPolygonTest(self.on_table(corners).astype(np.float32), (float(x), float(y)), True)
