"""A game's standings, and all that is counted for each player."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from companion.advice.seats import is_computer
from companion.files.jsonl import dump
from companion.history import dice, ratings
from companion.log import Log
from companion.log.lineups import as_collected
from companion.rules import Bakugan
from companion.rules.games import GAMES

Counts = Counter[tuple[str, str]]

_COUNTED = {
    "ludo": ("played", "won", "fouls", "captures", "captured"),
    "bakugan": ("played", "won", "fouls", "rolls", "hits", "battles_won", "battles_lost"),
}


def catch_up(log: Log) -> None:
    """Does now what the next look at the statistics would wait for."""
    log.count_the_rest()
    for game in GAMES:
        ratings.catch_up(log, game)


def statistics(log: Log, game: str, since: str | None = None) -> dict[str, Any]:
    """The best player is first. `since` narrows the counts, and then wins decide; a rating is always of all time."""
    catch_up(log)
    with log.db.reading():
        names = {player["id"]: player["name"] for player in log.players.all()}
        counts, trails = _counts(log, game, since), ratings.trails(log, game)
        records = _battle_records(log, counts) if game == "bakugan" else {}
        players = [
            {
                "id": player,
                "name": names[player],
                **ratings.rating(log, game, player),
                **{what: own[what, ""] for what in _COUNTED[game]},
                **_if_any("drawn", own["drawn", ""]),
                **_if_any("counting", _counting(own)),
                **({"die": _die([own])} if game == "ludo" else {"bakugan": records[player]}),
                "against": [
                    {**one, "name": names[one["id"]]} for one in _head_to_head(own) if not is_computer(one["id"])
                ],
                "trail": trails.get(player, []),
            }
            for player, own in counts.items()
            if not is_computer(player)
        ]
    players.sort(key=_by_wins if since else _by_rating)
    return {
        "game": game,
        "since": since,
        "matches": sum(own["won", ""] + own["draws", ""] for own in counts.values()),
        "players": players,
        **({"die": _die(counts.values())} if game == "ludo" else {}),
    }


def _if_any(name: str, value: object) -> dict[str, Any]:
    return {name: value} if value else {}


def _counting(own: Counts) -> list[dict[str, Any]]:
    weeks = sorted(week for what, week in own if what == "counted")
    return [
        {"week": week or None, "moves": own["counted", week], "right": own["counted_right", week]} for week in weeks
    ]


def _by_rating(player: dict[str, Any]) -> tuple[object, ...]:
    return player["provisional"], -(player["rating"] or 0), -player["won"], player["id"]


def _by_wins(player: dict[str, Any]) -> tuple[object, ...]:
    return -player["won"], -player.get("drawn", 0), not player["played"], player["played"], *_by_rating(player)


def _amounts(log: Log, game: str, since: str | None) -> Iterable[Any]:
    if since is None:
        return log.db.rows("SELECT player, what, about, amount FROM totals WHERE game = ? AND amount > 0", game)
    query = "SELECT tally FROM summaries WHERE game = ? AND moment >= ? AND tally IS NOT NULL"
    return (amount for (tally,) in log.db.rows(query, game, since) for amount in log.db.decoded(tally))


def _counts(log: Log, game: str, since: str | None) -> dict[str, Counts]:
    """The totals are kept by the player as seated, so that merging and separating players leaves them alone."""
    merged = {row["id"]: row["merged_into"] for row in log.db.rows("SELECT * FROM players WHERE merged_into NOT NULL")}
    counts: dict[str, Counts] = defaultdict(Counter)
    for seated, what, about, amount in _amounts(log, game, since):
        player = merged.get(seated, seated)
        if what == "ahead":
            other = merged.get(about, about)
            counts[player]["ahead", other] += amount
            counts[other]["behind", player] += amount
        elif what == "level":
            counts[player]["level", merged.get(about, about)] += amount
        else:
            counts[player][what, about] += amount
    return counts


def _die(counts: Iterable[Counts]) -> dict[str, Any]:
    counts = list(counts)
    return dice.judge([sum(own["face", str(face)] for own in counts) for face in dice.FACES])


def _head_to_head(own: Counts) -> list[dict[str, Any]]:
    others = sorted({other for what, other in own if what in ("ahead", "behind", "level")})
    scores = [(own["ahead", other], own["behind", other], other) for other in others]
    scores.sort(key=lambda score: -score[0] - score[1])
    return [
        {"id": other, "ahead": ahead, "behind": behind, **_if_any("level", own["level", other])}
        for ahead, behind, other in scores
    ]


def _battle_records(log: Log, counts: dict[str, Counts]) -> dict[str, list[dict[str, Any]]]:
    """By player. A Bakugan that has been corrected in the collection keeps its battles."""
    today = as_collected(log)

    def records(player: str, own: Counts) -> list[dict[str, Any]]:
        battles: dict[Bakugan, Counter[str]] = defaultdict(Counter)
        for (what, about), amount in own.items():
            if what in ("battles_won", "battles_lost") and about:
                name, attribute, g, *piece = log.db.decoded(about)
                battles[today(Bakugan(name, attribute, g), next(iter(piece), None), player)][what] += amount
        ranked = sorted(battles.items(), key=lambda one: (-one[1]["battles_won"], one[1]["battles_lost"], dump(one[0])))
        return [{**one._asdict(), "won": its["battles_won"], "lost": its["battles_lost"]} for one, its in ranked]

    return {player: records(player, own) for player, own in counts.items()}
