"""What the networks are told about a move. No feature depends on how many sensors there are, or where.

Sizes are logarithms (`level`) and ratios are percentages. Changing a feature means running `tools.mat.detector` again.
"""

from firmware.detector.ledger import Ball, Ledger
from firmware.detector.marks import Mark, Reader, View
from firmware.detector.motion import Move
from firmware.detector.vectors import distance, dot, eased, level, likeness, percent, plus, size, without

_LONG_MS = 600  # no longer quiet tells more
_FAR = 60  # nor any further ball
_WINDING = 500  # percent
_THOUSANDTHS = 10  # a percentage of the whole divided by this is in thousandths
_OF_PARTNER, _OF_SLID = 5, 5  # how many features are 0 for want of one
TIMING = range(4, 13)  # where `of_motion` puts what depends on the manner of a move alone


def of_motion(reader: Reader, move: Move, step: list[int], mark: Mark, leftover: bool) -> list[int]:
    """A rolling ball is abrupt and overshoots; a hand is smooth. `leftover` says that a lift has had its share.

    A magnet in the air has a broader field than on its card, and the move's detour from a straight line has the
    sign of that magnet's pole. So a ball's going can be told from the opposite pole's coming.
    """
    at_peak, view = reader.sizes(move.furthest), reader.view(mark.slot, move.blind)
    near, spot = view.of(step), view.spot(mark.place)
    detour, pole = without(view.of(move.area), near), 1 if dot(near, spot) > 0 else -1
    elsewhere = percent(size(at_peak) - max(at_peak), size(at_peak) // _THOUSANDTHS + 1, _WINDING)
    return [
        level(size(step)),
        level(move.peak),
        level(move.noise),
        level(move.evidence),
        percent(move.trail[-1], move.peak),
        percent(move.path, move.peak, _WINDING),
        percent(move.speed, move.peak),
        level(move.moving_ms - move.start_ms),
        move.lingering(),
        likeness(move.furthest, step),
        eased(percent(size(detour), size(near), _WINDING)),
        pole * likeness(detour, without(view.card, near)),
        percent(abs(reader.flux(move.furthest, at_peak.index(max(at_peak)))), max(at_peak)),
        level(elsewhere),
        level(min(move.quiet_ms, _LONG_MS)),
        leftover,
    ]


def of_newcomer(reader: Reader, ledger: Ledger, step: list[int], mark: Mark, blind: list[bool]) -> list[int]:
    """How much the step looks like one more ball, and like a card that takes its magnetism away."""
    slot, sizes = mark.slot, reader.sizes(step)
    own, flux, (x, y) = sizes[slot], reader.flux(step, slot), reader.config.places[slot]
    beside = reader.neighbours(slot)
    returning = [percent(reader.flux(step, other), flux) for other in beside] or [0]
    here = [ball for ball in ledger.seen() if ball.counted == slot]
    elsewhere = [size(reader.own(ball.pattern, slot)) for ball in ledger.seen() if ball.slot != slot]
    magnetism = reader.own(ledger.magnetism, slot)
    return [
        level(own),
        level(abs(flux)),
        percent(abs(flux), own),
        eased(mark.misfit),
        eased(mark.card),
        eased(ledger.least_card),
        mark.spot,
        eased(mark.sharpness),
        abs(mark.place[0] - x),
        abs(mark.place[1] - y),
        eased(percent(max([0] + [sizes[other] for other in beside]), own)),
        eased(max(returning)),
        eased(min(returning)),
        percent(mark.size, size(sizes)),
        percent(sum(reader.own(blind, slot)), reader.config.slot_readings),
        len(here),
        len(ledger.unseen(slot)),
        min([_FAR] + [distance(ball.mark.place, mark.place) for ball in here]),
        level(sum(elsewhere)),
        level(size(magnetism)),
        likeness(magnetism, reader.own(step, slot)),
    ]


def of_lift(reader: Reader, view: View, step: list[int], left: list[int], group: list[Ball]) -> list[int]:
    """How well the going of these balls, strongest first, explains the step. `left` is what it would leave over.

    That is never nothing: a magnet leaves its card magnetised, mostly in the shape of a spot where it stood.
    """
    lead, slot = group[0], group[0].slot
    own_step, own_left = reader.own(step, slot), reader.own(left, slot)
    pattern, spot, near_left = view.of(lead.pattern), view.spot(lead.mark.place), view.of(left)
    strength = size(pattern)
    return [
        level(strength),
        level(size(own_step)),
        level(size(own_left)),
        eased(percent(size(own_left), size(own_step))),
        eased(percent(size(near_left), strength)),
        eased(percent(size(left), size(step))),
        eased(percent(dot(near_left, pattern), strength * strength)),
        eased(percent(reader.flux(left, slot), reader.flux(lead.pattern, slot))),
        level(size(without(near_left, spot))),
        level(size(without(without(near_left, spot), without(pattern, spot)))),
        lead.mark.card,
        len(group),
        sum(ball.counted is None for ball in group),
    ]


def of_partner(view: View, left: list[int], lead: Ball, partner: Ball | None) -> list[int]:
    """How much of a second ball is in what a lift leaves over. Beside a far stronger ball, that is hard to see."""
    if not partner:
        return [0] * _OF_PARTNER
    near_left, other, found = view.of(left), view.of(partner.pattern), []
    spot = view.spot(lead.mark.place)
    for shape in (spot, without(view.of(lead.pattern), spot)):
        near_left, other = without(near_left, shape), without(other, shape)
        found += [level(size(other)), percent(dot(near_left, other), dot(other, other))]
    return found + [partner.counted is None]


def of_slide(ball: Ball, slid: Mark | None, mark: Mark) -> list[int]:
    """Whether the ball and the step together still look like one ball, close by. `mark` is the step's alone."""
    was = ball.mark
    common = [mark.misfit, mark.card, min(distance(mark.place, was.place), _FAR), mark.slot == ball.slot]
    if not slid:
        return common + [0] * _OF_SLID
    return common + [
        eased(slid.misfit),
        eased(was.misfit),
        slid.card,
        distance(slid.place, was.place),
        percent(slid.size, was.size),
    ]


def left_by(step: list[int], group: list[Ball], blind: list[bool]) -> list[int]:
    for ball in group:
        step = plus(step, ball.pattern)
    return [0 if hidden else value for value, hidden in zip(step, blind)]
