"""Whose ball it was, and which: from where it came, its colour, and whose turn it is."""

from collections import defaultdict
from typing import NamedTuple

from companion.referee.bakugan.camera import thresholds as th
from companion.referee.bakugan.camera.situation import Deed, Situation
from companion.rules.bakugan.state import ATTRIBUTES, TEAM


class Hypothesis(NamedTuple):
    bakugan: tuple[int, ...]
    """All that look alike, of those that may be rolled or of those that may not."""
    is_legal: bool
    weight: float


def colour_chances(deed: Deed) -> dict[str, float]:
    shares = (*deed.seen.colours, *(0,) * len(ATTRIBUTES))
    weights = [(max(share, 0) + th.COLOUR_FLOOR) ** th.COLOUR_POWER for share in shares[: len(ATTRIBUTES)]]
    return {attribute: weight / sum(weights) for attribute, weight in zip(ATTRIBUTES, weights, strict=True)}


def attribute_of(situation: Situation, player: int, bakugan: int) -> str | None:
    return situation.state.teams[player][bakugan].attribute or situation.attributes.get((player, bakugan))


def rollable(situation: Situation, player: int) -> list[int]:
    return list(range(TEAM)) if situation.state.must_lift(player) else situation.state.unplaced(player)


def balls(situation: Situation, deed: Deed, player: int) -> list[Hypothesis]:
    """Likeliest first. The weights add up to the likelihood of the colour, if this player rolled."""
    chances, legal = colour_chances(deed), rollable(situation, player)
    alike: dict[tuple[str | None, bool], list[int]] = defaultdict(list)
    for bakugan in range(TEAM):
        alike[attribute_of(situation, player, bakugan), bakugan in legal].append(bakugan)
    hypotheses = []
    for (attribute, is_legal), some in alike.items():
        prior = len(some) / len(legal) if is_legal else th.NOT_READY
        # A ball that has not been seen yet may have any colour, but one that has been seen is the likelier match.
        likelihood = chances[attribute] if attribute else 1 / len(ATTRIBUTES) ** (1 + _is_taken(alike, chances))
        hypotheses.append(Hypothesis(tuple(some), is_legal, prior * likelihood))
    return sorted(hypotheses, key=lambda one: -one.weight)


def _is_taken(alike: dict[tuple[str | None, bool], list[int]], chances: dict[str, float]) -> bool:
    return (max(chances, key=chances.__getitem__), True) in alike


def rollers(situation: Situation, deed: Deed) -> list[tuple[int, float]]:
    priors = situation.priors(situation.state.turn)
    by_colour = {player: sum(one.weight for one in balls(situation, deed, player)) for player in priors}
    return situation.seats.who({player: priors[player] * by_colour[player] for player in priors}, deed.seen.bearing)
