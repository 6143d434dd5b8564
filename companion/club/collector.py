"""The club's link to the broker: it watches the tables, logs their matches, and gives out the roster."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.club import protocol
from companion.club.outbox import PLAY
from companion.club.protocol import (
    CLUB_STATUS,
    ONLINE,
    ROSTER,
    Copy,
    Held,
    Member,
    Playing,
    Receipt,
    Roster,
    State,
    topic,
)
from companion.club.session import Saying, Session
from companion.files import Cause, Unusable
from companion.files.matchfile import begin, read_matches, well_formed
from companion.files.unusable import quoted
from companion.links.mqtt import Message
from companion.log import Log, NotSaved, Taken
from companion.rules import Match, Refusal
from companion.table.links import Plug

MOST_TABLES = 500

_MATCHES = "matches JOIN summaries ON match = number"


@dataclass(frozen=True)
class Seen:
    """A table as the club last heard of it."""

    name: str | None = None
    view: dict[str, Any] | None = None
    online: bool = False
    came: bool = False
    """Whether it has been online since the club began. The broker also remembers tables of other nights."""


class Collector(Session):
    def __init__(self, address: str, plug: Plug) -> None:
        super().__init__(address, plug)
        self._tables: dict[str, Seen] = {}
        self._roster: Roster | None = None
        self._held: dict[str, Held] = {}
        self._stale = False
        """Whether the tables may have to be told something new."""

    def tables(self) -> list[dict[str, Any]]:
        """Any thread may ask."""
        return [
            {"id": table, "name": seen.name, "online": seen.online, "view": seen.view}
            for table, seen in self._tables.copy().items()
            if seen.came and seen.name
        ]

    def topics(self) -> tuple[str, Sequence[str]]:
        return CLUB_STATUS, [topic("+", leaf) for leaf in ("status", "state", "match/+")]

    def health(self) -> tuple[str, Saying]:
        return "ok", ("club.watching", {"count": sum(seen.online for seen in self._tables.values())})

    def connected(self) -> None:
        self._roster, self._held = None, {}

    def receive(self, message: Message) -> None:
        table, leaf = message.topic.split("/")[2:4]
        if leaf == "match":
            if message.payload:
                self._collect(table, protocol.read(Copy, message, protocol.LARGEST_MATCH))
        elif not message.payload:
            self._tables.pop(table, None)
        elif table in self._tables or len(self._tables) < MOST_TABLES:
            self._stale |= table not in self._tables
            self._tables[table] = _updated(self._tables.get(table, Seen()), leaf, message)

    def _collect(self, table: str, copy: Copy) -> None:
        """The receipt goes out only once the match is on disk. One that can never go in gets a receipt too."""
        receipt = Receipt(id=copy.id, revision=copy.revision, club=self.id)
        try:
            store(self.log, table, copy)
        except NotSaved:
            raise
        except Unusable as error:
            why = Unusable(error.cause).params()
            receipt = Receipt(**receipt.model_dump(exclude_none=True), problem=why["cause"], because=why.get("because"))
            self.complain("broker.not_taken", match=copy.id, **why)
        self._stale = True
        self.connection.publish(protocol.message(topic(table, "receipt"), receipt.model_dump()))

    def tend(self, *, log_changed: bool) -> None:
        if not self.online:
            self._tables = {table: replace(seen, online=False) for table, seen in self._tables.items()}
        elif log_changed or self._stale or self._roster is None:
            self._stale = False
            players = self.log.players.all()[: protocol.MOST_PLAYERS]
            roster = Roster(club=self.id, players=[Member(id=one["id"], name=one["name"]) for one in players])
            if roster != self._roster:
                self.connection.publish(protocol.message(ROSTER, roster.model_dump(), retain=True))
                self._roster = roster
            for table, held in holdings(self.log, self.id, self._tables).items():
                if held != self._held.get(table):
                    self.connection.publish(protocol.message(topic(table, "held"), held.model_dump(), retain=True))
                    self._held[table] = held


def holdings(log: Log, club: str, tables: Iterable[str]) -> dict[str, Held]:
    found = {table: Held(club=club, revisions={}, changed=[]) for table in tables}
    query = (
        f"SELECT via, id, revision, copy != {PLAY} FROM collected LEFT JOIN ({_MATCHES}) USING (id) ORDER BY revision"
    )
    for table, match_id, revision, changed in log.db.rows(query):
        if table in found:
            found[table].revisions[match_id] = revision
            found[table].changed += [match_id] if changed else []
    return found


def store(log: Log, table: str, copy: Copy) -> None:
    """A later revision replaces an earlier one from the same table. Another table may only add to a match."""
    origin, query = copy.origin or table, "SELECT sender, revision FROM collected WHERE id = ?"
    sender, revision = next(iter(log.db.rows(query, copy.id)), (None, -1))
    if sender == origin and copy.revision <= revision:
        log.db.run("UPDATE collected SET via = ? WHERE id = ?", table, copy.id)
        return
    match = None if copy.file is None else _match_in(copy.id, copy.file)
    if match is None and sender not in (None, origin):
        raise Taken(Cause("cause.match_differs", id=quoted(copy.id)))
    with log.db.writing():
        if match:
            log.put(match, replace=sender == origin)
        if sender == origin or (match and sender is None):
            log.set_deleted(copy.id, match is None)
            insert = f"REPLACE INTO collected SELECT id, ?, ?, ?, {PLAY} FROM {_MATCHES} WHERE id = ?"
            log.db.run(insert, origin, copy.revision, table, copy.id)


def _match_in(match_id: str, file: str) -> Match:
    matches = read_matches(file.encode())
    _, match = next(matches)
    if match.header["id"] != match_id or next(matches, None):
        raise Unusable(Cause("cause.bad_message", "the file holds another match than the message names"))
    return match


def _updated(seen: Seen, leaf: str, message: Message) -> Seen:
    if leaf == "status":
        online = message.payload == ONLINE
        return replace(seen, online=online, came=seen.came or online)
    state = protocol.read(State, message)
    return replace(seen, name=state.name, view=_view(state.match) if state.match else None)


def _view(playing: Playing) -> dict[str, Any]:
    """The club's own rules set the position up, so the page never draws what another machine merely claims."""
    lines: list[dict[str, Any]] = [{"do": "retire", "player": player} for player in playing.left]
    lines.append({**playing.position, "do": "position"})
    if playing.status != "playing":
        verb = {"paused": "pause", "abandoned": "abandon", "over": "result"}[playing.status]
        lines.append({"do": verb, "winner": playing.winner, "ranks": playing.ranks})
    match = begin(playing.header)
    for line in lines:
        with well_formed():
            outcome = match.apply(line)
        if isinstance(outcome, Refusal):
            raise Unusable(Cause("cause.bad_message", f"the position breaks rule {outcome.rule}"))
        match = outcome
    return {**match.view(), "recent": []}
