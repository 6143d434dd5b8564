"""Opening positions for every kind of table."""

import random
from dataclasses import asdict

from companion.rules import BOARDS, LUDO_PRESETS, Line, LudoState, Match
from companion.rules.switches import CHOICES, LENGTHS

PAWNS = (1, 2, 2, 3, 4, 4, 4, 4)
HOUSE_RULE_ODDS = 0.15
TAUGHT_BOARD_ODDS = 0.15


def header(rules: str, board: str, players: int) -> Line:
    return {"game": "ludo", "rules": rules, "board": board, "players": [{"name": str(one)} for one in range(players)]}


def opening(rules: str, board: str, players: int) -> LudoState:
    return Match.start(header(rules, board, players)).ludo


def any_opening(lot: random.Random, players: int) -> LudoState:
    """Any preset, board, seating and number of pawns, now and then with house rules. Nobody plays on for places."""
    rules = lot.choice(list(LUDO_PRESETS))
    board = lot.choice([board for board in BOARDS.values() if board.seats >= players])
    flags = [name for name in asdict(LUDO_PRESETS[rules]) if name not in ("play_on", *LENGTHS)]
    switches = {name: lot.choice(CHOICES.get(name, [True])) for name in flags if lot.random() < HOUSE_RULE_ODDS}
    seats, first = sorted(lot.sample(range(board.seats), players)), lot.randrange(players)
    chosen = {
        "geometry": _taught(lot, board.seats) if lot.random() < TAUGHT_BOARD_ODDS else None,
        "switches": {**switches, "pawns": lot.choice(PAWNS)},
        "players": [{"name": str(seat), "seat": seat} for seat in seats[first:] + seats[:first]],
    }
    return Match.start(header(rules, board.name, players) | chosen).ludo


def _taught(lot: random.Random, seats: int) -> Line:
    """Only the numbers of cells matter, so all lie on one spot."""
    share, centre = lot.randint(5, 96 // seats), lot.choice((False, True))
    cells = {"track": share, "lane": lot.randint(2, 8) * centre, "goal": 1 if centre else 4, "yard": 4}
    points = {part: [[0, 0]] * count for part, count in cells.items()}
    return {"seats": seats, "track_steps": seats * share - lot.choice((0, 1, 4)), **points}
