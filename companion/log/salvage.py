"""A new log from the remains of a damaged one and its snapshots, with an account of what is missing."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

from companion.files import Unusable
from companion.log.copies import TODAY
from companion.log.errors import NotSaved
from companion.log.log import Log
from companion.log.remains import Remains, Row, Trace, decoded
from companion.rules import Line, Malformed, Match
from companion.rules.ranking import result_of

_SMALL_TABLES = {"players": "rowid", "pieces": "id", "outbox": "broker {0}, id", "collected": "rowid"}
_CACHES = {"roster": "rowid", "brokers": "rowid"}
"""The broker fills these again."""


@dataclass
class Losses:
    cut: list[str] = field(default_factory=list)
    """The ids of matches that lost actions."""
    lost: list[str] = field(default_factory=list)
    """And of those that are gone, or `?`."""
    tables: list[str] = field(default_factory=list)
    """Those that could not be read to the end."""
    uncertain: bool = False
    """There may have been matches of which no trace is left."""


def salvage(log: Log, damaged: Remains, snapshots: Sequence[Remains]) -> Losses:
    """`snapshots` are newest first."""
    losses = Losses()
    log.db.run("PRAGMA foreign_keys = OFF")
    with log.db.writing():
        for table, order in (_SMALL_TABLES | _CACHES).items():
            if not _copy_table(log, table, order, damaged) and table in _SMALL_TABLES:
                losses.tables.append(table)
                any(_copy_table(log, table, order, snapshot) for snapshot in snapshots)
        log.db.run("UPDATE players SET merged_into = NULL WHERE merged_into NOT IN (SELECT id FROM players)")
        log.players.index_names()
        log.pieces.own_by_id()

        latest, nameless, certain = damaged.matches()
        older = [snapshot.matches()[0] for snapshot in snapshots]
        losses.lost, losses.uncertain = ["?"] * nameless, not certain
        traces: dict[str, list[Trace]] = {}
        for found in (latest, *older):
            for match_id, trace in found.items():
                traces.setdefault(match_id, []).append(trace)
        for match_id in sorted(traces, key=lambda match_id: traces[match_id][0].number):
            _copy_match(log, match_id, traces[match_id], losses)
            losses.uncertain |= match_id not in latest
    return losses


def _copy_table(log: Log, table: str, order: str, remains: Remains) -> bool:
    rows, whole = remains.scan(f"SELECT * FROM {table} ORDER BY {order} {{0}}")
    for row in rows:
        try:
            if table == "pieces" and not decoded(row["piece"], dict):
                raise ValueError
            insert = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            log.db.run(f"{insert} ON CONFLICT DO NOTHING", *row.values())
        except (sqlite3.DatabaseError, KeyError, ValueError):
            whole = False
    return whole


def _copy_match(log: Log, match_id: str, traces: Sequence[Trace], losses: Losses) -> None:
    known: Row = {}
    for trace in reversed(traces):
        known |= trace.columns
    newest = traces[0].columns
    entered = next(filter(None, (trace.entered() for trace in traces)), [])
    header = next(filter(None, (decoded(trace.columns.get("header"), dict) for trace in traces)), None)
    rows = _lines(traces) if header else []
    try:
        result = _result(newest if "winner" in newest or "ranks" in newest else known)
        winner = result.get("winner")
        lines = [decoded(row["line"], dict) for row in rows]
        match = Match.replay(header or _bare_header(log, match_id, known, entered), lines, winner)
        whole = bool(header) and _is_whole(match, rows, newest) and match.winner == winner
        if not whole and result and (match.winner != winner or match.status != "over"):
            match = match.record({**result, "source": "inferred"})
        if not (header or result):
            raise Malformed("nothing of worth is left")
        _store(log, match, entered, rows, known)
    except NotSaved:
        raise
    except (Unusable, KeyError, TypeError, ValueError):
        losses.lost.append(match_id)
    else:
        losses.cut += [] if whole else [match_id]
        seated_by_name = not entered and not all(player.get("id") for player in match.header["players"])
        if seated_by_name and "players" not in losses.tables:
            losses.tables.append("players")


def _lines(traces: Sequence[Trace]) -> list[Row]:
    """From the first to the first gap. An older copy fills gaps, unless it contradicts a newer one."""
    lines, length = traces[0].lines(), traces[0].columns.get("lines")
    for trace in traces[1:]:
        if len(lines) == length:
            break
        older = trace.lines()
        if all(lines[number]["line"] == older[number]["line"] for number in lines.keys() & older.keys()):
            lines = older | lines
    return [lines[number] for number in takewhile(lines.__contains__, count(1))][:length]


def _is_whole(match: Match, rows: Sequence[Row], columns: Row) -> bool:
    found = {"lines": match.length, "size": sum(len(row["line"]) for row in rows)}
    checks = [columns[name] == value for name, value in found.items() if name in columns]
    return bool(checks) and all(checks)


def _result(columns: Row) -> Line:
    """The line that declares it, as far as it is known."""
    if ranks := decoded(columns.get("ranks"), list):
        return result_of(ranks)
    return {} if columns.get("winner") is None else {"do": "result", "winner": columns["winner"]}


def _bare_header(log: Log, match_id: str, columns: Row, entered: Sequence[str]) -> Line:
    players = [
        {"id": one, "name": log.db.value("SELECT name FROM players WHERE id = ?", one) or "?"} for one in entered
    ]
    return {"game": columns["game"], "id": match_id, "started": columns["started"], "players": players}


def _store(log: Log, match: Match, entered: Sequence[str], rows: Sequence[Row], columns: Row) -> None:
    entries = match.header["players"]
    if len(entered) == len(entries):
        seats = [{"id": player, "name": entry["name"]} for player, entry in zip(entered, entries, strict=True)]
        match = replace(match, header={**match.header, TODAY: seats})
    log.put(match)
    number = log.row(match.header["id"])["number"]
    keys = [(row["key"], number, row["number"]) for row in rows if row["key"]]
    log.db.run_each("UPDATE OR IGNORE lines SET key = ? WHERE match = ? AND number = ?", keys)
    log.set_deleted(match.header["id"], bool(columns.get("deleted")))
    for column in columns.keys() & {"key", "touched", "begun_here"}:
        log.db.run(f"UPDATE OR IGNORE matches SET {column} = ? WHERE number = ?", columns[column], number)
