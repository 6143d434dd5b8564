"""Looks at all that can keep a game from starting. The checks import late, since the install may be the fault."""

import os
import platform
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion.files import Unusable, limits
from companion.files.unusable import blaming
from companion.languages import say

if TYPE_CHECKING:
    from companion.settings import Settings

_LIBRARIES = (
    "av",
    "cryptography.x509",
    "cv2",
    "pillow_heif",
    "requests",
    "fastapi",
    "mpremote",
    "numpy",
    "paho.mqtt.client",
    "serial",
    "sqlite3",
    "uvicorn",
    "websockets",
)
_SHIPPED = ("companion/web/static/index.html", "firmware/main.py", "vision/models/scene.onnx", "vision/models/die.onnx")
_REINSTALL = "Install Table Companion again, into a new environment of its own."
_LEAST_FREE = 50 * limits.MB
_PATIENCE = 15  # seconds


class Finding(NamedTuple):
    state: Literal["ok", "note", "fault"]
    message: str
    """For a fault, also what to do about it."""


def _install() -> Iterator[Finding]:
    faults = []
    for library in _LIBRARIES:
        try:
            import_module(library)
        except Exception as error:
            faults.append(f"{library} does not load ({error})")
    root = Path(__file__).parent.parent
    faults += [f"{name} is missing" for name in _SHIPPED if not (root / name).is_file()]
    if faults:
        yield Finding("fault", f"{'; '.join(faults)}. {_REINSTALL}")
    else:
        yield Finding("ok", f"Table Companion {version('table-companion')} on Python {platform.python_version()}.")


def _log(folder: Path) -> Iterator[Finding]:
    from companion.log import open_log

    with open_log(folder) as log:
        with blaming(folder):
            TemporaryFile(dir=folder).close()
        log.db.check()
        count = log.db.value("SELECT count(*) FROM matches WHERE NOT deleted")
        yield Finding("ok", f"{log.db.path} is sound. Matches: {count}.")
    if (free := shutil.disk_usage(folder).free) < _LEAST_FREE:
        yield Finding("fault", f"Only {free // limits.MB} MB of the disk is free. Free some space before you play.")
    for aside in sorted(folder.glob("damaged-*")):
        yield Finding("note", f"A damaged log is kept in {aside}. Delete it once you miss no match.")


def _camera(address: str | None) -> Iterator[Finding]:
    from companion.links.camera import feeds, usb
    from companion.links.camera.addresses import BROWSER, PHONE, film_at
    from companion.links.camera.source import NoFrame

    if address is None:
        cameras = ", ".join(f"{one['address']} ({one['name']})" for one in usb.usb_cameras())
        hint = f"Try one with --camera: {cameras}." if cameras else "None is plugged in, but any phone will do."
        yield Finding("note", f"No camera is chosen. {hint}")
        return
    if address in (BROWSER, PHONE):
        yield Finding("note", f"The camera is a {address}, which the companion's page checks as it runs.")
        return
    feeds.check_address(address)
    if film_at(address):
        yield Finding("ok", f"The film {address} can be read.")
        return
    deadline = time.monotonic() + _PATIENCE
    with closing(feeds.live(address)) as feed:
        seen = next(item for item in feed if item != feeds.CONNECTING or time.monotonic() > deadline)
    if isinstance(seen, NoFrame):
        yield Finding("fault", say("camera.link.no_answer" if seen == feeds.CONNECTING else seen.code, seen.params))
    else:
        yield Finding("ok", "The camera gives pictures of {1} x {0}.".format(*seen.pixels.shape))


def _serial(address: str | None) -> Iterator[Finding]:
    """No port is opened: it may be the running companion's, or not a mat at all."""
    from serial.tools.list_ports import comports

    from companion.links.mat_wires import AUTO, find_picos, parse_broker

    present = [port.device for port in comports()]
    ports = find_picos() if address in (None, AUTO) or parse_broker(address or "") else [str(address)]
    if not ports:
        others = f" Other serial ports: {', '.join(present)}." if present else ""
        yield Finding("note", f"No mat is plugged in. If one is, try a cable that carries data.{others}")
    for port in ports:
        if port.upper() not in map(str.upper, present) and not Path(port).exists():
            yield Finding("fault", say("mat.link.no_port", {"port": port}))
        elif os.name == "posix" and not os.access(port, os.R_OK | os.W_OK):
            yield Finding("fault", say("mat.link.port_forbidden", {"port": port}))
        else:
            yield Finding("ok", f"{port} is there. `companion mat check` tests the mat's sensors.")


def _brokers(settings: "Settings") -> Iterator[Finding]:
    from companion.links.mqtt import Broker, Connection, Status

    addresses = {value for name, value in settings if isinstance(value, str) and name not in ("mat", "camera")}
    addresses |= {settings.mat} if settings.mat and "://" in settings.mat else set()
    if not addresses:
        yield Finding("note", "No broker is set. Only a mat on Wi-Fi, the event feed and a club night need one.")
    for broker in map(Broker.parse, sorted(addresses)):
        statuses: SimpleQueue[Status] = SimpleQueue()
        with Connection(broker, on_status=statuses.put):
            try:
                status = statuses.get(timeout=_PATIENCE)
            except Empty:
                status = Status.UNREACHABLE
        if status is Status.ONLINE:
            yield Finding("ok", f"{broker} lets the companion in.")
        else:
            yield Finding("fault", say(f"mat.link.broker_{status}", {"host": f"{broker.host}:{broker.port}"}))


def _survived(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except (Unusable, ValueError) as error:
        yield Finding("fault", str(error))
    except ImportError as error:
        yield Finding("fault", f"This cannot be checked ({error}). {_REINSTALL}")


def examine(folder: Path, flags: Mapping[str, str]) -> Iterator[tuple[str, Finding]]:
    """Each finding, under the name of its check. `flags` stand in for the remembered addresses."""

    def settings() -> "Settings":
        from companion.settings import Settings

        return Settings.load(folder).changed(dict(flags))

    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "install": _install,
        "log": lambda: _log(folder),
        "camera": lambda: _camera(settings().camera),
        "serial": lambda: _serial(settings().mat),
        "broker": lambda: _brokers(settings()),
    }
    for name, check in checks.items():
        for finding in _survived(check):
            yield name, finding
