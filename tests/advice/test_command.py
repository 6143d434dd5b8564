import json

import pytest

from tests.advice.support import CAPTURE_OR_NOT, header, move, roll

BAKUGAN = {"game": "bakugan", "players": [{"name": "Ana"}, {"name": "Boris"}]}


@pytest.fixture
def advise(cli, tmp_path):
    def advise(*lines, flags=("--json",)):
        file = tmp_path / "match.jsonl"
        file.write_text("".join(json.dumps(line) + "\n" for line in lines))
        done = cli("advise", file, *flags)
        return done.code, done.out.splitlines(), done.err.removeprefix(f"{file}, ")

    return advise


def test_each_match_gets_its_move_and_chances(advise):
    code, out, err = advise(header(), *CAPTURE_OR_NOT, header("Ana", "Boris", "Clara"), roll(2))
    first, second = map(json.loads, out)
    assert (code, err, first["move"], second["move"]) == (0, "", [15, 18], None)
    assert second["chances"] == pytest.approx([1 / 3] * 3, abs=0.06)


def test_a_person_gets_a_sentence(advise):
    _, (out,), _ = advise(header(), *CAPTURE_OR_NOT, flags=())
    assert out.startswith("Ana should move the pawn on step 15 to step 18. Chances to win: Ana ")


def test_a_bakugan_match_is_named(advise):
    assert advise(BAKUGAN) == (2, [], "line 1: this is a Bakugan match, and advice is for ludo.\n")


def test_the_ludo_of_a_whole_log_is_advised_on(advise):
    code, out, err = advise(header(), BAKUGAN, BAKUGAN, header())
    assert (code, len(out), err) == (0, 2, "line 2: this is a Bakugan match, and advice is for ludo.\n")


def test_a_refused_line_is_named(advise):
    code, out, err = advise(header(), move(0, 1))
    assert (code, out, err.count("\n")) == (1, [], 1)
    assert err.startswith("line 2: ")
    assert "L0" in err
