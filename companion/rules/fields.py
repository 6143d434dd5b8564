"""The shapes that a line's fields may have, and a plain cause for a field that has another."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.rules.verdicts import Malformed

Line = dict[str, Any]

LONGEST_NAME = 64


@dataclass(frozen=True, slots=True)
class Kind:
    described: str
    fits: Callable[[Any], bool]
    required: bool = True


Shape = Mapping[str, Kind]


def check(line: Mapping[str, Any], shape: Shape, where: str = "") -> None:
    """Fields that the shape does not name are let through."""
    for name, kind in shape.items():
        if name not in line:
            if kind.required:
                english = f'{where}"{name}" is missing: it must be {kind.described}'
                raise Malformed(english, "cause.field_missing", field=quoted(name))
        elif not kind.fits(line[name]):
            english = f'{where}"{name}" must be {kind.described}, not {quoted(line[name])}'
            raise Malformed(english, "cause.field_wrong", field=quoted(name), value=quoted(line[name]))


def quoted(value: Any) -> str:
    """A value as the file spells it, cut short."""
    spelt = json.dumps(value, ensure_ascii=False, default=str).encode(errors="replace").decode()
    return spelt if len(spelt) <= 40 else spelt[:39] + "…"


def whole(least: int, most: int) -> Kind:
    return Kind(f"a whole number from {least} to {most}", lambda value: type(value) is int and least <= value <= most)


def number(bound: float) -> Kind:
    return Kind("a number", lambda value: type(value) in (int, float) and -bound <= value <= bound)


def one_of(words: Collection[str]) -> Kind:
    return Kind(f"one of {', '.join(words)}", lambda value: isinstance(value, str) and value in words)


def list_of(item: Kind, least: int, most: int) -> Kind:
    length = least if least == most else f"{least} to {most}"
    return Kind(
        f"a list of {length}, each {item.described}",
        lambda value: isinstance(value, list | tuple) and least <= len(value) <= most and all(map(item.fits, value)),
    )


def object_of(key: Kind, item: Kind) -> Kind:
    return Kind(
        f"an object whose keys are each {key.described} and whose values are each {item.described}",
        lambda value: isinstance(value, dict) and all(map(key.fits, value)) and all(map(item.fits, value.values())),
    )


def or_null(kind: Kind) -> Kind:
    return Kind(f"{kind.described} or null", lambda value: value is None or kind.fits(value))


def optional(kind: Kind) -> Kind:
    """Left out and null mean the same."""
    return replace(or_null(kind), described=kind.described, required=False)


FLAG = Kind("true or false", lambda value: isinstance(value, bool))
OBJECT = Kind("an object", lambda value: isinstance(value, dict))
NAME = Kind(
    f"a text of 1 to {LONGEST_NAME} characters",
    lambda value: isinstance(value, str) and len(value) <= LONGEST_NAME and bool(value.strip()),
)
POINT = replace(list_of(number(1000), 2, 2), described="an [x, y] pair of numbers")
