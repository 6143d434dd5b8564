"""The link over the Pico's USB serial port."""

from firmware.drivers.clock import Clock
from firmware.mat import HELLO_MS
from firmware.protocol import MAX_COMMAND, Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_STALLED_MS = 400  # a write that takes this long found nobody reading
_MOST_BYTES = 320  # in one scan, so that a flood does not starve the others


class UsbLink:
    """Speaks only while a host does: on a port that is open but unread, every write would stall for half a second.

    `read` gives the next byte, or b"" at once if there is none.
    """

    def __init__(self, read: "Callable[[], bytes]", write: "Callable[[bytes], object]", clock: Clock) -> None:
        self._read = read
        self._write = write
        self._clock = clock
        self._lines = Lines(MAX_COMMAND)
        self._listening_until = 0

    def send(self, line: bytes, leaf: str) -> None:
        start = self._clock.now()
        if start < self._listening_until:
            self._write(line)
            if self._clock.now() - start > _STALLED_MS:
                self._listening_until = 0

    def receive(self) -> list[bytes]:
        data = b""
        while len(data) < _MOST_BYTES:
            byte = self._read()
            if not byte:
                break
            data += byte
        lines = self._lines.feed(data) if data else []
        if any(line.startswith(b"MAT") for line in lines):
            self._listening_until = self._clock.now() + HELLO_MS
        return lines
