"""Fits a layout to the cell centres that were spotted in a picture.

A lane cell and two of its neighbours, matched to three spots, give a guess that holds nearby. The best guesses are
grown outwards, cell by cell, into a perspective map of the whole board.
"""

from dataclasses import dataclass
from itertools import permutations, product

import cv2
import numpy as np

from vision.layout import Layout
from vision.picture import Array, gaps, project, zoom

NEAR = 0.33  # cell widths within which a spot is on a cell
GUESSES = 14


@dataclass(frozen=True)
class Spots:
    pixels: Array
    in_lane: Array
    """For each spot, the chance that it is a lane cell rather than a track cell."""


def pair(layout: Layout, homography: Array, spots: Spots, near: float = NEAR) -> tuple[Array, Array]:
    """Indices of the cells that have a spot on them, and of those spots."""
    apart = gaps(layout.cells, project(np.linalg.inv(homography), spots.pixels))
    cells = np.flatnonzero(apart.min(1, initial=np.inf) < near)
    return cells, apart[cells].argmin(1) if len(cells) else cells


def agreement(layout: Layout, homography: Array, spots: Spots) -> float:
    """Cells with a spot of their own kind on them, as a count."""
    cells, found = pair(layout, homography, spots)
    return float((1 - 0.7 * abs(spots.in_lane[found] - (cells >= len(layout.track)))).sum())


def fit(layout: Layout, spots: Spots) -> Array | None:
    """The homography from the board to pixels that explains most spots."""
    grown = [
        found for guess, seed in _guesses(layout, spots) if (found := _grow(layout, guess, seed, spots)) is not None
    ]
    if not grown:
        return None
    best = max(grown, key=lambda homography: agreement(layout, homography, spots))
    # Along an arm every cell looks like the next, so the best guess may have slipped.
    slips = (best @ zoom(1, x, y) for x, y in product(range(-2, 3), repeat=2))
    best = max(slips, key=lambda homography: agreement(layout, homography, spots))
    return _grow(layout, best, np.zeros(2), spots, (np.inf, np.inf))


def _triples(points: Array, firsts: Array, neighbours: int) -> Array:
    """Each of the first points with two near neighbours that make a clockwise corner, nearest first."""
    nearest = np.argsort(gaps(points[firsts], points), 1)[:, 1 : neighbours + 1]
    pairs = np.array(sorted(permutations(range(nearest.shape[1]), 2), key=sum))
    triples = np.column_stack([firsts.repeat(len(pairs)), nearest[:, pairs].reshape(-1, 2)])
    sides = points[triples[:, 1:]] - points[triples[:, :1]]
    return np.asarray(triples[np.linalg.det(sides) > 0.5 * np.linalg.norm(sides, axis=2).prod(1)])


def _guesses(layout: Layout, spots: Spots) -> list[tuple[Array, Array]]:
    if len(spots.pixels) < len(layout.cells) / 3:
        return []
    lane = len(layout.track) + np.arange(len(layout.lanes) // 4)
    corners = _triples(layout.cells, lane, 4)
    seen = _triples(spots.pixels, np.argsort(-spots.in_lane)[:40], 5)
    ones = np.ones((len(seen), 3, 1))
    scored = []
    for corner in corners[np.unique(corners[:, 0], return_index=True)[1]]:
        from_board = np.linalg.inv(np.column_stack([layout.cells[corner], np.ones(3)]).T)
        guesses = np.swapaxes(np.concatenate([spots.pixels[seen], ones], 2), 1, 2) @ from_board
        seed = layout.cells[corner[0]]
        around = np.argsort(np.hypot(*(layout.cells - seed).T))[:16]
        apart = gaps(layout.cells[around], project(np.linalg.inv(guesses), spots.pixels))
        alike = 1 - 0.7 * abs(spots.in_lane[apart.argmin(2)] - (around >= len(layout.track)))
        scores = (alike * np.exp(-((apart.min(2) / NEAR) ** 2))).sum(1)
        scored += [(scores[index], guesses[index], seed) for index in np.argsort(-scores)[:GUESSES]]
    return [(guess, seed) for _, guess, seed in sorted(scored, key=lambda entry: -entry[0])[:GUESSES]]


def _grow(
    layout: Layout, guess: Array, seed: Array, spots: Spots, radii: tuple[float, ...] = (2.5, 3.5, 5, 7, 10, np.inf)
) -> Array | None:
    from_seed = np.hypot(*(layout.cells - seed).T)
    for radius in radii:
        cells, found = pair(layout, guess, spots)
        within = from_seed[cells] < radius
        places, pixels = layout.cells[cells[within]], spots.pixels[found[within]]
        if len(places) < 5:
            return None
        if radius < 4:  # too few cells to tell perspective from noise
            guess = np.vstack(
                [np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), pixels)[0].T, (0, 0, 1)]
            )
        else:
            guess = cv2.findHomography(places, pixels)[0]
        if not is_plausible(guess, layout):
            return None
    return guess


def is_plausible(homography: Array | None, layout: Layout, mirrored: bool = False) -> bool:
    """Whether a camera could see the board so: not edge on or reaching the horizon, and mirrored only if so said."""
    if homography is None or not np.isfinite(homography).all():
        return False
    depths = np.column_stack([layout.corners, np.ones(4)]) @ homography[2]
    if depths.min() < depths.max() / 4 or (np.linalg.det(homography) <= 0) != mirrored:
        return False
    here, east, south = project(homography, [(0, 0), (1, 0), (0, 1)])
    return bool(np.linalg.cond([east - here, south - here]) < 3)
