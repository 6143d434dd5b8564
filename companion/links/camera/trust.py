"""Which certificates a camera may show: those that the system trusts, and those that the user has agreed to."""

import hashlib
import socket
import ssl
from pathlib import Path

from companion.files.folders import write_whole
from companion.files.unusable import blaming
from companion.links.camera.addresses import AppAddress
from companion.links.camera.source import CameraFault

_FILE_NAME = "trusted-cameras"


def _agreed(folder: Path) -> list[str]:
    with blaming(path := folder / _FILE_NAME):
        return path.read_text(encoding="utf-8", errors="replace").split() if path.exists() else []


def trust(folder: Path, fingerprint: str) -> None:
    write_whole(folder / _FILE_NAME, "".join(f"{one}\n" for one in sorted({*_agreed(folder), fingerprint})).encode())


def trusted_fingerprint(address: AppAddress, folder: Path, seconds: float) -> str:
    """The SHA-256 of the camera's certificate. No password has been sent when this raises `CameraFault`."""

    def shown_to(context: ssl.SSLContext) -> str:
        with (
            socket.create_connection(address.endpoint, seconds) as plain,
            context.wrap_socket(plain, server_hostname=address.host) as secure,
        ):
            return hashlib.sha256(secure.getpeercert(binary_form=True) or b"").hexdigest()

    context = ssl.create_default_context()
    try:
        return shown_to(context)
    except ssl.SSLCertVerificationError:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if (fingerprint := shown_to(context)) not in _agreed(folder):
        raise CameraFault("camera.link.untrusted", host=address.place, fingerprint=fingerprint)
    return fingerprint
