"""Time that never wraps, from a tick counter that does."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Ticks = TypeVar("Ticks")


class Clock:
    """Milliseconds since the start. A Pico's ticks wrap after 12 days, and nothing else need know."""

    def __init__(self, ticks_ms: "Callable[[], Ticks]", ticks_diff: "Callable[[Ticks, Ticks], int]") -> None:
        self._ticks_ms: Callable[[], object] = ticks_ms
        self._ticks_diff: Callable[..., int] = ticks_diff
        self._ticks: object = ticks_ms()
        self._ms = 0

    def now(self) -> int:
        ticks = self._ticks_ms()
        self._ms += self._ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._ms
