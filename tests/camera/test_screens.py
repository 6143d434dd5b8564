"""The camera's screens in Chromium."""

import json
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.rules import BOARDS
from companion.table.camera import DEMO
from tests.browser import PHONE, TELEVISION, check_screen
from tests.camera.support import SLANT, Phone, demo_frame, marks_for, painting, write_film
from tests.support import until
from tests.vision.table import Table, plain_print
from vision.picture import project


def on_screen(page, pixel, size):
    box = until(page.locator(".viewfinder").bounding_box)
    return box["x"] + box["width"] * pixel[0] / size[0], box["y"] + box["height"] * pixel[1] / size[1]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved_report(page):
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the file").click()
    with zipfile.ZipFile(saved.value.path()) as report:
        return sorted(report.namelist())


def iphone_photo(path, pixels):
    Image.fromarray(pixels[..., ::-1]).save(path, "HEIF", enc_params={"preset": "ultrafast"})
    return path


def test_a_film_is_chosen_with_the_file_picker_and_only_the_latest_is_kept(serve, open_page, tmp_path, data):
    server = serve("--mat", "off")
    page = open_page(server.url + "/#/camera", TELEVISION, locale="de")
    (tmp_path / "notes.mp4").write_text("not a film")
    for film in (tmp_path / "notes.mp4", write_film(tmp_path / "гра #1.avi", [demo_frame(0)] * 2)):
        with page.expect_file_chooser() as chooser:
            press(page, "Ein Film")
        chooser.value.set_files(film)
        expect(page.get_by_text("kein lesbarer Film" if film.suffix == ".mp4" else "гра _1.avi")).to_be_visible()
    expect(page.locator(".viewfinder")).to_be_visible()
    assert [path.read_bytes() for path in (data / "film").iterdir()] == [film.read_bytes()]
    late_part = server.http.put("/api/camera/copy", params={"name": "../other.avi", "offset": 9}, content=b"x")
    assert late_part.json()["params"]["because"]["code"] == "cause.film_interrupted"


def test_from_no_camera_to_a_match_with_its_evidence(serve, open_page):
    server = serve("--mat", "off")
    with Phone.showing(np.rot90(demo_frame(0), 2).copy()) as phone:
        page = open_page(server.url + "/#/settings", TELEVISION)
        phone.PASSWORD = "#1 / 100%41? @щ:"
        press(page, "A camera app")
        form = page.locator("form", has_text="What the app shows")
        form.get_by_label("Address").fill(f"127.0.0.1:{phone.port}")
        form.get_by_label("User name").fill("ana")
        form.get_by_label("Password").fill(phone.PASSWORD)
        form.get_by_label("Password").press("Enter")
        expect(page.get_by_text(f"http://ana:***@127.0.0.1:{phone.port}")).to_be_visible()
        page.get_by_role("link", name="Set up the view").click()
        expect(page.get_by_text("The camera sees the board.")).to_be_visible(timeout=120_000)
        expect(page.locator(".viewfinder g:not(.shade) circle")).to_have_count(40 + 16 + 4)
        check_screen(page)

        page.get_by_role("link", name="Names and rules").click()
        expect(page.get_by_text("The camera has suggested")).to_be_visible()
        page.locator(".go button").click()
        match = until(lambda: server.table()["match"])
        assert [(one["colour"], one["seat"]) for one in match["header"]["players"]] == [("yellow", 0), ("red", 2)]

        elsewhere = {"do": "position", "pawns": [[0, 0, 7, 20], [0, 0, 0, 0]]}
        server.http.post(f"/api/matches/{match['id']}/actions", json=elsewhere)
        page.locator("button.evidence").click()
        expect(page.locator("dialog img").first).to_have_js_property("naturalWidth", 960)
        press(page, "Report a wrong call")
        assert saved_report(page) == ["match.jsonl", "recording.jsonl", "report.json"]
        page.get_by_label("Add the camera's pictures").check()
        assert any(name.startswith("pictures/") for name in saved_report(page))


@pytest.mark.parametrize(
    ("screen", "answer", "board"),
    [("camera", "On the cell after it", "ludo52"), ("new/ludo", "On the arm's corner cell", "travel52")],
)
def test_a_start_cell_that_is_not_printed_is_asked_about(serve, open_page, screen, answer, board):
    table = Table(board, seed=None)
    table.sheet, _ = plain_print(board, colours_starts=False)
    with Phone.showing(table.picture(*table.pawns(red=[], green=[]))) as phone:
        server = serve("--camera", phone.address, "--mat", "off")
        page = open_page(f"{server.url}/#/{screen}", PHONE)
        expect(page.get_by_text("Where do pawns enter the track?")).to_be_visible(timeout=120_000)
        check_screen(page)
        press(page, answer)
        assert until(lambda: server.table()["match"])["header"]["board"] == board


def test_corners_are_dragged_onto_a_board_that_was_not_found_in_mid_game(serve, open_page):
    with Phone.showing(painting()) as phone:
        server = serve("--camera", phone.address, "--mat", "off")
        server.http.post("/api/matches", json=DEMO.header | {"board": "ludo52"})
        page = open_page(server.url + "/#/camera", PHONE)
        expect(page.get_by_role("combobox")).to_have_value("ludo52")
        check_screen(page)
        corners = project(SLANT, [(-7.5, -7.5), (7.5, -7.5), (7.5, 7.5), (-7.5, 7.5)])
        for index, corner in enumerate(corners):
            page.locator(".handle").nth(index).hover()
            page.mouse.down()
            page.mouse.move(*on_screen(page, corner, (860, 700)), steps=2)
            page.mouse.up()
        start = page.locator(".viewfinder circle.start").first
        drawn = [float(start.get_attribute(along)) for along in ("cx", "cy")]
        assert drawn == pytest.approx(project(SLANT, BOARDS["ludo52"].point(0, 1))[0], abs=3)
        press(page, "The board lies here")
        expect(page.get_by_role("button", name="The board lies here")).to_be_hidden(timeout=120_000)
        assert server.http.get("/api/camera").json()["corners"] == pytest.approx(corners, abs=3)

        with page.expect_response("**/api/camera/corners"):
            page.locator(".handle").first.press("Shift+ArrowRight")
        moved = np.subtract(server.http.get("/api/camera").json()["corners"], corners)
        assert moved[0] == pytest.approx((29, 0), abs=4)
        crossed = server.http.put("/api/camera/corners", json={"board": "ludo52", "corners": corners[::-1].tolist()})
        assert (crossed.status_code, crossed.json()["code"]) == (422, "camera.corners_crossed")


def test_a_board_is_taught_shared_and_played(serve, open_page, tmp_path):
    server, marks, name = serve("--mat", "off"), marks_for("ludo52"), "<b>Наша"
    page = open_page(server.url + "/#/teach", TELEVISION)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a photo")
    chooser.value.set_files(iphone_photo(tmp_path / "IMG_0001.HEIC", painting()))
    for step in ("starts", "bends", "lane", "yards"):
        for mark in marks[step]:
            page.mouse.click(*on_screen(page, mark, (860, 700)))
        for _ in range(3 if step == "bends" else 0):
            press(page, "One more")
        if step == "lane":
            expect(page.locator("output")).to_have_text("5")
            press(page, "In the centre")
            check_screen(page)
        press(page, "Next")
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Save")

    with page.expect_download() as saved:
        page.get_by_role("link", name=f"Download: {name}").click()
    geometry = json.loads(saved.value.path().read_text(encoding="utf-8"))["geometry"]
    assert geometry["track"] == pytest.approx(np.array(BOARDS["ludo52"].track), abs=0.15)
    assert (geometry["track_steps"], len(geometry["lane"]), len(geometry["goal"])) == (51, 5, 1)
    press(page, f"Delete: {name}")
    press(page, "Delete")
    expect(page.locator("li.taught")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        press(page, "Add a board file")
    chooser.value.set_files(saved.value.path())
    expect(page.locator("li.taught")).to_have_text(name)

    page.get_by_role("link", name="Start a match").click()
    press(page, name)
    page.locator(".go button").click()
    header = until(lambda: server.table()["match"])["header"]
    assert (header["board"], header["geometry"]) == (name, geometry)
