"""Referees observations with nobody to ask, and counts what came out wrong."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from companion.files.film import Frame
from companion.links.camera.bakugan_reader import BakuganReader, Numbering
from companion.observations.bakugan import FieldLook
from companion.rules import Line, Match
from companion.table.bakugan import REFEREE
from companion.table.recording import Logged, Opening
from companion.table.refereeing import Followed, Observed
from companion.table.replaying import Replay

_CARD_TAKEN = 1.8  # seconds after a battle

Action = tuple[tuple[object, ...], Line]


def looks_at(frames: Iterable[Frame]) -> Iterator[FieldLook]:
    return filter(None, map(BakuganReader(Numbering()).read, frames))


def refereed(header: Line, observations: Iterable[tuple[float, object]], truth: Sequence[Line] = ()) -> Match:
    """Given the `truth`, the players tap the winner of a battle that is still open after the card was taken."""
    replay = Replay(Opening(header, unattended=True), [REFEREE])
    reveals = deque(line for line in truth if line["do"] == "reveal")
    for t, seen in observations:
        while reveals and t > reveals[0]["t"] + _CARD_TAKEN:
            tap = reveals.popleft() | {"source": "tap"}
            if isinstance(replay.match.apply(tap), Match):
                replay.take(Logged(tap))
                replay.take(Followed(t))
        replay.take(Observed(t, seen))
    return replay.match


def actions(lines: Iterable[Line]) -> list[Action]:
    """What each line says. Slots may be numbered in any way, so a card is known by how many were laid before it."""
    cards: dict[int | None, int | None] = {None: None}
    said: list[Action] = []
    for line in lines:
        if line["do"] == "gate":
            cards[line["slot"]] = sum(one["do"] == "gate" for _, one in said)
        if line["do"] != "name":
            card = cards.get(line.get("slot"))
            said.append(((line["do"], line.get("player"), line.get("bakugan"), line.get("winner"), card), line))
    return said


def felt_actions(lines: Iterable[Line]) -> list[Action]:
    """Only what a mat can know too: whose roll it was and whether it stood, the shifts, and who won."""
    known = (line for line in lines if line["do"] in ("roll", "shift", "reveal", "position"))
    return [((line["do"], line.get("player"), line.get("winner"), line.get("slot") is None), line) for line in known]


def tally(
    truth: Sequence[Line], lines: Sequence[Line], read: Callable[[Iterable[Line]], list[Action]] = actions
) -> Counter[str]:
    """An error is silent if it comes before any question, since a wrong guess at an answer spoils all that follows."""
    wanted, found = read(truth), read(lines)
    asked = sorted({line["t"] for line in lines if line.get("unsure")})
    counts = Counter(actions=len(wanted), errors=0, silent=0, questions=len(asked))
    counts.update("taps" for line in lines if line["do"] == "reveal" and line.get("source") == "tap")
    matcher = SequenceMatcher(None, [key for key, _ in wanted], [key for key, _ in found], autojunk=False)
    for change, start, end, found_start, found_end in matcher.get_opcodes():
        wrong = [line for _, line in max(found[found_start:found_end], wanted[start:end], key=len)] * (
            change != "equal"
        )
        counts["errors"] += len(wrong)
        counts["silent"] += sum(not asked or line["t"] < asked[0] - 1 for line in wrong)
    return counts
