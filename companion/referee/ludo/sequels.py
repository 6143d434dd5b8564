"""All that may happen next, each with its prior. An illegal move is one more thing that may, and a rare one."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.observations.camera import Throw
from companion.referee.ludo import die, timing
from companion.referee.ludo import thresholds as th
from companion.referee.ludo.board import BoardEvidence, Place, Shift, Window
from companion.referee.ludo.hypotheses import Action, Foul, Hypothesis, is_same, move_line, passed
from companion.rules import Illegal, Line, LudoState
from companion.rules.ludo.moves import SIX, YARD, Pawns, moved

FACES = range(1, SIX + 1)


@dataclass(frozen=True)
class Sequels:
    board: BoardEvidence
    throws: Sequence[Throw]
    lay_until: float
    """Until when the die lay as it did before those throws."""
    announced: Sequence[Line]
    """The rolls that the log already has."""

    def of(self, one: Hypothesis, with_moves: bool) -> Iterator[Hypothesis]:
        state, coming = one.state, self.throws[one.throws] if one.throws < len(self.throws) else None
        may_move = with_moves and len(one.moves) < th.MOST_MOVES
        if may_move and len(one.fouls) < th.MOST_FOULS and not one.awaits_proof and not state.over:
            yield from self._illegal_moves(one)
            if coming and state.die is not None:
                yield self._foul(one, Foul(state, None), state.pawns, th.SKIPPED_MOVE)
        if one.last.foul and one.last.foul.is_knock:  # it does not matter when, so it comes last and play is logged
            return
        if coming:
            yield from self._ignoring(one, coming)
        if state.die is not None:
            yield from self._legal_moves(one) if may_move else ()
        elif not state.over:
            yield from self._seen_rolls(one, coming) if coming else ()
            yield from self._unseen_rolls(one, may_move)

    def weighed(self, one: Hypothesis) -> Hypothesis:
        return replace(one, misfit=self.board.cost(one.state.pawns, one.captured))

    def _then(self, one: Hypothesis, action: Action, cost: float, strain: float = 0) -> Hypothesis:
        """`strain` is a further cost, of going against what was seen."""
        index = len(one.actions)
        if index < len(self.announced) and not is_same(action.line, self.announced[index]):
            is_first = all(map(is_same, (earlier.line for earlier in one.actions), self.announced))
            cost += th.REWRITE * is_first
        is_strained = one.is_strained or strain > th.SLIGHT
        return replace(one, actions=(*one.actions, action), prior=one.prior + cost + strain, is_strained=is_strained)

    # Rolls

    def _ignoring(self, one: Hypothesis, throw: Throw) -> Iterator[Hypothesis]:
        """A plain throw cannot be passed over for one that nobody saw."""
        is_plain, lateness = die.is_plain(throw), timing.of_throw(one, throw) if one.actions else 0
        if not (is_plain and one.awaits_proof):
            prior = one.prior + die.cost_of_ignoring(throw) + lateness
            strain = one.is_strained or is_plain or one.awaits_proof or lateness > th.SLIGHT
            overrules = one.overrules_die or is_plain
            yield replace(one, throws=one.throws + 1, prior=prior, is_strained=strain, overrules_die=overrules)

    def _seen_rolls(self, one: Hypothesis, throw: Throw) -> Iterator[Hypothesis]:
        """Values that lead to the same state, as all that pass do, are one hypothesis."""
        state, chances, outcomes = one.state, throw.chances, defaultdict(list)
        for value in FACES:
            outcomes[state.roll(value)].append(value)
        one, lateness = replace(one, throws=one.throws + 1), timing.of_throw(one, throw)
        for after, values in outcomes.items():
            value = max(values, key=lambda value: chances[value - 1])
            is_read = chances[value - 1] >= th.READ
            is_unknown = not is_read and len(values) > 1 and state.could_pass and after == state.roll(None)
            line = _roll(state, None if is_unknown else value, "camera" if is_read else "inferred")
            is_sure = min(chances[value - 1], throw.thrown) >= th.SURE
            action = Action(line, after, throw.number, throw.after, is_sure, passed=passed(state, line["value"], after))
            cost = die.cost_of(throw, values)
            if value == die.value_of(throw):
                yield self._then(one, action, cost, lateness)
            else:
                doubted = replace(one, overrules_die=True) if die.is_plain(throw) else one
                yield self._then(doubted, action, 0, cost + lateness)

    def _unseen_rolls(self, one: Hypothesis, may_move: bool) -> Iterator[Hypothesis]:
        """Each takes time in which no die lay in view."""
        state, last = one.state, one.last
        before = self.throws[one.throws - 1] if one.throws else None
        clock = max(last.clock, before.until if before else self.lay_until) + th.THROW_TAKES
        number = self._used(one)
        is_found_again = any(throw.after < self.board.first_altered_at for throw in self.throws[one.throws :])
        is_still_lost = last.is_unseen and number <= last.throw and not is_found_again
        cost = th.ANOTHER_UNSEEN_ROLL if is_still_lost else th.UNSEEN_ROLL
        if _comes_round_unseen(one):
            one = replace(one, is_strained=True)
        values: list[int | None] = [None] if state.could_pass else []
        for value in values + [*FACES] * may_move:
            after = state.roll(value)
            if value is None or any(self._is_suggested(after, step, to) for step, to in after.legal):
                line = _roll(state, value, "inferred")
                longer = self._then(one, Action(line, after, number, clock, is_sure=False, is_unseen=True), cost)
                yield replace(longer, misfit=one.misfit - self._best_gain(after))

    def _best_gain(self, state: LudoState) -> float:
        """An unseen roll is weighed by its move, or the search would follow the first face to its bound."""
        own = state.pawns[state.turn]
        return max((self.board.gain(own, Shift(state.turn, *move)) for move in state.legal), default=0)

    def _is_suggested(self, state: LudoState, step: int, to: int) -> bool:
        """With no die to go by, a move must at least improve the fit."""
        own, board = state.pawns[state.turn], self.board
        return board.has_lost(state.turn, own, step) or to in board.arrivals(state.turn, own)

    # Moves

    def _legal_moves(self, one: Hypothesis) -> Iterator[Hypothesis]:
        state, last = one.state, one.last
        for step, to in state.legal:
            if self.board.allows(state.turn, step, to):
                shift = Shift(state.turn, step, to)
                window = self.board.window(shift)
                action = Action(
                    move_line(shift),
                    state.move(step, to),
                    self._used(one),
                    clock=max(last.clock, window.after),
                    is_unseen=last.is_unseen,
                    shift=shift,
                    window=window,
                )
                is_unwitnessed = _goes_on(one, shift) and not self.board.was_visited(state.turn, step)
                strain = timing.of_move(last, window) + th.UNWITNESSED * is_unwitnessed
                longer = self._then(one, action, 0, strain)
                victims = state.setup.captures(state.pawns, state.turn, to)
                yield self.weighed(replace(longer, captured=(*one.captured, *victims)))

    def _illegal_moves(self, one: Hypothesis) -> Iterator[Hypothesis]:
        """Any pawn, to wherever one too many is seen."""
        for player, own in enumerate(one.state.pawns):
            for to in self.board.arrivals(player, own):
                if (player, to) in one.captured or (to == YARD and any(hit == player for hit, _ in one.captured)):
                    continue
                for shift in (Shift(player, step, to) for step in dict.fromkeys(own) if step != to):
                    is_a_new_move = not (_goes_on(one, shift) or _stretches_last_move(one, shift))
                    if is_a_new_move and self.board.gain(own, shift) > th.UNRECOGNISED_PAWN:
                        yield from self._illegal_move(one, shift)

    def _illegal_move(self, one: Hypothesis, shift: Shift) -> Iterator[Hypothesis]:
        state, (player, step, to) = one.state, shift
        faced = one.last.passed if one.last.passed and one.last.passed.turn == player else state
        has_roll = faced.turn == player and faced.die is not None
        if has_roll and (step, to) in faced.legal:
            return
        laps = state.setup.board.track_cells  # a pawn may be taken past its lane, and round again
        is_ahead = 0 < to - step <= th.LONGEST_MOVE or (has_roll and 0 < to + laps - step <= th.LONGEST_MOVE)
        is_knock = to == YARD or not (is_ahead or (has_roll and 0 < step - to <= th.LONGEST_MOVE))
        pawns, victims = moved(state.pawns, *shift), self._victims(state, shift)
        for victim in victims:
            pawns = moved(pawns, *victim, YARD)
        prior = th.KNOCKED_PAWN if is_knock else th.WRONG_MOVE if has_roll else th.MOVE_WITHOUT_ROLL
        yield self._foul(one, Foul(faced, shift, victims, is_knock), pawns, prior)

    def _victims(self, state: LudoState, shift: Shift) -> tuple[Place, ...]:
        """The opponents' pawns that have gone from the cell on which a pawn was put."""
        rivals = state.setup.rivals(shift.player, shift.to)
        return tuple((other, step) for other, step in rivals if self.board.has_lost(other, state.pawns[other], step))

    def _foul(self, one: Hypothesis, foul: Foul, pawns: Pawns, prior: float) -> Hypothesis:
        """Play goes on as if the move had been legal. The roll is spent if its own player moved."""
        state, last = one.state, one.last
        is_spent = state.die is not None and not foul.is_knock and (not foul.shift or foul.shift.player == state.turn)
        turn = (state.turn + (state.die != SIX)) % len(pawns) if is_spent else None
        line = {"do": "position", "pawns": [list(own) for own in pawns], "turn": turn, "source": "camera"}
        try:
            after = state.placed(pawns, turn)
        except Illegal:  # two pawns in one goal cell: nothing can follow
            after = LudoState(state.setup, pawns, over=True)
        window = self.board.window(foul.shift) if foul.shift else Window(last.clock, math.inf)
        clock = max(last.clock, window.after)
        action = Action(line, after, self._used(one), clock, is_sure=False, shift=foul.shift, window=window, foul=foul)
        longer = self._then(one, action, prior + (0 if foul.is_knock else timing.of_move(last, window)))
        return self.weighed(replace(longer, captured=(*one.captured, *foul.victims)))

    def _used(self, one: Hypothesis) -> int:
        return self.throws[one.throws - 1].number if one.throws else 0


def _roll(state: LudoState, value: int | None, source: str) -> Line:
    return {"do": "roll", "player": state.turn, "value": value, "source": source}


def _comes_round_unseen(one: Hypothesis) -> bool:
    """Whether the player last seen to throw is in turn again only because the others are supposed to have passed.

    One who picks the die up and then cheats looks just the same.
    """
    player, past = one.state.turn, [one.start, *one.actions]
    while len(past) > 1 and past[-1].is_roll and past[-1].is_unseen:
        past.pop()
    return one.last.line.get("player") != player and past[-1].line.get("player") == player and not past[-1].is_unseen


def _goes_on(one: Hypothesis, shift: Shift) -> bool:
    """Whether it is the pawn that has just been moved. If that is illegal, it made one wrong move and no right one."""
    return any(move.shift and (move.shift.player, move.shift.to) == shift[:2] for move in one.moves)


def _stretches_last_move(one: Hypothesis, shift: Shift) -> bool:
    """The same for the log's last move, while that can be taken back. It is then a miscount, from where it began."""
    move, is_alone = one.start.shift, one.state.pawns[shift.player].count(shift.step) == 1
    return bool(move and not one.actions and is_alone and (move.player, move.to) == shift[:2])
