"""How a copy of a match from another log compares with the one that is stored."""

import hashlib
import json
import operator
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from companion.files.shapes import shaped
from companion.files.unusable import Unusable, wrong_field
from companion.log.players import Today
from companion.rules import Line, Match

TODAY = "players_today"


def apart_from_today(match: Match) -> tuple[Match, list[Today]]:
    """An export says who the players are today, which is no part of the match."""
    if (told := match.header.get(TODAY)) is None:
        return match, []
    if not isinstance(told, list) or len(told) != len(match.header["players"]):
        raise Unusable(wrong_field(TODAY, told, "a list with an entry for each player"))
    header = {name: value for name, value in match.header.items() if name != TODAY}
    return replace(match, header=header), [shaped(Today, seat) for seat in told]


def lines_in_common(lines: Sequence[Line], copy: Match) -> int:
    return sum(takewhile(bool, map(operator.eq, lines, copy.lines)))


def difference(header: Line, lines: Sequence[Line], copy: Match) -> str | None:
    """Where the copy contradicts the stored header and lines. Being longer or shorter is no contradiction."""
    if header != copy.header:
        return "its header"
    common = lines_in_common(lines, copy)
    return f"its action {common + 1}" if common < min(len(lines), copy.length) else None


def _amendments(header: Line) -> list[object]:
    return made if isinstance(made := header.get("amended"), list) else []


def _digest(match: Match) -> str:
    content = json.dumps([match.header | {"amended": None}, match.lines], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:8]


def amended(stored: Match, changed: Match) -> Match | None:
    """`changed`, listed as one more amendment of `stored`; or None if it changes nothing."""
    if (digest := _digest(changed)) == _digest(stored):
        return None
    return replace(changed, header=changed.header | {"amended": [*_amendments(stored.header), digest]})


def reconciled(header: Line, lines: Sequence[Line], copy: Match) -> Match | None:
    """What stands if one of the two has all the other's amendments and more, and that explains how they differ."""
    ours, theirs = _amendments(header), _amendments(copy.header)
    if not (lead := len(theirs) - len(ours)) or any(map(operator.ne, ours, theirs)):
        return None
    newer = copy.header if lead > 0 else header
    day = {name: newer.get(name) for name in ("started", "amended")}
    if not difference(header | day, lines, replace(copy, header=copy.header | day)):
        return Match.replay(newer, lines if len(lines) > copy.length else copy.lines, copy.winner)
    if all(line["do"] == "result" for line in lines):
        return copy if lead > 0 else Match.replay(header, lines)
    return None
