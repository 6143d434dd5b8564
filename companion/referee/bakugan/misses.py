"""What can be wrong with a miss: a second report, a chattering button, a carried ball, or no card known yet."""

from dataclasses import replace

from companion.referee.asking import Prompt, offer, prompt
from companion.referee.bakugan.detections import Certainty, Roll
from companion.referee.bakugan.draft import Draft
from companion.referee.bakugan.situation import CountedMiss, Finding, Progress, Situation

SAME_MISS = 1.5
"""Seconds within which a crossing, a tap and the mat's button all mean one miss."""
MOST_PRESSES, PRESSING = 6, 20.0
"""No players miss so many times in a row, in so many seconds."""


def screen_miss(situation: Situation, miss: Roll) -> Finding:
    """None if it is a miss to be written now."""
    backlog = situation.backlog

    def count_after_all() -> None:
        backlog.queue.insert(0, replace(miss, certainty=Certainty.VOUCHED))

    if miss.certainty is Certainty.STRAY:
        if situation.rolls_wait:  # it decides whose those rolls are
            offers = [
                offer("mat.choice.miss", lambda: setattr(miss, "certainty", Certainty.VOUCHED)),
                offer("mat.choice.no_roll", lambda: backlog.drop(miss)),
            ]
            return prompt("question", "mat.stray", offers, "B5")
        situation.note = prompt("note", "mat.stray_ignored", [offer("mat.choice.miss", count_after_all)], "B5")
    elif miss.pressed and not miss.vouched and _chatters(situation, miss.t):
        situation.note = prompt(
            "note", "mat.button_chatters", [offer("mat.choice.another_miss", count_after_all)], "B5"
        )
    elif not miss.vouched and _repeats(situation, CountedMiss("button" if miss.pressed else "crossing", miss.t)):
        situation.note = prompt("note", "mat.same_miss", [offer("mat.choice.another_miss", count_after_all)], "B5")
    elif not situation.state.cards:
        situation.unplaced += 1
        situation.note = None
    else:
        miss.certainty = Certainty.VOUCHED
        return None
    backlog.drop(miss)
    return Progress.MADE


def notice_tapped_miss(situation: Situation) -> None:
    index = situation.draft.match.last.index
    if _repeats(situation, CountedMiss("tap", situation.backlog.now)):
        take_back = offer("mat.choice.one_miss", lambda: situation.draft.write("undo", "tap", line=index))
        situation.note = prompt("note", "mat.two_misses", [take_back], "B5")


def _chatters(situation: Situation, t: float) -> bool:
    earlier = situation.presses[-MOST_PRESSES:]
    situation.presses = [*earlier, t]
    too_many = len(earlier) == MOST_PRESSES and t - earlier[0] < PRESSING
    return too_many or any(t - pressed < SAME_MISS for pressed in earlier)


def _repeats(situation: Situation, miss: CountedMiss) -> bool:
    if not situation.backlog.queue:
        situation.counted = [one for one in situation.counted if one.t >= miss.t - SAME_MISS]
    for earlier in situation.counted:
        if earlier.by != miss.by and earlier.t >= miss.t - SAME_MISS:
            situation.counted.remove(earlier)
            return True
    situation.counted.append(miss)
    return False


def write_unplaced(draft: Draft, misses: int) -> None:
    for _ in range(misses):
        if not draft.state.must_lift(draft.state.turn):
            draft.roll(None, "mat")


def place_misses(situation: Situation) -> Finding:
    if not (situation.unplaced and situation.state.cards and situation.state.phase == "roll"):
        return None
    write_unplaced(situation.draft, situation.unplaced)
    situation.unplaced = 0
    return Progress.MADE


def empty_field_note(situation: Situation) -> Prompt | None:
    """The page has no miss to offer while the field is empty, so the referee offers it, and keeps count."""
    if situation.state.cards:
        return None
    trial = situation.draft.trial()
    trial.find_card(0)
    write_unplaced(trial, situation.unplaced)
    player = situation.naming(trial.state.turn)

    def tap_miss() -> None:
        situation.unplaced += 1
        situation.counted.append(CountedMiss("tap", situation.backlog.now))

    def take_back() -> None:
        situation.unplaced -= 1

    offers = [offer("mat.choice.missed", tap_miss, **player)]
    if not situation.unplaced:
        return prompt("note", "mat.lay_and_roll", offers, "B3", **player)
    offers.append(offer("mat.choice.take_back_miss", take_back))
    return prompt("note", "mat.missed_unplaced", offers, "B5", count=situation.unplaced, **player)
