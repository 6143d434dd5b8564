"""Camera and mat together."""

from companion.observations.feedback import TrueCount
from tests.bakugan_camera.table import ANA, BO, Table


def opened():
    """The card that the camera logs on slot 0 lies on the mat's slot 3."""
    return Table(mat=True).lays(ANA, 0).feels("+", 3).rolls(ANA, "pyrus", 0)


def test_a_roll_that_both_report_is_logged_once_whichever_is_first():
    table = opened().lays(BO, 1).rolls(BO, "ventus", 1, pause=0.5).feels("+", 5).wait(5)
    assert (table.story, table.call) == (["gate 0 0", "roll 0 0 0", "gate 1 1", "roll 1 1 1"], None)


def test_the_mat_says_which_card_a_ball_is_on():
    table = opened().lays(BO, 1).feels("+", 3).rolls(BO, "ventus", {1: 0.55, 0: 0.45})
    assert (table.story[-1], table.call) == ("roll 1 1 0", None)


def test_the_mats_silence_makes_a_miss_of_a_doubtful_stand():
    table = opened().rolls(BO, "ventus", {0: 0.5})
    assert (table.story[-1], table.call) == ("roll 1 1 -", None)


def test_a_landing_under_a_hand_is_logged_and_not_again_when_the_hand_leaves():
    table = opened().lays(BO, 1).feels("+", 4).wait(4)
    assert table.story[-1] == "roll 1 - 1"
    assert (len(table.sees("placed", BO, 1, "ventus").story), table.call) == (4, None)


def test_the_mats_button_and_a_seen_miss_are_one_miss():
    table = opened().rolls(BO, "ventus", pause=1.5).feels("m").wait(5)
    assert table.story[2:] == ["roll 1 1 -"]
    assert table.feels("m").wait(5).story[3:] == ["roll 0 - -"]


def test_the_mat_carries_on_with_the_cameras_numbering():
    table = opened().lays(BO, 1)
    table.has_camera = False
    table.feels("+", 2).wait(4).feels("x").wait(3).feels("+", 3).wait(1)
    assert table.story[3:] == ["roll 1 - 1", "roll 0 - -", "roll 1 - 0"]
    assert table.match.bakugan.phase == "battle"


def test_the_camera_leads_again_from_the_next_card():
    table = opened()
    table.has_camera = False
    table.wait(4).feels("x").wait(2)
    table.has_camera, table.resumed = True, table.t
    table.wait(4).lays(ANA, 1).feels("+", 1).rolls(ANA, "haos", 1)
    assert table.story[2:] == ["roll 1 - -", "gate 0 1", "roll 0 2 1"]


def test_the_camera_carries_on_without_the_mat():
    table = opened()
    table.has_mat = False
    assert table.wait(4).rolls(BO, "ventus", {0: 0.5}).called == ("question", "mat.which_card")
    assert table.presses("Card A").story[-1] == "roll 1 1 0"


def test_a_camera_that_looks_elsewhere_leaves_the_match_to_the_mat():
    assert Table(mat=True).feels("+", 3).wait(3).feels("x").wait(3).story == ["gate - 3", "roll 0 - 3", "roll 1 - -"]


def test_the_camera_corrects_the_mats_count():
    table = opened().feels("-", 3).wait(5)
    assert table.refereeing.decision.feedback == (TrueCount(table.t + 100, 3, 1),)


def test_a_mat_that_comes_back_does_not_take_its_own_silence_for_the_cameras():
    table = opened()
    table.has_mat = False
    table.wait(10).has_mat = True
    assert table.wait(1).rolls(BO, "ventus").story[-1] == "roll 1 1 -"
