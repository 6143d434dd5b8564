"""`companion backup` and `companion restore`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.output import Json, emit, tell, warn
from companion.files import Unusable

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new zip file, or a folder to put one in.")] = Path(),
    as_json: Json = False,
) -> None:
    """Save everything in one file: matches, players, the collection, boards and settings."""
    from companion.files.folders import data_folder
    from companion.history.backup import back_up, file_name, is_backup

    if file.is_dir():
        file /= file_name()
    elif file.exists() and not is_backup(file):
        raise Unusable("this file is there already and is not a backup; choose another name", file)
    matches = back_up(data_folder(), file)
    if as_json:
        emit({"file": str(file), "matches": matches})
    else:
        tell(f"Everything is saved in {file}. Matches: {matches}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `companion backup` made.")], as_json: Json = False
) -> None:
    """Go back to a backup. What is here now is backed up first."""
    from companion.files.folders import data_folder
    from companion.history import backup
    from companion.languages import say

    matches, before, settings_fault = backup.restore(data_folder(), file)
    if settings_fault:
        warn(say("history.restore_backup.no_settings", settings_fault.params()))
    if as_json:
        emit({"matches": matches, "before": before and str(before)})
    else:
        tell(f"Restored. Matches: {matches}." + (f" What was here before is kept in {before}." if before else ""))
