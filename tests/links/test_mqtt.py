import ssl
from dataclasses import replace
from queue import Queue

import pytest

from companion.links.mqtt import BadAddressError, Broker, Connection, Message, Status
from tests.links.mosquitto import Mosquitto

PATIENCE = 30


class Client(Connection):
    def __init__(self, broker, **options):
        self.messages, self.statuses = Queue(), Queue()
        options.setdefault("on_message", self.messages.put)
        super().__init__(broker, on_status=self.statuses.put, **options)

    def next_status(self):
        return self.statuses.get(timeout=PATIENCE)

    def next_message(self):
        return self.messages.get(timeout=PATIENCE)


@pytest.fixture
def server(tmp_path):
    with Mosquitto(tmp_path) as running:
        yield running


@pytest.mark.parametrize(
    ("address", "broker"),
    [
        ("mqtt://hall", Broker("hall")),
        (" MQTTS://Hall/ ", Broker("hall", 8883, tls=True)),
        ("mqtt://ann:p%40ss@10.0.0.2:1884/mat/one", Broker("10.0.0.2", 1884, "ann", "p@ss", path="mat/one")),
        ("mqtt://ann:a/b#c?d@e:f@hall", Broker("hall", user="ann", password="a/b#c?d@e:f")),
        ("mqtt://ann:100%ff%@hall", Broker("hall", user="ann", password="100%ff%")),
        ("mqtt://ann:%2541@hall", Broker("hall", user="ann", password="%41")),
        ("mqtts://[::1]?ca=club.crt", Broker("::1", 8883, tls=True, ca="club.crt")),
    ],
)
def test_addresses(address, broker):
    assert Broker.parse(address) == broker
    assert Broker.parse(str(broker)) == replace(broker, password=None, ca=None)


@pytest.mark.parametrize(
    "address",
    [
        "ann:hunter2@hall",
        "http://ann:hunter2@hall",
        "mqtt://ann:hunter2",
        "mqtt://ann:hunter2@",
        "mqtt://ann:hunter2@hall:70000",
        "mqtt://ann:hunter2@hall:0",
        "mqtt://ann:hunter2@a..b",
        "mqtt://ann:hunter2@hall/a/+",
        "mqtt://ann:hunter2@hall?ca=club.crt",
    ],
)
def test_a_bad_address_is_refused_without_its_password(address):
    with pytest.raises(BadAddressError) as refusal:
        Broker.parse(address)
    assert "hunter2" not in str(refusal.value)


def test_the_password_is_never_shown():
    broker = Broker.parse("mqtt://ann:hunter2@hall")
    assert "hunter2" not in f"{broker} {broker!r}"


def test_a_wrong_password_is_told_from_an_absent_broker(server):
    with Client(replace(Broker.parse(server.address), password="wrong")) as client:
        assert client.next_status() is Status.REFUSED
        assert not client.publish(Message("a", b"1"))
    server.kill()
    with Client(Broker.parse(server.address)) as client:
        assert client.next_status() is Status.UNREACHABLE


def test_it_subscribes_again_after_a_broker_restart(server):
    with Client(Broker.parse(server.address), topics=["a/#"]) as client:
        assert client.next_status() is Status.ONLINE
        server.kill()
        assert client.next_status() is Status.UNREACHABLE
        server.start()
        assert client.next_status() is Status.ONLINE
        assert client.publish(Message("a/b", b"1"))
        assert client.next_message() == Message("a/b", b"1")


def test_a_failing_callback_does_not_end_the_connection(server):
    numbers = Queue()
    with Client(Broker.parse(server.address), topics=["a"], on_message=lambda m: numbers.put(int(m.payload))) as client:
        client.next_status()
        client.publish(Message("a", b"not a number"))
        client.publish(Message("a", b"7"))
        assert numbers.get(timeout=PATIENCE) == 7


def test_closing_leaves_the_will(server):
    broker, will = Broker.parse(server.address), Message("status", b"offline", retain=True)
    with Client(broker, will=will) as client:
        client.next_status()
    with Client(broker, topics=["status"]) as watcher:
        assert watcher.next_message() == will


def test_tls_trusts_only_the_named_certificate(tmp_path, monkeypatch):
    def as_in_python_3_13(default=ssl.create_default_context, **options):
        context = default(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    with Mosquitto(tmp_path, tls=True) as server:
        with Client(Broker.parse(f"{server.address}?ca={server.certificate}")) as client:
            assert client.next_status() is Status.ONLINE
        with Client(Broker.parse(server.address)) as client:
            assert client.next_status() is Status.UNTRUSTED
        with pytest.raises(BadAddressError, match=r"absent\.crt"):
            Client(Broker.parse(f"{server.address}?ca=absent.crt"))
