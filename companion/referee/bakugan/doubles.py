"""A ball has joined one that the log gives to the same player. A card may hang on it, so nothing is assumed."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.detections import Certainty, Roll
from companion.referee.bakugan.shifts import first_move
from companion.referee.bakugan.situation import Finding, Progress, Situation
from companion.rules import SLOTS


def confirm_double(situation: Situation, roll: Roll, slot: int, wins_card: bool) -> Finding:
    """None once the roll may be written."""
    if roll.certainty is Certainty.MUST_SHIFT and wins_card:
        return _find_free_card(situation, roll, slot)
    if roll.certainty is Certainty.BOTH_OWN and wins_card:
        offers = [
            offer("mat.choice.no_other_card", lambda: _win_card(situation, roll)),
            offer("mat.choice.other_card", partial(setattr, roll, "certainty", Certainty.MUST_SHIFT)),
        ]
        return prompt(
            "question", "mat.other_card", offers, "B8", slots=[slot], **situation.naming(situation.state.turn)
        )
    if roll.certainty in (Certainty.BOTH_OWN, Certainty.MUST_SHIFT):
        return None
    return _ask_whose(situation, roll, slot)


def _ask_whose(situation: Situation, roll: Roll, slot: int) -> Prompt:
    state = situation.state

    def rolled_by(player: int) -> None:
        situation.draft.pass_turn_to(player)
        roll.certainty, roll.lifted_from = Certainty.VOUCHED, None

    def first_belongs_to(player: int) -> None:
        situation.draft.set_ball(slot, player)
        roll.certainty, roll.lifted_from = Certainty.VOUCHED, None

    both = offer("mat.choice.both_own", partial(setattr, roll, "certainty", Certainty.BOTH_OWN))
    newer = [
        offer("mat.choice.new_one_is", partial(rolled_by, player), **situation.naming(player))
        for player in situation.draft.could_roll()[1:]
    ]
    older = [
        offer("mat.choice.first_one_is", partial(first_belongs_to, player), **situation.naming(player))
        for player in state.seating(state.turn)[1:]
        if not state.must_lift(player)
    ]
    offers = [both, *newer, *older, offer("mat.choice.no_roll", lambda: situation.backlog.drop(roll))]
    return prompt("question", "mat.both_own", offers, "B7", slots=[slot], **situation.naming(state.turn))


def _win_card(situation: Situation, roll: Roll) -> None:
    situation.draft.roll(roll.slot, "mat")
    situation.backlog.drop(roll)
    situation.note = None


def _find_free_card(situation: Situation, roll: Roll, slot: int) -> Finding:
    """The shift shows where the card lies, unless that is beside the mat."""
    state, backlog = situation.state, situation.backlog
    if move := first_move(situation, slot, in_hand=False):
        carried, landing = move
        assert landing.slot is not None
        if landing.slot == slot:
            backlog.drop(carried[0], landing)
            return Progress.MADE
        if not state.card(landing.slot):
            situation.draft.find_card(landing.slot)
            return Progress.MADE

    def shift_off_mat(target: int) -> None:
        situation.draft.find_card(target)
        situation.draft.roll(slot, "mat")
        situation.draft.write("shift", "tap", player=state.turn, slot=target)
        backlog.drop(roll)
        situation.note = None

    beside = [place for place in range(len(backlog.slots), SLOTS) if not state.card(place)][:1]
    offers = [offer("mat.choice.beside_mat", partial(shift_off_mat, target)) for target in beside]
    offers.append(offer("mat.choice.no_other_card", lambda: _win_card(situation, roll)))
    return prompt("question", "mat.move_to_free_card", offers, "B7", slots=[slot], **situation.naming(state.turn))
