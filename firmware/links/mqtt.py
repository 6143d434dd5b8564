"""The part of MQTT 3.1.1 that the mat needs, without I/O: QoS 0, a will, one subscription and pings.

Section numbers are those of the OASIS standard.
"""

from firmware.config import Network
from firmware.protocol import MAX_COMMAND, topic

KEEPALIVE_S = 6
_PING_MS = 1000 * KEEPALIVE_S // 2
_LEVEL = 4  # of the protocol: 3.1.1
_SILENCE_MS = 10_000  # the broker answers every ping, so this much silence is a dead connection
# The Pico's TCP stack has about 8 kB, and once that is full a write waits for up to 10 s, however it was asked.
# So little is left unconfirmed: a broker that answers a ping has read all that came before it.
WINDOW = 2560  # bytes
_SCANS_WINDOW = WINDOW * 3 // 4  # which leaves room for a state
_CONFIRM = WINDOW // 4
_LONGEST = MAX_COMMAND + 64  # a longer packet cannot be a command, and is skipped without being stored

_CONNECT, _CONNACK, _PUBLISH, _SUBSCRIBE, _SUBACK, _PINGREQ, _PINGRESP = 0x10, 0x20, 0x30, 0x82, 0x90, 0xC0, 0xD0
_RETAIN = 0x01
_DIGIT_BITS, _DIGIT, _MORE = 7, 0x7F, 0x80  # 2.2.3: a length goes seven bits at a time, lowest first
_LONGEST_HEADER = 5
_CLEAN_SESSION, _WILL, _WILL_RETAIN, _PASSWORD, _USER = 0x02, 0x04, 0x20, 0x40, 0x80
_REFUSALS = {4: "The broker refused the user or password.", 5: "The broker refused the user or password."}


class MqttError(OSError):
    """The connection is of no more use. The message is a sentence for the builder."""


class Session:
    """One connection to a broker. Its owner writes `outgoing` to the socket and removes what was written."""

    def __init__(self, network: Network, ms: int) -> None:
        self.online = False
        self._name = network.name
        self._incoming = b""
        self._skip = 0
        self._heard_ms = self._pinged_ms = ms
        self._unpinged = 0  # bytes since the last ping
        self._pings: list[int] = []  # the bytes before each that is unanswered
        flags = _CLEAN_SESSION | _WILL | _WILL_RETAIN
        payload = _text("tcmat-" + network.name) + _text(topic(network.name, "status")) + _text("offline")
        if network.user:
            flags |= _USER
            payload += _text(network.user)
        if network.password:
            flags |= _PASSWORD
            payload += _text(network.password)
        self.outgoing = _packet(_CONNECT, _text("MQTT") + bytes((_LEVEL, flags, 0, KEEPALIVE_S)) + payload)

    def publish(self, leaf: str, payload: bytes, retain: bool) -> None:
        """Drops it if the broker is behind, and a scan sooner than a state. The next heartbeat makes up for that."""
        unconfirmed = self._unpinged + sum(self._pings)
        if self._pings and unconfirmed + len(payload) > (WINDOW if retain else _SCANS_WINDOW):
            return
        packet = _packet(_PUBLISH | (_RETAIN if retain else 0), _text(topic(self._name, leaf)) + payload)
        self.outgoing += packet
        self._unpinged += len(packet)
        if self._unpinged >= _CONFIRM:
            self._ping()

    def _ping(self) -> None:
        self.outgoing += _packet(_PINGREQ, b"")
        self._pings.append(self._unpinged)
        self._unpinged = 0

    def feed(self, data: bytes, ms: int) -> list[bytes]:
        """Take what the socket gave, be it nothing, and return the commands in it. Raises only MqttError."""
        if data:
            self._heard_ms = ms
        elif ms - self._heard_ms > _SILENCE_MS:
            raise MqttError("The broker does not answer.")
        if self.online and ms - self._pinged_ms >= _PING_MS:
            self._pinged_ms = ms
            self._ping()
        skipped = min(self._skip, len(data))
        self._skip -= skipped
        self._incoming += data[skipped:]
        commands: list[bytes] = []
        while True:
            start, length = _measure(self._incoming)
            end = start + length
            if not start or (end > len(self._incoming) and length <= _LONGEST):
                return commands
            if length <= _LONGEST:
                self._take(self._incoming[0], self._incoming[start:end], commands)
            elif not self.online:
                raise MqttError("What answers at the broker's address does not speak MQTT.")
            self._skip = max(0, end - len(self._incoming))
            self._incoming = self._incoming[end:]

    def _take(self, kind: int, body: bytes, commands: list[bytes]) -> None:
        if kind == _CONNACK and len(body) == 2 and not self.online:
            if body[1]:
                raise MqttError(_REFUSALS.get(body[1], "The broker refused the connection."))
            self.online = True
            self.outgoing += _packet(_SUBSCRIBE, b"\x00\x01" + _text(topic(self._name, "command")) + b"\x00")
            self.publish("status", b"online", retain=True)  # taking over from an old connection has fired its will
        elif not self.online:  # 3.2: CONNACK comes first
            raise MqttError("What answers at the broker's address does not speak MQTT.")
        elif kind == _PUBLISH:
            heading = _text(topic(self._name, "command"))
            if body.startswith(heading):
                commands.append(body[len(heading) :])
        elif kind == _PINGRESP:
            self._pings = self._pings[1:]
        elif kind == _SUBACK and body[2:] != b"\x00":
            raise MqttError("The broker does not let the mat subscribe to its commands.")
        elif kind not in (_SUBACK, _PUBLISH | _RETAIN):  # a retained command is an old one
            raise MqttError("The broker sent something unexpected.")


def _text(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(2, "big") + data


def _packet(kind: int, body: bytes) -> bytes:
    head, length = bytearray((kind,)), len(body)
    while length > _DIGIT:
        head.append(length & _DIGIT | _MORE)
        length >>= _DIGIT_BITS
    head.append(length)
    return bytes(head) + body


def _measure(data: bytes) -> tuple[int, int]:
    """Where the first packet's body starts and how long it is, or (0, 0) if its header is not all there."""
    length = 0
    for index in range(1, min(len(data), _LONGEST_HEADER)):
        length |= (data[index] & _DIGIT) << _DIGIT_BITS * (index - 1)
        if data[index] < _MORE:
            return index + 1, length
    if len(data) >= _LONGEST_HEADER:
        raise MqttError("The broker sent something unexpected.")
    return 0, 0
