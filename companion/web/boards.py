"""Routes for taught ludo boards. A board file holds a picture, so only the host may send or fetch one."""

import threading
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response

from companion.files.jsonl import parse_object
from companion.files.text import decode
from companion.files.unusable import Cause, Unusable, blaming, quoted
from companion.log import Unknown
from companion.rules.ludo.views import drawing
from companion.web.errors import Rejected
from companion.web.needs import HostOnly, JsonObject, ShortFile, TheRoom, Upload, takes

if TYPE_CHECKING:
    from companion.boards.layouts import KnownBoard
    from companion.boards.shelf import Shelf

router = APIRouter(prefix="/api/boards", tags=["boards"])

_keeping = threading.Lock()


def _shelf(room: TheRoom) -> "Shelf":
    from companion.boards.shelf import Shelf

    return Shelf(room.folder)


TheShelf = Annotated[Any, Depends(_shelf)]


def _listed(known: "KnownBoard") -> dict[str, Any]:
    return {**drawing(known.board), "geometry": known.board.geometry(), "colours": known.colours}


def _unknown(name: str) -> Unknown:
    return Unknown(Cause("cause.no_board", name=quoted(name)))


@router.get("")
def taught(shelf: TheShelf) -> dict[str, Any]:
    """The taught `boards`, each drawn as in `/api/games`, and the `faults` of unreadable files, also as `troubles`.

    `variants` are built-in boards with another start, which a header also names with their geometry.
    """
    from companion.boards.shelf import VARIANTS

    return {
        "boards": [_listed(known) for known in shelf.taught],
        "variants": [_listed(known) for known in VARIANTS],
        "faults": [f"{fault.file.name}: {fault.cause}" for fault in shelf.faults],
        "troubles": [
            {"code": "camera.boards.fault", "params": Unusable(fault.cause, fault.file.name).params()}
            for fault in shelf.faults
        ],
    }


@router.post("", status_code=201, dependencies=[HostOnly], openapi_extra=takes({"type": "object"}))
def upload(content: ShortFile, room: TheRoom, replace: bool = False) -> dict[str, Any]:
    """The body is a board file. 409 if its name is taken, unless `replace`."""
    from companion.boards.boardfile import parse_board

    return _keep(parse_board(parse_object(decode(content))), room, replace)


@router.post("/sketch", dependencies=[HostOnly], openapi_extra=takes({"type": "object"}))
def sketch(marks: JsonObject) -> dict[str, Any]:
    """The `cells` that follow from the marks so far, in the photo's pixels."""
    from companion.boards.teaching import Sketch, parse_marks

    drawn = Sketch.of(parse_marks(marks))
    return {"cells": drawn.circles(), "lane_cells": len(drawn.lane)}


@router.post("/teach", status_code=201, dependencies=[HostOnly], openapi_extra=takes({"type": "string"}, "image/*"))
def teach(
    photo: Upload,
    marks: Annotated[str, Query(description="JSON, as in a file of marks.")],
    room: TheRoom,
    replace: bool = False,
) -> dict[str, Any]:
    """The body is the photo. 409 if the name is taken, unless `replace`."""
    from companion.boards import teaching
    from companion.files.pictures import read_photo

    return _keep(teaching.teach(read_photo(photo), teaching.parse_marks(parse_object(marks))), room, replace)


def _keep(known: "KnownBoard", room: TheRoom, replace: bool) -> dict[str, Any]:
    with _keeping:  # two requests at once must not both find the name free
        shelf = _shelf(room)
        if shelf.named(known.name) and not replace:
            raise Rejected(409, "camera.board_taken", {"name": known.name})
        shelf.put(known)
    return _listed(known)


@router.get("/{name}", dependencies=[HostOnly], response_class=Response)
def download(name: str, shelf: TheShelf) -> Response:
    """The board file."""
    if not (path := shelf.path_of(name)):
        raise _unknown(name)
    saved_as = {"content-disposition": f"attachment; filename*=UTF-8''{quote(path.name)}"}
    with blaming(path.name):
        return Response(path.read_bytes(), media_type="application/json", headers=saved_as)


@router.delete("/{name}", status_code=204, dependencies=[HostOnly])
def delete(name: str, shelf: TheShelf) -> None:
    """Matches played on it keep its cells."""
    if not shelf.remove(name):
        raise _unknown(name)
