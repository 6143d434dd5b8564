"""Feeds mangled lines and packets to the two parsers. MicroPython's json, int and bytes have ways of their own.

Arguments: a file of good lines, and how many rounds. Prints how many inputs were read and how many refused.
"""

import random
import sys
from binascii import crc32

from firmware.config import Network
from firmware.links.mqtt import MqttError, Session
from firmware.protocol import ProtocolError, decode, encode

SPLINTERS = [
    b"[" * 60,
    b"{",
    b"]",
    b'"',
    b"\\ud800",
    b"\\u",
    b"1e999",
    b"-",
    b"9" * 90,
    b"null",
    b",",
    b":",
    b" ",
    b"\xff",
]
NETWORK = Network({"wifi": "home", "broker": "127.0.0.1"})
PACKETS = b"\x20\x02\x00\x00\x90\x03\x00\x01\x00\x30\x23\x00\x1ftable-companion/mat/mat/commandhi\xd0\x00"


def mangled(data):
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(data))
        splinter = random.choice([random.choice(SPLINTERS), bytes([random.randint(0, 255)]), b""])
        data = data[:at] + splinter + data[at + random.randint(0, 2) :]
    return data


def take_line(good):
    body = mangled(good[:-9])
    encode(decode(body + f" {crc32(body):08x}".encode()))


def take_packets(_):
    session, data = Session(NETWORK, 0), mangled(PACKETS)
    cut = random.randint(0, len(data))
    session.feed(data[:cut], 0)
    session.feed(data[cut:], 0)


random.seed(1)
with open(sys.argv[1], "rb") as file:
    lines = [line.strip() for line in file]
read = refused = 0
for _ in range(int(sys.argv[2])):
    for take in (take_line, take_packets):
        try:
            take(random.choice(lines))
            read += 1
        except (ProtocolError, MqttError):
            refused += 1
print(read, refused)
