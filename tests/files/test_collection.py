import csv
import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.files import TooLarge, Unusable, limits
from companion.files.collection import dump_collection, parse_collection
from companion.files.jsonl import read_json
from companion.languages import FOLDER, catalogue
from companion.rules import ATTRIBUTES
from tests.samples import COLLECTION

TEXT = COLLECTION.read_text(encoding="utf-8")


def read(content):
    return parse_collection(content.encode() if isinstance(content, str) else content)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = "Notes to self"
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for row in csv.reader(io.StringIO(text)):
            sheet.append([int(cell) if cell.lstrip("-").isdigit() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


def pieces(content):
    return [piece.record() for piece in read(content).pieces]


def separated_by(separator, **options):
    written = io.StringIO()
    csv.writer(written, delimiter=separator, **options).writerows(csv.reader(io.StringIO(TEXT)))
    return written.getvalue()


def test_the_sample():
    assert pieces(TEXT)[2:] == [
        {"kind": "bakugan", "name": "Gust, the Second", "owner": "Bo", "attribute": "ventus", "g": 1050},
        {
            "kind": "gate",
            "name": "Lava field",
            "owner": None,
            "bonus": {"pyrus": 100, "aquos": -50, "subterra": 20, "darkus": 80, "ventus": 40},
        },
        {"kind": "gate", "name": "Вечір", "owner": "Bo", "bonus": {"haos": -30, "darkus": 150}},
    ]


SAVED = {
    "semicolons in Windows-1251": separated_by(";").encode("cp1251"),
    "tabs in UTF-16": separated_by("\t").encode("utf-16"),
    "all in quotes": separated_by(",", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "Excel's separator hint": b"sep=;\n" + separated_by(";").encode(),
    "a title": "My Bakugan, 2026,,\n,,,\n" + TEXT,
    "empty rows and columns": TEXT.replace("\n", ",,\n,,,\n\n"),
    "the header again": TEXT + TEXT.splitlines()[0],
    "no kind column": "\n".join(line.partition(",")[2] for line in TEXT.splitlines()),
    "case and spaces": TEXT.replace("pyrus", " PYRUS ").replace("gate", "Gate card").replace(",g,", ",G-Power,"),
    "numbers as shown": TEXT.replace("1050", '"1,050 G"')
    .replace("-50", "−50")
    .replace("-30", "(30)")
    .replace("450", "4.50E+02")
    .replace("100", "+100.0"),
    "a workbook": workbook(Mine="My Bakugan\n\n" + TEXT),
    "bonuses headed with G": TEXT.replace(",pyrus,aquos,", ",Pyrus G,Aquos G-Power,", 1),
    "a misspelt heading": TEXT.replace("ventus", "ventis", 1),
    "a total": TEXT + "Total,,,,1900,100,-50,20,-30,230,40\n,TOTAL: 5\nTotal G\nTotal (3 Bakugan)\n",
    "Ukrainian": TEXT.replace("kind,name,owner,attribute", "Тип,Ім’я,Власник,Стихія")
    .replace("pyrus", "Пайрус")
    .replace("aquos", "Вода"),
    "Bulgarian": TEXT.replace("kind,name,owner,attribute", "Вид,Име,Собственик,Атрибут")
    .replace("ventus", "Вятър")
    .replace("darkus", "Бонус Даркъс"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_pieces(content):
    assert pieces(content) == pieces(TEXT)


@pytest.mark.parametrize("language", catalogue())
def test_attributes_may_be_written_as_the_page_shows_them(language):
    words = read_json(FOLDER / f"{language}.json")
    text = "name,attribute,g\n" + "".join(f"One,{words[f'attribute.{name}']},400\n" for name in ATTRIBUTES)
    assert [piece["attribute"] for piece in pieces(text)] == list(ATTRIBUTES)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Ember,pyrus,400", "There is no header row"),
        ("name,g,power\n", 'line 1: two columns both mean "g"'),
        ("name,attribute,g\n\nEmber,plasma,400", 'line 3: "plasma" is not an attribute'),
        ("name,attribute,g\nEmber,pyrus,4.5", 'line 2: "g" must be a whole number, not "4.5"'),
        ("name,attribute,g\nEmber,pyrus,-4", 'line 2: "g" should be greater'),
        ("name,attribute,g\nEmber,pyrus", "line 2: a Bakugan needs an attribute and a G"),
        ("name,attribute,g\n,pyrus,400", 'line 2: "name" is missing'),
        ("name,attribute,g\nEmber,pyrus,1,050", "line 2: there are more cells than headings"),
        ('attribute,g,name\npyrus,400,"Ember\nhaos,380,Dawn', "line 2: a quotation mark is opened"),
    ],
)
def test_a_doubtful_row_is_named_not_guessed(text, sentence):
    with pytest.raises(Unusable, match=sentence):
        pieces(text)


EMBER = {"kind": "bakugan", "name": "Ember", "owner": None, "attribute": "pyrus", "g": 400}
LAVA = {"kind": "gate", "name": "Lava", "owner": None, "bonus": {"pyrus": 100}}


@pytest.mark.parametrize(
    "content",
    [
        "Name,Type,G-Power,Pyrus\nEmber,Pyrus,400,\nLava,Gate,0,100",
        "Name,Type,Attribute,G-Power,Pyrus\nEmber,Dragonoid,Pyrus,400,0\nLava,Gold gate,,0,100",
        "Bakugan,Card name,Attribute,Colour,G,Pyrus G\nEmber,,Pyrus,red,400,\n,Lava,,Silver,,100",
        "Card name,Color,G,Pyrus\nEmber,Red,400,\nLava,Copper,0,100",
        workbook(Balls="Bakugan,Attribute,G\nEmber,Pyrus,400", Cards="Card name,Colour,Pyrus\nLava,Gold,100"),
    ],
    ids=range(5),
)
def test_what_collectors_write(content):
    assert pieces(content) == [EMBER, LAVA]


def test_ignored_columns_and_rows_of_other_games_are_named():
    found = read(
        "Name,Type,Attribute,G,B-Power,Series,Price,Notes\n"
        "Ember,,Pyrus,400,,New Vestroia,3,\nGoreene,,Aurelus,500,,,,\nTrox,,Ventus,,600,,,\n"
        "Nillious,,Darkus,300B,,,,\nPegatrix,,Haos,400,,Battle Planet,,\nFire wall,Ability card,,,,,,\n"
    )
    assert [piece.record() for piece in found.pieces] == [EMBER]
    assert found.ignored_columns == ["Price", "Notes"]
    assert found.set_aside == ["Goreene", "Trox", "Nillious", "Pegatrix", "Fire wall"]


@pytest.mark.parametrize("separator", ",;")
def test_an_export_reads_back_as_it_was(separator):
    names = ["Total", "007", "=1+1", "Mum, +1", "a;=b", "'Tis", "-"]
    owned = pieces(TEXT) + [{**piece, "name": name, "owner": name} for name in names for piece in (EMBER, LAVA)]
    assert pieces(dump_collection(owned, separator)) == owned


@pytest.mark.parametrize(("name", "encoding"), [("Тато", "cp1251"), ("Їжак і я", "cp1251"), ("Größe", "cp1252")])
def test_one_name_is_enough_to_tell_a_code_page(name, encoding):
    assert pieces(f"name,attribute,g\n{name},pyrus,400".encode(encoding)) == [{**EMBER, "name": name}]


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ("g,attribute,name\n1,haos,Вечір".encode()[:-1], "line 2: this is not UTF-8"),
        (workbook(Mine=TEXT)[:-99], "not a CSV or .xlsx file"),
        (workbook(Mine="name,attribute,g\nEmber,plasma,400"), 'Mine, line 2: "plasma"'),
    ],
    ids=range(3),
)
def test_a_damaged_file_is_not_read_as_something_else(content, sentence):
    with pytest.raises(Unusable, match=sentence):
        pieces(content)


def test_too_many_pieces(monkeypatch):
    monkeypatch.setattr(limits, "PIECES", 4)
    with pytest.raises(TooLarge, match="line 6"):
        pieces(TEXT)


@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.text(max_size=5) | st.text(',;"\n\t-', max_size=5))
def test_a_fuzzed_file_gives_whole_pieces_or_one_sentence(start, cut, inserted):
    with suppress(Unusable):
        for piece in pieces((TEXT[:start] + inserted + TEXT[start + cut :]).encode()):
            assert "bonus" in piece or piece["attribute"] in ATTRIBUTES
