"""A browser with a film as its camera, and a table that waits for a phone, all on loopback."""

import os

from companion.files.pictures import jpeg
from tests.support import program, until

ON_LOOPBACK = {"COMPANION_ADDRESS": "127.0.0.1"}
"""Whatever comes by HTTPS is a guest, from whichever address."""
CHROMIUM_RATE = 30


def write_mjpeg(path, shots):
    """`shots` are pictures, each with the seconds for which it shows. Chromium starts again at the end."""
    with (draft := path.with_suffix(".draft")).open("wb") as film:
        for pixels, seconds in shots:
            film.write(jpeg(pixels, 90) * round(seconds * CHROMIUM_RATE))
    return draft.replace(path)


def show(page, film, shots):
    """Ends the camera's track, as a phone's sleep does. The page opens it again, and Chromium plays the new film."""
    write_mjpeg(film, shots)
    page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")


def camera_flags(film):
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", "--disable-gpu"]
    return [*flags, f"--use-file-for-fake-video-capture={film}"]


def filming(browser_type, film):
    return browser_type.launch(executable_path=program("chromium"), args=camera_flags(film))


def on_loopback():
    return os.environ | ON_LOOPBACK


def invitation(server):
    return until(lambda: server.http.get("/api/eye/phone").json()["invitation"])


def health(server):
    return server.table()["links"].get("camera", {}).get("code")
