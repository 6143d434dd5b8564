"""What the rules say about a line. Each `code` is a key in the language files, and `params` fills its holes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


class Malformed(ValueError):
    """A header or action that cannot be read. One that can be read but breaks a rule is refused instead."""

    def __init__(self, english: str, code: str = "cause.malformed", **params: Any) -> None:
        super().__init__(english)
        self.code, self.params = code, params


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why an action may not be played, and what to do instead."""

    rule: str
    code: str
    params: Mapping[str, Any] = field(default_factory=dict)

    def json(self) -> dict[str, Any]:
        return {"rule": self.rule, "code": self.code, "params": dict(self.params)}


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, or that is to be done next.

    Beside the names under `player` and `other`, `params` holds those players' indexes under `who` and `whom`.
    """

    code: str
    rule: str | None = None
    params: Mapping[str, Any] = field(default_factory=dict)

    def json(self) -> dict[str, Any]:
        return {"code": self.code, "rule": self.rule, "params": dict(self.params)}


class Illegal(Exception):
    """How a state turns an action down. A match catches it and returns the refusal."""

    def __init__(self, rule: str, code: str, params: Mapping[str, Any] | None = None) -> None:
        super().__init__(rule, code)
        self.refusal = Refusal(rule, code, params or {})

    @classmethod
    def of(cls, refusal: Refusal) -> "Illegal":
        return cls(refusal.rule, refusal.code, refusal.params)


def naming(names: tuple[str, ...], who: int, whom: int | None = None, /, **more: Any) -> dict[str, Any]:
    """The params of a sentence about one player, or two."""
    if whom is None:
        return {"player": names[who], "who": who, **more}
    return {"player": names[who], "who": who, "other": names[whom], "whom": whom, **more}
