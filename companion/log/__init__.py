"""The match log. A match is a header and an append-only list of lines; all else is derived from them."""

from companion.log.errors import Damaged, NotSaved, Overtaken, Rescued, Taken, Unknown
from companion.log.log import Log
from companion.log.opening import open_log, read_log

__all__ = ["Damaged", "Log", "NotSaved", "Overtaken", "Rescued", "Taken", "Unknown", "open_log", "read_log"]
