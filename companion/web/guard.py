"""Who gets in. Everything passes here first: pages, routes and the live channel."""

import time
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.files import limits
from companion.web.errors import Rejected
from companion.web.notices import notice, wants_page
from companion.web.pairing import is_same

LOOPBACK = "127.0.0.1"

_COOKIE = "companion-key"
_COOKIE_SECONDS = 365 * 24 * 3600
_SAVED_REQUESTS = 5 * limits.REQUESTS_A_SECOND
_MACHINES_REMEMBERED = 1000
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def is_host(connection: HTTPConnection) -> bool:
    """HTTPS is only ever a phone's way in."""
    return connection.client is not None and connection.client.host == LOOPBACK and not connection.url.is_secure


def _dialled_us(connection: HTTPConnection) -> bool:
    """False when a foreign name was pointed at this machine, as in DNS rebinding."""
    host = connection.headers.get("host", "")
    try:
        return "@" not in host and urlsplit(f"//{host}").hostname in ("localhost", connection.scope["server"][0])
    except ValueError:
        return False


def _sent_by_our_page(connection: HTTPConnection) -> bool:
    ours = f"{'https' if connection.url.is_secure else 'http'}://{connection.headers['host']}"
    return connection.headers.get("origin", ours).lower() == ours.lower()


class Guard:
    def __init__(self, app: ASGIApp, key: Callable[[], str | None], clock: Callable[[], float] = time.monotonic):
        self._app, self._key, self._clock = app, key, clock
        self._allowances: dict[str, tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-cache")
            await send(message)

        response = None if scope["type"] == "lifespan" else self._turn_away(HTTPConnection(scope))
        if response is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await response(scope, receive, send_with_headers)

    def _turn_away(self, connection: HTTPConnection) -> Response | None:
        port = connection.scope["server"][1]
        if not _dialled_us(connection) and wants_page(connection):
            return notice(connection, Rejected(403, "table.other_address", {"address": f"http://{LOOPBACK}:{port}"}))
        if not _dialled_us(connection) or not _sent_by_our_page(connection):
            return Rejected(403, "table.foreign").response()
        if is_host(connection):
            return None
        if not self._within_rate(connection.client.host if connection.client else ""):
            return Rejected(429, "table.too_fast").response()
        if connection.url.is_secure:
            is_admitted = connection.app.state.pairing.admits(connection)
            return None if is_admitted else Rejected(403, "eye.not_paired").response()
        key = self._key()
        if key and connection.scope["path"] == "/" and is_same(key, connection.query_params.get("key")):
            welcome = RedirectResponse("/", 303)  # takes the key out of the address bar
            # A browser shares cookies between the ports of a machine, so each companion has a name of its own.
            welcome.set_cookie(f"{_COOKIE}-{port}", key, _COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
        cookies = [value for name, value in connection.cookies.items() if name.startswith(_COOKIE)]
        offered = (*cookies, connection.query_params.get("key"), bearer)
        if any(is_same(key, each) for each in offered):
            return None
        if wants_page(connection):
            had_one = connection.query_params.get("key") or f"{_COOKIE}-{port}" in connection.cookies
            return notice(connection, Rejected(401, "table.key_outdated" if had_one else "table.key_needed"))
        return Rejected(401, "table.key_needed").response()

    def _within_rate(self, machine: str) -> bool:
        now = self._clock()
        left, then = self._allowances.pop(machine, (_SAVED_REQUESTS, now))
        left = min(_SAVED_REQUESTS, left + (now - then) * limits.REQUESTS_A_SECOND)
        self._allowances[machine] = (left - 1 if left >= 1 else left, now)
        if len(self._allowances) > _MACHINES_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return left >= 1
