"""The real command in a process of its own that can be killed, without the second that Python takes to start."""

import multiprocessing
import os
import sys
from pathlib import Path

from companion.cli import run


def forked(arguments: list[str], output: Path) -> multiprocessing.Process:
    """It shares only imported code with this process, which must have no log open. `output` gets all that it prints."""

    def command() -> None:
        with output.open("ab") as file:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(file.fileno(), stream.fileno())
        sys.exit(run(arguments))

    sys.stdout.flush()
    process = multiprocessing.get_context("fork").Process(target=command)
    process.start()
    return process
