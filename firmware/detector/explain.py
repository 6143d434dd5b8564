"""Enters the likeliest hypothesis for each move in the ledger, with a doubt wherever another outcome is possible."""

from firmware.detector.features import left_by
from firmware.detector.hypotheses import (
    BRUSH,
    CROSSING,
    LANDING,
    LIFT,
    NOTHING,
    SLIDE,
    STRAY,
    UNSEEN_LIFT,
    Case,
    Hypothesis,
    cases,
)
from firmware.detector.ledger import Ball, Ledger
from firmware.detector.marks import Reader
from firmware.detector.motion import Move
from firmware.detector.network import Fitted, odds
from firmware.detector.vectors import minus, percent, plus, size

_SURE = 150  # the odds on an outcome that need no question
# The lessons have more than their share of rare cases, so as to have enough. These scores put that right.
_PRIORS = {LIFT: -6, STRAY: -6, UNSEEN_LIFT: -6}
# A crossing is what most swings in play are, if the field has come back to within this percentage. If not, it is none.
_CAME_BACK, _CROSSING_PRIOR = 70, 8
_STAYED, _RULED_OUT = 90, -10_000
# Only a ball, rolled or carried, swings the field back to within this percentage. A slow and weak one looks carried,
# and a miss that goes unseen gives the next landing to the wrong player, so such a swing needs longer odds.
_SWUNG_BACK, _SURE_OF_NO_MISS = 50, 2000
_WORTH_A_GUESS = 16  # a crossing at these odds against is still the guess: most stirs of a mat in play are
_MOST_PARTS = 4  # of one move, as when two hands clear the mat
# What a lift leaves over is explained in its turn if it reaches these percentages of the lifted ball's field.
_LEFT_ELSEWHERE, _LEFT_IN_PLACE = 14, 55
_LEAST_LEFT = 7  # times the noise
_LEAST_BALL = 130  # half of what the weakest ball does to its slot
_UNDONE = 50  # the percentage of a step that is left once a card's magnetism is set against it
_RIVAL_SLOT = 15  # the percentage of a stray ball's field that makes a neighbouring slot worth offering


class Finding:
    """What a move came to."""

    def __init__(self) -> None:
        self.moved = False  # a ball came, went or slid
        self.came = False
        self.crossed = False  # by the best guess
        self.asked = False  # whether a count has changed
        self.doubted: int | None = None  # the slot to ask about, if it is not sure whether a ball crossed
        self.unlikely: Ball | None = None  # a ball that may have landed, though more likely nothing did


class Explainer:
    def __init__(self, reader: Reader, ledger: Ledger, fitted: Fitted) -> None:
        self._reader = reader
        self._ledger = ledger
        self._fitted = fitted

    def explain(self, move: Move) -> Finding:
        finding, step = Finding(), move.step
        stayed = percent(size(step), size(move.furthest))
        self._ledger.learn_cards()
        for part in range(_MOST_PARTS):
            best, rival = self.choose(cases(self._reader, self._ledger, move, step, leftover=part > 0), stayed)
            if part and best.kind in (NOTHING, CROSSING):
                break
            self._enter(best, rival, step, finding)
            if best.kind != LIFT:
                self._ledger.magnetise(step if best.kind in (NOTHING, CROSSING) else [])
                break
            left = left_by(step, best.balls, move.blind)
            step = self._beyond_lift(left, best.balls[0], move.noise)
            self._ledger.magnetise(minus(left, step) if step else left)
            if not step:
                break
        return finding

    def choose(self, found: list[Case], stayed: int) -> tuple[Hypothesis, Hypothesis | None]:
        """The likeliest hypothesis, and the likeliest of another outcome unless all of those are remote."""
        priors = dict(_PRIORS)
        priors[CROSSING] = _CROSSING_PRIOR if stayed < _CAME_BACK else _RULED_OUT if stayed > _STAYED else 0
        scored: list[tuple[int, Hypothesis]] = []
        for number, case in enumerate(found):
            network = self._fitted.standing if number else self._fitted.newcomer
            for score, hypothesis in zip(network.scores(case.features), case.hypotheses):
                scored.append((score + priors.get(hypothesis.kind, 0), hypothesis))
        top = max(score for score, _ in scored)
        for score, hypothesis in scored:
            hypothesis.odds = odds(score, top)
        # MicroPython's sort is not stable, so ties are broken by place.
        ranked = [scored[place][1] for place in sorted(range(len(scored)), key=lambda at: (-scored[at][0], at))]
        rivals = [other for other in ranked if other.outcome() != ranked[0].outcome()]
        best, against = ranked[0], sum(other.odds for other in rivals)
        may_be_miss = best.kind == NOTHING and rivals[0].kind == CROSSING and stayed < _SWUNG_BACK
        sure = _SURE_OF_NO_MISS if may_be_miss else _SURE
        may_be_card = best.kind == CROSSING and stayed >= _CAME_BACK  # one that is taken away leaves a step too
        return best, rivals[0] if may_be_card or sure * against > sum(other.odds for other in ranked) else None

    def _enter(self, best: Hypothesis, rival: Hypothesis | None, step: list[int], finding: Finding) -> None:
        ledger, slot = self._ledger, best.mark.slot
        finding.crossed = best.kind in (CROSSING, BRUSH)
        finding.asked = rival is not None and rival.outcome()[1] != 0
        if best.kind in (NOTHING, CROSSING):
            self._doubt_stillness(best, rival, step, finding)
            return
        finding.moved, beside_unseen = True, ledger.unseen(slot)
        ledger.forget_spares(slot)
        if best.kind in (LANDING, STRAY):
            finding.came = True
            self._land(best, rival, step)
        elif best.kind == LIFT:
            self._lift(best, rival, step)
        elif best.kind == UNSEEN_LIFT:
            if beside_unseen:
                ledger.remove(beside_unseen[0])
            if rival or not beside_unseen:
                ledger.doubt_counts([slot])
                ledger.keep_spare(step, best.mark)
        else:
            self._doubt_stillness(best, rival, step, finding)
            if not (rival and rival.kind in (LANDING, STRAY)):
                best.balls[0].move(step, best.mark)
        # Beside a ball that the mat did not see come, it cannot be sure which of them did what.
        if beside_unseen and ledger.counts()[slot] and not ledger.is_doubted(slot):
            ledger.doubt_counts([slot])

    def _doubt_stillness(self, best: Hypothesis, rival: Hypothesis | None, step: list[int], finding: Finding) -> None:
        """No count changes, but the rival may say that one should."""
        if rival is None:
            return
        slot, change, _ = rival.outcome()
        if change > 0 and max(self._reader.sizes(step)) < _LEAST_BALL:
            finding.asked = False
        elif change > 0:
            ball = self._ledger.land(step, rival.mark, counted=False)
            self._ledger.doubt_landing(ball, self._places(rival, step))
            finding.unlikely = None if finding.moved else ball
        elif change < 0:
            self._ledger.doubt_counts([slot], rival.balls)
        else:
            finding.doubted = best.mark.slot
            finding.crossed = finding.crossed or _WORTH_A_GUESS * rival.odds > best.odds

    def _land(self, best: Hypothesis, rival: Hypothesis | None, step: list[int]) -> None:
        ball = self._ledger.land(step, best.mark, counted=best.kind == LANDING)
        if best.kind == LANDING and rival and rival.outcome()[1] < 0:  # an opposite pole's coming resembles a lift
            self._ledger.doubt_counts([best.mark.slot], [ball] + rival.balls)
            ball.undoes = rival.balls
        elif rival or best.kind == STRAY or self._undoes_magnetism(step, best.mark.slot):
            self._ledger.doubt_landing(ball, self._places(best, step))

    def _undoes_magnetism(self, step: list[int], slot: int) -> bool:
        """As when a card is taken away on which strong balls have stood."""
        own = self._reader.own(step, slot)
        return percent(size(plus(own, self._reader.own(self._ledger.magnetism, slot))), size(own)) < _UNDONE

    def _lift(self, best: Hypothesis, rival: Hypothesis | None, step: list[int]) -> None:
        ledger = self._ledger
        slots = [ball.counted for ball in best.balls + (rival.balls if rival else []) if ball.counted is not None]
        for ball in best.balls:
            if rival is None or ball.counted is None or (rival.kind == LIFT and ball in rival.balls):
                ledger.remove(ball)
            else:
                ledger.presume_gone(ball)
        if rival is None:
            return
        if rival.kind in (SLIDE, BRUSH):
            rival.balls[0].move(step, rival.mark)
        elif rival.kind in (LANDING, STRAY):
            ledger.keep_spare(step, rival.mark)
        ledger.doubt_counts(slots or [best.mark.slot], rival.balls)

    def _places(self, landing: Hypothesis, step: list[int]) -> list[int]:
        """Its slot, and the neighbours that felt it too, strongest first."""
        slot, sizes = landing.mark.slot, self._reader.sizes(step)
        felt = [other for other in self._reader.neighbours(slot) if percent(sizes[other], sizes[slot]) >= _RIVAL_SLOT]
        return [slot] + sorted(felt, key=lambda other: (-sizes[other], other))

    def _beyond_lift(self, left: list[int], lifted: Ball, noise: int) -> list[int]:
        """The part of what a lift left over that could be another ball's doing, or [] if none could."""
        sizes, strength = self._reader.sizes(left), size(self._reader.own(lifted.pattern, lifted.slot))
        others = [slot for slot in range(len(sizes)) if slot != lifted.slot]
        elsewhere, in_place = max([0] + [sizes[slot] for slot in others]), sizes[lifted.slot]
        if in_place > max(elsewhere, _LEAST_LEFT * noise) and percent(in_place, strength) >= _LEFT_IN_PLACE:
            return left
        if elsewhere > _LEAST_LEFT * noise and percent(elsewhere, strength) >= _LEFT_ELSEWHERE:
            return self._reader.only(left, others)
        return []
