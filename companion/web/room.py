"""Routes for what surrounds a match: settings, phones, demos, and what there is to choose from."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from companion import languages, rules
from companion.files import Cause
from companion.history import durations
from companion.log import Unknown
from companion.log.lineups import remembered
from companion.settings import Settings
from companion.web import lan
from companion.web.needs import HostOnly, HostOnlyAtClub, JsonObject, TheLog, TheRoom, takes

router = APIRouter(prefix="/api", tags=["room"])

Steps = Annotated[int, Field(ge=1, le=999)]


@router.get("/games")
def games() -> dict[str, Any]:
    """Presets, switches, boards and attributes."""
    return rules.catalogue()


@router.get("/games/ludo/minutes")
def usual_minutes(log: TheLog, steps: Annotated[list[Steps], Query()]) -> dict[int, dict[int, list[int]]]:
    """How long a game usually takes here: by `steps` to the goal, then by players, for one to four pawns."""
    pace = durations.pace(log)
    return {one: durations.usual_minutes(one, pace) for one in steps}


@router.get("/languages")
def languages_on_offer() -> dict[str, str]:
    """Each language's code and its own name for itself. Its messages are at `/languages/CODE.json`."""
    return languages.catalogue()


@router.get("/players")
def players(log: TheLog, room: TheRoom) -> list[dict[str, Any]]:
    """Everyone who has played, most recent first, and then the rest of the club's roster."""
    return remembered(log, with_roster=bool(room.settings.broker))


@router.patch("/settings", status_code=204, dependencies=[HostOnly], openapi_extra=takes(Settings.model_json_schema()))
def change_settings(changes: JsonObject, room: TheRoom) -> None:
    """Changes and remembers the given fields. Host only."""
    room.change(changes)
    if "lan" in changes and not room.settings.lan:
        lan.forget_key(room.folder)


@router.get("/join.svg", dependencies=[HostOnly], response_class=Response)
def join_code(request: Request) -> Response:
    """The QR code with which phones join."""
    if not (join := request.app.state.door.join):
        raise Unknown(Cause("cause.phones_off"))
    return lan.qr_code(join)


@router.post(
    "/demo",
    status_code=204,
    dependencies=[HostOnlyAtClub],
    openapi_extra=takes({"properties": {"game": {"enum": ["ludo", "bakugan", "bakugan-camera"]}}}),
)
def start_demo(body: JsonObject, room: TheRoom) -> None:
    """Shows a demo, on a log that is thrown away."""
    room.show_demo(str(body.get("game")))


@router.delete("/demo", status_code=204)
def end_demo(room: TheRoom) -> None:
    room.show_real()
