"""A match as it happened, line by line: what was taken back is there too."""

from collections.abc import Iterator
from typing import Any

from companion.rules import Line, Match, Step
from companion.rules.games import REWRITES


def frames(match: Match) -> Iterator[dict[str, Any]]:
    """The start, then one for each line. `changes` are the fields of the view that differ from the frame before."""
    in_force = {step.index: step for step in match.history}
    now = Match.start(match.header)
    shown = now.snapshot()
    yield {"line": None, "fate": None, "events": [], "changes": shown}
    for index, line in enumerate(match.lines):
        if refusal := match.refused.get(index):
            yield {"line": line, "fate": "refused", "events": [refusal.json()], "changes": {}}
            continue
        now = now.record(line)
        before, shown = shown, now.snapshot()
        yield {
            "line": line,
            "fate": _fate(line, in_force.get(index)),
            "events": [event.json() for event in now.events],
            "changes": {name: value for name, value in shown.items() if value != before.get(name)},
        }


def _fate(line: Line, step: Step | None) -> str:
    if line["do"] in REWRITES:
        return "rewrite"
    if step is None:
        return "undone"
    return "counts" if step.line == line else "corrected"
