"""Routes for the camera. Pictures go to the host's own browser and nowhere else."""

from typing import TYPE_CHECKING, Annotated, Any, cast

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from companion.files.shapes import shaped
from companion.files.unusable import Cause, quoted
from companion.log import Unknown
from companion.rules import ATTRIBUTES
from companion.table.camera import boards_for
from companion.table.film import FilmGuard
from companion.table.report import report
from companion.table.table import Table
from companion.web.errors import Rejected
from companion.web.needs import HostOnly, HostOnlyAtClub, JsonObject, TheRoom, TheTable, takes

if TYPE_CHECKING:
    from companion.boards.layouts import KnownBoard
    from companion.files.film import Frame
    from companion.table.camera import Camera

router = APIRouter(prefix="/api/camera", tags=["camera"])

Seconds = Annotated[float, Query(allow_inf_nan=False)]
_Along = Annotated[float, Field(ge=-100_000, le=100_000)]
_NOT_KEPT = {"cache-control": "no-store"}


class Corners(BaseModel):
    board: str
    corners: list[tuple[_Along, _Along]] = Field(min_length=4, max_length=4, description="Clockwise, in pixels.")


class FaceOf(BaseModel):
    piece: int = Field(ge=0, lt=2**63, description="The id of the gate card in the collection.")
    shown: bool = Field(False, description="The face that was shown, and not that of the latest battle's card.")


class FilmInto(BaseModel):
    match: str = Field(description="The id of the match on show.")


def _link(table: Table) -> "Camera | None":
    return cast("Camera | None", table.links.get("camera"))


def _seeing(table: Table) -> tuple["Camera", "Frame"]:
    if not ((link := _link(table)) and (frame := link.frame)):
        raise Rejected(409, "camera.no_picture")
    return link, frame


def _board(table: Table, name: str) -> "KnownBoard":
    """The match's own comes last, and wins over a namesake."""
    if not (known := {known.name: known for known in boards_for(table.news)}.get(name)):
        raise Unknown(Cause("cause.no_board", name=quoted(name)))
    return known


@router.get("")
def sight(table: TheTable, board: str | None = None) -> dict[str, Any] | None:
    """What the camera sees, or null. While no board is `found`, or not this `board`, the cells are a guess.

    `rivals` are boards with the same cells and another start, which the print does not rule out.
    """
    from companion.boards.overlay import first_guess, placed_cells

    if not ((link := _link(table)) and (frame := link.frame)):
        return None
    seen, (height, width) = link.reader.sight, frame.pixels.shape[:2]
    placement = seen.placement if seen.placement and board in (None, seen.placement.layout.name) else None
    found = placement is not None and not seen.is_lost
    placement = placement or first_guess(_board(table, board or _likeliest_board(table)).layout, width, height)
    return {
        "size": [width, height],
        "found": found,
        "board": placement.layout.name,
        "rivals": [rival.name for rival in placement.rivals],
        "seats": [{"colour": colour, "pawns": pawns} for colour, pawns in seen.seats] if found else [],
        "troubles": seen.troubles,
        "corners": placement.pixels(placement.layout.corners).round(1).tolist(),
        "cells": placed_cells(placement),
    }


@router.get("/field")
def field(table: TheTable) -> dict[str, Any] | None:
    """The corners of each Bakugan card that the camera sees, or null while there is no picture."""
    if not ((link := _link(table)) and (frame := link.frame)):
        return None
    reader = link.reader.bakugan
    return {"size": frame.pixels.shape[1::-1], "cards": reader.outlines if reader else []}


@router.get("/showing", dependencies=[HostOnlyAtClub])
def showing(table: TheTable, anew: bool = False) -> dict[str, Any] | None:
    """The Bakugan piece that has been put down since `anew`, or null. No match is watched while this is asked for."""
    link, frame = _seeing(table)
    piece = link.reader.showing(frame, anew).piece
    if piece and piece["kind"] == "bakugan":
        return {"kind": "bakugan", "attribute": max(zip(piece["colours"], ATTRIBUTES, strict=True))[1]}
    return piece


@router.post("/faces", dependencies=[HostOnlyAtClub], openapi_extra=takes(FaceOf.model_json_schema()))
def keep_face(body: JsonObject, room: TheRoom) -> dict[str, bool]:
    """Keeps a face that the camera has seen as that of a gate card. `kept` is false if it has seen none."""
    given, table = shaped(FaceOf, body), room.real
    if not (gates := [one for one in table.with_log(lambda log: log.pieces.all(given.piece)) if one["kind"] == "gate"]):
        raise Unknown(Cause("cause.no_piece", id=str(given.piece)))
    if not (link := _link(table)):
        return {"kept": False}
    if (face := link.reader.shown_face if given.shown else link.reader.turned_face) is not None:
        link.reader.album.keep(gates[0], face)
    return {"kept": face is not None}


def _likeliest_board(table: Table) -> str:
    names, match = [known.name for known in boards_for(table.news)], table.news.match
    return str(match.header["board"]) if match and match.header.get("board") in names else names[0]


@router.put("/corners", status_code=204, dependencies=[HostOnly], openapi_extra=takes(Corners.model_json_schema()))
def place(body: JsonObject, table: TheTable) -> None:
    """Says where the board lies. It is snapped to the printed cells if they are plain to see."""
    import numpy as np

    given = shaped(Corners, body)
    link, frame = _seeing(table)
    try:
        link.reader.place(frame, _board(table, given.board).layout, np.array(given.corners))
    except ValueError:
        raise Rejected(422, "camera.corners_crossed") from None


@router.get("/picture.jpg", dependencies=[HostOnly], response_class=Response)
def picture(table: TheTable, t: Annotated[float | None, Query(allow_inf_nan=False)] = None) -> Response:
    """The newest frame, or with `t` one of the two pictures of a call's or a foul's `evidence`."""
    from companion.files.pictures import jpeg
    from companion.links.camera.pictures import RecentPictures

    if t is None:
        content = jpeg(_seeing(table)[1].pixels, 85)
    elif not (content := table.links.kept(RecentPictures).at(t) or b""):
        raise Rejected(409, "camera.no_picture")
    return Response(content, media_type="image/jpeg", headers=_NOT_KEPT)


@router.get("/report", dependencies=[HostOnly], response_class=Response)
def report_with_pictures(table: TheTable, start: Seconds, end: Seconds) -> Response:
    """A ZIP file for a bug report: the pictures and observations of that stretch, the call and the match."""
    if not _link(table):
        raise Rejected(409, "camera.no_picture")
    saved_as = {"content-disposition": 'attachment; filename="camera-report.zip"'}
    content = report(table, (start, end), with_pictures=True)
    return Response(content, media_type="application/zip", headers=_NOT_KEPT | saved_as)


@router.post("/film", status_code=204, dependencies=[HostOnly], openapi_extra=takes(FilmInto.model_json_schema()))
def play_film(body: JsonObject, table: TheTable) -> None:
    """Lets the film that is chosen as the camera play into the match on show, though that has begun."""
    if (match_id := shaped(FilmInto, body).match) != table.news.id:
        raise Rejected(409, "table.stale")
    table.links.kept(FilmGuard).allow(match_id)
