"""The page's main paths in Firefox and in WebKit, which is Safari's engine. Chromium has the rest of the tests."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.camera.eye import invitation, on_loopback
from tests.page.scenes import bakugan, begin, land, logged, view
from tests.rules.support import gate
from tests.support import program, until

NOTE_FAULTS = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
console.error = (text) => faults.push(text);"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.accept_insecure_certs = program("firefox-esr"), True
    options.add_argument("-headless")
    options.set_preference("media.navigator.streams.fake", True)
    options.set_preference("media.navigator.permission.disabled", True)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("intl.accept_languages", "en")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options, driver_path = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr").glob("lib*/*/webkit2gtk-4*/MiniBrowser")))
    options.accept_insecure_certs = True
    for flag in ("--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"):
        options.add_argument(flag)
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            display = f":{int(screen.stdout.readline())}"
            env = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_path, env=env)) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def waits(self, condition):
        """The page may be redrawn under any step, which is then tried again."""
        return WebDriverWait(self.driver, 90, 0.1, [WebDriverException]).until(lambda _: condition())

    def sees(self, words):
        self.waits(lambda: words in self.driver.find_element(By.TAG_NAME, "main").text)

    def taps(self, label):
        control = f"//main//*[self::a or self::button][@aria-label='{label}' or .//text()[normalize-space()='{label}']]"
        settled = f"//body[not(.//*[@data-settling])]{control}"
        self.waits(lambda: self.driver.find_element(By.XPATH, settled).click() or True)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own doing
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_first_visit_both_games_the_records_and_a_phone_as_the_camera(browser, serve):
    server = serve("--mat", "off", env=on_loopback())
    with browser() as driver:
        driver.get(server.url)
        visitor = Visitor(driver)
        visitor.sees("You play. I referee.")
        driver.execute_script(NOTE_FAULTS)
        for label in ("Play", "By taps", "Start", "6"):
            visitor.taps(label)
        visitor.sees("rolls 6")
        assert logged(server)[0] == {"do": "roll", "player": 0, "value": 6}
        visitor.taps("Undo")
        until(lambda: logged(server)[-1]["do"] == "undo")

        begin(server, bakugan(), gate(0, 2), land(0, 2, 0))
        visitor.taps("Miss")
        until(lambda: view(server)["recent"][0]["line"].get("slot", 0) is None)
        for screen, words in (("history", "Boris"), ("stats", "Statistics"), ("settings", "Let phones join")):
            driver.execute_script(f"location.hash = '#/{screen}'")
            visitor.sees(words)
        visitor.taps("A phone")
        assert driver.execute_script("return faults") == []

        driver.get(invitation(server))
        assert min(until(lambda: server.http.get("/api/camera").json())["size"]) >= 480
        visitor.sees("Ana")
