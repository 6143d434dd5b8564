"""The mat as the camera's witness: it knows that a magnet stuck, even under a hand. The camera knows whose it is."""

from dataclasses import dataclass, replace

from companion.observations.bakugan import FieldLook, Sighting
from companion.observations.mat import Change, MatReport
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.situation import Situation
from companion.referee.bakugan.slots import MatSlots

# Seconds.
_MAT_LAG = 0.9
"""How long a doubtful roll waits for the mat's word."""
_CAMERA_LAG = 2.0
"""How long a landing waits for the camera's."""
_UNDER_HAND = 10.0
"""For how long a ball that only the mat felt may still turn up in the picture."""

_FELT, _NOT_FELT = 0.99, 0.04
"""What the mat's word makes of the chance of a stand."""


@dataclass(eq=False)
class _Felt:
    t: float
    """On the camera's clock."""
    slot: int | None
    """The mat's own number, or None for its miss button."""


class Witness:
    """Stands between the camera and its referee, and corrects the sightings."""

    def __init__(self, slots: MatSlots) -> None:
        self._slots = slots
        self._felt: list[_Felt] = []
        self._held: list[Sighting] = []
        self._unmatched: list[Sighting] = []
        """Those that were passed on before the mat had spoken."""
        self._vouched: list[Sighting] = []
        """Those that only the mat felt."""
        self._is_unsure = False
        self._heard, self._told = -1, -1

    def hear(self, report: MatReport, now: float) -> None:
        self._is_unsure = bool(report.doubts or report.gap)
        for change, slot, _ in report.events:
            if change in (Change.CAME, Change.PRESSED):
                self._felt.append(_Felt(now, slot))

    def skip(self, look: FieldLook) -> FieldLook:
        """The look without its sightings, which are somebody else's to rule on."""
        self._heard = max([self._heard, *(one.number for one in look.sightings)])
        self._felt, self._held = [], []
        return replace(look, sightings=())

    def weigh(self, look: FieldLook, situation: Situation, is_heard: bool) -> FieldLook:
        """`is_heard` says that the mat is reporting, so that its silence means something."""
        self._held += [one for one in look.sightings if one.number > self._heard]
        self._heard = max([self._heard, *(one.number for one in self._held)])
        self._unmatched = [
            one for one in self._unmatched if look.t - one.t < _CAMERA_LAG and not self._match(one, situation)
        ]
        self._vouched = [one for one in self._vouched if look.t - one.t < _UNDER_HAND]
        ready: list[Sighting] = []
        while self._held:
            seen = self._held[0]
            if is_heard and self._awaits_mat(seen) and look.t - seen.t < _MAT_LAG:
                break
            ready += self._weighed(self._held.pop(0), situation, is_heard)
        if not (self._held or ready):
            ready = self._unseen(look.t, situation)
        numbered = [replace(one, number=self._told + 1 + index) for index, one in enumerate(ready)]
        self._told += len(numbered)
        return replace(look, sightings=tuple(numbered))

    def _near(self, seen: Sighting, is_landing: bool = True) -> _Felt | None:
        reach = th.SAME_ACTION if seen.kind == "placed" or not is_landing else _CAMERA_LAG
        return next(
            (one for one in self._felt if abs(one.t - seen.t) < reach and (one.slot is not None) == is_landing), None
        )

    def _awaits_mat(self, seen: Sighting) -> bool:
        is_plain = seen.cards and min(seen.cards[0][1], seen.chance) > th.SURE
        return seen.kind == "rolled" and seen.in_view and not is_plain and not self._near(seen)

    def _match(self, seen: Sighting, situation: Situation) -> _Felt | None:
        """Takes the mat's report of the same thing, and learns from it which slot lies under that card."""
        if felt := self._near(seen, is_landing=bool(seen.cards)):
            self._felt.remove(felt)
            if felt.slot is not None and seen.cards[0][1] > th.SURE and seen.cards[0][0] in situation.cards.places:
                self._slots.learn(felt.slot, situation.cards.places[seen.cards[0][0]])
        return felt

    def _weighed(self, seen: Sighting, situation: Situation, is_heard: bool) -> list[Sighting]:
        if seen.kind not in ("rolled", "placed"):
            return [seen]
        if seen.cards and seen.cards[0][1] > th.SURE:
            if self._match(seen, situation):
                return [replace(seen, chance=max(seen.chance, _FELT))]
        elif seen.kind == "rolled" and seen.in_view and (felt := self._near(seen)) and felt.slot is not None:
            self._felt.remove(felt)
            return [replace(seen, cards=self._cards_on(felt.slot, situation, seen), chance=_FELT)]
        elif self._match(seen, situation):
            return [replace(seen, chance=_FELT)]
        if told := next((one for one in self._vouched if _is_same(one, seen)), None):
            self._vouched.remove(told)
            return []
        self._unmatched.append(seen)
        if is_heard and not self._is_unsure and self._awaits_mat(seen):
            known = self._slots.cards(situation.cards).values()
            return [
                replace(seen, cards=tuple((one, own * (_NOT_FELT if one in known else 1)) for one, own in seen.cards))
            ]
        return [seen]

    def _cards_on(self, slot: int, situation: Situation, seen: Sighting | None = None) -> tuple[tuple[int, float], ...]:
        """The card that lies on a slot, or else those that may."""
        known = self._slots.cards(situation.cards)
        if slot in known:
            return ((known[slot], _FELT),)
        free = [one for one in situation.cards.slots if one not in known.values()]
        weights = {one: chance for one, chance in (seen.cards if seen else ()) if one in free} or dict.fromkeys(free, 1)
        return tuple((one, _FELT * weight / sum(weights.values())) for one, weight in weights.items())

    def _unseen(self, now: float, situation: Situation) -> list[Sighting]:
        """What the camera has not reported in good time, it has missed."""
        if not self._felt or now - self._felt[0].t < _CAMERA_LAG:
            return []
        felt, state = self._felt.pop(0), situation.state
        cards = () if felt.slot is None else self._cards_on(felt.slot, situation)
        is_put_back = any(situation.cards.slots.get(card) in situation.lifted for card, _ in cards)
        if state.phase not in ("roll", "shift") or not (cards or felt.slot is None):
            return []
        is_carried = felt.slot is not None and (
            state.phase == "shift" or (is_put_back and not state.must_lift(state.turn))
        )
        self._vouched.append(Sighting(0, "placed" if is_carried else "rolled", felt.t, cards, in_view=bool(cards)))
        return self._vouched[-1:]


def _is_same(felt: Sighting, seen: Sighting) -> bool:
    if felt.cards:
        return bool(seen.cards) and seen.cards[0][0] in dict(felt.cards)
    return not seen.cards and seen.t - felt.t < 2 * th.SAME_ACTION
