"""Routes for what surrounds a match: settings, phones, demos, and what there is to choose from."""

from typing import Any

from fastapi import APIRouter, Request, Response

from companion import languages, rules
from companion.files import Cause
from companion.history import durations
from companion.log import Unknown
from companion.log.lineups import remembered
from companion.settings import Settings
from companion.web import lan
from companion.web.boards import TheShelf
from companion.web.needs import HostOnly, HostOnlyAtClub, JsonObject, TheLog, TheRoom, takes

router = APIRouter(prefix="/api", tags=["room"])


@router.get("/games")
def games() -> dict[str, Any]:
    """Presets, switches, boards and attributes."""
    return rules.catalogue()


@router.get("/games/ludo/minutes")
def usual_minutes(log: TheLog, shelf: TheShelf) -> dict[str, dict[int, list[int]]]:
    """How long a game usually takes at this table: by board and number of players, for one to four pawns."""
    pace = durations.pace(log)
    boards = [*rules.BOARDS.values(), *(known.board for known in shelf.taught)]
    return {board.name: durations.usual_minutes(board, pace) for board in boards}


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
    openapi_extra=takes({"properties": {"game": {"enum": ["ludo", "bakugan"]}}}),
)
def start_demo(body: JsonObject, room: TheRoom) -> None:
    """Shows a demo, on a log that is thrown away."""
    room.show_demo(str(body.get("game")))


@router.delete("/demo", status_code=204)
def end_demo(room: TheRoom) -> None:
    room.show_real()
