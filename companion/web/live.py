"""The live channel. Each message is the whole table, so a slow or sleeping phone just gets the newest."""

import asyncio
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection

from companion.files.jsonl import dump
from companion.table.report import report
from companion.table.room import Room
from companion.web.guard import is_host
from companion.web.needs import HostOnly, TheRoom, TheTable

HEARTBEAT = 10  # seconds

router = APIRouter(prefix="/api", tags=["table"])


def _snapshot(room: Room, connection: HTTPConnection) -> dict[str, Any]:
    news, host = room.table.news, is_host(connection)
    trouble = news.trouble or (room.trouble if host else None)
    return {
        "match": news.shown,
        "call": news.call and {"id": news.call_id, **asdict(news.call)},
        "links": {name: asdict(health) for name, health in news.links.items()},
        "trouble": trouble and {"code": trouble.code, "params": trouble.params},
        "demo": room.demo,
        "host": host,
        "settings": room.settings.shown() if host else {},
        "join": connection.app.state.door.join if host else None,
    }


@router.get("/table")
def table(room: TheRoom, request: Request) -> JSONResponse:
    """What the WebSocket `/api/live` sends at every change."""
    return JSONResponse(_snapshot(room, request))


@router.get("/report", dependencies=[HostOnly], response_class=Response)
def report_a_wrong_call(table: TheTable, pictures: bool = False) -> Response:
    """A ZIP file for a bug report: the match on show and its recording, and the camera's `pictures` if asked for."""
    headers = {"cache-control": "no-store", "content-disposition": 'attachment; filename="wrong-call.zip"'}
    return Response(report(table, None, with_pictures=pictures), media_type="application/zip", headers=headers)


@router.websocket("/live")
async def live(room: TheRoom, socket: WebSocket) -> None:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # the server has just stopped
            loop.call_soon_threadsafe(changed.set)

    async def until_closed() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        changed.set()

    await socket.accept()
    room.watch(wake)
    closed = asyncio.create_task(until_closed())
    try:
        while not closed.done():
            changed.clear()
            await socket.send_text(dump(_snapshot(room, socket)))
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT)
    except WebSocketDisconnect:
        pass
    finally:
        room.unwatch(wake)
        closed.cancel()
