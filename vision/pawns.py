"""Reads pawns off the models' maps, and works out whose each is and on which step it stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import thresholds as th
from vision.colours import Palette, looks
from vision.layout import Layout, Placement
from vision.models import Foot, Layer, peaks
from vision.picture import Array, gaps, project


def presence(heights: Array) -> Array:
    """How surely a summit is a pawn."""
    return np.asarray(((heights - th.FAINT_SUMMIT) / (th.PLAIN_SUMMIT - th.FAINT_SUMMIT)).clip(0, 1))


@dataclass(frozen=True)
class Pawns:
    """One row for each pawn seen."""

    places: Array
    colours: Array
    heights: Array
    """Of the model's summit."""
    on_top: Array
    """Whether it stands on another."""

    @property
    def presence(self) -> Array:
        return presence(self.heights)

    def only(self, chosen: Array) -> "Pawns":
        return Pawns(self.places[chosen], self.colours[chosen], self.heights[chosen], self.on_top[chosen])


def glimpse(maps: Array, to_picture: Array, placement: Placement) -> Pawns:
    """The upright pawns in the scene model's maps. `to_picture` leads from their picture to the camera's."""
    feet = maps[[Layer.PAWN, Layer.STACK, Layer.BLUE, Layer.GREEN, Layer.RED]]
    feet[Foot.STACK] -= th.STACK_IN_A_GLIMPSE
    return spot(feet, th.FAINT_SUMMIT, placement.layout, lambda pixels: placement.places(project(to_picture, pixels)))


def spot(maps: Array, least: float, layout: Layout, to_places: Callable[[Array], Array]) -> Pawns:
    """The summits in maps of `Foot` that are higher than the least, and on the board."""
    pixels, heights, at = peaks(maps[Foot.PAWN], least)
    places, colours = np.tile(to_places(pixels), (2, 1)), np.tile(maps[Foot.BLUE :, *at].T, (2, 1))
    second = np.minimum(cv2.dilate(maps[Foot.STACK], np.ones((3, 3), np.uint8))[at], heights)
    pawns = Pawns(places, colours, np.concatenate([heights, second]), np.repeat([False, True], len(heights)))
    return pawns.only((pawns.heights > least) & (abs(places).max(1, initial=0) < layout.reach + 0.4))


def without_heads(pawns: Pawns, placement: Placement, shape: tuple[int, ...]) -> Pawns:
    """A tall pawn may be found again at its head, too near to be on the next cell. The foot stands for both."""
    pixels = placement.pixels(pawns.places)
    upward = np.reshape([placement.upward(pixel, shape) for pixel in pixels], (-1, 2))
    ways, apart = pixels - pixels[:, None], gaps(pawns.places, pawns.places)
    is_above = np.einsum("fhk,fk->fh", ways, upward) > th.IN_LINE * np.linalg.norm(ways, axis=2)
    is_alike = gaps(looks(pawns.colours), looks(pawns.colours)) < th.ONE_PAWNS_COLOUR
    # Two that share a cell stand either side of its middle.
    is_centred = gaps(pawns.places, placement.layout.paths.reshape(-1, 2)).min(1) < th.CENTRED
    is_foot = is_centred & (pawns.heights > 2 * th.FAINT_SUMMIT) & ~pawns.on_top
    heads = is_above & is_alike & is_foot[:, None] & (apart > th.NEAREST_HEAD) & (apart < th.FARTHEST_HEAD)
    heights = np.maximum(pawns.heights, (heads * pawns.heights).max(1, initial=0))
    return replace(pawns, heights=heights).only(~heads.any(0))


def steps(layout: Layout, places: Array) -> Array:
    """By pawn, seat and step: the chance that the pawn is on that step, were it that seat's.

    A pawn on a cell that its owner never visits is on no step.
    """
    apart = gaps(places, layout.paths.reshape(-1, 2)).reshape(len(places), *layout.paths.shape[:2])
    if layout.has_centre:
        to_goal = apart[..., -1]
        apart[..., -1] = np.where(to_goal < th.IN_CENTRE, np.minimum(to_goal, th.INTO_CENTRE), to_goal)
    nearest = np.minimum(apart[..., 1:].min((1, 2), initial=np.inf), th.ON_CELL)[:, None, None]
    odds = np.exp((nearest**2 - apart**2) / th.BETWEEN_CELLS).clip(0, 1)
    in_own_corner = apart[..., 0] < np.minimum(apart[..., 0].min(1, keepdims=True) + 1, th.IN_YARD)
    odds[..., 0] = (nearest[..., 0] >= th.ON_CELL) & in_own_corner
    return np.asarray(odds / np.maximum(odds.sum(2, keepdims=True), 1))


def twins_of(places: Array, others: Array, layout: Layout) -> Array:
    """For each place, at how many further seats one of the others stands on the same spot."""
    turned = (gaps(project(layout.turn(seat), places), others) for seat in range(1, layout.seats))
    return np.asarray(np.sum([apart.min(1, initial=np.inf) < th.TWIN_REACH for apart in turned], 0))


def homes(layout: Layout, places: Array) -> Array:
    """The seat in whose yard or lane each pawn stands, or -1."""
    at_home = steps(layout, places)[..., layout.off_track].sum(2)
    return np.where((at_home > th.AT_HOME).sum(1) == 1, at_home.argmax(1), -1)


def learn_colours(palette: Palette, layout: Layout, pawns: Pawns) -> None:
    plain = pawns.only(pawns.presence > th.SHOWS_ITS_COLOUR)
    palette.learn(plain.colours, homes(layout, plain.places))
