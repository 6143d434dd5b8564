"""A card: its outline in what has changed, its print, and how far it has been pushed."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.bakugan.difference import SQUARE
from vision.picture import Array

_PRINT = (24, 16)  # pixels; coarse enough to forgive an outline that is a little off
_FRINGE = 0.4  # pixels by which a mask of changes is wider than the thing
_PUSH, _TWISTS = 7, (0, -3, 3, -7, 7)  # pixels, and degrees
_ACROSS = (-2.0, 1.0, 2.0, 3.0)  # pixels inside the edge
_BETTER_FIT = 0.03  # of correlation


@dataclass(eq=False)
class Card:
    number: int
    corners: Array
    picture: Array
    """The whole table, with this card bare on it."""
    under: Array
    """The whole table before it was laid."""
    is_face_up: bool = False

    @property
    def middle(self) -> Array:
        return np.asarray(self.corners.mean(0))

    @property
    def mask(self) -> Array:
        return filled(self.corners, self.picture)

    def push(self, picture: Array) -> bool:
        """Moves to where the picture shows it, and says whether that is another place."""
        x, y, width, height = cv2.boundingRect(cv2.dilate(self.mask, SQUARE))
        padded = cv2.copyMakeBorder(picture, *(_PUSH,) * 4, cv2.BORDER_REPLICATE)
        around = padded[y : y + height + 2 * _PUSH, x : x + width + 2 * _PUSH]
        fits = []
        for twist in _TWISTS:
            move = cv2.getRotationMatrix2D(self.middle.tolist(), twist, 1)
            template = cv2.warpAffine(self.picture, move - [[0, 0, x], [0, 0, y]], (width, height))
            scores = cv2.matchTemplate(around, template, cv2.TM_CCOEFF_NORMED)
            _, best, _, (right, down) = cv2.minMaxLoc(scores)
            fits.append((best, scores[_PUSH, _PUSH], np.add(move, [[0, 0, right - _PUSH], [0, 0, down - _PUSH]])))
        best, _, move = max(fits, key=lambda fit: fit[0])
        if best < max(fits[0][1] + _BETTER_FIT, th.SAME_BACK):
            return False
        self.corners = cv2.transform(self.corners[None], move)[0]
        self.picture = cv2.warpAffine(self.picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return True


def filled(corners: Array, like: Array) -> Array:
    return cv2.fillConvexPoly(np.zeros(like.shape[:2], np.uint8), (corners * 16).astype(np.int32), (1,), shift=4)


def outline(mask: Array) -> Array | None:
    """The corners of a mask that has a card's shape, clockwise, and a long side first."""
    if not (contours := cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]):
        return None
    edge = np.concatenate(contours)
    hull = cv2.convexHull(edge)
    if len(hull) < 4:
        return None
    rough = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(float)
    if len(rough) != 4 or (corners := _refined(rough, edge.reshape(-1, 2).astype(np.float32))) is None:
        return None
    area = cv2.contourArea(corners.astype(np.float32), oriented=True)
    corners = corners if area > 0 else corners[::-1]
    sides = np.linalg.norm(np.roll(corners, -1, 0) - corners, axis=1)
    first, second = sides[::2].mean(), sides[1::2].mean()
    is_card = (
        sum(map(cv2.contourArea, contours)) > th.CARD_FILLS * abs(area)
        and cv2.contourArea(hull) > th.CARD_CORNERS * cv2.contourArea(rough.astype(np.float32))
        and max(first, second) / min(first, second) < th.CARD_SHAPES[1]
        and (np.minimum(sides[:2], sides[2:]) > 0.7 * np.maximum(sides[:2], sides[2:])).all()
    )
    return np.roll(corners, int(second > first), 0) if is_card else None


def _refined(rough: Array, edge: Array) -> Array | None:
    """Each side is fitted to the pixels along it, which places it to a fraction of a pixel."""
    lines = []
    for start, end in zip(rough, np.roll(rough, -1, 0), strict=True):
        length = max(float(np.linalg.norm(end - start)), 1)
        along = (end - start) / length
        ahead, aside = (edge - start) @ along, (edge - start) @ (-along[1], along[0])
        near = edge[(np.abs(aside) < 2.5) & (ahead > 0.1 * length) & (ahead < 0.9 * length)]
        if len(near) < length / 4 + 2:
            return None
        dx, dy, x, y = cv2.fitLine(near, cv2.DIST_HUBER, 0.5, 0.01, 0.01).ravel()
        inward = np.array([-dy, dx]) * np.sign((rough.mean(0) - (x, y)) @ (-dy, dx))
        lines.append([*inward, -(inward @ (x, y)) - _FRINGE])
    meetings = np.cross(np.roll(lines, 1, 0), lines)
    return None if np.abs(meetings[:, 2]).min() < 0.5 else np.asarray(meetings[:, :2] / meetings[:, 2:])


def has_come(corners: Array, picture: Array, before: Array) -> bool:
    """A card that came has a plainer edge than the table had there, and one that went has not."""
    return _edge_strength(picture, corners) > th.PLAINER * _edge_strength(before, corners)


def _edge_strength(picture: Array, corners: Array) -> float:
    """How much the picture steps across an outline. A mat's print runs across it and makes few steps."""
    ends, along = np.roll(corners, -1, 0), np.linspace(0.1, 0.9, 12)[:, None, None]
    inward = (ends - corners)[:, ::-1] * (-1, 1) / np.linalg.norm(ends - corners, axis=1, keepdims=True)
    spots = corners + along * (ends - corners) + np.reshape(_ACROSS, (-1, 1, 1, 1)) * inward
    outside, *inside = cv2.remap(
        picture, spots.reshape(len(_ACROSS), -1, 2).astype(np.float32), None, cv2.INTER_LINEAR
    ).astype(int)
    return float(np.percentile(np.abs(inside - outside).max((0, 2)), 35))


def flattened(picture: Array, corners: Array, size: tuple[int, int]) -> Array:
    """The card seen square on."""
    width, height = 2 * size[0], 2 * size[1]
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    flat = cv2.warpPerspective(
        picture, cv2.getPerspectiveTransform(corners.astype(np.float32), square), (width, height)
    )
    return cv2.resize(flat, size, interpolation=cv2.INTER_AREA)


def print_of(picture: Array, corners: Array) -> Array:
    """The card seen square on, without its rim and without the gloss that lies across it."""
    grey = flattened(picture, corners, _PRINT)[2:-2, 2:-2].mean(2, dtype=np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.8) - cv2.GaussianBlur(grey, (0, 0), 4))


def likeness(one: Array, other: Array) -> float:
    """Of two prints, whichever way round they lie: 1 for the same, and about 0 for two that have nothing in common."""
    ways = (one, np.ascontiguousarray(one[::-1, ::-1]))
    return max(float(cv2.matchTemplate(other, way[1:-1, 1:-1], cv2.TM_CCOEFF_NORMED).max()) for way in ways)
