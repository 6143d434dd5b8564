"""Reads the pawns in a single photo."""

from dataclasses import dataclass

from vision import census
from vision.layout import Placement
from vision.pawns import first_palette, learn_colours, steps
from vision.picture import Array
from vision.study import Study


@dataclass(frozen=True)
class Standing:
    colour: str
    pixel: Array
    seat: int
    step: int


def read_pawns(picture: Array, placement: Placement) -> list[Standing]:
    layout, palette = placement.layout, first_palette(picture, placement)
    study, taught = Study.of(picture, placement), Study.as_taught(layout)
    pawns = study.sightings()
    learn_colours(palette, layout, pawns)
    # The taught picture may have had pawns on it, so a spot that is as it was then proves nothing.
    hunch = census.NEW * study.differs_from(taught, pawns.places)[:, None] if taught else 0
    seats, names = (
        census.owners(pawns, layout, palette, not study.shows_a_hand(), hunch),
        layout.colours or palette.names(),
    )
    found = [
        Standing(names[seat], placement.pixels(place)[0], int(seat), int(on_step[seat].argmax()))
        for seat, place, on_step in zip(seats, pawns.places, steps(layout, pawns.places), strict=True)
        if seat != census.NOBODY
    ]
    return sorted(found, key=lambda pawn: (pawn.seat, pawn.step))
