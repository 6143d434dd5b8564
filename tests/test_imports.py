"""Data goes one way, from sensors to the page, and imports may only point back along it."""

import ast
import sys

import pytest

from tests.support import ROOT

PACKAGES = ("companion", "firmware", "vision")

FILES = {"files", "rules", "languages"}
LOG = FILES | {"log"}
DEVICES = {"links", "firmware"}
TABLE = LOG | {"table", "referee", "settings"}

TABLE_ITSELF = {"table", "scorekeeper", "scorebook", "jobs", "taps", "links", "news"} | {
    "live_referee",
    "refereeing",
    "recorder",
    "recording",
    "replaying",
}
"""These know no sensor. The other modules in `companion.table`, and the demos, are the wiring that plugs those in."""

MAY_IMPORT = {
    "firmware": set(),
    "vision": set(),
    "rules": set(),
    "languages": set(),
    "observations": set(),
    "referee": {"rules", "observations"},
    "files": FILES,
    "settings": FILES,
    "printout": FILES,
    "boards": FILES | {"vision"},
    "simulator": {"firmware"},
    "log": LOG,
    "history": LOG | {"settings"},
    "links": {"files", "observations", "firmware", "vision"},
    "workshop": FILES | DEVICES,
    "doctor": LOG | DEVICES | {"settings"},
    "table": TABLE,
    "club": TABLE | {"links", "history"},
    "wiring": TABLE | DEVICES | {"observations", "boards", "vision", "club", "simulator"},
}
SHELLS = {"web", "cli", "__main__"}
"""These may import anything, and only they may import each other."""

PURE = {"rules": set(), "observations": {"numpy"}, "referee": {"numpy"}}
"""Parts that do no input or output and know no clock, with the libraries that they may use."""
IMPURE = {"asyncio", "datetime", "os", "pathlib", "random", "socket", "sqlite3", "subprocess", "threading", "time"}


def part_of(module):
    top, second, third, *_ = *module.split("."), "", ""
    if top == "companion" and (second == "demos" or (second == "table" and third not in TABLE_ITSELF)):
        return "wiring"
    return second if top == "companion" else top


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


IMPORTS = [
    (part_of(".".join(path.relative_to(ROOT).with_suffix("").parts)), path.relative_to(ROOT).as_posix(), module)
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    for module in imported_by(path)
]


def test_every_part_has_its_place():
    assert {part for part, _, _ in IMPORTS} <= MAY_IMPORT.keys() | SHELLS


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_the_right_way(part):
    ours = [(file, module) for owner, file, module in IMPORTS if owner == part and module.split(".")[0] in PACKAGES]
    assert [(file, module) for file, module in ours if part_of(module) not in {part, *MAY_IMPORT[part]}] == []


@pytest.mark.parametrize("part", PURE)
def test_the_core_is_pure(part):
    allowed = (sys.stdlib_module_names - IMPURE) | PURE[part] | set(PACKAGES)
    assert [(file, name) for owner, file, name in IMPORTS if owner == part and name.split(".")[0] not in allowed] == []


def test_the_product_needs_no_tool_or_test():
    assert [(file, module) for _, file, module in IMPORTS if module.split(".")[0] in ("tools", "tests")] == []
