"""One connection to an MQTT broker that looks after itself: it reconnects, resubscribes and survives its callbacks."""

import logging
import secrets
import socket
import ssl
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self
from urllib.parse import parse_qs, quote, unquote, urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from companion.files.unusable import Cause, Unusable
from companion.links.logins import unescaped

logger = logging.getLogger(__name__)

PORTS = {"mqtt": 1883, "mqtts": 8883}
KEEPALIVE = 10
"""Seconds. A broker sends the will after one and a half times this much silence."""
LONGEST_RETRY = 4
"""Seconds between attempts to reconnect, at most."""
_EXAMPLE = "mqtt://user:password@host:1883"


class BadAddressError(Unusable):
    """Its sentence never quotes the address, which may hold a password."""


@dataclass(frozen=True)
class Broker:
    """`mqtt[s]://[user[:password]@]host[:port][/path][?ca=FILE]`. `str` and `repr` leave the password out."""

    host: str
    port: int = PORTS["mqtt"]
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: bool = False
    path: str = ""
    """What follows the host, without outer slashes. Each use gives it a meaning, such as a mat's name."""
    ca: str | None = None
    """A certificate file to trust instead of the system's."""

    @classmethod
    def parse(cls, address: str) -> Self:
        scheme, _, rest = address.strip().partition("://")
        if scheme.lower() not in PORTS:
            raise BadAddressError(Cause("cause.broker_scheme", example=_EXAMPLE))
        # Cut at the last @ ourselves: people do not escape the / # ? and @ in their passwords.
        login, _, place = rest.rpartition("@")
        user, colon, password = login.partition(":")
        try:
            parts = urlsplit(f"//{place}")
            port, host = parts.port, parts.hostname or ""
            host.encode("idna")  # paho's thread would die of this error
        except ValueError:
            raise BadAddressError(Cause("cause.broker_host", example=_EXAMPLE)) from None
        if not host or " " in host or port == 0:
            raise BadAddressError(Cause("cause.broker_host", example=_EXAMPLE))
        path = unquote(parts.path).strip("/")
        if parts.fragment or not path.isprintable() or {"+", "#"} & set(path):
            raise BadAddressError(Cause("cause.broker_wildcard"))
        tls = scheme.lower() == "mqtts"
        options = parse_qs(parts.query, keep_blank_values=True)
        if set(options) - ({"ca"} if tls else set()):
            raise BadAddressError(Cause("cause.broker_option"))
        return cls(
            host=host,
            port=port or PORTS[scheme.lower()],
            user=unescaped(user) or None,
            password=unescaped(password) if colon else None,
            tls=tls,
            path=path,
            ca=options.get("ca", [None])[-1],
        )

    def __str__(self) -> str:
        login = f"{quote(self.user, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{login}{host}:{self.port}/{quote(self.path)}".rstrip("/")


class Status(StrEnum):
    ONLINE = "online"
    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    """A wrong or missing user or password."""
    UNTRUSTED = "untrusted"
    """The TLS handshake failed."""


@dataclass(frozen=True)
class Message:
    topic: str
    payload: bytes
    retain: bool = False
    """On a received message: the broker had stored it, so it may be old."""


class Connection:
    """Callbacks run on the connection's own thread, and should only hand their work on.

    Nothing is queued while the broker is away: publish the present state again when `on_status` says `ONLINE`.
    The `will` is published when the connection ends, by `close` or by accident.
    """

    def __init__(
        self,
        broker: Broker,
        *,
        topics: Sequence[str] = (),
        on_message: Callable[[Message], None] = lambda message: None,
        on_status: Callable[[Status], None] = lambda status: None,
        will: Message | None = None,
    ) -> None:
        self.status: Status | None = None
        self._broker, self._topics, self._will = broker, topics, will
        self._on_message, self._on_status = on_message, on_status
        self._closing = False
        self._client = client = Client(CallbackAPIVersion.VERSION2, f"companion{secrets.token_hex(6)}")
        client.reconnect_delay_set(1, LONGEST_RETRY)
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        if broker.tls:
            client.tls_set_context(_trusting(broker.ca))
        if will:
            client.will_set(will.topic, will.payload, qos=1, retain=will.retain)
        client.on_socket_open = _send_at_once
        client.on_connect = self._connected
        client.on_connect_fail = self._failed
        client.on_disconnect = self._disconnected
        client.on_message = self._received

    def open(self) -> None:
        """Returns at once; `on_status` tells how it went."""
        self._client.connect_async(self._broker.host, self._broker.port, KEEPALIVE)
        self._client.loop_start()

    def publish(self, message: Message) -> bool:
        """Sends with QoS 1. False if the broker is away."""
        if self.status is not Status.ONLINE:
            return False
        return not self._client.publish(message.topic, message.payload, qos=1, retain=message.retain).rc

    def close(self) -> None:
        self._closing = True
        if self._will and self.status is Status.ONLINE:  # a broker drops the will of a client that says goodbye
            with suppress(RuntimeError):
                self._client.publish(self._will.topic, self._will.payload, 1, self._will.retain).wait_for_publish(1)
        self.status = None
        self._client.disconnect()
        with suppress(AttributeError):  # paho forgets its thread as that ends, which may be just before the join
            self._client.loop_stop()

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connected(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _properties: Any) -> None:
        if reason.is_failure:
            self._become(Status.UNREACHABLE if reason == "Server unavailable" else Status.REFUSED)
            return
        if self._topics:
            client.subscribe([(topic, 1) for topic in self._topics])
        self._become(Status.ONLINE)

    def _failed(self, *_: Any) -> None:
        # paho passes no cause, but calls this while handling it.
        self._become(Status.UNTRUSTED if isinstance(sys.exception(), ssl.SSLError) else Status.UNREACHABLE)

    def _disconnected(self, *_: Any) -> None:
        if self.status is not Status.REFUSED:
            self._become(Status.UNREACHABLE)

    def _received(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        _guarded(lambda: self._on_message(Message(message.topic, bytes(message.payload), bool(message.retain))))

    def _become(self, status: Status) -> None:
        if status is not self.status and not self._closing:
            self.status = status
            _guarded(lambda: self._on_status(status))


def _trusting(ca: str | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=ca)
    except (OSError, ValueError):
        raise BadAddressError(Cause("cause.broker_authority", file=ca)) from None
    # From Python 3.13 the default refuses an authority with no key usage, as Mosquitto's usual recipe makes it.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _send_at_once(_client: Client, _data: Any, link: Any) -> None:
    with suppress(OSError):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _guarded(callback: Callable[[], None]) -> None:
    """An exception would end paho's thread while it still claims to be connected."""
    try:
        callback()
    except Exception:
        logger.exception("An MQTT callback failed")
