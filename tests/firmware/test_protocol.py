import json
from binascii import crc32
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware import protocol
from firmware.protocol import (
    Correct,
    Doubt,
    Hello,
    Lines,
    NewerProtocol,
    ProtocolError,
    Raw,
    Rewire,
    State,
    Zero,
    decode,
    encode,
)

SAMPLE = (Path(__file__).parent / "protocol-1.txt").read_bytes().splitlines()
"""Lines of version 1, which every later release must still read."""
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["number", "kind", "slots", "counted"]), inner),
    max_leaves=8,
)


def sealed(body):
    body = body if isinstance(body, bytes) else body.encode()
    return body + b" %08x\n" % crc32(body)


def read_or_refuse(line):
    """Whatever is accepted must be fit to send on."""
    try:
        message = decode(line)
    except ProtocolError:
        return None
    assert decode(encode(message)) == message
    return message


def test_version_1_still_reads():
    state, *others = map(decode, SAMPLE)
    assert (state.boot, state.seq, state.balls, state.recent) == ("5f0c21aa", 41, [1, 0], ["x", "m", "+0", "?"])
    assert state.doubts == [Doubt(1, "landing", [0, 1], 0)]
    assert (state.zeroed, state.set_up, state.offsets, state.axes) == (True, True, [], "z")
    assert others == [
        Raw("5f0c21aa", 42, 9040, [-121, None]),
        Hello("field"),
        Correct("5f0c21aa", 4, 1, 1),
        Zero("5f0c21aa", 4),
    ]


def test_the_example_in_the_manual_is_a_true_line():
    manual = (Path(__file__).parents[2] / "docs" / "mat-protocol.md").read_bytes()
    assert encode(Hello()) in manual.replace(b"\r", b"")


def test_the_longest_messages_fit_their_limits():
    state = State("f" * 8, "drv5055a1", [[-1000, -1000]] * 12)
    state.seq = state.ms = state.crossings = state.presses = state.events = 1 << 40
    state.fault, state.recent, state.dead = "x" * 200, ["=11"] * 12, list(range(192))
    state.doubts = [Doubt(1 << 40, "landing", list(range(12)), 11)] * 12
    for message in (state, Raw("f" * 8, 1 << 40, 1 << 40, [-1_790_000] * 192)):
        assert decode(encode(message)) == message
    assert len(encode(Correct("f" * 32, 1 << 53, 11, 12))) <= 160
    assert len(encode(Rewire("f" * 8, [15, 27, 7] * 48))) <= protocol.MAX_COMMAND


def test_crlf_and_unknown_fields_are_accepted():
    assert decode(sealed('MAT1 hello {"raw":"off","later":1}')[:-1] + b"\r\n") == Hello()


def test_a_newer_version_is_refused_by_name():
    with pytest.raises(NewerProtocol, match="speaks protocol 2"):
        decode(sealed("MAT2 state whatever it is by then"))


@pytest.mark.parametrize(
    "line",
    [
        b"MicroPython v1.29.0 on 2026-08-24; Raspberry Pi Pico W with RP2040",
        sealed("MAT1 dance {}"),
        sealed("MAT1 hello []"),
        sealed("MAT0 hello {}"),
        sealed(b'MAT1 hello {"raw":"\xff"}'),
        sealed('MAT1 hello {"x":' + "[" * 1500 + "]" * 1500 + "}"),
        sealed('MAT1 hello {"x":"' + "x" * 4096 + '"}'),
        sealed('MAT1 correct {"boot":"a","after":0,"slot":12,"balls":0}'),
        sealed('MAT1 correct {"boot":"a","after":0,"slot":0,"balls":true}'),
        sealed(SAMPLE[0][:-9].replace(b'"balls":[1,0]', b'"balls":[1]')),
        sealed(SAMPLE[0][:-9].replace(b'"+0"', b'"+2"')),
        sealed(SAMPLE[0][:-9].replace(b'"slots":[0,1]', b'"slots":[0,2]')),
    ],
    ids=range(12),
)
def test_foreign_and_impossible_lines_are_refused(line):
    with pytest.raises(ProtocolError):
        decode(line)


@given(st.sampled_from(SAMPLE), st.data())
def test_a_garbled_line_is_never_read_as_another_message(line, data):
    start = data.draw(st.integers(0, len(line)))
    end = data.draw(st.integers(start, len(line)))
    assert read_or_refuse(line[:start] + data.draw(st.binary(max_size=4)) + line[end:]) in (None, decode(line))


@given(st.sampled_from(SAMPLE), st.data())
def test_any_field_may_hold_anything(line, data):
    version, kind, text = line[:-9].decode().split(" ", 2)
    fields = json.loads(text)
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(ANYTHING)
    assert type(read_or_refuse(sealed(f"{version} {kind} {json.dumps(fields)}"))) in (type(None), type(decode(line)))


@given(st.sampled_from(SAMPLE), st.data())
def test_any_bytes_under_a_good_checksum_are_read_or_refused(line, data):
    at = data.draw(st.integers(0, len(line) - 9))
    message = read_or_refuse(sealed(line[:at] + data.draw(st.binary(max_size=8)) + line[at + 1 : -9]))
    assert type(message) in (type(None), type(decode(line)))


@given(st.lists(st.binary(max_size=30)), st.lists(st.integers(0, 200)))
def test_lines_do_not_depend_on_how_the_stream_was_cut(lines, cuts):
    stream, splitter = b"\n".join([*lines, b""]), Lines(limit=20)
    found = [line for a, b in pairwise([0, *sorted(cuts), None]) for line in splitter.feed(stream[a:b])]
    assert found == [line for line in stream.split(b"\n") if 0 < len(line) <= 20]
