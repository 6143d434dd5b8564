"""Fits a layout to the cell centres that were spotted in a picture.

A lane cell and two of its neighbours, matched to three spots, give a guess that holds nearby. The best guesses are
grown outwards, cell by cell, into a perspective map of the whole board.
"""

from dataclasses import dataclass, replace
from itertools import permutations, product

import cv2
import numpy as np

from vision import thresholds as th
from vision.layout import Layout, Placement
from vision.picture import Array, gaps, nearest, project, zoom

_GUESSES, _LANE_SPOTS = 14, 40  # how many of the best are followed up
_NEIGHBOURHOOD = 16  # cells by which a guess is judged
_RADII, _PERSPECTIVE_FROM = (2.5, 3.5, 5, 7, 10, np.inf), 4  # cell widths; within less, perspective is lost in noise
_TRIED = np.array([-0.2, 0, 0.2])  # logarithms of how much more oblong the cells may be


@dataclass(frozen=True)
class Spots:
    pixels: Array
    in_lane: Array
    """For each spot, the chance that it is a lane cell rather than a track cell."""

    def on(self, placement: Placement) -> "Spots":
        return Spots(placement.places(self.pixels), self.in_lane)


def fit(layout: Layout, spots: Spots, oblong: float = 1) -> Placement | None:
    """The placement that explains most spots, taking the cells to be about so oblong."""
    printed = replace(layout, track=layout.printed(layout.track, oblong), lanes=layout.printed(layout.lanes, oblong))
    tries = (_grow(printed, guess, seed, spots) for guess, seed in _guesses(printed, spots))
    if not (grown := [found for found in tries if found is not None]):
        return None
    best = max(grown, key=lambda homography: _agreement(printed, homography, spots))
    # Along an arm every cell looks like the next, so the best guess may have slipped.
    slips = (best @ zoom(1, x * oblong, y * oblong) for x, y in product(range(-2, 3), repeat=2))
    best = max(slips, key=lambda homography: _agreement(printed, homography, spots))
    found = _grow(printed, best, np.zeros(2), spots, (np.inf, np.inf))
    return None if found is None else Placement(layout, found, oblong=oblong)


def snapped(placement: Placement, spots: Spots) -> Placement:
    """A placement that is nearly right, moved, stretched and bent onto the spots."""
    layout = placement.layout
    for _ in range(3):
        cells, found = _pair(layout, np.eye(3), spots.on(placement), th.SNAPS_TO_CELL)
        if len(cells) < len(layout.cells) * th.FEWEST_CELLS:
            break
        places, pixels = layout.cells[cells], spots.pixels[found]
        oblong = _oblong(placement, places, pixels)
        homography = cv2.findHomography(layout.printed(places, oblong), pixels)[0]
        if is_plausible(homography, layout):
            placement = Placement(layout, homography, oblong=oblong).bent(places, pixels)
    return placement


def share(placement: Placement, spots: Spots) -> float:
    """How much of the layout has spots of the right kind on it."""
    return _agreement(placement.layout, np.eye(3), spots.on(placement)) / len(placement.layout.cells)


def is_plausible(homography: Array | None, layout: Layout, mirrored: bool = False) -> bool:
    """Whether a camera could see the board so: not edge on or reaching the horizon, and mirrored only if so said."""
    if homography is None or not np.isfinite(homography).all():
        return False
    depths = np.column_stack([layout.corners, np.ones(4)]) @ homography[2]
    if depths.min() < depths.max() / th.MOST_DEPTH or (np.linalg.det(homography) <= 0) != mirrored:
        return False
    here, east, south = project(homography, [(0, 0), (1, 0), (0, 1)])
    return bool(np.linalg.cond([east - here, south - here]) < th.MOST_FORESHORTENING)


def _oblong(placement: Placement, places: Array, pixels: Array) -> float:
    """The shape of cell that leaves least to be put down to a bend: the foot of a parabola through three tries."""

    def misfit(oblong: float) -> float:
        points = placement.layout.printed(places, oblong)
        homography = cv2.findHomography(points, pixels)[0]
        return np.nan if homography is None else float(np.square(project(homography, points) - pixels).sum())

    shorter, same, longer = (misfit(oblong) for oblong in placement.oblong * np.exp(_TRIED))
    if not (curvature := shorter + longer - 2 * same) > 0:
        return placement.oblong
    best = placement.oblong * np.exp(_TRIED[-1] * (shorter - longer) / (2 * curvature))
    return float(best.clip(th.SHORTEST_CELL, th.LONGEST_CELL)) if abs(np.log(best)) > th.PLAINLY_OBLONG else 1


def _pair(layout: Layout, homography: Array, spots: Spots, near: float = th.SPOT_ON_CELL) -> tuple[Array, Array]:
    """Indices of the cells that have a spot on them, and of those spots."""
    found, apart = nearest(layout.cells, project(np.linalg.inv(homography), spots.pixels))
    return np.flatnonzero(apart < near), found[apart < near]


def _agreement(layout: Layout, homography: Array, spots: Spots) -> float:
    """Cells with a spot of their own kind on them, as a count."""
    cells, found = _pair(layout, homography, spots)
    return float(_alike(layout, cells, spots.in_lane[found]).sum())


def _alike(layout: Layout, cells: Array, in_lane: Array) -> Array:
    return np.asarray(1 - th.WRONG_KIND_OF_CELL * abs(in_lane - (cells >= len(layout.track))))


def _triples(points: Array, firsts: Array, neighbours: int) -> Array:
    """Each of the first points with two near neighbours that make a clockwise corner, nearest first."""
    near = np.argsort(gaps(points[firsts], points), 1)[:, 1 : neighbours + 1]
    pairs = np.array(sorted(permutations(range(near.shape[1]), 2), key=sum))
    triples = np.column_stack([firsts.repeat(len(pairs)), near[:, pairs].reshape(-1, 2)])
    sides = points[triples[:, 1:]] - points[triples[:, :1]]
    return np.asarray(triples[np.linalg.det(sides) > 0.5 * np.linalg.norm(sides, axis=2).prod(1)])


def _guesses(layout: Layout, spots: Spots) -> list[tuple[Array, Array]]:
    if len(spots.pixels) < len(layout.cells) * th.FEWEST_CELLS:
        return []
    lane = len(layout.track) + np.arange(len(layout.lanes) // layout.seats)
    corners = _triples(layout.cells, lane, 4)
    seen = _triples(spots.pixels, np.argsort(-spots.in_lane)[:_LANE_SPOTS], 5)
    ones = np.ones((len(seen), 3, 1))
    scored = []
    for corner in corners[np.unique(corners[:, 0], return_index=True)[1]]:
        from_board = np.linalg.inv(np.column_stack([layout.cells[corner], np.ones(3)]).T)
        guesses = np.swapaxes(np.concatenate([spots.pixels[seen], ones], 2), 1, 2) @ from_board
        seed = layout.cells[corner[0]]
        around = np.argsort(np.hypot(*(layout.cells - seed).T))[:_NEIGHBOURHOOD]
        found, apart = nearest(layout.cells[around], project(np.linalg.inv(guesses), spots.pixels))
        scores = (_alike(layout, around, spots.in_lane[found]) * np.exp(-((apart / th.SPOT_ON_CELL) ** 2))).sum(1)
        scored += [(scores[index], guesses[index], seed) for index in np.argsort(-scores)[:_GUESSES]]
    return [(guess, seed) for _, guess, seed in sorted(scored, key=lambda entry: -entry[0])[:_GUESSES]]


def _grow(layout: Layout, guess: Array, seed: Array, spots: Spots, radii: tuple[float, ...] = _RADII) -> Array | None:
    from_seed = np.hypot(*(layout.cells - seed).T)
    for radius in radii:
        cells, found = _pair(layout, guess, spots)
        within = from_seed[cells] < radius
        places, pixels = layout.cells[cells[within]], spots.pixels[found[within]]
        if len(places) < 5:
            return None
        if radius < _PERSPECTIVE_FROM:
            affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), pixels)[0].T
            guess = np.vstack([affine, (0, 0, 1)])
        else:
            guess = cv2.findHomography(places, pixels)[0]
        if not is_plausible(guess, layout):
            return None
    return guess
