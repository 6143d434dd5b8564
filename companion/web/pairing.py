"""Which phone may be the camera. It proves that it saw the host's QR code once, and holds a token from then on."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError
from starlette.requests import HTTPConnection

from companion.files import Unusable
from companion.files.folders import write_whole

FILE_NAME = "eye.json"
USUAL_PORT = 8743

_BEFORE_PAIRING = re.compile(r"/eye|/api/eye/pair|/api/languages|/(static|languages)/.*")


class _Remembered(BaseModel):
    format: int = 1
    port: int = USUAL_PORT
    """Of the HTTPS listener, where a phone that was away looks for it."""
    phone: str | None = None
    token: str | None = None


def is_same(secret: str | None, offered: str | None) -> bool:
    return bool(secret and offered and secrets.compare_digest(secret.encode(), offered.encode(errors="replace")))


class Pairing:
    def __init__(self, folder: Path) -> None:
        self._path, self._kept = folder / FILE_NAME, _Remembered()
        with suppress(OSError, ValidationError):  # at worst the phone scans again
            self._kept = _Remembered.model_validate_json(self._path.read_bytes())
        self._code = secrets.token_urlsafe(16)
        self._address: str | None = None
        self.trouble: Unusable | None = None
        """What keeps the HTTPS listener from opening."""

    @property
    def port(self) -> int:
        return self._kept.port

    @property
    def phone(self) -> str | None:
        return self._kept.phone

    @property
    def invitation(self) -> str | None:
        """The address in the QR code, while the HTTPS listener is open."""
        return self._address and f"https://{self._address}:{self.port}/eye?pair={self._code}"

    @property
    def cookie(self) -> str:
        """Cookies do not tell ports apart, and two companions may run on one computer."""
        return f"companion-eye-{self.port}"

    @contextmanager
    def open_at(self, address: str, port: int) -> Iterator[str]:
        if port != self.port:
            self._remember(port=port)
        self._address, self.trouble = address, None
        try:
            yield str(self.invitation)
        finally:
            self._address = None

    def pair(self, code: str, phone: str) -> str | None:
        """The phone's token, if the code is good. The code is then spent, and any phone before is unpaired."""
        if not is_same(self._code, code):
            return None
        self._remember(phone=phone, token=(token := secrets.token_urlsafe(32)))
        self._code = secrets.token_urlsafe(16)
        return token

    def unpair(self) -> None:
        self._remember(phone=None, token=None)

    def is_paired(self, connection: HTTPConnection) -> bool:
        return connection.url.is_secure and is_same(self._kept.token, connection.cookies.get(self.cookie))

    def admits(self, connection: HTTPConnection) -> bool:
        """Over HTTPS the paired phone is a guest like any other, and the rest get only what pairing needs."""
        return self.is_paired(connection) or bool(_BEFORE_PAIRING.fullmatch(connection.scope["path"]))

    def _remember(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        write_whole(self._path, kept.model_dump_json(indent=2).encode())
        self._kept = kept
