"""The log: undo, corrections, pauses, and stored matches."""

import pytest

from companion.rules import Match, timeline
from tests.random_matches import ludo_header, played, random_match
from tests.rules.support import bakugan, gate, ludo, move, refused, roll, said, throw

UNDO, REDO, PAUSE, RESUME, ABANDON = ({"do": verb} for verb in ("undo", "redo", "pause", "resume", "abandon"))
OPENING = (roll(0, 6), move(0, 0, 1), roll(0, 3), move(0, 1, 4), roll(1, 2), roll(0, 2), move(0, 4, 6))


def joined(*lines):
    return [lines[0], *({**line, "joined": True} for line in lines[1:])]


def correct(index, line):
    return {"do": "correct", "line": index, "with": line}


def test_a_match_never_changes_and_branches_do_not_meet():
    match, line = ludo(), {**roll(0, 6), "note": "kept"}
    six, five = played(match, line), played(match, roll(0, 5))
    line["value"] = 1
    assert (match.lines, six.lines, five.lines) == ((), ({**roll(0, 6), "note": "kept"},), (roll(0, 5),))


def test_undo_and_redo_reach_any_depth_and_stay_in_the_log():
    whole = random_match(ludo_header(), seed=1)
    empty = played(whole, *[UNDO] * whole.length)
    assert (empty.state, empty.history, empty.length) == (ludo().state, (), 2 * whole.length)
    assert refused(empty, UNDO) == ("L0", "nothing_to_undo")
    again = played(empty, *[REDO] * whole.length)
    assert again.history == whole.history
    assert refused(again, REDO) == ("L0", "nothing_to_redo")


def test_a_new_action_ends_what_could_be_redone():
    undone = played(ludo(), roll(0, 2), UNDO)
    assert (undone.view()["can_undo"], undone.view()["can_redo"]) == (False, True)
    assert refused(played(undone, roll(0, 3)), REDO) == ("L0", "nothing_to_redo")


def test_one_undo_takes_back_joined_lines_together():
    before = played(ludo(), roll(0, 2))
    after = played(before, *joined(roll(1, None), roll(0, 6), move(0, 0, 1)))
    assert played(after, UNDO).history == before.history
    assert played(after, UNDO, REDO).history == after.history


def test_a_referee_rules_again_and_one_undo_restores_its_first_ruling():
    first = played(bakugan(), *joined(gate(None, 2), throw(0, None, 2)))
    second = played(first, *joined({"do": "undo", "line": 1}, throw(0, None, None), throw(1, None, 2)))
    assert second.ruling()["field"] == {"2": [[1, None]]}
    assert [step.index for step in second.history] == [0, 3, 4]
    assert played(second, UNDO).history == first.history


def test_a_line_joined_to_a_players_undo_does_not_bring_back_what_was_undone():
    match = played(ludo(), roll(0, 2), *joined(UNDO, roll(0, 3)), UNDO)
    assert match.history == ()


def test_after_a_corrected_roll_the_same_pawn_moves_by_the_new_one():
    match = played(ludo(), *({**line, "t": t} for t, line in enumerate(OPENING)))
    fixed = played(match, correct(2, roll(0, 4)))
    assert (fixed.state.pawns[0], said(fixed)) == ((0, 0, 0, 7), ["corrected"])
    assert [step.line["t"] for step in fixed.history] == list(range(7))
    assert fixed.lines[:-1] == match.lines
    assert played(fixed, UNDO).history == match.history
    assert played(fixed, correct(2, roll(0, 3))).state == match.state


@pytest.mark.parametrize("verb", ["foul", "slip"])
@pytest.mark.parametrize(("value", "stands"), [(4, False), (5, True)])
def test_a_foul_goes_if_the_corrected_roll_allows_its_move(verb, value, stands):
    wrong = {"do": verb, "player": 0, "from": 1, "to": 5, "rule": "L5"}
    fixed = played(ludo(), *OPENING[:3], wrong, move(0, 1, 4), correct(2, roll(0, value)))
    assert (wrong in [step.line for step in fixed.history], said(fixed)) == (stands, ["corrected"])
    assert fixed.state.pawns[0] == (0, 0, 0, 1 + value)


def test_lines_are_dropped_from_the_first_that_no_longer_fits():
    fixed = played(ludo(), *OPENING, correct(2, roll(0, 6)))
    assert (said(fixed), fixed.events[1].params) == (["corrected", "dropped"], {"count": 3})
    assert (fixed.state.pawns[0], fixed.state.turn) == ((0, 0, 0, 7), 0)


def test_a_corrected_bakugan_roll_keeps_the_later_roll_of_the_same_ball():
    match = played(bakugan(), gate(0, 2), throw(0, 0, None), throw(1, 0, None), throw(0, 1, 2))
    assert played(match, correct(1, throw(0, 1, None))).ruling()["field"] == {"2": [[0, None]]}


def test_a_correction_may_strike_a_line_out():
    match = played(ludo(), {"do": "foul", "player": 0}, roll(0, 2), correct(0, None))
    assert [step.line for step in match.history] == [roll(0, 2)]


def test_a_correction_must_be_legal_and_aim_at_a_line_that_counts():
    match = played(ludo(), *OPENING, UNDO)
    assert refused(match, correct(3, move(0, 1, 5))) == ("L5", "miscounted")
    for index in (6, 7, 99):
        assert refused(match, correct(index, None)) == ("L0", "no_such_line")
    assert refused(ludo(), correct(0, None)) == ("L0", "no_such_line")


@pytest.mark.parametrize("limit", ["LONGEST_REACH", "MOST_REWORK"])
def test_rewrites_reach_back_only_so_far(limit, monkeypatch):
    monkeypatch.setattr(timeline, limit, 7)
    match = played(ludo(), *OPENING, correct(0, roll(0, 6)))
    assert refused(match, correct(0, None)) == refused(match, {"do": "undo", "line": 0}) == ("L0", "too_much_rework")
    assert played(match, UNDO).length == 9


@pytest.mark.parametrize(("halt", "status"), [(PAUSE, "paused"), (ABANDON, "abandoned")])
def test_a_halted_match_refuses_play_until_it_is_resumed(halt, status):
    match = played(ludo(), halt, {"do": "position", "turn": 1})
    assert (match.status, match.winner) == (status, None)
    assert refused(match, roll(1, 6)) == refused(match, halt) == ("L0", "resume_first")
    assert played(match, RESUME, roll(1, 6)).status == "playing"
    assert refused(ludo(), RESUME) == ("L0", "not_paused")


@pytest.mark.parametrize("match", [ludo([], [], []), bakugan(3)], ids=["ludo", "bakugan"])
def test_a_result_alone_is_a_match(match):
    over = played(match, {"do": "result", "winner": 2, "places": [2, 0, 1]})
    assert (over.status, over.ruling()["winner"], over.view()["places"]) == ("over", 2, [2, 0, 1])
    assert refused(over, PAUSE)[1] == "over"


def test_a_stored_match_opens_whole_with_its_recorded_winner():
    lines = (roll(0, 6), move(0, 0, 2), {"do": "wave"}, move(0, 0, 1))
    match = Match.replay(ludo_header(), lines, winner=1)
    assert (match.lines, match.winner, match.state.pawns[0]) == (lines, 1, (0, 0, 0, 1))
    assert [(one["line"], one["rule"]) for one in match.view()["refused"]] == [(1, "L3"), (2, "L0")]
    assert Match.replay(ludo_header(), OPENING, winner=1).winner is None


def test_a_recorded_refusal_keeps_the_indexes_of_later_lines():
    match = ludo().record(roll(1, 6))
    assert (match.refusal.rule, match.state, match.events) == ("L0", ludo().state, ())
    match = match.record(roll(0, 6))
    assert (match.refusal, match.last.index) == (None, 1)
