"""Checks that no supported system has to build a dependency: `python -m tools.wheels`. It asks the package index.

pip, pipx and uv take the newest release even if they must compile it. So it is not enough that wheels exist: the
releases chosen freely must be those chosen among wheels alone.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "Windows x64": ("x86_64-pc-windows-msvc", None),
    "macOS 13 on Arm": ("aarch64-apple-darwin", "13.0"),
    "macOS 14 on Intel": ("x86_64-apple-darwin", "14.0"),
    "64-bit Raspberry Pi OS": ("aarch64-manylinux_2_36", None),
    "Linux x64": ("x86_64-manylinux_2_28", None),
}
"""uv's name for each, and the release of macOS. A later macOS takes the wheels of an earlier one."""


def resolved(system: str, python: str, *flags: str) -> set[str]:
    platform, macos = SYSTEMS[system]
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PROJECT), "--quiet", "--no-header", "--no-annotate"]
    command += ["--python", sys.executable, "--python-platform", platform, "--python-version", python, *flags]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    return set(subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout.split())


def main() -> int:
    failures = 0
    for system, python in product(SYSTEMS, PYTHONS):
        chosen = resolved(system, python)
        built = sorted(chosen - resolved(system, python, "--only-binary", ":all:"))
        print(f"{system}, Python {python}:", f"no wheel for {', '.join(built)}" if built else f"{len(chosen)} wheels")
        failures += bool(built)
    return failures


if __name__ == "__main__":
    sys.exit(main())
