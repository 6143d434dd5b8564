"""Whole matches by random taps, drags and swipes on a phone and a computer.

What a gesture promises is read off the screen alone. After each one the log must hold just the promises that the rules
allow, and both screens must show that log. `SEEDS=20 pytest tests/page/test_random_play.py` plays more matches.
"""

import os
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from companion.rules import Match, Refusal
from tests.browser import SMALL_PHONE
from tests.page.hands import cell, drag, hold_and_drag, swipe
from tests.page.scenes import bakugan, begin, logged, ludo, stock
from tests.rules.support import move, roll

MOST_GESTURES = 400

SIGHT = """() => {
    scrollTo(0, 0);
    const players = [...document.querySelectorAll(".player")];
    const all = (selector) => [...document.querySelectorAll(selector)].map((one) => {
        const { x, y, width, height } = one.getBoundingClientRect();
        return {
            at: [x + width / 2, y + height / 2],
            says: one.getAttribute("aria-label") ?? one.textContent,
            key: one.dataset.key,
            slot: Number(one.closest("[data-slot]")?.dataset.slot),
            player: players.indexOf(one.closest(".player")),
        };
    });
    return {
        turn: players.findIndex((one) => one.ariaCurrent === "true"),
        die: document.querySelectorAll(".moves > .die circle").length,
        won: players.map((one) => one.querySelectorAll(".trophies .won").length),
        pawns: all(".stage .pawn"), faces: all(".dice button"), undo: all(".tools .grow:enabled"),
        slots: all(".slot[role=button]"), cards: all(".slot.taken"), balls: all(".slot [data-key^=ball]"),
        ready: all(".zone.ready svg").filter(({ at }) => at[0]), used: all(".zone.used"),
        miss: all(".miss"), offers: all(".offers button"),
        fighters: all(".open .name"), winners: all(".winners button"), asking: all(".asking")[0]?.says,
    };
}"""


class Device:
    def __init__(self, page, by_finger):
        self.page, self.by_finger = page, by_finger

    def tap(self, thing):
        (self.page.touchscreen.tap if self.by_finger else self.page.mouse.click)(*thing["at"])

    def drag(self, thing, to):
        (hold_and_drag if self.by_finger else drag)(self.page, thing["at"], to)


class Ludo:
    header = ludo()

    @staticmethod
    def shown(sight):
        return sorted(pawn["key"] for pawn in sight["pawns"])

    @staticmethod
    def held(match):
        return sorted(f"{player}:{step}" for player, own in enumerate(match.ruling()["pawns"]) for step in own)

    @staticmethod
    def gesture(device, sight, luck):
        """Makes a gesture, and gives its name and the line that it promises."""
        turn, die = sight["turn"], sight["die"]
        pawns = [(pawn, *map(int, pawn["key"].split(":"))) for pawn in sight["pawns"]]
        if not die and luck.random() < 0.65:
            face = luck.choice(sight["faces"])
            device.tap(face)
            return "die", roll(turn, int(face["says"]))
        if not die:
            # Far ahead, so that the match ends soon.
            pawn, player, step = min(luck.sample(pawns, 3), key=lambda one: one[2])
            to = luck.choice([one for one in range(36, 45) if one != step])
            device.drag(pawn, cell(device.page, 2 * player, to))
            steps = [[at for one, whose, at in pawns if whose == each and one is not pawn] for each in range(2)]
            steps[player].append(to)
            return "correction", {"do": "position", "pawns": steps}
        pawn, player, step = luck.choice([one for one in pawns if one[1] == turn and one[2] < 44])
        to = step + die if step else 1
        if luck.random() < 0.6 or to > 44:
            device.tap(pawn)
            return "pawn", move(player, step, to)
        if luck.random() < 0.3 and to < 44:
            to += 1
        device.drag(pawn, cell(device.page, 2 * player, to))
        return "dragged move", move(player, step, to)


class Bakugan:
    header = bakugan()

    @staticmethod
    def shown(sight):
        field = not sight["fighters"] and max(sight["won"]) < 3
        return sight["won"], field and sorted((ball["slot"], ball["key"]) for ball in sight["balls"])

    @staticmethod
    def held(match):
        now = match.ruling()
        balls = [(int(slot), f"ball {player}") for slot, own in now["field"].items() for player, _ in own]
        return now["won"], now["phase"] in ("roll", "shift") and sorted(balls)

    @staticmethod
    def gesture(device, sight, luck):
        turn = sight["turn"]
        if sight["winners"]:
            return Bakugan.battle(device, sight, luck)
        if sight["miss"] and sight["ready"] and luck.random() < 0.35:
            ball = luck.choice(sight["ready"])
            place = luck.choice([*sight["cards"], *(sight["used"][turn : turn + 1] if ball["player"] == turn else [])])
            device.drag(ball, place["at"])
            slot = place["slot"] if place in sight["cards"] else None
            return "dragged roll", {"do": "roll", "player": ball["player"], "slot": slot}
        if sight["miss"] and luck.random() < 0.15:
            device.tap(sight["miss"][0])
            return "miss", {"do": "roll", "player": turn, "slot": None}
        cards = [slot for slot in sight["slots"] if not slot["says"].startswith("Lay")]
        slot = luck.choice(cards if cards and luck.random() < 0.7 else sight["slots"])
        device.tap(slot)
        verb = {"Lay": "gate", "It": "roll", "Shift": "shift", "Lift": None}[slot["says"].split()[0]]
        return verb or "lift", verb and {"do": verb, "slot": slot["slot"]}

    @staticmethod
    def battle(device, sight, luck):
        names = [player["name"] for player in Bakugan.header["players"]]
        if not sight["offers"] or luck.random() < 0.2:
            winner = luck.choice(sight["winners"])
            device.tap(winner)
            return "winner", {"do": "reveal", "winner": int(winner["says"].startswith(names[1]))}
        offer = luck.choice(sight["offers"])
        device.tap(offer)
        if sight["asking"].startswith("Turn the card"):
            return "card", {"do": "reveal", "card": "Volcano" if "Volcano" in offer["says"] else "Night sky"}
        player = int(sight["asking"].startswith(names[1]))
        team = [one["name"] for one in Bakugan.header["players"][player]["bakugan"]]
        which = next(index for index, name in enumerate(team) if offer["says"].startswith(name))
        return "name", {"do": "name", "player": player, "bakugan": which}


def allowed(match, promise):
    """A tap on a place names no player, and is offered only when it is legal."""
    return ("player" not in promise and "slot" in promise) or not isinstance(match.apply(promise), Refusal)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 1))))
@pytest.mark.parametrize("game", [Ludo, Bakugan])
def test_the_log_holds_what_the_screen_promised(game, seed, server, open_page):
    stock(server)
    begin(server, game.header)
    match, luck, made = Match.start(server.table()["match"]["header"]), random.Random(seed), Counter()
    phone = Device(open_page(server.url, SMALL_PHONE), by_finger=True)
    computer = Device(open_page(server.url, (1280, 720)), by_finger=False)

    def look(device):
        device.page.wait_for_selector(f'.play[data-shown="{match.header["id"]} {match.length}"]:not([data-settling])')
        if match.ruling().get("phase") == "battle":
            device.page.wait_for_selector(".offers")  # the collection comes a moment later
        sight = device.page.evaluate(SIGHT)
        assert game.shown(sight) == game.held(match)
        return sight

    while match.status != "over":
        assert made.total() < MOST_GESTURES
        device = luck.choice([phone, computer])
        sight, chance = look(device), luck.random()
        if device is phone and chance < 0.25:
            x, y = luck.choice([*sight["pawns"], *sight["ready"], *sight["slots"], *sight["winners"]])["at"]
            swipe(phone.page, (x, y), (x + luck.randint(-40, 40), y + luck.choice([-1, 1]) * luck.randint(40, 90)))
            name, promise = "swipe", None
        elif chance > 0.95 and sight["undo"]:
            device.tap(sight["undo"][0])
            name, promise = "undo", {"do": "undo"}
        else:
            name, promise = game.gesture(device, sight, luck)
        print(name, promise)
        made[name] += 1
        if promise and not allowed(match, promise):
            made["refused"] += 1
            expect(device.page.locator(".headline.foul")).to_be_visible()
        elif promise:
            device.page.wait_for_selector(f'.play:not([data-shown$=" {match.length}"])')
            (line,) = logged(server)[match.length :]
            assert {key: as_set(line[key]) for key in promise} == {key: as_set(promise[key]) for key in promise}
            match = match.apply(line)

    for device in (phone, computer):
        look(device)
    assert len(logged(server)) == match.length
    print(made)
    assert len(made) >= 5


def as_set(value):
    """Pawns are in no order."""
    return [sorted(own) for own in value] if isinstance(value, list) else value
