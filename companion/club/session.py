"""What the feed and the club share: a connection, the log, and one thread on which all their work is done."""

import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from companion.club.protocol import OFFLINE, ONLINE, own_id
from companion.files import Cause, Unusable
from companion.links.mqtt import Broker, Connection, Message, Status
from companion.log import Log, NotSaved, open_log
from companion.table.links import Plug

ROUND = 0.25
"""Seconds between looks at the log."""
COMPLAINT = 60
"""Seconds for which a message that could not be used is shown."""

Saying = tuple[str, dict[str, object]]
"""A code from the language files, and its params."""

_TROUBLES = {
    Status.UNREACHABLE: "broker.unreachable",
    Status.REFUSED: "broker.refused",
    Status.UNTRUSTED: "broker.untrusted",
}


class Session(ABC):
    log: Log
    connection: Connection

    def __init__(self, address: str, plug: Plug) -> None:
        self.broker, self.plug = Broker.parse(address), plug
        self.folder = plug.table.with_log(lambda log: log.db.path.parent)
        self.id = own_id(self.folder)
        self._complaint: tuple[Saying, float] | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()

    @abstractmethod
    def topics(self) -> tuple[str, Sequence[str]]:
        """Where it says whether it is online, and what it listens to."""

    @abstractmethod
    def connected(self) -> None:
        """The broker may have forgotten everything since the last time."""

    @abstractmethod
    def receive(self, message: Message) -> None:
        """Raises `Unusable` for a message that cannot be read."""

    @abstractmethod
    def tend(self, *, log_changed: bool) -> None:
        """Called every `ROUND`, online or not, and once more at the end."""

    @abstractmethod
    def health(self) -> tuple[str, Saying]:
        """The link's state and what to say of it, while it is online."""

    @property
    def online(self) -> bool:
        return self.connection.status is Status.ONLINE

    def later(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)

    def _connection(self) -> Connection:
        status_topic, wanted = self.topics()
        return Connection(
            self.broker,
            topics=[status_topic, *wanted],
            on_message=lambda message: self.later(partial(self._read, message)),
            on_status=lambda status: self.later(partial(self._greet, status)),
            will=Message(status_topic, OFFLINE, retain=True),
        )

    def run(self, stop: threading.Event) -> None:
        self.connection = self._connection()
        with open_log(self.folder) as self.log, self.connection:
            self.tend(log_changed=True)
            while not stop.is_set():
                self._work_for(ROUND)
                if self.log.db.moved():
                    raise NotSaved(Cause("cause.log_replaced"))
                self.tend(log_changed=self.log.db.changed_elsewhere())
                self._report()
            self._work_for(ROUND / 10)
            self.tend(log_changed=True)

    def _work_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            try:
                job = self._jobs.get(timeout=left)
            except queue.Empty:
                return
            job()

    def _greet(self, status: Status) -> None:
        if status is Status.ONLINE:
            self._say_online()
            self.connected()

    def _say_online(self) -> None:
        self.connection.publish(Message(self.topics()[0], ONLINE, retain=True))

    def _read(self, message: Message) -> None:
        if message.topic == self.topics()[0]:
            if message.payload == OFFLINE:  # the will of a broken connection can come after the next has begun
                self._say_online()
            return
        try:
            self.receive(message)
        except NotSaved:
            raise
        except Unusable as error:
            self.complain("broker.unreadable", topic=message.topic[:200], **Unusable(error.cause).params())

    def complain(self, code: str, **params: object) -> None:
        self._complaint = (code, params), time.monotonic() + COMPLAINT

    def _report(self) -> None:
        if (status := self.connection.status) in _TROUBLES:
            self.plug.report("trouble", _TROUBLES[status], {"host": f"{self.broker.host}:{self.broker.port}"})
        elif self._complaint and time.monotonic() < self._complaint[1]:
            self.plug.report("trouble", *self._complaint[0])
        elif self.online:
            state, saying = self.health()
            self.plug.report(state, *saying)
