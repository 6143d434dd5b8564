"""The referee's loop.

Reports become a queue of detections. The checks below look at the queue and the log in turn, and the first that has
something to do either does it or holds up the queue with a call. A call is worked out afresh each time and never
stored, so it lapses by itself when the table or a tap answers it, and no detection is lost while it stands.
"""

from collections.abc import Callable

from companion.observations.mat import Gap, MatReport
from companion.referee.asking import Prompt
from companion.referee.bakugan.backlog import Backlog
from companion.referee.bakugan.battles import clear_won_card, notice_won_cards, sit_out_battle
from companion.referee.bakugan.detections import Certainty, Lift, Roll
from companion.referee.bakugan.differences import settle_difference
from companion.referee.bakugan.doubts import settle_doubt
from companion.referee.bakugan.draft import Draft
from companion.referee.bakugan.gaps import bridge_gap
from companion.referee.bakugan.misses import empty_field_note, notice_tapped_miss, place_misses
from companion.referee.bakugan.rolls import rule_on_roll
from companion.referee.bakugan.shifts import follow_shift
from companion.referee.bakugan.situation import Finding, Progress, Situation
from companion.referee.calls import Decision
from companion.rules import BakuganState, Match

CHECKS: tuple[Callable[[Situation], Finding], ...] = (
    place_misses,
    bridge_gap,
    sit_out_battle,
    clear_won_card,
    follow_shift,
    settle_doubt,
    settle_difference,
    rule_on_roll,
)

SILENCE = 2.0
"""Seconds without a report after which its events cannot be put in order with the taps of that time."""

_BESIDE_PLAY = {"gate", "name", "boost", "reveal", "foul", "pause", "resume"}
"""Taps that say nothing which the mat could also have seen."""


class BakuganReferee:
    def __init__(self) -> None:
        self._situation: Situation | None = None
        self._prompt: Prompt | None = None
        self._tapped_play = False
        """Since the last report."""

    def observe(self, match: Match, seen: MatReport) -> Decision:
        if (situation := self._situation) is None:  # what came before the first report is no concern of this referee
            self._situation = situation = Situation(Draft(match), Backlog(seen))
            return self._rule(situation, situation.state)
        before, last_heard = self._begin(situation, match), situation.backlog.now
        news = situation.backlog.hear(seen)
        if news and situation.backlog.now - last_heard > SILENCE:
            on_won_card = any(one.slot in situation.clearing and not isinstance(one, Lift) for one in news)
            if self._tapped_play or on_won_card:
                situation.backlog.lose_track()
        self._tapped_play = False
        return self._rule(situation, before)

    def answer(self, match: Match, choice: int) -> Decision:
        situation, asked = self._situation, self._prompt
        if situation is None or asked is None:
            return Decision()
        before = self._begin(situation, match)
        situation.note = None
        asked.acts[choice]()
        return self._rule(situation, before)

    def follow(self, match: Match) -> Decision:
        if (situation := self._situation) is None:
            return Decision()
        taps = match.lines[situation.draft.match.length :]
        before, verbs = self._begin(situation, match), {tap["do"] for tap in taps}
        if verbs - {"name", "boost"}:
            situation.note = None
        if verbs - _BESIDE_PLAY:
            self._tapped_play, situation.differs_since = True, None
            situation.backlog.gap = situation.backlog.gap and Gap.UNHEARD
            for detection in situation.backlog.queue:  # what the players said of it was about another position
                if isinstance(detection, Roll) and detection.vouched:
                    detection.certainty, detection.lifted_from = Certainty.SEEN, None
        if verbs & {"pause", "abandon"} and situation.rolls_wait:
            situation.backlog.lose_track()
        if verbs == {"roll"} and taps[-1]["slot"] is None:
            notice_tapped_miss(situation)
        return self._rule(situation, before)

    @staticmethod
    def _begin(situation: Situation, match: Match) -> BakuganState:
        """Returns the position as the referee last knew it."""
        before, situation.draft = situation.state, Draft(match)
        return before

    def _rule(self, situation: Situation, before: BakuganState) -> Decision:
        finding: Finding = Progress.MADE
        while finding is Progress.MADE and situation.draft.match.status == "playing":
            notice_won_cards(situation, before)
            before = situation.state
            finding = next(filter(None, (check(situation) for check in CHECKS)), None)
        if situation.draft.match.status != "playing":  # whatever is left on the mat is asked about if play goes on
            situation.backlog.queue, self._prompt = [], None
            if situation.backlog.gap is Gap.RESTART:
                situation.backlog.gap = None
        else:
            self._prompt = finding if isinstance(finding, Prompt) else situation.note or empty_field_note(situation)
        call = self._prompt.call if self._prompt else None
        corrections = situation.backlog.corrections(unknown=situation.disputed | situation.handled)
        return Decision(situation.draft.lines, call, corrections)
