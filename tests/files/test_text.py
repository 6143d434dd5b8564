import codecs

import pytest

from companion.files import TooLarge, Unusable, limits
from companion.files.folders import write_whole
from companion.files.jsonl import check_format, parse, read_json, tidied
from companion.files.text import decode, numbered_lines

TEXT = '{"name": "Ана\u2028Їжак"}\n\n{"g": 1}'
SAVED = {
    "utf-8": TEXT.encode(),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16 le": codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
    "utf-16 be": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 le, unmarked": TEXT.encode("utf-16-le"),
    "utf-16 be, unmarked": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "dos end mark": TEXT.encode() + b"\x1a",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_reads_the_same(content):
    assert decode(content) == TEXT
    assert list(numbered_lines(content)) == [(1, '{"name": "Ана\u2028Їжак"}'), (3, '{"g": 1}')]


def test_files_joined_end_to_end_keep_their_lines():
    assert list(numbered_lines("a\n".encode("utf-8-sig") * 2)) == [(1, "a"), (2, "a")]


@pytest.mark.parametrize("read", [decode, lambda path: list(numbered_lines(path))])
def test_a_bad_byte_is_blamed_on_its_line(tmp_path, read):
    path = tmp_path / "a.txt"
    path.write_bytes(b"good\n" * 5000 + b"b\xffd\n")
    with pytest.raises(Unusable, match=r"a\.txt, line 5001: this is not UTF-8"):
        read(path)


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such file"), (".", "is a directory|permission denied")])
def test_the_systems_errors_name_the_file(tmp_path, name, cause):
    with pytest.raises(Unusable, match=cause) as raised:
        decode(tmp_path / name)
    assert raised.value.file == tmp_path / name


def test_a_line_may_reach_the_limit_but_not_pass_it():
    assert len(list(numbered_lines(b"x" * limits.LINE + b"\r\n"))) == 1
    with pytest.raises(TooLarge, match="line 2: the line is longer"):
        list(numbered_lines(b"\n" + b"x" * (limits.LINE + 1)))


@pytest.mark.parametrize(
    ("read", "limit"), [(decode, limits.SHORT_FILE), (lambda path: next(numbered_lines(path)), limits.LONG_FILE)]
)
def test_a_huge_file_is_refused_unread(tmp_path, read, limit):
    path = tmp_path / "huge"
    with path.open("wb") as stream:
        stream.truncate(limit + 1)
    with pytest.raises(TooLarge, match="larger than the limit"):
        read(path)
    path.unlink()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": ', "stops too early"),
        ('{"a": 1,}', "not JSON .* column"),
        ('{"a": NaN}', "not a usable number"),
        ('{"a": 1e999}', "not a usable number"),
        ('{"a": 1, "a": 2}', "given twice"),
        ('{"a": "\\ud800"}', "half a character"),
        ("9" * 5000, "too many digits"),
        ("[" * 33 + "]" * 33, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_json_that_other_readers_would_take_differently_is_refused(text, cause):
    with pytest.raises(Unusable, match=cause):
        parse(text)


def test_json_within_the_limits_is_taken():
    assert parse("[" * 32 + "]" * 32)
    assert parse('["\\ud83c\\udfb2", "' + "[" * 99 + '"]')[0] == "🎲"


def test_a_json_file_names_the_line_at_fault(tmp_path):
    (path := tmp_path / "a.json").write_text('{\n"a": 1\n"b": 2}')
    with pytest.raises(Unusable, match=r"a\.json, line 3"):
        read_json(path)


def test_tidying_spares_names():
    typed = {" Name": "007 Bond", "PINS": ["4", 5.0, " 1.5"], "Kind": " MLX ", "on": "TRUE"}
    assert tidied(typed) == {"name": "007 Bond", "pins": [4, 5, 1.5], "kind": "mlx", "on": True}


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(Unusable, match="board file has format 2, and this release reads up to 1"):
        check_format(2, 1, "board file")


def test_an_error_stays_on_one_line_and_cannot_steer_a_terminal():
    assert str(Unusable("bad \x1b[2J", "a\nb", 3)) == "a\\nb, line 3: bad \\x1b[2J."


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(path := tmp_path / "settings", b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Unusable, match="no space left"):
        write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
