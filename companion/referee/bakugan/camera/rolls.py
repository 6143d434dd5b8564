"""A roll. Each step settles one thing about it, or else asks, or calls a foul."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.rollers import attribute_of, balls, colour_chances, rollable, rollers
from companion.referee.bakugan.camera.situation import Deed, Situation
from companion.referee.bakugan.situation import card_offers
from companion.rules import SLOTS


def rule_on_roll(situation: Situation, deed: Deed) -> Prompt | None:
    """None once something has been settled."""
    if _was_tapped(situation, deed):
        situation.done(deed)
        return None
    if not situation.state.cards:
        _find_first_card(situation, deed)
        return None
    if deed.said.get("slot") is not None and not situation.state.card(deed.said["slot"]):
        del deed.said["slot"]  # its card has been won since that was said
    if "slot" not in deed.said:
        return _settle_slot(situation, deed)
    if "player" not in deed.said:
        return _settle_player(situation, deed)
    if deed.said["player"] != situation.state.turn:
        _write_unseen_misses(situation, deed)
        return None
    if "bakugan" not in deed.said:
        return _settle_bakugan(situation, deed)
    return _write(situation, deed)


def _was_tapped(situation: Situation, deed: Deed) -> bool:
    if not situation.tapped or deed.said.get("counts"):
        return False
    (t, line), situation.tapped = situation.tapped, None
    if abs(deed.seen.t - t) > th.SAME_ACTION or situation.doer(deed, or_else=line["player"]) != line["player"]:
        return False
    situation.seats.learn(line["player"], deed.seen.bearing)
    return True


def _find_first_card(situation: Situation, deed: Deed) -> None:
    """It may have been laid before the match was started. With none, people are only practising."""
    if strays := situation.cards.strays():
        situation.lay(deed.card if deed.card in strays else strays[-1], situation.state.layer)
    else:
        situation.note = prompt("note", "field.no_card", rule="B3")
        situation.done(deed)


def _settle_slot(situation: Situation, deed: Deed) -> Prompt | None:
    cards, seen = situation.cards, deed.seen
    stray = next(
        (number for number, chance in seen.cards if chance > th.WORTH_ASKING and number in cards.strays()), None
    )
    if stray is not None and not cards.unknown:
        if len(situation.state.cards) < SLOTS:
            situation.lay(stray, None)
        else:
            situation.done(deed)
        return None
    if stray is not None:
        assign = partial(cards.assign, stray, match=situation.draft.match)
        if len(cards.unknown) == 1:
            return assign(cards.unknown[0])
        offers = [*card_offers(cards.unknown, assign), situation.dismissal(deed)]
        return situation.ask(deed, "mat.which_card", offers, "B16", slots=cards.unknown)
    chances: dict[int | None, float] = {cards.slots[one]: chance for one, chance in seen.cards if one in cards.slots}
    chances[None] = elsewhere = 1 - sum(chances.values())
    if seen.in_view:  # what looks like a miss may stand on a card that the camera does not know
        chances |= dict.fromkeys([None, *cards.unknown], elsewhere / (1 + len(cards.unknown)))
    likely = sorted((slot for slot in chances if chances[slot] > th.WORTH_OFFERING), key=lambda slot: -chances[slot])
    if likely and chances[likely[0]] > th.SURE and (seen.chance > th.SURE or deed.said.get("counts")):
        deed.said["slot"] = likely[0]
        return None
    slots = [slot for slot in likely if slot is not None]
    if not slots and situation.doer(deed) != situation.state.turn:  # a ball that got away, or part of an arm
        situation.done(deed)
        return None
    offers = card_offers(slots, lambda slot: deed.saying(slot=slot)())
    offers.insert(
        likely.index(None) if None in likely else len(slots), offer("mat.choice.miss", deed.saying(slot=None))
    )
    offers.append(situation.dismissal(deed))
    return situation.ask(deed, "mat.which_card" if slots else "field.was_it_a_roll", offers, "B16", slots=slots)


def _settle_player(situation: Situation, deed: Deed) -> Prompt | None:
    (player, chance), *others = rollers(situation, deed)
    turn, seats = situation.state.turn, situation.seats
    if player == turn and chance > th.SURE:
        deed.said["player"] = player
        return None
    could_roll = situation.draft.could_roll()
    # Nobody is accused while the player to roll may have rolled unseen.
    has_reached = not seats.knows(turn) or any(seats.nearness(turn, hand) > th.WORTH_ASKING for hand in deed.hands)
    if player != turn and chance > th.SURE_OF_FOUL and not (has_reached and player in could_roll):
        missed = offer("mat.choice.missed", situation.overrule(deed, player=player), **situation.naming(turn))
        offers = [missed] * (player in could_roll)
        offers.append(offer("mat.choice.that_was", situation.overrule(deed, player=turn), **situation.naming(turn)))
        situation.call_foul(deed, player, "B0", "field.out_of_turn", offers, **situation.naming(turn, player))
        return None
    offers = [
        offer("mat.choice.rolled_it", deed.saying(player=one), **situation.naming(one))
        if one == turn
        else offer("field.choice.after_miss", deed.saying(player=one), **situation.naming(one, turn))
        for one in (player, *(other for other, _ in others))
        if one in could_roll
    ]
    return situation.ask(deed, "field.who_rolled", [*offers, situation.dismissal(deed)], "B0")


def _write_unseen_misses(situation: Situation, deed: Deed) -> None:
    situation.draft.pass_turn_to(deed.said["player"])
    deed.said["player"] = situation.state.turn


def _settle_bakugan(situation: Situation, deed: Deed) -> Prompt | None:
    """Balls that look alike stay unnamed: the page asks at the battle, if it matters."""
    player = situation.state.turn
    hypotheses = balls(situation, deed, player)
    best = hypotheses[0]
    chance = best.weight / sum(one.weight for one in hypotheses)
    if not best.is_legal and chance > th.SURE:
        is_used = best.bakugan[0] in situation.state.used[player]
        rule, code = ("B12", "bakugan.refused.used") if is_used else ("B6", "bakugan.refused.standing")
        offers = [offer("field.choice.was_ready", situation.overrule(deed, bakugan=None))]
        situation.call_foul(deed, player, rule, code, offers, **situation.naming(player))
        return None
    legal = [one for one in hypotheses if one.is_legal]
    attributes = [attribute_of(situation, player, one.bakugan[0]) for one in legal]
    if legal[0].weight > th.SURE * sum(one.weight for one in legal) and deed.seen.colours:
        is_new = attributes[0] is None and (situation.state.ready(player) == len(rollable(situation, player)))
        deed.said["bakugan"] = legal[0].bakugan[0] if len(legal[0].bakugan) == 1 or is_new else None
        return None
    if None in attributes or not deed.seen.colours:
        deed.said["bakugan"] = None
        return None
    offers = [
        offer(f"attribute.{attribute}", deed.saying(bakugan=one.bakugan[0] if len(one.bakugan) == 1 else None))
        for one, attribute in zip(legal, attributes, strict=True)
    ]
    return situation.ask(deed, "field.which_bakugan", offers, **situation.naming(player))


def _write(situation: Situation, deed: Deed) -> Prompt | None:
    state, player, slot, bakugan = situation.state, deed.said["player"], deed.said["slot"], deed.said["bakugan"]
    lifted = {}
    if state.must_lift(player):
        standing = dict(state.standing(player))
        origins = [one for one in standing if one in situation.lifted]
        if len(origins) != 1:
            origins = [one for one in standing if bakugan is not None and standing[one] == bakugan]
        if (origin := deed.said.get("origin", origins[0] if origins else None)) not in standing:
            offers = card_offers(standing, lambda one: deed.saying(origin=one)())
            return situation.ask(deed, "mat.lifted_which", offers, "B14", slots=[*standing], **situation.naming(player))
        bakugan, lifted = standing[origin], {"from": origin}
        situation.lifted.pop(origin, None)
    situation.write("roll", player=player, bakugan=bakugan, slot=slot, **lifted)
    situation.done(deed)
    situation.seats.learn(player, deed.seen.bearing)
    if bakugan is not None:
        _learn_attribute(situation, deed, player, bakugan)
    is_near = deed.seen.distance is not None and deed.seen.distance < th.TOO_NEAR
    situation.note = prompt("note", "field.too_near", rule="B4", **situation.naming(player)) if is_near else None
    return None


def _learn_attribute(situation: Situation, deed: Deed, player: int, bakugan: int) -> None:
    chances, state = colour_chances(deed), situation.state
    if (chance := max(chances.values())) > th.SURE:
        situation.attributes.setdefault((player, bakugan), next(one for one in chances if chances[one] == chance))
    attribute, slot = situation.attributes.get((player, bakugan)), deed.said["slot"]
    if attribute and not state.teams[player][bakugan].attribute and state.card(slot) and not state.over:
        situation.write("name", player=player, slot=slot, bakugan=bakugan, attribute=attribute)
