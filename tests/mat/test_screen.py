"""The heat map, and correcting the mat from the page."""

from playwright.sync_api import expect

from tests.browser import NARROW_PHONE, check_screen
from tests.mat.living import living_mat
from tests.support import until


def test_the_heat_map_shows_a_ball_and_the_mat_takes_a_correction(tmp_path, serve, open_page):
    with living_mat(tmp_path, dead=[0], ball_on=1) as board:
        server = serve("--mat", board.port)
        page = open_page(server.url + "/#/settings", NARROW_PHONE)
        page.get_by_role("link", name="Sensors and counts").click()
        expect(page.locator(".heat .sensor.dead")).to_have_count(1)
        expect(page.locator(".heat .held .sensor").nth(1)).to_have_css("--strength", "1.00")
        check_screen(page)

        page.get_by_role("button", name="The mat is empty").click()
        expect(page.get_by_role("dialog")).to_contain_text("The mat counts 1 Bakugan.")
        page.get_by_role("button", name="Cancel").click()
        assert not (board.flash / "empty.json").exists()

        none = page.get_by_role("group", name="Place 2").get_by_role("button", name="0")
        none.click()
        expect(none).to_have_attribute("aria-pressed", "true")
        assert until(lambda: server.http.get("/api/mat").json())["slots"][1]["balls"] == 0
        assert server.http.put("/api/mat/slots/2", json={"balls": 1}).status_code == 404
        assert server.http.put("/api/mat/slots/0", json={"balls": -1}).status_code == 422

    expect(page.get_by_text("The mat has gone silent.")).to_be_visible()
    assert server.http.post("/api/mat/zero").json()["code"] == "mat.not_connected"
