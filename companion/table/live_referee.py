"""The referee of the match on show: when one comes and goes, its standing call, and what is kept of its work."""

import logging
import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from companion.files import Unusable
from companion.log import NotSaved
from companion.referee.calls import Call
from companion.rules import Line, Match
from companion.table.news import Evidence, Health
from companion.table.recorder import Recorder
from companion.table.refereeing import Answered, Event, Followed, Observed, Refereeing, RefereeKind, kind_for
from companion.table.scorebook import Scorebook
from companion.table.taps import seconds_into

_logger = logging.getLogger(__name__)

STAYS_ON = 60
"""Seconds for which a referee stays with a match that has ended, in case its last line is taken back."""
FOULS_WITH_PICTURES = 200


class LiveReferee:
    def __init__(self, book: Scorebook, folder: Path, kinds: Sequence[RefereeKind]) -> None:
        self.call: Call | None = None
        self.call_id: str | None = None
        self.feedback: tuple[object, ...] = ()
        self.evidence: Evidence = {}
        self._book, self._kinds = book, kinds
        self._recorder = Recorder(folder, kinds)
        self._refereeing: Refereeing | None = None
        self._in_play_at = 0.0

    def close(self) -> None:
        self._recorder.close()

    @property
    def is_behind(self) -> bool:
        return self._refereeing is not None and self._refereeing.match is not self._book.shown

    def follow(self) -> None:
        """Takes in what others have written. Another match, or one whose past has changed, gets another referee."""
        if not (self._refereeing and self.is_behind):
            return
        if (match := self._book.shown) and _continues(match, self._refereeing.match):
            self._refereeing.match = match
            self._consult(self._refereeing, Followed(seconds_into(match)))
        else:
            self._dismiss()

    def observe(self, seen: object) -> None:
        self.follow()
        if not ((match := self._book.shown) and (kind := kind_for(self._kinds, match, seen))):
            return
        if match.status in ("playing", "paused"):
            self._in_play_at = time.monotonic()
        elif not self._refereeing or time.monotonic() - self._in_play_at > STAYS_ON:
            self._dismiss()  # or an idle sensor would crowd the match out of its own recording
            return
        if not self._refereeing:
            self._refereeing = Refereeing(match, kind.make(match))
            self._recorder.restart(match)
        self._consult(self._refereeing, Observed(seconds_into(match), seen))

    def answer(self, call_id: str, choice: int) -> bool:
        self.follow()
        if not (self._refereeing and self.call and call_id == self.call_id):
            return False
        if not 0 <= choice < len(self.call.choices):
            raise Unusable(f"the call has no choice {choice}")
        answered = Answered(seconds_into(self._refereeing.match), self.call.choices[choice])
        self._say(None)  # the same words asked again are another question
        self._consult(self._refereeing, answered)
        return True

    def _consult(self, refereeing: Refereeing, event: Event) -> None:
        """Logs what the referee says. One whose lines did not go in is dismissed; the next starts from the log."""
        before = refereeing.match
        try:
            if steps := refereeing.take(event):
                self._book.write(steps)
                self._book.clear_trouble("table.referee_failed")
        except NotSaved:
            self._dismiss()
            raise
        except Exception:
            self._recorder.add(event, before, before)
            self._dismiss()
            if not self._book.trouble:
                _logger.exception("The referee failed and will start again from the log.")
                self._book.trouble = Health("trouble", "table.referee_failed")
        else:
            self._recorder.add(event, before, refereeing.match)
            self._say(refereeing.decision.call)
            self.feedback = refereeing.decision.feedback
            self._keep_evidence(steps)

    def _say(self, call: Call | None) -> None:
        if call != self.call:
            self.call, self.call_id = call, secrets.token_hex(4) if call else None

    def _keep_evidence(self, steps: Sequence[tuple[Line, Match]]) -> None:
        fouls = [(match.header["id"], match.length - 1) for line, match in steps if line["do"] == "foul"]
        if fouls and self.call and self.call.evidence:
            every = [*self.evidence.items(), *((foul, self.call.evidence) for foul in fouls)]
            self.evidence = dict(every[-FOULS_WITH_PICTURES:])

    def _dismiss(self) -> None:
        self._refereeing, self.feedback = None, ()
        self._say(None)


def _continues(match: Match, earlier: Match) -> bool:
    return match.header == earlier.header and match.lines[: earlier.length] == earlier.lines
