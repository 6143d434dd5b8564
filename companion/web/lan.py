"""What a phone needs to join: this machine's address on the local network, and the key."""

import io
import os
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr
import segno
from starlette.responses import Response

from companion.files import Unusable
from companion.files.folders import kept_token
from companion.files.unusable import blaming

_KEY_FILE = "phone-key"
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
    "wg",
    "tailscale",
)


@dataclass(frozen=True)
class Door:
    """The way in for other machines. With no key it is shut."""

    key: str | None = None
    join: str | None = None
    """The address in the QR code; None if this machine is on no network."""


def open_door(folder: Path, port: int) -> Door:
    """The key is kept on disk, so that phones stay in the match through a restart."""
    key, address = kept_token(folder / _KEY_FILE, 16), own_address()
    return Door(key, address and f"http://{address}:{port}/?key={key}")


def own_address() -> str | None:
    """`$COMPANION_ADDRESS`, or the address that a phone on the same Wi-Fi is likeliest to reach."""
    if chosen := os.environ.get("COMPANION_ADDRESS", "").strip():
        try:
            return str(IPv4Address(chosen))
        except ValueError:
            raise Unusable("COMPANION_ADDRESS must look like 192.168.1.20") from None
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return min(found)[-1] if found else None


def qr_code(address: str) -> Response:
    picture = io.BytesIO()
    segno.make(address, error="m").save(picture, kind="svg", scale=8, light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml", headers={"cache-control": "no-store"})


def forget_key(folder: Path) -> None:
    with blaming(folder / _KEY_FILE):
        (folder / _KEY_FILE).unlink(missing_ok=True)
