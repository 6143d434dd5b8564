"""B7. The ball that leaves the doubled card and comes down on another has shifted, which is no roll."""

from companion.referee.asking import prompt
from companion.referee.bakugan.detections import Certainty, Detection, Lift, Roll, Unsure
from companion.referee.bakugan.doubts import accept_guess, ask_where
from companion.referee.bakugan.situation import Finding, Progress, Situation, card_offers


def first_move(situation: Situation, origin: int, in_hand: bool) -> tuple[list[Detection], Roll | Unsure] | None:
    """The first landing after a ball has left `origin`, with the lift and all that lies between the two."""
    carried: list[Detection] = []
    for detection in situation.backlog.queue:
        if in_hand and not isinstance(detection, Lift) and detection.slot is not None:
            return carried, detection
        in_hand |= isinstance(detection, Lift) and detection.slot == origin
        if in_hand:
            carried.append(detection)
    return None


def follow_shift(situation: Situation) -> Finding:
    state, backlog, card = situation.state, situation.backlog, situation.state.crowded
    if card is None or state.phase != "shift":
        return None
    on_mat = card.slot in backlog.slots
    in_hand = not on_mat or situation.surplus(card.slot) < 0
    if (move := first_move(situation, card.slot, in_hand)) is None:
        if unsure := next((one for one in backlog.queue if isinstance(one, Unsure)), None):
            return ask_where(situation, unsure)
        early = any(isinstance(one, Roll) and one.slot is not None for one in backlog.queue)
        return prompt("foul", "mat.shift_first", rule="B7", **situation.naming(state.turn)) if early else Progress.WAIT
    carried, landing = move
    if isinstance(landing, Unsure):
        is_plain = landing.doubt.landing and len(landing.doubt.slots) == 1
        return accept_guess(situation, landing) if is_plain else ask_where(situation, landing)
    target = landing.slot
    assert target is not None
    lift = [] if in_hand else carried[:1]
    for detection in carried:
        if isinstance(detection, Roll) and not detection.pressed:
            detection.certainty = Certainty.STRAY

    def shift(slot: int) -> None:
        situation.draft.find_card(slot)
        situation.draft.write("shift", "mat" if slot == target else "tap", player=state.turn, slot=slot)
        backlog.drop(*lift, *[landing] * (slot == target))
        situation.note = None

    if target == card.slot:
        backlog.drop(*lift, landing)
    elif state.card(target) and target not in state.shift_slots(state.turn):
        return _wrong_card(situation, landing, target)
    elif beside := [slot for slot in state.shift_slots(state.turn) if slot not in backlog.slots]:
        # The ball may have gone where the mat cannot see, and this be the next player's roll.
        slots = [target, *beside]
        return prompt("question", "mat.shifted_where", card_offers(slots, shift), "B7", slots=slots)
    else:
        shift(target)
    return Progress.MADE


def _wrong_card(situation: Situation, landing: Roll, slot: int) -> Finding:
    for later in situation.backlog.behind(landing):
        if isinstance(later, Lift) and later.slot == slot:
            situation.backlog.drop(landing, later)
            return Progress.MADE
    return prompt("foul", "mat.shift_elsewhere", rule="B7", slots=[slot], **situation.naming(situation.state.turn))
