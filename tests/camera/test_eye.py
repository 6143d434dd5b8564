"""A browser as the camera: the real server, real HTTPS, and Chromium."""

import json
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.files import limits
from companion.files.pictures import jpeg
from companion.links.camera.addresses import PHONE
from companion.links.camera.browser import BrowserCamera
from companion.links.camera.source import CameraFault
from companion.table.camera import DEMO
from companion.table.room import Room
from companion.web import certificate
from companion.web.app import create_app
from companion.web.server import _SecureServer
from tests.browser import SMALL_PHONE, check_screen
from tests.camera.eye import filming, health, invitation, on_loopback, show, write_mjpeg
from tests.camera.support import RATE, demo_actions, demo_frame, demo_frames, plain
from tests.support import until

FRAMES = "/api/eye/frames"
GREY = jpeg(np.full((240, 320, 3), 128, np.uint8))
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)"

# As on iOS, nothing is heard until something has been spoken inside the handler of a tap.
IOS_VOICE = """
window.heard = [];
let isUnlocked = false;
window.SpeechSynthesisUtterance = class extends EventTarget { constructor(text) { super(); this.text = text; } };
speechSynthesis.getVoices = () => [{name: "near", lang: "en-GB", localService: true}];
speechSynthesis.speak = ({text}) => (isUnlocked ||= window.event?.type === "click") && heard.push(text);
"""


def guest(address, data):
    """It checks the certificate, as a phone does that has accepted it."""
    trusting = ssl.create_default_context(cafile=data / certificate.FILE_NAME)
    trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return httpx.Client(base_url=address.split("/eye")[0], verify=trusting, trust_env=False, timeout=60)


def pair(phone, address):
    return phone.post("/api/eye/pair", json={"code": address.split("pair=")[1]})


def refusal(response):
    body = response.json()
    return response.status_code, body["params"].get("because", body)["code"]


def cut_off():
    """As when the Wi-Fi goes in the middle of a frame."""
    yield GREY[:100]
    raise ConnectionAbortedError


def turned(shots):
    """As when the phone is stood upright."""
    return [(cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE), seconds) for pixels, seconds in shots]


def actions(server):
    lines = server.http.get(f"/api/matches/{server.table()['match']['id']}/export").text.splitlines()
    return plain(map(json.loads, lines[1:]))


def test_a_phone_referees_a_film_with_no_tap_through_lost_wifi_bad_senders_and_a_turn(serve, chromium, tmp_path, data):
    frames, rest = list(demo_frames(13.5)), round(9.4 * RATE)
    slowly = [(pixels, 1.5 / RATE) for pixels in frames]  # a busy machine misses frames
    film = write_mjpeg(tmp_path / "game.mjpeg", [(frames[0], 0.1)])
    server = serve("--camera", "phone", "--mat", "off", env=on_loopback())
    server.http.post("/api/matches", json=DEMO.header)
    address = invitation(server)
    with filming(chromium.browser_type, film) as browser:
        page = browser.new_page(ignore_https_errors=True, user_agent=IPHONE, locale="en-GB")
        page.goto(address)
        until(lambda: health(server) == "camera.link.watching", 120)
        show(page, film, [(frames[0], 1), *slowly[:rest], (frames[rest], 20)])
        until(lambda: len(actions(server)) >= len(demo_actions(9.4)))
        show(page, film, [(frames[rest], 0.1)])

        page.context.set_offline(True)
        expect(page.get_by_text("Check that the computer is awake")).to_be_visible()
        until(lambda: health(server) == "camera.link.no_phone")
        page.context.set_offline(False)
        until(lambda: health(server) == "camera.link.watching")

        with guest(address, data) as phone:
            assert refusal(phone.post(FRAMES, content=GREY)) == refusal(pair(phone, address)) == (403, "eye.not_paired")
            phone.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
            newest = f"{FRAMES}?sender={2**62}"
            assert refusal(phone.post(FRAMES, content=GREY)) == (409, "eye.replaced")
            assert refusal(phone.post(newest, content=bytes(limits.EYE_FRAME + 1))) == (413, "cause.request_too_large")
            for bad in (b"", b"no picture", GREY[:-200], jpeg(np.zeros((200, 4000, 3), np.uint8))):
                assert refusal(phone.post(newest, content=bad)) == (422, "cause.not_frame")
            with ThreadPoolExecutor(12) as together:
                flood = list(together.map(lambda _: phone.post(newest, content=bytes(400_000)), range(12)))
            assert (429, "eye.too_fast") in map(refusal, flood)

        show(page, film, turned([(frames[rest], 3), *slowly[rest:], (frames[-1], 20)]))
        until(lambda: len(actions(server)) >= len(demo_actions(13.5)))
        assert actions(server) == demo_actions(13.5)
        assert server.http.get("/api/camera").json()["size"] == [540, 960]
        expect(page.locator(".ruling")).to_contain_text("Yellow")
        assert server.http.get("/api/eye/phone").json()["name"] == "iPhone (127.0.0.1)"
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def webcam(chromium, tmp_path_factory):
    film = write_mjpeg(tmp_path_factory.mktemp("film") / "table.mjpeg", [(demo_frame(0), 0.1)])
    with filming(chromium.browser_type, film) as browser:
        yield browser


def test_the_first_visit_leads_to_a_match_and_the_phone_speaks_and_comes_back(serve, open_page, webcam):
    server = serve("--mat", "off", env=on_loopback())
    host = open_page(server.url, (1280, 720))
    host.get_by_role("link", name="Play").first.click()
    host.get_by_role("button", name="A phone").click()
    expect(host.get_by_text("This Connection Is Not Private")).to_be_visible()
    check_screen(host)
    code = host.get_by_alt_text("QR code").screenshot()
    address = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imdecode(np.frombuffer(code, np.uint8), 0))[0]
    size = dict(zip(("width", "height"), SMALL_PHONE, strict=True))
    with webcam.new_context(ignore_https_errors=True, locale="en-GB", viewport=size) as context:
        context.add_init_script(IOS_VOICE)
        (phone := context.new_page()).goto(address)
        expect(phone.get_by_text("All is in sight")).to_be_visible(timeout=120_000)
        expect(phone.locator(".viewfinder g:not(.shade) circle")).to_have_count(40 + 16 + 4)
        check_screen(phone)
        phone.get_by_role("button", name="Say the rulings aloud").click()
        host.get_by_role("button", name="Play", exact=True).click()
        until(lambda: any("Red, roll" in words for words in phone.evaluate("heard")))
        assert [player["colour"] for player in server.table()["match"]["header"]["players"]] == ["red", "yellow"]

        server.restart()
        until(lambda: server.http.get("/api/camera").json(), 120)
        host.goto(server.url + "/#/camera")
        host.get_by_role("button", name="Unpair").click()
        expect(phone.get_by_text("This device is not the table's camera")).to_be_visible()
        expect(host.get_by_alt_text("QR code")).to_be_visible()


def test_on_the_host_the_page_needs_no_key_and_the_table_takes_over_when_it_closes(serve, webcam):
    server = serve("--mat", "off")
    with webcam.new_context() as context:
        (eye := context.new_page()).goto(server.url + "/eye")
        until(lambda: server.http.get("/api/camera").json())
        (table := context.new_page()).goto(server.url)
        with table.expect_response(lambda response: FRAMES in response.url and response.ok):
            eye.close()


def test_a_busy_camera_is_asked_for_again_unbidden_and_a_refused_one_is_not(serve, open_page):
    refusing = """window.asked = 0;
    navigator.mediaDevices.getUserMedia = async () => {
        throw new DOMException("", asked++ ? "NotAllowedError" : "NotReadableError");
    }"""
    page = open_page(serve("--camera", "browser", "--mat", "off").url + "/#/camera", script=refusing)
    expect(page.get_by_text("The browser may not use the camera")).to_be_visible()
    assert page.evaluate("asked") == 2
    page.get_by_role("button", name="Try again").click()
    until(lambda: page.evaluate("asked") == 3)
    for at, advice in (([-5, 9], "left"), ([50, 99], "down"), ([-95, 9], "back"), ([20, 20], None)):
        sight = {"found": True, "size": [100, 100], "cells": [{"at": xy, "radius": 2} for xy in (at, [50, 50])]}
        told = page.evaluate("async (sight) => (await import('/static/js/eye/aim.js')).aim(sight)", sight)
        assert told == (advice and f"eye.aim.{advice}")


def test_only_the_paired_phone_gets_in_and_it_never_sees_a_picture(serve, data):
    server = serve("--camera", "phone", "--mat", "off", env=on_loopback())
    with guest(address := invitation(server), data) as first, guest(address, data) as second:
        assert [first.get(path).status_code for path in ("/eye", "/api/table", "/")] == [200, 403, 403]
        assert pair(first, address + "x").status_code == 403
        assert pair(first, address).status_code == 204
        until(lambda: first.post(FRAMES, content=GREY).status_code == 204)
        assert first.get("/api/table").json()["host"] is False
        with suppress(ConnectionAbortedError, httpx.WriteError):
            first.post(FRAMES, content=cut_off())
        for path in ("/api/camera/picture.jpg", "/api/eye/phone", "/api/eye/invitation.svg"):
            assert refusal(first.get(path)) == (403, "table.host_only")
        assert refusal(server.http.post(FRAMES, content=GREY)) == (409, "eye.not_wanted")
        assert pair(second, invitation(server)).status_code == 204
        assert [phone.post(FRAMES, content=GREY).status_code for phone in (first, second)] == [403, 204]

        def is_shut():
            with suppress(httpx.ConnectError), guest(address, data) as late:
                return not late.get("/eye")
            return True

        server.http.patch("/api/settings", json={"camera": None})
        until(lambda: server.http.get("/api/eye/phone").json()["invitation"] is None)
        until(is_shut)
    assert "Traceback" not in server.output


def test_the_listener_moves_with_the_computers_address(data, monkeypatch):
    monkeypatch.setattr("companion.web.lan.own_address", lambda: own)
    own, invitations = None, []
    with Room(data, {"mat": "off", "camera": PHONE}) as room:
        (secure := _SecureServer(room, app := create_app(room), invitations.append)).start()
        try:
            assert until(lambda: app.state.pairing.trouble).cause.code == "pairing.no_network"
            for own in ("127.0.0.1", "127.0.0.2"):
                until(lambda: invitations)
                with guest(address := invitations.pop(), data) as phone:
                    assert (phone.get("/eye").status_code, own in address) == (200, True)
        finally:
            secure.stop()


def test_the_certificate_is_kept_until_it_is_old_or_damaged(tmp_path, monkeypatch):
    def content():
        return certificate.certificate_for("192.168.1.2", tmp_path).read_bytes()

    first = content()
    assert content() == first
    (tmp_path / certificate.FILE_NAME).write_bytes(first[60:])
    assert (second := content()) not in (first, first[60:])
    monkeypatch.setattr(certificate, "datetime", SimpleNamespace(now=lambda _: datetime.now(UTC) + timedelta(days=385)))
    assert content() != second


@pytest.mark.parametrize(("size", "rate"), [(10_000, 15), (175_000, 5)])
def test_a_sender_is_paced_to_the_limits_of_frames_and_bits(size, rate):
    now, seen = 0.0, []
    camera = BrowserCamera(lambda: now)
    with closing(camera.frames(PHONE, seen.append)) as frames:
        next(frames)
        for _ in range(10 * rate + 1):
            now += camera.take(1, GREY.ljust(size, b"\0"))
        assert now == pytest.approx(10)
        assert next(frames) is seen[-1]
        now += 3
        camera.take(0, GREY)  # an older page is heard once the newer is silent
    with pytest.raises(CameraFault, match="not_wanted"):
        camera.take(0, GREY)
