"""Runs the app: on loopback, or on every network while phones may join, and over HTTPS for the camera phone."""

import errno
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from companion.files import Cause, Unusable, limits
from companion.files.unusable import blaming
from companion.links.camera.addresses import PHONE
from companion.table.room import Room
from companion.web import lan
from companion.web.app import create_app
from companion.web.guard import LOOPBACK
from companion.web.pairing import Pairing

_SETTING_WATCHED, _ADDRESS_WATCHED = 0.2, 1.0  # every so many seconds


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            hint = f"if the companion is already running, open http://{LOOPBACK}:{port}, or else choose another --port"
            raise Unusable(f"port {port} is taken; {hint}") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Unusable(f"{address} is not an address of this machine") from None
        raise Unusable(f"port {port} cannot be used on this machine; choose another --port") from None
    # asyncio leaves this off for a socket that it did not make, and each answer would then wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _uvicorn(app: FastAPI, certificate: Path | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="error",
        proxy_headers=False,  # a header must not make another machine pass for the host
        server_header=False,
        ssl_certfile=certificate,
        timeout_graceful_shutdown=2,
        timeout_keep_alive=60,
        ws_max_size=limits.REQUEST,
    )
    config.load()
    return uvicorn.Server(config)


class Server:
    def __init__(self, room: Room, port: int) -> None:
        self._room, self._port, self._app = room, port, create_app(room)

    def run(self, on_listening: Callable[[str, lan.Door], None], on_inviting: Callable[[str], None]) -> None:
        """Until it is interrupted. Switching phones on or off listens anew, which also sends joined phones away."""
        secure = _SecureServer(self._room, self._app, on_inviting)
        secure.start()
        try:
            while self._run_once(on_listening):
                pass
        finally:
            secure.stop()

    def _run_once(self, on_listening: Callable[[str, lan.Door], None]) -> bool:
        for_phones, switched, server = self._room.settings.lan, False, _uvicorn(self._app)

        def watch_switch() -> None:
            nonlocal switched
            if self._room.settings.lan != for_phones:
                self._app.state.door = lan.Door()
                server.should_exit = switched = True

        with _listen("" if for_phones else LOOPBACK, self._port) as listener:
            self._port = listener.getsockname()[1]
            self._app.state.door = lan.open_door(self._room.folder, self._port) if for_phones else lan.Door()
            on_listening(f"http://{LOOPBACK}:{self._port}", self._app.state.door)
            self._room.watch(watch_switch)
            try:
                server.run([listener])
            finally:
                self._room.unwatch(watch_switch)
        return switched


class _SecureServer(threading.Thread):
    """Listens while the camera is a phone, and moves, with a new certificate, when this machine's address does."""

    def __init__(self, room: Room, app: FastAPI, on_inviting: Callable[[str], None]) -> None:
        super().__init__(name="https", daemon=True)
        self._room, self._app, self._on_inviting = room, app, on_inviting
        self._pairing: Pairing = app.state.pairing
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join(_ADDRESS_WATCHED)

    def run(self) -> None:
        while not self._stopping.wait(_SETTING_WATCHED):
            try:
                if self._room.settings.camera == PHONE:
                    self._serve_while_wanted()
            except Unusable as error:
                self._pairing.trouble = error
                self._stopping.wait(_ADDRESS_WATCHED)

    def _serve_while_wanted(self) -> None:
        if not (address := lan.own_address()):
            raise Unusable(Cause("pairing.no_network"))
        with self._serving(address) as invitation:
            self._on_inviting(invitation)
            while self._room.settings.camera == PHONE and lan.own_address() == address:
                if self._stopping.wait(_ADDRESS_WATCHED):
                    return

    @contextmanager
    def _serving(self, address: str) -> Iterator[str]:
        from companion.web.certificate import certificate_for

        with blaming(self._room.folder):
            server = _uvicorn(self._app, certificate_for(address, self._room.folder))
        try:
            listener = _listen(address, self._pairing.port)
        except Unusable:
            listener = _listen(address, 0)
        with listener, self._pairing.open_at(*listener.getsockname()) as invitation:
            thread = threading.Thread(target=server.run, args=([listener],), name="https requests", daemon=True)
            thread.start()
            try:
                yield invitation
            finally:
                server.should_exit = True
                thread.join()
