"""Finds a board in a picture, with no markers."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import lattice
from vision import thresholds as th
from vision.inks import as_printed, right_way_round
from vision.lattice import Spots
from vision.layout import MIRROR, Layout, Placement
from vision.models import CELL, Layer, peaks, scene_maps
from vision.picture import Array, brightened, gaps, nearest, project, resized, zoom
from vision.rhythm import repetition
from vision.taught import recognise

_SEARCH_SIDES = (480, 800, 290, 1200)  # pixels; between them, a board from a seventh of the picture to all of it
_MOST_SPOTS = 300
_MARGIN = 1  # cell widths


def find_board(picture: Array, layouts: Sequence[Layout]) -> Placement | None:
    """A taught board is known by its print, and any board by the pattern of its cells."""
    picture = brightened(picture)
    if recognised := recognise(picture, layouts):
        return recognised
    patterns = [one for at, one in enumerate(layouts) if not any(one.has_cells_of(other) for other in layouts[:at])]
    for side in _SEARCH_SIDES:
        factor = side / np.sqrt(picture.shape[0] * picture.shape[1])
        seen = _spots(resized(picture, factor))
        spots = Spots(project(zoom(1 / factor, *[(1 / factor - 1) / 2] * 2), seen.pixels), seen.in_lane)
        rough = _best_fit(patterns, spots)
        if rough and lattice.share(rough, spots) > th.WORTH_A_CLOSER_LOOK:
            placement, share = _look_closer(picture, rough, patterns)
            if share >= th.FOUND and not _is_framed_alike(placement, rough):
                placement, share = _look_closer(picture, placement, patterns)
            if share >= th.FOUND:
                return as_printed(picture, placement, layouts)
    return None


def place_by_corners(picture: Array, layout: Layout, corners: Array) -> Placement:
    """Puts the board where a person dragged its corners, then snaps it to the cells if they are plain to see.

    Raises ValueError if no camera could see a board so.
    """
    homography = cv2.findHomography(layout.corners, np.asarray(corners, float))[0]
    is_clockwise = lattice.is_plausible(homography, layout)
    if is_clockwise or lattice.is_plausible(homography, layout, mirrored=True):
        bright, dragged = brightened(picture), Placement(layout, homography if is_clockwise else homography @ MIRROR)
        spots = _close_spots(bright, dragged)
        snapped = lattice.snapped(dragged, spots)
        placement = right_way_round(bright, snapped if lattice.share(snapped, spots) >= th.FOUND else dragged)
        if is_clockwise or placement.is_mirrored:
            return placement
    raise ValueError("the four corners must go clockwise round the board")


def _spots(picture: Array) -> Spots:
    maps = scene_maps(picture)
    pixels, heights, at = peaks(maps[Layer.TRACK] + maps[Layer.LANE], th.CELL_SUMMIT)
    return Spots(pixels[:_MOST_SPOTS], (maps[Layer.LANE][at] / heights)[:_MOST_SPOTS])


def _close_spots(picture: Array, placement: Placement) -> Spots:
    """Square on, with square cells at its best scale, the model sees most."""
    side = round(2 * (placement.layout.reach + _MARGIN) * CELL)
    seen = _spots(placement.straightened(picture, CELL, side, square_cells=True))
    return Spots(placement.pixels((seen.pixels - (side - 1) / 2) / CELL), seen.in_lane)


def _best_fit(patterns: Sequence[Layout], spots: Spots, *known: Placement) -> Placement | None:
    def merit(placement: Placement) -> float:
        """Cells seen less cells missed, so that a layout gains nothing by being part of another."""
        return (2 * lattice.share(placement, spots) - 1) * len(placement.layout.cells)

    def fits(layouts: Sequence[Layout], oblong: float) -> list[Placement]:
        rough = (fit for layout in layouts if (fit := lattice.fit(layout, spots, oblong)))
        return [lattice.snapped(fit, spots) for fit in rough if lattice.share(fit, spots) > th.WORTH_A_CLOSER_LOOK]

    found = [*fits(patterns, 1), *(lattice.snapped(placement, spots) for placement in known)]
    if all(lattice.share(placement, spots) < th.PLAINLY_FOUND for placement in found):
        found += fits([layout for layout in patterns if layout.has_centre], th.USUAL_OBLONG)
    return max(found, key=merit, default=None)


def _look_closer(picture: Array, rough: Placement, patterns: Sequence[Layout]) -> tuple[Placement, float]:
    """Settles the pattern and the exact fit, and gives the share of the cells that speak for it."""
    spots = _close_spots(picture, rough)
    best = _best_fit(patterns, spots, rough) or rough
    share = lattice.share(best, spots) - _clutter(best, spots)
    if share < th.PLAINLY_FOUND and _lacks_a_stretch(best, spots):
        return best, 0
    is_believed = share >= th.BEYOND_DOUBT or repetition(picture, best) >= th.LEAST_REPETITION
    return best, share if is_believed else 0


def _lacks_a_stretch(placement: Placement, spots: Spots) -> bool:
    """A hand or glare hides cells here and there. The same stretch missing at every seat means another track."""
    layout = placement.layout
    is_seen = nearest(layout.track, placement.places(spots.pixels))[1] < th.SPOT_ON_CELL
    by_step = is_seen.reshape(layout.seats, -1).mean(0)
    return bool(np.mean([np.roll(by_step, ahead) for ahead in range(th.STRETCH)], 0).min() <= th.STRETCH_SEEN)


def _is_framed_alike(one: Placement, other: Placement) -> bool:
    return one.layout is other.layout and abs(np.log(one.oblong / other.oblong)) < th.PLAINLY_OBLONG


def _clutter(placement: Placement, spots: Spots) -> float:
    """What further cells on the same grid take off the share. A checked cloth has every layout's cells, and more."""
    layout, places = placement.layout, placement.places(spots.pixels)
    offsets = places - layout.cells[gaps(places, layout.cells).argmin(1)]
    on_grid = np.hypot(*(offsets - offsets.round()).T) < th.SPOT_ON_CELL
    strays = on_grid & offsets.round().any(1) & (abs(places).max(1) < layout.reach)
    return max(0.0, strays.sum() / len(layout.cells) - th.USUAL_STRAYS) / 2
