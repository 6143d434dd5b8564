"""How long a game of ludo usually takes: the rolls that it needs, at the pace of this table."""

import math
from statistics import median

from companion.log import Log
from companion.rules.board import MOST_SEATS, PAWNS

USUAL_PACE = 8.0
"""Seconds for a roll and its move, until the log knows better. It is a guess."""

_LIKELY_PACES = (2, 40)
"""Outside these, a match was typed in afterwards or played by a script."""
_LINES_PER_ROLL = 1.7
_FEWEST_LINES = 30
_MATCHES = 9


def usual_rolls(steps: int, players: int, pawns: int) -> float:
    """`steps` lead to the goal. Fitted to simulated games: the more pawns meet, the more start again."""
    return 0.53 * math.pow(steps, 0.94) * math.pow(players, 0.78 + 0.6 * math.log(pawns)) * math.pow(pawns, 0.63)


def pace(log: Log) -> float:
    """Seconds for a roll and its move, in the latest matches."""
    query = """
        SELECT seconds * ? / lines AS pace FROM summaries CROSS JOIN matches ON number = match
        WHERE game = 'ludo' AND over AND NOT deleted AND lines >= ? AND pace BETWEEN ? AND ?
        ORDER BY moment DESC LIMIT ?
    """
    paces = [row["pace"] for row in log.db.rows(query, _LINES_PER_ROLL, _FEWEST_LINES, *_LIKELY_PACES, _MATCHES)]
    return float(median(paces or [USUAL_PACE]))


def usual_minutes(steps: int, seconds_per_roll: float) -> dict[int, list[int]]:
    """By the number of players, for one to four pawns."""
    return {
        players: [_rounded(usual_rolls(steps, players, pawns) * seconds_per_roll / 60) for pawns in range(1, PAWNS + 1)]
        for players in range(2, MOST_SEATS + 1)
    }


def _rounded(minutes: float) -> int:
    """No finer than the estimate is good."""
    return max(1, round(minutes)) if minutes < 20 else 5 * round(minutes / 5)
