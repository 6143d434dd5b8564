"""The spreadsheet in which a collector lists Bakugan and gate cards."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from companion.files import limits
from companion.files.pieces import Piece
from companion.files.shapes import shaped
from companion.files.sheet import Row, as_typed, header_row, sheets, written
from companion.files.unusable import Cause, TooLarge, Unusable, blaming, quoted
from companion.rules import ATTRIBUTES

COLUMNS = ("kind", "name", "owner", "attribute", "g", *ATTRIBUTES)

# What people write, in English, Ukrainian, Bulgarian and German: an attribute goes by name, element or colour.
_ATTRIBUTES = {
    "pyrus": "fire red пайрус пірус вогонь червоний пайръс пирус огън червен червено feuer rot",
    "aquos": "aquas water blue аквос аквас вода синій акуос акуас син синьо wasser blau",
    "subterra": "earth brown субтерра сабтерра сабтера субтера земля коричневий събтера земя кафяв кафяво erde braun",
    "haos": "light white хаос хейос світло білий светлина бял бяло licht weiss",
    "darkus": "dark darkness black даркус темрява пітьма чорний даркъс мрак тъмнина черен черно finsternis schwarz",
    "ventus": "wind air green вентус вітер повітря зелений вентъс вятър въздух зелен зелено luft grün",
}
_KINDS = {
    "bakugan": "ball бакуган",
    "gate": "card gatecard ворота карта картаворіт порта портал картапортал tor torkarte portalkarte karte",
}
_HEADINGS = {
    "name": "імя назва име",
    "bakugan": "bakuganname бакуган",
    "card": "cardname gate gatecard gatename gatecardname karte kartenname torkarte карта назвакарти именакартата",
    "kind": "type cardtype category тип вид art typ",
    "owner": "player власник гравець собственик играч besitzer spieler",
    "attribute": "element faction атрибут стихія стихия елемент attribut",
    "colour": "color cardcolour cardcolor колір цвят farbe",
    "g": "gpower gs power сила gсила силаg gkraft kraft",
    "bpower": "",
    "generation": "gen покоління поколение",
    "series": "serie серія серия",
}
_NAMES = ("name", "bakugan", "card")
_CARD_COLOUR = re.compile("gold|silver|silber|copper|kupfer|bronze|золот|злат|сріб|среб|мід|мед|бронз")
_TOTAL = re.compile(
    "(grand|sub)?(totals?|sum|summe|gesamt|insgesamt|всього|усього|разом|сума|общо|всичко)"
    r"(\d|g|power|pieces|bakugan|cards|karten|бакуган[аи]?|карти)*"
)
# The toys of 2019 and 2023 play other games, and ability cards are entered in the battle.
_OTHER_GAMES = {
    "attribute": re.compile("aurelus|ауре"),
    "kind": re.compile("aurelus|ultra|geogan|nanogan|bakucore|ability|fähigkeit|здібн|умени|character"),
    "generation": re.compile("(gen|generation|g)?[23](nd|rd|gen|generation)*$|20(19|2)|battleplanet|reboot"),
    "series": re.compile("gen(eration)?[23]|battleplanet|armou?redalliance|geogan|evolutions|legends|20(19|2)"),
    "g": re.compile(r"\d+b(power)?$"),
}
_LEAST_LIKENESS = 0.8
"""Of a misspelt heading to an attribute: one letter in six may be wrong."""
_EXAMPLE = "name,attribute,g"
_WHOLE = re.compile(r"([+-]?)([0-9]{1,6}|[1-9][.,'][0-9]{3})([.,]0{1,2})?g?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9]([.,][0-9]+)?e\+?0*[1-3]")


@dataclass
class Collection:
    pieces: list[Piece] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    """The names in rows that are no pieces of this game."""


def _letters(text: str) -> str:
    return re.sub(r"[\W_\u02bc]", "", unicodedata.normalize("NFKC", text).casefold())


def _meanings(words: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, others in words.items() for word in (meaning, *others.split())}


_ATTRIBUTE, _KIND = _meanings(_ATTRIBUTES), _meanings(_KINDS)
_COLUMN = _meanings(_HEADINGS) | _ATTRIBUTE


@lru_cache(maxsize=1000)
def _column(heading: str) -> str | None:
    word = re.sub("bonus|бонус", "", _letters(re.sub(r"\(.*\)$", "", heading)))
    attribute = re.sub("^g(power)?|g(power)?$", "", word)
    misspelt = get_close_matches(attribute, ATTRIBUTES, 1, _LEAST_LIKENESS)
    return _COLUMN.get(word) or _ATTRIBUTE.get(attribute) or next(iter(misspelt), None)


def _number(column: str, cell: str) -> int:
    """As a spreadsheet may show it: `1,050 G`, `(30)` for minus thirty, `4,00E+02`."""
    written = re.sub("[−–]", "-", "".join(unicodedata.normalize("NFKC", cell).lower().split()).lstrip("'"))
    written = re.sub(r"^\((.*)\)$", r"-\1", written)
    if _SCIENTIFIC.fullmatch(written):
        written = f"{float(written.replace(',', '.')):.2f}"
    if not (found := _WHOLE.fullmatch(written)):
        raise Unusable(Cause("cause.not_whole_number", field=quoted(column), value=quoted(cell)))
    return int(found[1] + re.sub(r"\D", "", found[2]))


def _is_of_another_game(cells: dict[str, str]) -> bool:
    signs = (sign.match(_letters(cells[column])) for column, sign in _OTHER_GAMES.items() if column in cells)
    return any(signs) or ("bpower" in cells and "g" not in cells)


def _is_total(row: Row) -> bool:
    said_to_be_a_piece = _letters(row.cells.get("kind", "")) in _KIND or _attribute(row.cells) in ATTRIBUTES
    return bool(_TOTAL.fullmatch(_letters(row.label))) and not said_to_be_a_piece


def _attribute(cells: dict[str, str]) -> str | None:
    """Collectors also write it under Type or Colour."""
    if "attribute" in cells:
        return _ATTRIBUTE.get(_letters(cells["attribute"]), cells["attribute"])
    named = (_ATTRIBUTE.get(_letters(cells.get(column, ""))) for column in ("kind", "colour"))
    return next(filter(None, named), cells.get("colour"))


def _kind(cells: dict[str, str], g: int | None, bonus: dict[str, int]) -> str:
    if kind := _KIND.get(_letters(cells.get("kind", ""))):
        return kind
    coloured = any(_CARD_COLOUR.match(_letters(cells.get(column, ""))) for column in ("kind", "attribute", "colour"))
    is_card = coloured or any(bonus.values()) or ((bonus or "card" in cells) and not _attribute(cells))
    return "gate" if is_card and not g else "bakugan"


def _piece(cells: dict[str, str]) -> Piece:
    bonus = {name: _number(name, cells[name]) for name in ATTRIBUTES if name in cells}
    g = _number("g", cells["g"]) if "g" in cells else None
    fields: dict[str, object] = {
        "kind": _kind(cells, g, bonus),
        "bonus": {name: amount for name, amount in bonus.items() if amount},
        **{column: as_typed(cells[column]) for column in ("name", "owner") if column in cells},
    }
    # A card's colour and its G of 0 say nothing that the rules need.
    return shaped(
        Piece, fields | ({"g": g or None} if fields["kind"] == "gate" else {"g": g, "attribute": _attribute(cells)})
    )


def _add(collection: Collection, row: Row) -> None:
    cells = {column: cell for column, cell in row.cells.items() if column == "name" or cell not in ("-", "–", "—")}
    if name := next((cells[column] for column in _NAMES if column in cells), None):
        cells["name"] = name
    if _is_of_another_game(cells):
        collection.set_aside.append(name or row.label)
    elif not _is_total(row):
        if len(collection.pieces) == limits.PIECES:
            raise TooLarge(Cause("cause.too_many_pieces", limit=limits.PIECES))
        collection.pieces.append(_piece(cells))


def parse_collection(content: bytes) -> Collection:
    collection = Collection()
    for sheet in sheets(content, _column, _EXAMPLE):
        ignored = (heading for heading, column in sheet.headings.items() if not column)
        collection.ignored_columns += [heading for heading in ignored if heading not in collection.ignored_columns]
        for row in sheet.rows:
            with blaming(sheet.title, row.line):
                _add(collection, row)
    return collection


def dump_collection(pieces: Iterable[Mapping[str, Any]], separator: str = ",") -> str:
    """As CSV that `parse_collection` reads back."""
    rows = (map({**piece, **piece.get("bonus", {})}.get, COLUMNS) for piece in pieces)
    return header_row(COLUMNS, separator) + written(rows, separator)
