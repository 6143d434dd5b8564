"""Finds a camera app's pictures from as much of their address as the user knows, or says what is wrong."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from companion.links.camera.addresses import AppAddress
from companion.links.camera.source import CameraFault, Pictures
from companion.links.camera.streams import PATIENCE, Stalled, Unresponsive, pictures_at

USUAL_PORTS = {"http": (80, 8080, 4747, 8081, 81), "https": (443, 8443), "rtsp": (554, 8554), "rtsps": (322,)}
_WEB_PATHS = (
    *("", "/video", "/stream", "/videofeed", "/mjpegfeed", "/?action=stream", "/video.mjpg", "/stream.mjpg"),
    *("/mjpg/video.mjpg", "/shot.jpg", "/snapshot.jpg", "/capture"),
)
_RTSP_PATHS = ("", "/live", "/stream", "/stream1", "/h264_ulaw.sdp", "/live.sdp", "/Streaming/Channels/101")


class CameraApp:
    def __init__(self, address: AppAddress, folder: Path) -> None:
        self._given, self._folder = address, folder
        self._found: AppAddress | None = None
        """Where the pictures were last time."""

    def pictures(self) -> Pictures:
        servers = self._listening()
        if not servers:
            raise CameraFault("camera.link.no_host", host=self._given.place)
        faults: dict[tuple[str, int], CameraFault] = {}
        has_answered = False
        for server in servers:
            if server.endpoint in faults:
                continue
            try:
                for address in self._paths_on(server):
                    with closing(pictures_at(address, self._folder)) as pictures:
                        if first := next(pictures, None):
                            self._found = address
                            yield first
                            with suppress(Unresponsive, Stalled):
                                yield from pictures
                            return
                    has_answered = True
            except Unresponsive:
                continue
            except Stalled:
                faults[server.endpoint] = CameraFault("camera.link.no_answer", host=self._given.place)
            except CameraFault as fault:  # no more is asked there, since cameras lock out those who keep failing
                faults[server.endpoint] = fault
        self._found = None
        code = "camera.link.wrong_path" if self._given.path else "camera.link.no_stream"
        otherwise = CameraFault(code if has_answered else "camera.link.no_answer", host=self._given.place)
        raise next(iter(faults.values()), otherwise)

    def _listening(self) -> list[AppAddress]:
        """Only the host that the user named is ever asked. Plain `http` stands for any scheme."""
        given = self._found or self._given
        if self._found:
            servers = [given]
        else:
            schemes = ("http", "https", "rtsp") if given.scheme == "http" else (given.scheme,)
            ports = {scheme: (given.port,) if given.port else USUAL_PORTS[scheme] for scheme in schemes}
            servers = [replace(given, scheme=scheme, port=port) for scheme in schemes for port in ports[scheme]]
        endpoints = {server.endpoint for server in servers}
        with ThreadPoolExecutor(len(endpoints)) as together:
            answers = dict(zip(endpoints, together.map(_answers, endpoints), strict=True))
        return [server for server in servers if answers[server.endpoint]]

    def _paths_on(self, server: AppAddress) -> list[AppAddress]:
        if self._found or server.path:
            return [server]
        return [server.at(path) for path in (_RTSP_PATHS if server.scheme.startswith("rtsp") else _WEB_PATHS)]


def _answers(endpoint: tuple[str, int]) -> bool:
    try:
        socket.create_connection(endpoint, PATIENCE).close()
    except OSError:
        return False
    return True
