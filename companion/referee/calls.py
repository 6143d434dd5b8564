"""What a referee can say, and what the table asks of every referee."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from companion.rules import Line, Match

Seen_contra = TypeVar("Seen_contra", contravariant=True)


@dataclass(frozen=True)
class Choice:
    """A button. `code` is a key in the language files."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Call:
    """What the referee is telling the table now, beyond the log."""

    kind: str
    """`question` needs an answer, `foul` needs putting right, and a `note` may be ignored."""
    code: str
    params: Mapping[str, Any] = field(default_factory=dict)
    rule: str | None = None
    choices: tuple[Choice, ...] = ()
    evidence: tuple[float, float] | None = None
    """The times of the pictures before and after."""


@dataclass(frozen=True)
class Decision:
    """All that a referee has to say. The call and the feedback stand until its next decision replaces them."""

    lines: Sequence[Line] = ()
    """To add to the match, in order and all legal."""
    call: Call | None = None
    feedback: tuple[object, ...] = ()
    """Records from `companion.observations`. Each link picks out those that are meant for its sensor."""
    may_settle_itself: bool = False
    """The question may yet be dropped, as when a pawn is put back. With nobody to ask, it is not answered yet."""


class Referee(Protocol[Seen_contra]):
    """Each method takes the match as logged. The same calls in the same order give the same decisions."""

    def observe(self, match: Match, seen: Seen_contra) -> Decision:
        """A sensor reported. Sensors repeat their state, so this is also how time passes."""

    def answer(self, match: Match, choice: int) -> Decision:
        """A player pressed one of the standing call's choices."""

    def follow(self, match: Match) -> Decision:
        """A tap changed the log."""
