"""Bounds every request's body, and lets its sender hear that it was too large."""

import asyncio
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.files import Cause, TooLarge, limits

LIMIT = "companion body limit"
"""The key in a request's scope under which a route may set another, before it reads."""

_PATIENCE = 5  # seconds


class Bounded:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers, size = Headers(scope=scope), 0
        sending = "expect" not in headers

        async def listen() -> Message:
            nonlocal sending
            message = await receive()
            sending = message.get("more_body", False)
            return message

        async def read() -> Message:
            nonlocal size
            if int(headers.get("content-length", 0)) <= (limit := scope.get(LIMIT, limits.UPLOAD)):
                message = await listen()
                if (size := size + len(message.get("body", b""))) <= limit:
                    return message
            raise TooLarge(Cause("cause.request_too_large", limit=limit))

        async def answer(message: Message) -> None:
            # Simple clients send the whole body before they listen, and would see a broken pipe in place of the 413.
            if message.get("status") == 413:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PATIENCE):
                        while sending:
                            await listen()
            await send(message)

        await self._app(scope, read, answer)
