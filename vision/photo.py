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
    layout, study = placement.layout, Study.of(picture, placement)
    pawns, palette = study.sightings(), first_palette(picture, placement)
    learn_colours(palette, layout, pawns)
    # The taught picture may have had pawns on it, so a spot that is as it was then proves nothing.
    taught = Study.as_taught(layout)
    hunch = census.NEW * (study.differs_from(taught, pawns.places) & ~pawns.on_top)[:, None] if taught else 0
    seats = census.owners(pawns, layout, palette, census.shortfalls(layout, study.shows_all()), hunch)
    palette.take_from(pawns.colours, seats)
    names = layout.colours or palette.names()
    found = [
        Standing(names[seat], placement.pixels(place)[0], int(seat), int(on_step[seat].argmax()))
        for seat, place, on_step in zip(seats, pawns.places, steps(layout, pawns.places), strict=True)
        if seat != census.NOBODY
    ]
    return sorted(found, key=lambda pawn: (pawn.seat, pawn.step))
