"""What a live table records replays to the same lines, in bounded space, and never at the cost of a match."""

import io
import json
import random
import zipfile
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.observations.mat import Change, MatEvent, MatReport
from companion.referee.bakugan import BakuganReferee
from companion.referee.calls import Call, Choice, Decision
from companion.table import bakugan, live_referee, mat, recorder
from companion.table.recorder import recording_of
from companion.table.recording import Opening
from companion.table.refereeing import Observed, RefereeKind
from companion.table.replaying import Replay
from companion.table.report import report
from companion.table.table import Table
from tests.ludo_referee.table import story_of
from tests.mat.ringside import Ringside, story
from tests.mat.test_referee_properties import muddle
from tests.samples import LUDO, SAMPLES
from tests.support import ROOT, until

HEADER = {"game": "bakugan", "id": "m", "players": [{"name": "Ана"}, {"name": "Bo"}]}


@pytest.fixture
def table(data):
    with closing(Table(data, [bakugan.REFEREE])) as table:
        table.start(HEADER)
        yield table


@pytest.fixture
def replayed(cli, tmp_path):
    """Runs `companion replay` on these bytes."""

    def run(content, *flags):
        (tmp_path / "recording.jsonl").write_bytes(content)
        return cli("replay", tmp_path / "recording.jsonl", *(flags or ["--json"]))

    return run


def recording(table):
    return b"".join(recording_of(table.folder, table.match(table.news.id)))


def match_file(table):
    match = table.match(table.news.id)
    return [match.header, *match.lines]


def kinds(content):
    return [json.loads(line).get("is") for line in content.splitlines()[1:]]


def land(table, *slots):
    """From an empty mat, one ball on each."""
    for count in range(len(slots) + 1):
        balls = tuple(slots[:count].count(slot) for slot in range(6))
        table.observe(MatReport(count, balls, tuple(MatEvent(Change.CAME, slot) for slot in slots[:count][-1:])))


def idle(table, reports):
    for _ in range(reports):
        table.observe(MatReport(random.random(), (0,) * 6))
    table.match(table.news.id)


def test_the_bakugan_demo_replays_from_its_report(table, replayed):
    table.start(mat.DEMO.header)
    table.links.switch({"mat": ("demo", lambda _, plug: mat.simulated_link(plug, speed=1000))})
    until(lambda: table.news.match.winner is not None)
    with zipfile.ZipFile(io.BytesIO(report(table, None, with_pictures=False))) as packed:
        content = packed.read("recording.jsonl")
    done = replayed(content)
    assert (done.json, done.err) == (match_file(table), "")
    assert {"mat", "line", "follow", "answer"} <= set(kinds(content))
    assert not any(json.loads(line).get("line", {}).get("source") == "mat" for line in content.splitlines())
    assert "Ana wins" in replayed(content, "--").out


class LiveRingside(Ringside):
    """The same mat and players, at a real table that is now and then restarted."""

    def __init__(self, data):
        self._data, self.table = data, Table(data, [bakugan.REFEREE])
        self.table.start(HEADER)
        super().__init__()

    def restart_table(self):
        self.table.close()
        self.table = Table(self._data, [bakugan.REFEREE])
        self._look()

    def hear(self, state):
        if seen := self.adapter.report(state):
            self.table.observe(seen)
        self._look()

    def tap(self, do, **fields):
        self.table.act("m", {"do": do, **fields, "source": "tap"})
        self._look()

    def press(self, index):
        self.table.answer(self.table.news.call_id, index)
        self._look()

    def _look(self):
        self.match = self.table.match("m")
        self.call, self.corrections = self.table.news.call, self.table.news.feedback
        self._obey()


@pytest.mark.parametrize("seed", range(6))
def test_a_muddled_match_with_restarts_replays_to_the_same_lines(seed, data, replayed, caplog):
    rng, players = random.Random(seed), LiveRingside(data)
    for turn in range(90):
        muddle(players, rng)
        if turn % 40 == 39:
            players.restart_table()
    with closing(players.table) as table:
        content = recording(table)
        assert (replayed(content).json, caplog.messages) == (match_file(table), [])
    assert kinds(content).count("line") < players.match.length


def test_a_match_with_no_sensor_leaves_no_file_and_still_has_a_recording(table, replayed):
    table.act("m", {"do": "gate", "player": 0, "slot": 2})
    assert replayed(recording(table)).json == match_file(table)
    assert not (table.folder / recorder.FOLDER).exists()


@pytest.mark.parametrize("left", [0, 0.5, 0.9])
def test_what_a_kill_cut_off_is_taken_from_the_log(table, replayed, left):
    land(table, 1, 2, 3, 4)
    whole = match_file(table)
    [file] = table.folder.rglob("*.gz")
    file.write_bytes(file.read_bytes()[: int(left * file.stat().st_size)])
    assert (replayed(recording(table)).json, len(whole)) == (whole, 9)


def test_space_is_bounded_for_one_match_and_for_all(table, replayed, monkeypatch):
    for name, limit in {"FILE_SIZE": 500, "MATCH_SIZE": 2000, "MATCHES": 3}.items():
        monkeypatch.setattr(recorder, name, limit)
    for number in range(5):
        table.start({**HEADER, "id": f"m{number}"})
        table.act(f"m{number}", {"do": "gate", "player": 0, "slot": 2})
        idle(table, 200)
    land(table, 2)
    assert replayed(recording(table)).json == match_file(table)
    assert kinds(recording(table))[-3:] == ["mat", "mat", "end"]
    folders = list((table.folder / recorder.FOLDER).iterdir())
    assert len(folders) == 3
    assert all(1000 < sum(file.stat().st_size for file in folder.iterdir()) < 2200 for folder in folders)


def test_a_mat_that_lies_idle_after_the_match_is_not_recorded(table, monkeypatch):
    land(table, 2)
    table.act("m", {"do": "abandon"})
    before = recording(table)
    monkeypatch.setattr(live_referee, "STAYS_ON", -1)
    idle(table, 5)
    assert recording(table) == before


@pytest.mark.parametrize("fault", ["a file in the way", "a full disk"])
def test_a_recording_that_cannot_be_written_costs_no_line(table, replayed, monkeypatch, caplog, fault):
    if fault == "a full disk":
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    else:
        (table.folder / recorder.FOLDER).touch()
    land(table, 1, 2)
    assert (story(table.match("m")), table.news.trouble) == ("A1 B2", None)
    assert ["not being recorded" in message for message in caplog.messages] == [True]
    assert replayed(recording(table)).json == match_file(table)


def test_a_referees_failure_is_recorded_and_replayed(table, replayed, monkeypatch, caplog):
    observe = BakuganReferee.observe
    monkeypatch.setattr(BakuganReferee, "observe", lambda *given: 1 / (given[-1].t - 2) and observe(*given))
    land(table, 1, 2, 3, 4)
    assert replayed(recording(table)).json == match_file(table)
    assert "line 5: the referee failed (ZeroDivisionError" in caplog.messages[-1]


def test_a_tap_that_no_longer_fits_is_told_of(table, replayed, caplog):
    land(table, 1)
    table.act("m", {"do": "roll", "player": 1, "slot": None})
    assert replayed(recording(table).replace(b'["+",1,null]', b"")).code == 0
    assert caplog.messages == ["The referee now rules otherwise: 1 of the taps and answers no longer fit."]


def test_a_recording_that_is_cut_anywhere_gets_one_sentence(table, replayed):
    land(table, 1)
    content = recording(table)
    ends = [place for place, byte in enumerate(content[:-1]) if byte in b"\n\\"]
    for length in (20, *ends, *(end + 1 for end in ends), len(content) - 2):
        done = replayed(content[:length])
        assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
        assert "the recording is cut short" in done.err, length


def test_the_manuals_example_replays(replayed):
    example = (ROOT / "docs" / "recording.md").read_text(encoding="utf-8").split("```json\n")[1].split("```")[0]
    assert [line["do"] for line in replayed(example.encode()).json[1:]] == ["gate", "roll", "roll"]


def test_a_recording_of_format_1_replays(replayed):
    lines = replayed((SAMPLES / "recording-1.jsonl").read_bytes()).json[1:]
    assert story_of(lines, ["red", "yellow"]) == "red 5, yellow 5, red 6, red 0>1, red 4, red 1>5, yellow 1"


class Doubter:
    """Sees one roll, and asks about the next."""

    def observe(self, match, seen):
        call = Call("question", "camera.call.which_roll", choices=(Choice("first"), Choice("second")))
        return Decision([{"do": "roll", "player": 0, "value": 2, "source": "inferred"}], call)

    def answer(self, match, choice):
        return Decision([{"do": "roll", "player": 1 - n, "value": 3 + choice, "source": "camera"} for n in (0, 1)])


def test_with_nobody_to_ask_a_question_gets_its_first_choice_and_all_that_follows_is_unsure():
    replay = Replay(Opening(LUDO, unattended=True), [RefereeKind("ludo", {"look": str}, lambda _: Doubter())])
    replay.take(Observed(7.5, "look"))
    assert replay.match.lines == (
        {"do": "roll", "player": 0, "value": 2, "source": "inferred", "t": 7.5},
        {"do": "roll", "player": 1, "value": 3, "source": "camera", "t": 7.5, "unsure": True},
        {"do": "roll", "player": 0, "value": 3, "source": "camera", "t": 7.5, "unsure": True},
    )


def test_a_question_that_may_settle_itself_is_answered_only_at_the_end(monkeypatch):
    observe = Doubter.observe
    monkeypatch.setattr(Doubter, "observe", lambda *given: replace(observe(*given), may_settle_itself=True))
    replay = Replay(Opening(LUDO, unattended=True), [RefereeKind("ludo", {"look": str}, lambda _: Doubter())])
    replay.take(Observed(7.5, "look"))
    assert replay.match.length == 1
    replay.take_likeliest_answers()
    assert replay.match.length == 3


OPENING = b'{"recording": 1, "header": %s}\n' % json.dumps(HEADER).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (json.dumps(HEADER).encode(), "this is not a recording"),
        (b"PK\3\4\x14\0\0\0\x08\0\xff\xfe", "this is not a recording"),
        (b"t,slot\n1,2\n", "this is not a recording"),
        (b'{"recording": 2}', "has format 2"),
        (b'{"recording": 1}', '"header" is missing'),
        (b'{"recording": 1, "header": {"game": "chess"}}', "line 1"),
        (OPENING + b'{"is": ["sonar"]}\n{"is": "end"}', 'line 2: "is" must name a kind of entry'),
        (OPENING + b'{"is": "mat", "t": 1, "seen": {"t": 1}}\n{"is": "end"}', 'line 2: "balls" is missing'),
        (OPENING + b'{"is": "line", "line": {"do": "dance"}}\n{"is": "end"}', "line 2"),
        (OPENING + b'{"is": "end"}\n' + OPENING, "line 3: the recording goes on after its end"),
    ],
)
def test_a_foreign_or_damaged_file_gets_one_sentence(replayed, content, cause):
    done = replayed(content)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
