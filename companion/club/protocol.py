"""The topics, and the messages that tables and the club read from each other. docs/feed.md describes them."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field

from companion.files import Cause, TooLarge, Unusable, limits
from companion.files.folders import kept_token
from companion.files.jsonl import check_format, dump, parse_object
from companion.files.shapes import shaped
from companion.links.mqtt import Message

FORMAT = 1
ONLINE, OFFLINE = b"online", b"offline"
ROOT = "table-companion"
CLUB_STATUS, ROSTER = f"{ROOT}/club/status", f"{ROOT}/club/roster"
MOST_PLAYERS = 5000
LARGEST_MATCH = 3 * limits.MATCH_SIZE
"""Bytes, once a match file is quoted as a JSON string."""

_ID_FILE = "table-id"

Id = Annotated[str, Field(min_length=1, max_length=128)]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Revision = Annotated[int, Field(ge=0, lt=2**63)]
Shape = TypeVar("Shape", bound=BaseModel)


class Playing(BaseModel):
    header: dict[str, Any]
    position: dict[str, Any]
    status: Literal["playing", "paused", "abandoned", "over"]
    winner: int | None
    ranks: list[int] | None = None
    left: list[int] = []


class State(BaseModel):
    """As much of a table's state as the club reads."""

    name: Name
    match: Playing | None


class Copy(BaseModel):
    id: Id
    revision: Revision
    file: str | None
    """None for a match that was deleted."""
    origin: Id | None = None
    """The id of the table that sent it first, which differs once a log has moved to another computer."""


class Held(BaseModel):
    """What the club has of one table's matches."""

    club: Id
    revisions: dict[Id, Revision]
    changed: list[Id]
    """Those that were changed or deleted at the club."""


class Saying(BaseModel):
    code: str
    params: dict[str, Any]


class Receipt(BaseModel):
    id: Id
    revision: Revision
    club: Id
    problem: str | None = None
    because: Saying | None = None


class Member(BaseModel):
    id: Name
    name: Name


class Roster(BaseModel):
    club: Id
    players: list[Member] = Field(max_length=MOST_PLAYERS)


def topic(table: str, leaf: str) -> str:
    return f"{ROOT}/table/{table}/{leaf}"


def message(to: str, fields: dict[str, Any], *, retain: bool = False) -> Message:
    return Message(to, dump({"format": FORMAT, **fields}).encode(), retain)


def read(shape: type[Shape], received: Message, limit: int = limits.SHORT_FILE) -> Shape:
    """Raises `Unusable`."""
    if len(received.payload) > limit:
        raise TooLarge(Cause("cause.bad_message", f"the message is larger than the limit of {limit:,} bytes"))
    try:
        fields = parse_object(received.payload.decode())
    except UnicodeDecodeError:
        raise Unusable(Cause("cause.bad_message", "the message is not UTF-8")) from None
    check_format(fields.get("format"), FORMAT, "message")
    return shaped(shape, fields)


def own_id(folder: Path) -> str:
    """What this companion is called in topics. It is random, since a club's laptops may be alike in all else."""
    return kept_token(folder / _ID_FILE, 4)
