"""The camera's referee.

Sightings queue up as deeds, and the one at the head is weighed against the rules. It is logged, called as a foul, or
holds up the queue with a question. A question is worked out afresh each time, so it lapses when the table answers it.
"""

from companion.observations.bakugan import FieldLook
from companion.referee.asking import Prompt, prompt
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.battles import rule_by_face
from companion.referee.bakugan.camera.carrying import missing_ball, rule_on_lift, rule_on_placing
from companion.referee.bakugan.camera.gates import rule_on_lay, rule_on_take
from companion.referee.bakugan.camera.order import after_foul, in_battle, in_shift
from companion.referee.bakugan.camera.rolls import rule_on_roll
from companion.referee.bakugan.camera.situation import Deed, Situation
from companion.referee.bakugan.draft import Draft
from companion.referee.calls import Decision
from companion.rules import Line, Match

_UNDOES = {"placed": "lifted", "laid": "taken", "taken": "turned"}
"""A deed that is still in doubt is forgotten once it has been undone."""
_TELLS_OF = {"roll": ("rolled", "placed"), "shift": ("placed",)}
_BESIDE_PLAY = {"name", "boost", "foul", "pause", "resume"}


class CameraReferee:
    def __init__(self, match: Match, first: FieldLook) -> None:
        """What was done before the first look is no concern of this referee."""
        self.situation = Situation(Draft(match), first.t)
        self._heard = max((one.number for one in first.sightings), default=-1)
        self._resumed = first.resumed
        self._hands: set[float] = set()
        self._prompt: Prompt | None = None

    def observe(self, match: Match, seen: FieldLook) -> Decision:
        situation = self._begin(match)
        situation.now = seen.t
        situation.cards.see(seen.cards)
        if seen.resumed != self._resumed and situation.state.cards:
            situation.note = prompt("note", "field.was_blind")
            for number in situation.cards.slots.keys() - situation.cards.in_view:
                situation.cards.forget(number)
        self._resumed = seen.resumed
        self._hands |= {*seen.hands}
        for sighting in seen.sightings:
            if sighting.number > self._heard:
                self._heard = sighting.number
                self._queue(Deed(sighting, sorted(self._hands)))
        return self._rule()

    def _queue(self, deed: Deed) -> None:
        situation, seen = self.situation, deed.seen
        if seen.kind == "rolled":
            self._hands = set()
        if seen.kind == "turned" and deed.card is not None:
            situation.turned.add(deed.card)
            situation.gates |= {deed.card: seen.gate} if seen.gate else {}
        undone = [
            one for one in situation.queue[:1] if (_UNDOES.get(one.seen.kind), one.card) == (seen.kind, deed.card)
        ]
        if undone:
            situation.done(undone[0])
        elif seen.chance > th.WORTH_ASKING and seen.kind != "turned":
            situation.queue = [*situation.queue, deed][-th.LONGEST_QUEUE :]

    def answer(self, match: Match, choice: int) -> Decision:
        situation = self._begin(match)
        if self._prompt:
            situation.note = None
            self._prompt.acts[choice]()
        return self._rule()

    def follow(self, match: Match) -> Decision:
        taps = match.lines[self.situation.draft.match.length :]
        situation = self._begin(match)
        for tap in taps:
            if tap["do"] not in _BESIDE_PLAY:
                self._take_in(tap)
                situation.note = situation.foul = None
                for deed in situation.queue:  # what was settled about it was for another position
                    deed.said = {}
        return self._rule()

    def _take_in(self, tap: Line) -> None:
        """A tap tells of the deed that is in question, or of one that the camera is about to report."""
        situation = self.situation
        if situation.queue and situation.queue[0].seen.kind in _TELLS_OF.get(tap["do"], ()):
            situation.done(situation.queue[0])
        elif tap["do"] == "roll":
            situation.tapped = situation.now, tap
        if tap["do"] != "gate":
            situation.lifted = {}

    def _begin(self, match: Match) -> Situation:
        self.situation.draft = Draft(match)
        return self.situation

    def _rule(self) -> Decision:
        situation, question = self.situation, None
        situation.cards.follow(situation.draft.match)
        while situation.queue and not question and situation.draft.match.status == "playing":
            situation.lifted = {slot: t for slot, t in situation.lifted.items() if situation.state.card(slot)}
            question = _rule_on(situation, situation.queue[0])
        if situation.draft.match.status == "playing":
            question = question or rule_by_face(situation)
        if situation.draft.match.status == "playing":
            self._prompt = question or situation.note or missing_ball(situation)
        else:
            situation.queue, self._prompt = [], None
        return Decision(situation.draft.lines, self._prompt.call if self._prompt else None)


def _rule_on(situation: Situation, deed: Deed) -> Prompt | None:
    """None if something was settled, so that the head of the queue must be looked at again."""
    match deed.seen.kind, situation.state.phase:
        case "lifted", _:
            rule_on_lift(situation, deed)
            return None
        case "placed", _:
            return rule_on_placing(situation, deed)
        case "taken", _:
            return rule_on_take(situation, deed)
        case _, "battle":
            return in_battle(situation, deed)
        case _, "shift":
            return in_shift(situation, deed)
        case _ if situation.foul:
            return after_foul(situation, deed)
        case "laid", _:
            return rule_on_lay(situation, deed)
        case _:
            return rule_on_roll(situation, deed)
