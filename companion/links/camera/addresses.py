"""What the `camera` setting can name: a browser, a USB camera, a camera app or a film."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self
from urllib.parse import quote, urlsplit

from companion.files import Cause, Unusable
from companion.links.logins import unescaped

BROWSER, PHONE = "browser", "phone"
"""The browser on this computer, and the one on the paired phone."""

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}

_HOST = r"(\d+(\.\d+){3}|\[[\da-f:]+\]|localhost|[\w.-]+\.(local|lan))"
_BARE = re.compile(rf"({_HOST}(:\d+)?|[\w.-]{{2,}}:\d+)(/.*)?", re.IGNORECASE)
_UP_TO_PATH = re.compile(rf"([^/]*@)?({_HOST}|[\w-]+(\.[\w-]+)+)(:\d+)?/", re.IGNORECASE)


def is_usb(address: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,4}|/dev/(video|v4l/).+", address))


def is_app(address: str) -> bool:
    return "://" in address or bool(_BARE.fullmatch(address))


def film_at(address: str) -> Path | None:
    return None if address in (BROWSER, PHONE) or is_usb(address) or is_app(address) else Path(address)


@dataclass(frozen=True)
class AppAddress:
    """`[scheme://][user:password@]host[:port][/path]`. What is left out has to be looked for."""

    scheme: str
    host: str
    port: int | None = None
    path: str = ""
    """With its query."""
    login: tuple[str, str] | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, address: str) -> Self:
        scheme, rest = address.split("://", 1) if "://" in address else ("http", address)
        # People do not escape the / # ? and @ in a password, so the login ends at the last @ before the path.
        end = found.end() if (found := _UP_TO_PATH.match(rest)) else len(rest)
        login = rest[:end].rpartition("@")[0]
        try:
            parts = urlsplit("//" + rest[len(login) :].removeprefix("@"))
            host, port = parts.hostname or "", parts.port
            host.encode("idna")
        except ValueError:
            host, port = "", None
        if scheme.lower() not in PORTS or not host or " " in host or port == 0 or not address.isprintable():
            raise Unusable(Cause("cause.camera_address", example="192.168.1.20:8080, rtsp://192.168.1.20/stream"))
        user, _, password = map(unescaped, login.partition(":"))
        path = f"{parts.path or '/'}?{parts.query}" if parts.query else "" if parts.path == "/" else parts.path
        return cls(scheme.lower(), host, port, path, (user, password) if login else None)

    def at(self, path: str) -> Self:
        return replace(self, path=path)

    @property
    def endpoint(self) -> tuple[str, int]:
        return self.host, self.port or PORTS[self.scheme]

    @property
    def place(self) -> str:
        """The host and port, which are safe to show."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else host

    def url(self, *, with_login: bool = False) -> str:
        login = ":".join(quote(part, safe="") for part in self.login) + "@" if self.login and with_login else ""
        return f"{self.scheme}://{login}{self.place}{self.path or '/'}"
