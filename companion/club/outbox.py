"""Which of a table's matches the club is still owed. It is kept in the log, so it outlasts restarts and outages.

Only matches played while the table was set to a broker belong to that broker's club. The family's stay at home.
"""

import time
from collections.abc import Iterable
from typing import NamedTuple

from companion.club.protocol import Copy, Held, Member, Receipt
from companion.log import Log

_JOINED = "outbox CROSS JOIN matches USING (id) CROSS JOIN summaries ON match = number"
PLAY = "lines || ' ' || size || ' ' || deleted || coalesce(' ' || json_extract(header, '$.amended'), '')"
"""In SQL, what tells one state of a match from another."""
_PLAYERS = """(
    SELECT nullif(max(changed), 0) FROM seats JOIN players ON players.id IN (player, entered) WHERE seats.match = number
)"""
_COPY = f"{PLAY} || coalesce(' ' || {_PLAYERS}, '')"


class Owed(NamedTuple):
    id: str
    revision: int
    number: int


def last_number(log: Log) -> int:
    return log.db.value("SELECT max(number) FROM matches") or 0


class Outbox:
    def __init__(self, log: Log, broker: str, table: str) -> None:
        self._log, self._db, self._broker, self._table = log, log.db, broker, table

    def has(self, match_id: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM outbox WHERE broker = ? AND id = ?", self._broker, match_id))

    def add(self, match_ids: Iterable[str]) -> None:
        for match_id in match_ids:
            if not self.has(match_id) and not self._log.is_collected(match_id):
                insert = "INSERT OR IGNORE INTO outbox (broker, id, origin, sent_as) VALUES (?1, ?2, ?3, ?3)"
                self._db.run(insert, self._broker, match_id, self._table)

    def reached(self, club: str | None = None) -> None:
        """The broker has answered, perhaps with a club on it.

        That club is also owed what was played under an address that never answered, or under another of its own. And
        after a move by backup it has yet to hear of each match from this computer.
        """
        with self._db.writing():
            self._db.run("INSERT OR IGNORE INTO brokers (address) VALUES (?)", self._broker)
            if club:
                self._db.run("UPDATE brokers SET club = ? WHERE address = ?", club, self._broker)
                elsewhere = "SELECT address FROM brokers WHERE club IS NOT ?"
                self._db.run(
                    f"UPDATE OR IGNORE outbox SET broker = ? WHERE broker NOT IN ({elsewhere})", self._broker, club
                )
            moved = "origin = coalesce(origin, ?1), sent_as = ?1, received_by = NULL"
            self._db.run(f"UPDATE outbox SET {moved} WHERE sent_as IS NOT ?1", self._table)

    def stranded(self) -> int:
        """How many finished matches were played for another club, which never got them."""
        query = f"""
            SELECT count(DISTINCT id) FROM {_JOINED} JOIN brokers ON address = broker
            WHERE broker != ?1 AND club NOT NULL AND copy NOT NULL AND received_by IS NULL AND NOT deleted
            AND id NOT IN (SELECT id FROM outbox WHERE broker = ?1)
        """
        return int(self._db.value(query, self._broker))

    def add_newer_than(self, number: int) -> int:
        """Takes in results and imports, which never come to the table. Gives the number to go on from."""
        query = "SELECT number, id FROM matches WHERE number > ? AND id NOT IN (SELECT id FROM collected)"
        if rows := self._db.rows(query, number):
            with self._db.writing():
                self.add(row["id"] for row in rows)
        return max((row["number"] for row in rows), default=number)

    def revise(self) -> None:
        """Gives a new revision to each match that has come to an end, or has changed since it did.

        Revisions follow the clock, so that they go on rising after an old backup is restored.
        """
        query = f"""
            SELECT {_COPY}, ?, broker, id FROM {_JOINED}
            WHERE broker = ? AND copy IS NOT {_COPY} AND (copy NOT NULL OR over OR winner NOT NULL)
        """
        if changed := self._db.rows(query, time.time_ns() // 1_000_000, self._broker):
            update = "UPDATE outbox SET copy = ?, revision = max(revision + 1, ?), received_by = NULL"
            with self._db.writing():
                self._db.run_each(f"{update} WHERE broker = ? AND id = ?", [tuple(row) for row in changed])

    def owed(self, club: str | None) -> list[Owed]:
        """What this club lacks, or with no club what none has had. The newest is first."""
        query = f"""
            SELECT id, revision, number FROM {_JOINED}
            WHERE broker = ? AND copy NOT NULL AND (received_by IS NULL OR received_by != ?) ORDER BY number DESC
        """
        return [Owed(*row) for row in self._db.rows(query, self._broker, club)]

    def copy(self, owed: Owed) -> Copy:
        with self._db.reading():
            deleted = self._db.value("SELECT deleted FROM matches WHERE id = ?", owed.id)
            file = None if deleted else "".join(self._log.export(owed.id))
            origin = self._db.value("SELECT origin FROM outbox WHERE broker = ? AND id = ?", self._broker, owed.id)
        return Copy(id=owed.id, revision=owed.revision, file=file, origin=origin)

    def settle(self, receipt: Receipt) -> None:
        update = "UPDATE outbox SET received_by = ? WHERE broker = ? AND id = ? AND revision = ?"
        self._db.run(update, receipt.club, self._broker, receipt.id, receipt.revision)

    def compare(self, held: Held) -> None:
        """A club that went back to an old backup is owed again what it has lost."""
        rows = self._db.rows(
            "SELECT id, revision FROM outbox WHERE broker = ? AND received_by = ?", self._broker, held.club
        )
        if lost := [(self._broker, one) for one, revision in rows if held.revisions.get(one, -1) < revision]:
            with self._db.writing():
                self._db.run_each("UPDATE outbox SET received_by = NULL WHERE broker = ? AND id = ?", lost)

    def keep_roster(self, members: Iterable[Member]) -> None:
        """The club's players stay on offer while the broker is away."""
        with self._db.writing():
            self._db.run("DELETE FROM roster")
            self._db.run_each("REPLACE INTO roster VALUES (?, ?, ?)", [(m.id, m.name, self._broker) for m in members])

    def drop_other_rosters(self) -> None:
        self._db.run("DELETE FROM roster WHERE broker != ?", self._broker)
