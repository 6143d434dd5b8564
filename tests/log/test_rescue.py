import sqlite3
from contextlib import closing

import pytest

from companion.log import Log, NotSaved, open_log
from companion.log.database import FILE_NAME
from companion.table.table import Table
from tests.random_matches import ludo_header, random_match
from tests.samples import FOUL, LUDO

PAGE = 4096
PLAYED = [random_match({**ludo_header(), "id": f"m{n}", "started": None}, n, most_lines=100) for n in range(20)]


@pytest.fixture
def path(data):
    with Log(data) as log, log.db.writing():
        log.pieces.add([{"name": "Ember"}])
        for match in PLAYED:
            log.put(match)
    return data / FILE_NAME


def overwrite(content, start, junk):
    return content[:start] + junk + content[start + len(junk) :]


def page_of_lines(content):
    return content.rindex(b'{"do": "roll"', 0, len(content) * 3 // 4) // PAGE * PAGE


DAMAGE = {
    "all junk": (lambda content: b"junk" * 5000, 0),
    "cut short": (lambda content: content[: -2 * PAGE], 15),
    "a bad page": (lambda content: overwrite(content, page_of_lines(content), b"\xff" * PAGE), 17),
    "a bad byte": (lambda content: overwrite(content, content.rindex(b'"do": "move"'), b"\xff"), 19),
}


@pytest.mark.parametrize(("spoil", "least_whole"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_log_is_set_aside_untouched_and_what_is_readable_is_saved(path, data, spoil, least_whole):
    path.write_bytes(damaged := spoil(path.read_bytes()))
    with pytest.raises(NotSaved, match="damaged and is set aside"), open_log(data) as log:
        list(log.export())
    assert [kept.read_bytes() for kept in data.glob(f"damaged-*/{FILE_NAME}")] == [damaged]
    with open_log(data) as log:
        saved = {one["id"]: log.match(one["id"]).lines for one in log.recent()}
        assert len(log.pieces.all()) == (least_whole > 0)
    played = {match.header["id"]: match.lines for match in PLAYED}
    assert all(lines == played[name][: len(lines)] for name, lines in saved.items())
    assert sum(lines == played[name] for name, lines in saved.items()) >= least_whole


def test_a_second_damage_does_not_overwrite_the_first(path, data):
    for junk in (b"one" * 999, b"two" * 999):
        path.write_bytes(junk)
        with pytest.raises(NotSaved), open_log(data):
            pass
    assert {kept.read_bytes()[:3] for kept in data.glob(f"damaged-*/{FILE_NAME}")} == {b"one", b"two"}


def test_another_programs_database_is_not_written_to(data):
    data.mkdir()
    with closing(sqlite3.connect(data / FILE_NAME)) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    before = (data / FILE_NAME).read_bytes()
    with pytest.raises(NotSaved, match="set aside"), open_log(data):
        pass
    assert next(data.glob(f"damaged-*/{FILE_NAME}")).read_bytes() == before


def test_the_table_reports_the_damage_and_plays_on(path, data):
    path.write_bytes(path.read_bytes()[:-PAGE])
    with closing(Table(data)) as table:
        assert table.news.trouble.code == "table.log_damaged"
        assert table.news.trouble.params["saved"] >= 18
        assert table.act("m0", FOUL).match.length == 101


def test_the_table_never_writes_to_a_log_that_was_moved_away(data, tmp_path):
    with closing(Table(data)) as table:
        data.rename(tmp_path / "moved")
        table.start({**LUDO, "id": "m"})
    with Log(data) as log:
        assert log.current() == "m"
