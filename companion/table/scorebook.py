"""The table's hold on the log, which others may write to, move or damage at any time, and the match on show."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from companion.files import Unusable
from companion.log import Damaged, Log, NotSaved, Overtaken
from companion.log.rescue import Rescue, rescue
from companion.rules import Line, Match
from companion.table.news import Health

_logger = logging.getLogger(__name__)

_KEPT_OPEN = 32
_RETRIES = 100

Result = TypeVar("Result")


class Scorebook:
    def __init__(self, folder: Path) -> None:
        self.shown: Match | None = None
        self.trouble: Health | None = None
        self.latest: tuple[tuple[Line, Match], ...] = ()
        """What `take_added` last gave, if that was for the match on show."""
        self._folder = folder
        self._log: Log | None = None
        self._open: dict[str, Match] = {}
        self._added: list[tuple[Line, Match]] = []
        self.run(lambda: None)

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None

    @property
    def log(self) -> Log:
        assert self._log
        return self._log

    def run(self, job: Callable[[], Result]) -> Result:
        """A job that finds the log damaged, or loses a race with another process, is run again."""
        try:
            for _ in range(_RETRIES):
                try:
                    self._catch_up()
                    return job()
                except Overtaken:
                    continue
                except Damaged as damage:
                    self.close()
                    rescue(damage)
                    break
            self._catch_up()
            return job()
        except NotSaved as error:
            self.trouble = Health("trouble", "table.not_saved", Unusable(error.cause).params())
            raise

    def _tell_of_rescues(self) -> None:
        """Also of one that a command made, or that came before a restart. It stands until a match is started."""
        for done in Rescue.unread(self._folder):
            self.trouble = Health("trouble", "table.log_damaged", done.params())
            _logger.warning("%s", done)

    def _catch_up(self) -> None:
        if self._log is None or self._log.db.moved():
            self.close()
            self._log = Log(self._folder)
            self._tell_of_rescues()
            self._read_again()
        elif self._log.db.changed_elsewhere():
            self._read_again()

    def _read_again(self) -> None:
        self._open.clear()
        try:
            match = self.match(match_id) if (match_id := self.log.current()) else None
        except NotSaved:
            raise
        except Unusable as error:  # one unreadable match must not keep the table from opening
            _logger.warning("The last match cannot be shown: %s", error)
            match = None
        if match and self.shown and (match.header, match.lines) == (self.shown.header, self.shown.lines):
            self._remember(self.shown)
        else:
            self._put_on_show(match)

    def with_log(self, job: Callable[[Log], Result]) -> Result:
        before = self.log.db.changes
        result = job(self.log)
        if self.log.db.changes != before:
            self._read_again()
        return result

    def match(self, match_id: str) -> Match:
        return self._remember(self._open.get(match_id) or self.log.match(match_id))

    def start(self, match: Match, key: str | None) -> None:
        self.log.start(match, key)
        self._put_on_show(match)
        self.trouble = None
        for told in Rescue.unread(self._folder):
            told.mark_read()

    def show(self, match_id: str) -> None:
        match = self.match(match_id)
        self.log.show(match_id)
        self._put_on_show(match)

    def write(self, steps: Sequence[tuple[Line, Match]], key: str | None = None) -> None:
        """Each line comes with the match after it."""
        self.log.append([line for line, _ in steps], steps[-1][1], key)
        self._put_on_show(steps[-1][1])
        self._added += steps
        self.clear_trouble("table.not_saved")

    def take_added(self) -> tuple[tuple[Line, Match], ...]:
        """What was written since this was last called."""
        added, self._added = tuple(self._added), []
        self.latest = added or self.latest
        return added

    def clear_trouble(self, code: str) -> None:
        if self.trouble and self.trouble.code == code:
            self.trouble = None

    def _remember(self, match: Match) -> Match:
        self._open.pop(match.header["id"], None)
        self._open[match.header["id"]] = match
        if len(self._open) > _KEPT_OPEN:
            del self._open[next(iter(self._open))]
        return match

    def _put_on_show(self, match: Match | None) -> None:
        self.shown, self.latest = match and self._remember(match), ()
