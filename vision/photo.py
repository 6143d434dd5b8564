"""Reads the board, pawns and dice in a single photo."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from vision import assignment
from vision import thresholds as th
from vision.board_view import BoardView
from vision.dice import Die, read_dice
from vision.inks import first_palette
from vision.layout import Layout, Placement
from vision.locate import find_board
from vision.pawns import learn_colours, steps, without_heads
from vision.picture import Array


@dataclass(frozen=True)
class Standing:
    colour: str
    pixel: Array
    seat: int
    step: int
    is_sure: bool


@dataclass(frozen=True)
class Position:
    placement: Placement | None
    pawns: list[Standing]
    dice: list[Die]
    doubts: list[str]
    """Any of `layout`, `pawns` and `dice`."""


def read_position(picture: Array, layouts: Sequence[Layout]) -> Position:
    placement = find_board(picture, layouts)
    seen = read_dice(picture, placement)
    # A ludo table is full of round things that may pass for a die's face.
    dice = [die for die in seen.found if die.presence >= th.PLAIN_DIE or die.chances.max() >= th.UNMISTAKABLE_FACE]
    pawns = read_pawns(picture, placement) if placement else []
    counts = set(Counter(pawn.seat for pawn in pawns).values())
    doubts = {
        "layout": bool(placement and placement.rivals),
        "pawns": len(counts) > 1 or not all(pawn.is_sure for pawn in pawns),
        "dice": seen.unsure,
    }
    return Position(placement, pawns, dice, [name for name, is_there in doubts.items() if is_there])


def read_pawns(picture: Array, placement: Placement) -> list[Standing]:
    layout, view = placement.layout, BoardView.of(picture, placement)
    pawns, palette = (
        without_heads(view.detections_in_photo(), placement, picture.shape),
        first_palette(picture, placement),
    )
    learn_colours(palette, layout, pawns)
    # The taught picture may have had pawns on it, so a spot that is as it was then proves nothing.
    taught = BoardView.as_taught(layout)
    if taught:
        prior = th.NEW * (view.differs_from(taught.picture, pawns.places) & ~pawns.on_top)[:, None]
    else:
        prior = assignment.among_twins(pawns, layout)
    seats = assignment.owners(pawns, layout, palette, assignment.shortfalls(layout, view.shows_all()), prior)
    palette.take_from(pawns.colours, seats)
    names, pixels = layout.colours or palette.names(), placement.pixels(pawns.places)
    found = [
        Standing(names[seat], pixel, seat, int(on[seat].argmax()), bool(on[seat].max() * presence > th.PLAIN_PAWN))
        for seat, pixel, on, presence in zip(
            seats.tolist(), pixels, steps(layout, pawns.places), pawns.presence, strict=True
        )
        if seat != assignment.NOBODY
    ]
    return sorted(found, key=lambda pawn: (pawn.seat, pawn.step))
