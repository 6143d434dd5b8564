"""The room holds the real table and its settings, and for a while perhaps a demo in its place."""

import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from companion.files import Cause, Unusable
from companion.files.unusable import quoted
from companion.languages import say
from companion.log import snapshots
from companion.settings import Settings
from companion.table import parts
from companion.table.news import Health
from companion.table.table import Table

_logger = logging.getLogger(__name__)

_NO_SENSORS = ("broker", "club")


def _check(settings: Settings, before: Settings) -> None:
    for name, check in parts.CHECKS.items():
        if (address := getattr(settings, name)) not in (None, getattr(before, name)):
            check(address)


class Room:
    def __init__(self, folder: Path, flags: Mapping[str, Any] | None = None) -> None:
        """`flags` override the remembered settings for this run only."""
        self.folder = folder
        remembered, fault = Settings.load_or_default(folder)
        self.trouble = Health("trouble", "table.settings_unreadable", fault.params()) if fault else None
        if self.trouble:
            _logger.warning(say(self.trouble.code, self.trouble.params))
        self.settings = remembered.changed(dict(flags or {}))
        _check(self.settings, remembered)
        self.demo: str | None = None
        self._watchers: set[Callable[[], None]] = set()
        self._lock = threading.RLock()
        self._demo_cleanup = ExitStack()
        self.real = self.table = self._set_table(folder)
        """`table` is the one on the page: the real one, or a demo's."""
        self._snapshots = ExitStack()
        self._snapshots.enter_context(snapshots.rolling(folder))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._demo_cleanup.close()
            self.real.close()
            self._snapshots.close()

    def _set_table(self, folder: Path) -> Table:
        table = Table(folder, parts.REFEREES)
        table.subscribe(lambda _: self._changed())
        return table

    def table_of(self, match_id: str) -> Table:
        table = self.table
        return table if table.news.id == match_id else self.real

    def watch(self, watcher: Callable[[], None]) -> None:
        """It is called, on any thread, whenever the page may have something new to show."""
        self._watchers.add(watcher)

    def unwatch(self, watcher: Callable[[], None]) -> None:
        self._watchers.discard(watcher)

    def _changed(self) -> None:
        for watcher in self._watchers.copy():
            watcher()

    def change(self, changes: dict[str, Any]) -> None:
        with self._lock:
            settings = self.settings.changed(changes)
            _check(settings, self.settings)
            Settings.remember(self.folder, {name: getattr(settings, name) for name in changes})
            self.settings, self.trouble = settings, None
            self._connect()
        self._changed()

    def _connect(self) -> None:
        """During a demo the real sensors rest, so that none writes to a match that nobody can see."""
        addresses = {name: getattr(self.settings, name) for name in (_NO_SENSORS if self.demo else parts.LINKS)}
        self.real.links.switch({name: (at, parts.LINKS[name]) for name, at in addresses.items() if at})

    def show_real(self) -> None:
        with self._lock:
            self.table, self.demo = self.real, None
            self._demo_cleanup.close()
            self._connect()
        self._changed()

    def show_demo(self, game: str) -> None:
        if not (demo := parts.DEMOS.get(game)):
            english = f"there is no demo of {quoted(game)}; try {' or '.join(parts.DEMOS)}"
            raise Unusable(Cause("cause.bad_request", english))
        with self._lock, ExitStack() as cleanup:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="companion-demo-", ignore_cleanup_errors=True))
            table = self._set_table(Path(folder))
            cleanup.callback(table.close)
            table.start(demo.header)
            self.table, self.demo = table, game
            self._connect()
            self._demo_cleanup.close()
            self._demo_cleanup = cleanup.pop_all()
            table.links.switch({demo.link: ("demo", demo.make)})
        self._changed()
