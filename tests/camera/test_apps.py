"""Camera apps as people come with them: half an address, an odd password, a certificate of their own."""

import hashlib
import socket
import ssl
from contextlib import closing
from urllib.request import parse_http_list, parse_keqv_list

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.files.pictures import jpeg
from companion.links.camera import feeds
from companion.links.camera.addresses import AppAddress, film_at
from companion.links.camera.source import NoFrame
from companion.web.certificate import certificate_for
from tests.camera.support import Phone
from tests.support import until

GREY = np.full((48, 64, 3), 100, np.uint8)


def outcome(address, frames=2):
    """What a camera at this address comes to: pictures, or the code of a fault."""
    with closing(feeds.live(address)) as feed:
        for _ in range(frames):
            seen = until(lambda: (item := next(feed)) is not feeds.CONNECTING and item)
            if isinstance(seen, NoFrame):
                return seen.code.removeprefix("camera.link.")
            assert np.abs(seen.pixels.astype(int) - GREY).max() < 5
    return "pictures"


def answer(request, status, content=b"", **headers):
    request.send_response(status)
    for name, value in {"content_length": len(content), **headers}.items():
        request.send_header(name.replace("_", "-"), value)
    request.end_headers()
    request.wfile.write(content)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10.0.0.5", AppAddress("http", "10.0.0.5")),
        ("kitchen:8080/", AppAddress("http", "kitchen", 8080)),
        ("HTTP://Cam.local/?action=stream", AppAddress("http", "cam.local", None, "/?action=stream")),
        ("rtsp://a:p%40ss@[::1]:8554/x", AppAddress("rtsp", "::1", 8554, "/x", ("a", "p@ss"))),
        ("http://a:1#/?@x@10.0.0.5/v", AppAddress("http", "10.0.0.5", None, "/v", ("a", "1#/?@x"))),
        ("http://a:12/34@cam/v", AppAddress("http", "cam", None, "/v", ("a", "12/34"))),
        ("http://10.0.0.5:81/v?user=a@b.c", AppAddress("http", "10.0.0.5", 81, "/v?user=a@b.c")),
    ],
)
def test_addresses(typed, meant):
    assert (film_at(typed), AppAddress.parse(typed)) == (None, meant)


@pytest.mark.parametrize("name", ["game.mp4", r"C:\films\1.mp4", "2026.12.25.mp4", "./phone"])
def test_a_films_name_is_no_address(name):
    assert film_at(name)


@pytest.mark.parametrize(
    ("address", "result"),
    [
        ("http://ana:a#b?c@d@127.0.0.1:{port}/video", "pictures"),
        ("http://ana:a%23b%3Fc%40d@127.0.0.1:{port}", "pictures"),
        ("http://ana:a#b?c@d@127.0.0.1", "pictures"),
        ("http://ana:a#b?c@d@127.0.0.1/video", "pictures"),
        ("http://ana:a#b?c@d@127.0.0.1:{port}/vidoe", "wrong_path"),
        ("http://ana:wrong@127.0.0.1:{port}", "wrong_password"),
        ("127.0.0.1:{port}", "password_needed"),
        ("127.0.0.1:{shut}", "no_host"),
    ],
)
def test_the_stream_is_found_or_the_fault_is_named(address, result, monkeypatch):
    with Phone.showing(GREY) as phone, socket.socket() as shut:
        shut.bind(("127.0.0.1", 0))
        ports = {"port": phone.port, "shut": shut.getsockname()[1]}
        usual = {"http": (ports["shut"], phone.port), "https": (), "rtsp": ()}
        monkeypatch.setattr("companion.links.camera.apps.USUAL_PORTS", usual)
        phone.PASSWORD = "a#b?c@d"
        assert outcome(address.format(**ports)) == result


class Odd(Phone):
    """Has its stream at no usual path. Its home page shows a logo first, which is no camera."""

    def _answer(self, request):
        if request.path == "/":
            answer(request, 302, location="/index.html")
        elif request.path == "/index.html":
            answer(request, 200, b"<img src=logo.jpg><IMG id=a SRC='odd?a=1&amp;b=2'>", content_type="text/html")
        elif request.path == "/logo.jpg":
            answer(request, 200, jpeg(GREY // 2), content_type="image/jpeg")
        else:
            request.path = "/video" if request.path == "/odd?a=1&b=2" else "/none"
            super()._answer(request)


def test_a_home_page_leads_to_its_stream():
    with Odd.showing(GREY) as phone:
        assert outcome(phone.address.removesuffix("/video")) == "pictures"


class Snapshots(Phone):
    """One picture for each request, behind a digest as security cameras have it."""

    def _answer(self, request):
        def md5(*parts):
            return hashlib.md5(":".join(parts).encode()).hexdigest()

        given = parse_keqv_list(parse_http_list(request.headers.get("authorization", "").removeprefix("Digest ")))
        if given.get("response") != md5(md5("ana", "cam", self.PASSWORD), "once", md5("GET", request.path)):
            answer(request, 401, www_authenticate='Digest realm="cam", nonce="once"')
        else:
            answer(request, 200 if request.path == "/shot.jpg" else 404, self.picture(0), content_type="image/jpeg")


@pytest.mark.parametrize("path", ["/shot.jpg", ""])
def test_a_single_picture_is_asked_for_again_and_again(path):
    with Snapshots.showing(GREY) as phone:
        assert outcome(phone.address.replace("/video", path), frames=4) == "pictures"


def test_a_stream_that_stands_still_is_not_blamed_on_its_path():
    with Phone(lambda _: None) as phone:
        assert outcome(phone.address) == "no_answer"


def test_a_server_with_no_camera_says_so():
    class Router(Phone):
        def _answer(self, request):
            answer(request, 200, b"<img src='/'>" * 2 if request.path == "/" else b"Hello", content_type="text/html")

    with Router(None) as router:
        assert outcome(f"127.0.0.1:{router.port}") == "no_stream"


def test_a_cameras_own_certificate_is_accepted_once_the_user_agrees_and_no_other(serve, open_page, tmp_path):
    def certificate(name):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate_for("127.0.0.9", tmp_path / name))
        return context

    phone = Phone.showing(GREY)
    phone.tls = certificate("first")
    with phone:
        server = serve("--mat", "off", "--camera", phone.address.removesuffix("/video"))
        page = open_page(server.url + "/#/camera")
        expect(page.get_by_text("has a certificate of its own making")).to_be_visible()
        assert phone.sent == 0
        page.get_by_role("button", name="Trust this camera").click()
        expect(page.locator(".viewfinder")).to_be_visible()
    phone.tls = certificate("second")
    with phone:
        assert outcome(phone.address) == "untrusted"  # though its address does not say https
