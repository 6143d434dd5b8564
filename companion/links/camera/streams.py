"""Reads what one address serves: a stream, a single picture again and again, or a page that leads to either."""

import html
import re
import ssl
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import av
import requests
import urllib3
from av.video.reformatter import VideoReformatter
from requests.adapters import HTTPAdapter
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from companion.files import Unusable, limits
from companion.files.film import LONGEST_SIDE, decoded, pixels_of
from companion.files.pictures import read_photo, shrunk
from companion.links.camera.addresses import AppAddress
from companion.links.camera.newest import SILENCE
from companion.links.camera.source import CameraFault, Pictures
from companion.links.camera.trust import trusted_fingerprint

PATIENCE = 4.0
"""Seconds for a camera to answer."""
_POLL_GAP = 0.1  # seconds
_PAGE_BYTES, _LEADS_FOLLOWED, _DEEPEST = 200_000, 6, 3
_EMBEDDED = re.compile(r"""<(?:img|video|source)\b[^>]*?\bsrc\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_BROKEN = (OSError, av.FFmpegError, urllib3.exceptions.HTTPError, Unusable)


class Unresponsive(Exception):
    """The port is open but silent, or speaks another protocol, so no other path is worth trying."""


class Stalled(Exception):
    """The address is right, but its stream stands still."""


def pictures_at(address: AppAddress, folder: Path, depth: int = 0, *, single: bool = True) -> Pictures:
    """Ends when the pictures do, which is at once if there are none. Without `single`, only a stream will do."""
    try:
        fingerprint = trusted_fingerprint(address, folder, PATIENCE) if address.scheme.endswith("s") else None
        if address.scheme.startswith("rtsp"):
            yield from _by_ffmpeg(address)
            return
        with _session(fingerprint) as session, _get(session, address) as response:
            kind = response.headers.get("content-type", "").lower()
            if not response.ok:
                return
            if response.is_redirect or "html" in kind:
                # A page's logo is a single picture too.
                for lead in _leads(response, address)[: _LEADS_FOLLOWED if depth < _DEEPEST else 0]:
                    yield from pictures_at(lead, folder, depth + 1, single=single and response.is_redirect)
            elif kind.startswith("image/"):
                yield from _polled(session, address, response) if single else ()
            elif "mpegurl" in kind:
                yield from _by_ffmpeg(address)
            elif "multipart" in kind:
                with suppress(av.FFmpegError):  # left to guess the format, FFmpeg would study the stream for seconds
                    yield from _streamed(_Body(response), format="mpjpeg", options={"probesize": "32"})
                raise Stalled
            else:
                yield from _streamed(_Body(response))
    except (TimeoutError, requests.Timeout, av.error.ExitError, ssl.SSLError):
        raise Unresponsive from None
    except _BROKEN:
        return


class _Pinned(HTTPAdapter):
    def __init__(self, fingerprint: str) -> None:
        super().__init__()
        self.poolmanager.connection_pool_kw["assert_fingerprint"] = fingerprint


def _session(fingerprint: str | None) -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # a camera is on this network, not behind a proxy
    session.headers["accept-encoding"] = "identity"
    if fingerprint:
        session.verify = False  # the fingerprint is checked instead
        session.mount("https://", _Pinned(fingerprint))
    return session


def _get(session: requests.Session, address: AppAddress) -> requests.Response:
    get = partial(session.get, address.url(), stream=True, allow_redirects=False, timeout=(PATIENCE, SILENCE))
    response = get()
    if response.status_code == 401 and address.login and not session.auth:
        user, password = address.login
        is_digest = "digest" in response.headers.get("www-authenticate", "").lower()
        session.auth = HTTPDigestAuth(user, password) if is_digest else HTTPBasicAuth(user.encode(), password.encode())
        response.close()
        response = get()
    if response.status_code == 401 or (response.status_code == 403 and session.auth):
        response.close()
        raise _refusal(address)
    return response


def _refusal(address: AppAddress) -> CameraFault:
    code = "camera.link.wrong_password" if address.login else "camera.link.password_needed"
    return CameraFault(code, host=address.place)


def _leads(response: requests.Response, address: AppAddress) -> list[AppAddress]:
    """Where a redirect points, or what a page embeds from the same camera. The password goes to no other host."""
    if response.is_redirect:
        links = [response.headers["location"]]
    else:
        links = list(map(html.unescape, _EMBEDDED.findall(response.raw.read(_PAGE_BYTES).decode(errors="replace"))))
    leads = []
    for link in links:
        with suppress(Unusable, ValueError):
            lead = AppAddress.parse(urljoin(address.url(), link))
            if lead.host == address.host:
                leads.append(replace(lead, login=address.login))
            elif response.is_redirect:
                leads.append(lead)
    return leads


def _polled(session: requests.Session, address: AppAddress, response: requests.Response) -> Pictures:
    while True:
        due = time.monotonic() + _POLL_GAP
        with response:
            photo = read_photo(response.raw.read(limits.UPLOAD))
        yield partial(shrunk, photo.pixels, LONGEST_SIDE)
        time.sleep(max(0, due - time.monotonic()))
        response = _get(session, address)


class _Body:
    """A response as FFmpeg reads it: whatever has come, at once, and an end in place of any error."""

    def __init__(self, response: requests.Response) -> None:
        self._raw = response.raw

    def read(self, size: int) -> bytes:
        try:
            return self._raw.read1(size) or b""
        except _BROKEN:
            return b""


def _by_ffmpeg(address: AppAddress) -> Pictures:
    options = {"rtsp_flags": "prefer_tcp", "tls_verify": "0"}  # the certificate has just been looked at
    try:
        yield from _streamed(address.url(with_login=True), options=options, timeout=(2 * PATIENCE, SILENCE))
    except (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError):
        raise _refusal(address) from None


def _streamed(source: Any, **how: Any) -> Pictures:
    with av.open(source, "r", metadata_errors="ignore", **how) as container:
        reformatter = VideoReformatter()
        for frame in decoded(container) if container.streams.video else ():
            if frame:
                yield partial(pixels_of, frame, reformatter)
