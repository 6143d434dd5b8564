"""A battle is ruled by the numbers of a card that the camera knows, or else by who takes the card."""

from functools import partial
from typing import Any

from companion.referee.asking import Offer, Prompt, offer, prompt
from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.situation import Deed, Situation
from companion.rules import Refusal


def rule_by_face(situation: Situation) -> Prompt | None:
    """It waits while a Bakugan's G is unknown, and the page asks for that."""
    number = _battle_card(situation)
    if number is None or not (totals := _totals(situation, number)):
        return None
    gate = situation.gates[number]
    decide = partial(_reveal, situation, number)
    another = offer("field.choice.other_card", partial(situation.gates.pop, number))
    if not gate.is_sure:
        return prompt(
            "question", "field.is_it_card", [offer("field.choice.that_card", decide), another], name=gate.name
        )
    if situation.state.setup.switches.abilities:  # ability cards are played once the card is face up
        said = {name: totals[name] for name in ("who", "player", "other", "total", "other_total")}
        return prompt("note", "field.totals", [offer("page.battle.decide", decide), another], name=gate.name, **said)
    decide()
    return None


def _battle_card(situation: Situation) -> int | None:
    card = situation.state.crowded if situation.state.phase == "battle" else None
    return next((one for one in situation.gates if card and situation.cards.slots.get(one) == card.slot), None)


def _totals(situation: Situation, number: int) -> dict[str, Any] | None:
    after = situation.draft.match.apply({"do": "reveal", "bonus": dict(situation.gates[number].bonus)})
    return None if isinstance(after, Refusal) else dict(after.events[0].params)


def _reveal(situation: Situation, number: int) -> None:
    """The card is forgotten, so that an Undo leaves the battle to the players."""
    gate = situation.gates.pop(number)
    situation.write("reveal", card=gate.name, bonus=dict(gate.bonus))
    situation.note = None


def award(situation: Situation, deed: Deed) -> Prompt | None:
    """Whoever takes the card has won. But one that was never turned over may only have been picked up to be read."""
    winner, chance = _fighters(situation, deed)[0]
    if chance < th.SURE_OF_FOUL or deed.card not in situation.turned:
        return situation.ask(deed, "field.who_won", winner_offers(situation, deed), "B9")
    number = _battle_card(situation)
    totals = _totals(situation, number) if number is not None and situation.gates[number].is_sure else None
    if number is not None and totals and totals["who"] == winner:
        _reveal(situation, number)
    else:
        situation.write("reveal", winner=winner)
        situation.note = None
    situation.done(deed)
    return None


def _fighters(situation: Situation, deed: Deed) -> list[tuple[int, float]]:
    """The chance that each of the two did it."""
    assert situation.state.crowded
    return situation.seats.who({ball.player: 1.0 for ball in situation.state.crowded.balls}, deed.seen.bearing)


def winner_offers(situation: Situation, deed: Deed) -> list[Offer]:
    def declare(player: int) -> None:
        situation.write("reveal", winner=player)
        if deed.seen.kind == "taken":
            situation.done(deed)

    return [
        offer("field.choice.won", partial(declare, player), **situation.naming(player))
        for player, _ in _fighters(situation, deed)
    ]


def check_taker(situation: Situation, deed: Deed, winner: int) -> None:
    """After the ruling. If the camera made that, it may have mistaken the card, so the players can overrule it."""
    priors = {player: 1.0 if player == winner else th.WRONG_TAKER for player in situation.state.playing}
    taker, chance = situation.seats.who(priors, deed.seen.bearing)[0]
    if taker == winner or chance < th.SURE_OF_FOUL or not situation.seats.knows(winner):
        situation.done(deed)
        return
    ruling = situation.draft.match.last

    def overrule() -> None:
        situation.foul = None
        for _ in ("foul", "reveal"):
            situation.draft.write("undo", "tap", line=situation.draft.match.last.index)
        situation.draft.write("reveal", "tap", winner=taker)

    sides = ruling.events[0].params["sides"] if ruling.line["do"] == "reveal" else ()
    may_overrule = ruling.line.get("source") == "camera" and any(side["player"] == taker for side in sides)
    offers = [offer("field.choice.won", overrule, **situation.naming(taker))] * may_overrule
    situation.call_foul(deed, taker, "B9", "field.wrong_taker", offers, **situation.naming(winner, taker))
