"""Where the mat is unsure: this card, that card, or a miss?"""

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.scene import Finding, Progress, Scene, card_offers
from companion.referee.bakugan.sightings import Lift, Roll, Sighting, Standing, Unsure


def settle_doubt(scene: Scene) -> Finding:
    unsure = next(iter(scene.backlog.queue), None)
    if not isinstance(unsure, Unsure):
        return None
    is_put_back = scene.surplus(unsure.slot) < 0 and unsure.slot != scene.in_hand
    return accept_guess(scene, unsure) if is_put_back and unsure.doubt.landing else ask_where(scene, unsure)


def accept_guess(scene: Scene, unsure: Unsure) -> Progress:
    """For a ball that a hand was expected to set down there, and which cannot be a miss."""
    _settle(scene, unsure, Roll(unsure.slot))
    return Progress.MADE


def ask_where(scene: Scene, unsure: Unsure) -> Prompt:
    doubt = unsure.doubt
    offers = card_offers(doubt.slots, lambda slot: _settle(scene, unsure, Roll(slot)))
    if scene.state.phase == "roll":
        offers.append(offer("mat.choice.miss", lambda: _settle(scene, unsure, Roll(None, Standing.VOUCHED))))
    if not doubt.landing and scene.backlog.seen(unsure.slot) > 0:
        offers.append(offer("mat.choice.was_lifted", lambda: _settle(scene, unsure, Lift(unsure.slot))))
    offers.append(offer("mat.choice.no_roll", lambda: _settle(scene, unsure, None)))
    code = "mat.stirred" if not doubt.landing else "mat.which_card" if len(doubt.slots) > 1 else "mat.on_this_card"
    return prompt("question", code, offers, "B16", slots=list(doubt.slots))


def _settle(scene: Scene, unsure: Unsure, truth: Roll | Lift | None) -> None:
    """Puts the truth in the place of the mat's guess, in the queue and in the mat's counts."""
    backlog, guess = scene.backlog, unsure.doubt.counted
    slot = truth.slot if truth else None
    happened: list[Sighting] = [truth] if truth else []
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
