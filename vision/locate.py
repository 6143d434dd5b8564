"""Finds a board in a picture, with no markers."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision import lattice
from vision.lattice import Spots
from vision.layout import MIRROR, Layout, Placement
from vision.mirror import right_way_round
from vision.models import CELL, Layer, peaks, scene_maps
from vision.picture import Array, brightened, gaps, project, resized, zoom

SEARCH_SIDES = (480, 800, 290, 1200)  # pixels; between them, a board from a seventh of the picture to all of it
FOUND = 0.68  # the share of its cells that a board must show
USUAL_STRAYS = 0.3  # yard spots and the like, for each cell
LOOK_MATCHES = 20
MOST_SPOTS = 300


def find_board(picture: Array, layouts: Sequence[Layout]) -> Placement | None:
    """A taught board is known by its print, and any board by the pattern of its cells."""
    picture = brightened(picture)
    taught = [layout for layout in layouts if layout.look is not None]
    if recognised := _recognise(picture, taught):
        return recognised
    if taught and (flipped := _recognise(cv2.flip(picture, 1), taught)):
        flip_back = np.array([[-1, 0, picture.shape[1] - 1], [0, 1, 0], [0, 0, 1]])
        return Placement(flipped.layout, flip_back @ flipped.homography)
    for side in SEARCH_SIDES:
        factor = side / np.sqrt(picture.shape[0] * picture.shape[1])
        spots = _spots(resized(picture, factor), zoom(1 / factor, *[(1 / factor - 1) / 2] * 2))
        rough = [Placement(layout, fit) for layout in layouts if (fit := lattice.fit(layout, spots)) is not None]
        if rough and _share(best := max(rough, key=lambda placement: _merit(placement, spots)), spots) > FOUND / 2:
            placement, share = _look_closer(picture, best, layouts)
            if share >= FOUND and placement.layout is not best.layout:  # that look was framed for another board
                placement, share = _look_closer(picture, placement, layouts)
            if share >= FOUND:
                return right_way_round(picture, placement)
    return None


def place_by_corners(picture: Array, layout: Layout, corners: Array) -> Placement:
    """Puts the board where a person dragged its corners, then snaps it to the cells if they are plain to see.

    Raises ValueError if no camera could see a board so.
    """
    homography = cv2.findHomography(layout.corners, np.asarray(corners, float))[0]
    is_clockwise = lattice.is_plausible(homography, layout)
    if is_clockwise or lattice.is_plausible(homography, layout, mirrored=True):
        bright, dragged = brightened(picture), Placement(layout, homography if is_clockwise else homography @ MIRROR)
        spots = _flat_spots(bright, dragged)
        snapped = _snap(dragged, spots)
        placement = right_way_round(bright, snapped if _share(snapped, spots) >= FOUND else dragged)
        if is_clockwise or placement.is_mirrored:
            return placement
    raise ValueError("the four corners must go clockwise round the board")


def _spots(picture: Array, to_original: Array) -> Spots:
    maps = scene_maps(picture)
    cells = maps[Layer.TRACK] + maps[Layer.LANE]
    pixels, heights, at = peaks(cells, 0.33)
    return Spots(project(to_original, pixels[:MOST_SPOTS]), (maps[Layer.LANE][at] / heights)[:MOST_SPOTS])


def _flat_spots(picture: Array, placement: Placement) -> Spots:
    return _spots(*placement.flat(picture, CELL, margin=1))


def _share(placement: Placement, spots: Spots) -> float:
    straightened = Spots(placement.places(spots.pixels), spots.in_lane)
    return lattice.agreement(placement.layout, np.eye(3), straightened) / len(placement.layout.cells)


def _merit(placement: Placement, spots: Spots) -> float:
    """Cells seen less cells missed, so that a layout gains nothing by being part of another."""
    return (2 * _share(placement, spots) - 1) * len(placement.layout.cells)


def _snap(placement: Placement, spots: Spots) -> Placement:
    layout = placement.layout
    for _ in range(3):
        cells, found = lattice.pair(layout, np.eye(3), Spots(placement.places(spots.pixels), spots.in_lane), 0.4)
        if len(cells) < len(layout.cells) / 3:
            break
        homography = cv2.findHomography(layout.cells[cells], spots.pixels[found])[0]
        if lattice.is_plausible(homography, layout):
            placement = Placement(layout, homography).bent(layout.cells[cells], spots.pixels[found])
    return placement


def _look_closer(picture: Array, rough: Placement, layouts: Sequence[Layout]) -> tuple[Placement, float]:
    """Square on and at its best scale the model sees more cells, which settles the layout and the exact fit."""
    spots = _flat_spots(picture, rough)
    fits = [
        _snap(Placement(layout, fit), spots) for layout in layouts if (fit := lattice.fit(layout, spots)) is not None
    ]
    best = max([*fits, rough], key=lambda placement: _merit(placement, spots))
    return best, _share(best, spots) - _clutter(best, spots)


def _clutter(placement: Placement, spots: Spots) -> float:
    """What further cells on the same grid take off the share. A checked cloth has every layout's cells, and more."""
    layout, places = placement.layout, placement.places(spots.pixels)
    offsets = places - layout.cells[gaps(places, layout.cells).argmin(1)]
    on_grid = np.hypot(*(offsets - offsets.round()).T) < lattice.NEAR
    strays = on_grid & offsets.round().any(1) & (abs(places).max(1) < layout.reach)
    return max(0.0, strays.sum() / len(layout.cells) - USUAL_STRAYS) / 2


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
    if len(pairs) < LOOK_MATCHES:
        return 0, np.eye(3)
    ours, theirs = places[[pair.queryIdx for pair in pairs]], pixels[[pair.trainIdx for pair in pairs]]
    homography, agreeing = cv2.findHomography(ours, theirs, cv2.USAC_MAGSAC, 3)
    return (int(agreeing.sum()), homography) if lattice.is_plausible(homography, layout) else (0, np.eye(3))


def _recognise(picture: Array, taught: list[Layout]) -> Placement | None:
    if not taught:
        return None
    features = _features(picture)
    (count, homography), layout = max(((_match_look(one, *features), one) for one in taught), key=lambda x: x[0][0])
    if count < LOOK_MATCHES / 2:
        return None
    # Features match far better once the slant is taken out.
    flat, to_picture = Placement(layout, homography).flat(picture, 40, margin=1)
    count, homography = _match_look(layout, *_features(flat))
    return Placement(layout, to_picture @ homography) if count >= 2 * LOOK_MATCHES else None
