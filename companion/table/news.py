"""What the table tells its listeners."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from companion.advice.prompts import advised
from companion.files.matchfile import ruling
from companion.referee.calls import Call
from companion.rules import Line, Match

Evidence = Mapping[tuple[str, int], tuple[float, float]]
"""The times of each recent foul's two pictures, by the id of its match and the index of its line."""


@dataclass(frozen=True)
class Health:
    state: str
    """`ok`, `waiting` or `trouble`."""
    code: str
    params: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class News:
    """The whole table at one moment."""

    match: Match | None = None
    added: tuple[tuple[Line, Match], ...] = ()
    """The lines written since the news before, each with the match after it."""
    latest: tuple[tuple[Line, Match], ...] = ()
    """As `added`, but it stands until the match changes again, for those who may miss some news."""
    after: int = 0
    """What an up-to-date action would say that it has seen."""
    call: Call | None = None
    call_id: str | None = None
    links: Mapping[str, Health] = field(default_factory=dict)
    trouble: Health | None = None
    feedback: tuple[object, ...] = ()
    """What the referee wants of the sensors."""
    evidence: Evidence = field(default_factory=dict)

    @property
    def id(self) -> str | None:
        return self.match.header["id"] if self.match else None

    @cached_property
    def shown(self) -> dict[str, Any] | None:
        """The match as the page needs it, worked out once for all browsers."""
        if self.match is None:
            return None
        return {
            "id": self.id,
            "header": self.match.header,
            "after": self.after,
            "last": self.latest[-1][0] if self.latest else None,
            "events": [event.json() for _, match in self.latest for event in match.events],
            "evidence": {str(line): times for (match_id, line), times in self.evidence.items() if match_id == self.id},
            "ruling": ruling(self.match),
            "view": advised(self.match),
        }


Listener = Callable[[News], None]
