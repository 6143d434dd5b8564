"""Laying, rolling and shifting, and whose turn comes next (B3 to B8, B12 to B15, L12)."""

from dataclasses import replace

from companion.rules.bakugan.state import TEAM, TO_WIN, BakuganState, Ball, Card, put
from companion.rules.verdicts import Event, Illegal, naming

Outcome = tuple[BakuganState, tuple[Event, ...]]


def expect(state: BakuganState, *phases: str) -> None:
    if state.over:
        raise Illegal.of(state.too_late("B13"))
    if state.phase not in phases:
        raise Illegal("B0", f"bakugan.refused.{state.phase}_first", naming(state.names, state.turn))


def _expect_player(state: BakuganState, player: int) -> None:
    state.check_present([player])
    if player != state.turn:
        raise Illegal("B0", "match.refused.out_of_turn", naming(state.names, state.turn, player))


def told(outcome: Outcome, *first: Event) -> Outcome:
    return outcome[0], (*first, *outcome[1])


def lay(state: BakuganState, player: int | None, slot: int, at: tuple[float, ...] | None = None) -> Outcome:
    """A card with no player is one that was found on the field."""
    expect(state, *(("roll", "shift") if player is None else ("roll",)))
    if player is not None and player != state.layer:
        _refuse_layer(state, player)
    if state.card(slot):
        raise Illegal("B4", "bakugan.refused.slot_taken", {"slot": slot})
    after = replace(state, cards=(*state.cards, Card(slot, player, at=at)))
    if player is None:
        return after, (Event("bakugan.card_found", "B3", {"slot": slot}),)
    events = [Event("bakugan.laid", "B3" if player == state.turn else "B15", naming(state.names, player, slot=slot))]
    if state.cards and all(state.setup.apart(slot, card.slot) for card in state.cards):
        events.append(Event("bakugan.not_adjacent", "B4", {"slot": slot}))
    return replace(after, hands=put(state.hands, player, state.hands[player] - 1), laid=True), tuple(events)


def _refuse_layer(state: BakuganState, player: int) -> None:
    if state.layer is not None and state.layer != state.turn:
        raise Illegal("B15", "bakugan.refused.other_lays", naming(state.names, state.layer))
    _expect_player(state, player)
    if state.laid:
        raise Illegal("B3", "bakugan.refused.one_card", naming(state.names, player))
    raise Illegal("B1", "bakugan.refused.no_cards_left", naming(state.names, player))


def roll(state: BakuganState, ball: Ball, slot: int | None, lifted_from: int | None) -> Outcome:
    expect(state, "roll")
    _expect_player(state, ball.player)
    params = naming(state.names, ball.player, slot=slot, bakugan=ball.bakugan)
    if not state.cards:
        layer = state.turn if state.layer is None else state.layer
        raise Illegal("B3", "bakugan.refused.lay_first", naming(state.names, layer))
    if state.must_lift(ball.player):
        state, ball = _lifted(state, ball, lifted_from)
    elif ball.bakugan is not None and ball.bakugan in state.used[ball.player]:
        raise Illegal("B12", "bakugan.refused.used", params)
    elif lifted_from is not None or ball.bakugan not in (None, *state.unplaced(ball.player)):
        raise Illegal("B6", "bakugan.refused.standing", params)
    if slot is None:
        return told(start_turn(_spent(state, ball), state.turn + 1), Event("bakugan.missed", "B5", params))
    if (card := state.card(slot)) is None:
        raise Illegal("B5", "bakugan.refused.no_card", params)
    return told(_arrive(state, card, ball), Event("bakugan.stood", "B6", params))


def _lifted(state: BakuganState, ball: Ball, slot: int | None) -> tuple[BakuganState, Ball]:
    """B14. The ball is told by its card, by its name, or by being the only one that could have that name."""
    standing = dict(state.standing(ball.player))
    name = ball.bakugan if ball.bakugan in standing.values() else None
    slots = [at for at, there in standing.items() if slot in (None, at) and (ball.bakugan is None or there == name)]
    if len(slots) != 1:
        raise Illegal("B14", "bakugan.refused.lift_which", naming(state.names, ball.player))
    bakugan = standing[slots[0]] if ball.bakugan is None else ball.bakugan
    return state.with_balls(slots[0], ()), Ball(ball.player, bakugan)


def shift(state: BakuganState, player: int, slot: int) -> Outcome:
    expect(state, "shift")
    _expect_player(state, player)
    crowded, card = state.crowded, state.card(slot)
    params = naming(state.names, player, slot=slot)
    if crowded is None or card is None or slot not in state.shift_slots(player):
        raise Illegal("B7", "bakugan.refused.shift_elsewhere", params)
    state = state.with_balls(crowded.slot, crowded.balls[:1])
    return told(_arrive(state, card, crowded.balls[1]), Event("bakugan.shifted", "B7", params))


def _arrive(state: BakuganState, card: Card, ball: Ball) -> Outcome:
    state = state.with_balls(card.slot, (*card.balls, ball))
    return meet(state, state.crowded) if state.crowded else start_turn(state, state.turn + 1)


def meet(state: BakuganState, card: Card) -> Outcome:
    """What follows when a card holds two balls."""
    first, second = (ball.player for ball in card.balls)
    if first != second:
        return state, (Event("bakugan.battle", "B9", naming(state.names, second, first, slot=card.slot)),)
    params = naming(state.names, first, slot=card.slot)
    if state.shift_slots(first):
        return replace(state, turn=first), (Event("bakugan.doubled", "B7", params),)
    return told(award(state, card, first, first + 1), Event("bakugan.card_taken", "B8", params))


def award(state: BakuganState, card: Card, winner: int, next_turn: int) -> Outcome:
    """The card leaves the field for the winner's pile, and its balls for their used zones."""
    cards = tuple(other for other in state.cards if other.slot != card.slot)
    won = put(state.won, winner, state.won[winner] + 1)
    state = _spent(replace(state, cards=cards, won=won, boosts=(), lowest_wins=False), *card.balls)
    return finish(state, winner) if won[winner] >= TO_WIN else start_turn(state, next_turn)


def finish(state: BakuganState, winner: int) -> Outcome:
    return state.settled((winner,)), (Event("match.won", "B13", naming(state.names, winner)),)


def retire(state: BakuganState, player: int) -> Outcome:
    """The player takes their Bakugan and their hand along. A ball that was to battle one of them simply stands."""
    expect(state, "roll", "shift", "battle")
    state.check_present([player])
    cards = tuple(card._replace(balls=tuple(b for b in card.balls if b.player != player)) for card in state.cards)
    hands, used = put(state.hands, player, 0), put(state.used, player, ())
    after = replace(state, cards=cards, hands=hands, used=used, left=(*state.left, player))
    left = Event("match.left", "L12", naming(state.names, player))
    if len(after.playing) == 1 or _is_played_out(after):
        return told(_stopped(after), left)
    if not after.crowded and (state.crowded or player == state.turn):
        return told(start_turn(replace(after, boosts=(), lowest_wins=False), state.turn + 1), left)
    return replace(after, turn=after.seating(state.turn)[0]), (left,)


def _is_played_out(state: BakuganState) -> bool:
    """So many cards may have left with a player that nobody can win three."""
    return bool(state.left) and not state.cards and not any(state.hands)


def _stopped(state: BakuganState) -> Outcome:
    state = state.stopped()
    return state, (state.outcome("L12"),)


def _spent(state: BakuganState, *balls: Ball) -> BakuganState:
    used = state.used
    for player, bakugan in balls:
        used = put(used, player, (*used[player], bakugan))
    return replace(state, used=used)


def start_turn(state: BakuganState, player: int) -> Outcome:
    """Give the turn to a player, or to the first one after them who has something to roll."""
    order = state.seating(player)
    if len(order) == 1 or _is_played_out(state):
        return _stopped(state)
    if state.setup.switches.refresh_when_empty:
        refreshed = [one for one in order[:1] if state.used[one] and not state.ready(one)]
    else:
        refreshed = [one for one in order if len(state.used[one]) == TEAM]
    events = [Event("bakugan.refreshed", "B12", naming(state.names, one)) for one in refreshed]
    used = tuple(() if one in refreshed else own for one, own in enumerate(state.used))
    state = replace(state, used=used, laid=False)
    for skips, one in enumerate(order):
        if state.ready(one) or state.must_lift(one):
            events += [Event("bakugan.skipped", "B14", naming(state.names, skipped)) for skipped in order[:skips]]
            return replace(state, turn=one), tuple(events)
    return replace(state, turn=order[0], used=((),) * len(used)), (Event("bakugan.all_refreshed", "B14"),)
