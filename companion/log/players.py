"""Who played. A header keeps the names of its day; the seats tie them to players whose ids never change."""

import hashlib
import sqlite3
import time
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import Annotated, Any

from pydantic import BaseModel, Field

from companion.advice.seats import ID_PREFIX, is_computer, strength_of
from companion.files.pieces import Name
from companion.files.unusable import Cause, quoted
from companion.log.database import Database
from companion.log.errors import Taken, Unknown
from companion.rules import Line

_STANDING_SEATS = "seats JOIN matches ON number = match AND NOT deleted"


class Named(BaseModel):
    id: Name
    name: Name
    changed: Annotated[int, Field(ge=0, lt=2**62)] = 0
    """When the player was last renamed, merged or separated, in milliseconds. Between two logs the later word holds."""


class Today(Named):
    """Who sat in a seat, as a log knows them now. An export carries it, so that standings are the same elsewhere."""

    merged_into: Named | None = None


def fold(name: str) -> str:
    """Spellings that differ only in letter case or spacing name one person."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _natural_id(name: str, namesakes: int = 0) -> str:
    """It is made from the name, so that separate logs agree on it."""
    return hashlib.sha256((fold(name) + "\n" * namesakes).encode()).hexdigest()[:12]


def with_computers_ids(entries: Sequence[Line]) -> list[Line]:
    """The seats that the computer plays get ids that no person has, whatever their name."""
    names = [fold(entry["name"]) if strength_of(entry) else None for entry in entries]
    return [
        {**entry, "id": ID_PREFIX + _natural_id(name, names[:turn].count(name))} if name else entry
        for turn, (entry, name) in enumerate(zip(entries, names, strict=True))
    ]


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _row(self, player: str) -> sqlite3.Row | None:
        return next(iter(self._db.rows("SELECT * FROM players WHERE id = ?", player)), None)

    def surviving(self, player: str) -> str:
        return self._db.value("SELECT merged_into FROM players WHERE id = ?", player) or player

    def _existing(self, player: str) -> str:
        if not self._db.value("SELECT 1 FROM players WHERE id = ? AND NOT hidden", player):
            raise Unknown(Cause("cause.no_player", id=quoted(player)))
        return self.surviving(player)

    def named(self, name: str) -> str | None:
        """The player who has this name now, or into whom one of this name is merged."""
        player = self._db.value("SELECT player FROM names WHERE folded = ?", fold(name))
        return player and self.surviving(player)

    def id_for(self, name: str) -> str:
        """The id that goes with a name: that of a player here, or at the club, or else one that nobody has."""
        if player := self._db.value("SELECT player FROM names WHERE folded = ?", fold(name)):
            return str(player)
        roster = {member: fold(called) for member, called in self._db.rows("SELECT id, name FROM roster")}
        at_club = (member for member, called in roster.items() if called == fold(name))
        unused = (one for one in (_natural_id(name, n) for n in count()) if one not in roster and not self._row(one))
        return next(at_club, None) or next(unused)

    def enrol(self, name: str, player: str | None = None, *, hidden: bool = False) -> str:
        """The id of a player, who is added if new. A `hidden` one only owns pieces so far, and is in no list."""
        with self._db.writing():
            if player and is_computer(player):  # it is in no list either, and its name stays free for a person
                self._db.run("INSERT OR IGNORE INTO players (id, name, hidden) VALUES (?, ?, 1)", player, name)
                return player
            known_by = player or self.id_for(name)
            if not (row := self._row(known_by)):
                # Another log would take this name for somebody else, so exports have to say who it is.
                changed = int(not player and known_by != _natural_id(name))
                insert = "INSERT INTO players (id, name, changed, hidden) VALUES (?, ?, ?, ?)"
                self._db.run(insert, known_by, name, changed, hidden)
                self._db.run("INSERT OR IGNORE INTO names VALUES (?, ?)", fold(name), known_by)
            elif row["hidden"] and not hidden:
                spelt = name if fold(name) == fold(row["name"]) else row["name"]
                self._db.run("UPDATE players SET name = ? WHERE id = ?", spelt, known_by)
                self._show(known_by)
        return known_by

    def _show(self, player: str) -> None:
        if not is_computer(player):
            self._db.run("UPDATE players SET hidden = 0 WHERE ? IN (id, merged_into)", self.surviving(player))

    def invite(self, name: str) -> str:
        """Adds a player ahead of their first match."""
        with self._db.writing():
            player = self.surviving(self.enrol(name))
            self._db.run("UPDATE players SET invited = 1 WHERE id = ?", player)
        return player

    def index_names(self) -> None:
        """Of namesakes, a typed name means the first who is neither hidden nor merged."""
        rows = self._db.rows("SELECT name, id FROM players ORDER BY hidden, merged_into NOT NULL, rowid")
        self._db.run("DELETE FROM names")
        people = [(fold(name), player) for name, player in rows if not is_computer(player)]
        self._db.run_each("INSERT OR IGNORE INTO names VALUES (?, ?)", people)

    # Seats

    def seat(self, match: int, entries: Sequence[Line]) -> None:
        """Whoever is thereby left with no match was a slip of the pen, unless they were added by hand."""
        before = self._entered(match)
        self._db.run("DELETE FROM seats WHERE match = ?", match)
        seated: list[str] = []
        for turn, entry in enumerate(with_computers_ids(entries)):
            entered, namesakes = self.enrol(entry["name"], entry.get("id")), 1
            while (player := self.surviving(entered)) in seated:  # two at one table are two people
                namesakes += 1
                entered = self.enrol(f"{entry['name'][:60]} ({namesakes})")
            seated.append(player)
            self._db.run("INSERT INTO seats VALUES (?, ?, ?, ?)", match, turn, player, entered)
        for player in before:
            if not self._db.value("SELECT invited OR merged_into NOT NULL FROM players WHERE id = ?", player):
                with suppress(Taken, Unknown):
                    self.remove(player)

    def _entered(self, match: int) -> list[str]:
        return [player for (player,) in self._db.rows("SELECT entered FROM seats WHERE match = ? ORDER BY turn", match)]

    def at(self, match: int) -> list[sqlite3.Row]:
        """The present `id` and `name` of each seat's player."""
        query = "SELECT id, name FROM seats JOIN players ON id = player WHERE match = ? ORDER BY turn"
        return self._db.rows(query, match)

    def bring_back(self, match: int) -> None:
        """While a match was deleted its players may have been removed, or merged with each other."""
        entered = self._entered(match)
        for player in entered:
            self._show(player)
        for player in entered:
            if [self.surviving(one) for one in entered].count(self.surviving(player)) > 1:
                self.separate(player)

    # Renaming and merging

    def _stamp(self, player: str) -> None:
        update = "UPDATE players SET changed = max(changed + 1, ?) WHERE id = ?"
        self._db.run(update, time.time_ns() // 1_000_000, player)

    def rename(self, player: str, name: str) -> None:
        """The old name is then free for somebody else."""
        with self._db.writing():
            player = self._existing(player)
            if any(fold(one["name"]) == fold(name) and one["id"] != player for one in self.all()):
                raise Taken(Cause("cause.name_taken", name=quoted(name)))
            if (owner := self.named(name)) and self._db.value("SELECT hidden FROM players WHERE id = ?", owner):
                for moved in self._merge(owner, player):  # pieces that were listed under this name are theirs
                    self._stamp(moved)
            self._db.run("UPDATE players SET name = ? WHERE id = ?", name, player)
            self._stamp(player)
            self.index_names()

    def merge(self, player: str, into: str) -> None:
        """All of one player's matches become another's, until `separate`."""
        with self._db.writing():
            for moved in self._merge(self._existing(player), self._existing(into)):
                self._stamp(moved)

    def _merge(self, player: str, into: str) -> list[str]:
        """The players who were moved."""
        met = f"SELECT 1 FROM {_STANDING_SEATS} JOIN seats AS b USING (match) WHERE seats.player = ? AND b.player = ?"
        if player == into:
            return []
        if self._db.value(f"{met} LIMIT 1", player, into):
            raise Taken(Cause("players.have_met"))
        moved = self._db.rows(
            "UPDATE players SET merged_into = ? WHERE ? IN (id, merged_into) RETURNING id", into, player
        )
        self._db.run("UPDATE seats SET player = ? WHERE player = ?", into, player)
        self._db.run("DELETE FROM ratings")
        return [one for (one,) in moved]

    def separate(self, player: str) -> None:
        with self._db.writing():
            if self._existing(player) != player:
                self._separate(player)
                self._stamp(player)

    def _separate(self, player: str) -> None:
        self._db.run(
            "UPDATE seats SET player = entered WHERE player = ? AND entered = ?", self.surviving(player), player
        )
        self._db.run("UPDATE players SET merged_into = NULL WHERE id = ?", player)
        self._db.run("DELETE FROM ratings")

    def remove(self, player: str) -> None:
        """For somebody who is in no match, or in deleted ones only. Bringing one of those back brings them back."""
        with self._db.writing():
            player = self._existing(player)
            if self._db.value(f"SELECT 1 FROM {_STANDING_SEATS} WHERE player = ? LIMIT 1", player):
                raise Taken(Cause("cause.player_has_matches"))
            self._db.run("UPDATE players SET hidden = 1, invited = 0 WHERE ? IN (id, merged_into)", player)

    # Between logs

    def today(self, match: int) -> list[dict[str, Any]] | None:
        """A `Today` for each seat, or None if the header says it all."""
        query = """
            SELECT one.id, one.name, one.changed, other.id, other.name, other.changed
            FROM seats JOIN players AS one ON one.id = entered LEFT JOIN players AS other ON other.id = one.merged_into
            WHERE match = ? ORDER BY turn
        """
        seats = [(_named(row[:3]), row[3] and _named(row[3:])) for row in self._db.rows(query, match)]
        if not any(one["changed"] for one, _ in seats):
            return None
        return [{**one, "merged_into": into} if into else one for one, into in seats]

    def learn(self, seats: Sequence[Today]) -> None:
        """Takes over what another log has done to these players since this one last did anything to them."""
        for seat in seats:
            if seat.merged_into:
                self._learn(seat.merged_into, None)
            self._learn(seat, seat.merged_into)

    def _learn(self, told: Named, into: Named | None) -> None:
        row = self._row(told.id)
        if row and row["changed"] >= told.changed:
            return
        self.enrol(told.name, told.id)
        if row and row["merged_into"]:
            self._separate(told.id)
        if into:
            with suppress(Taken):  # here they have met
                self._merge(told.id, self.surviving(into.id))
        self._db.run("UPDATE players SET name = ?, changed = ? WHERE id = ?", told.name, told.changed, told.id)
        if row:
            self.index_names()

    def all(self) -> list[dict[str, Any]]:
        """By name, each with the players `merged` into them, and whether any match has them `seated`."""
        seated = f"EXISTS (SELECT 1 FROM {_STANDING_SEATS} WHERE player = players.id)"
        rows = self._db.rows(f"SELECT *, {seated} AS seated FROM players WHERE NOT hidden")
        players: dict[str, dict[str, Any]] = {}
        for row in sorted(rows, key=lambda row: (bool(row["merged_into"]), fold(row["name"]))):
            player = {"id": row["id"], "name": row["name"]}
            if not row["merged_into"]:
                players[row["id"]] = {**player, "seated": bool(row["seated"]), "merged": []}
            elif row["merged_into"] in players:
                players[row["merged_into"]]["merged"].append(player)
        return list(players.values())


def _named(values: Iterable[Any]) -> dict[str, Any]:
    return dict(zip(Named.model_fields, values, strict=True))
