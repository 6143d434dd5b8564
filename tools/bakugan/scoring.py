"""Referees observations with nobody to ask, and counts what came out wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from companion.files.film import Frame
from companion.links.camera.bakugan_reader import BakuganReader, Numbering
from companion.observations.bakugan import FieldLook
from companion.rules import Line, Match
from companion.table.bakugan import REFEREE
from companion.table.recording import Opening
from companion.table.refereeing import Observed
from companion.table.replaying import Replay


def looks_at(frames: Iterable[Frame]) -> Iterator[FieldLook]:
    return filter(None, map(BakuganReader(Numbering()).read, frames))


def refereed(header: Line, observations: Iterable[tuple[float, object]]) -> Match:
    replay = Replay(Opening(header, unattended=True), [REFEREE])
    for t, seen in observations:
        replay.take(Observed(t, seen))
    return replay.match


def actions(lines: Iterable[Line]) -> list[tuple[tuple[object, ...], Line]]:
    """What each line says. Slots may be numbered in any way, so a card is known by how many were laid before it."""
    cards: dict[int | None, int | None] = {None: None}
    said: list[tuple[tuple[object, ...], Line]] = []
    for line in lines:
        if line["do"] == "gate":
            cards[line["slot"]] = sum(one["do"] == "gate" for _, one in said)
        if line["do"] != "name":
            card = cards.get(line.get("slot"))
            said.append(((line["do"], line.get("player"), line.get("bakugan"), line.get("winner"), card), line))
    return said


def tally(truth: Sequence[Line], lines: Sequence[Line]) -> Counter[str]:
    """An error is silent if it comes before any question, since a wrong guess at an answer spoils all that follows."""
    wanted, found = actions(truth), actions(lines)
    asked = sorted({line["t"] for line in lines if line.get("unsure")})
    counts = Counter(actions=len(wanted), errors=0, silent=0, questions=len(asked))
    matcher = SequenceMatcher(None, [key for key, _ in wanted], [key for key, _ in found], autojunk=False)
    for change, start, end, found_start, found_end in matcher.get_opcodes():
        wrong = [line for _, line in max(found[found_start:found_end], wanted[start:end], key=len)] * (
            change != "equal"
        )
        counts["errors"] += len(wrong)
        counts["silent"] += sum(not asked or line["t"] < asked[0] - 1 for line in wrong)
    return counts
