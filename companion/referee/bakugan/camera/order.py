"""Play goes on although a shift, a battle or a foul is still open."""

from companion.referee.asking import Prompt, offer
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.battles import winner_offers
from companion.referee.bakugan.camera.carrying import shift_offers, write_shift
from companion.referee.bakugan.camera.situation import Deed, Situation


def in_battle(situation: Situation, deed: Deed) -> Prompt | None:
    """Balls and ability cards are being handled, so only a plain roll or gate card counts."""
    if deed.seen.chance < th.SURE and not deed.said.get("counts"):
        situation.done(deed)
        return None
    dismissal = situation.dismissal(deed, "field.choice.still_battling")
    return situation.ask(deed, "field.who_won", [*winner_offers(situation, deed), dismissal], "B9")


def in_shift(situation: Situation, deed: Deed) -> Prompt | None:
    state = situation.state
    assert state.crowded
    slots, slot = state.shift_slots(state.turn), situation.cards.slots.get(deed.card or 0) if deed.seen.cards else None
    doer = situation.doer(deed)
    is_lifted = state.crowded.slot in situation.lifted
    if is_lifted and deed.seen.kind == "rolled" and doer == state.turn and slot is not None and slot in slots:
        write_shift(situation, slot)  # it was dropped there
        situation.done(deed)
        return None
    if is_lifted or situation.foul or deed.said.get("counts") or deed.seen.chance < th.SURE:
        offers = [*shift_offers(situation, slots), situation.dismissal(deed, "field.choice.not_moved")]
        return situation.ask(deed, "mat.shifted_where", offers, "B7", slots=slots)
    offers = [offer("field.choice.was_moved", situation.overrule(deed))]
    situation.call_foul(deed, state.turn, "B7", "mat.shift_first", offers, **situation.naming(state.turn))
    return None


def after_foul(situation: Situation, deed: Deed) -> Prompt | None:
    """A foul that the players ignore may have been none, and every later turn would look like another."""
    assert situation.foul
    fouled, player, rule = situation.foul
    doer = situation.doer(deed)
    if fouled.seen.kind == "laid":
        is_left = fouled.card in situation.cards.in_view and deed.card == fouled.card
    else:
        stands = fouled.said.get("slot") is not None and not fouled.said.get("is_taken_back")
        is_left = fouled.seen.kind == "rolled" and (stands or doer != situation.state.turn)
    if not is_left:
        situation.foul = situation.note = None
        return None
    said = {"player": player} if rule == "B0" else {"bakugan": None} if rule in ("B6", "B12") else {}
    offers = [
        offer("field.choice.counts", situation.overrule(fouled, **said)),
        offer("field.choice.void", lambda: setattr(situation, "foul", None)),
    ]
    return situation.ask(fouled, "field.played_on", offers, rule, **situation.naming(player))
