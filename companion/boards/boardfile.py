"""The board file: a taught board that can be shared. docs/board-file.md describes it."""

import base64
import json
import re
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from companion.boards.layouts import KnownBoard, Look
from companion.files import Cause, Unusable, limits
from companion.files.jsonl import check_format, dump, read_json, tidied
from companion.files.matchfile import well_formed
from companion.files.pictures import jpeg, read_photo, shrunk
from companion.files.shapes import shaped
from companion.files.unusable import blaming
from companion.rules.board import FEWEST_SEATS, MOST_SEATS, Board
from vision.picture import gaps

FORMAT = 1
LARGEST_LOOK = 1200
"""Pixels along a side."""
_FARTHEST = 40
"""Cell widths from the centre. The camera straightens the whole board, so its size has to be bounded."""
_RESERVED = ("cross40", "ludo52", "ludo56", "ring40")
"""The boards that were built in when format 1 was released. Users' files may have the names of later ones."""
_CLOSEST, _WIDEST = 0.4, 3
"""Cell widths between neighbouring cells."""


def _trimmed(text: object) -> object:
    return text.strip() if isinstance(text, str) else str(text) if type(text) is int else text


def _own_name(name: str) -> str:
    if name.casefold() in _RESERVED:
        raise ValueError("is that of a built-in board")
    if re.search(r"[/\\\x00-\x1f]", name) or not name.strip("."):
        raise ValueError("must be letters, digits or signs on one line, with no slash")
    return name


def _all_different(colours: list[str]) -> list[str]:
    if len(set(colours)) < len(colours):
        raise ValueError("must be different names")
    return colours


Text = Annotated[str, Field(min_length=1, max_length=limits.NAME), BeforeValidator(_trimmed)]
Name = Annotated[Text, AfterValidator(_own_name)]
Colours = Annotated[list[Text], Field(min_length=FEWEST_SEATS, max_length=MOST_SEATS), AfterValidator(_all_different)]
_Along = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]


class _Picture(BaseModel):
    reach: float = Field(gt=0, le=_FARTHEST)
    jpeg: str


class BoardFile(BaseModel):
    format: int = FORMAT
    name: Name
    geometry: dict[str, Any]
    yards: Annotated[list[tuple[_Along, _Along]], Field(min_length=FEWEST_SEATS, max_length=MOST_SEATS)] | None = None
    colours: Colours | None = None
    picture: _Picture | None = None


def read_board(path: Path) -> KnownBoard:
    with blaming(path):
        return parse_board(read_json(path))


def parse_board(fields: dict[str, Any]) -> KnownBoard:
    fields = tidied(fields, verbatim=("name", "jpeg"))
    check_format(fields.get("format", FORMAT), FORMAT, "board file")
    file = shaped(BoardFile, fields)
    with well_formed():
        board = Board.from_geometry(file.name, file.geometry)
    look = _look(file.picture) if file.picture else None
    known = KnownBoard(board, look, tuple(file.yards or ()), tuple(file.colours or ()))
    check_cells(known)
    return known


def _look(picture: _Picture) -> Look:
    try:
        pixels = read_photo(base64.b64decode(picture.jpeg)).pixels
    except ValueError:
        raise Unusable(Cause("cause.board_picture", '"picture.jpeg" is not Base64 text')) from None
    except Unusable as error:
        raise type(error)(Cause("cause.board_picture", f'"picture.jpeg" cannot be used: {error.cause}')) from None
    if pixels.shape[0] != pixels.shape[1] or len(pixels) < 64:
        raise Unusable(Cause("cause.board_picture", '"picture.jpeg" must be square, and 64 pixels wide at least'))
    return Look(shrunk(pixels, LARGEST_LOOK), picture.reach)


def check_cells(known: KnownBoard) -> None:
    """Refuses cells that no print could have."""
    for field, listed in (("yards", known.yards), ("colours", known.colours)):
        if len(listed) not in (0, known.board.seats):
            raise Unusable(Cause("cause.one_for_each_seat", field=field, seats=known.board.seats))
    layout = known.layout
    if known.extent > _FARTHEST:
        raise Unusable(Cause("cause.board_too_far", limit=_FARTHEST))
    if known.look and known.look.reach < known.extent - 0.5:
        raise Unusable(Cause("cause.board_picture", '"picture.reach" is too small: the picture must cover every cell'))
    if (gaps(layout.cells, layout.cells) + np.eye(len(layout.cells))).min() < _CLOSEST:
        raise Unusable(Cause("cause.cells_overlap"))
    if np.hypot(*np.diff(layout.paths[0, 1 : known.board.first_goal], axis=0).T).max() > _WIDEST:
        raise Unusable(Cause("cause.cells_apart", limit=_WIDEST))


def dump_board(known: KnownBoard) -> bytes:
    """A field to a line, with the long one last, so that the file can be read and edited."""
    fields: dict[str, Any] = {"format": FORMAT, "name": known.name, "geometry": known.board.geometry()}
    fields |= {name: value for name, value in (("yards", known.yards), ("colours", known.colours)) if value}
    if look := known.look:
        fields["picture"] = {"reach": look.reach, "jpeg": base64.b64encode(jpeg(look.pixels, 85)).decode()}
    lines = ",\n".join(f"  {json.dumps(name)}: {dump(value)}" for name, value in fields.items())
    return f"{{\n{lines}\n}}\n".encode()
