"""Commands on match files and the log."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.output import REFUSED, Json, emit, tabulate, tell, warn

if TYPE_CHECKING:
    from companion.rules import Match

app = typer.Typer()


def _commentary(match: "Match") -> str:
    from companion.languages import say

    if refusal := match.refusal:
        return f"Refused by rule {refusal.rule}: {say(refusal.code, refusal.params)}"
    if not match.length:
        return f"{match.game.capitalize()}, {match.header['rules']} rules: {', '.join(match.state.names)}."
    return " ".join(say(event.code, event.params) for event in match.events or [match.prompt])


@app.command()
def referee(
    file: Annotated[Path, typer.Argument(help="A match file, or - for standard input.")], as_json: Json = False
) -> None:
    """Rule on every line of a match file. Nothing is stored."""
    from companion.files.matchfile import rule_on, ruling

    refused = False
    for match in rule_on(file):
        refused |= match.refusal is not None
        if as_json:
            emit(ruling(match, match.refusal))
        else:
            tell(_commentary(match))
    if refused:
        raise typer.Exit(REFUSED)


@app.command("import")
def import_(files: Annotated[list[Path], typer.Argument(help="Match files.")], as_json: Json = False) -> None:
    """Add matches to the log. If anything is wrong with any file, nothing is stored."""
    from companion.files.folders import data_folder
    from companion.files.matchfile import RefusedLine
    from companion.history.transfer import import_files
    from companion.log import open_log

    try:
        with open_log(data_folder(), snapshot=True) as log:
            changes = import_files(log, files)
    except RefusedLine as error:
        warn(str(error))
        raise typer.Exit(REFUSED) from None
    if as_json:
        for change in changes:
            emit(change)
    else:
        count = Counter(change["change"] for change in changes)
        extended = count["extended"] + count["replaced"]
        tell(f"Matches: {count['added']} added, {extended} extended, {count['known']} already in the log.")


@app.command()
def export(
    match_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One match. Without it, all.")] = None,
    format: Annotated[str, typer.Option(metavar="jsonl|csv|bgstats")] = "jsonl",
) -> None:
    """Print matches from the log."""
    from contextlib import closing

    from companion.files.folders import data_folder
    from companion.history.transfer import format_named
    from companion.log import read_log

    kind = format_named(format)
    with read_log(data_folder(), kind.catch_up) as log, closing(kind.write(log, match_id)) as pieces:
        sys.stdout.writelines(pieces)


@app.command()
def matches(as_json: Json = False) -> None:
    """List the matches in the log, last played first."""
    from companion.files.folders import data_folder
    from companion.log import read_log

    with read_log(data_folder()) as log:
        listed = [{name: value for name, value in one.items() if name != "header"} for one in log.recent()]
    if as_json:
        for one in listed:
            emit(one)
    elif listed:
        tabulate(("Id", "Started (UTC)", "Game", "Players", "Result"), map(_row, listed))
    else:
        tell("The log is empty. Play a match with `companion serve`, or `companion import` a match file.")


def _row(one: dict[str, Any]) -> tuple[str, ...]:
    unwon = "drawn" if "ranks" in one else "abandoned" if one["over"] else "unfinished"
    result = unwon if one["winner"] is None else f"{one['players'][one['winner']]} won"
    result += " (today's rules refuse a line)" if one["disputed"] else ""
    return (
        one["id"],
        (one["started"] or "unknown")[:16].replace("T", " "),
        one["game"],
        ", ".join(one["players"]),
        result,
    )
