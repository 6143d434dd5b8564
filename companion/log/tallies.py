"""What a match adds to each player's statistics. Only the actions in force count."""

from collections import Counter
from collections.abc import Iterator

from companion.files.jsonl import dump
from companion.rules import Bakugan, Event, Line, Match, Step
from companion.rules.clock import LONGEST_TURN

Count = tuple[int, str, str]
"""Whose it is, by turn order; what is counted; and the die's face or the Bakugan that it is about, if any."""

_FOR_ITS_PLAYER = {
    "match.foul": ("fouls",),
    "ludo.captured": ("captures",),
    "bakugan.stood": ("rolls", "hits"),
    "bakugan.missed": ("rolls",),
}


def tally(match: Match) -> Counter[Count]:
    return Counter(count for step in match.last.backwards() for count in _counts(step))


def _counts(step: Step) -> Iterator[Count]:
    for event in step.events:
        for what in _FOR_ITS_PLAYER.get(event.code, ()):
            yield event.params["who"], what, ""
        if event.code == "ludo.captured":
            yield event.params["whom"], "captured", ""
        elif event.code == "ludo.rolled" and _was_seen(step.line):
            yield event.params["who"], "face", str(event.params["value"])
        elif "sides" in event.params:
            yield from _battle(event)


def _was_seen(roll: Line) -> bool:
    """Rolls that are worked out from the move favour sixes, which are the ones that always show on the board."""
    return roll.get("source") != "inferred" and not roll.get("unsure")


def _battle(ruling: Event) -> Iterator[Count]:
    for side in ruling.params["sides"]:
        outcome = "battles_won" if side["player"] == ruling.params["who"] else "battles_lost"
        yield side["player"], outcome, ""
        if (fighter := Bakugan(*map(side.get, Bakugan._fields))) != Bakugan():
            yield side["player"], outcome, dump(fighter)


def is_result_alone(match: Match) -> bool:
    return match.status == "over" and all(step.line["do"] == "result" for step in match.last.backwards())


def seconds_played(match: Match) -> float | None:
    """Pauses and long breaks do not count, so neither does the week before a correction."""
    played, clock, lines, paused = None, 0.0, 0, False
    for line in match.lines:
        lines += 1
        if isinstance(now := line.get("t"), int | float):
            gap = now - clock
            played = (played or 0) + (gap if 0 <= gap <= lines * LONGEST_TURN and not paused else 0)
            clock, lines = now, 0
        paused = line.get("do") in ("pause", "abandon")
    return played


def scores(match: Match) -> list[int] | None:
    """Pawns home, or gate cards won. A match that is only a result has none."""
    if is_result_alone(match):
        return None
    if match.game == "bakugan":
        return list(match.bakugan.won)
    return [sum(step >= match.ludo.setup.board.first_goal for step in own) for own in match.ludo.pawns]
