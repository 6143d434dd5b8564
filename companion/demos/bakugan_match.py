"""Who plays in the Bakugan demo. The Bakugan are our own invention."""

from companion.rules import Line


def team(*bakugan: tuple[str, str, int]) -> list[Line]:
    return [{"name": name, "attribute": attribute, "g": g} for name, attribute, g in bakugan]


HEADER: Line = {
    "game": "bakugan",
    "id": "demo-bakugan",
    "players": [
        {"name": "Ana", "bakugan": team(("Ember", "pyrus", 420), ("Dawn", "haos", 380), ("Ripple", "aquos", 450))},
        {
            "name": "Bo",
            "bakugan": team(("Shade", "darkus", 440), ("Gale", "ventus", 360), ("Boulder", "subterra", 480)),
        },
    ],
}
