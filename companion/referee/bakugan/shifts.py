"""B7. The ball that leaves the doubled card and comes down on another has shifted, which is no roll."""

from companion.referee.asking import prompt
from companion.referee.bakugan.doubts import accept_guess, ask_where
from companion.referee.bakugan.scene import Finding, Progress, Scene, card_offers
from companion.referee.bakugan.sightings import Lift, Roll, Sighting, Standing, Unsure


def first_move(scene: Scene, origin: int, in_hand: bool) -> tuple[list[Sighting], Roll | Unsure] | None:
    """The first landing after a ball has left `origin`, with the lift and all that lies between the two."""
    carried: list[Sighting] = []
    for sighting in scene.backlog.queue:
        if in_hand and not isinstance(sighting, Lift) and sighting.slot is not None:
            return carried, sighting
        in_hand |= isinstance(sighting, Lift) and sighting.slot == origin
        if in_hand:
            carried.append(sighting)
    return None


def follow_shift(scene: Scene) -> Finding:
    state, backlog, card = scene.state, scene.backlog, scene.state.crowded
    if card is None or state.phase != "shift":
        return None
    on_mat = card.slot in backlog.slots
    in_hand = not on_mat or scene.surplus(card.slot) < 0
    if (move := first_move(scene, card.slot, in_hand)) is None:
        if unsure := next((one for one in backlog.queue if isinstance(one, Unsure)), None):
            return ask_where(scene, unsure)
        early = any(isinstance(one, Roll) and one.slot is not None for one in backlog.queue)
        return prompt("foul", "mat.shift_first", rule="B7", **scene.naming(state.turn)) if early else Progress.WAIT
    carried, landing = move
    if isinstance(landing, Unsure):
        is_plain = landing.doubt.landing and len(landing.doubt.slots) == 1
        return accept_guess(scene, landing) if is_plain else ask_where(scene, landing)
    target = landing.slot
    assert target is not None
    lift = [] if in_hand else carried[:1]
    for sighting in carried:
        if isinstance(sighting, Roll) and not sighting.pressed:
            sighting.standing = Standing.STRAY

    def shift(slot: int) -> None:
        scene.draft.find_card(slot)
        scene.draft.write("shift", "mat" if slot == target else "tap", player=state.turn, slot=slot)
        backlog.drop(*lift, *[landing] * (slot == target))
        scene.note = None

    if target == card.slot:
        backlog.drop(*lift, landing)
    elif state.card(target) and target not in state.shift_slots(state.turn):
        return _wrong_card(scene, landing, target)
    elif beside := [slot for slot in state.shift_slots(state.turn) if slot not in backlog.slots]:
        # The ball may have gone where the mat cannot see, and this be the next player's roll.
        slots = [target, *beside]
        return prompt("question", "mat.shifted_where", card_offers(slots, shift), "B7", slots=slots)
    else:
        shift(target)
    return Progress.MADE


def _wrong_card(scene: Scene, landing: Roll, slot: int) -> Finding:
    for later in scene.backlog.behind(landing):
        if isinstance(later, Lift) and later.slot == slot:
            scene.backlog.drop(landing, later)
            return Progress.MADE
    return prompt("foul", "mat.shift_elsewhere", rule="B7", slots=[slot], **scene.naming(scene.state.turn))
