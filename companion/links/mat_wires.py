"""The two ways to a mat, USB serial and MQTT. Each carries whole lines, mends itself, and never raises."""

import errno
import time
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import Any, NamedTuple, Protocol

import serial
from serial.tools.list_ports import comports

from companion.files import Cause
from companion.links.mqtt import BadAddressError, Broker, Connection, Message, Status
from firmware.protocol import Lines, topic

PICO = (0x2E8A, 0x0005)
"""The USB id of a Raspberry Pi Pico that runs MicroPython."""
AUTO = "auto"
REOPEN = 0.5
"""Seconds between attempts to open a port."""
MUTE = 3.0
"""Seconds after which a port that no mat answers on is given up for the next."""


class Trouble(NamedTuple):
    code: str
    params: Mapping[str, Any] = {}


class Wire(Protocol):
    @property
    def trouble(self) -> Trouble | None:
        """Why no line can come, if that is known."""

    def read(self, seconds: float) -> list[bytes]:
        """The lines that have come. It waits this long at most, and only if there are none."""

    def write(self, line: bytes) -> None:
        """The line may be lost."""

    def close(self) -> None: ...


def find_picos() -> list[str]:
    return sorted(port.device for port in comports() if (port.vid, port.pid) == PICO)


def parse_broker(address: str) -> Broker | None:
    """None for a serial port. Raises `BadAddressError`."""
    if "://" not in address and "@" not in address:
        return None
    broker = Broker.parse(address)
    if "/" in broker.path:
        raise BadAddressError(Cause("cause.broker_mat_name"))
    return broker


def open_wire(address: str) -> Wire:
    """`address` is `auto`, a serial port, or a broker with the mat's name for its path."""
    broker = parse_broker(address)
    return MqttWire(broker) if broker else SerialWire(address)


class SerialWire:
    def __init__(self, port: str) -> None:
        self.trouble: Trouble | None = None
        self._wanted = port
        self._port: serial.Serial | None = None
        self._lines = Lines()
        self._attempts = 0
        self._next_attempt = self._heard = 0.0

    def read(self, seconds: float) -> list[bytes]:
        if self._port is None and time.monotonic() >= self._next_attempt:
            self._open(seconds)
        if self._port is None:
            time.sleep(seconds)
            return []
        try:
            # Asked for more than has come, pyserial would sit out its whole timeout.
            data = self._port.read(1)
            data += self._port.read(self._port.in_waiting)
        except OSError:
            self.close()  # or the port would come back under another name
            return []
        lines = self._lines.feed(data)
        if any(line.startswith(b"MAT") for line in lines):
            self._heard, self.trouble = time.monotonic(), None
        elif time.monotonic() - self._heard > MUTE:
            self.trouble = Trouble("mat.link.mute", {"port": self._port.port})
            self.close()
        return lines

    def write(self, line: bytes) -> None:
        if self._port:
            with suppress(OSError):
                self._port.write(line)

    def close(self) -> None:
        if self._port:
            with suppress(OSError):
                self._port.close()
        self._port, self._next_attempt = None, time.monotonic() + REOPEN

    def _open(self, timeout: float) -> None:
        self._next_attempt = time.monotonic() + REOPEN
        names = find_picos() if self._wanted == AUTO else [self._wanted]
        if not names:
            self.trouble = Trouble("mat.link.absent")
            return
        name, self._attempts = names[self._attempts % len(names)], self._attempts + 1
        try:
            # Two readers would each get half of the lines. pyserial raises DTR, without which a Pico keeps silent.
            self._port = serial.Serial(name, 115_200, timeout=timeout, write_timeout=0.2, exclusive=True)
        except Exception as error:  # pyserial lets termios.error through, which is no OSError
            self.trouble = Trouble(_why_not_open(error), {"port": name})
        else:
            self._lines, self._heard = Lines(), time.monotonic()


def _why_not_open(error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):  # the latter is how Windows says it
        return "mat.link.port_busy"
    return "mat.link.port_forbidden" if number == errno.EACCES else "mat.link.no_port"


class MqttWire:
    def __init__(self, broker: Broker) -> None:
        self._broker, self._name = broker, broker.path or "mat"
        self._inbox: Queue[bytes] = Queue(1000)
        topics = [topic(self._name, "state"), topic(self._name, "raw")]
        self._connection = Connection(broker, topics=topics, on_message=self._receive)
        self._connection.open()

    @property
    def trouble(self) -> Trouble | None:
        codes = {
            Status.UNREACHABLE: "mat.link.broker_unreachable",
            Status.REFUSED: "mat.link.broker_refused",
            Status.UNTRUSTED: "mat.link.broker_untrusted",
        }
        status = self._connection.status
        return Trouble(codes[status], {"host": self._broker.host}) if status in codes else None

    def read(self, seconds: float) -> list[bytes]:
        try:
            return [self._inbox.get(timeout=seconds)]
        except Empty:
            return []

    def write(self, line: bytes) -> None:
        self._connection.publish(Message(topic(self._name, "command"), line))

    def close(self) -> None:
        self._connection.close()

    def _receive(self, message: Message) -> None:
        if not message.retain:  # a stored state may be days old, and a living mat soon sends a new one
            with suppress(Full):
                self._inbox.put_nowait(message.payload)
