"""The ways in which the log says no. After each of them it is as it was before."""

import time
from pathlib import Path

from companion.files import Cause, Unusable


class Unknown(Unusable):
    """Nothing has this id."""


class Taken(Unusable):
    """Something different already has this id."""


class NotSaved(Unusable):
    """The log cannot be used just now."""


class Overtaken(NotSaved):
    """Another process added to the match first."""


class DiskFull(NotSaved):
    """The log can still be read."""


class Damaged(NotSaved):
    """The file is no longer a sound log."""

    def __init__(self, file: Path) -> None:
        super().__init__(Cause("cause.log_damaged"), file)
        self.path, self.met_at = file, time.time()


class Rescued(NotSaved):
    """The log was damaged, and a new one has taken its place."""
