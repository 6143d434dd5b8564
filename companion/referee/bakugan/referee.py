"""The referee's loop.

Reports become a queue of sightings. The duties below look at the queue and the log in turn, and the first that has
something to do either does it or holds up the queue with a call. A call is worked out afresh each time and never
stored, so it lapses by itself when the table or a tap answers it, and no sighting is lost while it stands.
"""

from collections.abc import Callable

from companion.observations.mat import Gap, MatReport
from companion.referee.asking import Prompt
from companion.referee.bakugan.backlog import Backlog
from companion.referee.bakugan.battles import clear_won_card, notice_won_cards, sit_out_battle
from companion.referee.bakugan.differences import settle_difference
from companion.referee.bakugan.doubts import settle_doubt
from companion.referee.bakugan.draft import Draft
from companion.referee.bakugan.gaps import bridge_gap
from companion.referee.bakugan.misses import empty_field_note, notice_tapped_miss, place_misses
from companion.referee.bakugan.rolls import rule_on_roll
from companion.referee.bakugan.scene import Finding, Progress, Scene
from companion.referee.bakugan.shifts import follow_shift
from companion.referee.bakugan.sightings import Lift, Roll, Standing
from companion.referee.calls import Decision
from companion.rules import BakuganState, Match

DUTIES: tuple[Callable[[Scene], Finding], ...] = (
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
        self._scene: Scene | None = None
        self._prompt: Prompt | None = None
        self._tapped_play = False
        """Since the last report."""

    def observe(self, match: Match, seen: MatReport) -> Decision:
        if (scene := self._scene) is None:  # what came before the first report is no concern of this referee
            self._scene = scene = Scene(Draft(match), Backlog(seen))
            return self._rule(scene, scene.state)
        before, last_heard = self._begin(scene, match), scene.backlog.now
        news = scene.backlog.hear(seen)
        if news and scene.backlog.now - last_heard > SILENCE:
            on_won_card = any(one.slot in scene.clearing and not isinstance(one, Lift) for one in news)
            if self._tapped_play or on_won_card:
                scene.backlog.lose_track()
        self._tapped_play = False
        return self._rule(scene, before)

    def answer(self, match: Match, choice: int) -> Decision:
        scene, asked = self._scene, self._prompt
        if scene is None or asked is None:
            return Decision()
        before = self._begin(scene, match)
        scene.note = None
        asked.acts[choice]()
        return self._rule(scene, before)

    def follow(self, match: Match) -> Decision:
        if (scene := self._scene) is None:
            return Decision()
        taps = match.lines[scene.draft.match.length :]
        before, verbs = self._begin(scene, match), {tap["do"] for tap in taps}
        if verbs - {"name", "boost"}:
            scene.note = None
        if verbs - _BESIDE_PLAY:
            self._tapped_play, scene.differs_since = True, None
            scene.backlog.gap = scene.backlog.gap and Gap.UNHEARD
            for sighting in scene.backlog.queue:  # what the players said of it was about another position
                if isinstance(sighting, Roll) and sighting.vouched:
                    sighting.standing, sighting.lifted_from = Standing.SEEN, None
        if verbs & {"pause", "abandon"} and scene.rolls_wait:
            scene.backlog.lose_track()
        if verbs == {"roll"} and taps[-1]["slot"] is None:
            notice_tapped_miss(scene)
        return self._rule(scene, before)

    @staticmethod
    def _begin(scene: Scene, match: Match) -> BakuganState:
        """Returns the position as the referee last knew it."""
        before, scene.draft = scene.state, Draft(match)
        return before

    def _rule(self, scene: Scene, before: BakuganState) -> Decision:
        finding: Finding = Progress.MADE
        while finding is Progress.MADE and scene.draft.match.status == "playing":
            notice_won_cards(scene, before)
            before = scene.state
            finding = next(filter(None, (duty(scene) for duty in DUTIES)), None)
        if scene.draft.match.status != "playing":  # whatever is left on the mat is asked about if play goes on
            scene.backlog.queue, self._prompt = [], None
            if scene.backlog.gap is Gap.RESTART:
                scene.backlog.gap = None
        else:
            self._prompt = finding if isinstance(finding, Prompt) else scene.note or empty_field_note(scene)
        call = self._prompt.call if self._prompt else None
        return Decision(scene.draft.lines, call, scene.backlog.corrections(scene.disputed))
