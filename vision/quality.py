"""What is wrong with the camera's view of the board."""

import cv2
import numpy as np

from vision import thresholds as th
from vision.layout import Placement
from vision.picture import Array, resized


def troubles(frame: Array, placement: Placement | None) -> list[str]:
    """Any of `dark`, `blurred`, `glare`, `cut_off` and `small`."""
    view = placement.flat(frame, 20)[0] if placement else resized(frame, 320 / max(frame.shape[:2]))
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32)
    edges = [np.percentile(abs(cv2.Laplacian(cv2.GaussianBlur(grey, (0, 0), blur), -1)), 98) for blur in (0.7, 2)]
    found = {"dark": np.percentile(grey, 95) < th.TOO_DARK, "blurred": edges[0] < th.SHARP * edges[1]}
    if placement:
        # White paper may be burnt out too, but glare also wipes out the lines printed on it.
        burnt = cv2.erode(view.min(2), np.ones((31, 31), np.uint8)) > th.BURNT_OUT
        pixels = placement.pixels(placement.layout.paths)
        on_path = (placement.in_plane(placement.layout.cells) + placement.layout.reach) * 20
        found["glare"] = cv2.dilate(burnt.astype(np.uint8), np.ones((11, 11)))[*on_path.astype(int).T[::-1]].any()
        found["cut_off"] = (pixels < 0).any() or (pixels > frame.shape[1::-1]).any()
        found["small"] = placement.cell_pixels < th.SMALLEST_CELL
    return [trouble for trouble, there in found.items() if there]
