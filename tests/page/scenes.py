"""Matches to put on the table, and ways to find what is on the page."""

import json

from playwright.sync_api import expect

COLLECTION = [
    {"kind": "bakugan", "owner": "Ana", "name": "Ember", "attribute": "pyrus", "g": 400},
    {"kind": "bakugan", "owner": "Ana", "name": "Halo", "attribute": "haos", "g": 380},
    {"kind": "bakugan", "owner": "Ana", "name": "Ripple", "attribute": "aquos", "g": 450},
    {"kind": "bakugan", "owner": "Boris", "name": "Shade", "attribute": "darkus", "g": 420},
    {"kind": "bakugan", "owner": "Boris", "name": "Gust", "attribute": "ventus", "g": 350},
    {"kind": "bakugan", "owner": "Boris", "name": "Boulder", "attribute": "subterra", "g": 500},
    {"kind": "gate", "name": "Volcano", "bonus": {"pyrus": 120, "darkus": 80, "aquos": -50}},
    {"kind": "gate", "name": "Night sky", "bonus": {"darkus": 150, "haos": 40}},
]


def ludo(*names, **more):
    colours = ("red", "yellow") if len(names) < 3 else ("red", "blue", "yellow", "green")
    players = [
        {"name": name, "colour": colour} for name, colour in zip(names or ("Ana", "Boris"), colours, strict=False)
    ]
    return {"game": "ludo", "players": players, **more}


def bakugan(*names, **more):
    def team(name):
        own = [piece for piece in COLLECTION if piece.get("owner") == name]
        return [{key: piece[key] for key in ("name", "attribute", "g")} for piece in own]

    return {"game": "bakugan", "players": [{"name": n, "bakugan": team(n)} for n in names or ("Ana", "Boris")], **more}


def land(player, slot, which=None):
    return {"do": "roll", "player": player, "slot": slot, "bakugan": which}


def position(**facts):
    return {"do": "position", **facts}


def begin(server, header, *lines):
    server.http.post("/api/matches", json=header).raise_for_status()
    play(server, *lines)


def play(server, *lines):
    for line in lines:
        answer = server.http.post(f"/api/matches/{server.table()['match']['id']}/actions", json=line)
        assert answer.status_code == 200, answer.text


def stock(server):
    for piece in COLLECTION:
        server.http.post("/api/collection", json=piece).raise_for_status()


def view(server):
    return server.table()["match"]["view"]


def caught_up(page, server):
    """Waits until the page shows the match as the server has it, and gives that match."""
    match = server.table()["match"]
    expect(page.locator(".play")).to_have_attribute("data-shown", f"{match['id']} {match['after']}")
    return match


def settled(page, server):
    """As `caught_up`, and until the page takes taps again."""
    match = caught_up(page, server)
    page.wait_for_selector(".play:not([data-settling])", state="attached")
    return match


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def headline(page):
    return page.get_by_role("heading", level=1)


def logged(server):
    """Every action of the match on show, without what the table stamps on it."""
    export = server.http.get(f"/api/matches/{server.table()['match']['id']}/export")
    lines = [json.loads(line) for line in export.text.splitlines()[1:]]
    return [{key: value for key, value in line.items() if key not in ("t", "source")} for line in lines]
