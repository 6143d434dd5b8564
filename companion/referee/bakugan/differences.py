"""The mat and the log disagree: a ball was knocked off, or a tap or an undo has run ahead of the table."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.rolls import claim, who_could_land
from companion.referee.bakugan.scene import Finding, Progress, Scene
from companion.referee.bakugan.sightings import Lift, Roll, Standing

PATIENCE = 2.0
"""Seconds for the players to put it right unasked."""


def settle_difference(scene: Scene) -> Finding:
    backlog = scene.backlog
    match backlog.queue:
        case [Lift() as lift, *_]:
            backlog.drop(lift)
            return Progress.MADE
        case [Roll(vouched=True), *_]:
            return None
    differing = sorted(scene.disputed - {scene.in_hand})
    if not differing:
        scene.differs_since = None
        return None
    scene.forget_set_down()
    for slot in differing:
        for sighting in backlog.at(slot):
            if sighting.effect(slot) * scene.surplus(slot) < 0:  # it undoes the difference, and is no more than that
                backlog.drop(sighting)
                return Progress.MADE
    if scene.differs_since is None:
        scene.differs_since = backlog.now
    if not scene.rolls_wait and backlog.now - scene.differs_since < PATIENCE:
        return Progress.WAIT
    slot = min(differing, key=scene.surplus)
    return _ask_about_missing(scene, slot) if scene.surplus(slot) < 0 else _ask_about_extra(scene, slot)


def _ask_about_missing(scene: Scene, slot: int) -> Prompt:
    there = offer("mat.choice.still_there", lambda: scene.take_logs_word(slot))
    if (card := scene.state.card(slot)) is None or not card.balls:
        return prompt("question", "mat.catch_up", [offer("mat.choice.caught_up", there.act)])
    owner = card.balls[0].player

    def joined() -> None:
        """A second magnet of the other pole can cancel the field of the first, and so look like its lift."""
        scene.backlog.fix(slot, 1 - scene.surplus(slot))
        scene.backlog.queue.insert(0, Roll(slot, Standing.VOUCHED))

    gone = offer("mat.choice.out_of_play", lambda: scene.draft.set_ball(slot, None))
    offers = [there, offer("mat.choice.second_landed", joined), gone]
    if scene.state.must_lift(owner) and owner in scene.draft.could_roll()[1:]:
        offers.insert(0, offer("mat.choice.lifted", lambda: scene.draft.pass_turn_to(owner), **scene.naming(owner)))
    return prompt("question", "mat.knocked_off", offers, "B16", slots=[slot], **scene.naming(owner))


def _ask_about_extra(scene: Scene, slot: int) -> Prompt:
    offers = [
        offer("mat.choice.rolled_it", partial(claim, scene, slot, player), **scene.naming(player))
        for player in who_could_land(scene, slot)
    ]
    offers.append(offer("mat.choice.not_there", lambda: scene.take_logs_word(slot)))
    return prompt("question", "mat.extra_ball", offers, slots=[slot])
