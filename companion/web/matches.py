"""Routes that play a match."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from companion.files import limits
from companion.files.matchfile import ruling
from companion.files.schema import SCHEMA, definition
from companion.files.shapes import shaped
from companion.log.lineups import lineup
from companion.web.errors import Rejected
from companion.web.needs import HostOnlyAtClub, HostOnlyIfHandedIn, JsonObject, TheLog, TheRoom, takes

router = APIRouter(prefix="/api", tags=["matches"])


class Once(BaseModel):
    """The fields that make a double tap act once. They are no part of the line."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    after: int | None = Field(None, description="How many action lines the sender has seen.")
    key: str | None = Field(None, min_length=1, max_length=limits.KEY, description="A repeat of it acts once.")


class Answer(BaseModel):
    call: str
    choice: int


def _split(body: dict[str, Any]) -> tuple[dict[str, Any], Once]:
    return {name: value for name, value in body.items() if name not in Once.model_fields}, shaped(Once, body)


def _takes_line(name: str) -> dict[str, Any]:
    return takes({"allOf": [definition(name), Once.model_json_schema()]})


@router.post("/matches", status_code=201, dependencies=[HostOnlyAtClub], openapi_extra=_takes_line("header"))
def start(body: JsonObject, room: TheRoom) -> dict[str, Any]:
    """Starts a match and puts it on the page, in place of any demo. The answer is its first ruling and its `id`."""
    header, once = _split(body)
    match = room.real.start(header, once.key)
    if room.demo:
        room.show_real()
    return {"id": match.header["id"], **ruling(match)}


@router.post(
    "/matches/{id}/actions",
    dependencies=[HostOnlyIfHandedIn],
    openapi_extra=_takes_line("action"),
    responses={200: {"description": "The ruling, once the action is on disk."}, 409: {"description": "Refused."}},
)
def act(id: str, body: JsonObject, room: TheRoom) -> JSONResponse:
    """Rules on an action. A refused or stale one changes nothing, and its ruling says why."""
    line, once = _split(body)
    match, refusal = room.table_of(id).act(id, line, once.after, once.key)
    return JSONResponse(ruling(match, refusal), 409 if refusal else 200)


@router.get("/matches")
def recent(log: TheLog, limit: Annotated[int, Query(ge=0, le=1000)] = 20, unfinished: bool = False) -> JSONResponse:
    """Matches, last acted on first."""
    return JSONResponse(log.recent(limit, unfinished=unfinished))


@router.get("/matches/{id}")
def latest(id: str, room: TheRoom) -> dict[str, Any]:
    """The latest ruling. If today's rules refuse some of the stored lines, `disputed` lists them."""
    match = room.table_of(id).match(id)
    disputed = [{"line": index, **refusal.json()} for index, refusal in match.refused.items()]
    return ruling(match) | ({"disputed": disputed} if disputed else {})


@router.get("/matches/{id}/steps")
def steps(id: str, room: TheRoom) -> JSONResponse:
    """The actions that count, in order, each with its `index`, its `line` and the `events` that it caused."""
    return JSONResponse([step.json() for step in room.table_of(id).match(id).history])


@router.get("/matches/{id}/players")
def players(id: str, room: TheRoom) -> list[dict[str, Any]]:
    """The header's players as they are today, with the collection's present values: what plays the match again."""
    return room.table_of(id).with_log(lambda log: lineup(log, id))


@router.get("/matches/{id}/export", response_class=Response)
def export(id: str, room: TheRoom) -> Response:
    """The match file."""
    text = room.table_of(id).with_log(lambda log: "".join(log.export(id)))
    return Response(text, media_type="application/jsonl; charset=utf-8")


@router.post("/matches/{id}/show", status_code=204, dependencies=[HostOnlyIfHandedIn])
def show(id: str, room: TheRoom) -> None:
    """Puts a match on the page without adding a line."""
    table = room.table_of(id)
    table.show(id)
    if table is not room.table:
        room.show_real()


@router.post("/answer", status_code=204, openapi_extra=takes(Answer.model_json_schema()))
def answer(body: JsonObject, room: TheRoom) -> None:
    """Answers the referee's standing call. 409 if that call no longer stands."""
    given = shaped(Answer, body)
    if not room.table.answer(given.call, given.choice):
        raise Rejected(409, "table.stale")


@router.get("/match.schema.json")
def schema() -> JSONResponse:
    """The JSON Schema of one line of a match file."""
    return JSONResponse(SCHEMA)
