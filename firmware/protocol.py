"""The lines that pass between mat and companion, the same over USB and MQTT. See docs/mat-protocol.md."""

import json
from binascii import crc32

from firmware.config import FURTHEST, MAX_PER_SLOT, MAX_SLOTS

VERSION = 1
MAX_LINE = 4096
MAX_COMMAND = 512  # all that the mat itself will buffer
MAX_BALLS = 12
MAX_SENSORS = MAX_PER_SLOT * MAX_SLOTS
MAX_FAULT = 200  # characters
RECENT = 12  # how many events a state remembers
TOPIC_ROOT = "table-companion/mat"
_MAX_COUNT = 1 << 53
_MAX_READING = 10_000_000
_MAX_WORD = 32
_MAX_ADDRESS = 0x7F
_CHECKSUM = len(" 01234567")
_MAX_BRACKETS = 64  # bounds the JSON parser's recursion


class ProtocolError(ValueError):
    """A line that is garbled, or is no mat's line at all."""


class NewerProtocol(ProtocolError):
    """An intact line in a version that this code does not speak."""

    def __init__(self, version: int) -> None:
        super().__init__(f"The mat speaks protocol {version}, and this version speaks protocol {VERSION}.")
        self.version = version


class Record:
    """Plain data that compares by value."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __repr__(self) -> str:
        return type(self).__name__ + repr(self.__dict__)

    def fields(self) -> dict[str, object]:
        return dict(self.__dict__)


class Doubt(Record):
    """Something that the mat counted by its best guess, and a person should confirm.

    A "landing" is a ball at rest on one of `slots`, likeliest first, or on no card; `counted` is the slot whose count
    includes it, or None. A "count" says that the counts of `slots` may be wrong.
    """

    def __init__(self, number: int, kind: str, slots: list[int], counted: int | None = None) -> None:
        self.number = number
        self.kind = kind
        self.slots = slots
        self.counted = counted


class State(Record):
    """All that the mat knows, sent at every change and as its heartbeat."""

    def __init__(self, boot: str, sensor: str, places: list[list[int]]) -> None:
        self.boot = boot
        self.sensor = sensor
        self.places = places
        self.seq = 0
        self.ms = 0
        self.mode = "calibrating"
        self.fault = ""
        self.balls = [0] * len(places)
        self.crossings = 0
        self.presses = 0
        self.doubts: list[Doubt] = []
        self.events = 0
        self.recent: list[str] = []
        self.rate = 0
        self.dead: list[int] = []
        self.noisy: list[int] = []
        # Firmware from before these fields leaves them out.
        self.zeroed = True
        self.set_up = True
        self.offsets: list[int] = []  # with `axes` and `depth`, unless they are those of a config that gives none
        self.axes = "z"
        self.depth = 0
        self.wiring: list[int] = []

    def fields(self) -> dict[str, object]:
        fields = dict(self.__dict__)
        fields["doubts"] = [doubt.fields() for doubt in self.doubts]
        return fields


class Raw(Record):
    """One scan, in tenths of a microtesla; None is a failed read."""

    def __init__(self, boot: str, seq: int, ms: int, readings: list[int | None]) -> None:
        self.boot = boot
        self.seq = seq
        self.ms = ms
        self.readings = readings


class Hello(Record):
    """The host is listening. `raw` asks for scans too: "field" as read, or "change" from the empty mat."""

    def __init__(self, raw: str = "off") -> None:
        self.raw = raw


class Correct(Record):
    """A slot holds this many balls, as of event number `after`. Repeating it does no harm."""

    def __init__(self, boot: str, after: int, slot: int, balls: int) -> None:
        self.boot = boot
        self.after = after
        self.slot = slot
        self.balls = balls


class Zero(Record):
    """No ball is on the mat, as of event number `after`: remember its field, across power cuts too."""

    def __init__(self, boot: str, after: int) -> None:
        self.boot = boot
        self.after = after


class Rewire(Record):
    """Each sensor's channel, address and turn, in one flat list. The mat keeps it, and starts afresh."""

    def __init__(self, boot: str, wiring: list[int]) -> None:
        self.boot = boot
        self.wiring = wiring


def topic(name: str, leaf: str) -> str:
    """The MQTT topic `state`, `raw`, `status` or `command` of the mat with that name."""
    return TOPIC_ROOT + "/" + name + "/" + leaf


def encode(message: Record) -> bytes:
    kind = type(message).__name__.lower()
    body = (f"MAT{VERSION} {kind} " + json.dumps(message.fields(), separators=(",", ":"))).encode()
    return body + _checksum(body) + b"\n"


def decode(line: bytes) -> State | Raw | Hello | Correct | Zero | Rewire:
    """Read one line, with or without its ending. Whatever is wrong with it, the error is a ProtocolError."""
    line = line.strip()
    body = line[:-_CHECKSUM]
    if len(line) > MAX_LINE or not body.startswith(b"MAT") or line[-_CHECKSUM:] != _checksum(body):
        raise ProtocolError("not an intact line")
    try:
        version, kind, text = body.decode().split(" ", 2)
        number = int(version[len("MAT") :])
        fields = json.loads(text) if number == VERSION and text.count("[") + text.count("{") <= _MAX_BRACKETS else None
    except ValueError:
        raise ProtocolError("unreadable line")  # noqa: B904 (MicroPython warns about `raise from`)
    if number > VERSION:
        raise NewerProtocol(number)
    if kind not in _READERS or not isinstance(fields, dict):
        raise ProtocolError("unknown message")
    return _READERS[kind](fields)


class Lines:
    """Cuts a stream of bytes into lines, and drops any line longer than `limit`."""

    def __init__(self, limit: int = MAX_LINE) -> None:
        self._limit = limit
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        lines = (self._rest + data).split(b"\n")
        self._rest = lines.pop()[: self._limit + 1]
        return [line for line in lines if 0 < len(line) <= self._limit]


def _checksum(body: bytes) -> bytes:
    return f" {crc32(body):08x}".encode()


def _number(value: object, high: int = _MAX_COUNT, low: int = 0) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise ProtocolError("a number is missing or out of range")
    return value


def _word(value: object, choices: tuple[str, ...] = (), longest: int = _MAX_WORD) -> str:
    if not isinstance(value, str) or len(value) > longest or (choices and value not in choices):
        raise ProtocolError("a word is missing or unknown")
    return value


def _list(value: object, longest: int, shortest: int = 0) -> list[object]:
    if not isinstance(value, list) or not shortest <= len(value) <= longest:
        raise ProtocolError("a list is missing or of the wrong length")
    return value


def _doubt(fields: object, last_slot: int) -> Doubt:
    if not isinstance(fields, dict):
        raise ProtocolError("a doubt is not an object")
    counted = fields.get("counted")
    return Doubt(
        _number(fields.get("number")),
        _word(fields.get("kind"), ("landing", "count")),
        [_number(slot, last_slot) for slot in _list(fields.get("slots"), MAX_SLOTS, 1)],
        None if counted is None else _number(counted, last_slot),
    )


def _state(fields: dict[str, object]) -> State:
    get = fields.get
    places = [
        [_number(mm, FURTHEST, -FURTHEST) for mm in _list(place, 2, 2)] for place in _list(get("places"), MAX_SLOTS)
    ]
    slots = len(places)
    state = State(_word(get("boot")), _word(get("sensor")), places)
    for name in ("seq", "ms", "crossings", "presses", "events", "rate"):
        setattr(state, name, _number(get(name)))
    state.mode = _word(get("mode"), ("calibrating", "playing", "safe"))
    state.fault = _word(get("fault"), longest=MAX_FAULT)
    state.balls = [_number(count, MAX_BALLS) for count in _list(get("balls"), slots, slots)]
    state.doubts = [_doubt(doubt, slots - 1) for doubt in _list(get("doubts"), MAX_SLOTS)]
    events = ("x", "m", "?") + tuple(sign + str(slot) for sign in "+-=" for slot in range(slots))
    state.recent = [_word(event, events) for event in _list(get("recent"), min(RECENT, state.events))]
    state.dead = [_number(sensor, MAX_SENSORS - 1) for sensor in _list(get("dead"), MAX_SENSORS)]
    state.noisy = [_number(sensor, MAX_SENSORS - 1) for sensor in _list(get("noisy"), MAX_SENSORS)]
    state.zeroed, state.set_up = (get(name) is not False for name in ("zeroed", "set_up"))
    state.offsets = [_number(mm, FURTHEST, -FURTHEST) for mm in _list(get("offsets", []), 2 * MAX_PER_SLOT)]
    state.axes, state.depth = _word(get("axes", "z"), ("z", "xyz")), _number(get("depth", 0), FURTHEST)
    state.wiring = _wiring(get("wiring", []))
    return state


def _wiring(value: object) -> list[int]:
    return [_number(number, _MAX_ADDRESS) for number in _list(value, MAX_SENSORS)]


def _raw(fields: dict[str, object]) -> Raw:
    scan = _list(fields.get("readings"), MAX_SENSORS)
    readings = [None if value is None else _number(value, _MAX_READING, -_MAX_READING) for value in scan]
    return Raw(_word(fields.get("boot")), _number(fields.get("seq")), _number(fields.get("ms")), readings)


def _hello(fields: dict[str, object]) -> Hello:
    return Hello(_word(fields.get("raw", "off"), ("off", "field", "change")))


def _correct(fields: dict[str, object]) -> Correct:
    slot, balls = _number(fields.get("slot"), MAX_SLOTS - 1), _number(fields.get("balls"), MAX_BALLS)
    return Correct(_word(fields.get("boot")), _number(fields.get("after")), slot, balls)


def _zero(fields: dict[str, object]) -> Zero:
    return Zero(_word(fields.get("boot")), _number(fields.get("after")))


def _rewire(fields: dict[str, object]) -> Rewire:
    return Rewire(_word(fields.get("boot")), _wiring(fields.get("wiring")))


TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_READERS: "dict[str, Callable[[dict[str, object]], State | Raw | Hello | Correct | Zero | Rewire]]" = {
    "state": _state,
    "raw": _raw,
    "hello": _hello,
    "correct": _correct,
    "zero": _zero,
    "rewire": _rewire,
}
