import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from companion.files import TooLarge, Unusable, limits
from companion.files.matchfile import RefusedLine, read_matches, rule_on, ruling, well_formed
from companion.files.schema import SCHEMA
from companion.files.tidy import tidy
from companion.rules import BAKUGAN_PRESETS, BOARDS, LUDO_PRESETS, Match
from tests.random_matches import bakugan_header, ludo_header, random_match
from tests.samples import BAKUGAN, ENTER, FOUL, LUDO, MATCHES, SIX, as_file

SAMPLE = [json.loads(line) for line in MATCHES.read_text(encoding="utf-8").splitlines()]
VALIDATOR = Draft202012Validator(SCHEMA)


def read(content):
    return [line for _, match in read_matches(content) for line in (match.header, *match.lines)]


def carelessly(value, key=None):
    """Upper case, stray spaces and numbers in quotes, everywhere but in the user's own words."""
    if isinstance(value, dict):
        return {(k if k in ("Venue", "Note") else f" {k.upper()} "): carelessly(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [carelessly(item) for item in value]
    if value is None or key in ("Venue", "Note"):
        return value
    return f" {value} " if key in ("name", "id") else f" {value} ".swapcase() if key != "started" else value


def test_a_carelessly_typed_file_gives_the_same_bytes():
    assert as_file(*read(as_file(*map(carelessly, SAMPLE)))) == MATCHES.read_bytes()


def test_a_field_of_another_verb_is_the_users_own():
    line = {**SIX, "name": 5, "line": "Hi There", "rule": "ab", "Winner": "TRUE"}
    assert read(as_file(LUDO, line))[1] == line


@pytest.mark.parametrize("t", [12, 12.0, 12.5])
def test_a_time_in_quotes_gives_the_same_bytes(t):
    assert as_file(*read(as_file(LUDO, {**SIX, "t": str(t)}))) == as_file(*read(as_file(LUDO, {**SIX, "t": t})))


def test_a_local_time_is_stored_in_utc():
    assert read(as_file({**LUDO, "started": "2026-12-20 23:00+05:30"}))[0]["started"] == "2026-12-20T17:30:00Z"


def test_a_match_with_no_id_gets_one_from_its_content_alone():
    def id_of(content):
        return read(content)[0]["id"]

    reordered = dict(reversed(SIX.items()))
    assert id_of(as_file(LUDO, SIX)) == id_of(as_file(carelessly(LUDO), reordered).decode().encode("utf-16"))
    assert id_of(as_file(LUDO, SIX)) != id_of(as_file(LUDO, SIX, ENTER))


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (b"\n\n", "The file is empty"),
        (json.dumps(LUDO, indent=2).encode(), "line 1: .* one whole JSON object on each line"),
        (as_file(SIX), "line 1: a match file starts with a header"),
        (as_file(LUDO) + b"\n[1]\n", "line 3: expected a JSON object"),
        (as_file(LUDO, SIX) + b'{"do": "mo', "line 3: this is not JSON"),
        (as_file(LUDO, {**SIX, "value": 7}), 'line 2: "value" must be'),
        (as_file(LUDO, {**SIX, "VALUE": 5}), 'line 2: "value" is given twice'),
        (as_file(LUDO, SIX, {**LUDO, "format": 2}), "line 3: .*format 2"),
        (as_file({**LUDO, "id": "a/b"}), 'line 1: "id" must be'),
        (as_file({**LUDO, "started": "01/02/2024"}), 'line 1: "started" must be'),
        (as_file({**LUDO, "players": [{"name": "x" * 65}, {"name": "y"}]}), "line 1: .*64 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("reader", [rule_on, read_matches])
def test_a_broken_file_names_the_line_and_the_cause(reader, content, sentence):
    with pytest.raises(Unusable, match=sentence):
        list(reader(content))


def test_a_refused_line_changes_nothing_and_reading_goes_on():
    rulings = [ruling(match, match.refusal) for match in rule_on(as_file(LUDO, ENTER, SIX, BAKUGAN))]
    assert [one["ok"] for one in rulings] == [True, False, True, True]
    assert rulings[1].items() >= {**rulings[0], "ok": False, "rule": "L0"}.items()
    assert "Ана" in rulings[1]["message"]


def test_a_match_with_a_refused_line_is_not_for_the_log():
    with pytest.raises(RefusedLine, match="line 2: refused by rule L0"):
        read(as_file(LUDO, ENTER))


@pytest.mark.parametrize(("limit", "value"), [("MATCH_LINES", 2), ("MATCH_SIZE", 60)])
def test_the_limits_count_each_match_by_itself(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert len(read(as_file(LUDO, FOUL, FOUL, BAKUGAN, FOUL, FOUL))) == 6
    with pytest.raises(TooLarge, match="line 4"):
        read(as_file(LUDO, FOUL, FOUL, FOUL))


# The schema and the rules are written apart, so these hold them together.


def test_the_schema_takes_all_that_play_writes():
    Draft202012Validator.check_schema(SCHEMA)
    headers = [ludo_header(4, preset) for preset in LUDO_PRESETS] + [bakugan_header(3, p) for p in BAKUGAN_PRESETS]
    headers.append({**ludo_header(), "board": "taught", "geometry": BOARDS["ring40"].geometry()})
    matches = [random_match(header, 1, mistakes=0.2, unnamed=0.5, most_lines=50) for header in headers]
    for line in [*SAMPLE, *(line for match in matches for line in (match.header, *match.lines))]:
        VALIDATOR.validate(line)


ACTIONS = [
    ("ludo", {"do": "move", "player": 0, "from": 0, "to": 1, "t": 1.5, "source": "tap", "joined": True}),
    ("ludo", {"do": "take_back", "player": 0}),
    ("ludo", {"do": "undo", "line": 0}),
    ("ludo", {"do": "result", "winner": 0}),
    ("ludo", {"do": "retire", "player": 0}),
    ("ludo", SIX),
    ("bakugan", {"do": "roll", "player": 0, "bakugan": 0, "slot": 1, "from": 2}),
    ("bakugan", {"do": "gate", "player": 0, "slot": 1}),
    ("bakugan", {"do": "shift", "player": 0, "slot": 1}),
    ("bakugan", {"do": "reveal", "bonus": {"haos": 1}, "winner": 0}),
]
ODD = [None, True, -1, 0, 3, 4, 6, 7, 11, 12, 999, 1000, 0.5, "", "x", [], {}, {"haos": "x"}]


@pytest.mark.parametrize(("game", "action"), ACTIONS, ids=[f"{game} {action['do']}" for game, action in ACTIONS])
def test_the_schema_and_the_rules_agree_on_each_field(game, action):
    match = Match.start(ludo_header(6, board="star48") if game == "ludo" else bakugan_header(4))
    for field in action:
        without = {name: value for name, value in action.items() if name != field}
        for line in (without, *({**action, field: value} for value in ODD)):
            readable = False
            with suppress(Unusable), well_formed():
                readable = match.apply(line) is not None
            assert VALIDATOR.is_valid(line) == readable, line


# Whatever a file holds, the reader gives matches or one sentence.

WORDS = st.sampled_from(sorted({key for line in SAMPLE for key in line} | set(MATCHES.read_text("utf-8").split('"'))))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text() | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=6,
)


def check_reads_or_refuses(content):
    with suppress(Unusable):
        for match in rule_on(content):
            ruling(match, match.refusal)
    try:
        exported = as_file(*read(content))
    except Unusable as error:
        sentence = str(error)
    else:
        assert b'"recorded"' in content or as_file(*read(exported)) == exported
        return
    assert "\n" not in sentence


@st.composite
def spoiled(draw, value):
    """The value with one part of it, at any depth, replaced or added."""
    if not value or not isinstance(value, dict | list) or draw(st.integers(0, 9)) == 0:
        return draw(JSON)
    if isinstance(value, dict):
        key = draw(st.sampled_from(list(value)) | WORDS)
        return {**value, key: draw(spoiled(value.get(key)))}
    index = draw(st.integers(0, len(value) - 1))
    return [*value[:index], draw(spoiled(value[index])), *value[index + 1 :]]


@given(st.integers(0, len(SAMPLE) - 1) | st.sampled_from([0, 10]), st.data())
def test_fuzzed_fields(index, choose):
    check_reads_or_refuses(as_file(*SAMPLE[:index], choose.draw(spoiled(SAMPLE[index])), *SAMPLE[index + 1 :]))


@given(st.integers(0, MATCHES.stat().st_size), st.integers(0, 40), st.binary(max_size=8))
def test_fuzzed_bytes(start, cut, inserted):
    content = MATCHES.read_bytes()
    check_reads_or_refuses(content[:start] + inserted + content[start + cut :])


@given(st.dictionaries(WORDS, JSON))
def test_tidying_twice_is_tidying_once(line):
    with suppress(Unusable):
        assert as_file(tidy(tidy(line))) == as_file(tidy(line))
