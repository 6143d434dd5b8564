"""The one error for input that cannot be used, and its cause in words that a page can translate."""

import errno
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from companion.languages import say

_SYSTEM_CAUSES = {errno.ENOSPC: "cause.disk_full", errno.ENOENT: "cause.no_file", errno.EACCES: "cause.no_permission"}


class Cause(str):
    """An English clause that knows its code in the language files.

    `english` stands in for the code's own sentence where a programmer needs more detail than is worth translating.
    """

    code: str
    params: dict[str, Any]

    def __new__(cls, code: str, english: str | None = None, /, **params: Any) -> Self:
        if english is None:
            sentence = say(code, {name: f"{one:,}" if type(one) is int else one for name, one in params.items()})
            english = re.sub(r"^[A-Z](?=[a-z]* )", lambda first: first[0].lower(), sentence)
        cause = super().__new__(cls, english.removesuffix("."))
        cause.code, cause.params = code, params
        return cause

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        """Lets it be copied and pickled."""
        return self.code, str(self)


class Unusable(Exception):
    """Reads as one sentence: `games.jsonl, line 3: this is not JSON.` One that may reach a page has a `Cause`."""

    def __init__(self, cause: str, file: Path | str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = [str(self.file)] if self.file else []
        place += [f"line {self.line}"] if self.line else []
        cause = self.cause.rstrip(".")
        sentence = f"{', '.join(place)}: {cause}." if place else f"{cause[:1].upper()}{cause[1:]}."
        return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in sentence)

    def params(self) -> dict[str, Any]:
        """For a message with a `{cause}` hole: the English sentence, and `because` to say it in any language."""
        if not isinstance(self.cause, Cause):
            return {"cause": str(self)}
        if self.file:
            code, params = "cause.in_file", {"file": str(self.file), **Unusable(self.cause, line=self.line).params()}
        elif self.line:
            code, params = "cause.at_line", {"line": self.line, **Unusable(self.cause).params()}
        else:
            code, params = self.cause.code, self.cause.params
        return {"cause": str(self), "because": {"code": code, "params": params}}


class TooLarge(Unusable):
    """The input is past one of the stated limits."""


class TooNew(Unusable):
    """Only a later release can read it, so it must be left alone."""


@contextmanager
def blaming(file: Path | str | None, line: int | None = None) -> Iterator[None]:
    """Gives a place to errors raised inside that have none yet. The system's own errors become `Unusable` too."""
    try:
        yield
    except Unusable as error:
        error.file, error.line = error.file or file, error.line or line
        raise
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = Cause(_SYSTEM_CAUSES.get(error.errno or 0, "cause.system"), (error.strerror or str(error)).lower())
        raise Unusable(cause, file, line) from error


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a sentence."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 70 else f"{text[:67]}..."


def wrong_field(name: str, value: object, expected: str) -> Cause:
    field, given = quoted(name), quoted(value)
    return Cause("cause.field_wrong", f"{field} must be {expected}, not {given}", field=field, value=given)
