"""Slips while a board is taught."""

import json
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser import TELEVISION
from tests.camera.support import marks_for, painting, write_picture
from tests.page.scenes import button


def test_back_keeps_the_marks_and_a_double_click_saves_once(serve, open_page, data, tmp_path):
    server, marks = serve("--mat", "off"), marks_for("ludo52")
    page = open_page(server.url + "/#/teach", TELEVISION)
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a photo").click()
    chooser.value.set_files(write_picture(tmp_path / "photo.jpg", painting()))
    for step in ("starts", "bends", "lane", "yards"):
        box = page.locator(".viewfinder").bounding_box()
        for x, y in marks[step]:
            page.mouse.click(box["x"] + x * box["width"] / 860, box["y"] + y * box["height"] / 700)
        if step == "starts":
            button(page, "Back").click()
            button(page, "Keep my picture and marks").click()
        if step == "bends":
            for _ in range(3):
                button(page, "One more").click()
            page.get_by_role("link", name="Settings").click()
            expect(page.get_by_role("heading", name="Settings")).to_be_visible()
            page.go_back()
        expect(page.locator(".handle")).to_have_count(len(marks[step]))
        button(page, "Next").click()
    page.get_by_label("Name", exact=True).fill("Ours")
    saves = []
    page.on("request", lambda request: "/boards/teach" in request.url and saves.append(request))
    button(page, "Save").dblclick()
    expect(page.locator("li.taught")).to_have_count(1)
    assert (len(saves), len(list((data / "boards").iterdir()))) == (1, 1)

    def teach(_):
        query = {"marks": json.dumps(marks | {"name": "Twice"})}
        photo = (tmp_path / "photo.jpg").read_bytes()
        return server.http.post("/api/boards/teach", params=query, content=photo).status_code

    with ThreadPoolExecutor(2) as senders:
        assert sorted(senders.map(teach, range(2))) == [201, 409]
