"""Routes that look after the list of players."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from companion.files.pieces import Name
from companion.files.shapes import shaped
from companion.log import Taken
from companion.web.errors import Rejected
from companion.web.needs import HostOnly, HostOnlyAtClub, JsonObject, TheLog, takes

router = APIRouter(prefix="/api/roster", tags=["players"])


class Named(BaseModel):
    name: Name


class Merge(BaseModel):
    into: str


@router.get("")
def everyone(log: TheLog) -> list[dict[str, Any]]:
    """Every player of this log, by name, with those who were `merged` into them."""
    return log.players.all()


@router.post("", status_code=201, dependencies=[HostOnlyAtClub], openapi_extra=takes(Named.model_json_schema()))
def add(body: JsonObject, log: TheLog) -> dict[str, str]:
    """Adds a player ahead of their first match. A name that is known gives the id that it has."""
    return {"id": log.players.invite(shaped(Named, body).name)}


@router.post(
    "/{id:path}/merge", status_code=204, dependencies=[HostOnly], openapi_extra=takes(Merge.model_json_schema())
)
def merge(id: str, body: JsonObject, log: TheLog) -> None:
    """Counts this player's matches as another's. Host only."""
    try:
        log.players.merge(id, shaped(Merge, body).into)
    except Taken:
        raise Rejected(409, "players.have_met") from None


@router.post("/{id:path}/separate", status_code=204, dependencies=[HostOnly])
def separate(id: str, log: TheLog) -> None:
    """Takes a merge back. Host only."""
    log.players.separate(id)


@router.patch("/{id:path}", status_code=204, dependencies=[HostOnly], openapi_extra=takes(Named.model_json_schema()))
def rename(id: str, body: JsonObject, log: TheLog) -> None:
    """The id stays, and stored matches keep the name of their day. Host only."""
    name = shaped(Named, body).name
    try:
        log.players.rename(id, name)
    except Taken:
        raise Rejected(409, "players.name_taken", {"name": name}) from None


@router.delete("/{id:path}", status_code=204, dependencies=[HostOnly])
def remove(id: str, log: TheLog) -> None:
    """Removes a player who is in no match, or only in deleted ones. Host only."""
    log.players.remove(id)
