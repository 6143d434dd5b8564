"""The launcher for macOS and Linux, on a machine with no Python. Its downloads are stood in for."""

import hashlib
import os
import re
import shutil
import subprocess
import tarfile

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell")

TOOLS = "cat chmod cmp cp cut dirname getconf grep gzip mkdir mv sha256sum shasum sw_vers tar uname"
UV = """#!/bin/sh
echo "uv $*"
mkdir -p .venv/bin && printf '#!/bin/sh\\necho "python $*"' > .venv/bin/python && chmod +x .venv/bin/python
"""


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def launch(tmp_path):
    project, path, archive = tmp_path / "мої ігри (1)", tmp_path / "bin", tmp_path / "uv.tar.gz"
    shutil.copytree(ROOT / "launchers", project / "launchers")
    shutil.copy(ROOT / "pyproject.toml", project)
    path.mkdir()
    for tool in filter(shutil.which, TOOLS.split()):
        (path / tool).symlink_to(shutil.which(tool))
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(script(tmp_path / "uv", UV), "uv-release/uv")

    def launch(*, online=True, genuine=True):
        download = f'while [ "$1" != --output ]; do shift; done; cp "{archive}" "$2"'
        script(path / "curl", f"#!/bin/sh\n{download if online else 'echo Could not resolve host; exit 6'}\n")
        if genuine:
            pins, checksum = project / "launchers" / "uv.txt", hashlib.sha256(archive.read_bytes()).hexdigest()
            pins.write_text(re.sub("[0-9a-f]{64}", checksum, pins.read_text()))
        command = [project / "launchers" / "Table Companion.command", "--lan"]
        done = subprocess.run(command, env={"PATH": str(path)}, input="\n", capture_output=True, text=True)
        return done.returncode, done.stdout

    return launch


def test_it_installs_once_and_then_starts_offline(launch):
    code, said = launch()
    assert (code, "uv venv --clear --managed-python" in said, "uv pip install" in said) == (0, True, True)
    assert launch(online=False) == (0, "python -m companion serve --lan\n")


def test_a_download_that_is_not_the_pinned_one_is_never_run(launch):
    code, said = launch(genuine=False)
    assert (code, "not the uv that was expected" in said, "uv venv" in said) == (1, True, False)


def test_a_failure_shows_its_cause_and_the_next_try_starts_afresh(launch):
    code, said = launch(online=False)
    assert (code, "Could not resolve host" in said) == (1, True)
    assert launch()[0] == 0
