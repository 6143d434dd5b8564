"""Chromium, and the checks that every screen must pass."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import program

NARROW_PHONE, SMALL_PHONE, PHONE, TELEVISION = (320, 568), (360, 640), (390, 844), (1920, 1080)
AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 30_000

# Chromium itself logs these: a refused action is a 409, and a server that restarts is away for a moment.
NOT_A_FAULT = (
    "status of 409",
    "status of 422",
    "WebSocket connection to",
    "net::ERR_CONNECTION_",
    "net::ERR_CONTENT_LENGTH_MISMATCH",
)

SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, summary, [role=button]")]
    .filter((control) => control.checkVisibility())
    .filter((control) => {
        const box = (control.closest("label") ?? control).getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.5 && !control.matches(":active");
    })
    .map((control) => control.outerHTML.slice(0, 160))"""

# Text in a drawing counts at the size that it is scaled to.
SMALL_TEXT = """() => [...document.body.querySelectorAll("*")]
    .filter((one) => [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .filter((one) => one.checkVisibility() && !one.closest(".unseen"))
    .filter((one) => {
        const { a, b } = one.getScreenCTM?.() ?? { a: 1, b: 0 };
        return parseFloat(getComputedStyle(one).fontSize) * Math.hypot(a, b) < 11.9;
    })
    .map((one) => one.outerHTML.slice(0, 160))"""

CUT_NAMES = """() => [...document.body.querySelectorAll(":not(.unseen, [type=radio], [type=checkbox], select)")]
    .filter((one) => /^.{1,14}$/u.test(one.matches("input") ? one.value : one.textContent))
    .filter((one) => getComputedStyle(one).overflow !== "visible" && one.clientWidth > 1)
    .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > 1.3 * one.clientHeight)
    .map((one) => one.outerHTML.slice(0, 160))"""


def launch(playwright):
    expect.set_options(timeout=PATIENCE_MS)
    # The same engine with no window round it opens a page in a fifth of the time.
    chromium = shutil.which("chromium-headless-shell") or program("chromium")
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """`open_page(url, size)` is a browser of its own. A console error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(url, size=PHONE, script=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"locale": "en-GB", "reduced_motion": "reduce", "has_touch": size[0] <= PHONE[0]} | options
        contexts.append(context := chromium.new_context(viewport=viewport, **options))
        context.set_default_timeout(PATIENCE_MS)
        if script:
            context.add_init_script(script)

        def on_console(message):
            if message.type == "error" and not any(words in message.text for words in NOT_A_FAULT):
                faults.append(f"console: {message.text} ({message.location['url']})")

        def on_request(request):
            if not request.url.startswith(("data:", "blob:")) and urlsplit(request.url).netloc != urlsplit(url).netloc:
                faults.append(f"outside request: {request.url}")

        page = context.new_page()
        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(f"uncaught: {error.stack or error}"))
        page.on("request", on_request)
        page.on("websocket", on_request)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def check_screen(page):
    """What is on show has no serious axe-core fault in either theme, and passes `check_sizes`."""
    if not AXE.exists():
        pytest.skip("axe-core is missing: run `npm install`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    theme = page.evaluate("document.documentElement.dataset.theme")
    other = "dark" if theme == "light" else "light"
    for shown, options in ((other, {"runOnly": ["color-contrast"]}), (theme, {})):
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", shown)
        options |= {"resultTypes": ["violations"], "preload": False}
        faults = [
            (fault["id"], node["html"], node["failureSummary"])
            for fault in page.evaluate("async (options) => (await axe.run(options)).violations", options)
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert not faults, f"in the {shown} theme: {json.dumps(faults, indent=1, ensure_ascii=False)}"
    check_sizes(page)


def check_sizes(page):
    """No small touch target or text, no name of up to 14 letters cut, and nothing wider than the window."""
    for finder, fault in ((SMALL_TARGETS, "under 44 px"), (SMALL_TEXT, "under 12 px"), (CUT_NAMES, "cut")):
        found = page.evaluate(finder)
        assert not found, f"{fault}: {found}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the screen scrolls sideways"
