"""The mat and the log disagree: a ball was knocked off, or a tap or an undo has run ahead of the table."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.detections import Certainty, Lift, Roll
from companion.referee.bakugan.rolls import claim, who_could_land
from companion.referee.bakugan.situation import Finding, Progress, Situation

PATIENCE = 2.0
"""Seconds for the players to put it right unasked."""


def settle_difference(situation: Situation) -> Finding:
    backlog = situation.backlog
    match backlog.queue:
        case [Lift() as lift, *_]:
            backlog.drop(lift)
            return Progress.MADE
        case [Roll(vouched=True), *_]:
            return None
    differing = sorted(situation.disputed - {situation.in_hand})
    if not differing:
        situation.differs_since = None
        return None
    situation.forget_set_down()
    for slot in differing:
        for detection in backlog.at(slot):
            if (
                detection.effect(slot) * situation.surplus(slot) < 0
            ):  # it undoes the difference, and is no more than that
                backlog.drop(detection)
                return Progress.MADE
    if situation.differs_since is None:
        situation.differs_since = backlog.now
    if not situation.rolls_wait and backlog.now - situation.differs_since < PATIENCE:
        return Progress.WAIT
    slot = min(differing, key=situation.surplus)
    return _ask_about_missing(situation, slot) if situation.surplus(slot) < 0 else _ask_about_extra(situation, slot)


def _ask_about_missing(situation: Situation, slot: int) -> Prompt:
    there = offer("mat.choice.still_there", lambda: situation.take_logs_word(slot))
    if (card := situation.state.card(slot)) is None or not card.balls:
        return prompt("question", "mat.catch_up", [offer("mat.choice.caught_up", there.act)])
    owner = card.balls[0].player

    def joined() -> None:
        """A second magnet of the other pole can cancel the field of the first, and so look like its lift."""
        situation.backlog.fix(slot, 1 - situation.surplus(slot))
        situation.backlog.queue.insert(0, Roll(slot, Certainty.VOUCHED))

    gone = offer("mat.choice.out_of_play", lambda: situation.draft.set_ball(slot, None))
    offers = [there, offer("mat.choice.second_landed", joined), gone]
    if situation.state.must_lift(owner) and owner in situation.draft.could_roll()[1:]:
        offers.insert(
            0, offer("mat.choice.lifted", lambda: situation.draft.pass_turn_to(owner), **situation.naming(owner))
        )
    return prompt("question", "mat.knocked_off", offers, "B16", slots=[slot], **situation.naming(owner))


def _ask_about_extra(situation: Situation, slot: int) -> Prompt:
    offers = [
        offer("mat.choice.rolled_it", partial(claim, situation, slot, player), **situation.naming(player))
        for player in who_could_land(situation, slot)
    ]
    offers.append(offer("mat.choice.not_there", lambda: situation.take_logs_word(slot)))
    return prompt("question", "mat.extra_ball", offers, slots=[slot])
