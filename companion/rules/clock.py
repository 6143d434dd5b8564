"""A match's time limit. The rules have no clock of their own, and read the time off each line's `t`."""

from typing import NamedTuple

from companion.rules.fields import Line

LONGEST_TURN = 20 * 60
"""Seconds. A longer wait between two lines was a break, whether or not anybody paused the match."""


class Clock(NamedTuple):
    seconds_left: float
    t: float = 0
    """When that was so."""

    def at(self, line: Line, running: bool) -> "Clock":
        if (t := line.get("t")) is None or t < self.t:
            return self
        played = t - self.t if running and t - self.t <= LONGEST_TURN else 0
        return Clock(max(0, self.seconds_left - played), t)
