"""Results as CSV: a row for each player in each match, which suits a pivot table."""

import sqlite3
from collections import Counter
from collections.abc import Generator, Iterator
from datetime import datetime

from companion.files.sheet import header_row, written
from companion.history.search import chosen, described
from companion.log import Log

_COUNTS = {
    "ludo": ("fouls", "captures", "captured", "rolls", "sixes"),
    "bakugan": ("fouls", "rolls", "hits", "battles_won", "battles_lost"),
}
COLUMNS = (
    *("match", "started_utc", "game", "rules", "board", "status", "minutes", "winner"),
    *("player", "player_id", "turn", "colour", "place", "score"),
    *dict.fromkeys(count for counts in _COUNTS.values() for count in counts),
)


def export(log: Log, match_id: str | None = None, separator: str = ",") -> Generator[str, None, None]:
    log.count_the_rest()
    with log.db.reading():
        matches = chosen(log, match_id)
        yield header_row(COLUMNS, separator)
        for match in matches:
            yield written((map(row.get, COLUMNS) for row in _rows(log, match)), separator)


def _rows(log: Log, row: sqlite3.Row) -> Iterator[dict[str, object]]:
    match, counts = described(log, row), _counts(log, row)
    for turn, player in enumerate(match["players"]):
        yield {
            **{name: match[name] for name in ("game", "rules", "board", "status")},
            **{name: player[name] for name in ("colour", "place", "score")},
            **({what: counts[turn, what] for what in _COUNTS[match["game"]]} if row["scores"] else {}),
            "match": match["id"],
            "started_utc": match["started"] and datetime.fromisoformat(match["started"]).replace(tzinfo=None),
            "minutes": None if match["seconds"] is None else round(match["seconds"] / 60),
            "winner": None if match["winner"] is None else match["players"][match["winner"]]["name"],
            "player": player["name"],
            "player_id": player["id"],
            "turn": turn + 1,
        }


def _counts(log: Log, row: sqlite3.Row) -> Counter[tuple[int, str]]:
    seats = log.db.rows("SELECT entered, turn FROM seats WHERE match = ?", row["match"])
    turns = {seat["entered"]: seat["turn"] for seat in seats}
    counts: Counter[tuple[int, str]] = Counter()
    for player, what, about, amount in log.db.decoded(row["tally"] or "[]"):
        if what == "face":
            counts[turns[player], "rolls"] += amount
            counts[turns[player], "sixes"] += amount * (about == "6")
        elif not about:
            counts[turns[player], what] += amount
    return counts
