"""The table's queue. Jobs run in the order in which they came, but a sensor's state waits until there is no other."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

LONGEST = 1000


class Job(NamedTuple):
    work: Callable[[], Any]
    future: Future[Any] | None = None


class Jobs:
    def __init__(self) -> None:
        self._in_order: deque[Job] = deque()
        self._newest: dict[type, Job] = {}
        self._is_closed = False
        self._changed = threading.Condition()

    def put(self, job: Job) -> bool:
        """False once the queue is closed."""
        with self._changed:
            if not self._is_closed:
                self._in_order.append(job)
                self._changed.notify_all()
            return not self._is_closed

    def put_when_there_is_room(self, job: Job) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._in_order) < LONGEST or self._is_closed)
            self.put(job)

    def put_newest(self, kind: type, job: Job) -> None:
        """Takes the place of the job for that kind of observation, if one is still waiting."""
        with self._changed:
            self._newest[kind] = job
            self._changed.notify_all()

    def take(self, seconds: float) -> Job | None:
        """One that does nothing, if none comes in time. None once the queue is closed and those in order are done."""
        with self._changed:
            self._changed.wait_for(lambda: self._in_order or self._newest or self._is_closed, seconds)
            self._changed.notify_all()
            if self._in_order:
                return self._in_order.popleft()
            if self._is_closed:
                return None
            return self._newest.pop(next(iter(self._newest))) if self._newest else Job(lambda: None)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def abandon(self) -> list[Job]:
        """Takes out the jobs that are still waiting."""
        with self._changed:
            waiting, self._in_order = list(self._in_order), deque()
            return waiting
