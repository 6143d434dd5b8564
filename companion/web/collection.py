"""Routes for the Bakugan collection."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from companion.files.collection import dump_collection, parse_collection
from companion.files.pieces import Piece
from companion.files.shapes import shaped
from companion.web.needs import JsonObject, Semicolons, ShortFile, TheLog, saved_as, takes

router = APIRouter(prefix="/api/collection", tags=["collection"])

_PIECE = takes(Piece.model_json_schema())
PieceId = Annotated[int, Path(ge=0, lt=2**63)]


@router.get("")
def pieces(log: TheLog) -> list[dict[str, Any]]:
    return log.pieces.all()


@router.post("", status_code=201, openapi_extra=_PIECE)
def add_piece(body: JsonObject, log: TheLog) -> dict[str, Any]:
    """Adds a piece, unless the very same is there."""
    piece = shaped(Piece, body).record()
    log.pieces.add([piece])
    return {"id": log.pieces.id_of(piece), **piece}


@router.post("/import", openapi_extra=takes({"type": "string"}, "text/csv"))
def import_pieces(content: ShortFile, log: TheLog) -> dict[str, Any]:
    """Adds every piece of a CSV or .xlsx file, or none, and names the columns and rows that were left out."""
    found = parse_collection(content)
    added = log.pieces.add([piece.record() for piece in found.pieces])
    left_out = {"ignored_columns": found.ignored_columns, "set_aside": found.set_aside}
    return {"added": added, "known": len(found.pieces) - added} | {
        key: names for key, names in left_out.items() if names
    }


@router.get("/export", response_class=Response)
def export_pieces(log: TheLog, semicolons: Semicolons = False) -> Response:
    """What `companion collection export` prints, as a download."""
    text = dump_collection(log.pieces.all(), ";" if semicolons else ",")
    return Response(text, media_type="text/csv", headers=saved_as("table-companion-collection.csv"))


@router.put("/{id}", openapi_extra=_PIECE)
def replace_piece(id: PieceId, body: JsonObject, log: TheLog) -> dict[str, Any]:
    piece = shaped(Piece, body).record()
    log.pieces.replace(id, piece)
    return {"id": id, **piece}


@router.delete("/{id}", status_code=204)
def remove_piece(id: PieceId, log: TheLog) -> None:
    log.pieces.remove(id)
