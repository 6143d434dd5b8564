"""Which of a header's players are the computer."""

from companion.rules import Line

STRENGTHS = ("easy", "medium", "hard")
ID_PREFIX = "computer:"
"""A log tells the computer from people by its id."""


def strength_of(player: Line) -> str | None:
    """None for a person. A `computer` that names no strength is a field of the user's own."""
    named = str(player.get("computer")).strip().lower()
    return named if named in STRENGTHS else None


def is_computer(player_id: str) -> bool:
    return player_id.startswith(ID_PREFIX)
