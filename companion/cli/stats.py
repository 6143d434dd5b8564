"""`companion stats`."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any

import typer

from companion.cli.output import Json, emit, tabulate, tell
from companion.files.unusable import Unusable, quoted

app = typer.Typer()

_BAR = 20
_RIVALRIES = 15


@app.command()
def stats(
    game: Annotated[str | None, typer.Option(metavar="ludo|bakugan", help="One game. Without it, both.")] = None,
    since: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Count from this day on.")] = None,
    as_json: Json = False,
) -> None:
    """Show who is best, who beats whom, and whether the die is fair."""
    from companion.files.folders import data_folder
    from companion.history.statistics import catch_up, statistics
    from companion.log import read_log
    from companion.rules.games import GAMES

    games = [game.strip().lower()] if game else list(GAMES)
    if games[0] not in GAMES:
        raise Unusable(f"--game must be {' or '.join(GAMES)}, not {quoted(game)}")
    start = since and _start_of(since)
    with read_log(data_folder(), catch_up) as log:
        reports = [statistics(log, one, start or None) for one in games]
    for report in reports:
        if as_json:
            emit(report)
        elif report["players"]:
            _chart(report)
    if not as_json and not any(report["players"] for report in reports):
        tell("There is nothing to count yet. Play a match with `companion serve`, or `companion import` a match file.")


def _start_of(day: str) -> str:
    from companion.files.matchfile import timestamp

    try:
        return timestamp(datetime.fromisoformat(day.strip()))
    except (ValueError, OverflowError, OSError):
        raise Unusable(f"--since must be a day like 2031-05-17, not {quoted(day)}") from None


def _bar(part: int, whole: int) -> str:
    filled = round(_BAR * part / whole) if whole else 0
    return "█" * filled + "·" * (_BAR - filled)


def _share(part: int, whole: int) -> str:
    return f"{_bar(part, whole)} {part / whole:4.0%}" if whole else ""


def _section(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    if rows := list(rows):
        tabulate(headings, rows)
        tell("")


def _rating(player: dict[str, Any]) -> str:
    return "" if player["rating"] is None else f"{player['rating']}{'?' * player['provisional']}"


def _chart(report: dict[str, Any]) -> None:
    players = report["players"]
    tell(f"{report['game'].upper()}. Matches with a result: {report['matches']}.")
    tell("")
    _section(
        ("Player", "Rating", "Played", "Won", ""),
        ((one["name"], _rating(one), one["played"], one["won"], _share(one["won"], one["played"])) for one in players),
    )
    _section(("Player", "Drawn"), ((one["name"], one["drawn"]) for one in players if "drawn" in one))
    _chart_rivalries(players)
    (_chart_ludo if report["game"] == "ludo" else _chart_bakugan)(report)


def _chart_rivalries(players: list[dict[str, Any]]) -> None:
    pairs = [
        (one["name"], other["ahead"], other["behind"], other["name"])
        for one in players
        for other in one["against"]
        if (other["ahead"], one["id"]) > (other["behind"], other["id"])
    ]
    pairs.sort(key=lambda pair: -pair[1] - pair[2])
    _section(
        ("Head to head", "", "", ""),
        ((one, f"{won} : {lost}", _bar(won, won + lost), other) for one, won, lost, other in pairs[:_RIVALRIES]),
    )


def _chart_ludo(report: dict[str, Any]) -> None:
    from companion.languages import say

    die, most = report["die"], max(one["captures"] for one in report["players"])
    _section(
        ("Player", "Captures", "", "Captured", "Fouls"),
        (
            (one["name"], one["captures"], _bar(one["captures"], most), one["captured"], one["fouls"])
            for one in report["players"]
        ),
    )
    _section(
        ("Learning to count", "Week of", "Moves", "Right", ""),
        (
            (one["name"], week["week"] or "unknown", week["moves"], week["right"], _share(week["right"], week["moves"]))
            for one in report["players"]
            for week in one.get("counting", ())
        ),
    )
    _section(("Die", "Rolls", ""), ((face, n, _bar(n, max(die["counts"]))) for face, n in enumerate(die["counts"], 1)))
    test = "" if die["p"] is None else f" (Chi-squared test of {die['rolls']} rolls: p = {die['p']:.3g}.)"
    verdict = say(f"stats.die.{die['verdict']}", die)
    tell(f"Is this die fair? {verdict}{test}")
    tell("")


def _chart_bakugan(report: dict[str, Any]) -> None:
    players = report["players"]
    _section(
        ("Player", "Rolls", "Hits", "", "Fouls"),
        ((one["name"], one["rolls"], one["hits"], _share(one["hits"], one["rolls"]), one["fouls"]) for one in players),
    )
    _section(
        ("Bakugan", "Player", "Won", "Lost", ""),
        (
            (_fighter(one), player["name"], one["won"], one["lost"], _share(one["won"], one["won"] + one["lost"]))
            for player in players
            for one in player["bakugan"]
        ),
    )


def _fighter(record: dict[str, Any]) -> str:
    parts = record["name"], record["attribute"], None if record["g"] is None else f"{record['g']} G"
    return ", ".join(filter(None, parts))
