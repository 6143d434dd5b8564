"""Results as a `.bgsplay` file for the app Board Game Stats, which knows a play, player or game again by its UUID."""

import json
import uuid
from collections.abc import Generator
from contextlib import suppress
from datetime import datetime
from typing import Any

from companion.history.search import chosen, described
from companion.languages import say
from companion.log import Log

_NAMESPACE = uuid.UUID("6f0d3c1e-5b7a-4c58-9a34-1d8e2b7c90f5")
_UNDATED = "1970-01-01T12:00:00Z"
"""The app wants a date for every play."""
_SCORING = {"bggId": 0, "cooperative": False, "highestWins": True, "noPoints": False, "usesTeams": False}


def export(log: Log, match_id: str | None = None) -> Generator[str, None, None]:
    """All that have ended, or the one that is asked for."""
    with log.db.reading():
        matches = [described(log, row) for row in chosen(log, match_id) if row["over"] or match_id]
    # Dated by the latest play and not by the clock, so that the same log gives the same file.
    changed = _local(matches[-1]["started"] if matches else None)
    names = {player["id"]: player["name"] for match in matches for player in match["players"]}
    players = {player: number for number, player in enumerate(names, 1)}
    games = {game: number for number, game in enumerate(sorted({match["game"] for match in matches}), 1)}

    def entry(kind: str, key: str, number: int, name: str) -> dict[str, Any]:
        return {"uuid": _uuid(kind, key), "id": number, "name": name, "modificationDate": changed}

    content = {
        "about": "Plays from Table Companion. Open this file with Board Game Stats.",
        "players": [{**entry("player", one, players[one], names[one]), "isAnonymous": False} for one in players],
        "locations": [entry("location", "table", 1, "Table Companion")],
        "games": [{**entry("game", game, games[game], say(f"game.{game}", {})), **_SCORING} for game in games],
        "plays": [_play(match, games[match["game"]], players) for match in matches],
        "userInfo": {"meRefId": 1},
    }
    yield json.dumps(content, ensure_ascii=False, indent=1) + "\n"


def _uuid(kind: str, key: str) -> str:
    return str(uuid.uuid5(_NAMESPACE, f"{kind} {key}"))


def _local(started: str | None) -> str:
    """The file has no time zones, and the app shows its times as they stand."""
    moment = datetime.fromisoformat(started or _UNDATED)
    with suppress(OverflowError, OSError, ValueError):  # the system knows no zone for a year long ago
        moment = moment.astimezone()
    return moment.replace(tzinfo=None).isoformat(" ")


def _play(match: dict[str, Any], game: int, players: dict[str, int]) -> dict[str, Any]:
    when = _local(match["started"])
    return {
        "uuid": _uuid("play", match["id"]),
        **dict.fromkeys(("playDate", "entryDate", "modificationDate"), when),
        "gameRefId": game,
        "locationRefId": 1,
        "board": ", ".join(filter(None, (match["rules"], match["board"]))),
        "durationMin": max(0, round((match["seconds"] or 0) / 60)),
        "ignored": match["players"][0]["place"] is None,
        "manualWinner": True,
        "usesTeams": False,
        "rounds": 0,
        "scoringSetting": 0,
        "expansionPlays": [],
        "playerScores": [
            {
                "playerRefId": players[player["id"]],
                "score": "" if player["score"] is None else str(player["score"]),
                "winner": player["place"] == 1,
                "rank": player["place"] or 0,
                "role": player["colour"] or "",
                "seatOrder": turn + 1,
                "startPlayer": turn == 0,
                "newPlayer": False,
            }
            for turn, player in enumerate(match["players"])
        ],
    }
