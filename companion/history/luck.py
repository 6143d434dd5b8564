"""Luck and skill in ludo: the review of one match, and each player's reviews over time."""

import sqlite3
import time
from typing import Any

from companion.advice.review import LONGEST, Performance, Reviewer
from companion.advice.seats import is_computer
from companion.files.jsonl import dump
from companion.log import Log
from companion.rules import Match

LATEST = 50
"""The matches that statistics look back over."""
PATIENCE = 1.5
"""Seconds of reviewing, after which statistics answer with what they have."""
DECIMALS = 4

_SUMMED = ("dice", "decisions", "choices", "chose_well")


def review(match: Match) -> dict[str, Any] | None:
    """`chances` has an entry for each frame of the replay."""
    if match.game != "ludo" or match.length > LONGEST:
        return None
    reviewer = Reviewer(match)
    return {"chances": _plain(reviewer.course()), "players": _plain(reviewer.performances())}


def _plain(value: Any) -> Any:
    if isinstance(value, Performance) or hasattr(value, "_asdict"):
        fields = vars(value) if isinstance(value, Performance) else value._asdict()
        return {name: _plain(one) for name, one in fields.items()}
    if isinstance(value, list | tuple):
        return [_plain(one) for one in value]
    return round(value, DECIMALS) if isinstance(value, float) else value


def over_time(log: Log, since: str | None = None) -> dict[str, Any]:
    """Each person's latest finished matches, oldest first. `waiting` counts those that are yet to be reviewed."""
    query = """
        SELECT number, id, started, lines, review FROM summaries CROSS JOIN matches ON number = match
        WHERE game = 'ludo' AND moment >= ? AND over AND ranks NOT NULL AND scores NOT NULL AND lines <= ?
            AND NOT deleted AND json_type(header, '$.hints') IS NOT 'true'
        ORDER BY moment DESC LIMIT ?
    """
    rows, deadline = log.db.rows(query, since or "", LONGEST, LATEST), time.monotonic() + PATIENCE
    players: dict[str, dict[str, Any]] = {}
    waiting = 0
    for ago, row in enumerate(rows):
        if not row["review"] and time.monotonic() > deadline:
            waiting += 1
            continue
        shares = log.db.decoded(row["review"]) if row["review"] else _reviewed(log, row)
        for seat, share in zip(log.players.at(row["number"]), shares, strict=True):
            if not is_computer(seat["id"]):
                own = players.setdefault(seat["id"], {**seat, "matches": []})["matches"]
                own.insert(0, {"id": row["id"], "started": row["started"], "ago": ago, **share})
    return {"players": sorted(players.values(), key=lambda player: -len(player["matches"])), "waiting": waiting}


def _reviewed(log: Log, row: sqlite3.Row) -> list[dict[str, Any]]:
    """The summary keeps it, and is made anew without it when the match changes."""
    performances = Reviewer(log.match(row["id"])).performances()
    shares = [{name: _plain(getattr(one, name)) for name in _SUMMED} for one in performances]
    with log.db.writing():
        update = "UPDATE summaries SET review = ? WHERE match = ? AND lines = ?"
        log.db.run(update, dump(shares), row["number"], row["lines"])
    return shares
