"""`companion mat replay`, and traces and configs as people save them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.files import Unusable
from companion.simulator import SimulatedMat
from companion.workshop import traces
from companion.workshop.configs import config_from, read_config, settings_of
from firmware.config import standard

PLAIN = "t,0.0,0.1,0.2,0.3,0.4,0.5\n0.04,1.5,-2.0,,4,5,\n0.08,1,2,3,4,5,6\n"
IN_A_ROW = {"slots": [[0, 0], [66, 0], [132, 0], [198, 0]], "depth": 19}
SCANS = [(0.04, [15, -20, None, 40, 50, None]), (0.08, [10, 20, 30, 40, 50, 60])]


def read(folder, content):
    path = folder / "слід 1.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    config, scans = traces.read_trace(path)
    return config, list(scans)


@pytest.mark.parametrize(
    "config", [standard(), standard(6, "six-sensor"), config_from(settings_of(standard(4)) | IN_A_ROW)]
)
def test_replay_finds_what_happened(cli, tmp_path, config):
    mat = SimulatedMat(config, seed=2)
    ball = mat.ball()
    scans = mat.wait(2.5) + mat.land(3, ball, (5, 5))
    landed = mat.ms / 1000
    scans += mat.wait(2) + mat.cross(0) + mat.wait(2) + mat.lift(ball) + mat.wait(2)
    path = tmp_path / "trace.csv"
    path.write_text(traces.header(config) + "".join(traces.row(ms / 1000, readings) for ms, readings in scans))
    events = cli("mat", "replay", path, "--json").json
    assert events[0]["t"] == pytest.approx(landed, abs=0.5)
    assert [{name: value for name, value in event.items() if name != "t"} for event in events] == [
        {"slot": 3, "balls": 1},
        {"crossed": True},
        {"slot": 3, "balls": 0},
    ]
    assert "slot 3: 1 ball\n" in cli("mat", "replay", path).out


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n\r\n").rstrip().encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", " , ").replace("t", "Time (s)"),
        "Friday, on the bench\n,,,,,,\n" + PLAIN + ",,,,,,\n",
        PLAIN.replace("t,0.0", '"T","0"').replace("1.5", '"1.5"').replace(",,", ",NaN,"),
        PLAIN.replace("0.0,0.1,0.2,0.3,0.4,0.5", "0.0x,0.0y,0.0z,0.1x,0.1y,0.1z"),
        PLAIN.replace("0.0,0.1,0.2,0.3,0.4,0.5", "0.0 X,0.0 Y,0.0 Z,0.1_x,0.1_y,0.1_z"),
        "0.5,0.4,0.3,0.2,0.1,0.0,t,note\n,5,4,,-2.0,1.5,0.04,\n6,5,4,3,2,1,0.08,a ball\n",
    ],
)
def test_a_trace_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content)[1] == SCANS


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ("", ": there is no header row"),
        (PLAIN.split("\n")[0], ": there is no scan below the header"),
        (PLAIN.replace("0.3,", ""), ", line 1: the header has no column for sensor 0.3"),
        ("t,0.0x,0.0y,0.0z,0.1x,0.1z\n", ", line 1: the header has no column for sensor 0.1y"),
        (PLAIN.replace("0.3", "0.2"), ", line 1: two columns have the same heading"),
        (PLAIN.replace("0.5", "0.7"), ", line 1: the header has 1 slots of 8 sensors"),
        (PLAIN.replace("1.5", "much"), ', line 2: "much" in column "0.0" is not a usable number'),
        (PLAIN.replace("1.5", "1e999"), ', line 2: "1e999" in column "0.0" is not a usable number'),
        (PLAIN.replace("1.5", '"1,500"'), ', line 2: "1,500" could have a decimal comma'),
        (PLAIN.replace("1.5", "1,5,0"), ", line 2: the row has 9 cells, and the header 7"),
        (PLAIN[:-5], ", line 3: the row has 5 cells"),
        (PLAIN.replace("0.08", "0.01"), ", line 3: time runs backwards"),
        ('# mat {"format": 2}\n' + PLAIN, ", line 1: this mat config has format 2"),
    ],
)
def test_a_broken_trace_gets_one_sentence(cli, tmp_path, content, sentence):
    (path := tmp_path / "trace.csv").write_text(content)
    done = cli("mat", "replay", path, "--json")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert done.err.startswith(f"{path}{sentence}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("traces")


@given(
    st.sampled_from([standard(1), standard(1, "six-sensor"), standard(1, "ss49e"), standard(2, "drv5055a1")]),
    st.lists(st.lists(st.none() | st.integers(-(10**7), 10**7), min_size=4, max_size=4), min_size=1, max_size=3),
)
def test_what_is_recorded_is_what_is_read(folder, config, rows):
    scans = [(number / 8, (8 * row)[: config.readings]) for number, row in enumerate(rows)]
    found, read_back = read(folder, traces.header(config) + "".join(traces.row(*scan) for scan in scans))
    assert (settings_of(found), read_back) == (settings_of(config), scans)


@given(
    st.lists(st.tuples(st.integers(0, len(PLAIN)), st.integers(0, 3), st.text('0159.,;"-e#t \t\n\r\0٣', max_size=4)))
)
def test_a_mangled_trace_is_read_or_refused(folder, edits):
    text = PLAIN
    for at, cut, insert in edits:
        text = text[:at] + insert + text[at + cut :]
    with suppress(Unusable):
        config, scans = read(folder, text)
        assert {len(readings) for _, readings in scans} == {config.readings}
        assert list(traces.replay(config, scans)) == []


def test_a_config_reads_the_same_however_it_was_typed(tmp_path):
    typed = {" Sensor": "MLX90393 ", "SLOTS": [["0", -48.0], [0, "48"]], "pins": {"SDA": "4", "scl": 5}}
    (path := tmp_path / "mat.json").write_text(json.dumps(typed, indent=1).replace("\n", "\r\n"), encoding="utf-16")
    config = read_config(path)
    assert (config.places, config.pins) == (standard(2).places, {"sda": [4], "scl": [5]})


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-2000, 2000) | st.floats(allow_nan=False) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["sda", "scl", "x"]), inner),
    max_leaves=6,
)


@given(
    st.dictionaries(
        st.sampled_from(["format", "sensor", "slots", "pins", "first_address", "offsets", "depth", "x"]),
        ANYTHING,
        max_size=2,
    )
)
def test_a_mangled_config_is_read_or_refused(changes):
    with suppress(Unusable):
        config = config_from(settings_of(standard(2)) | changes)
        assert settings_of(config_from(settings_of(config))) == settings_of(config)
