"""Checks a placement with no model: along the track the print must repeat from cell to cell.

The scene model sees cells wherever a ludo board would have them, also on the narrower ones of Parchís.
"""

import cv2
import numpy as np

from vision.layout import Placement
from vision.picture import Array, project

_CELL = 24  # pixels
_SAMPLES = 12  # along each cell
_RUN = 3  # cells
_ACROSS = np.linspace(-0.25, 0.25, 5)  # cell widths
_STRAIGHT = 0.2  # cell widths by which one stride may differ from the next
_DARK = 10  # grey levels, added so that the noise of black is no edge


def repetition(picture: Array, placement: Placement) -> float:
    """The correlation of the edges in each track cell with those in the next."""
    track = placement.layout.track
    strides = np.roll(track, -1, 0) - track
    is_run = np.hypot(*(strides - np.roll(strides, -1, 0)).T) < _STRAIGHT
    if not is_run.any():
        return 1.0  # nothing speaks against it
    first, ahead = track[is_run, None, None], strides[is_run, None, None]
    along = np.linspace(-0.5, _RUN - 0.5, _RUN * _SAMPLES + 1)
    places = first + along[:, None, None] * ahead + _ACROSS[:, None] * ahead[..., ::-1] * (-1, 1)
    flat, to_picture = placement.flat(picture, _CELL)
    grey = cv2.GaussianBlur(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 1)
    at = project(np.linalg.inv(to_picture), placement.pixels(places)).astype(np.float32).reshape(-1, len(_ACROSS), 2)
    edges = np.diff(np.log(cv2.remap(grey, at, None, cv2.INTER_LINEAR).mean(1) + _DARK).reshape(len(first), -1))
    edges /= np.linalg.norm(edges, axis=1, keepdims=True) + 1e-3
    return float((edges[:, _SAMPLES:] * edges[:, :-_SAMPLES]).sum(1).mean() * _RUN / (_RUN - 1))
