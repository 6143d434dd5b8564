"""History, replay, players and statistics in Chromium."""

import pytest
from playwright.sync_api import expect

from companion.rules.games import REWRITES
from tests.browser import NARROW_PHONE, PHONE, TELEVISION, check_screen
from tests.history.support import generated, match_file, result

MARKUP = "<img src=x onerror=alert(1)>"
LONG = "Ж" * 64


@pytest.fixture
def server(log, serve):
    log.put(generated("ludo", ["Ann", MARKUP], 1, mistakes=0.1))
    log.put(generated("bakugan", ["Ann", LONG, "Bo"], 2, day=2, mistakes=0.1))
    log.put(result("told #1?", "Anna", "Bo"))
    return serve("--mat", "off")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize(("size", "locale"), [(PHONE, "uk"), (TELEVISION, "de")])
def test_every_screen_is_accessible_and_names_stay_text(server, open_page, size, locale):
    page = open_page(server.url + "/#/history", size, locale=locale)
    for path, drawn in (
        ("history", ".listed"),
        ("replay/ludo-1", ".viewer .board"),
        ("stats/ludo", ".faces"),
        ("replay/bakugan-2", ".viewer .gates"),
        ("stats/bakugan", ".bars .badge"),
        ("players", ".list"),
    ):
        page.goto(f"{server.url}/#/{path}")
        page.wait_for_selector(drawn)
        expect(page.locator("main")).to_contain_text(LONG if "bakugan" in path else MARKUP)
        check_screen(page)


def test_a_match_is_found_stepped_through_deleted_and_brought_back(server, open_page, log):
    page = open_page(server.url + "/#/history", TELEVISION)
    page.get_by_label("Player").select_option(label="Ann")
    expect(page.locator(".listed")).to_have_count(2)
    page.get_by_label("To", exact=True).fill("2031-05-01")
    expect(page.locator(".listed")).to_have_count(1)
    page.locator(".listed").click()

    match, sentence = log.match("ludo-1"), page.locator(".sentence")
    expect(sentence).to_contain_text(f"{match.state.names[match.winner]} wins the match!")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text(f"Ann rolls {match.lines[0]['value']}.")
    foul = next(index for index, line in enumerate(match.lines) if line["do"] == "foul")
    page.get_by_role("slider").fill(str(foul + 1))
    expect(sentence).to_contain_text("Foul")
    press(page, "Every action")
    expect(page.locator(".rulings li")).to_have_count(match.length + 1)
    in_force = [step.line for step in match.history]
    struck = [line for line in match.lines if line["do"] not in REWRITES and line not in in_force]
    assert page.locator(".rulings s").count() == len(struck) > 0

    press(page, "Delete")
    expect(page.locator(".empty")).to_have_text("No match fits this search.")
    press(page, "Deleted matches")
    press(page, "Bring back")
    expect(page.locator("#toasts")).to_have_text("The match is back.")
    assert log.match("ludo-1").lines == match.lines


def test_results_imports_and_merges_reach_the_standings(server, open_page):
    page = open_page(server.url + "/#/history")
    press(page, "Enter a result")
    check_screen(page)
    page.get_by_label("Winner").fill("anna")
    page.get_by_label("Opponent 1").fill("Cleo")
    press(page, "Save")
    expect(page.locator(".listed")).to_have_count(4)

    press(page, "Import and export")
    check_screen(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Spreadsheet").click()
    assert ",Cleo," in download.value.path().read_text(encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        press(page, "Import a match file")
    file = match_file(result("more", "Anna", "Bo")).encode()
    chooser.value.set_files({"name": "more.jsonl", "mimeType": "text/plain", "buffer": file})
    expect(page.locator("#toasts")).to_contain_text("Matches added: 1.")

    page.get_by_role("link", name="Players").click()
    press(page, "Change Ann")
    page.get_by_label("This is the same person as").select_option(label="Bo")
    press(page, "Merge")
    expect(page.get_by_role("alert")).to_contain_text("have played each other")
    check_screen(page)
    page.get_by_label("This is the same person as").select_option(label="Anna")
    press(page, "Merge")
    expect(page.locator(".list")).to_contain_text("Also known as Ann")

    page.goto(server.url + "/#/stats/ludo")
    expect(page.locator(".standings li", has_text="Anna")).to_contain_text("of 4")
    page.get_by_role("link", name="Anna").click()
    page.locator(".listed[data-key^=told]").click()
    expect(page.locator("h1")).to_have_text("Anna and Bo")


def choose(page, label, content, name="file"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label, exact=True).first.click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_a_result_is_saved_once_after_a_lost_reply_and_can_be_changed_like_a_matchs_day(server, open_page, log):
    page = open_page(server.url + "/#/history")
    page.route("**/api/results", lambda route: (route.fetch(), route.abort("connectionreset")), times=1)
    press(page, "Enter a result")
    page.get_by_label("Winner").fill("Cloe")
    page.get_by_label("Opponent 1").fill("Bo")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_be_visible()
    press(page, "Save")
    expect(page.locator("#toasts")).to_contain_text("The result is in the history.")
    expect(page.locator(".listed", has_text="Cloe")).to_have_count(1)

    page.locator(".listed", has_text="Cloe").click()
    press(page, "Change the result")
    page.get_by_label("Winner").fill("Cleo")
    press(page, "Save")
    expect(page.locator("h1")).to_have_text("Cleo and Bo")
    assert "Cloe" not in [one["name"] for one in log.players.all()]

    page.goto(server.url + "/#/replay/ludo-1")
    press(page, "Change the day")
    page.get_by_label("Day", exact=True).fill("2020-02-02")
    press(page, "Save")
    expect(page.locator("main header")).to_contain_text("Feb 2, 2020")


def test_back_finds_the_filters_as_they_were(server, open_page):
    page = open_page(server.url + "/#/stats/ludo")
    press(page, "Bakugan")
    press(page, "30 days")
    page.get_by_role("link", name="Ann", exact=True).click()
    page.get_by_role("combobox", name="Game").select_option(label="Bakugan")
    expect(page.locator(".listed")).to_have_count(1)
    page.locator(".listed").click()
    page.wait_for_selector(".viewer")
    page.go_back()
    expect(page.get_by_label("Game")).to_have_value("bakugan")
    page.go_back()
    expect(page.locator("[role=group] [aria-pressed=true]")).to_have_text(["Bakugan", "30 days"])


def test_the_page_restores_a_backup_and_imports_a_long_history(server, open_page, log, tmp_path):
    saved = server.http.get("/api/backup").content
    page = open_page(server.url + "/#/history")
    press(page, "Import and export")
    with (long := tmp_path / "long.jsonl").open("w") as file:
        file.writelines([match_file(result("more", "Anna", "Bo")), *[" " * 99_999 + "\n"] * 330])
    with page.expect_file_chooser() as chooser:
        press(page, "Import a match file")
    chooser.value.set_files(long)
    expect(page.locator(".listed")).to_have_count(4)
    long.unlink()

    press(page, "Import and export")
    choose(page, "Import a match file", saved)
    page.get_by_role("dialog", name="Restore a backup").get_by_role("button", name="Restore a backup").click()
    expect(page.locator("#toasts")).to_contain_text("Restored. Matches: 3.")
    expect(page.locator(".listed")).to_have_count(3)


def test_a_long_collection_is_searched_and_sorted_and_an_import_names_what_it_left_out(server, open_page):
    page = open_page(server.url + "/#/collection", NARROW_PHONE, locale="bg")
    choose(page, "Внеси таблица", b"name,attribute,g\nA,haos,lots")
    expect(page.locator("#toasts")).to_contain_text('Ред 2: "g" трябва да е цяло число')
    rows = "".join(f"Ball {n},{('Haos', 'Pyrus')[n % 2]},{300 + n},ann,1\n" for n in range(100))
    choose(page, "Внеси таблица", f"Name,Type,G-Power,Owner,Price\n{rows}Goreene,Aurelus,500,,\n".encode())
    expect(page.locator("main .notice")).to_contain_text(["Price", "Goreene"])
    check_screen(page)

    page.get_by_role("button", name="Покажи още").scroll_into_view_if_needed()
    expect(page.get_by_role("searchbox")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("хаос 39")
    page.get_by_label("Подредба").select_option("g")
    page.reload()
    expect(page.locator(".option b")).to_have_text([f"Ball {n}" for n in (98, 96, 94, 92, 90)])
    with page.expect_download() as download:
        page.get_by_role("link", name="Изтегли като CSV").click()
    assert "bakugan;Ball 0;Ann;haos;300" in download.value.path().read_text(encoding="utf-8")
