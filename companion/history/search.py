"""Finding matches, newest first. Each page starts from where the last ended, so it costs the same in any log."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from companion.files.unusable import Cause, quoted
from companion.log import Log, Unknown

_SELECT = "SELECT * FROM summaries CROSS JOIN matches ON number = match"
_CONDITIONS = {
    "game": "game = ?",
    "player": "EXISTS (SELECT 1 FROM seats WHERE seats.match = summaries.match AND +player = ?)",
    "since": "moment >= ?",
    "until": "moment < ? AND started IS NOT NULL",
    "older_than": "moment < ?",
    "deleted": "+deleted = ?",
}


@dataclass(frozen=True)
class Search:
    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    older_than: str | None = None
    """The `moment` of the last match on the page before."""
    deleted: bool = False


def find(log: Log, search: Search, limit: int) -> list[sqlite3.Row]:
    given = {sql: value for name, sql in _CONDITIONS.items() if (value := getattr(search, name)) is not None}
    return log.db.rows(f"{_SELECT} WHERE {' AND '.join(given)} ORDER BY moment DESC LIMIT ?", *given.values(), limit)


def chosen(log: Log, match_id: str | None) -> list[sqlite3.Row]:
    """One match, or all of them from the oldest."""
    if match_id is None:
        return find(log, Search(), -1)[::-1]
    if not (rows := log.db.rows(f"{_SELECT} WHERE id = ? AND NOT deleted", match_id)):
        raise Unknown(Cause("cause.no_match", id=quoted(match_id)))
    return rows


def described(log: Log, row: sqlite3.Row) -> dict[str, Any]:
    """A match as a list shows it, with its players under their present names."""
    header = log.db.decoded(row["header"])
    seats = log.players.at(row["match"])
    ranks, scores = (log.db.decoded(row[name]) if row[name] else [None] * len(seats) for name in ("ranks", "scores"))
    # The header of a result alone has the defaults, which say nothing of how it was played.
    played = row["scores"] is not None
    on_board = played and row["game"] == "ludo"
    return {
        **{name: row[name] for name in ("id", "game", "started", "seconds", "winner")},
        "rules": header["rules"] if played else None,
        "board": header["board"] if on_board else None,
        "status": "unfinished" if not row["over"] else "abandoned" if row["ranks"] is None else "over",
        "disputed": bool(row["disputed"]),
        "players": [
            {**seat, "colour": entry["colour"] if on_board else None, "place": rank, "score": score}
            for seat, entry, rank, score in zip(seats, header["players"], ranks, scores, strict=True)
        ],
    }
