"""Short games, six players, leaving, the page's die and learning to count, each played to its end on a small phone."""

import pytest
from playwright.sync_api import expect

from companion.languages import say
from tests.browser import SMALL_PHONE, check_screen, check_sizes
from tests.page.hands import cell
from tests.page.scenes import bakugan, begin, button, caught_up, headline, logged, play, position, settled, view
from tests.page.test_small_phones import OUT_OF_VIEW
from tests.page.turns import NAMES
from tests.support import until

VOICE = """
window.heard = [];
speechSynthesis.getVoices = () => [{ name: "Test", lang: navigator.language, localService: true }];
window.SpeechSynthesisUtterance = class extends EventTarget { constructor(text) { super(); this.text = text; } };
speechSynthesis.speak = (said) => { said.text && heard.push(said.text); said.dispatchEvent(new Event("end")); };
"""


class Phone:
    """A page in one language, whose controls are found by the codes of their labels."""

    def __init__(self, page, server, language):
        self.page, self.server, self.language = page, server, language

    def says(self, code, **params):
        return say(code, params, self.language)

    def press(self, code, **params):
        button(self.page, self.says(code, **params)).first.tap()

    def start(self):
        before = self.server.table()["match"]
        self.press("page.start.go")
        until(lambda: self.server.table()["match"] != before)
        caught_up(self.page, self.server)

    def acts(self, tap):
        """Makes a tap that adds to the match, and waits to see it."""
        after = settled(self.page, self.server)["after"]
        tap()
        until(lambda: self.server.table()["match"]["after"] > after)
        caught_up(self.page, self.server)

    def rolls(self, value):
        self.acts(button(self.page, str(value)).tap)

    def chooses(self, code):
        self.press("page.more")
        self.press(code)

    def fits(self):
        settled(self.page, self.server)
        self.page.evaluate("document.querySelector('.play').dataset.settling = ''")
        assert self.page.evaluate(OUT_OF_VIEW) == []
        assert self.page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
        check_sizes(self.page)


@pytest.fixture(params=["bg", "de"])
def phone(request, server, open_page):
    """On New match, after a plain match for two."""
    begin(server, {"game": "ludo", "players": [{"name": "Ana"}, {"name": "Boris"}]})
    page = open_page(f"{server.url}/#/new/ludo", SMALL_PHONE, VOICE, locale=request.param)
    return Phone(page, server, request.param)


def test_a_short_game_takes_one_tap_a_roll(phone):
    page, server = phone.page, phone.server
    page.get_by_role("button", name=phone.says("page.length.pawns", count=1)).tap()
    page.get_by_label(phone.says("page.length.auto_move")).check()
    page.get_by_label(phone.says("page.length.limit")).select_option("20")
    check_sizes(page)
    phone.start()
    assert view(server)["header"]["switches"].items() >= {"pawns": 1, "minutes": 20}.items()
    expect(page.get_by_role("timer")).to_have_text(phone.says("history.minutes", minutes=20))

    phone.acts(lambda: phone.press("page.ludo.throw"))
    assert logged(server)[0]["page_die"] is True
    phone.fits()
    phone.press("page.log")
    expect(page.get_by_role("dialog")).to_contain_text(phone.says("page.ludo.page_die"))
    phone.press("page.close")
    play(server, position(pawns=[[33], [0]], turn=0))
    phone.rolls(6)
    phone.rolls(3)
    expect(headline(page)).to_contain_text(phone.says("match.won", player="Ana"))

    settled(page, server)
    phone.press("page.play_again")
    until(lambda: not view(server)["lines"])
    assert (view(server)["header"]["auto_move"], view(server)["pawns"]) == (True, [[0], [0]])


def test_six_play_until_one_leaves_and_two_draw(phone):
    page, server = phone.page, phone.server
    for _ in range(4):
        phone.press("page.start.add_player")
    for index, name in enumerate((*NAMES, "Emilia", "Fritz")):
        page.get_by_label(phone.says("page.name"), exact=True).nth(index).fill(name)
    phone.start()
    header = view(server)["header"]
    assert (header["board"], len({one["colour"] for one in header["players"]})) == ("star48", 6)

    play(server, position(pawns=[[0, 3, 12, 49], [0, 0, 14, 50], [0, 1, 2, 3], *[[0, 0, 0, 20]] * 3]))
    phone.rolls(6)
    phone.fits()
    phone.acts(page.locator(".moves button").first.tap)
    phone.chooses("page.leave")
    phone.acts(button(page, NAMES[2]).tap)
    phone.fits()
    play(server, position(pawns=[[0, 3, 12, 49], [0, 0, 14, 50], [0] * 4, *[[0, 0, 0, 20]] * 3]))
    phone.acts(lambda: phone.chooses("page.finish"))
    expect(headline(page)).to_contain_text(phone.says("match.drawn", players=", ".join(NAMES[:2])))
    assert view(server)["ranks"] == [1, 1, 6, 3, 3, 3]
    phone.fits()

    page.goto(f"{server.url}/#/history")
    expect(page.locator(".listed").first.locator(".victor")).to_have_count(2)
    check_sizes(page)
    page.locator(".listed").first.tap()
    expect(page.locator(".viewer .victor")).to_have_count(2)
    check_sizes(page)


def test_a_child_counts_by_tapping_the_cell(phone):
    page, server = phone.page, phone.server
    page.get_by_label(phone.says("page.computer.played_by", player="Ana")).select_option("learning")
    page.get_by_role("button", name=phone.says("page.length.pawns", count=2)).tap()
    phone.start()
    play(server, position(pawns=[[20, 39], [0, 0]]))

    def touches(step):
        page.touchscreen.tap(*cell(page, 0, step))

    def heard(last):
        page.wait_for_function("(last) => heard.at(-1)?.includes(last)", arg=last)
        return page.evaluate("heard.splice(0)")

    phone.rolls(2)
    heard(phone.says("ludo.next.choose_and_count", player="Ana"))
    expect(page.locator(".stage :is(.target, .hint polyline)")).to_have_count(0)
    assert not {"22", "41"} & set(page.locator(".play").inner_text().split())
    phone.fits()
    touches(20)
    phone.acts(lambda: touches(23))
    too_far = phone.says("ludo.slip.too_far", count=1)
    expect(page.locator(".headline.slip")).to_contain_text(too_far)
    assert heard(phone.says("page.count.which_cell"))[:3] == [too_far, "1", "2"]
    phone.fits()
    if phone.language == "bg":
        check_screen(page)
    phone.acts(lambda: touches(22))
    assert heard(phone.says("page.count.right"))[:2] == ["1", "2"]

    play(server, position(pawns=[[40, 44], [0, 0]], turn=0))
    phone.rolls(1)
    settled(page, server)
    phone.press("page.count.hop")
    phone.acts(lambda: phone.press("page.count.here"))
    heard(phone.says("match.won", player="Ana"))

    page.goto(f"{server.url}/#/stats/ludo")
    report = page.locator(".card", has_text=phone.says("stats.counting.about"))
    expect(report.locator("li")).to_contain_text("50")
    check_sizes(page)


def test_a_bakugan_player_leaves_and_a_typed_result_is_a_draw(phone):
    page, server = phone.page, phone.server
    begin(server, bakugan())
    page.goto(server.url)
    settled(page, server)
    phone.chooses("page.leave")
    phone.acts(button(page, "Ana").tap)
    expect(headline(page)).to_contain_text(phone.says("match.won", player="Boris"))
    phone.fits()

    page.goto(f"{server.url}/#/history")
    phone.press("history.enter")
    for index, name in enumerate(("Ana", "Boris", "Cleo", "Dara", "Emil")):
        page.locator(f"[name=player{index}]").fill(name)
    page.locator("[name=place1]").select_option("1")
    page.locator("[name=place4]").select_option("3")
    check_sizes(page)
    phone.press("page.save")
    expect(page.locator("#toasts")).to_contain_text(phone.says("history.entered"))
    typed = next(one for one in server.http.get("/api/history").json()["matches"] if len(one["players"]) == 5)
    assert [one["place"] for one in typed["players"]] == [1, 1, 3, 3, 5]
