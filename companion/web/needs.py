"""What a route may ask for in its signature."""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from starlette.requests import ClientDisconnect, HTTPConnection

from companion.files import TooLarge, Unusable, limits
from companion.files.folders import scratch
from companion.files.jsonl import parse_object
from companion.files.text import decode
from companion.files.unusable import blaming
from companion.log import Log, open_log
from companion.table.room import Room
from companion.table.table import Table
from companion.web import bodies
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


async def _host_only_at_club(connection: HTTPConnection, room: TheRoom) -> None:
    if room.settings.club:
        await _host_only(connection)


HostOnlyAtClub = Depends(_host_only_at_club)
"""For what a family's phones may do, and a club's guests may not."""


def _host_only_if_handed_in(id: str, connection: HTTPConnection, room: TheRoom) -> None:
    def is_handed_in(log: Log) -> bool:
        return log.is_collected(id) or bool(room.settings.club and not log.row(id)["begun_here"])

    if not is_host(connection) and room.table_of(id).with_log(is_handed_in):
        raise Rejected(403, "table.host_only")


HostOnlyIfHandedIn = Depends(_host_only_if_handed_in)
"""A match that came to a club by the broker, in a file or as a typed result is not for guests to change."""


async def _read_body(request: Request, limit: int) -> bytes:
    request.scope[bodies.LIMIT] = limit
    try:
        return await request.body()
    except ClientDisconnect:
        raise Rejected(400, "page.unreachable") from None  # nobody hears it, but the terminal is spared a traceback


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


async def _eye_frame(request: Request) -> bytes:
    return await _read_body(request, limits.EYE_FRAME)


EyeFrame = Annotated[bytes, Depends(_eye_frame)]
ShortFile = Annotated[bytes, Depends(_short_file)]
"""A body that is a collection or a board file."""
Upload = Annotated[bytes, Depends(_upload)]
"""A body that is a photo."""


async def _long_file(request: Request, room: TheRoom) -> AsyncIterator[Path]:
    request.scope[bodies.LIMIT] = limits.LONG_FILE
    with blaming(None), scratch(room.folder) as folder:
        file = folder / "upload"
        with file.open("wb") as stream:
            async for chunk in request.stream():
                stream.write(chunk)
        try:
            yield file
        except Unusable as error:
            error.file = None if error.file == file else error.file  # the sender knows it by another name
            raise


LongFile = Annotated[Path, Depends(_long_file, scope="function")]
"""A body that is a match file or a backup, on disk."""


Semicolons = Annotated[bool, Query(description="For CSV, where the comma is the decimal sign.")]


def saved_as(name: str) -> dict[str, str]:
    """The header that makes an answer a download."""
    return {"content-disposition": f'attachment; filename="{name}"'}


def takes(schema: dict[str, Any], media_type: str = "application/json") -> dict[str, Any]:
    """Describes such a body, for a route's `openapi_extra`."""
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}
