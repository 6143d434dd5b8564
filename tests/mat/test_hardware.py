"""hardware.md and its pictures agree with the firmware's config."""

import re
from xml.etree import ElementTree

import pytest

from firmware.config import BUILDS, GPIO, standard
from tools.hardware.__main__ import manual, own
from tools.hardware.tables import HEADER_PIN
from tools.hardware.template import sheets


def drawn(content):
    """A PDF's pages, without the wrapping that differs between releases of the library."""
    return re.findall(rb"stream\r?\n(.*?)endstream", content, re.DOTALL) or content.replace(b"\r\n", b"\n")


def test_the_generated_parts_are_current():
    stale = [path.name for path, content in manual().items() if drawn(path.read_bytes()) != drawn(content)]
    assert not stale, "run: python -m tools.hardware"


def test_every_pin_that_a_config_may_use_is_on_the_header_and_none_is_ground():
    assert set(HEADER_PIN) == set(GPIO)
    assert not {3, 8, 13, 18, 23, 28, 33, 38} & set(HEADER_PIN.values())


@pytest.mark.parametrize("sensor", BUILDS)
@pytest.mark.parametrize("slots", [1, 5, 12])
def test_every_sensor_of_any_mat_is_on_the_diagram_and_on_the_template(tmp_path, sensor, slots):
    config = standard(slots, sensor)
    files = own(config, tmp_path)
    words = " ".join(ElementTree.fromstring(files[tmp_path / "wiring.svg"]).itertext()).split()
    for label in map(config.label, range(len(config.positions))):
        assert label in words
        assert f"({label}) Tj".encode() in files[tmp_path / "template.pdf"]
    assert max(map(len, sheets(config))) <= 4
