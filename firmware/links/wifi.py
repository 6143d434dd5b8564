"""The link over Wi-Fi and MQTT. It never waits: joining, connecting and writing all go on between scans."""

import errno
import select
import socket

from firmware.config import Network
from firmware.drivers.clock import Clock
from firmware.links.mqtt import MqttError, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from network import WLAN

_JOIN_MS = 20_000
_RETRY_MS = 1000
_READ = 512  # bytes at a time
_CANNOT_JOIN = (
    "The mat cannot join the Wi-Fi network: check its name and password, and use 2.4 GHz. "
    "For channel 12 or 13, flash it with --country."
)
_NOT_YET = (errno.EAGAIN, errno.EINPROGRESS)


class WifiLink:
    def __init__(self, network: Network, wlan: "WLAN", clock: Clock) -> None:
        self.trouble = "Joining the Wi-Fi network."  # empty while the broker is reached
        self._network = network
        self._wlan = wlan
        self._clock = clock
        self._connection: _Connection | None = None
        self._join_ms = 0
        self._failures = 0  # attempts since it last joined
        # The radio joins only the kind of network that it is told of, so they are tried in turn.
        self._securities = [wlan.SEC_WPA_WPA2, wlan.SEC_WPA3] if network.wifi_password else [wlan.SEC_OPEN]
        self._connect_ms = 0
        wlan.active(True)
        wlan.config(pm=wlan.PM_NONE)  # power saving would delay a line by up to 0.2 s

    def send(self, line: bytes, leaf: str) -> None:
        connection = self._connection
        if connection and connection.session.online:
            connection.session.publish(leaf, line, retain=leaf == "state")
            try:
                connection.flush()
            except OSError as error:
                self._drop(error)

    def receive(self) -> list[bytes]:
        ms = self._clock.now()
        try:
            if not self._wlan.isconnected():
                self._join(ms)
            elif self._connection:
                commands = self._connection.pump(ms)
                if self._connection.session.online:
                    self.trouble = ""
                return commands
            elif ms >= self._connect_ms:
                self._failures = 0
                self._connection = _Connection(self._network, ms)
        except OSError as error:
            self._drop(error)
        return []

    def _join(self, ms: int) -> None:
        if self._connection:
            raise MqttError("The Wi-Fi network was lost.")
        if ms >= self._join_ms:
            if self._failures >= len(self._securities):
                self.trouble = _CANNOT_JOIN
            if self._failures:
                self._securities.reverse()
            self._failures += 1
            self._join_ms = ms + _JOIN_MS
            self._wlan.disconnect()
            self._wlan.connect(self._network.wifi, self._network.wifi_password, security=self._securities[0])  # type: ignore[call-arg]

    def _drop(self, error: OSError) -> None:
        self.trouble = str(error) if isinstance(error, MqttError) else "The broker cannot be reached."
        self._connect_ms = self._clock.now() + _RETRY_MS
        if self._connection:
            self._connection.close()
            self._connection = None


class _Connection:
    """A session on a non-blocking socket. Every failure is an OSError."""

    def __init__(self, network: Network, ms: int) -> None:
        self.session = Session(network, ms)
        address = socket.getaddrinfo(network.broker, network.port)[0][-1]  # numeric, so there is no look-up
        self._socket = socket.socket()
        self._socket.setblocking(False)
        if hasattr(socket, "TCP_NODELAY"):  # or a landing may wait for the last heartbeat to be acknowledged
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._poll = select.poll()
        self._poll.register(self._socket, select.POLLIN | select.POLLOUT)
        try:
            self._socket.connect(address)
        except OSError as error:
            if error.errno not in _NOT_YET:
                self.close()
                raise

    def pump(self, ms: int) -> list[bytes]:
        data = b""
        if self._ready() & select.POLLIN:
            data = self._socket.recv(_READ)
            if not data:
                raise MqttError("The broker closed the connection.")
        commands = self.session.feed(data, ms)
        self.flush()
        return commands

    def flush(self) -> None:
        if self.session.outgoing and self._ready() & select.POLLOUT:
            written = self._socket.write(self.session.outgoing)  # None if there is no room after all
            self.session.outgoing = self.session.outgoing[written or 0 :]

    def close(self) -> None:
        self._socket.close()

    def _ready(self) -> int:
        events = self._poll.poll(0)
        flags: int = events[0][1] if events else 0
        if flags & (select.POLLERR | select.POLLHUP) and not flags & select.POLLIN:
            raise OSError(errno.ECONNRESET)
        return flags
