"""The stretch of the log that is still open to a better story: all since the last move."""

from collections.abc import Sequence
from dataclasses import replace

from companion.observations.camera import Throw
from companion.referee.ludo.evidence import Evidence
from companion.referee.ludo.stories import Beat, Story, Thrown, is_same, tell
from companion.rules import Line, Match

TAKE_BACK = 1.5
OTHER_TURN = 1.5
_MOST_THROWS = 6


class Journal:
    def __init__(self, match: Match, *, knows_turn: bool = True, is_vouched_for: bool = False) -> None:
        """`is_vouched_for` means that a player has said that there was no other roll than those logged."""
        self._start, self._knows_turn, self._is_vouched_for = match.ludo, knows_turn, is_vouched_for
        self._logged: list[tuple[int, Line]] = []
        """The rolls written since `_start`, each with its place in the log."""
        self._take_back = _take_back(match)
        self.throws: list[Thrown] = []

    @property
    def announced(self) -> int:
        """How many of the throws the log has."""
        return len(self._logged)

    def add(self, throw: Throw) -> None:
        self.throws.append(Thrown(throw))
        self._is_vouched_for = False

    def revise(self, throw: Throw) -> None:
        """Takes a second look at the last throw."""
        if self.throws and self.throws[-1].throw.number == throw.number:
            self.throws[-1] = replace(self.throws[-1], throw=throw)

    @property
    def waiting(self) -> list[Throw]:
        """The throws that the log does not have yet."""
        return [thrown.throw for thrown in self.throws[self.announced :]]

    def withdraw(self, throw: Throw) -> None:
        """Forgets the last throw, unless the log has it."""
        if self.waiting and self.waiting[-1].number == throw.number:
            del self.throws[-1]

    def nothing_has_moved(self) -> None:
        self.throws = [replace(thrown, before_the_move=True) for thrown in self.throws]

    def stories(self, evidence: Evidence, die_lies: bool) -> list[Story]:
        starts = [Story(self._start)]
        is_too_late = any(thrown.before_the_move and thrown.throw.thrown > 0.7 for thrown in self.throws)
        if self._take_back and not self._logged and not is_too_late:
            starts.append(self._take_back)
        for turn in () if self._knows_turn else range(len(self._start.pawns)):
            opening = ({"do": "position", "turn": turn, "source": "inferred"},)
            starts.append(Story(self._start.placed(self._start.pawns, turn), opening, guesses=OTHER_TURN))
        return tell(starts, self.throws, die_lies or self._is_vouched_for, [line for _, line in self._logged], evidence)

    def write(self, match: Match, story: Story, *, wholly: bool = False) -> list[Line]:
        """The lines that make the log say what the story is sure of, or with `wholly` all of it.

        Rolls already announced are only ruled again to explain a move.
        """
        beats = list(story.beats)
        while beats and not (wholly or beats[-1].is_sure):
            beats.pop()
        kept = 0 if story.opening else self._in_common(beats)
        if kept < len(self._logged) and not story.moves:
            self._forget_old_throws([])
            return []
        undo = [{"do": "undo", "line": self._logged[kept][0], "source": "camera"}] if kept < len(self._logged) else []
        lines = [*undo, *story.opening]
        self._logged[kept:] = enumerate((beat.line for beat in beats[kept:]), match.length + len(lines))
        lines += [beat.line for beat in beats[kept:]]
        if not story.is_quiet:
            self._close(match, lines, beats)
        else:
            self._forget_old_throws(beats)
        return lines

    def _in_common(self, beats: Sequence[Beat]) -> int:
        same = [is_same(beat.line, line) for beat, (_, line) in zip(beats, self._logged, strict=False)]
        return [*same, False].index(False)

    def _close(self, match: Match, lines: Sequence[Line], beats: Sequence[Beat]) -> None:
        """Starts again after the last move."""
        moved = max((index + 1 for index, beat in enumerate(beats) if beat.line["do"] == "move"), default=0)
        for line in lines[: len(lines) - len(beats) + moved]:
            match = match.record(line)
        self._start, self._knows_turn, self._take_back = match.ludo, True, _take_back(match)
        del self._logged[:moved], self.throws[: beats[moved - 1].throws if moved else 0]

    def _forget_old_throws(self, beats: Sequence[Beat]) -> None:
        if len(self.throws) <= _MOST_THROWS:
            return
        if len(beats) > 1:
            self._start, self._take_back = beats[0].state, None
            del self._logged[0], self.throws[: beats[0].throws]
        else:
            del self.throws[len(self._logged)]


def _take_back(match: Match) -> Story | None:
    """L11. A roll that was worked out from the move goes back with it."""
    move = match.last
    if move.line.get("do") != "move" or move.previous is None:
        return None
    roll = move.previous
    if roll.line.get("source") == "inferred" and roll.line["do"] == "roll":
        line = {"do": "undo", "line": roll.index, "source": "camera"}
    else:
        line = {"do": "take_back", "player": move.line["player"], "source": "camera"}
    return Story(match.record(line).ludo, (line,), guesses=TAKE_BACK)
