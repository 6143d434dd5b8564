"""The page's own files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from companion import languages
from companion.files import Cause
from companion.log import Unknown

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where `.js` is often plain text, which browsers refuse to run.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def serve_page(app: FastAPI) -> None:
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def index() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/languages/{code}.json", include_in_schema=False)
    async def language(code: str) -> FileResponse:
        if code not in languages.catalogue():
            raise Unknown(Cause("cause.no_page", "there is no such language"))
        return FileResponse(languages.FOLDER / f"{code}.json")

    app.mount("/static", StaticFiles(directory=STATIC))
