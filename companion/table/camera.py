"""Joins the camera to the table. OpenCV and numpy are slow to load, so they wait until a camera is switched on."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.demos import bakugan_film
from companion.files.faces import FaceFiles
from companion.files.folders import data_folder
from companion.links.camera.addresses import BROWSER, PHONE, film_at
from companion.observations.camera import Look
from companion.referee.calls import Referee
from companion.table.film import FilmGuard, in_play
from companion.table.links import Demo, Link, Plug
from companion.table.news import News
from companion.table.refereeing import RefereeKind

if TYPE_CHECKING:
    from companion.boards.layouts import KnownBoard
    from companion.links.camera.link import CameraLink
    from companion.links.camera.readers import Readers
    from companion.links.camera.source import FrameSource

    Camera = CameraLink[Readers]

DEMO_FILM = Path(__file__).parents[1] / "demos" / "ludo.mp4"


def check_address(address: str) -> None:
    from companion.links.camera import feeds

    feeds.check_address(address)


def boards_for(news: News) -> list["KnownBoard"]:
    """Those on the shelf, and the match's own if it was taught elsewhere or has since been changed."""
    from companion.boards.shelf import Shelf, untaught

    boards = Shelf(data_folder()).boards
    if news.match and news.match.game == "ludo" and in_play(news):
        board = news.match.ludo.setup.board
        boards += [] if any(known.board == board for known in boards) else [untaught(board)]
    return boards


def link_at(address: str, plug: Plug) -> Link:
    from companion.links.camera import feeds, film
    from companion.links.camera.browser import BrowserCamera

    if address in (BROWSER, PHONE):
        return link_on(partial(plug.kept(BrowserCamera).frames, address), plug)
    if not (path := film_at(address)):
        return link_on(partial(feeds.live, address), plug)
    guard = plug.kept(FilmGuard)
    guard.watch(plug)
    return link_on(partial(film.replayed, path, guard.playing), plug, guard)


def link_on(source: "FrameSource", plug: Plug, guard: FilmGuard | None = None) -> "Camera":
    from companion.links.camera.album import Album
    from companion.links.camera.bakugan_reader import Numbering
    from companion.links.camera.link import CameraClock, CameraLink
    from companion.links.camera.ludo_reader import LudoReader
    from companion.links.camera.pictures import RecentPictures
    from companion.links.camera.readers import Readers

    pictures = plug.kept(RecentPictures)
    plug.subscribe(lambda news: pictures.pin(_times_in_evidence(news)))
    ludo = LudoReader(lambda: [known.layout for known in boards_for(plug.table.news)], lambda: plug.table.news.feedback)
    album = Album(FaceFiles(plug.table.folder), lambda: plug.table.with_log(lambda log: log.pieces.all()))
    reader = Readers(ludo, lambda: _bakugan_match(plug.table.news), plug.kept(Numbering), album)
    observe, report = (guard.observe, guard.report) if guard else (plug.observe_state, plug.report)
    return CameraLink(source, reader, pictures, plug.kept(CameraClock), observe, report)


def _bakugan_match(news: News) -> str | None:
    is_open = news.match and news.match.game == "bakugan" and news.match.status in ("playing", "paused")
    return news.id if is_open else None


def _times_in_evidence(news: News) -> list[float]:
    standing = news.call.evidence if news.call else None
    return [t for times in (standing or (), *news.evidence.values()) for t in times]


def _referee() -> Referee[Look]:
    from companion.referee.ludo import LudoReferee

    return LudoReferee()


REFEREE = RefereeKind("ludo", {"look": Look}, lambda _: _referee())

DEMO = Demo(
    {
        "game": "ludo",
        "rules": "bulgarian",
        "board": "cross40",
        "players": [{"name": "Red", "colour": "red", "seat": 0}, {"name": "Yellow", "colour": "yellow", "seat": 2}],
    },
    "camera",
    lambda _, plug: link_at(str(DEMO_FILM), plug),
)

BAKUGAN_DEMO = Demo(bakugan_film.HEADER, "camera", lambda _, plug: link_at(str(bakugan_film.FILM), plug))
