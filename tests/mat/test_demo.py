from itertools import count

import pytest

from companion.table import bakugan, mat
from companion.table.table import Table
from tests.mat.ringside import ANA, story
from tests.support import until


@pytest.fixture
def table(data):
    table = Table(data, [bakugan.REFEREE])
    table.start(mat.DEMO.header)
    yield table
    table.close()


def start(table):
    table.links.switch({"mat": ("demo", lambda address, plug: mat.simulated_link(plug, speed=1000))})


def test_it_plays_to_a_winner_unattended(table):
    questions = []
    table.subscribe(lambda news: news.call and news.call.kind != "note" and questions.append(news.call.code))
    start(table)
    until(lambda: table.news.match.winner is not None)
    assert story(table.news.match) == "A3 B- A2 B3 !B B- A4 B2 !A B5 B5 B>4 !A A- A5 !B B3 A3 !A"
    assert table.news.match.winner == ANA
    assert {"mat.knocked_off", "mat.both_own"} <= set(questions)


def test_its_players_step_aside_for_a_viewer_who_plays_on(table):
    for line in ({"do": "gate", "player": 0, "slot": 0}, {"do": "roll", "player": 0, "slot": None}):
        table.act(mat.DEMO.header["id"], line)
    start(table)
    until(lambda: (health := table.news.links.get("mat")) and health.code == "mat.demo_taken_over")
    assert story(table.news.match) == "A-"


@pytest.mark.parametrize("offset", [1, 2])
@pytest.mark.parametrize("question", range(2))
def test_after_any_answer_it_plays_to_a_winner_or_says_that_it_has_stopped(question, offset, table, monkeypatch):
    answer, asked = table.answer, count()

    def answer_otherwise(call_id, choice):
        other = (choice + offset) % len(table.news.call.choices)
        return answer(call_id, other if next(asked) == question else choice)

    def has_stopped():
        health = table.news.links.get("mat")
        return health and (health.state, health.code) == ("waiting", "mat.demo_taken_over")

    monkeypatch.setattr(table, "answer", answer_otherwise)
    start(table)
    until(lambda: table.news.match.winner is not None or has_stopped())
    assert next(asked) > question
