"""One thread takes jobs from one queue, so taps and sensors never race. Any thread may call these methods."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.files import Cause
from companion.log import Log, NotSaved
from companion.rules import Line, Match
from companion.table.jobs import Job, Jobs
from companion.table.live_referee import LiveReferee
from companion.table.news import Health, Listener, News
from companion.table.refereeing import RefereeKind
from companion.table.scorebook import Scorebook
from companion.table.taps import Taps, Verdict

_logger = logging.getLogger(__name__)

_IDLE = 0.5
"""Seconds between looks at what other processes wrote to the log."""
LAST_JOBS = 2.0
"""Seconds that closing waits for them. The log is sound at any moment, so a job that hangs can be left behind."""
_PUT_AWAY = Cause("cause.log_replaced", "this table has been put away")

Result = TypeVar("Result")


class Scorekeeper:
    def __init__(
        self, folder: Path, referees: Sequence[RefereeKind], link_health: Callable[[], Mapping[str, Health]]
    ) -> None:
        self.folder = folder
        self._book = Scorebook(folder)
        self._taps, self._referee = Taps(self._book), LiveReferee(self._book, folder, referees)
        self._link_health = link_health
        self.news = self._gather_news()
        self._listeners: list[Listener] = []
        self._jobs = Jobs()
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._jobs.close()
        self._thread.join(LAST_JOBS)
        for _, future in self._jobs.abandon():
            if future:
                future.set_exception(NotSaved(_PUT_AWAY))

    # These wait for their job, for the referee to have followed it, and for every listener to have heard of it.

    def start(self, header: Line, key: str | None = None) -> Match:
        return self._wait_for(lambda: self._taps.start(header, key))

    def act(self, match_id: str, line: Line, after: int | None = None, key: str | None = None) -> Verdict:
        return self._wait_for(lambda: self._taps.act(match_id, line, after, key))

    def answer(self, call_id: str, choice: int) -> bool:
        """False if that call no longer stands."""
        return self._wait_for(lambda: self._referee.answer(call_id, choice))

    def show(self, match_id: str) -> None:
        self._wait_for(lambda: self._book.show(match_id))

    def match(self, match_id: str) -> Match:
        return self._wait_for(lambda: self._book.match(match_id))

    def with_log(self, job: Callable[[Log], Result]) -> Result:
        """Runs a short job on this table's log. The table then shows whatever that changed."""
        return self._wait_for(lambda: self._book.with_log(job))

    # These do not wait for their job.

    def observe(self, seen: object) -> None:
        """For what tells of events, and is quick to rule on. None is skipped, and each keeps its place among taps."""
        self._jobs.put_when_there_is_room(Job(partial(self._referee.observe, seen)))

    def observe_state(self, seen: object) -> None:
        """For what tells the whole state. Taps go first, and a referee that falls behind gets only the newest."""
        self._jobs.put_newest(type(seen), Job(partial(self._referee.observe, seen)))

    def announce(self) -> None:
        """Something that is part of the news changed outside the table."""
        self._jobs.put(Job(lambda: None))

    def subscribe(self, listener: Listener) -> None:
        """It hears the present news and all that follows, on the table's thread, so it must not wait for anything."""

        def add() -> None:
            self._listeners.append(listener)
            self._tell(listener, replace(self.news, added=()))

        self._jobs.put(Job(add))

    def unsubscribe(self, listener: Listener) -> None:
        self._jobs.put(Job(lambda: self._listeners.remove(listener)))

    def _wait_for(self, work: Callable[[], Result]) -> Result:
        if threading.current_thread() is self._thread:
            raise RuntimeError("A listener would wait for itself here: hand the work to another thread.")
        future: Future[Result] = Future()
        if not self._jobs.put(Job(work, future)):
            raise NotSaved(_PUT_AWAY)
        return future.result()

    def _work(self) -> None:
        for work, future in iter(partial(self._jobs.take, _IDLE), None):
            try:
                result = self._run(work)
            except Exception as error:
                if future:
                    future.set_exception(error)
                elif not isinstance(error, NotSaved):  # which is already in the news
                    _logger.exception("A job failed; the table plays on.")
            else:
                if future:
                    future.set_result(result)
        self._referee.close()
        self._book.close()

    def _run(self, work: Callable[[], Result]) -> Result:
        """A tap and what the referee makes of it are one piece of news, lest the page repeat a lapsed call."""
        try:
            return self._book.run(work)
        finally:
            if self._referee.is_behind:
                with suppress(NotSaved):  # the tap itself is safe, and must be acknowledged
                    self._book.run(self._referee.follow)
            self._publish()

    def _gather_news(self) -> News:
        book, referee = self._book, self._referee
        added = book.take_added()
        return News(
            match=book.shown,
            added=added,
            latest=book.latest,
            after=book.shown.length if book.shown else 0,
            call=referee.call,
            call_id=referee.call_id,
            links=self._link_health(),
            trouble=book.trouble,
            feedback=referee.feedback,
            evidence=referee.evidence,
        )

    def _publish(self) -> None:
        news, before = self._gather_news(), replace(self.news, added=())
        if news != before:
            self.news = news
        # Links come for their feedback, which changes with every look.
        if news != replace(before, feedback=news.feedback):
            for listener in self._listeners:
                self._tell(listener, news)

    def _tell(self, listener: Listener, news: News) -> None:
        try:
            listener(news)
        except Exception:
            _logger.exception("A listener failed; the table plays on.")
