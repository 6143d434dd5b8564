"""Makes the manual's pictures of the page. Run it as `python -m tools.screenshots`."""

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from tests.browser import launch
from tests.camera.eye import filming, invitation, on_loopback, write_mjpeg
from tests.camera.support import demo_actions, demo_frame
from tests.page.scenes import bakugan, begin, caught_up, land, ludo, position
from tests.rules.support import gate, move, roll
from tests.support import ROOT, Server

FOLDER = ROOT / "docs" / "pictures"
FILM_SECONDS = 19.8

LUDO = (
    ludo("Ana", "Boris", "Clara", "Danylo"),
    position(pawns=[[0, 5, 14, 43], [0, 9, 12, 30], [0, 3, 3, 26], [0, 0, 15, 44]], turn=2),
    *(roll(2, 2), move(2, 26, 28), roll(3, 3), move(3, 15, 18), roll(0, 5), move(0, 14, 19)),
)
BAKUGAN = (
    bakugan(),
    *(gate(0, 2), land(0, 2, 0), gate(1, 3), land(1, 3, 1), gate(0, 4), land(0, 4, 2), land(1, 2, 0)),
    {"do": "reveal", "bonus": {"pyrus": 120, "darkus": 80}},
)


def photograph(browser: Browser, server: Server, name: str, dark: bool) -> None:
    theme = "dark" if dark else "light"
    with browser.new_page(viewport={"width": 1440, "height": 810}, color_scheme=theme, reduced_motion="reduce") as page:
        page.goto(server.url)
        caught_up(page, server)
        save(picture_of(page), name)


def photograph_with_phone(playwright: Playwright, server: Server, folder: Path) -> None:
    """The phone's page and the table's, side by side, after the demo film's first moves."""
    server.http.patch("/api/settings", json={"camera": "phone"})
    begin(server, ludo("Ana", "Boris"), *(line | {"source": "camera"} for line in demo_actions(FILM_SECONDS)))
    with filming(playwright.chromium, write_mjpeg(folder / "film.mjpeg", [(demo_frame(FILM_SECONDS), 0.1)])) as browser:
        phone = browser.new_page(viewport={"width": 400, "height": 480}, ignore_https_errors=True)
        phone.goto(invitation(server))
        phone.get_by_text("The camera sees the board.").wait_for(timeout=300_000)
        table = browser.new_page(viewport={"width": 1120, "height": 640}, reduced_motion="reduce")
        table.goto(server.url)
        caught_up(table, server)
        both = Image.new("RGB", (1600, 680), "#17594a")
        both.paste(picture_of(phone), (30, 100))
        both.paste(picture_of(table), (460, 20))
    save(both, "camera")


def picture_of(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(FOLDER / f"{name}.png", optimize=True)
    print(FOLDER / f"{name}.png")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["COMPANION_DATA"] = folder
        server, browser = Server(["serve"], Path(folder) / "output.txt", env=on_loopback()).start(), launch(playwright)
        try:
            for name, match in (("ludo", LUDO), ("bakugan", BAKUGAN)):
                begin(server, *match)
                photograph(browser, server, name, dark=name == "bakugan")
            photograph_with_phone(playwright, server, Path(folder))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
