"""Pictures and the perspective maps between them. Colour order is BGR throughout."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
UP = (0.0, -1.0)
_LOSES_DETAIL = 1.9  # pixels between two samples


def project(homography: Array, points: ArrayLike) -> Array:
    """Maps rows of (x, y). A stack of homographies gives a stack of answers."""
    flat = np.asarray(points, float).reshape(-1, 2)
    seen = flat @ homography.mT[..., :2, :] + homography.mT[..., 2:, :]
    return np.asarray(seen[..., :2] / seen[..., 2:])


def zoom(factor: float, x: float = 0, y: float = 0) -> Array:
    """Scales about the origin, then shifts."""
    return np.array([[factor, 0, x], [0, factor, y], [0, 0, 1]], float)


def rotation(angle: float) -> Array:
    """Clockwise about the origin, in radians. Quarter turns are exact."""
    cos, sin = np.round([np.cos(angle), np.sin(angle)], 12)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def stretch(homography: Array, at: ArrayLike = (0, 0)) -> float:
    """How many units of output one unit of input becomes near a point, in the mean of both directions."""
    depth = homography[2, :2] @ np.ravel(at) + homography[2, 2]
    return float(abs(cv2.determinant(homography) / depth**3) ** 0.5)


def resized(picture: Array, factor: float) -> Array:
    size = (max(1, round(picture.shape[1] * factor)), max(1, round(picture.shape[0] * factor)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR)


def warped(picture: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    """A new picture whose pixels come from where `to_picture` points, averaged where they are far apart."""
    while stretch(to_picture, np.divide(size, 2)) > _LOSES_DETAIL and min(picture.shape[:2]) > 2:
        picture, to_picture = _needed_part(picture, to_picture, size)
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture, to_picture = resized(even, 0.5), zoom(0.5, -0.25, -0.25) @ to_picture
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _needed_part(picture: Array, to_picture: Array, size: tuple[int, int]) -> tuple[Array, Array]:
    corners = np.array([(0, 0, 1), (size[0], 0, 1), (0, size[1], 1), (*size, 1)]) @ to_picture.T
    if corners[:, 2].min() * corners[:, 2].max() <= 0:  # it reaches the horizon
        return picture, to_picture
    pixels, whole = corners[:, :2] / corners[:, 2:], np.array(picture.shape[1::-1])
    left, top = (pixels.min(0) - 4).clip(0, (whole - 4).clip(0)).astype(int) // 2 * 2
    right, bottom = np.maximum(pixels.max(0).clip(0, whole) + 4, (left + 4, top + 4)).astype(int)
    return picture[top:bottom, left:right], zoom(1, -left, -top) @ to_picture


def gaps(first: Array, second: Array) -> Array:
    """The distance from each of the first points to each of the second."""
    return np.asarray(np.hypot(*np.moveaxis(first[..., :, None, :] - second[..., None, :, :], -1, 0)))


def nearest(points: Array, others: Array) -> tuple[Array, Array]:
    """For each point, which of the others is nearest and how far. A stack of others gives stacks of answers."""
    if not others.shape[-2]:
        return np.zeros(len(points), int), np.full(len(points), np.inf)
    lifted = np.concatenate([-2 * others, np.square(others[..., :1]) + np.square(others[..., 1:])], -1)
    found = (np.column_stack([points, np.ones(len(points))]) @ lifted.mT).argmin(-1)
    return found, np.linalg.norm(np.take_along_axis(others, found[..., None], -2) - points, axis=-1)


def share_round(mask: Array, spots: Array, side: int) -> Array:
    """How much of the square round each of a mask's own pixels (x, y) it covers. One outside counts as at the rim."""
    x, y = spots.astype(int).clip(0, (mask.shape[1] - 1, mask.shape[0] - 1)).T
    if not mask.any():
        return np.zeros(len(x))
    return np.asarray(cv2.boxFilter(as_mask(mask), cv2.CV_16U, (side, side), normalize=False)[y, x] / side**2)


def as_mask(chosen: Array) -> Array:
    """Truth values as the ones and zeros that OpenCV takes."""
    return chosen.view(np.uint8)


def grown(mask: Array, pixels: float) -> Array:
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_RECT, (2 * max(1, round(pixels)) + 1,) * 2))


def parts_of(mask: Array, touching: Array, or_larger_than: float) -> Array:
    """The connected parts of a mask that touch another mask, or have more than so many pixels."""
    _, labels, sizes, _ = map(np.asarray, cv2.connectedComponentsWithStats(mask))
    is_kept = as_mask(sizes[:, cv2.CC_STAT_AREA] > or_larger_than)
    is_kept[labels[touching > 0]] = 1
    return np.asarray(is_kept.take(labels) & mask)


def exposure(picture: Array) -> float:
    """The gain that brings a dim picture's highlights up to a usual level; 1 for a bright one."""
    step = max(1, max(picture.shape[:2]) // 48)
    brightest = np.sort(np.maximum.reduce(cv2.split(picture[::step, ::step])), None)
    return float(np.clip(190 / max(brightest[len(brightest) * 97 // 100], 1), 1, 6))


def brightened(picture: Array) -> Array:
    return cv2.convertScaleAbs(picture, alpha=exposure(picture))
