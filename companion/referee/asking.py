"""How every referee asks and takes an answer: it keeps its last prompt, and carries out the offer that is pressed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.referee.calls import Call, Choice

Act = Callable[[], object]
"""What a button does. It changes what the referee holds, lines to write included, and the referee then rules afresh."""


class Offer(NamedTuple):
    """A button, and what pressing it does."""

    choice: Choice
    act: Act


@dataclass(frozen=True)
class Prompt:
    """A call, with what each of its choices does."""

    call: Call
    acts: tuple[Act, ...]


def offer(code: str, act: Act, /, **params: Any) -> Offer:
    return Offer(Choice(code, params), act)


def prompt(
    kind: str,
    code: str,
    /,
    offers: Sequence[Offer] = (),
    rule: str | None = None,
    evidence: tuple[float, float] | None = None,
    **params: Any,
) -> Prompt:
    """The likeliest offer comes first: where nobody can be asked, it is the one taken."""
    call = Call(kind, code, params, rule, tuple(one.choice for one in offers), evidence)
    return Prompt(call, tuple(one.act for one in offers))
