"""Copies the firmware and its settings to a Pico, through mpremote."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import firmware
from companion.files import Unusable
from companion.links.mat_wires import AUTO, find_picos
from companion.links.mqtt import Broker
from companion.workshop.configs import config_from, settings_of
from firmware.config import FORMAT, RECOMMENDED, Config, ConfigError, Network, standard

LONGEST = 180
"""Seconds."""

_LEFT_BEHIND = shutil.ignore_patterns("__pycache__", "mat*.json", "*.ini", "main.py")
_PRINT_CONFIG = "import os\nif 'mat.json' in os.listdir(): print(open('mat.json').read())"
_REMOVE_MODULES = """
import os
if 'firmware' in os.listdir():
 for name in os.listdir('firmware'):
  if name.endswith('.py'): os.remove('firmware/' + name)
"""

# mpremote's own messages may quote the bytes that it was sending, so they are never shown.
_CAUSES = {
    "failed to access": "the port cannot be opened; stop `companion serve` or any other program that uses it",
    "raw repl": "MicroPython does not answer; install it on the Pico first, as hardware.md says",
    "No space": "the Pico's flash is full",
}


def network_settings(wifi: str, wifi_password: str, broker: Broker, country: str | None = None) -> dict[str, Any]:
    if broker.tls:
        raise Unusable("the mat cannot use TLS; give it an mqtt:// address on your own network")
    settings = {
        "format": FORMAT,
        "wifi": wifi,
        "wifi_password": wifi_password,
        "broker": broker.host,
        "port": broker.port,
        "user": broker.user or "",
        "password": broker.password or "",
        "name": broker.path or "mat",
    } | ({"country": country} if country else {})
    try:
        Network(settings)
    except ConfigError as error:
        raise Unusable(str(error)) from None
    return settings


def choose_port(wanted: str) -> str:
    if "://" in wanted:
        raise Unusable("a mat is flashed over USB: give --mat a serial port, or leave it out")
    ports = find_picos() if wanted == AUTO else [wanted]
    if not ports:
        raise Unusable("no Pico with MicroPython is plugged in; hardware.md says how to install it")
    if len(ports) > 1:
        raise Unusable(f"several Picos are plugged in; choose one with --mat: {', '.join(ports)}")
    return ports[0]


def resized(port: str, slots: int) -> Config:
    """The mat that is on the Pico, with that many slots in the standard places. A new one is the recommended build."""
    saved = _mpremote([["exec", _PRINT_CONFIG]], Path.cwd(), port)
    try:
        old = Config(json.loads(saved))
    except ValueError:
        return standard(slots)
    usual = settings_of(standard(slots, old.sensor.name if old.sensor.analogue else RECOMMENDED))
    return config_from(usual if old.sensor.analogue else settings_of(old) | {"slots": usual["slots"]})


def flash(port: str, config: Config | None, network: dict[str, Any] | None, forget_network: bool = False) -> None:
    """Settings that are not given stay as they are on the Pico, and a new one gets the standard mat's."""
    with TemporaryDirectory() as name:  # only its owner can look inside
        folder, source = Path(name), Path(firmware.__file__).parent
        shutil.copytree(source, folder / "firmware", ignore=_LEFT_BEHIND)
        shutil.copy(source / "main.py", folder)
        files = {"mat.json": config and settings_of(config), "network.json": network}
        for file, settings in files.items():
            if settings:
                (folder / file).write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
        finish = [
            "if 'mat.json' not in os.listdir():",
            f" with open('mat.json', 'w') as file: file.write({json.dumps(settings_of(standard()))!r})",
            f"if {forget_network} and 'network.json' in os.listdir(): os.remove('network.json')",
        ]
        packages = sorted(module.parent for module in folder.rglob("__init__.py"))
        steps = [
            ["exec", _REMOVE_MODULES],  # an earlier version's could hide a package of the same name
            *(step for package in packages for step in _copying(package, folder)),
            *(["cp", file, f":{file}"] for file in (*files, "main.py") if (folder / file).exists()),
            ["exec", "\n".join(finish)],
            ["reset"],
        ]
        _mpremote(steps, folder, port)


def _copying(package: Path, folder: Path) -> list[list[str]]:
    name = package.relative_to(folder).as_posix()
    files = [f"{name}/{file.name}" for file in package.iterdir() if file.is_file()]
    return [["exec", f"try: os.mkdir({name!r})\nexcept OSError: pass"], ["cp", *files, f":{name}/"]]


def _mpremote(steps: list[list[str]], folder: Path, port: str) -> bytes:
    arguments = [word for step in (["connect", f"port:{port}", "resume"], *steps) for word in (*step, "+")]
    command = [sys.executable, "-P", "-m", "mpremote", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=LONGEST, check=False)
    except subprocess.TimeoutExpired:
        raise Unusable("the Pico stopped answering; plug it in again and try once more", port) from None
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")
        causes = (cause for sign, cause in _CAUSES.items() if sign in output)
        raise Unusable(next(causes, "the copy failed; plug the Pico in again and try once more"), port)
    return done.stdout
