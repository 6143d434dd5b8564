"""Reads the board, pawns and dice in a single photo."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import assignment
from vision import thresholds as th
from vision.board_view import BoardView
from vision.dice import Die, read_dice
from vision.inks import first_palette
from vision.layout import Layout, Placement
from vision.locate import find_board
from vision.pawns import Pawns, learn_colours, steps, without_heads
from vision.picture import Array
from vision.rhythm import likeness_to_twins


@dataclass(frozen=True)
class Standing:
    colour: str
    pixel: Array
    seat: int
    step: int


@dataclass(frozen=True)
class Standings:
    found: list[Standing]
    unsure: bool


@dataclass(frozen=True)
class Position:
    placement: Placement | None
    pawns: list[Standing]
    dice: list[Die]
    doubts: list[str]
    """Any of `layout`, `pawns` and `dice`."""


def read_position(picture: Array, layouts: Sequence[Layout]) -> Position:
    placement = find_board(picture, layouts)
    dice = read_dice(picture, placement)
    pawns = read_pawns(picture, placement) if placement else Standings([], unsure=False)
    doubts = {"layout": bool(placement and placement.rivals), "pawns": pawns.unsure, "dice": dice.unsure}
    real = [die for die in dice.found if _is_real(die, picture, placement)]
    return Position(placement, pawns.found, real, [name for name, is_there in doubts.items() if is_there])


def _is_real(die: Die, picture: Array, placement: Placement | None) -> bool:
    """A ludo table is full of round things that may pass for a die's face."""
    if die.presence >= th.UNMISTAKABLE_DIE:
        return True
    if placement and likeness_to_twins(picture, placement, die.pixel, die.side) > th.LIKE_ITS_TWINS:
        return False
    return bool(die.presence >= th.PLAIN_DIE or die.chances.max() >= th.UNMISTAKABLE_FACE)


def read_pawns(picture: Array, placement: Placement) -> Standings:
    layout, view = placement.layout, BoardView.of(picture, placement)
    seen = without_heads(view.detections_in_photo(), placement, picture.shape)
    palette = first_palette(picture, placement)
    learn_colours(palette, layout, seen)
    costs = assignment.shortfalls(layout, view.shows_all())
    owners = assignment.owners(seen, layout, palette, costs, _prior(view, seen))
    palette.take_from(seen.colours, owners)
    is_pawn = owners != assignment.NOBODY
    pawns, seats, names = seen.only(is_pawn), owners[is_pawn], layout.colours or palette.names()
    on = steps(layout, pawns.places)[np.arange(len(seats)), seats]
    found = [
        Standing(names[seat], pixel, seat, step)
        for seat, pixel, step in zip(seats.tolist(), placement.pixels(pawns.places), on.argmax(1).tolist(), strict=True)
    ]
    counts = np.bincount(seats, minlength=layout.seats)
    are_uneven = len(set(counts[counts > 0])) > 1
    is_faint = on.max(1) * pawns.presence <= th.PLAIN_PAWN
    may_lack_a_colour = not counts.all() and (seen.heights[~is_pawn & ~seen.on_top] > th.PLAIN_SUMMIT).any()
    may_be_misnamed = not layout.colours and palette.is_named_by_guess(names)[seats].any()
    unsure = bool(are_uneven or is_faint.any() or may_lack_a_colour or may_be_misnamed)
    return Standings(sorted(found, key=lambda pawn: (pawn.seat, pawn.step)), unsure)


def _prior(view: BoardView, seen: Pawns) -> Array:
    """A taught picture may have had pawns on it, so a spot that is as it was then proves nothing."""
    layout = view.placement.layout
    if taught := BoardView.as_taught(layout):
        return np.asarray(th.NEW * (view.differs_from(taught.picture, seen.places) & ~seen.on_top)[:, None])
    return assignment.among_twins(seen, layout)
