"""Matches in, matches out. Every method that writes returns only once its work is on disk."""

import sqlite3
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from companion.files import TooLarge, limits
from companion.files.jsonl import dump
from companion.files.matchfile import check_size, well_formed
from companion.files.unusable import Cause, Unusable, quoted
from companion.log import copies, lineups, summaries
from companion.log.database import Database
from companion.log.errors import Damaged, NotSaved, Overtaken, Taken, Unknown
from companion.log.pieces import Pieces
from companion.log.players import Players
from companion.rules import Line, Match
from companion.rules.games import REWRITES

Change = Literal["added", "extended", "replaced", "known"]

_WITH_SUMMARY = "matches JOIN summaries ON summaries.match = matches.number"
_RENAMING = ("name", *REWRITES)


def _stored(line: Line) -> str:
    """Nothing goes in that an import of its export would refuse."""
    if len(text := dump(line)) > limits.LINE:
        raise TooLarge(Cause("cause.line_too_long", limit=limits.LINE))
    return text


class Log:
    def __init__(self, folder: Path, *, in_memory: bool = False) -> None:
        """`in_memory` works on a copy, and saves nothing."""
        self.db = Database(folder, in_memory=in_memory)
        self.players = Players(self.db)
        self.pieces = Pieces(self.db, self.players)
        try:
            self.db.upgrade(self._tie_names_to_ids)
            self._summarise_again(summaries.outdated(self.db))
        except BaseException:
            self.close()
            raise

    def _tie_names_to_ids(self) -> None:
        self.pieces.own_by_id()
        self.players.index_names()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    # Reading

    def row(self, match_id: str, *, deleted_too: bool = False) -> sqlite3.Row:
        rows = self.db.rows(f"SELECT * FROM {_WITH_SUMMARY} WHERE id = ? AND deleted <= ?", match_id, deleted_too)
        if not rows:
            raise Unknown(Cause("cause.no_match", id=quoted(match_id)))
        return rows[0]

    def _texts(self, number: int) -> list[str]:
        rows = self.db.rows("SELECT number, line, json_valid(line) FROM lines WHERE match = ? ORDER BY number", number)
        if not all(sound and place == expected for expected, (place, _, sound) in enumerate(rows, 1)):
            raise Damaged(self.db.path)
        return [text for _, text, _ in rows]

    def _replay(self, row: sqlite3.Row) -> Match:
        lines = map(self.db.decoded, self._texts(row["number"]))
        with well_formed():
            return Match.replay(self.db.decoded(row["header"]), lines, row["winner"])

    def match(self, match_id: str) -> Match:
        with self.db.reading():
            return self._replay(self.row(match_id))

    def current(self) -> str | None:
        """The match last acted on; failing that, the last imported."""
        last = "SELECT id FROM matches WHERE deleted = 0 ORDER BY touched DESC, number DESC LIMIT 1"
        found: str | None = self.db.value(last)
        return found

    def recent(self, limit: int | None = None, *, unfinished: bool = False) -> list[dict[str, Any]]:
        """Last acted on first."""
        rows = self.db.rows(
            f"SELECT * FROM {_WITH_SUMMARY} WHERE deleted = 0 AND over <= ? ORDER BY touched DESC, number DESC LIMIT ?",
            not unfinished,
            -1 if limit is None else limit,
        )
        return [self._listed(row) for row in rows]

    def _listed(self, row: sqlite3.Row) -> dict[str, Any]:
        header = self.db.decoded(row["header"])
        return {
            **{column: row[column] for column in ("id", "game", "started", "lines", "winner")},
            **{column: bool(row[column]) for column in ("over", "disputed")},
            **({"ranks": self.db.decoded(row["ranks"])} if row["ranks"] and row["winner"] is None else {}),
            "players": [player["name"] for player in header["players"]],
            "header": header,
        }

    def export(self, match_id: str | None = None) -> Generator[str, None, None]:
        """The match file of one match or of all, a match at a time."""
        with self.db.reading():
            every = "SELECT id FROM matches WHERE deleted = 0 ORDER BY number"
            for each in [each for (each,) in self.db.rows(every)] if match_id is None else [match_id]:
                row = self.row(each)
                header = self.db.decoded(row["header"])
                if row["disputed"]:
                    header["recorded"] = {"winner": row["winner"]}
                if today := self.players.today(row["number"]):
                    header[copies.TODAY] = today
                yield "\n".join([dump(header), *self._texts(row["number"]), ""])

    def is_collected(self, match_id: str) -> bool:
        """Whether it came from one of a club's tables."""
        return bool(self.db.value("SELECT 1 FROM collected WHERE id = ?", match_id))

    def started_by(self, key: str) -> str | None:
        """The match whose header came with this key."""
        found: str | None = self.db.value("SELECT id FROM matches WHERE key = ?", key)
        return found

    def reached_by(self, match_id: str, key: str) -> int | None:
        """How many lines the match had once the action with this key was in."""
        query = "SELECT number FROM lines WHERE match = (SELECT number FROM matches WHERE id = ?) AND key = ?"
        found: int | None = self.db.value(query, match_id, key)
        return found

    # Writing

    def _insert(self, header: Line, seats: Sequence[Line], key: str | None) -> int:
        self.db.run("INSERT INTO matches (id, header, key) VALUES (?, ?, ?)", header["id"], _stored(header), key)
        number: int = self.db.value("SELECT last_insert_rowid()")
        self.players.seat(number, seats)
        return number

    def _extend(self, number: int, lines: Sequence[Line], match: Match, key: str | None = None) -> None:
        """`lines` are the last of `match`."""
        texts = [_stored(line) for line in lines]
        size = self.db.value("SELECT size FROM matches WHERE number = ?", number) + sum(map(len, texts))
        check_size(match.length, size)
        numbered = enumerate(texts, match.length - len(texts) + 1)
        rows = [(number, place, text, key if place == match.length else None) for place, text in numbered]
        self.db.run_each("INSERT INTO lines (match, number, line, key) VALUES (?, ?, ?, ?)", rows)
        self.db.run("UPDATE matches SET size = ?, winner = ? WHERE number = ?", size, match.winner, number)
        summaries.summarise(self.db, number, match, count=len(lines) == match.length)

    def _touch(self, number: int) -> None:
        latest = "SELECT coalesce(max(touched), 0) FROM matches WHERE deleted = 0"
        self.db.run(f"UPDATE matches SET touched = ({latest}) + 1 WHERE number = ?", number)

    def _has(self, match_id: str) -> bool:
        return bool(self.db.value("SELECT 1 FROM matches WHERE id = ?", match_id))

    def start(self, match: Match, key: str | None = None) -> None:
        with self.db.writing():
            if self._has(match.header["id"]):
                raise Taken(Cause("cause.match_taken", id=quoted(match.header["id"])))
            match, _ = copies.apart_from_today(match)
            number = self._insert(match.header, match.header["players"], key)
            self.db.run("UPDATE matches SET begun_here = 1 WHERE number = ?", number)
            self._extend(number, (), match)
            self._touch(number)

    def append(self, lines: Sequence[Line], match: Match, key: str | None = None) -> None:
        """`match` is the stored one with `lines` applied. A `key` goes with the last of them."""
        with self.db.writing():
            row = self.row(match.header["id"])
            if row["lines"] + len(lines) != match.length:
                raise Overtaken(Cause("cause.overtaken"))
            self._extend(row["number"], lines, match, key)
            self._touch(row["number"])
            if match.game == "bakugan" and any(line["do"] in _RENAMING for line in lines):
                self.pieces.follow(row["id"], *lineups.pieces_named(match))

    def show(self, match_id: str) -> None:
        with self.db.writing():
            self._touch(self.row(match_id)["number"])

    def put(self, match: Match, *, replace: bool = False, key: str | None = None) -> Change:
        """A match from elsewhere. A longer or later amended copy is taken; any other that differs needs `replace`."""
        match, today = copies.apart_from_today(match)
        seats = [seat.model_dump() for seat in today] or match.header["players"]
        with self.db.writing():
            self.players.learn(today)
            if not self._has(match.header["id"]):
                self._extend(self._insert(match.header, seats, key), match.lines, match)
                return "added"
            row = self.row(match.header["id"], deleted_too=True)
            header, lines = self.db.decoded(row["header"]), list(map(self.db.decoded, self._texts(row["number"])))
            if not replace and (standing := copies.reconciled(header, lines, match)):
                match, replace = standing, True
            if difference := copies.difference(header, lines, match):
                if not replace:
                    english = f"match {quoted(row['id'])} is already stored, and {difference} differs"
                    raise Taken(Cause("cause.match_differs", english, id=quoted(row["id"])))
                self._replace(row, match, seats)
                return "replaced"
            if match.length <= row["lines"]:
                return "known"
            self._extend(row["number"], match.lines[row["lines"] :], match)
            return "extended"

    def amend(self, match: Match) -> None:
        """Puts a match's day or a typed result right. The header lists these, so that other logs take the latest."""
        with self.db.writing():
            row = self.row(match.header["id"])
            if changed := copies.amended(self._replay(row), match):
                self._replace(row, changed, changed.header["players"])

    def _replace(self, row: sqlite3.Row, match: Match, seats: Sequence[Line]) -> None:
        """The lines that stay keep their keys."""
        number, lines = row["number"], list(map(self.db.decoded, self._texts(row["number"])))
        kept = copies.lines_in_common(lines, match)
        self.db.run("DELETE FROM lines WHERE match = ? AND number > ?", number, kept)
        size = sum(map(len, self._texts(number)))
        self.db.run("UPDATE matches SET header = ?, size = ? WHERE number = ?", _stored(match.header), size, number)
        if self.db.decoded(row["header"])["players"] != match.header["players"]:
            self.players.seat(number, seats)
        self._extend(number, match.lines[kept:], match)

    def set_deleted(self, match_id: str, deleted: bool) -> None:
        """A deleted match keeps all its lines, so there is always a way back."""
        with self.db.writing():
            row = self.row(match_id, deleted_too=True)
            number = row["number"]
            self.db.run("UPDATE matches SET deleted = ? WHERE number = ?", deleted, number)
            if deleted:
                summaries.withdraw(self.db, number)
            elif row["deleted"]:
                self.players.bring_back(number)

    def count_the_rest(self) -> None:
        """Brings matches that are under way, or back from deletion, into the totals."""
        self._summarise_again(summaries.uncounted(self.db))

    def _summarise_again(self, numbers: Sequence[int]) -> None:
        if not numbers:
            return
        with self.db.writing():
            for number in numbers:
                try:
                    match = self._replay(self.db.rows("SELECT * FROM matches WHERE number = ?", number)[0])
                except NotSaved:
                    raise
                except Unusable:
                    continue  # a header that can no longer be read keeps its old summary, and still exports
                summaries.summarise(self.db, number, match)
