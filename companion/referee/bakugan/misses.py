"""What can be wrong with a miss: it is reported twice, it is only a carried ball, or no card is known yet."""

from dataclasses import replace

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.draft import Draft
from companion.referee.bakugan.scene import CountedMiss, Finding, Progress, Scene
from companion.referee.bakugan.sightings import Roll, Standing

SAME_MISS = 1.5
"""Seconds within which a crossing, a tap and the mat's button all mean one miss."""


def screen_miss(scene: Scene, miss: Roll) -> Finding:
    """None if it is a miss to be written now."""
    backlog = scene.backlog

    def count_after_all() -> None:
        backlog.queue.insert(0, replace(miss, standing=Standing.VOUCHED))

    if miss.standing is Standing.STRAY:
        if scene.rolls_wait:  # it decides whose those rolls are
            offers = [
                offer("mat.choice.miss", lambda: setattr(miss, "standing", Standing.VOUCHED)),
                offer("mat.choice.no_roll", lambda: backlog.drop(miss)),
            ]
            return prompt("question", "mat.stray", offers, "B5")
        scene.note = prompt("note", "mat.stray_ignored", [offer("mat.choice.miss", count_after_all)], "B5")
    elif not miss.vouched and _repeats(scene, CountedMiss("button" if miss.pressed else "crossing", miss.t)):
        scene.note = prompt("note", "mat.same_miss", [offer("mat.choice.another_miss", count_after_all)], "B5")
    elif not scene.state.cards:
        scene.unplaced += 1
        scene.note = None
    else:
        miss.standing = Standing.VOUCHED
        return None
    backlog.drop(miss)
    return Progress.MADE


def notice_tapped_miss(scene: Scene) -> None:
    index = scene.draft.match.last.index
    if _repeats(scene, CountedMiss("tap", scene.backlog.now)):
        take_back = offer("mat.choice.one_miss", lambda: scene.draft.write("undo", "tap", line=index))
        scene.note = prompt("note", "mat.two_misses", [take_back], "B5")


def _repeats(scene: Scene, miss: CountedMiss) -> bool:
    if not scene.backlog.queue:
        scene.counted = [one for one in scene.counted if one.t >= miss.t - SAME_MISS]
    for earlier in scene.counted:
        if earlier.by != miss.by and earlier.t >= miss.t - SAME_MISS:
            scene.counted.remove(earlier)
            return True
    scene.counted.append(miss)
    return False


def write_unplaced(draft: Draft, misses: int) -> None:
    for _ in range(misses):
        if not draft.state.must_lift(draft.state.turn):
            draft.roll(None, "mat")


def place_misses(scene: Scene) -> Finding:
    if not (scene.unplaced and scene.state.cards and scene.state.phase == "roll"):
        return None
    write_unplaced(scene.draft, scene.unplaced)
    scene.unplaced = 0
    return Progress.MADE


def empty_field_note(scene: Scene) -> Prompt | None:
    """The page has no miss to offer while the field is empty, so the referee offers it, and keeps count."""
    if scene.state.cards:
        return None
    trial = scene.draft.trial()
    trial.find_card(0)
    write_unplaced(trial, scene.unplaced)
    player = scene.naming(trial.state.turn)

    def tap_miss() -> None:
        scene.unplaced += 1
        scene.counted.append(CountedMiss("tap", scene.backlog.now))

    def take_back() -> None:
        scene.unplaced -= 1

    offers = [offer("mat.choice.missed", tap_miss, **player)]
    if not scene.unplaced:
        return prompt("note", "mat.lay_and_roll", offers, "B3", **player)
    offers.append(offer("mat.choice.take_back_miss", take_back))
    return prompt("note", "mat.missed_unplaced", offers, "B5", count=scene.unplaced, **player)
