"""A Bakugan position as JSON: the ruling for scripts, and all that a page draws."""

from typing import Any

from companion.rules.bakugan.battles import side
from companion.rules.bakugan.state import SLOTS, BakuganState, Ball, Card
from companion.rules.fields import Line
from companion.rules.verdicts import Event, naming


def ruling(state: BakuganState) -> dict[str, Any]:
    return {"phase": state.phase, "won": list(state.won), "field": _field(state)}


def _field(state: BakuganState) -> dict[str, list[list[int | None]]]:
    cards = sorted(state.cards, key=lambda card: card.slot)
    return {str(card.slot): [list(ball) for ball in card.balls] for card in cards}


def prompt(state: BakuganState) -> Event:
    params = naming(state.names, state.turn)
    if state.phase == "battle":
        return Event("bakugan.next.reveal", "B9")
    if state.phase == "shift":
        return Event("bakugan.next.shift", "B7", params)
    if (layer := state.layer) is not None and layer != state.turn:
        return Event("bakugan.next.lay_for", "B15", naming(state.names, layer, state.turn))
    if not state.cards:
        return Event("bakugan.next.lay", "B4", params)
    if state.must_lift(state.turn):
        return Event("bakugan.next.lift", "B14", params)
    return Event("bakugan.next.roll" if state.layer is None else "bakugan.next.lay_or_roll", "B3", params)


def actions(state: BakuganState) -> list[str]:
    if state.phase == "battle":
        return ["name", "boost", "reveal"] if state.setup.switches.abilities else ["name", "reveal"]
    if state.phase == "shift":
        return ["shift"]
    if not state.cards:
        return ["gate"]
    return ["roll"] if state.layer is None else ["gate", "roll"]


def view(state: BakuganState, latest: list[Line]) -> dict[str, Any]:
    """`latest` is the last roll and the lines since."""
    roll = next((line for line in latest if line["do"] == "roll"), None)
    open_now, card = [] if state.over else actions(state), state.crowded
    return {
        "layout": [list(point) for point in state.setup.layout],
        "cards": [
            {"slot": card.slot, "owner": card.owner} | ({"at": list(card.at)} if card.at else {})
            for card in state.cards
        ],
        "teams": [_team(state, player) for player in range(len(state.names))],
        "lay": _lay(state) if "gate" in open_now else None,
        "roll": _roll(state) if "roll" in open_now else None,
        "shift": _shift(state, card) if card and "shift" in open_now else None,
        "battle": _battle(state, card) if card and "reveal" in open_now else None,
        "last_roll": roll and {"player": roll["player"], "slot": roll["slot"]},
        "position": {"do": "position", "field": _field(state), "used": [list(own) for own in state.used]},
    }


def _team(state: BakuganState, player: int) -> dict[str, Any]:
    """Always three `balls`. A ready one is named only where no unnamed ball is out, which would leave it in doubt."""
    ready, unplaced = state.ready(player), state.unplaced(player)
    balls: list[tuple[str, int | None, int | None]] = [
        *(("ready", None, bakugan if len(unplaced) == ready else None) for bakugan in unplaced[:ready]),
        *(("standing", slot, bakugan) for slot, bakugan in state.standing(player)),
        *(("used", None, bakugan) for bakugan in state.used[player]),
    ]
    return {
        "hand": state.hands[player],
        "bakugan": [one._asdict() for one in state.teams[player]],
        "balls": [
            {"zone": zone, "slot": slot, "bakugan": bakugan, **state.known(Ball(player, bakugan))._asdict()}
            for zone, slot, bakugan in balls
        ],
    }


def _lay(state: BakuganState) -> dict[str, Any]:
    free = [slot for slot in range(SLOTS) if not state.card(slot)]
    beside = [slot for slot in free if not all(state.setup.apart(slot, card.slot) for card in state.cards)]
    return {"player": state.layer, "compulsory": not state.cards, "slots": free, "adjacent": beside or free}


def _roll(state: BakuganState) -> dict[str, Any]:
    lift = [slot for slot, _ in state.standing(state.turn)] if state.must_lift(state.turn) else []
    slots = sorted(card.slot for card in state.cards)
    return {"player": state.turn, "bakugan": [] if lift else state.unplaced(state.turn), "lift": lift, "slots": slots}


def _shift(state: BakuganState, card: Card) -> dict[str, Any]:
    return {"player": state.turn, "from": card.slot, "slots": state.shift_slots(state.turn)}


def _battle(state: BakuganState, card: Card) -> dict[str, Any]:
    sides = [
        {**side(state, ball, {}), "likely": state.unplaced(ball.player) if ball.bakugan is None else [ball.bakugan]}
        for ball in card.balls
    ]
    attributes = list(dict.fromkeys(one["attribute"] for one in sides if one["attribute"]))
    known = all(one["attribute"] and one["total"] is not None for one in sides)
    return {"slot": card.slot, "sides": sides, "known": known, "attributes": attributes, "lowest": state.lowest_wins}
