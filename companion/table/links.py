"""Links as plug-ins. Each runs on a thread of its own, and whatever it does, the table plays on."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from companion.files import Unusable
from companion.rules import Line
from companion.settings import without_password
from companion.table.news import Health, Listener
from companion.table.scorekeeper import Scorekeeper

_logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 10.0
"""Seconds before a failed link is made again. The pause doubles with each failure."""
LAST_WORK = 2.0
"""Seconds that closing waits for the links, all told."""

Kept = TypeVar("Kept")


class Link(Protocol):
    def run(self, stop: threading.Event) -> None:
        """Works until `stop` is set. A link that returns early has finished, and one that raises is made again."""


LinkMaker = Callable[[str, "Plug"], Link]


class Demo(NamedTuple):
    header: Line
    link: str
    """The name of the link that it stands in for."""
    make: LinkMaker


class Plug:
    """One link's place at the table. Any thread may call it, and it goes dead when the link is switched off."""

    def __init__(self, links: "Links", name: str, address: str, make: LinkMaker) -> None:
        self.table, self.kept, self.name, self.address = links.table, links.kept, name, address
        self.link: Link | None = None
        self.health = Health("waiting", "table.link_starting")
        self._make = make
        self._before: Plug | None = None
        self._listeners: list[Listener] = []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name=f"{name} link", daemon=True)

    def observe(self, seen: object) -> None:
        if not self._stop.is_set():
            self.table.observe(seen)

    def observe_state(self, seen: object) -> None:
        if not self._stop.is_set():
            self.table.observe_state(seen)

    def report(self, state: str, code: str, params: Mapping[str, Any] | None = None) -> None:
        if (health := Health(state, code, params or {})) != self.health:
            self.health = health
            self.table.announce()

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)
        self.table.subscribe(listener)

    def start(self, after: "Plug | None") -> None:
        self._before = after
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _keep_running(self) -> None:
        if self._before:
            self._before.join(LONGEST_PAUSE)  # a port or camera has one user at a time
            self._before = None
        pause = FIRST_PAUSE
        while not self._stop.is_set() and not self._run_once():
            self._stop.wait(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _run_once(self) -> bool:
        try:
            self.link = self._make(self.address, self)
            self.link.run(self._stop)
        except Exception as error:
            why = Unusable(error.cause).params() if isinstance(error, Unusable) else {}
            failure = Health("trouble", "table.link_failed", why | {"cause": without_password(str(error))})
            if failure != self.health and not isinstance(error, Unusable):
                _logger.exception("The %s link failed and will be started again.", self.name)
            self.report(failure.state, failure.code, failure.params)
            return False
        finally:
            self.link = None
            while self._listeners:
                self.table.unsubscribe(self._listeners.pop())
        return True


class Links:
    """The links that are switched on."""

    def __init__(self, table: Scorekeeper) -> None:
        self.table = table
        self._kept: dict[type, object] = {}
        self._plugs: dict[str, Plug] = {}
        self._last: dict[str, Plug] = {}

    def get(self, name: str) -> Link | None:
        """The running link, if there is one."""
        plug = self._plugs.get(name)
        return plug.link if plug else None

    def kept(self, kind: type[Kept]) -> Kept:
        """The table's one object of that class, for what must outlive a link that fails or is switched."""
        return cast(Kept, self._kept.get(kind) or self._kept.setdefault(kind, kind()))

    def health(self) -> dict[str, Health]:
        return {name: plug.health for name, plug in self._plugs.items()}

    def switch(self, wanted: Mapping[str, tuple[str, LinkMaker]]) -> None:
        """Runs just these, by name. A link whose address is unchanged is not disturbed."""
        kept = {name: plug for name, plug in self._plugs.items() if name in wanted and wanted[name][0] == plug.address}
        new = {name: Plug(self, name, *how) for name, how in wanted.items() if name not in kept}
        for name in self._plugs.keys() - kept.keys():
            self._plugs[name].stop()
        self._plugs = kept | new
        for name, plug in new.items():
            plug.start(after=self._last.get(name))
        self._last |= new
        self.table.announce()

    def close(self) -> None:
        self.switch({})
        deadline = time.monotonic() + LAST_WORK
        for plug in self._last.values():
            plug.join(max(0, deadline - time.monotonic()))
