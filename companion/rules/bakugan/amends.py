"""Bringing the log into line with the table: naming a ball late, and setting the position."""

from collections import Counter
from dataclasses import replace

from companion.rules.bakugan.state import TEAM, TO_WIN, Bakugan, BakuganState, Ball, Card, put
from companion.rules.bakugan.turns import Outcome, expect, finish, meet, start_turn, told
from companion.rules.fields import Line
from companion.rules.verdicts import Event, Illegal, naming


def name(state: BakuganState, player: int, slot: int | None, bakugan: int | None, given: Bakugan) -> Outcome:
    """Say which Bakugan a standing ball is: by default the player's on the card of the battle or shift."""
    expect(state, "roll", "shift", "battle")
    card = state.crowded if slot is None else state.card(slot)
    own = [index for index, ball in enumerate(card.balls) if ball.player == player] if card else []
    if card is None or not own:
        raise Illegal("B6", "bakugan.refused.not_standing", naming(state.names, player))
    was = card.balls[own[-1]].bakugan
    if bakugan is None:
        bakugan = _identified(state, player, was, given)
    known = state.teams[player][bakugan]
    if given.name and known.name and given.name != known.name:
        known = Bakugan()
    known = known._replace(**{field: value for field, value in given._asdict().items() if value is not None})

    # If the log has that Bakugan somewhere else, it mixed up two balls, so they swap names.
    claimed, freed = Ball(player, bakugan), Ball(player, was)
    cards = tuple(one._replace(balls=tuple(freed if b == claimed else b for b in one.balls)) for one in state.cards)
    used = put(state.used, player, tuple(was if one == bakugan else one for one in state.used[player]))
    teams = put(state.teams, player, put(state.teams[player], bakugan, known))
    state = replace(state, cards=cards, used=used, teams=teams)
    balls = next(one.balls for one in cards if one.slot == card.slot)
    params = naming(state.names, player, slot=card.slot, bakugan=bakugan, **known._asdict())
    event = Event("bakugan.named" if known.name else "bakugan.identified", "B9", params)
    return state.with_balls(card.slot, put(balls, own[-1], claimed)), (event,)


def _identified(state: BakuganState, player: int, was: int | None, given: Bakugan) -> int:
    """The team's Bakugan that fits a description, else a blank one, a namesake, or one that is not accounted for."""
    team = state.teams[player]
    likely = state.unplaced(player) if was is None else [was, *state.unplaced(player)]
    everyone = [*likely, *range(TEAM)]
    fitting = [one for one in everyone if _fits(team[one], given)]
    if was is not None and (given.name is None or team[was].name in (None, given.name)):
        return [*fitting, was][0]
    blank = [one for one in everyone if team[one] == Bakugan()]
    namesakes = [one for one in everyone if given.name and team[one].name == given.name]
    return [*fitting, *blank, *namesakes, *likely][0]


def _fits(known: Bakugan, given: Bakugan) -> bool:
    """A name is not enough: one Bakugan is sold in several attributes and strengths."""
    if given.name is None:
        return known[1:] == given[1:]
    return known.name == given.name and all(a == b or None in (a, b) for a, b in zip(known, given, strict=True))


def position(state: BakuganState, line: Line) -> Outcome:
    """What the line leaves out stays as it is."""
    before, turn = state, line.get("turn")
    state = replace(state, places=(), tied=(), turn=state.turn if turn is None else turn)
    if line.get("field") is not None:
        state = _with_field(state, line["field"])
    if line.get("used") is not None:
        state = replace(state, used=tuple(map(tuple, line["used"])))
    state = replace(state, won=tuple(line.get("won") or state.won), hands=tuple(line.get("hands") or state.hands))
    _check(state)
    if state.crowded != before.crowded:
        state = replace(state, boosts=(), lowest_wins=False)
    if max(state.won) >= TO_WIN:
        outcome = finish(state, state.won.index(max(state.won)))
    elif state.crowded:
        outcome = meet(state, state.crowded)
    else:
        state, events = start_turn(state, state.turn)
        outcome = replace(state, laid=before.laid and turn is None and state.turn == before.turn), events
    return told(outcome, Event("match.position_set"))


def carried_over(state: BakuganState, line: Line) -> Line:
    """A `position` that makes the same changes to another state, unless a ball that it moved is not there now."""
    was = line["was"]
    now: Line = {
        "field": {str(card.slot): [list(ball) for ball in card.balls] for card in state.cards},
        "used": [list(own) for own in state.used],
    }
    lifted = _placed(was) - _placed(line)
    if lifted - _placed(now):
        return line
    cleared = was["field"].keys() - line["field"].keys()
    slots = [
        *(slot for slot in now["field"] if slot not in cleared),
        *sorted(line["field"].keys() - was["field"].keys()),
    ]
    field: dict[str, list[list[int | None]]] = {slot: [] for slot in slots}
    used: list[list[int | None]] = [[] for _ in state.used]
    for slot, player, bakugan in (_placed(now) - lifted + (_placed(line) - _placed(was))).elements():
        if slot is None:
            used[player].append(bakugan)
        else:
            field.setdefault(slot, []).append([player, bakugan])
    return {**line, "field": field, "used": used, "was": now}


def _placed(position: Line) -> Counter[tuple[str | None, int, int | None]]:
    """Each ball that is not ready: its slot (None if used), its player, and which Bakugan it is."""
    standing = [(slot, player, bakugan) for slot, balls in position["field"].items() for player, bakugan in balls]
    return Counter([*standing, *((None, player, one) for player, own in enumerate(position["used"]) for one in own)])


def _with_field(state: BakuganState, field: dict[str, list[list[int]]]) -> BakuganState:
    """A ball that is put on the field leaves the used zone, and one that is taken off it is ready."""
    cards = (
        (state.card(int(slot)) or Card(int(slot), None))._replace(balls=tuple(Ball(*b) for b in balls))
        for slot, balls in field.items()
    )
    state = replace(state, cards=tuple(cards))
    used = []
    for player, own in enumerate(state.used):
        standing = [bakugan for _, bakugan in state.standing(player)]
        left = [one for one in own if one is None or one not in standing]
        used.append(tuple(left[: max(TEAM - len(standing), 0)]))
    return replace(state, used=tuple(used))


def _check(state: BakuganState) -> None:
    state.check_present(
        one for one in state.left if state.standing(one) or state.hands[one] or state.won[one] >= TO_WIN
    )
    if sum(len(card.balls) - 1 for card in state.cards if card.balls) > 1:
        raise Illegal("B9", "bakugan.refused.crowded")
    if sum(won >= TO_WIN for won in state.won) > 1:
        raise Illegal("B13", "bakugan.refused.two_winners")
    for player, used in enumerate(state.used):
        named = [one for one in (*used, *(bakugan for _, bakugan in state.standing(player))) if one is not None]
        if state.ready(player) < 0 or len(set(named)) < len(named):
            raise Illegal("B1", "bakugan.refused.three_each", naming(state.names, player))
