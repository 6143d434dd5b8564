"""Text files, within limits, whichever editor, shell or spreadsheet saved them."""

import io
import os
import sys
from collections.abc import Iterator
from json import detect_encoding
from pathlib import Path

from companion.files import limits
from companion.files.unusable import Cause, TooLarge, Unusable, blaming

STANDARD_INPUT = Path("-")

Source = Path | bytes
"""A file, or its content as it came over the network."""

_BLANK = " \t\r\n\ufeff\x1a\xa0\u200b"  # files joined by `cat` or `copy` have byte-order and end marks inside


def name_of(source: Source) -> Path | None:
    return source if isinstance(source, Path) else None


def _open(source: Source, limit: int) -> io.BufferedReader:
    if isinstance(source, bytes):
        return io.BufferedReader(io.BytesIO(source))
    stream = os.fdopen(os.dup(sys.stdin.fileno()), "rb") if source == STANDARD_INPUT else source.open("rb")
    if os.fstat(stream.fileno()).st_size > limit:
        stream.close()
        raise _too_large(limit)
    return stream


def _too_large(limit: int) -> TooLarge:
    return TooLarge(Cause("cause.file_too_large", megabytes=limit // limits.MB))


def _lines(stream: io.BufferedReader, longest: int, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    number = 0
    try:
        text = io.TextIOWrapper(stream, encoding or detect_encoding(stream.peek(4)))
        for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
            if "\0" in line:
                raise Unusable(Cause("cause.not_text"), line=number)
            if len(line.removesuffix("\n")) > longest:
                raise TooLarge(Cause("cause.line_too_long", limit=longest), line=number)
            yield number, line
    except UnicodeDecodeError as error:
        raise Unusable(Cause("cause.not_text"), line=number + 1 + error.object.count(b"\n", 0, error.start)) from None


def read_short(source: Source) -> bytes:
    """The whole of a short file."""
    with blaming(name_of(source)), _open(source, limits.SHORT_FILE) as stream:
        if len(content := stream.read(limits.SHORT_FILE + 1)) > limits.SHORT_FILE:
            raise _too_large(limits.SHORT_FILE)
        return content


def decode(source: Source, encoding: str | None = None) -> str:
    """The text of a short file, with plain line ends."""
    with blaming(name_of(source)), _open(read_short(source), limits.SHORT_FILE) as stream:
        return "".join(line for _, line in _lines(stream, limits.SHORT_FILE, encoding)).rstrip("\x1a")


def numbered_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The lines of a long file, stripped, without the blank ones. Memory does not grow with the file."""
    with blaming(name_of(source)), _open(source, limits.LONG_FILE) as stream:
        for number, line in _lines(stream, limits.LINE):
            if line := line.strip(_BLANK):
                yield number, line
