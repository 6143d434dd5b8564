"""`companion collection`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.cli.output import Json, emit, tabulate, tell, warn
from companion.files.unusable import blaming

app = typer.Typer(name="collection", help="Your Bakugan and gate cards.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A CSV or .xlsx file with headings such as name,attribute,g.")],
) -> None:
    """Add the pieces in a spreadsheet. If any row is wrong, none is added."""
    from companion.files.collection import parse_collection
    from companion.files.folders import data_folder
    from companion.files.text import read_short
    from companion.languages import say
    from companion.log import open_log

    with blaming(file):
        found = parse_collection(read_short(file))
    with open_log(data_folder(), snapshot=True) as log:
        added = sum(new for _, new in log.pieces.add([piece.record() for piece in found.pieces]))
    tell(f"Pieces: {added} added, {len(found.pieces) - added} already in the collection.")
    if found.ignored_columns:
        warn(say("collection.ignored", {"names": ", ".join(found.ignored_columns)}))
    if found.set_aside:
        warn(say("collection.set_aside", {"names": ", ".join(found.set_aside)}))


@app.command()
def export() -> None:
    """Print the pieces as CSV."""
    from companion.files.collection import dump_collection
    from companion.files.folders import data_folder
    from companion.log import read_log

    with read_log(data_folder()) as log:
        sys.stdout.write(dump_collection(log.pieces.all()))


@app.command("list")
def list_(as_json: Json = False) -> None:
    """List the pieces."""
    from companion.files.folders import data_folder
    from companion.log import read_log

    with read_log(data_folder()) as log:
        pieces = log.pieces.all()
    if as_json:
        for piece in pieces:
            emit(piece)
    else:
        rows = ((piece["kind"], piece["name"], piece["owner"] or "", _power(piece)) for piece in pieces)
        tabulate(("Kind", "Name", "Owner", "Power"), rows)


def _power(piece: dict[str, Any]) -> str:
    if piece["kind"] == "bakugan":
        return f"{piece['attribute']} {piece['g']} G"
    return ", ".join(f"{attribute} {amount:+}" for attribute, amount in piece["bonus"].items())
