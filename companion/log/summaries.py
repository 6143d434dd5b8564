"""What lists and statistics read instead of replaying matches. It is a cache, written with every change.

A match's tally is what it has added to the running totals, so that it can be taken out again. A match under way has
none: counting it at every tap would make taps ever slower, so it waits until it ends or somebody asks.
"""

from itertools import permutations

from companion.files.jsonl import dump
from companion.files.matchfile import started_at, timestamp
from companion.log import tallies
from companion.log.database import Database
from companion.rules import Match

VERSION = 2
"""Raise it when a summary changes, or a rule is corrected: every summary is then made again."""

_LONG = 2000
"""Lines from which a match under way is no longer timed at every tap."""

Tally = list[tuple[str, str, str, int]]
"""The player as seated, what is counted, what it is about, and how many."""


def summarise(db: Database, number: int, match: Match, *, count: bool = True) -> None:
    """A match that has ended is counted whatever `count` says."""
    withdraw(db, number)
    moment, ranks, scores = started_at(match.header), match.state.ranks, tallies.scores(match)
    started, over = moment and timestamp(moment), match.status in ("over", "abandoned")
    summary = {
        "match": number,
        "version": VERSION,
        "game": match.game,
        "started": started,
        "moment": f"{started or ''} {match.header['id']}",
        "lines": match.length,
        "over": over,
        "disputed": match.refusals > 0,
        "seconds": tallies.seconds_played(match) if scores and (count or over or match.length < _LONG) else None,
        "ranks": ranks and dump(ranks),
        "scores": scores and dump(scores),
    }
    db.run(f"REPLACE INTO summaries ({', '.join(summary)}) VALUES ({', '.join('?' * len(summary))})", *summary.values())
    if (count or over) and not db.value("SELECT deleted FROM matches WHERE number = ?", number):
        tally = _tally(db, number, match, ranks)
        db.run("UPDATE summaries SET tally = ? WHERE match = ?", dump(tally), number)
        _add(db, number, tally, 1)


def withdraw(db: Database, number: int) -> None:
    """Takes a match out of the statistics."""
    if tally := db.value("SELECT tally FROM summaries WHERE match = ?", number):
        _add(db, number, db.decoded(tally), -1)
        db.run("UPDATE summaries SET tally = NULL WHERE match = ?", number)


def _tally(db: Database, number: int, match: Match, ranks: list[int] | None) -> Tally:
    seated = [player for (player,) in db.rows("SELECT entered FROM seats WHERE match = ? ORDER BY turn", number)]
    counts = tallies.tally(match, begun_here=db.value("SELECT begun_here FROM matches WHERE number = ?", number))
    tally = [(seated[turn], what, about, amount) for (turn, what, about), amount in counts.items()]
    placed = list(zip(seated, ranks, strict=True)) if ranks else []
    tally += [(player, "played", "", 1) for player, _ in placed]
    first = [player for player, rank in placed if rank == 1]
    tally += [(player, "won" if len(first) == 1 else "drawn", "", 1) for player in first]
    tally += [(first[0], "draws", "", 1)] if len(first) > 1 else []  # once for the match, as a win is
    tally += [(one, "level", other, 1) for one, other in permutations(first, 2)]
    tally += [(one, "ahead", other, 1) for (one, rank), (other, theirs) in permutations(placed, 2) if rank < theirs]
    return tally


def _add(db: Database, number: int, tally: Tally, sign: int) -> None:
    game, moment, ranks = db.rows("SELECT game, moment, ranks FROM summaries WHERE match = ?", number)[0]
    db.run_each(
        "INSERT INTO totals VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
        [(game, player, what, about, sign * amount) for player, what, about, amount in tally],
    )
    if ranks:  # each rating builds on those before it
        db.run("DELETE FROM ratings WHERE game = ? AND moment >= ?", game, moment)


def outdated(db: Database) -> list[int]:
    return [number for (number,) in db.rows("SELECT match FROM summaries WHERE version < ?", VERSION)]


def uncounted(db: Database) -> list[int]:
    query = "SELECT match FROM summaries CROSS JOIN matches ON number = match WHERE tally IS NULL AND NOT deleted"
    return [number for (number,) in db.rows(query)]
