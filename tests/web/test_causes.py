"""A cause of bad input can be said in every language."""

import ast
import re

import pytest

from companion.files import limits
from companion.languages import say
from tests.samples import LUDO, SIX, as_file
from tests.support import ROOT

REACH_A_PAGE = ("boards", "club", "files", "history", "log", "web", "table/room.py", "table/taps.py")
ONLY_IN_A_TERMINAL = ("server.py", "lan.py", "shelf.py")
ERRORS = {"Unusable", "TooLarge", "TooNew", "Unknown", "Taken", "NotSaved", "Overtaken", "RefusedLine"}


def in_bulgarian(saying):
    """As the page does it."""
    params = saying["params"]
    cause = {"cause": in_bulgarian(params["because"])} if "cause" in params else {}
    return say(saying["code"], params | cause, "bg")


@pytest.mark.parametrize(
    ("path", "content", "english", "bulgarian"),
    [
        (
            "collection/import",
            b"name,attribute,g\nA,haos,x",
            'line 2: "g" must be a whole',
            'Ред 2: "g" трябва да е цяло',
        ),
        ("collection/import", b"name,attribute,g\nA,haos", "line 2: a Bakugan needs", "Ред 2: Бакуганът"),
        ("import", b"\xff\xd8\xff\xe0", "line 1: this is not UTF-8", "Ред 1: Това не е текст"),
        ("import", as_file(LUDO, {**SIX, "player": 1}), "line 2: refused by rule L0", "Ред 2: Отказано по правило L0"),
        ("matches", b"{", "This is not JSON", "Това не е JSON"),
        ("matches", b'{"game": "chess"}', '"game" must be one of', '"game" не може да бъде "chess"'),
        ("roster", b"{}", '"name" is missing', 'Липсва "name"'),
        ("boards/teach?marks={}", bytes(limits.UPLOAD + 1), "The request is larger", "Заявката е по-голяма"),
        ("nowhere", b"", "That is not here. Not Found", "На този адрес"),
    ],
    ids=range(9),
)
def test_an_error_has_its_cause_in_english_and_as_a_code(host, path, content, english, bulgarian):
    error = host.post(f"/api/{path}", content=content).json()
    assert error["message"].startswith(english)
    assert error["params"]["cause"] in error["message"]
    assert re.search(bulgarian, in_bulgarian(error))


def test_no_cause_that_reaches_a_page_is_only_english():
    places = [ROOT / "companion" / place for place in REACH_A_PAGE]
    plain = [
        (file.name, ast.unparse(node.args[0]))
        for place in places
        for file in (place.rglob("*.py") if place.is_dir() else [place])
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ERRORS
        if isinstance(node.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert [(file, text) for file, text in plain if file not in ONLY_IN_A_TERMINAL] == []
