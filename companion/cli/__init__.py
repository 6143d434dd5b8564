"""The `companion` command. Each module here imports what is heavy inside its commands, so that all start quickly."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from companion.cli.output import INTERRUPTED, UNUSABLE, warn
from companion.files import Unusable

COMMANDS = [
    "serve",
    "matches",
    "advice",
    "mat",
    "stats",
    "backup",
    "club",
    "camera",
    "collection",
    "printout",
    "doctor",
]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("table-companion"))
        raise typer.Exit


def _companion(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A referee and scorekeeper for Bakugan and ludo. Begin with: companion serve"""


def build() -> typer.Typer:
    app = typer.Typer(
        callback=_companion,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in COMMANDS:
        app.add_typer(import_module(f"{__name__}.{name}").app)
    return app


def _tell_of_rescues() -> None:
    from companion.files.folders import data_folder

    if any(data_folder().glob("damaged-*")):
        from companion.log.rescue import Rescue

        for rescue in Rescue.unread(data_folder()):
            warn(str(rescue))
            rescue.mark_read()


def run(arguments: list[str]) -> int:
    """The exit status of one call."""
    status = _run(arguments)
    _tell_of_rescues()
    return status


def _run(arguments: list[str]) -> int:
    try:
        status = build()(arguments or ["--help"], prog_name="companion", standalone_mode=False)
        sys.stdout.flush()
    except Unusable as error:
        warn(str(error))
        return UNUSABLE
    except typer.TyperException as error:
        warn(" ".join(error.format_message().split()))
        return UNUSABLE
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        warn(str(Unusable((error.strerror or str(error)).lower(), error.filename)))
        return UNUSABLE
    return status if isinstance(status, int) else 0


def main() -> None:
    # Windows would otherwise write a redirected match file in its code page, with CRLF.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    sys.exit(run(sys.argv[1:]))
