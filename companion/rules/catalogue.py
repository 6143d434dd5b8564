"""What there is to choose from when a match is started."""

from typing import Any

from companion.rules import bakugan, ludo
from companion.rules.bakugan.state import ATTRIBUTES
from companion.rules.board import BOARDS
from companion.rules.ludo.lines import COLOURS
from companion.rules.ludo.views import drawing
from companion.rules.switches import BAKUGAN_PRESETS, CHOICES, LUDO_PRESETS, spelt_out


def catalogue() -> dict[str, Any]:
    """JSON for each game. The first preset and the first board are the defaults."""
    boards = {name: drawing(board) for name, board in BOARDS.items()}
    return {
        "ludo": {**_game(ludo.RULES, LUDO_PRESETS), "boards": boards, "colours": list(COLOURS)},
        "bakugan": {**_game(bakugan.RULES, BAKUGAN_PRESETS), "attributes": list(ATTRIBUTES)},
    }


def _game(rules: tuple[str, ...], presets: dict[str, Any]) -> dict[str, Any]:
    spelt = {name: spelt_out(switches) for name, switches in presets.items()}
    switches = {name: list(CHOICES.get(name, (False, True))) for name in next(iter(spelt.values()))}
    return {"rules": list(rules), "presets": spelt, "switches": switches}
