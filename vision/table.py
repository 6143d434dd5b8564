"""Reads the pawns, dice and hands round a board that has been found, each spot as soon as that spot is at rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.colours import NAMED, Palette, unlikeness
from vision.counting import Conditions, PawnCounter
from vision.foreground import Foreground
from vision.hands import Hands
from vision.layout import Placement
from vision.motion import Motion
from vision.picture import Array, grown
from vision.table_maps import TableMaps
from vision.throws import Throw, Throws

# A square round a cell, in cell widths, and the share of it that must be masked.
_CELL_HIDDEN, _CELL_TOUCHED = (1.2, 0.3), (1.2, 0.02)
_YARD_HIDDEN, _YARD_TOUCHED, _YARD_CUT_OFF = (3, 0.15), (4, 0.0), (2, 0.25)
_CAME_OR_WENT = 0.6  # of a pawn


@dataclass(frozen=True, eq=False)
class Reading:
    """The arrays are by seat and step, with seats numbered in the order of play as the board was first found."""

    t: float
    pawns: Array
    """How many of that seat's pawns are seen on that step; a fraction is a doubt."""
    hidden: Array
    touched_at: Array
    """When that cell's pixels last changed."""
    colours: tuple[dict[str, float], ...]
    """For each seat, how unlike each colour name its pawns are."""
    throws: tuple[Throw, ...]
    rest: float
    """Seconds since a hand was at work; 0 while one is."""
    resumed: float
    """When the pictures began, or went on after a gap."""

    @property
    def hands(self) -> bool:
        return not self.rest


class Table:
    """Holds while the board stays about where it is. `throws` and `palette` outlive it."""

    def __init__(self, frame: Array, placement: Placement, motion: Motion, palette: Palette, throws: Throws) -> None:
        self.first_placement = self._placement = placement
        self._motion, self._throws, self._palette = motion, throws, palette
        self._maps, self.foreground = TableMaps(frame, placement), Foreground(motion.thumbnail)
        self._hands, self._counter = Hands(self._maps, placement), PawnCounter(placement.layout, palette)
        self._resting = np.zeros_like(motion.moving)
        """The hands' surroundings in thumbnails."""
        self._pawns, self._touched_at = np.zeros((2, *placement.layout.paths.shape[:2]))
        self._colours: tuple[dict[str, float], ...] = ()
        self._hands_at = -np.inf

    @cached_property
    def _cell(self) -> float:
        """Its width in a thumbnail."""
        return float(self.first_placement.cell_pixels * self._motion.factor)

    def see(self, t: float) -> None:
        """Takes note of the frame that the motion has just seen."""
        self.foreground.see(t, self._motion, self._cell, self._resting)
        if self.foreground.busy.any() and self._hands.are_at_work(t, self._on_maps(self.foreground.busy)):
            self._hands_at = t

    def read(self, t: float, frame: Array, placement: Placement, in_shadows: bool) -> bool:
        """Reads what has changed and is at rest. Returns whether a pawn jumped, as at a cut in a film."""
        maps, foreground, self._placement = self._maps, self.foreground, placement
        maps.follow(frame, placement)
        again = self._hands.lately(t)
        resting = grown(self._resting, 1) > foreground.settled if not again.any() else 0
        skipped = foreground.busy | (0 if in_shadows else foreground.shaded) | np.uint8(resting)
        maps.read(frame, self._on_maps(skipped), again)
        self._hands.see(t if self._colours else -np.inf, maps)
        self._resting = maps.in_frame(self._hands.surroundings, self._motion.factor, self._resting.shape)
        self._throws.read(t, frame, maps, placement, self._covering_dice(), self._motion)

        before, hands = self._pawns, self._are_hands_at_work(t)
        self._touched_at = np.where(self._cells_in(maps.touched, _CELL_TOUCHED, _YARD_TOUCHED), t, self._touched_at)
        stirred = bool(self._cells_in(maps.changed, _CELL_TOUCHED, _YARD_TOUCHED).any())
        hidden = self._hidden()
        self._pawns = self._counter.count(frame, placement, maps, Conditions(stirred, hands, not hidden.any()))
        self._colours = self._name_colours()
        has_jumped = self._has_jumped((abs(self._pawns - before) > _CAME_OR_WENT) & ~hidden)
        foreground.read(apart_from=skipped)
        return has_jumped

    def report(self, t: float, frame: Array, resumed: float) -> Reading:
        self._throws.note_time(t, self._maps, self._covering_dice())
        self._throws.vote(t, frame, self._placement)
        rest = 0 if self._are_hands_at_work(t) else t - max(self._hands_at, resumed - 1)
        return Reading(
            t, self._pawns, self._hidden(), self._touched_at, self._colours, self._throws.latest, rest, resumed
        )

    def _are_hands_at_work(self, t: float) -> bool:
        if self._hands.are_at_work(t, self._on_maps(self.foreground.busy)):
            self._hands_at = t
        return self._hands_at == t

    def _on_maps(self, of_thumbnail: Array) -> Array:
        return self._maps.mask(of_thumbnail, self._motion.factor)

    def _covering_dice(self) -> Array:
        return np.asarray(self._hands.cover | self._on_maps(self.foreground.busy | self.foreground.shaded) > 0)

    def _hidden(self) -> Array:
        covered, cut_off = self._hands.cover | self._on_maps(self.foreground.busy), 1 - self._maps.in_view
        hidden = self._cells_in(covered, _CELL_HIDDEN, _YARD_HIDDEN)
        return np.asarray(hidden | self._cells_in(cut_off, _CELL_HIDDEN, _YARD_CUT_OFF))

    def _cells_in(self, mask: Array, cell: tuple[float, float], yard: tuple[float, float]) -> Array:
        """By seat and step, whether a mask of the maps covers more than a share of the square round it."""
        if not mask.any():
            return np.zeros(self._pawns.shape, bool)
        pixels = self._placement.path_pixels
        found = self._maps.share(mask, pixels, cell[0]).reshape(self._pawns.shape) > cell[1]
        found[:, 0] = self._maps.share(mask, pixels[:, 0], yard[0]) > yard[1]
        return np.asarray(found)

    def _has_jumped(self, altered: Array) -> bool:
        """A hand takes several frames to bring a pawn or take it away."""
        altered[:, 0] = False
        if not altered.any():
            return False
        stirs = self._on_maps(grown(self.foreground.stirs, 2))
        return bool((self._maps.share(stirs, self._placement.path_pixels[altered], 0) == 1).any())

    def _name_colours(self) -> tuple[dict[str, float], ...]:
        colours = [dict(zip(NAMED, row, strict=True)) for row in unlikeness(self._palette.centres).tolist()]
        taught = self._placement.layout.colours
        return tuple(seat | {taught[index]: 0.0} if taught else seat for index, seat in enumerate(colours))
