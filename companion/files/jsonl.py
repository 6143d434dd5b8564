"""JSON and JSON Lines. What is read here can always be written back, and means the same to any other reader."""

import json
import math
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from companion.files import limits
from companion.files.text import decode
from companion.files.unusable import Cause, TooLarge, TooNew, Unusable, blaming, quoted, wrong_field

_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.[0-9]{1,18})?")
_WORDS = {"true": True, "false": False, "null": None}
_TOO_DEEP = f"lists and objects are nested deeper than the limit of {limits.NESTING}"


def _not_json(english: str) -> Cause:
    return Cause("cause.not_json", english)


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object from its fields. Of two values for one name, neither is the right one to drop."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            if fields[name] != value:
                raise Unusable(Cause("cause.given_twice", field=quoted(name)))
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise Unusable(_not_json(f"{quoted(text)} is not a usable number"))
    return number


def _deeper_than(depth: int, value: object) -> bool:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return inside is not None and (depth == 0 or any(_deeper_than(depth - 1, item) for item in inside))


_decode = json.JSONDecoder(object_pairs_hook=unique, parse_float=_finite, parse_constant=_finite).decode
dump = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
"""One line of JSON, without the line end."""


def parse(text: str) -> Any:
    try:
        value = _decode(text)
    except json.JSONDecodeError as error:
        fault = "it stops too early" if error.pos >= len(text) else f"{error.msg.lower()} at column {error.colno}"
        raise Unusable(_not_json(f"this is not JSON ({fault.replace(' at at ', ' at ')})"), line=error.lineno) from None
    except RecursionError:
        raise TooLarge(_not_json(_TOO_DEEP)) from None
    except ValueError:
        raise TooLarge(_not_json("a number has too many digits")) from None
    if text.count("{") + text.count("[") > limits.NESTING and _deeper_than(limits.NESTING, value):
        raise TooLarge(_not_json(_TOO_DEEP))
    if "\\u" in text and re.search("[\ud800-\udfff]", dump(value)):
        raise Unusable(_not_json("a \\u escape stands for half a character"))
    return value


def parse_object(text: str) -> dict[str, Any]:
    if not isinstance(value := parse(text), dict):
        raise Unusable(_not_json(f"expected a JSON object in {{braces}}, not {quoted(value)}"))
    return value


def read_json(path: Path) -> dict[str, Any]:
    """A file that holds one object."""
    with blaming(path):
        if not (text := decode(path)).strip():
            raise Unusable(Cause("cause.empty_file"))
        return parse_object(text)


def plain(value: Any) -> Any:
    """A keyword or number as a program would write it: `" Red"` is `"red"`; `"6"` and `6.0` are `6`."""
    if isinstance(value, str):
        value = value.strip().lower()
        if not (number := _NUMBER.fullmatch(value)):
            return _WORDS.get(value, value)
        value = float(value) if number[1] else int(value)
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def tidied(value: Any, verbatim: Collection[str] = ("name",)) -> Any:
    """Every key in lower case and every value `plain`, except the values of the `verbatim` keys."""
    if isinstance(value, list):
        return [tidied(item, verbatim) for item in value]
    if isinstance(value, dict):
        pairs = ((key.strip().lower(), item) for key, item in value.items())
        return unique([(key, item if key in verbatim else tidied(item, verbatim)) for key, item in pairs])
    return plain(value)


def check_format(found: object, newest: int, what: str) -> None:
    """Refuses by name a stored format that only a later release can read."""
    if type(found) is not int or found < 1:
        raise Unusable(wrong_field("format", found, "a whole number from 1"))
    if found > newest:
        english = f"this {what} has format {found}, and this release reads up to {newest}; update Table Companion"
        raise TooNew(Cause("cause.newer_format", english))
