"""A header's players and their Bakugan, tied to the log's own by ids, so that a correction reaches the next match."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from companion.log.players import with_computers_ids
from companion.rules import Bakugan, BakuganState, Line, Match

if TYPE_CHECKING:
    from companion.log.log import Log

_REMEMBERED = 200

Fighter = tuple[int, Bakugan]
"""A player's index, and one of their Bakugan."""


def _facts(entry: Line | None) -> Bakugan:
    return Bakugan(*map((entry or {}).get, Bakugan._fields))


def _piece_id(entry: Line | None) -> int | None:
    piece = (entry or {}).get("piece")
    return piece if type(piece) is int and 0 <= piece < 2**63 else None


class _Collection:
    def __init__(self, log: "Log") -> None:
        self._pieces = {piece["id"]: piece for piece in log.pieces.all() if piece.get("kind") == "bakugan"}
        self._namesakes: dict[tuple[object, ...], list[Line]] = defaultdict(list)
        for piece in self._pieces.values():
            self._namesakes[_facts(piece)[:2]].append(piece)

    def _like(self, entry: Line, owner: str, *, loosely: bool) -> Line | None:
        """The piece that an entry with no id was copied from. `loosely` allows for a G that was corrected since."""
        facts = _facts(entry)
        namesakes = self._namesakes[facts[:2]]
        own = [piece for piece in namesakes if piece["owner_id"] in (owner, None)]
        same = (piece for piece in (*own, *namesakes) if piece["g"] == facts.g)
        return next(same, own[0] if loosely and len(own) == 1 else None)

    def chosen(self, entry: Line | None, owner: str) -> Line | None:
        """For a new match. An id alone is filled in, and facts that are a piece's get its id."""
        if not entry:
            return entry
        if _facts(entry) == Bakugan():
            piece = self._pieces.get(_piece_id(entry))
            return {**entry, **_facts(piece)._asdict()} if piece else _without_piece(entry)
        piece = self._pieces.get(_piece_id(entry))
        if not piece or _facts(piece) != _facts(entry):
            piece = self._like(entry, owner, loosely=False)
        return {**entry, "piece": piece["id"]} if piece else _without_piece(entry)

    def today(self, entry: Line | None, owner: str, *, begun_here: bool) -> Line:
        """The ids in a match that began elsewhere are another collection's."""
        if not entry:
            return {}
        if begun_here and _piece_id(entry) is not None:
            piece, otherwise = self._pieces.get(_piece_id(entry)), {}
        else:
            piece, otherwise = self._like(entry, owner, loosely=not begun_here), _without_piece(entry)
        return {**entry, **_facts(piece)._asdict(), "piece": piece["id"]} if piece else otherwise


def _without_piece(entry: Line) -> Line:
    return {name: value for name, value in entry.items() if name != "piece" or _piece_id(entry) is None}


def identified(log: "Log", header: Line) -> Line:
    """A well-formed header for a new match, with an id for each player and for each Bakugan of the collection."""
    taken, players = {entry.get("id") for entry in header["players"]}, []
    collection = _Collection(log) if header["game"] == "bakugan" else None
    for entry in with_computers_ids(header["players"]):
        if not entry.get("id") and (player := log.players.id_for(entry["name"])) not in taken:
            entry = {**entry, "id": player}
            taken.add(player)
        if collection and entry.get("bakugan"):
            owner = log.players.surviving(entry.get("id") or "")
            entry = {**entry, "bakugan": [collection.chosen(one, owner) for one in entry["bakugan"]]}
        players.append(entry)
    return {**header, "players": players}


def _standing(state: Any, player: int, slot: int) -> Fighter:
    assert isinstance(state, BakuganState)
    card = state.card(slot)
    return player, [state.known(ball) for ball in (card.balls if card else ()) if ball.player == player][-1]


def _described(match: Match) -> tuple[dict[Fighter, int | None], set[Fighter]]:
    """The Bakugan of the header and those named since, each with its piece; and those that were named by mistake.

    A mistake is a description that gave way to another for the same ball, before it had fought.
    """
    teams = enumerate(match.header["players"])
    pieces = {(turn, _facts(one)): _piece_id(one) for turn, entry in teams for one in entry.get("bakugan") or ()}
    certain, mistaken = set(pieces), set[Fighter]()
    for step in match.history:
        before = step.previous and step.previous.state
        if step.line["do"] == "reveal" and isinstance(before, BakuganState) and before.crowded:
            certain |= {(ball.player, before.known(ball)) for ball in before.crowded.balls}
        elif step.line["do"] == "name":
            ball = step.line["player"], step.events[0].params["slot"]
            was, now = _standing(before, *ball), _standing(step.state, *ball)
            pieces[now] = _piece_id(step.line) or pieces.get(now)
            mistaken = (mistaken | {was}) - {now} - certain
    return pieces, mistaken


def pieces_of(match: Match) -> dict[Fighter, int | None]:
    """The id in the collection of each Bakugan that a match describes."""
    return _described(match)[0]


def as_collected(log: "Log") -> Callable[[Bakugan, int | None, str], Bakugan]:
    """Gives a Bakugan of some match, by its facts, piece and owner, as the collection has it today, if it does."""
    collection = _Collection(log)

    def today(facts: Bakugan, piece: int | None, owner: str) -> Bakugan:
        entry = {**facts._asdict(), "piece": piece}
        return _facts(collection.today(entry, owner, begun_here=bool(piece)) or entry)

    return today


def pieces_named(match: Match) -> tuple[set[int], set[int]]:
    """The pieces that a Bakugan match's lines have ever named, and those that it stands by now."""
    if not (ever := {piece for piece in map(_piece_id, match.lines) if piece is not None}):
        return set(), set()
    pieces, mistaken = _described(match)
    return ever, {piece for fighter, piece in pieces.items() if piece and fighter not in mistaken}


def _teams(match: Match) -> list[list[Line]]:
    pieces, mistaken = _described(match)

    def entry(fighter: Fighter) -> Line:
        known = {**fighter[1]._asdict(), "piece": pieces.get(fighter)}
        return {} if fighter in mistaken else {name: value for name, value in known.items() if value is not None}

    return [[entry((turn, one)) for one in team] for turn, team in enumerate(match.bakugan.teams)]


def _entry_today(entry: Line, player: Sequence[str], collection: _Collection, *, begun_here: bool) -> Line:
    entry = {**entry, "id": player[0], "name": player[1]}
    if isinstance(team := entry.get("bakugan"), list):
        entry["bakugan"] = [collection.today(one, player[0], begun_here=begun_here) for one in team]
    return entry


def lineup(log: "Log", match_id: str) -> list[Line]:
    """A match's players as they are today, for a header that plays it again."""
    with log.db.reading():
        row, match, collection = log.row(match_id), log.match(match_id), _Collection(log)
        entries = match.header["players"]
        if match.game == "bakugan":
            entries = [{**entry, "bakugan": team} for entry, team in zip(entries, _teams(match), strict=True)]
        seats = zip(entries, log.players.at(row["number"]), strict=True)
        return [_entry_today(entry, tuple(player), collection, begun_here=row["begun_here"]) for entry, player in seats]


def remembered(log: "Log", *, with_roster: bool = False) -> list[dict[str, Any]]:
    """Recent players, each with their newest header entry for each game; then those who are yet to play here."""
    # Beside a lone max(), SQLite takes the other columns from the row that holds it.
    newest = log.db.rows(
        """
        SELECT players.id, players.name, newest.*, header, begun_here
        FROM (
            SELECT player, game, turn, max(seats.match) AS number, count(*) AS played
            FROM seats JOIN matches ON matches.number = seats.match JOIN summaries USING (match)
            WHERE NOT deleted GROUP BY player, game
        ) AS newest JOIN players ON players.id = newest.player JOIN matches USING (number)
        WHERE NOT hidden ORDER BY number DESC, turn LIMIT ?
        """,
        _REMEMBERED,
    )
    players: dict[str, dict[str, Any]] = {}
    collection = _Collection(log)
    for row in newest:
        player = players.setdefault(row["id"], {"id": row["id"], "name": row["name"], "played": 0, "last": {}})
        player["played"] += row["played"]
        entry = log.db.decoded(row["header"])["players"][row["turn"]]
        if row["game"] == "bakugan":
            entry = _entry_today(entry, row[:2], collection, begun_here=row["begun_here"])
        player["last"][row["game"]] = {**entry, "id": row["id"], "name": row["name"]}
    waiting = log.db.rows("SELECT id, name FROM players WHERE invited AND merged_into IS NULL ORDER BY name")
    for player_id, name in [*waiting, *log.db.rows("SELECT id, name FROM roster WHERE ?", with_roster)]:
        players.setdefault(player_id, {"id": player_id, "name": name, "played": 0, "last": {}})["name"] = name
    return list(players.values())
