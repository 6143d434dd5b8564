"""The fullest moments of both games: four players with long names, long sentences, and a long collection."""

from tests.page.scenes import bakugan, land, ludo, position
from tests.rules.support import gate, move, roll

NAMES = ("Wolfgang-Maria", "Александринова", "Maximilianhugo", "Жовтоблакитний")
SPREAD = position(pawns=[[0, 9, 20, 53], [0, 0, 2, 57], [0, 4, 4, 40], [0, 22, 57, 57]])
TEAM = [{"name": "Stormwing", "attribute": one, "g": 1050} for one in ("subterra", "ventus", "darkus")]
FIELD = (gate(0, 2), land(0, 2), gate(1, 3), land(1, 3), gate(2, 4), land(2, None), land(3, None))
FIGHTERS = ({"do": "name", "player": 0, "bakugan": 0}, {"do": "name", "player": 1, "bakugan": 1})


def four(**more):
    return bakugan(*NAMES, **more) | {"players": [{"name": name, "bakugan": TEAM} for name in NAMES]}


def turns():
    """Each is a name, a header and lines."""
    big = ludo(*NAMES, board="ludo52", rules="indian", switches={"three_tries": True, "must_capture": True})
    yield "ludo opening", big, ()
    yield (
        "four moves",
        ludo(*NAMES, board="ludo52"),
        (position(pawns=[[0, 9, 20, 51], *SPREAD["pawns"][1:]]), roll(0, 6)),
    )
    yield "capture", big, (SPREAD, roll(0, 6), move(0, 9, 15))
    yield "ludo over", ludo(*NAMES), (position(pawns=[[41, 42, 43, 44], *[[0, 0, 1, 2]] * 3]),)
    yield "stopped early", ludo(*NAMES, board="ludo52"), (SPREAD, {"do": "finish"})
    yield "lay or roll", four(), FIELD
    yield "two players", bakugan(*NAMES[:2]), FIELD[:4]
    yield "lift", four(), (position(field={str(slot): [[0, None]] for slot in (2, 3, 4)}),)
    yield "which Bakugan", four(rules="full"), (*FIELD, land(0, 3))
    boost = {"do": "boost", "player": 1, "g": -30, "name": "Fog"}
    yield "which card", four(rules="full"), (*FIELD, land(0, 3), *FIGHTERS, boost)
    yield "battle decided", four(), (*FIELD, land(0, 3), *FIGHTERS, {"do": "reveal", "bonus": {"ventus": 50}})
