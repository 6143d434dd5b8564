"""A new model replaces the shipped one only if it is no worse."""

import json
import shutil

import pytest

from tests.camera.support import demo_frame, write_picture
from tools.vision.adopt import adopt, board_faults, dice_faults
from vision import models


@pytest.mark.parametrize(
    ("before", "after", "is_adopted"),
    [({"a": 2, "b": 1}, {"a": 1, "b": 1}, True), ({"a": 9, "b": 0}, {"a": 0, "b": 1}, False), ({}, {}, False)],
)
def test_no_kind_of_fault_may_grow(tmp_path, before, after, is_adopted):
    (shipped := tmp_path / "shipped").mkdir()
    new = shutil.copy(models.FOLDER / "die.onnx", tmp_path / "die.onnx")
    assert adopt(new, shipped, iter([before, after]).__next__) == is_adopted == (shipped / "die.onnx").exists()


def test_the_model_on_trial_is_the_one_that_runs_and_only_for_the_trial(tmp_path):
    picture = demo_frame(0)[:64, :64]
    with models.trying(shutil.copy(models.FOLDER / "pawns.onnx", tmp_path / "scene.onnx")):
        assert len(models._run("scene", [picture])[0]) == len(models.Foot)
    assert len(models.scene_maps(picture)) == len(models.Layer)


def test_faults_are_counted_against_the_labels(tmp_path):
    write_picture(tmp_path / "start.png", demo_frame(0))
    (tmp_path / "labels.csv").write_text("file,values\nstart.png,1 2 3\nepanemu/trained-on.png,1\n")
    label = {"file": "start.png", "layout": "ludo52", "size": [640, 360], "pawns": []}
    (tmp_path / "labels.jsonl").write_text(json.dumps(label))
    assert dice_faults(tmp_path)["dice misread"] == 1
    assert board_faults(tmp_path) == {"layouts misnamed": 1, "pawns missed or extra": 8}
