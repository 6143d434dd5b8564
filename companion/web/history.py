"""Routes for past matches: search, replay, statistics, and in and out."""

import secrets
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from companion.files.jsonl import dump
from companion.files.matchfile import read_matches, timestamp
from companion.files.shapes import shaped
from companion.files.unusable import Cause, Unusable
from companion.history import backup, dice, search, spreadsheet, transfer
from companion.history.replay import frames
from companion.history.statistics import statistics
from companion.web.needs import HostOnly, JsonObject, Semicolons, TheLog, TheRoom, Upload, saved_as, takes

router = APIRouter(prefix="/api", tags=["history"])


Game = Literal["ludo", "bakugan"]


class Result(BaseModel):
    game: Game
    players: list[dict[str, Any]] = Field(description="As in a header.")
    winner: int = Field(description="An index into `players`.")
    places: list[int] | None = Field(None, description="The order of finishing, the winner first.")
    started: datetime | None = Field(None, description="Without it, now.")


def _stamp(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    try:
        return timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except OverflowError:
        raise Unusable(Cause("cause.outside_calendar")) from None


@router.get("/history")
def history(
    log: TheLog,
    game: Game | None = None,
    player: str | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    deleted: bool = False,
    page: Annotated[str | None, Query(description="The `next` of the answer before.")] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 30,
) -> JSONResponse:
    """Matches, newest first. `player` is an id. `since` and `until` are times, in UTC unless they say otherwise."""
    wanted = search.Search(game, player, _stamp(since), _stamp(until), page, deleted)
    with log.db.reading():
        rows = search.find(log, wanted, limit + 1)
        matches = [search.described(log, row) for row in rows[:limit]]
    return JSONResponse({"matches": matches, "next": rows[limit - 1]["moment"] if len(rows) > limit else None})


@router.get("/matches/{id}/replay")
def replay(id: str, log: TheLog) -> JSONResponse:
    """The match as `/api/history` lists it, a frame for the start and for each line, and the test of its die."""
    with log.db.reading():
        listed, match = search.described(log, search.chosen(log, id)[0]), log.match(id)
    die = dice.judge_match(match) if match.game == "ludo" else None
    return JSONResponse({**listed, "frames": list(frames(match)), "die": die})


@router.delete("/matches/{id}", status_code=204, dependencies=[HostOnly])
def delete(id: str, room: TheRoom) -> None:
    """Takes a match out of lists, exports and statistics. Its lines are kept. Host only."""
    room.real.with_log(lambda log: log.set_deleted(id, True))


@router.post("/matches/{id}/restore", status_code=204, dependencies=[HostOnly])
def restore(id: str, room: TheRoom) -> None:
    """Brings a deleted match back. Host only."""
    room.real.with_log(lambda log: log.set_deleted(id, False))


@router.post("/results", status_code=201, openapi_extra=takes(Result.model_json_schema()))
def enter_result(body: JsonObject, log: TheLog) -> dict[str, str]:
    """Logs a match that was played without the companion. The match on the page stays there."""
    given = shaped(Result, body)
    started = _stamp(given.started or datetime.now(UTC))
    header = {"game": given.game, "id": secrets.token_hex(8), "started": started, "players": given.players}
    result = {"do": "result", **given.model_dump(include={"winner", "places"}, exclude_none=True)}
    try:
        _, match = next(read_matches(f"{dump(header)}\n{dump(result)}".encode()))
    except Unusable as error:
        raise Unusable(error.cause) from None  # the sender wrote no lines to be blamed
    log.put(match)
    return {"id": match.header["id"]}


@router.get("/stats/{game}")
def stats(game: Game, log: TheLog, since: datetime | None = None) -> JSONResponse:
    """What `companion stats --json` prints."""
    return JSONResponse(statistics(log, game, _stamp(since)))


@router.post("/import", dependencies=[HostOnly], openapi_extra=takes({"type": "string"}, "application/jsonl"))
def import_matches(content: Upload, log: TheLog) -> dict[str, int]:
    """Adds every match of a match file, or none. Host only."""
    changes = Counter(one["change"] for one in transfer.import_files(log, [content]))
    return {change: changes[change] for change in ("added", "extended", "known")}


@router.get("/export", response_class=Response)
def export(
    log: TheLog,
    format: Annotated[str, Query(description=" or ".join(transfer.FORMATS))] = "jsonl",
    id: Annotated[str | None, Query(description="One match. Without it, all.")] = None,
    semicolons: Semicolons = False,
) -> Response:
    """What `companion export` prints, as a download."""
    kind = transfer.format_named(format)
    pieces = spreadsheet.export(log, id, ";") if semicolons and kind.suffix == "csv" else kind.write(log, id)
    name = f"table-companion-{'match' if id else 'matches'}.{kind.suffix}"
    return Response("".join(pieces), media_type=kind.media_type, headers=saved_as(name))


@router.get("/backup", dependencies=[HostOnly], response_class=FileResponse)
def download_backup(room: TheRoom) -> FileResponse:
    """What `companion backup` saves. Host only, since the settings may hold passwords."""
    scratch = TemporaryDirectory()
    file = Path(scratch.name, backup.file_name())
    backup.back_up(room.folder, file)
    return FileResponse(file, filename=file.name, background=BackgroundTask(scratch.cleanup))
