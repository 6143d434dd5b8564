"""Referees a match with no table: from a recording, or from a film as it is being read."""

import logging
from collections.abc import Sequence
from pathlib import Path

from companion.files.jsonl import dump
from companion.files.matchfile import begin, well_formed
from companion.files.tidy import tidy
from companion.files.unusable import Unusable, blaming
from companion.referee.calls import Call, Choice
from companion.rules import Match
from companion.table.recording import Codec, Entry, Logged, Opening, Restarted
from companion.table.refereeing import Answered, Event, Followed, Observed, Refereeing, RefereeKind, kind_for

_logger = logging.getLogger(__name__)

_QUESTIONS_IN_A_ROW = 8


class Replay:
    def __init__(self, opening: Opening, kinds: Sequence[RefereeKind]) -> None:
        self.misfits = 0
        """Taps and answers that no longer fit, because the referee now rules otherwise."""
        self._match = begin(tidy(opening.header))
        self._is_unattended, self._kinds = opening.unattended, kinds
        self._refereeing: Refereeing | None = None
        self._seen_at: float | None = None

    @property
    def match(self) -> Match:
        """Where nobody could be asked, it has only the lines that count, and none is joined to another."""
        if not self._is_unattended:
            return self._match
        lines = ({name: value for name, value in step.line.items() if name != "joined"} for step in self._match.history)
        return Match.replay(self._match.header, lines)

    @property
    def call(self) -> Call | None:
        return self._refereeing.decision.call if self._refereeing else None

    @property
    def feedback(self) -> tuple[object, ...]:
        return self._refereeing.decision.feedback if self._refereeing else ()

    def take(self, entry: Entry) -> None:
        match entry:
            case Logged(line):
                with well_formed():
                    self._match = self._match.record(line)
                self.misfits += self._match.refusal is not None
            case Restarted():
                self._refereeing = None
            case Observed(t, seen):
                self._refereeing = self._refereeing or self._new_referee(seen)
                self._consult(entry)
                self._seen_at = t
                if not self._refereeing.decision.may_settle_itself:
                    self.take_likeliest_answers()
            case Answered(t, choice):
                if same := self._on_offer(choice):
                    self._consult(Answered(t, same))
                self.misfits += same is None
            case Followed():
                self._consult(entry)

    def _new_referee(self, seen: object) -> Refereeing:
        if not (kind := kind_for(self._kinds, self._match, seen)):
            raise Unusable(f"this is no observation of {self._match.game}")
        return Refereeing(self._match, kind.make(self._match))

    def _consult(self, event: Event, **marks: object) -> None:
        if self._refereeing:
            self._refereeing.match = self._match
            self._refereeing.take(event, **marks)
            self._match = self._refereeing.match

    def take_likeliest_answers(self) -> None:
        """Only where nobody could be asked."""
        for _ in range(_QUESTIONS_IN_A_ROW):
            if not (self._is_unattended and self.call and self.call.kind == "question" and self.call.choices):
                return
            self._consult(Answered(self._seen_at, self.call.choices[0]), unsure=True)

    def _on_offer(self, recorded: Choice) -> Choice | None:
        """Compared as JSON, which has no tuples."""
        choices = self.call.choices if self.call else ()
        return next((one for one in choices if dump(vars(one)) == dump(vars(recorded))), None)


def replay(path: Path, kinds: Sequence[RefereeKind]) -> Match:
    """A referee that fails is replaced, as at the table: that failure may be what the recording was sent for."""
    opening, entries = Codec(kinds).read(path)
    with blaming(path, 1):
        again = Replay(opening, kinds)
    failures = []
    for number, entry in entries:
        try:
            with blaming(path, number):
                again.take(entry)
        except Unusable:
            raise
        except Exception as error:
            failures.append(f"{path}, line {number}: the referee failed ({error!r}), and started again from the log.")
            again.take(Restarted())
    again.take_likeliest_answers()
    if failures:
        _logger.warning(failures[0])
    if again.misfits:
        _logger.warning("The referee now rules otherwise: %d of the taps and answers no longer fit.", again.misfits)
    return again.match
