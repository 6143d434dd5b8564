"""Tables as spreadsheets save them: CSV with any common separator or .xlsx, perhaps with a title above the header."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from companion.files import limits
from companion.files.text import decode
from companion.files.unusable import Cause, TooLarge, Unusable, quoted

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_ZIP = b"PK\x03\x04"
_CYRILLIC_WORD, _ACCENT = re.compile(rb"[\xa5-\xff]{3,}"), re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")
_MOST_COLUMNS, _MOST_ROWS = 100, 10 * limits.PIECES
_LARGEST_UNPACKED = 10 * limits.SHORT_FILE

Column = Callable[[str], str | None]
"""Names a heading's column, or gives None to ignore it."""
Record = tuple[int, list[str]]
"""A row's line number and its cells."""


@dataclass(frozen=True)
class Row:
    line: int
    label: str
    """Its first filled cell, in whichever column."""
    cells: dict[str, str]
    """The filled ones, by column."""


@dataclass(frozen=True)
class Sheet:
    title: str | None
    headings: dict[str, str | None]
    """Each heading as it is written, with the column that it names."""
    rows: Iterator[Row]


def sheets(content: bytes, column: Column, example: str) -> list[Sheet]:
    """Those of a file's sheets that have a header row. A CSV file is one sheet."""
    if content.startswith(_ZIP):
        found = [_sheet(title, iter(records), column) for title, records in _worksheets(content)]
    else:
        text = decode(content, _code_page(content))
        top = "\n".join(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS])
        separator = max(_SEPARATORS, key=lambda one: _named(_header(_records(top, one), column)[1], column))
        found = [_sheet(None, _records(text, separator), column, separator)]
    if not any(found):
        raise Unusable(Cause("cause.no_header_row", example=quoted(example)))
    return [sheet for sheet in found if sheet]


def _code_page(content: bytes) -> str | None:
    """Excel's plain CSV is in the system's code page. Detectors take a few Cyrillic names in it for western ones."""
    as_utf8 = content.decode(errors="replace")
    if b"\0" in content or 2 * as_utf8.count("\ufffd") <= sum(letter > "\x7f" for letter in as_utf8):
        return None
    return "cp1251" if len(_CYRILLIC_WORD.findall(content)) >= len(_ACCENT.findall(content)) else "cp1252"


def _records(text: str, separator: str) -> Iterator[Record]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unusable(Cause("cause.not_sheet", f"this is not CSV ({error})"), line=line) from None


def _worksheets(content: bytes) -> list[tuple[str, list[Record]]]:
    from openpyxl import load_workbook  # slow to import

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                raise TooLarge(Cause("cause.file_too_large", megabytes=_LARGEST_UNPACKED // limits.MB))
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [
            (one.title, _filled(one.iter_rows(max_row=_MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True)))
            for one in book.worksheets
        ]
    except Unusable:
        raise
    except Exception:  # a broken workbook raises whatever its zip or XML parser meets first
        raise Unusable(Cause("cause.not_sheet")) from None


def _filled(rows: Iterable[Sequence[object]]) -> list[Record]:
    filled = ((line, row) for line, row in enumerate(rows, 1) if any(row))
    return [(line, ["" if cell is None else str(cell).strip() for cell in row]) for line, row in filled]


def _named(cells: list[str], column: Column) -> int:
    return len(set(map(column, cells)) - {None})


def _header(records: Iterable[Record], column: Column) -> Record:
    """The row that names the most columns."""
    return max(records, key=lambda record: _named(record[1], column), default=(0, []))


def _sheet(title: str | None, records: Iterator[Record], column: Column, separator: str | None = None) -> Sheet | None:
    top = list(islice(records, _TITLE_ROWS))
    header_line, headings = _header(top, column)
    if _named(headings, column) < 2:
        return None
    columns = [column(heading) for heading in headings]
    if twice := next((name for name in columns if name and columns.count(name) > 1), None):
        raise Unusable(Cause("cause.column_twice", field=quoted(twice)), line=header_line)

    def rows() -> Iterator[Row]:
        for line, cells in chain(top, records):
            if line <= header_line or all(column(cell) == name for cell, name in zip(cells, columns, strict=False)):
                continue
            if separator and any("\n" in cell and separator in cell for cell in cells[: len(columns)]):
                raise Unusable(Cause("cause.open_quote"), line=line)
            if any(cells[len(columns) :]):
                raise Unusable(Cause("cause.too_many_cells", separator=quoted(separator)), line=line)
            if named := {name: cell for name, cell in zip(columns, cells, strict=False) if name and cell}:
                yield Row(line, next(filter(None, cells)), named)

    return Sheet(title, {heading: name for heading, name in zip(headings, columns, strict=True) if heading}, rows())


# Writing

# A spreadsheet that assumes another separator starts a cell inside a name. There, "+1" is harmless and "+cmd|…" is not.
_FORMULA = re.compile(
    r"""^(?=[\s"]*[=+\-@＝＋－＠]|[\t\r]) | (?<=[,;\t\r\n])(?=[\s"]*(?:[=＝]|[+\-@＋－＠].*[(|!]))""",
    re.DOTALL | re.VERBOSE,
)
_MONTH = "(?:jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)(ember|ober)?)"
_VALUE = re.compile(rf"(?=.*\d)(?:[\d\s.,:/%()$€+-]|{_MONTH})+(e[+-]?\d+)?|true|false", re.IGNORECASE)


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    return f"'{cell}" if _VALUE.fullmatch(cell) else _FORMULA.sub("'", cell)


def as_typed(cell: str) -> str:
    """Takes `as_text` back."""
    bare = re.sub(r"(?:^|(?<=[,;\t\r\n]))'", "", cell)
    return bare if as_text(bare) == cell else cell


def written(rows: Iterable[Iterable[object]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def header_row(columns: Iterable[str], separator: str) -> str:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    return "\ufeff" + written([columns], separator)
