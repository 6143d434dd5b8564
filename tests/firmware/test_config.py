import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.workshop.configs import settings_of as settings
from firmware.config import Config, ConfigError, Network, standard
from tests.firmware.board import FIRMWARE

MAT = json.loads((FIRMWARE / "mat.json").read_text())
SIX = json.loads((FIRMWARE / "mat-six-sensors.json").read_text())
ANALOGUE = json.loads((FIRMWARE / "mat-analogue.json").read_text())
NETWORK = {"wifi": "Дом", "wifi_password": "hush-1", "broker": "192.168.1.20", "user": "mat", "password": "hush-2"}
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["sda", "scl", "enable", "x"]), inner),
    max_leaves=8,
)


def test_the_shipped_files_are_the_standard_mats():
    assert settings(Config(MAT)) == settings(standard())
    assert settings(Config(ANALOGUE)) == settings(standard(6, "drv5055a1"))


def test_a_config_that_gives_no_layout_is_the_six_sensor_build():
    assert not {"offsets", "axes", "depth"} & set(SIX)
    config = Config(SIX)
    assert settings(config) == settings(standard(6, "six-sensor"))
    assert (config.label(29), config.positions[29], config.planned(29)) == ("4.5", (88, -36), (9, 2))


def test_each_slot_of_the_recommended_build_has_a_channel():
    config = Config(MAT)
    assert (config.label(9), config.positions[9], config.planned(9), config.readings) == ("4.1", (66, -24), (4, 1), 36)


def test_letter_case_spaces_and_quoted_numbers_do_not_matter():
    loose = {" Sensor": "MLX90393 ", "SLOTS": [["0", 0.0]], "Pins": {"SDA": "4", "scl": " 5 "}}
    assert settings(Config(loose)) == settings(Config({"slots": [[0, 0]], "pins": {"sda": 4, "scl": 5}}))


@pytest.mark.parametrize(
    ("base", "change", "cause"),
    [
        (MAT, {"format": 2}, "format 2"),
        (MAT, {"sensor": "a3144"}, "must be one of"),
        (MAT, {"slot": []}, 'no setting "slot"'),
        (MAT, {"Slots": []}, "twice"),
        (MAT, {"slots": []}, "1 to 12"),
        (MAT, {"slots": [[66 * n - 400, 0] for n in range(13)]}, "1 to 12"),
        (MAT, {"slots": [[0, 0], [60, 90]]}, "Slots 0 and 1 overlap"),
        (MAT, {"slots": [[0, 0.5]]}, "whole numbers"),
        (MAT, {"first_address": 13}, "order code"),
        (SIX, {"depth": 20}, "go together"),
        (MAT, {"axes": "xy"}, '"xyz" or "z"'),
        (MAT, {"axes": "z"}, '6 for "z"'),
        (MAT, {"depth": 2}, "from 10 to 30"),
        (MAT, {"offsets": [[0, 0], [0, 49]]}, "within the slot"),
        (MAT, {"offsets": [[0, 0], [0, 0]]}, "all differ"),
        (MAT, {"pins": {"sda": 4}}, '"scl" needs 1'),
        (MAT, {"pins": {"sda": 4, "scl": 7}}, "one I2C port"),
        (MAT, {"pins": {"sda": 4, "scl": 5, "miss_button": 4}}, "GP4 is used twice"),
        (MAT, {"pins": {"sda": 24, "scl": 25}}, "GP25, but a Pico offers"),
        (ANALOGUE, {"slots": [[0, 0]]}, '"enable" needs 1'),
        (ANALOGUE, {"pins": {**ANALOGUE["pins"], "signal": 22}}, "measure a voltage"),
    ],
)
def test_a_mat_that_cannot_work_is_refused_with_the_cause(base, change, cause):
    with pytest.raises(ConfigError, match=cause):
        Config({**base, **change})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"wifi": ""}, "must name"),
        ({"broker": "broker.local"}, "an address such as"),
        ({"broker": "192.168.1.256"}, "an address such as"),
        ({"country": "Bulgaria"}, "two letters"),
        ({"port": 0}, "1 to 65535"),
        ({"user": ""}, 'needs a "user"'),
        ({"name": "a/#"}, "small Latin letters"),
        ({"password": "hush" * 40}, "128 characters"),
    ],
)
def test_a_network_that_cannot_work_is_refused_without_its_passwords(change, cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        Network({**NETWORK, **change})
    assert "hush" not in str(refusal.value)


@given(st.sampled_from([(Config, MAT), (Config, ANALOGUE), (Network, NETWORK)]), st.data())
def test_any_value_is_taken_or_refused_in_a_sentence(kind, data):
    read, base = kind
    try:
        read({**base, data.draw(st.sampled_from([*base, "format"])): data.draw(ANYTHING)})
    except ConfigError as error:
        sentence = str(error)
    else:
        return
    assert sentence.endswith(".")
