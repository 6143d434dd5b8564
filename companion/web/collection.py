"""Routes for the Bakugan collection."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response
from pydantic import Field

from companion.files.collection import dump_collection, parse_collection
from companion.files.faces import FaceFiles
from companion.files.pieces import Piece
from companion.files.shapes import shaped
from companion.web.needs import HostOnlyAtClub, JsonObject, Semicolons, ShortFile, TheLog, TheRoom, saved_as, takes

router = APIRouter(prefix="/api/collection", tags=["collection"])

PieceId = Annotated[int, Path(ge=0, lt=2**63)]


class Described(Piece):
    match: str | None = Field(None, description="The match whose next `name` line gives this piece, if it is new.")


@router.get("")
def pieces(log: TheLog) -> list[dict[str, Any]]:
    return log.pieces.all()


@router.post("", status_code=201, openapi_extra=takes(Described.model_json_schema()))
def add_piece(body: JsonObject, log: TheLog) -> dict[str, Any]:
    """Adds a piece, unless the very same is there."""
    given = shaped(Described, body)
    ((piece_id, _),) = log.pieces.add([given.record()], given.match)
    return log.pieces.all(piece_id)[0]


@router.post("/import", dependencies=[HostOnlyAtClub], openapi_extra=takes({"type": "string"}, "text/csv"))
def import_pieces(content: ShortFile, log: TheLog) -> dict[str, Any]:
    """Adds every piece of a CSV or .xlsx file, or none, and names the columns and rows that were left out."""
    found = parse_collection(content)
    added = sum(new for _, new in log.pieces.add([piece.record() for piece in found.pieces]))
    left_out = {"ignored_columns": found.ignored_columns, "set_aside": found.set_aside}
    return {"added": added, "known": len(found.pieces) - added} | {
        key: names for key, names in left_out.items() if names
    }


@router.get("/faces")
def with_faces(log: TheLog, room: TheRoom) -> list[int]:
    """The ids of the gate cards that the camera knows by their faces."""
    files = FaceFiles(room.folder)
    return [piece["id"] for piece in log.pieces.all() if piece["kind"] == "gate" and files.of(piece)]


@router.get("/export", response_class=Response)
def export_pieces(log: TheLog, semicolons: Semicolons = False) -> Response:
    """What `companion collection export` prints, as a download."""
    text = dump_collection(log.pieces.all(), ";" if semicolons else ",")
    return Response(text, media_type="text/csv", headers=saved_as("table-companion-collection.csv"))


@router.put("/{id}", dependencies=[HostOnlyAtClub], openapi_extra=takes(Piece.model_json_schema()))
def replace_piece(id: PieceId, body: JsonObject, log: TheLog, room: TheRoom) -> dict[str, Any]:
    before = log.pieces.all(id)
    log.pieces.replace(id, shaped(Piece, body).record())
    (after,) = log.pieces.all(id)
    FaceFiles(room.folder).rename(before[0], after)
    return after


@router.delete("/{id}", status_code=204, dependencies=[HostOnlyAtClub])
def remove_piece(id: PieceId, log: TheLog) -> None:
    log.pieces.remove(id)
