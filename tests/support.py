"""Helpers for tests of every part."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent
COMPANION = [sys.executable, "-m", "companion"]


def until(condition, seconds=60):
    """The first truthy result of `condition()`. The wait is long, for a busy machine, but ends as soon as it can."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.01)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    """The path of an installed program, or a skip."""
    places = [*map(str, ROOT.glob(".tools/*/bin")), os.environ["PATH"], "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(places)) or pytest.skip(f"{name} is not installed")


@dataclass
class Finished:
    """What a command left behind."""

    code: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


class Server:
    """The real command in a process of its own. It keeps its port when it is started again."""

    def __init__(self, arguments, output, **popen):
        self._arguments, self._output, self._popen = [str(word) for word in arguments], output, popen
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    @property
    def output(self):
        """All that it has printed."""
        return self._output.read_text(encoding="utf-8")

    def table(self):
        return self.http.get("/api/table").json()

    def start(self):
        command = [*COMPANION, *self._arguments, "--no-browser", "--port", str(self.port)]
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self._popen)
        until(self._answers, seconds=180)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return self.http.get("/api/table")
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Ctrl-C. Gives the exit status."""
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        return self.process.wait(60)

    def restart(self):
        self.kill()
        self.start()
