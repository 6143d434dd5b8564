"""One referee for the mat and the camera. Only one of them writes at a time, so each roll is logged once.

While the camera sees the field it leads, and the mat is its witness. Otherwise the mat's own referee does.
"""

from dataclasses import replace

from companion.observations.bakugan import FieldLook
from companion.observations.feedback import TrueCount
from companion.observations.mat import Change, MatReport
from companion.referee.bakugan.camera.referee import CameraReferee
from companion.referee.bakugan.referee import BakuganReferee
from companion.referee.bakugan.slots import MatSlots
from companion.referee.bakugan.witness import Witness
from companion.referee.calls import Decision
from companion.rules import Line, Match

SILENCE = 2.5
"""Seconds of one sensor's reports with none from the other, after which that one has dropped out."""
SETTLED = 3.0
"""Seconds for which a camera must have been back before it leads again, and a mat's count wrong before it is told."""


class JointReferee:
    def __init__(self) -> None:
        self._mat: BakuganReferee | None = None
        """Only while the mat leads."""
        self._camera: CameraReferee | None = None
        self._slots = MatSlots()
        self._witness = Witness(self._slots)
        self._report: MatReport | None = None
        self._look: FieldLook | None = None
        self._unseen: list[MatReport] = []
        """The report that came before the latest look, and all since."""
        self._reported_at = 0.0
        """On the camera's clock."""
        self._eventful_at = 0.0
        """On the mat's."""
        self._standing = Decision()

    def observe(self, match: Match, seen: MatReport | FieldLook) -> Decision:
        return self._stand(self._feel(match, seen) if isinstance(seen, MatReport) else self._see(match, seen))

    def answer(self, match: Match, choice: int) -> Decision:
        leader = self._mat or self._camera
        return self._stand(leader.answer(match, choice) if leader else Decision())

    def follow(self, match: Match) -> Decision:
        leader = self._mat or self._camera
        return self._stand(leader.follow(match) if leader else Decision())

    def _stand(self, decision: Decision) -> Decision:
        self._standing = replace(decision, lines=())
        return replace(decision, feedback=tuple(map(self._slots.for_mat, decision.feedback))) if self._mat else decision

    def _feel(self, match: Match, report: MatReport) -> Decision:
        self._report, self._reported_at = report, self._look.t if self._look else 0
        if not (self._camera or self._mat):
            self._mat = BakuganReferee()
        if self._mat:
            return self._mat.observe(match, self._slots.as_logged(report, match.bakugan))
        assert self._camera
        self._unseen.append(report)
        self._eventful_at = report.t if report.events else self._eventful_at
        situation, silence = self._camera.situation, report.t - self._unseen[0].t
        is_blind = not situation.cards.slots and not situation.cards.strays()
        if silence > SILENCE or (is_blind and any(event.change is Change.CAME for event in report.events)):
            return self._hand_to_mat(match, self._camera)
        self._witness.hear(report, situation.now + silence / 2)
        return replace(self._standing, feedback=self._true_counts(match, report))

    def _hand_to_mat(self, match: Match, camera: CameraReferee) -> Decision:
        """The mat's referee hears all that has been reported since the camera's last look."""
        self._mat, decision = BakuganReferee(), Decision()
        lines: list[Line] = []
        self._slots.hand_over(camera.situation.cards, self._unseen[-1])
        camera.situation.queue = []
        first, *later = self._unseen if len(self._unseen) > 1 else [_before(self._unseen[0]), *self._unseen]
        for report in (replace(first, events=(), doubts=()), *later):
            decision = self._mat.observe(match, self._slots.as_logged(report, match.bakugan))
            for line in decision.lines:
                match = match.record(line)
            lines += decision.lines
        self._unseen = []
        return replace(decision, lines=lines)

    def _true_counts(self, match: Match, report: MatReport) -> tuple[TrueCount, ...]:
        """The camera settles the mat's doubts, so that it starts right if it has to carry on alone."""
        assert self._camera
        situation = self._camera.situation
        if (
            report.t - self._eventful_at < SETTLED
            or situation.queue
            or situation.lifted
            or situation.state.phase != "roll"
        ):
            return ()
        doubted = {slot for doubt in report.doubts for slot in doubt.slots}
        cards = {
            slot: match.bakugan.card(situation.cards.slots[one])
            for slot, one in self._slots.cards(situation.cards).items()
        }
        counts = {slot: len(card.balls) for slot, card in cards.items() if card and slot < len(report.balls)}
        return tuple(
            TrueCount(report.t, slot, count)
            for slot, count in counts.items()
            if count != report.balls[slot] or slot in doubted
        )

    def _see(self, match: Match, look: FieldLook) -> Decision:
        if self._camera is None:
            self._camera = CameraReferee(match, self._witness.skip(look))
            self._reported_at = look.t
        is_heard = self._report is not None and look.t - self._reported_at < SILENCE
        self._look, self._unseen = look, [self._report] if self._report and is_heard else []
        if self._mat and is_heard and not self._may_lead(match, look, self._camera):
            self._camera.observe(match, self._witness.skip(look))
            return self._standing
        self._mat = None
        decision = self._camera.observe(match, self._witness.weigh(look, self._camera.situation, is_heard))
        return replace(decision, feedback=self._standing.feedback if is_heard and not decision.lines else ())

    def _may_lead(self, match: Match, look: FieldLook, camera: CameraReferee) -> bool:
        """When a card is laid, and the camera knows every other."""
        is_laying = any(one.kind == "laid" and one.t == look.t for one in look.sightings)
        is_asking = self._standing.call is not None and self._standing.call.kind != "note"
        is_steady = look.t - look.resumed > SETTLED or not match.length
        return is_laying and is_steady and not (is_asking or camera.situation.cards.unknown or match.bakugan.crowded)


def _before(report: MatReport) -> MatReport:
    balls = list(report.balls)
    for change, slot, _ in report.events:
        if slot is not None:
            balls[slot] -= (change is Change.CAME) - (change is Change.LEFT)
    return replace(report, balls=tuple(balls))
