"""The firmware's own main.py under the real MicroPython, with fake chips, on a pseudo-terminal."""

import base64
import json
import os
import shutil
import subprocess
import threading
from array import array
from pathlib import Path

import firmware
from companion.workshop.configs import settings_of
from firmware.config import standard
from tests.support import program, until

RIG = Path(__file__).parent / "rig"
FIRMWARE = Path(firmware.__file__).parent
HEAP_KB, RIG_KB = 192, 26
"""The rig shares the heap, so what it takes with the recommended mat's fake chips is added."""
KB_A_SENSOR = 2
"""For each further one: a fake chip is large, and 64-bit objects are twice a Pico's."""
SILENT = 1 << 29  # as in rig/world.py


def as_planned(config, first_address=0x0C):
    """Each chip's channel, address and turn on a mat that was built just as the manual says."""
    return [(channel, first_address + pins, 0) for channel, pins in map(config.planned, range(len(config.positions)))]


def _scan(readings):
    return "scan " + base64.b64encode(array("i", [SILENT if value is None else value for value in readings])).decode()


class Board:
    """Use it in a `with` block, and open `port`. `network` is the contents of network.json, and `routes` says
    how the chips really lie.

    Scans are played as fast as the firmware takes them, one turn of its loop each, so a host must say hello often.
    Between plays the field stays as it is, and the board's time passes at the real rate.
    """

    def __init__(self, folder, config, network=None, first_tick=0, grounded=(), routes=None):
        self.flash = Path(folder) / "flash"
        self.port = str(Path(folder) / "ttyACM0")
        self.said = []  # what the rig reported, as lists of words
        self._config = config
        self._heap = HEAP_KB + RIG_KB + KB_A_SENSOR * max(0, len(config.positions) - len(standard().positions))
        self._environment = {"FIRST_TICK": str(first_tick), "GROUNDED": " ".join(map(str, grounded))}
        self._process = self._terminal = self._last_scan = None
        self._marks = 0
        shutil.copytree(FIRMWARE, self.flash / "firmware", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(FIRMWARE / "main.py", self.flash)
        (self.flash / "mat.json").write_text(json.dumps(settings_of(config)))
        built = {"routes": routes or as_planned(config)} if not config.sensor.analogue else {}
        (self.flash / "built.json").write_text(json.dumps(settings_of(config) | built))
        if network:
            (self.flash / "network.json").write_text(json.dumps(network))
        (self.flash / "script").touch()

    def __enter__(self):
        self.plug()
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self):
        """Make the port appear, and power on."""
        import pty
        import tty

        self._terminal = pty.openpty()
        tty.setraw(self._terminal[1])
        os.set_blocking(self._terminal[0], False)  # like a Pico, drop what nobody reads
        Path(self.port).symlink_to(os.ttyname(self._terminal[1]))
        self._start()

    def unplug(self):
        """Cut the power, and make the port vanish."""
        if self._terminal:
            self._stop()
            Path(self.port).unlink()
            for end in self._terminal:
                os.close(end)
            self._terminal = None

    def reboot(self, scratch=0, orders=()):
        """Start afresh on the same port, with the field as it is. `scratch` is what a reset kept."""
        self._stop()
        self._start(scratch, orders)

    def play(self, scans):
        """Returns once the firmware has taken them all."""
        # A read that happened to fail in the last scan must not go on failing while the field is held.
        recent = zip(*(readings for _, readings in reversed(scans[-3:])), strict=True)
        read = ([value for value in values if value is not None] for values in recent)
        held = [sum(values) // len(values) if values else None for values in read]  # nor must one scan's noise
        self._last_scan = _scan(held) if scans else self._last_scan
        self.order(*(_scan(readings) for _, readings in scans[:-1]), *[self._last_scan] * bool(scans))

    def press(self):
        """Press the miss button, bounce and all."""
        pin, scan = self._config.pins["miss_button"][0], self._last_scan
        self.order(*[scan] * 8, *[f"ground {pin}", scan, f"release {pin}", scan] * 2, scan)

    def heap(self):
        """The firmware's bytes, after a collection."""
        self.order("heap")
        return int(self.last("heap")) - int(self.last("rig"))

    def order(self, *lines):
        """Add lines to the rig's script, and wait until they are done."""
        self._marks += 1
        self.write(*lines, f"mark {self._marks}")
        until(lambda: self._alive() and self.last("mark") == str(self._marks), seconds=120)

    def write(self, *lines):
        with (self.flash / "script").open("a") as script:
            script.write("".join(line + "\n" for line in lines))

    def last(self, word):
        return next((said[1] for said in reversed(self.said) if said[:1] == [word]), None)

    def _alive(self):
        if self._process.poll() is not None:
            self._listener.join()
        if not self._listener.is_alive() or self.last("reset"):
            raise AssertionError("the firmware stopped:\n" + "\n".join(" ".join(said) for said in self.said[-20:]))
        return True

    def _start(self, scratch=0, orders=()):
        start = (self.flash / "script").stat().st_size
        self.write(*orders, *[self._last_scan] * bool(self._last_scan))
        environment = {**self._environment, "MICROPYPATH": ".", "SCRIPT_FROM": str(start), "SCRATCH": str(scratch)}
        self._process = subprocess.Popen(
            [program("micropython"), "-X", f"heapsize={self._heap}K", RIG / "power_on.py"],
            cwd=self.flash,
            env=environment,
            stdin=self._terminal[0],
            stdout=self._terminal[0],
            stderr=subprocess.PIPE,
            text=True,
        )
        self.said = []
        self._listener = threading.Thread(target=self._listen, args=(self._process.stderr,), daemon=True)
        self._listener.start()

    def _listen(self, stream):
        with stream:
            for line in stream:
                self.said.append(line.split())

    def _stop(self):
        self._process.kill()
        self._process.wait()
        self._listener.join()
