"""Recognises a taught board by the features of its print."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision import thresholds as th
from vision.lattice import is_plausible
from vision.layout import Layout, Placement
from vision.picture import Array, resized


def recognise(picture: Array, layouts: Sequence[Layout]) -> Placement | None:
    """Any of the layouts that has a picture, seen plainly or in a mirror."""
    if not (taught := [layout for layout in layouts if layout.look is not None]):
        return None
    if recognised := _recognise(picture, taught):
        return recognised
    if flipped := _recognise(cv2.flip(picture, 1), taught):
        flip_back = np.array([[-1, 0, picture.shape[1] - 1], [0, 1, 0], [0, 0, 1]])
        return Placement(flipped.layout, flip_back @ flipped.homography)
    return None


def _features(picture: Array) -> tuple[Array, Array | None]:
    factor = min(1.5, 680 / np.sqrt(picture.shape[0] * picture.shape[1]))  # SIFT needs 400 bytes a pixel
    points, descriptions = cv2.SIFT.create(4000).detectAndCompute(resized(picture, factor), None)
    return (np.array([point.pt for point in points]).reshape(-1, 2) + 0.5) / factor - 0.5, descriptions


@lru_cache(maxsize=16)
def _look_features(layout: Layout) -> tuple[Array, Array | None]:
    assert layout.look is not None
    pixels, descriptions = _features(layout.look)
    return ((pixels + 0.5) / len(layout.look) * 2 - 1) * layout.reach, descriptions


def _match_look(layout: Layout, pixels: Array, descriptions: Array | None) -> tuple[int, Array]:
    """How many features of the taught picture are found, and the homography that they agree on."""
    places, known = _look_features(layout)
    if known is None or descriptions is None or len(descriptions) < 2:
        return 0, np.eye(3)
    pairs = [
        best
        for best, second in cv2.BFMatcher().knnMatch(known, descriptions, 2)
        if best.distance < 0.8 * second.distance
    ]
    if len(pairs) < th.LOOK_MATCHES:
        return 0, np.eye(3)
    ours, theirs = places[[pair.queryIdx for pair in pairs]], pixels[[pair.trainIdx for pair in pairs]]
    homography, agreeing = cv2.findHomography(ours, theirs, cv2.USAC_MAGSAC, 3)
    return (int(agreeing.sum()), homography) if is_plausible(homography, layout) else (0, np.eye(3))


def _recognise(picture: Array, taught: list[Layout]) -> Placement | None:
    features = _features(picture)
    (count, homography), layout = max(((_match_look(one, *features), one) for one in taught), key=lambda x: x[0][0])
    if count < th.LOOK_MATCHES / 2:
        return None
    # Features match far better once the slant is taken out.
    flat, to_picture = Placement(layout, homography).flat(picture, 40, margin=1)
    count, homography = _match_look(layout, *_features(flat))
    return Placement(layout, to_picture @ homography) if count >= 2 * th.LOOK_MATCHES else None
