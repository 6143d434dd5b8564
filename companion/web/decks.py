"""Routes for Bakugan teams that are saved by name, and for ability cards. A name that is taken is replaced."""

from typing import TypeVar

from fastapi import APIRouter

from companion.files.decks import Ability, Decks, Team, changing
from companion.files.shapes import shaped
from companion.web.needs import HostOnlyAtClub, JsonObject, TheRoom, takes

router = APIRouter(prefix="/api/decks", tags=["collection"])

_TEAM = Team.model_json_schema()
_TEAM["properties"]["bakugan"]["items"] = _TEAM.pop("$defs")["Member"]  # OpenAPI would not find it there

Named = TypeVar("Named", Team, Ability)


def _without(name: str, saved: list[Named]) -> list[Named]:
    return [one for one in saved if one.name.casefold() != name.strip().casefold()]


@router.get("")
def saved(room: TheRoom) -> Decks:
    return Decks.load(room.folder)


@router.post("/teams", status_code=204, openapi_extra=takes(_TEAM))
def save_team(body: JsonObject, room: TheRoom) -> None:
    team = shaped(Team, body)
    with changing(room.folder) as decks:
        decks.teams = [team, *_without(team.name, decks.teams)]


@router.delete("/teams", status_code=204, dependencies=[HostOnlyAtClub])
def remove_team(name: str, room: TheRoom) -> None:
    with changing(room.folder) as decks:
        decks.teams = _without(name, decks.teams)


@router.post("/abilities", status_code=204, openapi_extra=takes(Ability.model_json_schema()))
def save_ability(body: JsonObject, room: TheRoom) -> None:
    ability = shaped(Ability, body)
    with changing(room.folder) as decks:
        decks.abilities = [ability, *_without(ability.name, decks.abilities)]


@router.delete("/abilities", status_code=204, dependencies=[HostOnlyAtClub])
def remove_ability(name: str, room: TheRoom) -> None:
    with changing(room.folder) as decks:
        decks.abilities = _without(name, decks.abilities)
