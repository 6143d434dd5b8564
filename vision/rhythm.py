"""Checks the models by how a print repeats: from cell to cell along the track, and from seat to seat."""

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
_SLACK = 4  # pixels; no print is quite regular


def repetition(picture: Array, placement: Placement) -> float:
    """The correlation of the edges in each track cell with those in the next.

    The scene model sees cells wherever a ludo board would have them, also on the narrower ones of Parchís.
    """
    track = placement.layout.track
    strides = np.roll(track, -1, 0) - track
    is_run = np.hypot(*(strides - np.roll(strides, -1, 0)).T) < _STRAIGHT
    if not is_run.any():
        return 1.0  # nothing speaks against it
    first, ahead = track[is_run, None, None], strides[is_run, None, None]
    along = np.linspace(-0.5, _RUN - 0.5, _RUN * _SAMPLES + 1)
    places = first + along[:, None, None] * ahead + _ACROSS[:, None] * ahead[..., ::-1] * (-1, 1)
    flat, to_picture = placement.flat(picture, _CELL)
    smooth = cv2.GaussianBlur(flat.astype(np.float32), (0, 0), 1)  # in colour: cells may be as light as the ground
    at = project(np.linalg.inv(to_picture), placement.pixels(places)).astype(np.float32).reshape(-1, len(_ACROSS), 2)
    shades = cv2.remap(smooth, at, None, cv2.INTER_LINEAR).mean(1).reshape(len(first), -1, 3)
    edges = np.diff(np.log(shades + _DARK), axis=1)
    edges /= np.linalg.norm(edges, axis=(1, 2), keepdims=True) + 1e-3
    return float((edges[:, _SAMPLES:] * edges[:, :-_SAMPLES]).sum((1, 2)).mean() * _RUN / (_RUN - 1))


def likeness_to_twins(picture: Array, placement: Placement, pixel: Array, side: float) -> float:
    """The correlation of a square, `side` pixels wide, with the same spot at most other seats."""
    layout, grey = placement.layout, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    along = np.arange(-_CELL // 2 - _SLACK, _CELL // 2 + _SLACK + 1) / _CELL * side / placement.cell_pixels
    square = placement.places(pixel) + np.dstack(np.meshgrid(along, along)).reshape(-1, 2)
    pixels = (placement.pixels(project(layout.turn(seat), square)).astype(np.float32) for seat in range(layout.seats))
    own, *twins = (cv2.remap(grey, at.reshape(len(along), -1, 2), None, cv2.INTER_LINEAR) for at in pixels)
    middle = own[_SLACK:-_SLACK, _SLACK:-_SLACK]
    return float(np.median([cv2.matchTemplate(twin, middle, cv2.TM_CCOEFF_NORMED).max() for twin in twins]))
