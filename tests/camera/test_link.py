"""The camera link, against a phone on loopback."""

import io
import json
import threading
import zipfile
from contextlib import closing
from itertools import takewhile

import numpy as np
import pytest

from companion.boards.shelf import BUILT_IN
from companion.boards.teaching import parse_marks, teach
from companion.files.film import Frame
from companion.files.pictures import Photo, jpeg, read_photo
from companion.links.camera import feeds, film, pictures
from companion.links.camera.link import CameraClock, CameraLink
from companion.links.camera.ludo_reader import LudoReader
from companion.links.camera.source import NoFrame
from companion.table.camera import DEMO
from tests.camera.support import Phone, demo_frame, marks_for, painting, write_film
from tests.support import until


def grey(number):
    return jpeg(np.full((48, 64, 3), min(number, 255), np.uint8), 100)


def next_frame(feed):
    return until(lambda: not isinstance(item := next(feed), NoFrame) and item)


def test_a_slow_reader_gets_the_newest_frame():
    with Phone(lambda number: grey(number) if number < 250 else None, 100) as phone:
        with closing(feeds.live(phone.address)) as feed:
            next_frame(feed)
            phone.picture, wanted = (lambda _: grey(255)), phone.sent + 100
            until(lambda: phone.sent > wanted)
            backlog = 0
            while next_frame(feed).pixels.min() < 254:
                backlog += 1
        assert backlog <= 1


def test_a_stalled_stream_is_given_up_and_found_again():
    with Phone(grey) as phone, closing(feeds.live(phone.address)) as feed:
        before = next_frame(feed)
        phone.picture = lambda _: None
        until(lambda: getattr(next(feed), "code", None) == "camera.link.silent", 25)
        phone.picture = grey
        assert next_frame(feed).t > before.t


def test_a_camera_that_is_not_plugged_in_is_waited_for():
    with closing(feeds.live("/dev/video-none")) as feed:
        assert until(lambda: (why := next(feed)) != feeds.CONNECTING and why.code) == "camera.link.no_camera"


def test_a_usb_camera_under_directshow_is_waited_on_and_opened_again_when_it_stalls(monkeypatch):
    opened = []

    class DirectShow:
        """Its `grab` always says yes at once. Only `read` and `retrieve` wait, and fail."""

        def __init__(self, index, _driver):
            opened.append(index)
            self._frames = iter([(True, np.zeros((48, 64, 3), np.uint8))])

        def read(self):
            return next(self._frames, (False, None))

        retrieve = read
        grab = set = release = lambda *_: True

    monkeypatch.setattr("cv2.VideoCapture", DirectShow)
    with closing(feeds.live("1401")) as feed:
        until(lambda: next(feed) and opened == [1, 1])


def test_a_film_waits_for_a_match_ends_and_starts_again_for_the_next(tmp_path):
    frames = [np.full((48, 64, 3), shade, np.uint8) for shade in (0, 100, 200)]
    match, times = None, []

    def shades(count):
        items = [next(feed) for _ in range(count)]
        times.extend(item.t for item in items if not isinstance(item, NoFrame))
        return [item.code if isinstance(item, NoFrame) else round(item.pixels.mean(), -2) for item in items]

    with closing(film.replayed(write_film(tmp_path / "game.avi", frames), lambda: match, lambda _: None)) as feed:
        assert shades(2) == [0, 0]
        match = "first"
        assert shades(8) == [100, *[200] * 6, "camera.link.film_ended"]
        match = "second"
        assert shades(1) == [100]
    assert times == sorted(set(times))


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("ftp://ana:s3cret@127.0.0.1/video", "must look like"),
        ("http://ana:s3cret@127.0.0.1:port/video", "must look like"),
        ("ana:s3cret@127.0.0.1:8080/video", "must begin with"),
        ("127.0.0.1:70000", "must look like"),
        ("lost.mp4", "lost.mp4: no such file"),
    ],
)
def test_an_address_that_can_never_work_is_refused_without_its_password(cli, address, cause):
    done = cli("serve", "--camera", address, "--no-browser", "--port", 0)
    assert (done.code, cause in done.err, "s3cret" in done.err) == (2, True, False)


def health(server):
    return server.table()["links"]["camera"]["code"]


def test_the_table_outlives_the_phone_and_never_shows_its_password(serve):
    with Phone.showing(demo_frame(0)) as phone:
        server = serve("--camera", phone.address.replace("ana", "bo"), "--mat", "off")
        until(lambda: health(server) == "camera.link.wrong_password")
        server.http.patch("/api/settings", json={"camera": phone.address})
        until(lambda: health(server) == "camera.link.watching")
    until(lambda: health(server) == "camera.link.no_host")
    assert server.http.get("/api/camera").json() is None
    with phone:
        until(lambda: health(server) == "camera.link.watching")
        phone.show(demo_frame(0) // 8)
        until(lambda: health(server) == "camera.trouble.dark")
        assert phone.PASSWORD not in json.dumps(server.table())
        assert server.stop() == 0
    assert server.output.count("\n") == 1


def test_a_call_has_its_pictures_and_a_report(serve):
    with Phone.showing(demo_frame(0)) as phone:
        server = serve("--camera", phone.address, "--mat", "off")
        match = server.http.post("/api/matches", json=DEMO.header).json()["id"]
        elsewhere = {"do": "position", "pawns": [[0, 0, 7, 20], [0, 0, 0, 0]]}
        server.http.post(f"/api/matches/{match}/actions", json=elsewhere)
        start, end = until(lambda: (server.table()["call"] or {}).get("evidence"))
        for t in (start, end):
            picture = read_photo(server.http.get("/api/camera/picture.jpg", params={"t": t}).content).pixels
            assert np.abs(picture.astype(int) - demo_frame(0)).mean() < 6
        packed = server.http.get("/api/camera/report", params={"start": start, "end": end}).content
    with zipfile.ZipFile(io.BytesIO(packed)) as report:
        assert any(name.startswith("pictures/") for name in report.namelist())
        assert json.loads(report.read("report.json"))["call"]["kind"] == "question"
        assert json.loads(report.read("match.jsonl").splitlines()[1]) == elsewhere
        assert end in [json.loads(line)["t"] for line in report.read("observations.jsonl").splitlines()]


def test_all_pictures_are_forgotten_but_the_pinned():
    kept, shades, last = pictures.RecentPictures(), [np.full((48, 64, 3), 99 * n, np.uint8) for n in (0, 1)], 1300
    for t in range(last):
        kept.add(Frame(t, shades[t % 2]), t)
        kept.pin((2, 3, t))
    assert [t for t in range(last) if kept.at(t)][:3] == [2, 3, last - pictures.PICTURES]
    assert kept.at(2) != kept.at(3)
    assert len(kept.observations(0, last)) == pictures.OBSERVATIONS


def test_a_long_rest_costs_one_picture_in_a_noisy_room_and_a_die_costs_another():
    kept, table = pictures.RecentPictures(), demo_frame(0) // 2 + 40
    for t in range(5):
        kept.add(Frame(t, np.random.default_rng(t).normal(table, 3).round().astype(np.uint8)), t)
    table[300:316, 100:116] = 230
    kept.add(Frame(5, table), 5)
    assert [(one.t, one.until) for one in kept.between(0, 5)] == [(0, 4), (5, 5)]


def run_link(source, layouts, seen, clock):
    link = CameraLink(
        source, LudoReader(layouts, tuple), pictures.RecentPictures(), clock, seen.append, lambda *_: None
    )
    link.run(threading.Event())
    return link


def test_the_cameras_time_runs_on_from_one_source_to_the_next():
    clock, seen = CameraClock(), []
    for _ in range(2):
        run_link(
            lambda _: (Frame(t, demo_frame(0)) for t in (0, 9, 9.5, 10)), lambda: [BUILT_IN[0].layout], seen, clock
        )
    times = [look.t for look in seen]
    assert (times == sorted(set(times)), times[-1] >= 20) == (True, True)


def test_a_board_that_is_taught_meanwhile_or_brought_out_later_is_found():
    layouts, seen = [BUILT_IN[0].layout], []

    def feed(_):
        yield from (Frame(t / 5, demo_frame(0)) for t in takewhile(lambda _: not seen, range(500)))
        layouts.append(teach(Photo(painting()), parse_marks(marks_for("ludo52"))).layout)
        yield from (Frame(seen[0].t + t, painting()) for t in (1, 2, 4.5, 10, 10.2))

    link = run_link(feed, layouts.copy, seen, CameraClock())
    assert (seen[0].board, seen[-1].board, link.reader.sight.is_lost) == ("cross40", "Наша", False)
