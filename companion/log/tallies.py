"""What a match adds to each player's statistics. Only the actions in force count."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from itertools import takewhile

from companion.files.jsonl import dump
from companion.files.matchfile import started_at
from companion.log.lineups import Fighter, pieces_of
from companion.rules import Bakugan, Event, Line, Match, Step
from companion.rules.clock import LONGEST_TURN
from companion.rules.ludo.slips import MISCOUNTS

Count = tuple[int, str, str]
"""Whose it is, by turn order; what is counted; and the die's face, the Bakugan or the week that it is about, if any."""

_FOR_ITS_PLAYER = {
    "match.foul": ("fouls",),
    "ludo.captured": ("captures",),
    "bakugan.stood": ("rolls", "hits"),
    "bakugan.missed": ("rolls",),
}


def tally(match: Match, *, begun_here: bool = False) -> Counter[Count]:
    """The pieces' ids in a match that began elsewhere are another collection's."""
    pieces = pieces_of(match) if begun_here and match.game == "bakugan" else {}
    counts = Counter(count for step in match.last.backwards() for count in _counts(step, pieces))
    counts.update(_counting(match))
    return counts


def _counting(match: Match) -> Iterator[Count]:
    """Each move that a learner had to count, and whether they got it right at the first try."""
    if match.game != "ludo" or not (learners := match.ludo.setup.learners):
        return
    week = _week(match)
    for step in match.last.backwards():
        if step.line["do"] == "move" and step.line["from"] and (player := step.line["player"]) in learners:
            roll = next(one for one in step.backwards() if one.line["do"] == "roll")
            if roll.line.get("source") == "inferred":  # from the move, which therefore could not be wrong
                continue
            yield player, "counted", week
            tries = takewhile(lambda one: one.line["do"] != "roll", step.backwards())
            if not any(event.code in MISCOUNTS for one in tries for event in one.events):
                yield player, "counted_right", week


def _week(match: Match) -> str:
    """Its Monday, by this computer's calendar; nothing if the day is unknown."""
    with suppress(OverflowError, OSError, ValueError):  # the system knows no zone for a year long ago
        if started := started_at(match.header):
            day = started.astimezone().date()
            return (day - timedelta(day.weekday())).isoformat()
    return ""


def _counts(step: Step, pieces: Mapping[Fighter, int | None]) -> Iterator[Count]:
    for event in step.events:
        for what in _FOR_ITS_PLAYER.get(event.code, ()):
            yield event.params["who"], what, ""
        if event.code == "ludo.captured":
            yield event.params["whom"], "captured", ""
        elif event.code == "ludo.rolled" and _was_seen(step.line):
            yield event.params["who"], "face", str(event.params["value"])
        elif "sides" in event.params:
            yield from _battle(event, pieces)


def _was_seen(roll: Line) -> bool:
    """On a real die. Rolls that are worked out from the move favour sixes, which always show on the board."""
    return roll.get("source") != "inferred" and not roll.get("unsure") and not roll.get("page_die")


def _battle(ruling: Event, pieces: Mapping[Fighter, int | None]) -> Iterator[Count]:
    for side in ruling.params["sides"]:
        outcome = "battles_won" if side["player"] == ruling.params["who"] else "battles_lost"
        yield side["player"], outcome, ""
        if (fighter := Bakugan(*map(side.get, Bakugan._fields))) != Bakugan():
            piece = pieces.get((side["player"], fighter))
            yield side["player"], outcome, dump([*fighter, piece] if piece else fighter)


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
