"""A film as the camera. It plays from its start, so it goes into a match that has begun only if somebody says so."""

from collections.abc import Mapping
from typing import Any

from companion.table.links import Plug
from companion.table.news import News


def in_play(news: News) -> str | None:
    return news.id if news.match and news.match.status == "playing" else None


class FilmGuard:
    """Stands between a film's link and its plug."""

    _plug: Plug
    _allowed: str | None

    def watch(self, plug: Plug) -> None:
        """A film starts over with each link, so what was allowed before no longer is."""
        self._plug, self._allowed = plug, None
        self._hear(plug.table.news)
        plug.subscribe(self._hear)

    def _hear(self, news: News) -> None:
        if news.match and in_play(news) and not news.match.length:
            self.allow(news.match.header["id"])

    def allow(self, match_id: str) -> None:
        self._allowed = match_id

    def playing(self) -> str | None:
        """The match that the film may play into now."""
        match_id = in_play(self._plug.table.news)
        return match_id if match_id == self._allowed else None

    def observe(self, seen: object) -> None:
        if self._plug.table.news.id == self._allowed:
            self._plug.observe_state(seen)

    def report(self, state: str, code: str, params: Mapping[str, Any]) -> None:
        if in_play(self._plug.table.news) in (None, self._allowed):
            self._plug.report(state, code, params)
        else:
            self._plug.report("waiting", "camera.link.film_held")
