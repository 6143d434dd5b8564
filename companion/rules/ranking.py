"""Who finishes where, in either game: shared places, and players who leave (L12, L13)."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from companion.rules.fields import Line
from companion.rules.verdicts import Event, Illegal, Refusal, naming

Players = tuple[int, ...]


class Ranked:
    """What both games' states say about the result."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def names(self) -> tuple[str, ...]: ...
        @property
        def places(self) -> Players: ...
        @property
        def tied(self) -> Players: ...
        @property
        def left(self) -> Players: ...

    @property
    def winner(self) -> int | None:
        """None as well when first place is shared."""
        places = self.places
        return places[0] if places and not (self.tied and self.tied[0] == places[1]) else None

    @property
    def playing(self) -> list[int]:
        """Those who have neither finished nor left."""
        return [player for player in range(len(self.names)) if player not in self.places and player not in self.left]

    @property
    def ranks(self) -> list[int] | None:
        """Each player's place, once the first is taken: 1, 1, 3 if two share it.

        Those who did not finish share the next place. Behind them come those who left, the first to go last.
        """
        if not self.places:
            return None
        ranks = dict.fromkeys(self.playing, len(self.places) + 1)
        for index, player in enumerate(self.places):
            ranks[player] = ranks[self.places[index - 1]] if player in self.tied else index + 1
        for player in reversed(self.left):
            ranks.setdefault(player, len(ranks) + 1)
        return [ranks[player] for player in range(len(self.names))]

    def outcome(self, rule: str | None) -> Event:
        """Who has won, or who shares first place."""
        if self.winner is not None:
            return Event("match.won", rule, naming(self.names, self.winner))
        first = [name for name, rank in zip(self.names, self.ranks or (), strict=True) if rank == 1]
        return Event("match.drawn", rule, {"players": ", ".join(first)})

    def too_late(self, rule: str) -> Refusal:
        """For whatever is tried once the match is over."""
        if self.winner is None:
            return Refusal(rule, "match.refused.drawn")
        return Refusal(rule, "match.refused.over", naming(self.names, self.winner))

    def check_present(self, players: Iterable[int]) -> None:
        """Raises `Illegal` if one of them has left."""
        for player in players:
            if player in self.left:
                raise Illegal("L12", "match.refused.left", naming(self.names, player))


def result_of(ranks: Sequence[int]) -> Line:
    """The `result` line that declares these places, as plainly as they can be put."""
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    alone = [player for player in order if ranks.count(ranks[player]) == 1]
    if order[0] not in alone:
        return {"do": "result", "ranks": list(ranks)}
    won = {"do": "result", "winner": order[0]}
    if alone != order[: len(alone)] or len({ranks[player] for player in order[len(alone) :]}) > 1:
        return {**won, "ranks": list(ranks)}
    return {**won, "places": alone} if len(alone) > 1 and len(ranks) > 2 else won


def in_order(progress: Mapping[int, Any]) -> tuple[Players, Players]:
    """The players, the farthest first; and those of them who are level with the one before."""
    order = tuple(sorted(progress, key=progress.__getitem__, reverse=True))
    return order, tuple(player for ahead, player in pairwise(order) if progress[ahead] == progress[player])
