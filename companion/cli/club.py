"""`companion club`."""

from typing import Annotated

import typer

from companion.cli.output import warn
from companion.cli.serve import Lan, NoBrowser, Port, open_room

app = typer.Typer()


@app.command()
def club(
    broker: Annotated[
        str | None, typer.Option(metavar="mqtt://…", help="The tables' broker. Without it, the one in the settings.")
    ] = None,
    port: Port = 8750,
    no_browser: NoBrowser = False,
    lan: Lan = False,
) -> None:
    """Host a club night: show every table live with the standings, and collect the finished matches."""
    from companion.files.folders import data_folder
    from companion.settings import Settings

    settings = Settings.load_or_default(data_folder())[0]
    if not (address := broker or settings.club or settings.broker):
        warn("No broker is set, so the standings are those of the log alone. To see the tables, give --broker.")
    open_room(None, port, not no_browser, page="/#/club", lan=lan, club=address, mat="off", camera="off")
