"""Reads the pawns in a single photo."""

from dataclasses import dataclass

from vision import assignment
from vision.board_view import BoardView
from vision.layout import Placement
from vision.pawns import first_palette, learn_colours, steps
from vision.picture import Array


@dataclass(frozen=True)
class Standing:
    colour: str
    pixel: Array
    seat: int
    step: int


def read_pawns(picture: Array, placement: Placement) -> list[Standing]:
    layout, view = placement.layout, BoardView.of(picture, placement)
    pawns, palette = view.detections(), first_palette(picture, placement)
    learn_colours(palette, layout, pawns)
    # The taught picture may have had pawns on it, so a spot that is as it was then proves nothing.
    taught = BoardView.as_taught(layout)
    prior = assignment.NEW * (view.differs_from(taught, pawns.places) & ~pawns.on_top)[:, None] if taught else 0
    seats = assignment.owners(pawns, layout, palette, assignment.shortfalls(layout, view.shows_all()), prior)
    palette.take_from(pawns.colours, seats)
    names = layout.colours or palette.names()
    found = [
        Standing(names[seat], placement.pixels(place)[0], int(seat), int(on_step[seat].argmax()))
        for seat, place, on_step in zip(seats, pawns.places, steps(layout, pawns.places), strict=True)
        if seat != assignment.NOBODY
    ]
    return sorted(found, key=lambda pawn: (pawn.seat, pawn.step))
