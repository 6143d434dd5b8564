"""All that a move could have been."""

from firmware.detector import features
from firmware.detector.ledger import Ball, Ledger
from firmware.detector.marks import Mark, Reader
from firmware.detector.motion import Move
from firmware.detector.vectors import dot, plus

# The outputs of the network for newcomers, and then of the one for standing balls.
NOTHING = 0  # noise, a card, a phone
CROSSING = 1
LANDING = 2
STRAY = 3  # a ball at rest on a seam or a bare slot
UNSEEN_LIFT = 4  # of a ball that the mat did not see come
LIFT = 5
SLIDE = 6
BRUSH = 7  # a ball rolled across, and nudged a standing one
NEWCOMER_KINDS = (NOTHING, CROSSING, LANDING, STRAY, UNSEEN_LIFT)
STANDING_KINDS = (LIFT, SLIDE, BRUSH)

MOST_GROUPS = 4  # bounds the work for one move
_KEPT = 8  # a nudge keeps more than one part in so many of a ball's field


class Hypothesis:
    def __init__(self, kind: int, mark: Mark, balls: list[Ball]) -> None:
        self.kind = kind
        self.mark = mark  # where the ball stands afterwards, or stood
        self.balls = balls  # the standing ones that it is about, strongest first
        self.odds = 0

    def outcome(self) -> tuple[int, int, bool]:
        """What players would see of it: a slot, the change in its count, and whether a ball missed."""
        counted = [ball.counted for ball in self.balls if ball.counted is not None]
        if self.kind == LIFT and counted:
            return counted[0], -len(counted), False
        if self.kind in (LANDING, STRAY, UNSEEN_LIFT):
            return self.mark.slot, -1 if self.kind == UNSEEN_LIFT else 1, self.kind == STRAY
        return 0, 0, self.kind in (CROSSING, BRUSH)


class Case:
    """The hypotheses that one network scores from one list of features."""

    def __init__(self, features: list[int], hypotheses: list[Hypothesis]) -> None:
        self.features = features
        self.hypotheses = hypotheses


def cases(reader: Reader, ledger: Ledger, move: Move, step: list[int], leftover: bool) -> list[Case]:
    """First the case for a newcomer, then one for each group of standing balls that may have moved."""
    sizes = reader.sizes(step)
    slot = sizes.index(max(sizes))
    mark = reader.view(slot, move.blind).read(step)
    motion = features.of_motion(reader, move, step, mark, leftover)
    newcomer = features.of_newcomer(reader, ledger, step, mark, move.blind)
    found = [Case(motion + newcomer, [Hypothesis(kind, mark, []) for kind in NEWCOMER_KINDS])]
    for group, left in _groups(reader, ledger, step, slot, move.blind):
        lead = group[0]
        view = reader.view(lead.slot, move.blind)
        hypotheses, slid = [Hypothesis(LIFT, lead.mark, group)], None
        if len(group) == 1 and lead.slot == slot and _could_slide(left, lead):
            slid = view.read(left, lead.mark.place)
            hypotheses += [Hypothesis(kind, slid, group) for kind in (SLIDE, BRUSH)]
        others = group[1:] or [ball for ball in ledger.seen() if ball.slot == lead.slot and ball is not lead]
        known = features.of_lift(reader, view, step, left, group) + features.of_slide(lead, slid, mark)
        partner = features.of_partner(view, left, lead, others[-1] if others else None)
        found.append(Case(motion + known + partner, hypotheses))
    return found


def _could_slide(left: list[int], ball: Ball) -> bool:
    return _KEPT * dot(left, ball.pattern) > dot(ball.pattern, ball.pattern)


def _groups(
    reader: Reader, ledger: Ledger, step: list[int], stirred: int, blind: list[bool]
) -> list[tuple[list[Ball], list[int]]]:
    """Each ball of the slot that stirred most, and whichever balls of one slot the step goes some way to undo."""
    found: list[tuple[int, int, list[Ball]]] = []
    for slot in sorted({ball.slot for ball in ledger.seen()}):
        balls = sorted([ball for ball in ledger.seen() if ball.slot == slot], key=lambda ball: -ball.mark.size)
        groups = [[ball] for ball in balls] + [[a, b] for place, b in enumerate(balls) for a in balls[:place]]
        own_step = reader.own(step, slot)
        for group in groups + ([balls] if len(balls) > 2 else []):
            own_left = own_step
            for ball in group:
                own_left = plus(own_left, reader.own(ball.pattern, slot))
            gain = dot(own_step, own_step) - dot(own_left, own_left)
            if (slot == stirred and (len(group) == 1 or gain > 0)) or gain > dot(own_left, own_left):
                found.append((-gain, len(found), group))
    return [(group, features.left_by(step, group, blind)) for _, _, group in sorted(found)[:MOST_GROUPS]]
