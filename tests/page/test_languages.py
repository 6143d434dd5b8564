"""No language lacks a message, and no code asks for a message that is not there."""

import ast
import json
import re
from pathlib import Path

import pytest

from companion import languages
from companion.languages import catalogue, say

PACKAGE = Path(languages.FOLDER).parent
MESSAGES = {code: json.loads((languages.FOLDER / f"{code}.json").read_text(encoding="utf-8")) for code in catalogue()}
ENGLISH = MESSAGES["en"]
FAMILIES = {code.split(".")[0] for code in ENGLISH}
CODE = re.compile(r"[a-z_]+(\.\w+)+(?<!_)")
FILE_NAME = re.compile(r".*\.(jsonl?|py|js|csv|svg|png|jpg|pdf|mp4|webm|html|css|onnx|npz|db|sqlite3?|lock|zip|pem)")


def forms(message):
    return list(message.values()) if isinstance(message, dict) else [message]


def holes(message):
    return {hole for text in forms(message) for hole in re.findall(r"\{(\w+)\}", text)}


def codes_in_python():
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield file, node.value


def codes_in_javascript():
    for file in PACKAGE.rglob("*.js"):
        for text in re.findall(r'"([\w.]+)"', file.read_text(encoding="utf-8")):
            yield file, text


def test_the_four_languages_are_offered_by_their_own_names():
    expected = {"en": "English", "uk": "Українська", "bg": "Български", "de": "Deutsch"}
    assert expected.items() <= catalogue().items()


@pytest.mark.parametrize("language", MESSAGES)
def test_no_message_is_missing_or_empty(language):
    assert MESSAGES[language].keys() ^ ENGLISH.keys() == set()
    assert [code for code, message in MESSAGES[language].items() if not all(map(str.strip, forms(message)))] == []


@pytest.mark.parametrize("language", MESSAGES)
def test_a_translation_has_the_holes_of_the_english(language):
    assert [code for code, message in MESSAGES[language].items() if holes(message) != holes(ENGLISH[code])] == []


@pytest.mark.parametrize("language", MESSAGES)
def test_a_plural_has_the_forms_that_the_browser_will_ask_for(language, chromium):
    with chromium.new_page() as page:
        needed = page.evaluate("(code) => new Intl.PluralRules(code).resolvedOptions().pluralCategories", language)
    plurals = {code: message for code, message in MESSAGES[language].items() if isinstance(message, dict)}
    assert plurals
    assert [code for code, message in plurals.items() if set(message) != set(needed)] == []


@pytest.mark.parametrize("language", ["uk", "bg"])
def test_no_sentence_was_left_in_english(language):
    def is_english(text):
        words = re.sub(r"\{\w+\}", "", text)
        return len(re.findall("[a-z]{3,}", words)) >= 3 and not re.search("[а-я]", words)

    assert [code for code, message in MESSAGES[language].items() if any(map(is_english, forms(message)))] == []


@pytest.mark.parametrize("strings", [codes_in_python, codes_in_javascript])
def test_every_code_in_the_source_has_a_message(strings):
    used = {
        (file.name, text)
        for file, text in strings()
        if CODE.fullmatch(text) and text.split(".")[0] in FAMILIES and not FILE_NAME.fullmatch(text)
    }
    assert len(used) > 20
    assert {(file, code) for file, code in used if code not in ENGLISH} == set()


def test_the_page_has_no_message_that_it_never_shows():
    source = "".join(file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.js"))
    built = tuple(re.findall(r"`(page\.[\w.]+)\$\{", source))
    own = [code for code in ENGLISH if code.startswith("page.") and not code.startswith(built)]
    assert [code for code in own if f'"{code}"' not in source] == []


def test_say_chooses_the_plural_and_names_a_colour():
    assert say("page.cards_won", {"count": 1}) == "1 card won"
    assert say("page.cards_won", {"count": 2}) == "2 cards won"
    assert say("page.bonus_for", {"attribute": "pyrus"}) == "Bonus for Pyrus"


@pytest.mark.parametrize("language", MESSAGES)
def test_a_message_names_a_button_by_its_label(language):
    def is_named(label, code):
        labels = [MESSAGES[language][key] for key, text in ENGLISH.items() if text == label]
        return all(any(one in text for one in labels) for text in forms(MESSAGES[language][code]))

    named = {(label, code) for code, message in ENGLISH.items() for label in re.findall("“([A-Z][^”]*)”", str(message))}
    assert ("Undo", "match.dropped") in named
    assert {pair for pair in named if not is_named(*pair)} == set()


@pytest.mark.parametrize("language", ["uk", "bg"])
def test_no_word_between_two_players_is_left_in_latin_letters(language):
    assert not MESSAGES[language]["page.battle.versus"].isascii()
