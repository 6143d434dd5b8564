"""A ball has joined one that the log gives to the same player. A card may hang on it, so nothing is assumed."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.scene import Finding, Progress, Scene
from companion.referee.bakugan.shifts import first_move
from companion.referee.bakugan.sightings import Roll, Standing
from companion.rules import SLOTS


def confirm_double(scene: Scene, roll: Roll, slot: int, wins_card: bool) -> Finding:
    """None once the roll may be written."""
    if roll.standing is Standing.MUST_SHIFT and wins_card:
        return _find_free_card(scene, roll, slot)
    if roll.standing is Standing.BOTH_OWN and wins_card:
        offers = [
            offer("mat.choice.no_other_card", lambda: _win_card(scene, roll)),
            offer("mat.choice.other_card", partial(setattr, roll, "standing", Standing.MUST_SHIFT)),
        ]
        return prompt("question", "mat.other_card", offers, "B8", slots=[slot], **scene.naming(scene.state.turn))
    if roll.standing in (Standing.BOTH_OWN, Standing.MUST_SHIFT):
        return None
    return _ask_whose(scene, roll, slot)


def _ask_whose(scene: Scene, roll: Roll, slot: int) -> Prompt:
    state = scene.state

    def rolled_by(player: int) -> None:
        scene.draft.pass_turn_to(player)
        roll.standing, roll.lifted_from = Standing.VOUCHED, None

    def first_belongs_to(player: int) -> None:
        scene.draft.set_ball(slot, player)
        roll.standing, roll.lifted_from = Standing.VOUCHED, None

    both = offer("mat.choice.both_own", partial(setattr, roll, "standing", Standing.BOTH_OWN))
    newer = [
        offer("mat.choice.new_one_is", partial(rolled_by, player), **scene.naming(player))
        for player in scene.draft.could_roll()[1:]
    ]
    older = [
        offer("mat.choice.first_one_is", partial(first_belongs_to, player), **scene.naming(player))
        for player in state.seating(state.turn)[1:]
        if not state.must_lift(player)
    ]
    offers = [both, *newer, *older, offer("mat.choice.no_roll", lambda: scene.backlog.drop(roll))]
    return prompt("question", "mat.both_own", offers, "B7", slots=[slot], **scene.naming(state.turn))


def _win_card(scene: Scene, roll: Roll) -> None:
    scene.draft.roll(roll.slot, "mat")
    scene.backlog.drop(roll)
    scene.note = None


def _find_free_card(scene: Scene, roll: Roll, slot: int) -> Finding:
    """The shift shows where the card lies, unless that is beside the mat."""
    state, backlog = scene.state, scene.backlog
    if move := first_move(scene, slot, in_hand=False):
        carried, landing = move
        assert landing.slot is not None
        if landing.slot == slot:
            backlog.drop(carried[0], landing)
            return Progress.MADE
        if not state.card(landing.slot):
            scene.draft.find_card(landing.slot)
            return Progress.MADE

    def shift_off_mat(target: int) -> None:
        scene.draft.find_card(target)
        scene.draft.roll(slot, "mat")
        scene.draft.write("shift", "tap", player=state.turn, slot=target)
        backlog.drop(roll)
        scene.note = None

    beside = [place for place in range(len(backlog.slots), SLOTS) if not state.card(place)][:1]
    offers = [offer("mat.choice.beside_mat", partial(shift_off_mat, target)) for target in beside]
    offers.append(offer("mat.choice.no_other_card", lambda: _win_card(scene, roll)))
    return prompt("question", "mat.move_to_free_card", offers, "B7", slots=[slot], **scene.naming(state.turn))
