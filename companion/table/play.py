"""What the table does with a tap, an observation or an answer. Only the table's own thread comes here."""

import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from companion.files import Unusable
from companion.files.matchfile import begin, started_at, timestamp, well_formed
from companion.files.tidy import is_header, tidy
from companion.languages import say
from companion.log import Damaged, Log, NotSaved, Overtaken
from companion.log.rescue import rescue
from companion.referee.calls import Call, Decision, Referee
from companion.rules import Line, Match, Refusal
from companion.table.kinds import RefereeKind
from companion.table.news import Health, News

_logger = logging.getLogger(__name__)

_KEPT_OPEN = 32
_RETRIES = 100

Result = TypeVar("Result")


class Verdict(NamedTuple):
    match: Match
    refusal: Refusal | None = None


def _stamped(line: Line, match: Match) -> Line:
    started = started_at(match.header)
    return {**line, "t": round(max(0.0, (datetime.now(UTC) - started).total_seconds()), 2)} if started else line


class Play:
    def __init__(self, folder: Path, referees: Sequence[RefereeKind]) -> None:
        self._folder, self._kinds = folder, referees
        self._log: Log | None = None
        self._open: dict[str, Match] = {}
        self._counting_header: set[str] = set()
        self._shown: Match | None = None
        self._referee: Referee[Any] | None = None
        self._decision = Decision()
        self._call: tuple[Call, str] | tuple[None, None] = (None, None)
        self._added: list[tuple[Line, Match]] = []
        self._latest: tuple[tuple[Line, Match], ...] = ()
        self._trouble: Health | None = None
        self.run(lambda: None)

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None

    # The log, which others may write to, move or damage at any time

    @property
    def log(self) -> Log:
        assert self._log
        return self._log

    def run(self, job: Callable[[], Result]) -> Result:
        """A job that finds the log damaged, or loses a race with another process, is run again."""
        try:
            for _ in range(_RETRIES):
                try:
                    self._catch_up()
                    return job()
                except Overtaken:
                    continue
                except Damaged:
                    self._set_log_aside()
                    break
            self._catch_up()
            return job()
        except NotSaved as error:
            self._trouble = Health("trouble", "table.not_saved", {"cause": str(Unusable(error.cause))})
            raise

    def _set_log_aside(self) -> None:
        self.close()
        done = rescue(self._folder)
        self._trouble = Health("trouble", "table.log_damaged", {"folder": str(done.kept_in), "saved": done.matches})
        _logger.warning(say(self._trouble.code, self._trouble.params))

    def _catch_up(self) -> None:
        if self._log is None or self._log.db.moved():
            self.close()
            self._log = Log(self._folder)
            self._read_again()
        elif self._log.db.changed_elsewhere():
            self._read_again()

    def _read_again(self) -> None:
        self._open.clear()
        try:
            match = self.match(match_id) if (match_id := self.log.current()) else None
        except NotSaved:
            raise
        except Unusable as error:  # one unreadable match must not keep the table from opening
            _logger.warning("The last match cannot be shown: %s", error)
            match = None
        if match and self._shown and (match.header, match.lines) == (self._shown.header, self._shown.lines):
            self._remember(self._shown)
        else:
            self._put_on_show(match)
            self._consult(lambda referee, match: referee.follow(match))

    def with_log(self, job: Callable[[Log], Result]) -> Result:
        before = self.log.db.changes
        result = job(self.log)
        if self.log.db.changes != before:
            self._read_again()
        return result

    def match(self, match_id: str) -> Match:
        return self._remember(self._open.get(match_id) or self.log.match(match_id))

    def _remember(self, match: Match) -> Match:
        self._open.pop(match.header["id"], None)
        self._open[match.header["id"]] = match
        if len(self._open) > _KEPT_OPEN:
            del self._open[next(iter(self._open))]
        return match

    def _put_on_show(self, match: Match | None) -> None:
        if not (match and self._shown and match.header == self._shown.header):
            self._referee = None
        self._shown, self._latest = match and self._remember(match), ()

    def _write(self, steps: Sequence[tuple[Line, Match]], key: str | None = None) -> None:
        self.log.append([line for line, _ in steps], steps[-1][1], key)
        self._put_on_show(steps[-1][1])
        self._added += steps
        self._clear_trouble("table.not_saved")

    def _clear_trouble(self, code: str) -> None:
        if self._trouble and self._trouble.code == code:
            self._trouble = None

    # Taps

    def start(self, header: Line, key: str | None) -> Match:
        if key is not None and (match_id := self.log.started_by(key)):
            return Match.start(self.match(match_id).header)
        header = tidy(header)
        header.pop("recorded", None)
        header["id"] = header.get("id") or secrets.token_hex(8)
        header.setdefault("started", timestamp(datetime.now(UTC)))
        match = begin(header)
        self.log.start(match, key)
        self._put_on_show(match)
        self._trouble = None
        return match

    def show(self, match_id: str) -> None:
        match = self.match(match_id)
        self.log.show(match_id)
        self._put_on_show(match)

    def act(self, match_id: str, line: Line, after: int | None, key: str | None) -> Verdict:
        match = self.match(match_id)
        if key is not None and (length := self.log.reached_by(match_id, key)):
            return Verdict(match if length == match.length else Match.replay(match.header, match.lines[:length]))
        if is_header(line):
            raise Unusable('an action may not have "game", which starts a match')
        line = tidy(line)
        if "source" in line and "t" not in line:
            line = _stamped(line, match)
        with well_formed():
            outcome = match.apply(line)
        if after is not None and self._is_stale(match, after):
            return Verdict(match, match.last.out_of_order("table.stale").refusal)
        if isinstance(outcome, Refusal):
            return Verdict(match, outcome)
        self._write([(line, outcome)], key)
        with suppress(NotSaved):  # the tap itself is safe, and must be acknowledged
            self._consult(lambda referee, match: referee.follow(match))
        return Verdict(outcome)

    def _up_to_date(self, match: Match) -> int:
        return match.length + (match.header["id"] in self._counting_header)

    def _is_stale(self, match: Match, after: int) -> bool:
        """A sender that has seen one line more than there are actions counts the header, and is then held to that."""
        if after == match.length + 1:
            self._counting_header.add(match.header["id"])
        return after != self._up_to_date(match)

    # Sensors

    def observe(self, seen: object) -> None:
        kinds = (kind for kind in self._kinds if isinstance(seen, kind.sees))
        if kind := next((kind for kind in kinds if self._shown and kind.game == self._shown.game), None):
            self._consult(lambda referee, match: referee.observe(match, seen), kind)

    def answer(self, call_id: str, choice: int) -> bool:
        call, standing = self._call
        if call is None or call_id != standing:
            return False
        if not 0 <= choice < len(call.choices):
            raise Unusable(f"the call has no choice {choice}")
        self._call = (None, None)  # the same words asked again are another question
        self._consult(lambda referee, match: referee.answer(match, choice))
        return True

    def _consult(self, ask: Callable[[Referee[Any], Match], Decision], kind: RefereeKind | None = None) -> None:
        """Logs what the referee says. One whose lines did not go in is dismissed; the next starts from the log."""
        if self._shown is None:
            return
        try:
            self._referee = self._referee or (kind.make(self._shown) if kind else None)
            self._decision = ask(self._referee, self._shown) if self._referee else Decision()
            if steps := _steps(self._shown, self._decision.lines):
                self._write(steps)
                self._clear_trouble("table.referee_failed")
        except NotSaved:
            self._referee = None
            raise
        except Exception:
            self._referee = None
            if not self._trouble:
                _logger.exception("The referee failed and will start again from the log.")
                self._trouble = Health("trouble", "table.referee_failed")

    def news(self, links: Mapping[str, Health]) -> News:
        added, self._added = tuple(self._added), []
        self._latest = added or self._latest
        decision = self._decision if self._referee else Decision()
        if (call := decision.call) != self._call[0]:
            self._call = (call, secrets.token_hex(4)) if call else (None, None)
        after = self._up_to_date(self._shown) if self._shown else 0
        return News(
            self._shown, added, self._latest, after, call, self._call[1], links, self._trouble, decision.feedback
        )


def _steps(match: Match, lines: Sequence[Line]) -> list[tuple[Line, Match]]:
    """A referee's lines are joined, so that one Undo takes back all that it concluded from one look."""
    steps: list[tuple[Line, Match]] = []
    for given in lines:
        line = _stamped(tidy({**given, "joined": given.get("joined", True)} if steps else given), match)
        outcome = match.apply(line)
        if isinstance(outcome, Refusal):
            raise ValueError(f"the referee's line {line} breaks rule {outcome.rule}")
        steps.append((line, match := outcome))
    return steps
