"""One thread takes jobs from one queue, so taps and sensors never race. Any thread may call a table's methods."""

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from companion.log import Log, NotSaved
from companion.rules import Line, Match
from companion.table.kinds import RefereeKind
from companion.table.links import Links
from companion.table.news import Listener, News
from companion.table.play import Play, Verdict

_logger = logging.getLogger(__name__)

_IDLE = 0.5
"""Seconds between looks at what other processes wrote to the log."""
_BACKLOG = 1000
"""Observations beyond this are dropped. Sensors repeat their state, so the next one makes up for them."""

Result = TypeVar("Result")
_Job = tuple[Callable[[], Any], Future[Any] | None]


class Table:
    def __init__(self, folder: Path, referees: Sequence[RefereeKind] = ()) -> None:
        self.links = Links(self)
        self._play = Play(folder, referees)
        self.news = self._play.news({})
        self._listeners: list[Listener] = []
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._door, self._closed = threading.Lock(), False
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.links.close()
        with self._door:
            self._closed = True
            self._jobs.put(None)
        self._thread.join()

    # These wait for their job, and for every listener to have heard of it.

    def start(self, header: Line, key: str | None = None) -> Match:
        return self._wait_for(lambda: self._play.start(header, key))

    def act(self, match_id: str, line: Line, after: int | None = None, key: str | None = None) -> Verdict:
        return self._wait_for(lambda: self._play.act(match_id, line, after, key))

    def answer(self, call_id: str, choice: int) -> bool:
        """False if that call no longer stands."""
        return self._wait_for(lambda: self._play.answer(call_id, choice))

    def show(self, match_id: str) -> None:
        self._wait_for(lambda: self._play.show(match_id))

    def match(self, match_id: str) -> Match:
        return self._wait_for(lambda: self._play.match(match_id))

    def with_log(self, job: Callable[[Log], Result]) -> Result:
        """Runs a short job on this table's log. The table then shows whatever that changed."""
        return self._wait_for(lambda: self._play.with_log(job))

    # These never wait.

    def observe(self, seen: object) -> None:
        if self._jobs.qsize() < _BACKLOG:
            self._post(lambda: self._play.observe(seen))

    def announce(self) -> None:
        """Something that is part of the news changed outside the table."""
        self._post(lambda: None)

    def subscribe(self, listener: Listener) -> None:
        """It hears the present news and all that follows, on the table's thread, so it must not wait for anything."""

        def add() -> None:
            self._listeners.append(listener)
            self._tell(listener, replace(self.news, added=()))

        self._post(add)

    def unsubscribe(self, listener: Listener) -> None:
        self._post(lambda: self._listeners.remove(listener))

    def _post(self, job: Callable[[], Any], future: Future[Any] | None = None) -> bool:
        with self._door:
            if not self._closed:
                self._jobs.put((job, future))
            return not self._closed

    def _wait_for(self, job: Callable[[], Result]) -> Result:
        if threading.current_thread() is self._thread:
            raise RuntimeError("A listener would wait for itself here: hand the work to another thread.")
        future: Future[Result] = Future()
        if not self._post(job, future):
            raise NotSaved("this table has been put away")
        return future.result()

    def _next_job(self) -> _Job | None:
        try:
            return self._jobs.get(timeout=_IDLE)
        except queue.Empty:
            return lambda: None, None

    def _work(self) -> None:
        for job, future in iter(self._next_job, None):
            try:
                try:
                    result = self._play.run(job)
                finally:
                    self._publish()
            except Exception as error:
                if future:
                    future.set_exception(error)
                elif not isinstance(error, NotSaved):  # which is already in the news
                    _logger.exception("A job failed; the table plays on.")
            else:
                if future:
                    future.set_result(result)
        self._play.close()

    def _publish(self) -> None:
        news = self._play.news(self.links.health())
        if news.added or news != replace(self.news, added=()):
            self.news = news
            for listener in self._listeners:
                self._tell(listener, news)

    def _tell(self, listener: Listener, news: News) -> None:
        try:
            listener(news)
        except Exception:
            _logger.exception("A listener failed; the table plays on.")
