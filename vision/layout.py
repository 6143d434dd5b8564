"""A board's cells, and where they lie in a picture."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.picture import UP, Array, gaps, project, rotation, stretch, warped, zoom

MIRROR = np.diag([1.0, -1, 1])
SAME_PLACE = 0.1  # cell widths
_ARM_WIDTH = 3  # cells
_POWERS = np.array([(x, y) for x in range(4) for y in range(4 - x)])
_STIFFNESS = 0.05  # of the cubic that bends a board
_KNOTS, _OBLONG_KNOTS = 16, 64  # each way, between which a bend is taken to be even


@dataclass(frozen=True, eq=False)
class Layout:
    """Places are in cell widths from the board's centre, and repeat from seat to seat. Seat 0's lane points left."""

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
    """A taught board's names for the seats' pawns."""
    coloured_steps: tuple[int, ...] = (1,)
    """The track steps that are printed in the seat's colour."""

    @property
    def seats(self) -> int:
        return len(self.paths)

    @cached_property
    def cells(self) -> Array:
        return np.vstack([self.track, self.lanes])

    @cached_property
    def has_centre(self) -> bool:
        """Whether the goal is no cell, but the middle of the board."""
        return bool(gaps(self.paths[0, -1:], self.lanes).min() > SAME_PLACE)

    @cached_property
    def off_track(self) -> Array:
        """By step, whether it is a seat's own: its yard, lane or goal."""
        return np.asarray(gaps(self.paths[0], self.track).min(1) > SAME_PLACE)

    @property
    def corners(self) -> Array:
        """Of the square round the board, clockwise from the top left."""
        return np.asarray(self.reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]), float)

    def outline(self, margin: float) -> Array:
        """The corners of a square this many cell widths beyond the board."""
        return self.corners * (1 + margin / self.reach)

    def turn(self, seats: float) -> Array:
        """The map that takes each place so many seats clockwise."""
        return rotation(2 * np.pi * seats / self.seats)

    def has_cells_of(self, other: "Layout") -> bool:
        """If so, only the print or the play tells the two apart."""
        return self.cells.shape == other.cells.shape and gaps(self.cells, other.cells).min(1).max() < SAME_PLACE

    def starts_like(self, other: "Layout") -> bool:
        return bool(gaps(self.paths[:1, 1], other.paths[:, 1]).min() < SAME_PLACE)

    def printed(self, places: Array, oblong: float, undo: bool = False) -> Array:
        """Where places lie on a print of the same size whose arms have cells `oblong` times as long as wide."""
        if oblong == 1:
            return places
        slope = np.tan(np.pi / self.seats)
        hub = _ARM_WIDTH / 2 / slope
        knots = [(0, hub, self.reach), (0, hub * self.reach / (hub + (self.reach - hub) * oblong), self.reach)]
        before, after = knots[::-1] if undo else knots
        points = places @ (1, 1j)
        arms = -np.exp(2j * np.pi / self.seats * np.round(np.angle(-points) / (2 * np.pi) * self.seats))
        along, across = (points / arms).real, (points / arms).imag / slope
        along, across = (
            x + np.sign(x) * np.interp(abs(x), before, np.subtract(after, before)) for x in (along, across)
        )
        points = (along + 1j * across * slope) * arms
        return np.column_stack([points.real, points.imag])


@dataclass(frozen=True, eq=False)
class Placement:
    layout: Layout
    homography: Array
    """From the board's plane to pixels."""
    bend: Array = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))
    """How far a wide lens or a warped board puts the print from that plane, as a cubic."""
    oblong: float = 1
    """The length of a cell along its arm, over its width."""
    rivals: tuple[Layout, ...] = ()
    """Layouts with the same cells and another start, which the print does not rule out."""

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

    def in_plane(self, places: ArrayLike) -> Array:
        """Where places lie on the board seen square on. That is elsewhere only if its cells are oblong."""
        return self.layout.printed(np.asarray(places, float).reshape(-1, 2), self.oblong)

    def from_plane(self, points: Array) -> Array:
        return self.layout.printed(points, self.oblong, undo=True)

    def pixels(self, places: ArrayLike) -> Array:
        return project(self.homography, self._with_bend(self.in_plane(places)))

    def places(self, pixels: ArrayLike) -> Array:
        flat = project(np.linalg.inv(self.homography), pixels)
        return self.from_plane(flat - self._terms(flat - self._terms(flat) @ self.bend) @ self.bend)

    def upward(self, pixel: Array, shape: tuple[int, ...]) -> Array:
        """Which way things rise from the table at this pixel, as a unit vector. A usual lens is assumed."""
        to_rays = np.linalg.inv(zoom(max(shape[:2]), shape[1] / 2, shape[0] / 2))
        ray, normal = to_rays @ np.append(pixel, 1), np.cross(*(to_rays @ self.homography).T[:2])
        lean = (ray[:2] * normal[2] - normal[:2]) * np.sign(normal @ ray)
        return np.asarray(lean / np.hypot(*lean)) if lean.any() else np.array(UP)

    def bent(self, places: Array, pixels: Array) -> "Placement":
        """Bends the plane, no more than needed, to bring these places to these pixels."""
        points = self.in_plane(places)
        terms, error = self._terms(points), project(np.linalg.inv(self.homography), pixels) - points
        return replace(self, bend=np.linalg.solve(terms.T @ terms + _STIFFNESS * np.eye(len(_POWERS)), terms.T @ error))

    def turned(self, seats: int) -> "Placement":
        """Seat 0 becomes the one that was so many further clockwise."""
        return self._relabelled(self.layout.turn(seats))

    def mirrored(self) -> "Placement":
        """The same cells, with play going the other way round."""
        return self._relabelled(MIRROR)

    def settled(self, layout: Layout) -> "Placement":
        """The same cells, now known to be this layout's."""
        return replace(self, layout=layout, rivals=())

    def _relabelled(self, symmetry: Array) -> "Placement":
        cells = self.layout.cells
        return replace(self, homography=self.homography @ symmetry).bent(cells, self.pixels(project(symmetry, cells)))

    def flat(self, picture: Array, cell: float, margin: float = 0) -> tuple[Array, Array]:
        """The board seen square on, `cell` pixels to a cell, and the map from that picture's pixels to this one's."""
        side = round(2 * (self.layout.reach + margin) * cell)
        to_picture = self.homography @ zoom(1 / cell, (1 - side) / 2 / cell, (1 - side) / 2 / cell)
        return warped(picture, to_picture, (side, side)), to_picture

    def straightened(self, picture: Array, cell: float, side: int, square_cells: bool = False) -> Array:
        """The board seen square on in the middle of `side` pixels, with the bend taken out as well."""
        flat, _ = self.flat(picture, cell, side / 2 / cell - self.layout.reach)
        count = _OBLONG_KNOTS if square_cells else _KNOTS
        along = (np.arange(count) + 0.5 - count / 2) * side / count / cell
        knots = np.dstack(np.meshgrid(along, along)).reshape(-1, 2)
        shifts = (self._with_bend(self.in_plane(knots) if square_cells else knots) - knots) * cell
        shifts = cv2.resize(shifts.reshape(count, count, 2).astype(np.float32), (side, side))
        return cv2.remap(flat, shifts, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP, borderMode=cv2.BORDER_REPLICATE)

    def _with_bend(self, points: Array) -> Array:
        return np.asarray(points + self._terms(points) @ self.bend)

    def _terms(self, points: Array) -> Array:
        x, y = (points / self.layout.reach).clip(-1, 1).T[..., None] ** np.arange(4)
        return np.asarray(x[:, _POWERS[:, 0]] * y[:, _POWERS[:, 1]])
