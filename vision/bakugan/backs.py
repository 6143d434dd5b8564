"""Finds a card by its back, where its outline is broken: under a wing, against a neighbour or on its own colour."""

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.bakugan.cards import flattened
from vision.bakugan.perspective import Perspective
from vision.picture import Array, project, zoom

_SCALE = 0.36  # pixels to a millimetre
_CARD = round(th.CARD_LENGTH * _SCALE), round(th.CARD_WIDTH * _SCALE)
_AROUND = 2 * _CARD[0]
_TURNS, _FINE_TURNS = range(0, 360, 12), (-4, 4)  # degrees


def back_of(picture: Array, corners: Array) -> Array:
    return flattened(picture, corners, _CARD)


def find_back(back: Array, picture: Array, near: Array, perspective: Perspective) -> Array | None:
    """The corners of a card with this back, whose middle is within half a card of a pixel."""
    x, y = perspective.on_table(near)

    def fit(turn: float) -> tuple[float, float, Array]:
        turned = np.vstack([cv2.getRotationMatrix2D((0, 0), turn, 1 / _SCALE), (0, 0, 1)])
        to_picture = perspective.to_picture @ zoom(1, x, y) @ turned @ zoom(1, -_AROUND / 2, -_AROUND / 2)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        around = cv2.warpPerspective(picture, to_picture, (_AROUND, _AROUND), None, flags, cv2.BORDER_REPLICATE)
        _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(around, back, cv2.TM_CCOEFF_NORMED))
        return score, turn, project(to_picture, np.multiply([(0, 0), (1, 0), (1, 1), (0, 1)], _CARD) + corner - 0.5)

    rough = max(map(fit, _TURNS), key=lambda one: one[0])
    score, _, corners = max([rough, *(fit(rough[1] + more) for more in _FINE_TURNS)], key=lambda one: one[0])
    return corners if score > th.FOUND_BY_BACK else None
