"""A board's cells, and where they lie in a picture."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.picture import UP, Array, project, stretch, warped, zoom

QUARTER_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]], float)
MIRROR = np.diag([1.0, -1, 1])
_POWERS = np.array([(x, y) for x in range(4) for y in range(4 - x)])
_KNOTS = 16  # each way, between which a bend is taken to be even


@dataclass(frozen=True, eq=False)
class Layout:
    """Places are in cell widths from the board's centre, and repeat at each quarter turn."""

    name: str
    track: Array
    lanes: Array
    """Seat by seat, clockwise: the cells printed in a player's colour."""
    paths: Array
    """By seat and step, where a pawn stands. Step 0 is the middle of the yard."""
    reach: float
    """From the centre to the outer edge of the farthest cell or yard."""
    pawns: int = 4
    """How many a seat has."""
    look: Array | None = None
    """A taught board's square picture, from -reach to reach."""
    colours: tuple[str, ...] = ()
    """A taught board's names for the four seats' pawns."""

    @cached_property
    def cells(self) -> Array:
        return np.vstack([self.track, self.lanes])

    @property
    def corners(self) -> Array:
        """Clockwise from seat 0's."""
        return np.asarray(self.reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]), float)

    def outline(self, margin: float) -> Array:
        """The corners of a square this many cell widths beyond the board."""
        return self.corners * (1 + margin / self.reach)


@dataclass(frozen=True, eq=False)
class Placement:
    layout: Layout
    homography: Array
    """From the board's plane to pixels."""
    bend: Array = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))
    """How far a wide lens or a warped board puts the print from that plane, as a cubic."""

    @cached_property
    def cell_pixels(self) -> float:
        return stretch(self.homography)

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.homography / self.homography[2, 2]) < 0)

    def distance_from(self, other: "Placement") -> float:
        """How far the farthest corner has gone, in cell widths."""
        corners = self.layout.corners
        return float(np.hypot(*(other.places(self.pixels(corners)) - corners).T).max())

    def pixels(self, places: ArrayLike) -> Array:
        flat = np.asarray(places, float).reshape(-1, 2)
        return project(self.homography, flat + self._terms(flat) @ self.bend)

    def places(self, pixels: ArrayLike) -> Array:
        flat = project(np.linalg.inv(self.homography), pixels)
        return np.asarray(flat - self._terms(flat - self._terms(flat) @ self.bend) @ self.bend)

    def upward(self, pixel: Array, shape: tuple[int, ...]) -> Array:
        """Which way things rise from the table at this pixel, as a unit vector. A usual lens is assumed."""
        to_rays = np.linalg.inv(zoom(max(shape[:2]), shape[1] / 2, shape[0] / 2))
        ray, normal = to_rays @ np.append(pixel, 1), np.cross(*(to_rays @ self.homography).T[:2])
        lean = (ray[:2] * normal[2] - normal[:2]) * np.sign(normal @ ray)
        return np.asarray(lean / np.hypot(*lean)) if lean.any() else np.array(UP)

    def bent(self, places: Array, pixels: Array) -> "Placement":
        """Bends the plane, no more than needed, to bring these places to these pixels."""
        terms, error = self._terms(places), project(np.linalg.inv(self.homography), pixels) - places
        return replace(self, bend=np.linalg.solve(terms.T @ terms + 0.05 * np.eye(len(_POWERS)), terms.T @ error))

    def turned(self, quarters: int) -> "Placement":
        """Seat 0 becomes the one that was `quarters` further clockwise."""
        return self._relabelled(np.linalg.matrix_power(QUARTER_TURN, quarters % 4))

    def mirrored(self) -> "Placement":
        """The same cells, with play going the other way round."""
        return self._relabelled(MIRROR)

    def _relabelled(self, symmetry: Array) -> "Placement":
        cells = self.layout.cells
        return Placement(self.layout, self.homography @ symmetry).bent(cells, self.pixels(project(symmetry, cells)))

    def flat(self, picture: Array, cell: float, margin: float = 0) -> tuple[Array, Array]:
        """The board seen square on, `cell` pixels to a cell, and the map from that picture's pixels to this one's."""
        side = round(2 * (self.layout.reach + margin) * cell)
        to_picture = self.homography @ zoom(1 / cell, (1 - side) / 2 / cell, (1 - side) / 2 / cell)
        return warped(picture, to_picture, (side, side)), to_picture

    def straightened(self, picture: Array, cell: float, side: int) -> Array:
        """The board seen square on in the middle of `side` pixels, with the bend taken out as well."""
        flat, _ = self.flat(picture, cell, side / 2 / cell - self.layout.reach)
        knots = (np.arange(_KNOTS) + 0.5 - _KNOTS / 2) * side / _KNOTS / cell
        bend = self._terms(np.dstack(np.meshgrid(knots, knots)).reshape(-1, 2)) @ self.bend * cell
        shifts = cv2.resize(bend.reshape(_KNOTS, _KNOTS, 2).astype(np.float32), (side, side))
        return cv2.remap(flat, shifts, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP, borderMode=cv2.BORDER_REPLICATE)

    def _terms(self, places: Array) -> Array:
        x, y = (places / self.layout.reach).clip(-1, 1).T[..., None] ** np.arange(4)
        return np.asarray(x[:, _POWERS[:, 0]] * y[:, _POWERS[:, 1]])
