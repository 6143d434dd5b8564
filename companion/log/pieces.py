"""The stored Bakugan collection. A piece names its owner by the player's id."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from companion.files import Cause, TooLarge, limits
from companion.files.jsonl import dump
from companion.log.database import Database
from companion.log.errors import Taken, Unknown
from companion.log.players import Players

Piece = Mapping[str, Any]


class Pieces:
    def __init__(self, db: Database, players: Players) -> None:
        self._db, self._players = db, players

    def all(self, piece_id: int | None = None) -> list[dict[str, Any]]:
        """Every piece, or just that one, with the present name and id of its owner."""
        query = """
            SELECT pieces.id, piece, owner.name, owner.id FROM pieces
            LEFT JOIN players AS entered ON entered.id = iif(json_valid(piece), json_extract(piece, '$.owner_id'), NULL)
            LEFT JOIN players AS owner ON owner.id = coalesce(entered.merged_into, entered.id)
            WHERE NOT withdrawn AND pieces.id = coalesce(?, pieces.id) ORDER BY pieces.id
        """
        return [
            {"id": number, **self._db.decoded(piece), "owner": owner, "owner_id": owner_id}
            for number, piece, owner, owner_id in self._db.rows(query, piece_id)
        ]

    def _stored(self, piece: Piece) -> str:
        owner = piece.get("owner") and self._players.enrol(piece["owner"], hidden=True)
        return dump({**{name: value for name, value in piece.items() if name != "owner"}, "owner_id": owner})

    def _twin(self, stored: str) -> int | None:
        """The very same piece, under any name that its owner is merged from."""
        piece = self._db.decoded(stored)
        owner = piece["owner_id"] and self._players.surviving(piece["owner_id"])
        names = [one for (one,) in self._db.rows("SELECT id FROM players WHERE merged_into = ?", owner)]
        same = "SELECT id FROM pieces WHERE piece = ?"
        return next(
            filter(None, (self._db.value(same, dump({**piece, "owner_id": one})) for one in (owner, *names))), None
        )

    def _keep(self, piece: Piece, described_in: str | None) -> tuple[int, bool]:
        stored = self._stored(piece)
        if twin := self._twin(stored):
            update = "UPDATE pieces SET withdrawn = 0, described_in = ? WHERE id = ? AND withdrawn"
            return twin, bool(self._db.run(update, described_in, twin))
        self._db.run("INSERT INTO pieces (piece, described_in) VALUES (?, ?)", stored, described_in)
        return self._db.value("SELECT last_insert_rowid()"), True

    def add(self, pieces: Sequence[Piece], described_in: str | None = None) -> list[tuple[int, bool]]:
        """Each one's id, and whether it is new. One `described_in` a match stays while that match stands by it."""
        with self._db.writing():
            kept = [self._keep(piece, described_in) for piece in pieces]
            if self._db.value("SELECT count(*) FROM pieces WHERE NOT withdrawn") > limits.PIECES:
                raise TooLarge(Cause("cause.too_many_pieces", limit=limits.PIECES))
        return kept

    def replace(self, piece_id: int, piece: Piece) -> None:
        with self._db.writing():
            stored = self._stored(piece)
            twin = self._twin(stored)
            if twin not in (None, piece_id) and not self._db.run("DELETE FROM pieces WHERE id = ? AND withdrawn", twin):
                raise Taken(Cause("cause.same_piece"))
            update = "UPDATE pieces SET piece = ?, described_in = NULL WHERE id = ? AND NOT withdrawn"
            if not self._db.run(update, stored, piece_id):
                raise Unknown(Cause("cause.no_piece", id=str(piece_id)))

    def remove(self, piece_id: int) -> None:
        """It keeps its id, so that adding it again puts it back in its teams."""
        if not self._db.run(
            "UPDATE pieces SET withdrawn = 1, described_in = NULL WHERE id = ? AND NOT withdrawn", piece_id
        ):
            raise Unknown(Cause("cause.no_piece", id=str(piece_id)))

    def follow(self, match_id: str, named: Collection[int], in_force: Collection[int]) -> None:
        """Of the pieces that were described in a match, those that it has named and taken back leave the collection."""
        update = "UPDATE pieces SET withdrawn = ? WHERE id = ? AND described_in = ?"
        self._db.run_each(update, [(piece not in in_force, piece, match_id) for piece in named])

    def own_by_id(self) -> None:
        """Format 1 kept the owner's name."""
        for number, stored in self._db.rows("SELECT id, piece FROM pieces ORDER BY id DESC"):
            if "owner_id" not in (piece := self._db.decoded(stored)):
                self._db.run("UPDATE OR REPLACE pieces SET piece = ? WHERE id = ?", self._stored(piece), number)
