"""The watchdog, and a count of starts that ended badly."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from machine import WDT

    class Memory(Protocol):
        def __getitem__(self, address: int) -> int: ...
        def __setitem__(self, address: int, value: int) -> None: ...


_TIMEOUT_MS = 8000  # the RP2040 allows 8388 at most
_RP2040_CONTROL = 0x40058000
_RP2350_CONTROL = 0x400D8000
_SCRATCH = 0x0C  # the first of the watchdog's registers that survive a reset, but not a power cut
_ENABLE_BIT = 30


class Watchdog:
    def __init__(self, memory: "Memory", chip: str, make: "Callable[..., WDT]") -> None:
        self._memory = memory
        self._control = _RP2350_CONTROL if "RP2350" in chip else _RP2040_CONTROL
        self._make = make
        self._timer: WDT | None = None
        self.bad_starts = memory[self._control + _SCRATCH] & 0xFF

    def start(self) -> None:
        """From here on a stall restarts the board, and counts as a bad start until `forgive`."""
        self._memory[self._control + _SCRATCH] = self.bad_starts + 1
        self._timer = self._make(timeout=_TIMEOUT_MS)

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()

    def forgive(self) -> None:
        self.bad_starts = self._memory[self._control + _SCRATCH] = 0

    def stop(self) -> None:
        """MicroPython offers no way to stop it, and it would restart the board in the middle of an upload."""
        self._memory[self._control] &= (1 << _ENABLE_BIT) - 1
        self._timer = None
        self.forgive()
