"""Ratings by OpenSkill's Plackett-Luce model, one for each game.

Matches count in the order in which they began, so logs that hold the same matches agree. The log forgets the ratings
from a changed match onwards, and `catch_up` works out only what is missing.
"""

import sqlite3
from collections import defaultdict
from itertools import groupby

from companion.advice.seats import is_computer
from companion.log import Log
from companion.rules.board import MOST_SEATS

START = 1500
PROVISIONAL = 5
"""A rating says little before this many matches."""

_START_MU = 25
_POINTS = 30
"""For each unit of the model's skill, which gives a difference about the meaning that it has in Elo."""
_TRAIL = 100


def _points(mu: float) -> int:
    return round(START + _POINTS * (mu - _START_MU))


def _latest(log: Log, game: str, player: str) -> sqlite3.Row | None:
    query = "SELECT mu, sigma, played FROM ratings WHERE game = ? AND player = ? ORDER BY moment DESC LIMIT 1"
    return next(iter(log.db.rows(query, game, player)), None)


def _unrated(log: Log, game: str) -> list[tuple[str, dict[str, int]]]:
    """Each match's moment, and the ranks of its people. Against the computer, they are rated only among themselves."""
    rated = log.db.value("SELECT max(moment) FROM ratings WHERE game = ?", game) or ""
    query = """
        SELECT moment, ranks, player FROM summaries JOIN seats USING (match)
        WHERE game = ? AND moment > ? AND ranks IS NOT NULL AND tally IS NOT NULL ORDER BY moment, turn
    """
    matches = []
    for (moment, ranks), table in groupby(log.db.rows(query, game, rated), lambda seat: seat[:2]):
        seats = list(zip((seat["player"] for seat in table), log.db.decoded(ranks), strict=True))
        people = {player: rank for player, rank in seats if not is_computer(player)}
        if len(people) == len(seats) or len(set(people.values())) > 1:
            matches.append((moment, people))
    return matches


def catch_up(log: Log, game: str) -> None:
    if not _unrated(log, game):
        return
    from openskill.models import PlackettLuce  # slow to import, and most visits need no new rating

    model = PlackettLuce(mu=_START_MU)
    with log.db.writing():
        matches, rows = _unrated(log, game), []
        latest = {player: _latest(log, game, player) for player in {one for _, ranks in matches for one in ranks}}
        skill = {player: model.rating(*row[:2]) if row else model.rating() for player, row in latest.items()}
        played = {player: row["played"] if row else 0 for player, row in latest.items()}
        for moment, ranks in matches:
            rated = model.rate([[skill[player]] for player in ranks], ranks=list(ranks.values()))
            for player, (rating,) in zip(ranks, rated, strict=True):
                skill[player], played[player] = rating, played[player] + 1
                rows.append((game, moment, player, rating.mu, rating.sigma, played[player]))
        log.db.run_each("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rows)


def rating(log: Log, game: str, player: str) -> dict[str, object]:
    latest = _latest(log, game, player)
    return {"rating": latest and _points(latest["mu"]), "provisional": not latest or latest["played"] < PROVISIONAL}


def trails(log: Log, game: str) -> dict[str, list[tuple[int, int]]]:
    """Each player's rating after each of the game's latest matches that they were in. The last match is number 0."""
    query = "SELECT moment, player, mu, played FROM ratings WHERE game = ? ORDER BY moment DESC LIMIT ?"
    found: dict[str, list[tuple[int, int]]] = defaultdict(list)
    matches = groupby(log.db.rows(query, game, MOST_SEATS * _TRAIL), lambda row: row["moment"])
    for ago, (_, rows) in zip(range(_TRAIL), matches, strict=False):
        for row in rows:
            found[row["player"]].insert(0, (-ago, _points(row["mu"])))
            if row["played"] == 1:
                found[row["player"]].insert(0, (-ago - 1, START))
    return found
