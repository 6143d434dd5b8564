"""Joins the camera to the table. OpenCV and numpy are slow to load, so they wait until a camera is switched on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.files.folders import data_folder
from companion.observations.camera import Still
from companion.observations.feedback import BoardWanted
from companion.referee.calls import Referee
from companion.table.kinds import Demo, RefereeKind
from companion.table.links import Link, Plug
from companion.table.news import News

if TYPE_CHECKING:
    from companion.boards.layouts import KnownBoard
    from companion.links.camera.feeds import Feed, Preview

DEMO_FILM = Path(__file__).parents[1] / "demos" / "ludo.mp4"


def check_address(address: str) -> None:
    from companion.links.camera import feeds

    feeds.check_address(address)


def _ludo_in_play(news: News) -> str | None:
    return news.id if news.match and news.match.game == "ludo" and news.match.status == "playing" else None


def boards_for(news: News) -> list["KnownBoard"]:
    """Those on the shelf, and the match's own if it was taught elsewhere or has since been changed."""
    from companion.boards.shelf import Shelf, untaught

    boards = Shelf(data_folder()).boards
    if news.match and _ludo_in_play(news):
        board = news.match.ludo.setup.board
        boards += [] if any(known.board == board for known in boards) else [untaught(board)]
    return boards


def link_at(address: str, plug: Plug) -> Link:
    from companion.links.camera import feeds

    if film := feeds.film_at(address):
        return link_on(partial(feeds.replayed, film, lambda: _ludo_in_play(plug.table.news)), plug)
    return link_on(partial(feeds.live, address), plug)


def link_on(feed: "Callable[[Preview], Feed]", plug: Plug) -> Link:
    from companion.links.camera.link import CameraLink

    link = CameraLink(feed, lambda: [known.layout for known in boards_for(plug.table.news)], plug.observe, plug.report)

    def hear(news: News) -> None:
        link.steps_wanted = next((one.steps for one in news.feedback if isinstance(one, BoardWanted)), None)
        if news.call and news.call.evidence:
            link.album.pin(news.call.evidence)

    plug.subscribe(hear)
    return link


def _referee() -> Referee[Still]:
    from companion.referee.ludo import LudoReferee

    return LudoReferee()


REFEREE = RefereeKind("ludo", (Still,), lambda _: _referee())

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
