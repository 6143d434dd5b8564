"""What a route may ask for in its signature."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from starlette.requests import HTTPConnection

from companion.files import Cause, TooLarge, Unusable, limits
from companion.files.jsonl import parse_object
from companion.files.text import decode
from companion.log import Log, open_log
from companion.table.room import Room
from companion.table.table import Table
from companion.web.errors import Rejected
from companion.web.guard import is_host


async def _room(connection: HTTPConnection) -> Room:
    room: Room = connection.app.state.room
    return room


TheRoom = Annotated[Room, Depends(_room)]


async def _table(room: TheRoom) -> Table:
    return room.table


TheTable = Annotated[Table, Depends(_table)]
"""The table on the page, which may be a demo's."""


def _log(room: TheRoom) -> Iterator[Log]:
    with open_log(room.folder) as log:
        yield log


TheLog = Annotated[Log, Depends(_log)]
"""The user's own log, on a connection of its own, so that a slow query never holds up play."""


async def _host_only(connection: HTTPConnection) -> None:
    if not is_host(connection):
        raise Rejected(403, "table.host_only")


HostOnly = Depends(_host_only)


async def _read_body(request: Request, limit: int) -> bytes:
    """Refuses a body that is too large before reading it, if its size is announced, and else on the way."""
    too_large = TooLarge(Cause("cause.request_too_large", limit=limit))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def _object(request: Request) -> dict[str, Any]:
    body = await _read_body(request, limits.REQUEST)
    try:
        return parse_object(decode(body))
    except TooLarge:
        raise
    except Unusable as error:
        raise Rejected(400, "table.unusable", Unusable(error.cause).params()) from None


JsonObject = Annotated[dict[str, Any], Depends(_object)]
"""The body, read as strictly as a file and whatever its Content-Type."""


async def _short_file(request: Request) -> bytes:
    return await _read_body(request, limits.SHORT_FILE)


async def _upload(request: Request) -> bytes:
    return await _read_body(request, limits.UPLOAD)


ShortFile = Annotated[bytes, Depends(_short_file)]
"""A body that is a collection or a board file."""
Upload = Annotated[bytes, Depends(_upload)]
"""A body that is a photo or a match file."""


Semicolons = Annotated[bool, Query(description="For CSV, where the comma is the decimal sign.")]


def saved_as(name: str) -> dict[str, str]:
    """The header that makes an answer a download."""
    return {"content-disposition": f'attachment; filename="{name}"'}


def takes(schema: dict[str, Any], media_type: str = "application/json") -> dict[str, Any]:
    """Describes such a body, for a route's `openapi_extra`."""
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}
