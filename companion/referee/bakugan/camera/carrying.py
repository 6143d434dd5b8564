"""Balls that are lifted and put down by hand: a shift, a ball put back, or a roll that the hand hid."""

from dataclasses import replace
from functools import partial

from companion.referee.asking import Offer, Prompt, offer, prompt
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.situation import Deed, Situation
from companion.referee.bakugan.situation import card_offers


def rule_on_lift(situation: Situation, deed: Deed) -> None:
    card = situation.state.card(situation.cards.slots.get(deed.card) if deed.card is not None else None)
    foul = situation.foul
    if foul and foul.deed.card == deed.card and foul.deed.seen.kind == "rolled":
        foul.deed.said["is_taken_back"] = True
    elif card and card.balls:
        situation.lifted[card.slot] = deed.seen.t
    situation.done(deed)


def rule_on_placing(situation: Situation, deed: Deed) -> Prompt | None:
    state = situation.state
    slot = situation.cards.slots.get(deed.card) if deed.card is not None else None
    if slot is None or (state.phase == "battle" and slot not in situation.lifted):
        situation.done(deed)
        return None
    if state.phase == "shift" and slot in state.shift_slots(state.turn):
        return _shift(situation, deed, slot)
    if slot in situation.lifted:
        del situation.lifted[slot]
        situation.done(deed)
        return None
    if state.phase == "shift":
        params = {"slots": [slot], **situation.naming(state.turn)}
        situation.call_foul(deed, state.turn, "B7", "mat.shift_elsewhere", **params)
        return None

    def roll() -> None:
        deed.seen = replace(deed.seen, kind="rolled")
        deed.said["counts"] = True

    offers = [offer("mat.choice.new_roll", roll), situation.dismissal(deed)]
    is_rollers = situation.doer(deed) == state.turn
    return situation.ask(deed, "field.put_down", offers if is_rollers else offers[::-1], "B16", slots=[slot])


def _shift(situation: Situation, deed: Deed, slot: int) -> Prompt | None:
    state = situation.state
    slots = [situation.cards.slots.get(number) for number, _ in deed.seen.cards]
    open_slots = [one for one in slots if one is not None and one in state.shift_slots(state.turn)]
    if len(open_slots) > 1 and deed.seen.cards[0][1] < th.SURE:
        offers = shift_offers(situation, open_slots, deed)
        return situation.ask(deed, "mat.shifted_where", offers, "B7", slots=open_slots)
    write_shift(situation, slot)
    situation.done(deed)
    return None


def write_shift(situation: Situation, slot: int) -> None:
    assert situation.state.crowded
    situation.lifted.pop(situation.state.crowded.slot, None)
    situation.write("shift", player=situation.state.turn, slot=slot)
    situation.note = None


def shift_offers(situation: Situation, slots: list[int], deed: Deed | None = None) -> list[Offer]:
    def shift(slot: int) -> None:
        write_shift(situation, slot)
        if deed:
            situation.done(deed)

    return card_offers(slots, shift)


def missing_ball(situation: Situation) -> Prompt | None:
    """B16. It is only a note, and the log keeps the ball on its card."""
    state = situation.state
    for slot, since in situation.lifted.items():
        card = state.card(slot)
        if state.phase != "roll" or not (card and card.balls) or situation.now - since < th.PATIENCE:
            continue
        if not state.must_lift(owner := card.balls[0].player):
            offers = [
                offer("field.choice.is_there", partial(situation.lifted.pop, slot)),
                offer("mat.choice.out_of_play", partial(situation.draft.set_ball, slot, None)),
            ]
            return prompt("note", "mat.knocked_off", offers, "B16", slots=[slot], **situation.naming(owner))
    return None
