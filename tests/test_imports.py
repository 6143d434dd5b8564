"""The import rules are in `.importlinter`."""

from importlinter.cli import lint_imports

from tests.support import ROOT


def test_imports_point_the_right_way():
    assert lint_imports(str(ROOT / ".importlinter"), no_cache=True) == 0
