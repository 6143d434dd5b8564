"""The balls that the mat believes in, and its doubts about them."""

from array import array

from firmware.config import Config
from firmware.detector.marks import Mark
from firmware.detector.vectors import plus
from firmware.protocol import MAX_BALLS, Doubt

_REMEMBERED = 16  # more than four players own; it bounds the memory and the search
_MOST_DOUBTS = 8
_USUAL_CARD = 30  # see `Mark.card`


class Ball:
    """`pattern` is what its landing did to each reading, and is empty if the mat did not see it come.

    A ball whose `counted` is None is in no slot's count, but is remembered so that its going is understood.
    """

    def __init__(self, slot: int, counted: int | None) -> None:
        self.slot = slot  # whose sensors feel it most
        self.counted = counted
        self.pattern = array("i")
        self.mark = Mark(slot, (0, 0))
        self.presumed_gone = False  # it is forgotten when the next ball lands on its slot
        self.spare = False  # it came only if a person says so
        self.doubt: Doubt | None = None
        self.undoes: list[Ball] = []  # if this landing was none, it was the going of those balls

    def move(self, step: list[int], mark: Mark) -> None:
        self.pattern = array("i", plus(self.pattern, step) if self.pattern else step)
        self.mark = mark


class Ledger:
    def __init__(self, config: Config) -> None:
        self.balls: list[Ball] = []
        self.doubts: list[Doubt] = []
        self.magnetism = [0] * config.readings  # all steps that were no ball's: mostly what the cards remember
        self.least_card = _USUAL_CARD  # thin steel under a strong magnet is much like none; these cards show how much
        self._slots = len(config.places)
        self._suspects: list[Ball] = []  # the first to go if a count is lowered
        self._doubts_ever = 0

    def counts(self) -> list[int]:
        return [sum(ball.counted == slot for ball in self.balls) for slot in range(self._slots)]

    def seen(self) -> list[Ball]:
        return [ball for ball in self.balls if ball.pattern and not ball.spare]

    def unseen(self, slot: int) -> list[Ball]:
        return [ball for ball in self.balls if ball.slot == slot and not ball.pattern]

    def is_doubted(self, slot: int) -> bool:
        return any(slot in doubt.slots for doubt in self.doubts)

    def learn_cards(self) -> None:
        """From the balls that are known to stand on one."""
        known = [ball for ball in self.seen() if ball.counted is not None and not self.is_doubted(ball.slot)]
        self.least_card = min([self.least_card] + [max(0, ball.mark.card) for ball in known])

    def magnetise(self, step: list[int]) -> None:
        if step:
            self.magnetism = plus(self.magnetism, step)

    def land(self, pattern: list[int], mark: Mark, counted: bool) -> Ball:
        if counted:
            self._forget([ball for ball in self.balls if ball.presumed_gone and ball.slot == mark.slot])
        ball = Ball(mark.slot, mark.slot if counted else None)
        ball.move(pattern, mark)
        self.add(ball)
        return ball

    def keep_spare(self, pattern: list[int], mark: Mark) -> None:
        self.land(pattern, mark, counted=False).spare = True

    def forget_spares(self, slot: int) -> None:
        self._forget([ball for ball in self.balls if ball.spare and ball.slot == slot])

    def presume_gone(self, ball: Ball) -> None:
        """If it is there after all, its lift must not pass for a landing."""
        ball.counted, ball.presumed_gone = None, True

    def add(self, ball: Ball) -> None:
        if ball.counted is not None and self.counts()[ball.counted] >= MAX_BALLS:
            return
        self.balls.append(ball)
        seen = [other for other in self.balls if other.pattern]
        if len(seen) > _REMEMBERED:
            oldest = next((other for other in seen if other.counted is None), seen[0])
            oldest.pattern = array("i")
            if oldest.counted is None:
                self.remove(oldest)

    def remove(self, ball: Ball) -> None:
        self.balls = [other for other in self.balls if other is not ball]
        ball.undoes = []  # or a chain of departed balls would stay in memory
        self.doubts = [doubt for doubt in self.doubts if doubt is not ball.doubt]

    def clear(self) -> None:
        self.balls, self.doubts, self._suspects = [], [], []

    def doubt_landing(self, ball: Ball, slots: list[int]) -> None:
        ball.doubt = self._doubt("landing", slots, ball.counted)

    def doubt_counts(self, slots: list[int], suspects: list[Ball] | None = None) -> None:
        """One such doubt is enough for a slot, so a newer one takes in the older ones that it meets."""
        older = [doubt for doubt in self.doubts if doubt.kind == "count" and set(doubt.slots) & set(slots)]
        self.doubts = [doubt for doubt in self.doubts if doubt not in older]
        self._doubt("count", sorted(set(slots + [slot for doubt in older for slot in doubt.slots])), None)
        self._suspects = suspects or []

    def correct(self, slot: int, count: int) -> None:
        """Doubtful balls are the first to be given to a slot, or taken from it; then the newest."""
        ranked = sorted(self.balls, key=self._trust)
        own = [ball for ball in ranked if ball.counted == slot]
        dropped = own[: max(0, len(own) - count)]
        for ball in dropped:
            self.presume_gone(ball)
        # A landing that was a lift leaves neither ball behind.
        undone = [ball for ball in dropped if ball.undoes and all(other in dropped for other in ball.undoes)]
        self._forget(undone + [other for ball in undone for other in ball.undoes])
        self._forget([ball for ball in dropped if not ball.pattern])
        free = [ball for ball in ranked if ball not in own and self._could_be_on(ball, slot)]
        for number in range(count - len(own)):
            if number < len(free):
                free[number].counted, free[number].presumed_gone, free[number].spare = slot, False, False
            else:
                self.add(Ball(slot, slot))
        self.doubts = [doubt for doubt in self.doubts if slot not in doubt.slots]
        self.forget_spares(slot)

    def _trust(self, ball: Ball) -> tuple[bool, bool, int]:
        return ball.doubt not in self.doubts, ball not in self._suspects, -self.balls.index(ball)

    def _forget(self, balls: list[Ball]) -> None:
        for ball in balls:
            self.remove(ball)

    def _could_be_on(self, ball: Ball, slot: int) -> bool:
        if ball.doubt and slot in ball.doubt.slots and (ball.counted is None or ball.doubt in self.doubts):
            return True
        return ball.counted is None and ball.slot == slot

    def _doubt(self, kind: str, slots: list[int], counted: int | None) -> Doubt:
        self._doubts_ever += 1
        doubt = Doubt(self._doubts_ever, kind, slots, counted)
        self.doubts = self.doubts[1 - _MOST_DOUBTS :] + [doubt]
        return doubt
