import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.files import Unusable
from companion.log import Log, NotSaved
from companion.referee.calls import Call, Choice, Decision
from companion.table import links, live_referee, scorekeeper
from companion.table.refereeing import RefereeKind
from companion.table.table import Table
from tests.random_matches import played
from tests.samples import BAKUGAN, ENTER, FOUL, LUDO, SIX
from tests.support import until

QUESTION = Call("question", "which", choices=(Choice("yes"), Choice("no")))


class Parrot:
    """A referee whose observations are the lines to log, a call to make, or an error to raise."""

    def __init__(self, match):
        self.call = None

    def observe(self, match, seen):
        if isinstance(seen, Exception):
            raise seen
        self.call = seen if isinstance(seen, Call) else None
        return Decision(seen if isinstance(seen, list) else [], self.call)

    def answer(self, match, choice):
        return Decision([FOUL], self.call)

    def follow(self, match):
        return Decision([ENTER] if match.last.line.get("then") == "enter" else [], self.call)


@pytest.fixture
def table(data):
    with closing(
        Table(data, [RefereeKind("ludo", {"lines": list, "call": Call, "error": Exception}, Parrot)])
    ) as table:
        table.start({**LUDO, "id": "m"})
        yield table


def verbs(table, match_id="m"):
    return [line["do"] for line in table.match(match_id).lines]


def observed(table, seen):
    table.observe(seen)
    table.with_log(lambda log: None)
    return table.news


def test_an_action_is_in_the_log_before_anyone_hears_of_it(table, data):
    stored = []
    with Log(data) as log:
        table.subscribe(lambda news: stored.append((news.match.length, log.match("m").length)))
        table.act("m", SIX)
    assert stored == [(0, 0), (1, 1)]


def test_a_restart_resumes_the_match_last_acted_on_and_adds_no_line(table, data):
    table.start({**BAKUGAN, "id": "later"})
    table.act("m", SIX)
    table.close()
    with closing(Table(data)) as again:
        assert (again.news.id, again.news.match.lines) == ("m", (SIX,))


def test_a_match_that_can_no_longer_be_read_does_not_keep_the_table_shut(table, data):
    table.with_log(lambda log: log.db.run("UPDATE matches SET header = replace(header, 'cross40', 'gone')"))
    with closing(Table(data)) as again:
        assert again.news.match is None
        assert "gone" in again.with_log(lambda log: "".join(log.export("m")))


@pytest.mark.parametrize("once", [{"after": 0}, {"key": "k"}])
def test_many_phones_tapping_at_once_act_once(table, once):
    with ThreadPoolExecutor(8) as phones:
        verdicts = list(phones.map(lambda _: table.act("m", FOUL, **once), range(8)))
    assert verbs(table) == ["foul"]
    assert sum(verdict.refusal is None for verdict in verdicts) == (8 if "key" in once else 1)


def test_a_repeated_key_gets_its_first_answer_even_after_a_restart(table, data):
    first = table.act("m", SIX, after=0, key="k").match.ruling()
    table.act("m", ENTER)
    table.close()
    with closing(Table(data)) as again:
        assert again.act("m", SIX, after=0, key="k").match.ruling() == first
        assert verbs(again) == ["roll", "move"]


def test_a_sender_that_counts_the_header_is_protected_too(table):
    assert [table.act("m", FOUL, after=after).refusal is None for after in (1, 1, 2, 9)] == [True, False, True, False]
    assert table.act("m", FOUL, after=table.news.after).refusal is None


def test_only_a_line_with_a_source_is_stamped_with_the_time(table):
    table.act("m", SIX)
    table.act("m", {**ENTER, "source": "tap"})
    table.act("m", {**FOUL, "source": "tap", "t": 900})
    plain, tapped, timed = table.match("m").lines
    assert (plain, timed["t"]) == (SIX, 900)
    assert 0 <= tapped["t"] < 600


def test_one_undo_takes_back_all_that_a_referee_saw_at_once(table):
    news = observed(table, [SIX, ENTER])
    assert [event["code"] for event in news.shown["events"]] == ["ludo.rolled", "ludo.opened", "ludo.entered"]
    assert table.act("m", {"do": "undo"}).match.history == ()


def test_the_referee_follows_a_tap_and_listeners_hear_every_line(table):
    heard = []
    observed(table, [])
    table.subscribe(lambda news: heard.extend(line["do"] for line, _ in news.added))
    assert table.act("m", {**SIX, "then": "enter"}).match.length == 1
    table.act("m", FOUL)
    assert heard == ["roll", "move", "foul"]


def test_feedback_reaches_the_links_without_waking_the_listeners(table, monkeypatch):
    heard = []
    table.subscribe(heard.append)
    observed(table, [])
    heard.clear()
    monkeypatch.setattr(Parrot, "observe", lambda *_: Decision(feedback=("a position",)))
    assert (observed(table, []).feedback, heard) == (("a position",), [])


def test_a_question_is_answered_once_even_if_it_is_asked_again(table):
    asked = observed(table, QUESTION).call_id
    assert observed(table, QUESTION).call_id == asked
    with pytest.raises(Unusable, match="no choice 2"):
        table.answer(asked, 2)
    assert [table.answer(asked, 0), table.answer(asked, 1)] == [True, False]
    assert verbs(table) == ["foul"]
    assert table.news.call == QUESTION


def test_a_referee_stays_with_its_match_and_its_game(table):
    observed(table, QUESTION)
    table.start({**BAKUGAN, "id": "other"})
    assert observed(table, [FOUL]).call is None
    assert verbs(table) == verbs(table, "other") == []


@pytest.mark.parametrize("failure", [ZeroDivisionError(), [SIX, SIX], [{"do": "dance"}]])
def test_a_failing_referee_writes_nothing_and_is_replaced(table, failure):
    assert observed(table, failure).trouble.code == "table.referee_failed"
    assert verbs(table) == []
    assert observed(table, [SIX]).trouble is None
    assert verbs(table) == ["roll"]


def test_a_failing_listener_stops_nobody(table):
    heard = []
    table.subscribe(lambda news: table.act("m", FOUL))  # would wait for itself
    table.subscribe(heard.append)
    table.act("m", SIX)
    assert heard[-1].match.lines == (SIX,)


def test_what_cannot_be_saved_is_not_played_and_the_table_says_so(table):
    table.with_log(lambda log: log.db.run("PRAGMA query_only = ON"))
    with pytest.raises(NotSaved):
        table.act("m", SIX)
    news = observed(table, [SIX])
    assert (news.match.length, news.trouble.code) == (0, "table.not_saved")
    table.with_log(lambda log: log.db.run("PRAGMA query_only = OFF"))
    assert observed(table, [SIX]).trouble is None


def test_the_table_shows_what_another_process_wrote(table, data):
    with Log(data) as other:
        other.append([SIX], played(other.match("m"), SIX))
    until(lambda: table.news.match.length == 1)
    assert table.act("m", ENTER).refusal is None


def test_a_write_elsewhere_leaves_the_standing_question(table, data):
    asked = observed(table, QUESTION).call_id
    with Log(data) as other:
        other.pieces.add([{"name": "Ember"}])
    assert table.answer(asked, 0)


def test_a_fouls_pictures_are_in_the_news_of_its_match_until_there_are_too_many(table, monkeypatch):
    monkeypatch.setattr(live_referee, "FOULS_WITH_PICTURES", 2)
    for t in (1, 3, 5):
        observed(table, Call("foul", "miscounted", choices=(Choice("yes"),), evidence=(t, t + 1)))
        table.answer(table.news.call_id, 0)
    table.act("m", FOUL)
    table.start({**LUDO, "id": "other"})
    assert table.news.shown["evidence"] == {}
    table.show("m")
    assert table.news.shown["evidence"] == {"1": (3, 4), "2": (5, 6)}


class Slow:
    """A referee that thinks about its first observation until it is let go, and notes all that it is given."""

    def __init__(self):
        self.given, self.go = [], threading.Event()

    def observe(self, match, seen):
        self.given.append(seen)
        self.go.wait()
        return Decision()

    def follow(self, match):
        self.given.append("tap")
        return Decision()


@pytest.fixture
def busy(data):
    """A table whose referee is busy, that referee, and a way to tap that returns once the tap is in the queue."""
    slow = Slow()
    with (
        closing(Table(data, [RefereeKind("ludo", {"look": float, "event": int}, lambda _: slow)])) as table,
        ThreadPoolExecutor() as phones,
    ):

        def tap():
            waiting, tapped = len(table._jobs._in_order), phones.submit(table.act, "m", FOUL)
            until(lambda: len(table._jobs._in_order) > waiting)
            return tapped

        table.start({**LUDO, "id": "m"})
        table.observe_state(0.0)
        until(lambda: slow.given)
        yield table, slow, tap
        slow.go.set()


def test_a_tap_goes_before_looks_of_which_only_the_newest_is_seen_and_no_event_is_skipped(busy):
    table, slow, tap = busy
    for number in (1, 2):
        table.observe_state(number / 10)
        table.observe(number)
    tap()
    table.observe(3)
    slow.go.set()
    until(lambda: 0.2 in slow.given)
    assert slow.given == [0.0, 1, 2, "tap", 3, 0.2]


def test_a_table_closes_though_its_referee_hangs_and_says_what_was_not_saved(busy, monkeypatch):
    monkeypatch.setattr(scorekeeper, "LAST_JOBS", 0.01)
    table, _, tap = busy
    tapped = tap()
    table.close()
    assert isinstance(tapped.exception(60), NotSaved)


class Probe:
    """A link that fails as often as its address says, and then reports a six."""

    def __init__(self):
        self.made, self.stopped = [], threading.Event()

    def make(self, address, plug):
        self.made.append(address)
        self.plug = plug
        if len(self.made) <= int(address):
            raise OSError("cannot reach mqtt://table:secret@broker")
        return self

    def run(self, stop):
        self.plug.report("ok", "fine")
        self.plug.observe([SIX])
        stop.wait()
        self.plug.observe([FOUL])
        self.stopped.set()


def test_a_failing_link_shows_as_trouble_and_is_made_again(table, monkeypatch):
    monkeypatch.setattr(links, "FIRST_PAUSE", 0.01)
    probe, causes = Probe(), []
    table.subscribe(lambda news: causes.extend(health.params.get("cause") for health in news.links.values()))
    table.links.switch({"probe": ("3", probe.make)})
    until(lambda: verbs(table) == ["roll"])
    assert "cannot reach mqtt://table:***@broker" in causes
    assert (table.news.links["probe"].state, table.links.get("probe")) == ("ok", probe)


def test_a_link_runs_until_its_address_changes_and_is_then_not_heard(table):
    probe = Probe()
    for _ in range(2):
        table.links.switch({"probe": ("0", probe.make)})
    until(lambda: verbs(table) == ["roll"])
    table.links.switch({})
    until(probe.stopped.is_set)
    assert (verbs(table), probe.made, table.news.links) == (["roll"], ["0"], {})
