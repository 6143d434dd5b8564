"""Routes for past matches: search, replay, statistics, and in and out."""

from collections import Counter
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from companion.files.folders import scratch
from companion.files.shapes import shaped
from companion.history import backup, dice, results, search, spreadsheet, transfer
from companion.history.replay import frames
from companion.history.results import Game, Result, stamp
from companion.history.statistics import statistics
from companion.log import open_log, read_log
from companion.web.needs import (
    HostOnly,
    HostOnlyAtClub,
    JsonObject,
    LongFile,
    Semicolons,
    TheLog,
    TheRoom,
    saved_as,
    takes,
)

router = APIRouter(prefix="/api", tags=["history"])


class Day(BaseModel):
    started: datetime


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
    wanted = search.Search(game, player, stamp(since), stamp(until), page, deleted)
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


@router.post(
    "/results", status_code=201, dependencies=[HostOnlyAtClub], openapi_extra=takes(Result.model_json_schema())
)
def enter_result(body: JsonObject, log: TheLog) -> dict[str, str]:
    """Logs a match that was played without the companion. The match on the page stays there."""
    return {"id": results.enter(log, shaped(Result, body))}


@router.put("/results/{id}", status_code=204, dependencies=[HostOnly], openapi_extra=takes(Result.model_json_schema()))
def change_result(id: str, body: JsonObject, room: TheRoom) -> None:
    """Replaces a result that was typed in. Host only."""
    given = shaped(Result, body)
    room.real.with_log(lambda log: results.change(log, id, given))


@router.patch("/matches/{id}", status_code=204, dependencies=[HostOnly], openapi_extra=takes(Day.model_json_schema()))
def change_day(id: str, body: JsonObject, room: TheRoom) -> None:
    """Says when a match began. Host only."""
    given = shaped(Day, body)
    room.real.with_log(lambda log: results.move(log, id, given.started))


@router.get("/stats/{game}")
def stats(game: Game, log: TheLog, since: datetime | None = None) -> JSONResponse:
    """What `companion stats --json` prints."""
    return JSONResponse(statistics(log, game, stamp(since)))


@router.post("/import", dependencies=[HostOnly], openapi_extra=takes({"type": "string"}, "application/jsonl"))
def import_matches(file: LongFile, room: TheRoom) -> dict[str, int]:
    """Adds every match of a match file, or none. Host only."""
    with open_log(room.folder, snapshot=True) as log:
        changes = Counter(one["change"] for one in transfer.import_files(log, [file]))
    return {"added": changes["added"], "extended": changes["extended"] + changes["replaced"], "known": changes["known"]}


@router.get("/export", response_class=Response)
def export(
    room: TheRoom,
    format: Annotated[str, Query(description=" or ".join(transfer.FORMATS))] = "jsonl",
    id: Annotated[str | None, Query(description="One match. Without it, all.")] = None,
    semicolons: Semicolons = False,
) -> Response:
    """What `companion export` prints, as a download."""
    kind = transfer.format_named(format)
    with read_log(room.folder, kind.catch_up) as log:
        text = "".join(spreadsheet.export(log, id, ";") if semicolons and kind.suffix == "csv" else kind.write(log, id))
    name = f"table-companion-{'match' if id else 'matches'}.{kind.suffix}"
    return Response(text, media_type=kind.media_type, headers=saved_as(name))


@router.get("/backup", dependencies=[HostOnly], response_class=FileResponse)
def download_backup(room: TheRoom) -> FileResponse:
    """What `companion backup` saves. Host only, since the settings may hold passwords."""
    with ExitStack() as stack:
        file = stack.enter_context(scratch(Path(gettempdir()))) / backup.file_name()
        backup.back_up(room.folder, file)
        return FileResponse(file, filename=file.name, background=BackgroundTask(stack.pop_all().close))


@router.post("/backup", dependencies=[HostOnly], openapi_extra=takes({"type": "string"}, "application/zip"))
def restore_backup(file: LongFile, room: TheRoom) -> dict[str, Any]:
    """What `companion restore` does. `no_settings` says why the backup's were left out, if they were. Host only."""
    matches, before, fault = backup.restore(room.folder, file)
    return {"matches": matches, "before": before and str(before), "no_settings": fault and fault.params()}
