"""A card is laid, or leaves the field."""

from functools import partial

from companion.referee.asking import Prompt, offer
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.battles import award, check_taker
from companion.referee.bakugan.camera.situation import Deed, Situation
from companion.referee.bakugan.situation import card_offers
from companion.rules.bakugan.state import put


def rule_on_lay(situation: Situation, deed: Deed) -> Prompt | None:
    state, cards, number = situation.state, situation.cards, deed.card
    if number is None or number in cards.slots:
        situation.done(deed)
        return None
    is_vouched = deed.said.get("counts")
    if cards.unknown and not is_vouched:
        return _same_or_new(situation, deed, number)
    player, chance = situation.seats.who(
        situation.priors(state.turn if state.layer is None else state.layer), deed.seen.bearing
    )[0]
    if is_vouched or (player == state.layer and min(chance, deed.seen.chance) > th.SURE):
        if deed.said.get("player", state.turn) != state.turn and state.cards:
            situation.draft.pass_turn_to(deed.said["player"])
        if (layer := situation.state.layer) is not None:
            situation.seats.learn(layer, deed.seen.bearing)
        situation.lay(number, layer)
        situation.note = None
        situation.done(deed)
        return None
    no_gate = situation.dismissal(deed, "field.choice.no_gate")
    if state.layer is None and player == state.turn and min(chance, deed.seen.chance) > th.SURE_OF_FOUL:
        rule, code = ("B3", "bakugan.refused.one_card") if state.laid else ("B1", "bakugan.refused.no_cards_left")
        offers = [offer("field.choice.counts", situation.overrule(deed))]
        situation.call_foul(deed, player, rule, code, offers, **situation.naming(player))
        return None
    offers = []
    if state.layer is not None:
        offers.append(offer("field.choice.laid_it", deed.saying(), **situation.naming(state.layer)))
    if player != state.turn and state.cards and player in situation.draft.could_roll():
        offers.insert(
            0, offer("field.choice.after_miss", deed.saying(player=player), **situation.naming(player, state.turn))
        )
    offers = offers or [offer("field.choice.counts", deed.saying())]
    return situation.ask(deed, "field.who_laid", [*offers, no_gate], "B3")


def _same_or_new(situation: Situation, deed: Deed, number: int) -> Prompt | None:
    """The log has cards that the camera has not found: tapped in, or laid before it looked."""
    cards, match = situation.cards, situation.draft.match
    assign = partial(cards.assign, number, match=match)
    if match.last.line["do"] == "gate" and match.last.line["slot"] in cards.unknown:
        return assign(match.last.line["slot"])
    offers = [offer("field.choice.new_card", deed.saying()), *card_offers(cards.unknown, assign)]
    return situation.ask(deed, "field.same_card", offers, slots=cards.unknown)


def rule_on_take(situation: Situation, deed: Deed) -> Prompt | None:
    cards, state, number = situation.cards, situation.state, deed.card
    if number in cards.winners:
        check_taker(situation, deed, cards.winners[number])
        return None
    if number is None or not (card := state.card(cards.slots.get(number))):
        situation.done(deed)
        return None
    if state.phase == "battle" and card == state.crowded:
        return award(situation, deed)
    last = situation.draft.match.last
    if last.line["do"] == "gate" and last.line["slot"] == card.slot:  # its player has thought better of it
        situation.write("undo", line=last.index)
        situation.done(deed)
        return None

    def won_by(player: int) -> None:
        field = {
            slot: balls for slot, balls in situation.draft.match.ruling()["field"].items() if int(slot) != card.slot
        }
        used = [
            [*own, *(ball.bakugan for ball in card.balls if ball.player == one)] for one, own in enumerate(state.used)
        ]
        won = list(put(state.won, player, state.won[player] + 1))
        situation.write("position", field=field, used=used, won=won, turn=player)
        situation.done(deed)

    def put_back() -> None:
        cards.forget(number)
        situation.done(deed)

    takers = situation.seats.who(dict.fromkeys(state.playing, 1.0), deed.seen.bearing)
    offers = [offer("field.choice.won", partial(won_by, player), **situation.naming(player)) for player, _ in takers]
    offers.insert(len(offers) if card.balls else 0, offer("field.choice.put_back", put_back))
    return situation.ask(deed, "field.card_left", offers, "B9", slots=[card.slot])
