"""Results that are typed in, and putting right what was typed."""

import secrets
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from companion.files import Cause, Unusable, limits
from companion.files.jsonl import dump
from companion.files.matchfile import read_matches, timestamp
from companion.log import Log
from companion.log.lineups import identified
from companion.log.tallies import is_result_alone
from companion.rules import Line, Match
from companion.rules.board import SEATS
from companion.rules.ranking import result_of

Game = Literal["ludo", "bakugan"]


class Result(BaseModel):
    game: Game
    players: list[dict[str, Any]] = Field(description="As in a header.")
    winner: int | None = Field(None, description="An index into `players`.")
    places: list[int] | None = Field(None, description="The order of finishing, the winner first.")
    ranks: list[int] | None = Field(
        None, description="Instead of those two: each player's place. Equal ones are shared."
    )
    started: datetime | None = Field(None, description="Without it, now; or as it was, for a result that is changed.")
    key: str | None = Field(None, min_length=1, max_length=limits.KEY, description="A repeat of it is the same result.")


def stamp(moment: datetime | None) -> str | None:
    """A time with no zone is in UTC."""
    if moment is None:
        return None
    try:
        return timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except OverflowError:
        raise Unusable(Cause("cause.outside_calendar")) from None


def _match(log: Log, given: Result, kept: Line) -> Match:
    header = {"game": given.game, **kept, "players": given.players}
    if given.game == "ludo" and len(given.players) > SEATS:
        header["board"] = "star48"
    if given.started:
        header["started"] = stamp(given.started)
    result = {"do": "result", **given.model_dump(include={"winner", "places", "ranks"}, exclude_none=True)}
    try:
        _, match = next(read_matches(f"{dump(header)}\n{dump(result)}".encode()))
    except Unusable as error:
        raise Unusable(error.cause) from None  # the sender wrote no lines to be blamed
    lines = [result_of(match.state.ranks or ())] if given.ranks else match.lines
    return Match.replay(identified(log, match.header), lines)


def enter(log: Log, given: Result) -> str:
    """The match's id. Saved again under its key, as after a lost reply, it takes the place of the first."""
    with log.db.writing():
        if given.key and (match_id := log.started_by(given.key)):
            change(log, match_id, given)
            return match_id
        match = _match(log, given, {"id": secrets.token_hex(8), "started": stamp(datetime.now(UTC))})
        log.put(match, key=given.key)
    return str(match.header["id"])


def change(log: Log, match_id: str, given: Result) -> None:
    with log.db.writing():
        if not is_result_alone(stored := log.match(match_id)):
            raise Unusable(Cause("cause.not_a_result"))
        # One that was imported may have rules, a board or fields of its own, of which the form knows nothing.
        names = stored.header if stored.game == given.game else ("id", "started")
        log.amend(_match(log, given, {name: stored.header[name] for name in names}))


def move(log: Log, match_id: str, started: datetime) -> None:
    """Says when any match began."""
    with log.db.writing():
        stored = log.match(match_id)
        log.amend(Match.replay({**stored.header, "started": stamp(started)}, stored.lines, stored.winner))
