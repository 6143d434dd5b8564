"""`companion serve` and `companion demo`."""

import os
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.output import tell, warn

if TYPE_CHECKING:
    from companion.web.lan import Door

app = typer.Typer()

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on this network join, by a QR code.")]
Mat = Annotated[str | None, typer.Option(metavar="PORT|mqtt://…|off", help="The mat. One on USB is found unasked.")]
Camera = Annotated[str | None, typer.Option(metavar="phone|browser|N|URL|FILE|off", help="What watches a ludo board.")]
Broker = Annotated[
    str | None, typer.Option(metavar="mqtt://…/NAME|off", help="A broker for the event feed, or a club's.")
]


@app.command()
def serve(
    port: Port = 8750,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    mat: Mat = None,
    camera: Camera = None,
    broker: Broker = None,
) -> None:
    """Open the table page. It needs no hardware."""
    open_room(None, port, not no_browser, lan=lan, mat=mat, camera=camera, broker=broker)


@app.command()
def demo(
    game: Annotated[str, typer.Argument(metavar="ludo|bakugan|bakugan-camera")],
    port: Port = 8750,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    mat: Mat = None,
    camera: Camera = None,
    broker: Broker = None,
) -> None:
    """Watch a filmed game, or a simulated Bakugan mat, being refereed. It stays out of your history."""
    open_room(game.lower(), port, not no_browser, lan=lan, mat=mat, camera=camera, broker=broker)


def _open_browser(url: str) -> None:
    import webbrowser

    # With no screen, Linux would start a text browser over this terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _invite(words: str, address: str) -> None:
    import segno

    tell(f"{words} {address}")
    if sys.stdout.isatty():
        segno.make(address).terminal(compact=True, border=2)


def open_room(demo: str | None, port: int, browser: bool, page: str = "", **flags: Any) -> None:
    from companion.files.folders import data_folder
    from companion.table.room import Room
    from companion.web.server import Server

    def on_listening(url: str, door: "Door") -> None:
        nonlocal browser
        tell(f"Table Companion is at {url}{page} (Ctrl-C stops it)")
        if door.join:
            _invite("Phones join at", door.join)
        elif door.key:
            warn("Phones cannot join until this machine is on a network.")
        if browser:
            _open_browser(url + page)
            browser = False

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Room(data_folder(), {name: value for name, value in flags.items() if value}) as room:
        if demo:
            room.show_demo(demo)
        else:
            room.show_real()
        with suppress(KeyboardInterrupt):
            Server(room, port).run(on_listening, partial(_invite, "A phone becomes the camera at"))
