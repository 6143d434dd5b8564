import pytest

from companion.advice.review import LONGEST, Reviewer
from companion.history import luck
from companion.history.replay import frames
from companion.rules import Match
from tests.advice.support import CAPTURE_OR_NOT, header, match_of, move, place, played_out, roll

SHORT = {"pawns": 2}


@pytest.mark.parametrize(
    "table",
    [header(switches=SHORT), header("Ana", "Boris", "Clara", rules="indian", switches={**SHORT, "play_on": True})],
)
def test_dice_and_decisions_account_for_the_whole_result(table):
    match = played_out(table)
    players = Reviewer(match).performances()
    for turn, one in enumerate(players):
        assert (one.result, one.other) == (turn == match.winner, 0)
        assert one.start + one.dice + one.decisions == pytest.approx(one.result)
        assert match.lines[one.luckiest.line] == roll(one.luckiest.value, turn)
    assert sum(one.decisions for one in players) == pytest.approx(0, abs=1e-4)


def test_a_missed_capture_is_the_worst_choice_and_a_gift_to_the_other():
    ana, boris = Reviewer(match_of(header(), *CAPTURE_OR_NOT, move(3, 6))).performances()
    assert (ana.worst[1:], ana.best, ana.choices, ana.chose_well) == ((2, (3, 6), (15, 18)), None, 1, 0)
    assert (ana.decisions, boris.decisions) == pytest.approx((-ana.worst.margin, ana.worst.margin), abs=1e-4)
    assert ana.worst.margin > 0.05


def test_a_move_that_was_taken_back_is_in_the_chart_but_not_held_against_its_player():
    match = match_of(header(), *CAPTURE_OR_NOT, move(3, 6), {"do": "take_back", "player": 0}, move(15, 18))
    reviewer = Reviewer(match)
    (ana, _), course = reviewer.performances(), [chances[0] for chances in reviewer.course()]
    assert (ana.worst, ana.best[1:], ana.decisions) == (None, (4, (15, 18), (3, 6)), 0)
    assert len(course) == len(list(frames(match)))
    assert course[3] < course[2] == course[4] == course[5]


def test_a_match_that_is_stopped_is_not_won_by_luck():
    ana, _ = Reviewer(match_of(header(), place([0, 0, 0, 9], [0, 0, 0, 5]), {"do": "finish"})).performances()
    assert (ana.dice, ana.decisions, ana.start + ana.other) == pytest.approx((0, 0, 1))


def test_only_ludo_of_a_likely_length_is_reviewed():
    assert luck.review(Match.replay(header(), [{"do": "foul", "player": 0}] * (LONGEST + 1))) is None
    assert luck.review(Match.start({**header(), "game": "bakugan"})) is None


def stored(log, day, *players, **more):
    match = played_out(header(*players, id=f"m{day}", started=f"2026-01-0{day}T10:00:00Z", switches=SHORT, **more), day)
    log.put(match)
    return match


def test_statistics_follow_each_person_through_matches_without_hints(log):
    first = stored(log, 1, "Ana", "Boris")
    stored(log, 2, ("Robo", "easy"), "Ana")
    stored(log, 3, "Ana", "Boris", hints=True)
    log.put(match_of(header(id="typed"), {"do": "result", "winner": 0}))
    log.put(match_of(header(id="unfinished"), roll(6)))
    found = luck.over_time(log)
    runs = {player["name"]: player["matches"] for player in found["players"]}
    assert {name: [one["id"] for one in run] for name, run in runs.items()} == {"Ana": ["m1", "m2"], "Boris": ["m1"]}
    assert runs["Boris"][0]["dice"] == pytest.approx(Reviewer(first).performances()[1].dice, abs=1e-4)
    assert [player["name"] for player in luck.over_time(log, "2026-01-02")["players"]] == ["Ana"]


def test_a_review_is_kept_until_its_match_changes(log, monkeypatch):
    match = stored(log, 1, "Ana", "Boris")
    reviewed = luck.over_time(log)
    monkeypatch.setattr(luck, "PATIENCE", -1)
    assert luck.over_time(log) == reviewed
    log.put(match.record({"do": "result", "winner": 1 - match.winner}))
    assert luck.over_time(log) == {"players": [], "waiting": 1}
