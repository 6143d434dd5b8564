"""The web app: the guard, the routes and the page."""

from importlib import import_module
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from companion.table.room import Room
from companion.web.bodies import Bounded
from companion.web.errors import ERROR_RESPONSES, answer_errors
from companion.web.guard import Guard
from companion.web.lan import Door
from companion.web.page import serve_page
from companion.web.pairing import Pairing

ROUTERS = [
    "matches",
    "history",
    "luck",
    "players",
    "club",
    "live",
    "room",
    "collection",
    "decks",
    "printout",
    "mat",
    "camera",
    "sources",
    "eye",
    "boards",
]


def create_app(room: Room) -> FastAPI:
    app = FastAPI(
        title="Table Companion",
        version=version("table-companion"),
        responses=ERROR_RESPONSES,
        docs_url=None,  # these two load their scripts from the internet
        redoc_url=None,
    )
    app.state.room, app.state.door, app.state.pairing = room, Door(), Pairing(room.folder)
    for name in ROUTERS:
        app.include_router(import_module(f"companion.web.{name}").router)
    serve_page(app)
    answer_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Bounded)
    app.add_middleware(Guard, key=lambda: app.state.door.key)
    return app
