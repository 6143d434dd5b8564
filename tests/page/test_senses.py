"""What the table hears and sees: the voice, languages, movement, and a screen that stays lit."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.page.scenes import bakugan, begin, button, caught_up, headline, ludo, play, position
from tests.rules.support import gate, move, roll
from tests.support import until

# A machine without speakers has no voices, so the browser's speech is replaced and its sounds are counted.
EARS = """
window.heard = [];
const voices = [
    {name: "far", lang: "de-DE", localService: false},
    {name: "near", lang: "en-GB", localService: true},
    {name: "близький", lang: "uk_UA", localService: true},
];
window.SpeechSynthesisUtterance = class extends EventTarget { constructor(text) { super(); this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({voice, text}) => text && heard.push(`${voice.name}: ${text}`);
OscillatorNode.prototype.start = function () { heard.push(this.type); };
OscillatorNode.prototype.stop = () => {};
"""


def hears(page, server, *lines):
    page.evaluate("heard.length = 0")
    play(server, *lines)
    caught_up(page, server)
    return page.evaluate("heard")


def test_rulings_are_spoken_a_foul_has_its_own_sound_and_mute_is_remembered(server, playing):
    page = playing(ludo(), script=EARS)
    headline(page).click()
    begin(server, bakugan())
    caught_up(page, server)
    assert page.evaluate("heard") == ["near: Field, open! Ana, lay a gate card, nearer your opponent."]
    assert hears(page, server, gate(0, 0)) == ["near: Gate card, set! Ana, roll. Bakugan, brawl!"]
    assert hears(page, server, {"do": "foul", "player": 1})[:2] == ["sawtooth", "sawtooth"]
    button(page, "Mute").click()
    page.reload()
    headline(page).click()
    assert hears(page, server, {"do": "undo"}) == []


@pytest.mark.parametrize(
    ("locale", "sentence", "heard"),
    [
        ("uk-UA", "Boris, кидай кубик.", "близький: "),
        ("bg-BG", "Boris, хвърли зара.", "sine"),
        ("de-AT", "Boris, würfle.", "sine"),
        ("fr-FR", "Boris, roll the die.", "near: "),
    ],
)
def test_the_browsers_language_is_used_with_a_local_voice_or_a_chime(locale, sentence, heard, server, playing):
    page = playing(ludo(), position(pawns=[[0, 0, 0, 1], [0, 0, 0, 0]]), roll(0, 2), script=EARS, locale=locale)
    headline(page).click()
    assert hears(page, server, move(0, 1, 3))[0].startswith(heard)
    expect(headline(page)).to_contain_text(sentence)


def test_a_chosen_language_and_theme_are_kept_and_plurals_are_right(server, playing):
    page = playing(ludo(), position(pawns=[[0, 0, 0, 44], [0, 0, 43, 44]]), color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("link", name="Settings").click()
    button(page, "Light").click()
    button(page, "Українська").click()
    page.get_by_role("link", name="Стіл").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    play(server, position(pawns=[[0, 0, 0, 0], [0, 0, 43, 44]]))
    for label in ("0 фішок у домі", "2 фішки в домі"):
        expect(page.get_by_role("img", name=label)).to_be_visible()


def test_a_name_stays_text_on_the_page_and_in_the_voice(server, playing):
    name = "<img src=x onerror=alert(1)> {value}"
    page = playing(ludo(name, "[[slnc 9000]]"), script=EARS)
    headline(page).click()
    (spoken,) = hears(page, server, roll(0, 3))
    expect(headline(page)).to_contain_text(f"{name} rolls 3.")
    assert page.locator("main img").count() == 0
    assert not set(spoken) & set("<>[]")


@pytest.mark.parametrize(("motion", "hops"), [("no-preference", [4]), ("reduce", [])])
def test_a_move_is_counted_cell_by_cell_unless_motion_is_reduced(motion, hops, server, playing):
    spy = """window.hops = []; const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (this.matches(".pawn")) hops.push(frames.length);
            return animate.call(this, frames, timing);
        }"""
    page = playing(ludo(), position(pawns=[[0, 0, 0, 1], [0, 0, 0, 0]]), roll(0, 4), script=spy, reduced_motion=motion)
    play(server, move(0, 1, 5))
    expect(page.locator(".count")).to_have_text(["1", "2", "3", "4"])
    assert page.evaluate("hops") == hops
    assert hops or page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(
    "spy",
    [
        "navigator.wakeLock.request = async () => (window.lit = true) && {release: async () => (lit = false)}",
        """delete Navigator.prototype.wakeLock; const play = HTMLMediaElement.prototype.play;
        HTMLMediaElement.prototype.play = function () {
            this.onplaying = this.onpause = () => (window.lit = !this.paused);
            return play.call(this);
        }""",
    ],
    ids=["wake lock", "plain HTTP"],
)
def test_the_screen_stays_lit_while_a_match_is_played(spy, server, playing):
    page = playing(ludo(), size=PHONE, script=spy)
    headline(page).tap()
    until(lambda: page.evaluate("window.lit"))
    play(server, {"do": "pause"})
    until(lambda: page.evaluate("window.lit") is False)


def test_the_first_load_is_under_300_kb_in_the_longest_language(playing):
    page = playing(ludo(), locale="uk-UA")
    sent = page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)")
    assert 20_000 < sent < 300_000
