"""From a battle's start until its slot is cleared, changes there are no rolls, and rolls elsewhere wait."""

from companion.referee.asking import offer, prompt
from companion.referee.bakugan.scene import Finding, Progress, Scene
from companion.referee.bakugan.sightings import Roll, Standing
from companion.rules import BakuganState


def notice_won_cards(scene: Scene, before: BakuganState) -> None:
    if sum(scene.state.won) > sum(before.won):
        gone = {card.slot for card in before.cards if not scene.state.card(card.slot)}
        scene.clearing |= gone
    scene.clearing = {slot for slot in scene.clearing if slot in scene.backlog.slots and not scene.logged(slot)}


def sit_out_battle(scene: Scene) -> Finding:
    """The players settle it on the page: the mat cannot see which Bakugan fight, nor what the card gives."""
    card = scene.state.crowded
    if card is None or scene.state.phase != "battle":
        return None
    scene.backlog.drop(*scene.backlog.at(card.slot))
    scene.balls_in_hands()
    return prompt("note", "mat.battle_first", rule="B0") if scene.rolls_wait else Progress.WAIT


def clear_won_card(scene: Scene) -> Finding:
    if not scene.clearing:
        return None
    backlog, slot = scene.backlog, min(scene.clearing)
    if backlog.seen(slot) <= 0:
        scene.clearing.remove(slot)
        return Progress.MADE
    if changes := backlog.at(slot):
        backlog.drop(changes[0])
        return Progress.MADE
    scene.balls_in_hands()

    def rolled_since() -> None:
        backlog.fix(slot, 1 - backlog.seen(slot))
        backlog.queue.insert(0, Roll(slot, Standing.VOUCHED))

    offers = [
        offer("mat.choice.cleared", lambda: scene.take_logs_word(slot)),
        offer("mat.choice.new_roll", rolled_since),
    ]
    return prompt("question" if scene.rolls_wait else "note", "mat.clear_card", offers, "B9", slots=[slot])
