"""The roll at the head of the queue is the roll of the player whose turn it is, until somebody says otherwise."""

from functools import partial

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.doubles import confirm_double
from companion.referee.bakugan.misses import place_misses, screen_miss, write_unplaced
from companion.referee.bakugan.scene import Finding, Progress, Scene, card_offers
from companion.referee.bakugan.sightings import Roll, Standing


def rule_on_roll(scene: Scene) -> Finding:
    roll = next(iter(scene.backlog.queue), None)
    if not isinstance(roll, Roll):
        return None
    if roll.slot is None and (finding := screen_miss(scene, roll)):
        return finding
    if roll.slot is not None and not scene.state.card(roll.slot):
        scene.draft.find_card(roll.slot)
        return Progress.MADE
    lifted_from = None
    if scene.state.must_lift(scene.state.turn):
        lifted_from = scene.in_hand if roll.lifted_from is None else roll.lifted_from
        if lifted_from is None or (lifted_from == roll.slot and not roll.vouched):
            return _ask_about_lift(scene, roll)
    trial = scene.draft.trial()
    trial.roll(roll.slot, "mat", lifted_from)
    wins_card = trial.state.won != scene.state.won
    doubled = wins_card or trial.state.phase == "shift"
    if doubled and roll.slot is not None and (finding := confirm_double(scene, roll, roll.slot, wins_card)):
        return finding
    scene.note = None if doubled else _name_roller(scene, roll.slot)
    scene.draft.roll(roll.slot, "mat", lifted_from)
    scene.backlog.drop(roll)
    return Progress.MADE


def _name_roller(scene: Scene, slot: int | None) -> Prompt:
    index = scene.draft.match.length

    def rule_again(player: int) -> None:
        scene.draft.write("undo", "tap", line=index)
        claim(scene, slot, player)

    offers = [
        offer("mat.choice.that_was", partial(rule_again, player), **scene.naming(player))
        for player in scene.draft.could_roll()[1:]
    ]
    return prompt("note", "mat.rolled", offers, **scene.naming(scene.state.turn))


def who_could_land(scene: Scene, slot: int) -> list[int]:
    trial = scene.draft.trial()
    trial.find_card(slot)
    write_unplaced(trial, scene.unplaced)
    return trial.could_roll()


def claim(scene: Scene, slot: int | None, player: int) -> None:
    """A player says whose roll it was, and so that those before them have missed."""
    if slot is not None:
        scene.draft.find_card(slot)
    place_misses(scene)
    scene.draft.pass_turn_to(player)
    scene.backlog.queue.insert(0, Roll(slot, Standing.VOUCHED))


def _ask_about_lift(scene: Scene, roll: Roll) -> Prompt:
    """B14 wants a ball lifted. The mat saw none go, or saw one come back to the very card that it left."""
    player = scene.naming(scene.state.turn)

    def lifted(slot: int) -> None:
        roll.standing, roll.lifted_from = Standing.VOUCHED, slot

    no_roll = offer("mat.choice.no_roll", lambda: scene.backlog.drop(roll))
    if (slot := scene.in_hand) is not None:
        offers = [offer("mat.choice.new_roll", partial(lifted, slot)), no_roll]
        return prompt("question", "mat.rolled_or_put_back", offers, "B14", slots=[slot], **player)
    slots = [slot for slot, _ in scene.state.standing(scene.state.turn)]
    return prompt("question", "mat.lifted_which", [*card_offers(slots, lifted), no_roll], "B14", slots=slots, **player)
