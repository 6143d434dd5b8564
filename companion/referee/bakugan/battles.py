"""From a battle's start until its slot is cleared, changes there are no rolls, and rolls elsewhere wait."""

from companion.referee.asking import offer, prompt
from companion.referee.bakugan.detections import Certainty, Roll
from companion.referee.bakugan.situation import Finding, Progress, Situation
from companion.rules import BakuganState


def notice_won_cards(situation: Situation, before: BakuganState) -> None:
    if sum(situation.state.won) > sum(before.won):
        gone = {card.slot for card in before.cards if not situation.state.card(card.slot)}
        situation.clearing |= gone
    situation.clearing = {
        slot for slot in situation.clearing if slot in situation.backlog.slots and not situation.logged(slot)
    }


def sit_out_battle(situation: Situation) -> Finding:
    """The players settle it on the page: the mat cannot see which Bakugan fight, nor what the card gives."""
    card = situation.state.crowded
    if card is None or situation.state.phase != "battle":
        return None
    situation.backlog.drop(*situation.backlog.at(card.slot))
    situation.balls_in_hands()
    return prompt("note", "mat.battle_first", rule="B0") if situation.rolls_wait else Progress.WAIT


def clear_won_card(situation: Situation) -> Finding:
    if not situation.clearing:
        return None
    backlog, slot = situation.backlog, min(situation.clearing)
    if backlog.seen(slot) <= 0:
        situation.clearing.remove(slot)
        situation.maybe_uncleared |= {slot} & backlog.doubted
        return Progress.MADE
    if changes := backlog.at(slot):
        backlog.drop(changes[0])
        return Progress.MADE
    situation.balls_in_hands()

    def rolled_since() -> None:
        backlog.fix(slot, 1 - backlog.seen(slot))
        backlog.queue.insert(0, Roll(slot, Certainty.VOUCHED))

    offers = [
        offer("mat.choice.cleared", lambda: situation.take_logs_word(slot)),
        offer("mat.choice.new_roll", rolled_since),
    ]
    return prompt("question" if situation.rolls_wait else "note", "mat.clear_card", offers, "B9", slots=[slot])
