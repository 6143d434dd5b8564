from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.config import Network
from firmware.links.mqtt import WINDOW, MqttError, Session
from firmware.protocol import MAX_COMMAND

NETWORK = Network({"wifi": "home", "broker": "127.0.0.1", "user": "u", "password": "pä"})
COMMANDS = b"\x00\x1ftable-companion/mat/mat/command"
ACCEPTED = b"\x20\x02\x00\x00"


def publish(payload, first=0x30, topic=COMMANDS):
    length = len(topic + payload)
    return bytes([first, length] if length < 128 else [first, length % 128 + 128, length // 128]) + topic + payload


def online():
    session = Session(NETWORK, 0)
    session.feed(ACCEPTED, 0)
    session.outgoing = b""
    return session


def test_connect_carries_the_will_and_the_password():
    will = b"\x00\x1etable-companion/mat/mat/status\x00\x07offline"
    body = b"\x00\x04MQTT\x04\xe6\x00\x06\x00\x09tcmat-mat" + will + b"\x00\x01u\x00\x03p\xc3\xa4"
    assert Session(NETWORK, 0).outgoing == bytes([0x10, len(body)]) + body


@pytest.mark.parametrize(("length", "encoded"), [(127, b"\x7f\x00"), (128, b"\x80\x01"), (16_384, b"\x80\x80\x01")])
def test_lengths_are_encoded_as_in_the_standard(length, encoded):
    session = online()
    session.publish("raw", b"x" * (length - 29), retain=False)
    assert session.outgoing.startswith(b"\x30" + encoded)


def test_only_fresh_commands_on_its_own_topic_are_passed_on():
    stream = (
        publish(b"old", first=0x31) + publish(b"other", topic=b"\x00\x01x") + publish(b"x" * 9000) + publish(b"new")
    )
    assert online().feed(stream, 0) == [b"new"]


def test_a_stalled_broker_is_sent_less_than_the_picos_stack_holds_and_a_living_one_everything():
    stalled, living = online(), online()
    for ms in range(0, 9000, 38):
        for session in (stalled, living):
            session.publish("raw", b"r" * 250, retain=False)
            session.publish("state", b"s" * 400, retain=True)
        stalled.feed(b"", ms)
        assert (b"r" * 250 in living.outgoing, b"s" * 400 in living.outgoing) == (True, True)
        pings, living.outgoing = living.outgoing.count(b"\xc0\x00"), b""
        living.feed(b"\xd0\x00" * pings, ms)
    assert len(stalled.outgoing) < WINDOW + 100


def test_it_pings_within_the_keepalive_and_gives_up_on_silence():
    session = online()
    session.feed(b"", 3000)
    assert session.outgoing == b"\xc0\x00"
    session.feed(b"\xd0\x00", 3040)
    session.feed(b"", 13_000)
    with pytest.raises(MqttError, match="does not answer"):
        session.feed(b"", 13_080)


@pytest.mark.parametrize(
    ("stream", "cause"),
    [
        (b"\x20\x02\x00\x05", "user or password"),
        (b"\x20\x02\x00\x03", "refused the connection"),
        (b"HTTP/1.1 400 Bad Request\r\n" * 4, "does not speak MQTT"),
        (publish(b"x" * 900), "does not speak MQTT"),
        (ACCEPTED + b"\x90\x03\x00\x01\x80", "subscribe"),
        (ACCEPTED + b"\x30\xff\xff\xff\xff\x01", "unexpected"),
        (ACCEPTED + ACCEPTED, "unexpected"),
    ],
    ids=range(7),
)
def test_a_useless_connection_says_why(stream, cause):
    with pytest.raises(MqttError, match=cause):
        Session(NETWORK, 0).feed(stream, 0)


@given(st.lists(st.binary(max_size=20) | st.integers(450, 900).map(bytes)), st.lists(st.integers(0, 1500)))
def test_commands_do_not_depend_on_how_the_stream_was_cut(payloads, cuts):
    stream, session = ACCEPTED + b"".join(map(publish, payloads)), Session(NETWORK, 0)
    found = [command for a, b in pairwise([0, *sorted(cuts), None]) for command in session.feed(stream[a:b], 0)]
    assert found == [payload for payload in payloads if len(COMMANDS + payload) <= MAX_COMMAND + 64]


@given(st.booleans(), st.lists(st.binary(max_size=300) | st.sampled_from([ACCEPTED, publish(b"hi"), b"\x30\xff\xff"])))
def test_any_bytes_end_in_commands_or_an_error_and_are_not_hoarded(connected, chunks):
    session = online() if connected else Session(NETWORK, 0)
    for chunk in chunks:
        try:
            session.feed(chunk, 0)
        except MqttError:
            return
        assert len(session._incoming) < MAX_COMMAND + 70
