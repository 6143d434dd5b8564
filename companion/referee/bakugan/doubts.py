"""Where the mat is unsure: this card, that card, or a miss?"""

from companion.observations.mat import Doubt
from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.detections import Certainty, Detection, Lift, Roll, Unsure
from companion.referee.bakugan.situation import Finding, Progress, Situation, card_offers


def settle_doubt(situation: Situation) -> Finding:
    unsure = next(iter(situation.backlog.queue), None)
    if isinstance(unsure, Roll) and situation.maybe_uncleared:
        if unsure.slot in situation.maybe_uncleared and not unsure.vouched:
            situation.backlog.replace(unsure, Unsure(Doubt(0, (unsure.slot,), landing=False, counted=unsure.slot)))
        else:
            situation.maybe_uncleared = set()
        return Progress.MADE
    if not isinstance(unsure, Unsure):
        return None
    is_put_back = situation.surplus(unsure.slot) < 0 and unsure.slot != situation.in_hand
    return accept_guess(situation, unsure) if is_put_back and unsure.doubt.landing else ask_where(situation, unsure)


def accept_guess(situation: Situation, unsure: Unsure) -> Progress:
    """For a ball that a hand was expected to set down there, and which cannot be a miss."""
    _settle(situation, unsure, Roll(unsure.slot))
    return Progress.MADE


def ask_where(situation: Situation, unsure: Unsure) -> Prompt:
    doubt = unsure.doubt
    offers = card_offers(doubt.slots, lambda slot: _settle(situation, unsure, Roll(slot)))
    if situation.state.phase == "roll":
        offers.append(offer("mat.choice.miss", lambda: _settle(situation, unsure, Roll(None, Certainty.VOUCHED))))
    if not doubt.landing and situation.backlog.seen(unsure.slot) > 0:
        offers.append(offer("mat.choice.was_lifted", lambda: _settle(situation, unsure, Lift(unsure.slot))))
    offers.append(offer("mat.choice.no_roll", lambda: _settle(situation, unsure, None)))
    code = "mat.stirred" if not doubt.landing else "mat.which_card" if len(doubt.slots) > 1 else "mat.on_this_card"
    return prompt("question", code, offers, "B16", slots=list(doubt.slots))


def _has_landed_since(situation: Situation, unsure: Unsure, answer: Roll) -> bool:
    """Asked about a mere stir, such as a card being laid, players name the ball that the mat has since seen land."""
    later = next(iter(situation.backlog.behind(unsure)), None)
    is_stir = not unsure.doubt.landing and unsure.doubt.counted is None
    return is_stir and isinstance(later, Roll) and later.slot is not None and later.slot == answer.slot


def _settle(situation: Situation, unsure: Unsure, truth: Roll | Lift | None) -> None:
    """Puts the truth in the place of the mat's guess, in the queue and in the mat's counts."""
    backlog, guess = situation.backlog, unsure.doubt.counted
    if isinstance(truth, Roll) and _has_landed_since(situation, unsure, truth):
        truth = None
    slot = truth.slot if truth else None
    if isinstance(truth, Roll):
        situation.maybe_uncleared = set()
    happened: list[Detection] = [truth] if truth else []
    lifts = [one for one in backlog.behind(unsure) if isinstance(one, Lift) and one.slot == guess]
    picked_up_since = unsure.doubt.landing and not backlog.still_doubts(unsure.doubt) and (lifts or guess is None)
    if picked_up_since:
        backlog.drop(*lifts[:1])
        happened += [] if slot is None else [Lift(slot)]
    else:
        if guess is not None:
            backlog.fix(guess, -1)
        if truth and slot is not None:
            backlog.fix(slot, truth.effect(slot))
    backlog.replace(unsure, *happened)
