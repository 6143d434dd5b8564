"""Routes for luck and skill. They work on the web server's threads, and never on the table's."""

from datetime import datetime

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from companion.history import luck
from companion.history.results import stamp
from companion.web.needs import TheLog

router = APIRouter(prefix="/api", tags=["history"])


@router.get("/matches/{id}/review")
def review(id: str, log: TheLog) -> JSONResponse:
    """Ludo's `chances` at each frame of the replay, and what dice and decisions did for the `players`; else null."""
    return JSONResponse(luck.review(log.match(id)))


@router.get("/luck")
def luck_over_time(log: TheLog, since: datetime | None = None) -> JSONResponse:
    """Dice and decisions in each person's latest ludo matches. Ask again while any are `waiting`."""
    return JSONResponse(luck.over_time(log, stamp(since)))
