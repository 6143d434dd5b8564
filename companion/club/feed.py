"""A table's link to a broker: its rulings and state go out, and its finished matches go to the club."""

import socket
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.club import announcements, protocol
from companion.club.discovery import HOME_ASSISTANT_STATUS, discovery
from companion.club.outbox import Outbox, Owed, last_number
from companion.club.protocol import CLUB_STATUS, ONLINE, ROSTER, Held, Receipt, Roster, topic
from companion.club.session import Saying, Session
from companion.files import limits
from companion.links.mqtt import Message
from companion.table.links import Plug
from companion.table.news import News

KEPT_ON_BROKER = 20
"""A table's latest matches wait there for a club that comes later. Each takes the topic of an older one."""
PATIENCE = 5
"""Seconds to wait for the club's receipt before a match is sent again."""


class Feed(Session):
    def __init__(self, address: str, plug: Plug) -> None:
        super().__init__(address, plug)
        self._name = (self.broker.path.strip() or socket.gethostname() or self.id)[: limits.NAME]
        self._last_number = plug.table.with_log(last_number)
        self._news = plug.table.news
        self._state: dict[str, Any] | None = None
        self._club: str | None = None
        self._club_is_online = False
        self._owed: list[Owed] | None = None
        self._sent: dict[Owed, float] = {}
        self._problems: dict[tuple[str, int], Receipt] = {}
        self._held: Held | None = None
        self._stranded = 0
        plug.subscribe(lambda news: self.later(partial(self._hear, news)))

    @property
    def _outbox(self) -> Outbox:
        return Outbox(self.log, f"{self.broker.host}:{self.broker.port}", self.id)

    def topics(self) -> tuple[str, Sequence[str]]:
        from_club = topic(self.id, "receipt"), topic(self.id, "held"), ROSTER, CLUB_STATUS
        return topic(self.id, "status"), (*from_club, HOME_ASSISTANT_STATUS)

    def health(self) -> tuple[str, Saying]:
        owed = self._owed or []
        for one in owed:
            if receipt := self._problems.get((one.id, one.revision)):
                because = receipt.model_dump()["because"]
                return "trouble", ("broker.not_taken", {"match": one.id, "cause": receipt.problem, "because": because})
        if not self._club_is_online:
            return "ok", ("broker.publishing", {"name": self._name, "topic": topic(self.id, "#")})
        if owed:
            return "waiting", ("broker.catching_up", {"count": len(owed)})
        if self._held and self._held.club == self._club and self._held.changed:
            return "waiting", ("broker.changed_at_club", {"match": self._held.changed[-1]})
        if self._stranded:
            return "waiting", ("broker.not_for_this_club", {"name": self._name, "count": self._stranded})
        return "ok", ("broker.in_club", {"name": self._name})

    def _publish(self, leaf: str, fields: dict[str, Any], *, retain: bool = False) -> None:
        self.connection.publish(protocol.message(topic(self.id, leaf), fields, retain=retain))

    # The feed. Events that the broker missed are dropped: a lamp must not flash minutes late.

    def connected(self) -> None:
        self._club_is_online = False
        self._sent.clear()
        self._outbox.drop_other_rosters()
        self._outbox.reached()
        self._owed = None
        self._introduce()

    def _introduce(self) -> None:
        self.connection.publish(discovery(self.id, self._name))
        self._state = None
        self._publish_state()

    def _publish_state(self) -> None:
        """A match that was left on show from before the table joined is private."""
        match = self._news.match if self._news.id and self._outbox.has(self._news.id) else None
        if self.online and (state := announcements.state(self._name, match, self._news.call)) != self._state:
            self._publish("state", state, retain=True)
            self._state = state

    def _hear(self, news: News) -> None:
        before, self._news = self._news, news
        if news.id != before.id:
            self._last_number = self._outbox.add_newer_than(self._last_number)
        shared = news.match if news.id and (news.added or self._outbox.has(news.id)) else None
        if shared and not shared.length and news.id != before.id:
            self._publish("event", announcements.event("start", shared, shared.prompt))
        for line, match in news.added:
            self._outbox.add([match.header["id"]])
            self._publish("ruling", announcements.ruled(line, match))
            for event in announcements.events(match):
                self._publish("event", event)
        if news.added:
            self._owed = None
        if shared and news.call and news.call.kind == "question" and news.call_id != before.call_id:
            self._publish("event", announcements.event("question", shared, news.call))
        if news.match is self.plug.table.news.match:  # or else newer news is on its way
            self._publish_state()

    # The club

    def receive(self, message: Message) -> None:
        if message.topic == HOME_ASSISTANT_STATUS:
            if message.payload == ONLINE:
                self._introduce()
        elif message.topic == CLUB_STATUS:
            self._club_is_online = message.payload == ONLINE
        elif message.topic == ROSTER and message.payload:
            roster = protocol.read(Roster, message)
            self._outbox.keep_roster(roster.players)
            self._outbox.reached(roster.club)
            self._club, self._owed = roster.club, None
        elif message.topic == topic(self.id, "held") and message.payload:
            self._held, self._owed = protocol.read(Held, message), None
            self._outbox.compare(self._held)
        elif message.payload:
            receipt = protocol.read(Receipt, message)
            if receipt.problem:  # it stays owed, and is offered again at the next start
                self._problems[receipt.id, receipt.revision] = receipt
            else:
                self._outbox.settle(receipt)
                self._owed = None

    def tend(self, *, log_changed: bool) -> None:
        if log_changed or self._owed is None:
            self._last_number = self._outbox.add_newer_than(self._last_number)
            self._outbox.revise()
            self._owed, self._stranded = self._outbox.owed(self._club), self._outbox.stranded()
        wanted = [owed for owed in self._owed if (owed.id, owed.revision) not in self._problems]
        batch, now = wanted[:KEPT_ON_BROKER], time.monotonic()
        self._sent = {owed: self._sent[owed] for owed in batch if owed in self._sent}
        for owed in reversed(batch) if self.online else ():
            if owed not in self._sent or (self._club_is_online and now - self._sent[owed] > PATIENCE):
                self._sent[owed] = now
                self._publish(
                    f"match/{owed.number % KEPT_ON_BROKER}", self._outbox.copy(owed).model_dump(), retain=True
                )
