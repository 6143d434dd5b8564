"""The page shows the rules that are in force, and words them accordingly."""

import re

from playwright.sync_api import expect

from companion.rules import catalogue
from tests.browser import PHONE
from tests.page.scenes import bakugan, begin, button, caught_up, headline, ludo


def test_the_rules_in_force_are_shown_and_the_rule_pages_follow_them(server, playing):
    page = playing(ludo(rules="german", switches={"three_tries": True, "head_start": True}), size=PHONE)
    expect(headline(page)).to_contain_text("Rules: German · A six must enter · Head start · Three tries.")
    button(page, "More").tap()
    page.get_by_role("link", name=re.compile("^Rules German.*Three tries")).tap()
    rules = page.get_by_role("listitem")
    expect(rules.nth(2)).to_contain_text("nobody waits for a six")
    expect(rules.nth(3)).to_contain_text(re.compile("a six must bring one out.*you get three rolls"))
    expect(rules.nth(7)).to_have_text("L7One pawn to a cell: you may not stop where one of your own stands.")

    begin(server, bakugan(rules="full"))
    page.go_back()
    caught_up(page, server)
    page.evaluate("location.hash = '#/rules'")
    expect(rules.filter(has_text="B11")).to_contain_text("whoever won")
    expect(rules.filter(has_text="L7")).to_contain_text(re.compile("go past such a pair, but not stop on it.$"))


def test_every_switch_changes_the_wording_of_a_rule(server, open_page):
    page = open_page(f"{server.url}/#/rules")
    expect(page.get_by_role("listitem").first).to_be_visible()
    worded = "async (given) => (await import('/static/js/play/rulebook.js')).ruleTexts(...given).textContent"
    for game in catalogue().values():
        usual = next(iter(game["presets"].values()))
        others = [
            {name: value} for name, values in game["switches"].items() for value in values if value != usual[name]
        ]
        texts = {page.evaluate(worded, [game["rules"], usual | changed]) for changed in [{}, *others]}
        assert len(texts) == len(others) + 1
