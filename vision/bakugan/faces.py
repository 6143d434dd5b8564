"""A gate card's face, and how like another it is. All faces share a frame, so every part of the two must agree."""

import cv2
import numpy as np

from vision.bakugan.cards import flattened
from vision.picture import Array

_KEPT = 128, 88  # pixels
_SIDE, _PLAY, _PATCH = 48, 3, 14  # pixels of the square that is compared: its side, how far it may be off, and a part
_PLAIN = 0.04
"""The contrast, as a share of the brightness, below which a part says nothing."""
_UNLIKE = 0.4


def face_of(frame: Array, corners: Array) -> Array:
    return flattened(frame, corners, _KEPT)


def features(face: Array) -> Array:
    """Square, since a slanted view may mistake which side is the long one; and free of the lamp's colour and gloss."""
    square = cv2.resize(face, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    square = cv2.GaussianBlur(square / (square.mean((0, 1)) + 8), (0, 0), 0.9)
    return np.asarray(square - cv2.GaussianBlur(square, (0, 0), _SIDE / 5))


def likeness(one: Array, other: Array) -> float:
    """Of two sets of `features`, whichever way round: 1 for the same, and about 0 for nothing in common."""
    ways = (np.ascontiguousarray(np.rot90(one, turn)[_PLAY:-_PLAY, _PLAY:-_PLAY]) for turn in range(4))
    whole, inner = max(((_best_fit(other, way), way) for way in ways), key=lambda fit: fit[0])
    if whole < _UNLIKE:
        return whole
    fits = []
    for y, x in np.ndindex(3, 3):
        patch = inner[y * _PATCH :, x * _PATCH :][:_PATCH, :_PATCH]
        around = other[y * _PATCH :, x * _PATCH :][: _PATCH + 2 * _PLAY, : _PATCH + 2 * _PLAY]
        if max(_contrast(patch), _contrast(around[_PLAY:-_PLAY, _PLAY:-_PLAY])) > _PLAIN:
            fits.append(_best_fit(around, patch))
    return (whole + min(fits)) / 2 if fits else 0


def _best_fit(around: Array, part: Array) -> float:
    return float(cv2.matchTemplate(around, part, cv2.TM_CCOEFF_NORMED).max())


def _contrast(patch: Array) -> float:
    return float(patch.std((0, 1)).max())
