"""A film that is chosen as the camera goes into a match that has begun only if somebody says so."""

from types import SimpleNamespace

import pytest

from companion.rules import Match
from companion.table.film import FilmGuard
from companion.table.news import News
from tests.random_matches import played
from tests.samples import LUDO, SIX


class Shown:
    """Stands in for the plug."""

    def __init__(self, match_id, *lines):
        self.table, self.guard = SimpleNamespace(), FilmGuard()
        self._listener = lambda _: None
        self.show(match_id, *lines)
        self.guard.watch(self)

    def subscribe(self, listener):
        self._listener = listener

    def show(self, match_id, *lines):
        self.table.news = News(played(Match.start({**LUDO, "id": match_id}), *lines))
        self._listener(self.table.news)
        return self

    @property
    def film(self):
        """The match that it plays into, whether its looks get through, and the link's health."""
        looks, health = [], []
        self.observe_state, self.report = looks.append, lambda _, code, *__: health.append(code)
        self.guard.observe("look")
        self.guard.report("ok", "watching", {})
        return self.guard.playing(), bool(looks), health[0]


HELD = None, False, "camera.link.film_held"


def test_it_plays_into_a_new_match_and_rests_while_that_is_paused():
    table = Shown("new").show("new", SIX)
    assert table.film == ("new", True, "watching")
    assert table.show("new", SIX, {"do": "pause"}).film == (None, True, "watching")


def test_it_waits_at_a_match_that_has_begun_until_it_is_allowed():
    table = Shown("old", SIX)
    assert table.film == HELD
    table.guard.allow("old")
    assert table.film == ("old", True, "watching")


def test_it_goes_on_where_it_was_after_a_glance_at_another_match():
    table = Shown("new").show("old", SIX)
    assert table.film == HELD
    assert table.show("new", SIX).film == ("new", True, "watching")


@pytest.mark.parametrize("start_over", [lambda table: table.guard.watch(table), lambda table: table.show("next")])
def test_it_does_not_start_over_into_its_own_match(start_over):
    table = Shown("own").show("own", SIX)
    start_over(table)
    assert table.show("own", SIX).film == HELD
