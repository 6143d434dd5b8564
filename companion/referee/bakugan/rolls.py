"""The roll at the head of the queue is the roll of the player whose turn it is, until somebody says otherwise."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.detections import Certainty, Roll
from companion.referee.bakugan.doubles import confirm_double
from companion.referee.bakugan.misses import place_misses, screen_miss, write_unplaced
from companion.referee.bakugan.situation import Finding, Progress, Situation, card_offers


def rule_on_roll(situation: Situation) -> Finding:
    roll = next(iter(situation.backlog.queue), None)
    if not isinstance(roll, Roll):
        return None
    if not roll.pressed:
        situation.presses = []
    if roll.slot is None and (finding := screen_miss(situation, roll)):
        return finding
    if roll.slot is not None and not situation.state.card(roll.slot):
        situation.draft.find_card(roll.slot)
        return Progress.MADE
    lifted_from = None
    if situation.state.must_lift(situation.state.turn):
        lifted_from = situation.in_hand if roll.lifted_from is None else roll.lifted_from
        if lifted_from is None or (lifted_from == roll.slot and not roll.vouched):
            return _ask_about_lift(situation, roll)
    trial = situation.draft.trial()
    trial.roll(roll.slot, "mat", lifted_from)
    wins_card = trial.state.won != situation.state.won
    doubled = wins_card or trial.state.phase == "shift"
    if doubled and roll.slot is not None and (finding := confirm_double(situation, roll, roll.slot, wins_card)):
        return finding
    situation.note = None if doubled else _name_roller(situation, roll.slot)
    situation.draft.roll(roll.slot, "mat", lifted_from)
    situation.backlog.drop(roll)
    return Progress.MADE


def _name_roller(situation: Situation, slot: int | None) -> Prompt:
    index = situation.draft.match.length

    def rule_again(player: int) -> None:
        situation.draft.write("undo", "tap", line=index)
        claim(situation, slot, player)

    offers = [
        offer("mat.choice.that_was", partial(rule_again, player), **situation.naming(player))
        for player in situation.draft.could_roll()[1:]
    ]
    return prompt("note", "mat.rolled", offers, **situation.naming(situation.state.turn))


def who_could_land(situation: Situation, slot: int) -> list[int]:
    trial = situation.draft.trial()
    trial.find_card(slot)
    write_unplaced(trial, situation.unplaced)
    return trial.could_roll()


def claim(situation: Situation, slot: int | None, player: int) -> None:
    """A player says whose roll it was, and so that those before them have missed."""
    if slot is not None:
        situation.draft.find_card(slot)
    place_misses(situation)
    situation.draft.pass_turn_to(player)
    situation.backlog.queue.insert(0, Roll(slot, Certainty.VOUCHED))


def _ask_about_lift(situation: Situation, roll: Roll) -> Prompt:
    """B14 wants a ball lifted. The mat saw none go, or saw one come back to the very card that it left."""
    player = situation.naming(situation.state.turn)

    def lifted(slot: int) -> None:
        roll.certainty, roll.lifted_from = Certainty.VOUCHED, slot

    no_roll = offer("mat.choice.no_roll", lambda: situation.backlog.drop(roll))
    if (slot := situation.in_hand) is not None:
        offers = [offer("mat.choice.new_roll", partial(lifted, slot)), no_roll]
        return prompt("question", "mat.rolled_or_put_back", offers, "B14", slots=[slot], **player)
    slots = [slot for slot, _ in situation.state.standing(situation.state.turn)]
    return prompt("question", "mat.lifted_which", [*card_offers(slots, lifted), no_roll], "B14", slots=slots, **player)
