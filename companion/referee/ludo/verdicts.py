"""What to make of the best hypotheses: log one, call a foul, ask, or wait."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from companion.observations.camera import Look
from companion.referee.ludo import thresholds as th
from companion.referee.ludo.board import BoardEvidence, Shift
from companion.referee.ludo.die import is_likely
from companion.referee.ludo.hypotheses import Action, Hypothesis
from companion.rules import LudoState
from companion.rules.ludo.moves import YARD, Pawns


@dataclass(frozen=True)
class Wait:
    """Hands are at work. The rolls that begin this hypothesis may be announced meanwhile."""

    likeliest: Hypothesis | None = None


@dataclass(frozen=True)
class PlayedOn:
    """The rest of the best hypothesis is in doubt, but its beginning is final."""

    beginning: Hypothesis


@dataclass(frozen=True)
class OutOfSight:
    """Several of a player's pawns have vanished, so their move cannot be told."""

    player: int


@dataclass(frozen=True)
class Legal:
    hypothesis: Hypothesis


@dataclass(frozen=True)
class Illegal:
    hypothesis: Hypothesis


@dataclass(frozen=True)
class DieInDoubt:
    legal: Hypothesis
    illegal: Hypothesis | None


@dataclass(frozen=True)
class MoveInDoubt:
    rivals: Sequence[Hypothesis]


@dataclass(frozen=True)
class Differs:
    """Table and log differ, and nobody can be blamed."""

    explanation: Hypothesis | None = None


Verdict = Wait | PlayedOn | OutOfSight | Legal | Illegal | DieInDoubt | MoveInDoubt | Differs


@dataclass(frozen=True)
class Judge:
    board: BoardEvidence
    look: Look
    is_after_gap: bool
    """Since table and log last agreed, play may have gone on unseen."""

    def verdict(self, hypotheses: Sequence[Hypothesis]) -> Verdict:
        quiet = next(one for one in hypotheses if one.is_quiet)
        best = hypotheses[0] if hypotheses[0].cost + th.NEWS <= quiet.cost else quiet
        for move in best.moves:
            if move.shift and self.board.has_lost_sight_of(move.shift.player):
                return OutOfSight(move.shift.player)
        astray = self.board.differences(best.state.pawns, best.captured)
        if not astray and self._is_beyond_doubt(best, quiet):
            return Legal(best)
        is_jump = bool(astray) or _is_a_jump(best) or (self.is_after_gap and _supposes(best))
        shifts = [*astray, *self._unfinished(best)]
        must_wait = not self.is_settled(shifts, self._patience(best, is_jump)) or _makes_way(best, astray)
        if (must_wait or is_jump) and self._is_first_move_final(hypotheses, best, is_jump):
            return PlayedOn(best.up_to(best.moves[0]))
        if must_wait:
            return Wait(None if is_jump else best)
        if is_jump or self._blames_a_lost_pawn(best):
            return Differs()
        return self._on_illegal(best, hypotheses) if best.fouls else _on_legal(best, hypotheses)

    def is_settled(self, shifts: Sequence[Shift] = (), patience: float = 0) -> bool:
        """Whether these pawns are where their movers mean to leave them. Hands need not have left for that."""
        look, cells = self.look, self.board.cells
        if look.rest > patience:
            return True
        if self.board.is_change_hidden or any(cells.is_hand_beside(one.player, at) for one in shifts for at in one[1:]):
            return False
        is_thrown_since = any(is_likely(throw) and throw.after >= cells.changed_at for throw in look.throws[-1:])
        return is_thrown_since or look.t - cells.changed_at >= th.DESPITE_HANDS

    def _unfinished(self, best: Hypothesis) -> list[Shift]:
        """The moves on which a hand may still be at work. A legal one that was seen is over once another follows."""
        over = [] if best.fouls else [move for move in best.moves[:-1] if self._has_arrived(move)]
        return [move.shift for move in best.moves if move.shift and move not in over]

    def _has_arrived(self, move: Action) -> bool:
        return bool(move.shift and self.board.was_visited(move.shift.player, move.shift.to))

    def _is_first_move_final(self, hypotheses: Sequence[Hypothesis], best: Hypothesis, is_jump: bool) -> bool:
        """An arm or a stray pawn may keep the rest in doubt for several turns, and the search has room for a few."""
        if not best.moves or best.is_strained or (is_jump and self.is_after_gap):
            return False
        first, *later = best.moves
        if first.foul or not self._has_arrived(first):
            return False
        has_played_on = any(not move.is_unseen for move in takewhile(lambda move: not move.foul, later))
        rivals = (one for one in hypotheses if one.cost < best.cost + th.LEGAL_OVER_FOUL)
        is_agreed = all(one.moves and not one.moves[0].foul and one.moves[0].shift == first.shift for one in rivals)
        return is_agreed and (not first.is_unseen if is_jump else has_played_on)

    def _blames_a_lost_pawn(self, best: Hypothesis) -> bool:
        """A move may be illegal only because of a pawn that is no longer there."""
        accused = {action.shift.player for action in best.fouls if action.shift}
        return any(shift.player in accused for shift in self.board.taken_off(best.state.pawns))

    def _patience(self, best: Hypothesis, is_jump: bool) -> float:
        if is_jump or any(action.foul and action.foul.is_knock for action in best.actions):
            return 0 if self.is_after_gap else th.BEFORE_A_QUESTION
        # A die that the hand hid is seen a moment after it has gone.
        return th.BEFORE_A_FOUL if best.is_strained or _supposes(best) else 0

    def _is_beyond_doubt(self, best: Hypothesis, quiet: Hypothesis) -> bool:
        """A legal move by a throw that was seen, between two cells in plain view, counts at once."""
        if not best.moves or best.opening or _supposes(best) or best.cost + th.NEWS_UNDER_HANDS > quiet.cost:
            return False
        cells = [(move.shift.player, step) for move in best.moves if move.shift for step in move.shift[1:]]
        is_in_view = not any(self.board.cells.hidden[cell] for cell in cells if cell[1] != YARD)
        return is_in_view and not self.board.is_change_hidden

    def _on_illegal(self, best: Hypothesis, hypotheses: Sequence[Hypothesis]) -> Verdict:
        excuse = next((one for one in hypotheses if _is_excuse(one, best)), None)
        if excuse and excuse.cost < best.cost + th.FOUL_OVER_LEGAL:
            return DieInDoubt(excuse, best)
        return Illegal(best) if self._is_proven(best.fouls[0]) else Differs(best)

    def _is_proven(self, action: Action) -> bool:
        """Nobody is accused unless the pawn is seen to have left its cell, or one that was not moved to be on it."""
        assert action.foul
        faced, shift, _, is_knock = action.foul
        if shift is None:
            return self.board.has_a_mover(faced)
        own = faced.pawns[shift.player]
        may_be_counted_twice = shift.to in own and not self.board.is_altered(shift.player, shift.step)
        return not (is_knock or may_be_counted_twice) and self.board.has_lost(shift.player, own, shift.step)


def _on_legal(best: Hypothesis, hypotheses: Sequence[Hypothesis]) -> Verdict:
    if not best.moves:
        return Legal(best)
    illegal = next((one for one in hypotheses if one.fouls and _is_excuse(best, one)), None)
    if best.overrules_die or (best.is_strained and illegal and illegal.cost < best.cost + th.LEGAL_OVER_FOUL):
        return DieInDoubt(best, illegal)
    by_position: dict[Pawns, Hypothesis] = {}
    for one in hypotheses:
        if one.moves and not one.fouls and one.cost < best.cost + th.OTHER_MOVE and not _only_adds_to(best, one):
            by_position.setdefault(one.state.pawns, one)
    return MoveInDoubt(list(by_position.values())[: th.MOST_CHOICES]) if len(by_position) > 1 else Legal(best)


def _only_adds_to(best: Hypothesis, other: Hypothesis) -> bool:
    """Whether it has the same moves, and more that nothing shows. Those can be logged when something does."""
    ours, theirs = ({move.shift for move in one.moves} for one in (best, other))
    return ours < theirs and other.misfit >= best.misfit


def _is_excuse(legal: Hypothesis, illegal: Hypothesis) -> bool:
    """Whether both explain the same table. A pawn that the legal one captures may not have been lifted yet."""
    hit = {player for player, _ in set(legal.captured) - set(illegal.captured)}
    is_alike = all(own == illegal.state.pawns[player] or player in hit for player, own in enumerate(legal.state.pawns))
    return bool(legal.moves) and not legal.fouls and is_alike


def _supposes(one: Hypothesis) -> bool:
    """Whether it needs more than legal moves by the throws as they were read."""
    return not one.is_quiet and bool(one.fouls or one.is_strained or any(action.is_unseen for action in one.actions))


def _is_a_jump(one: Hypothesis) -> bool:
    """Several turns came to light at once, with no die to bear them out."""
    unexplained = [move.window.by for move in one.moves if move.window and (move.is_unseen or move.foul)]
    return len(set(unexplained)) < len(unexplained)


def _makes_way(best: Hypothesis, astray: Sequence[Shift]) -> bool:
    """Many players send a pawn home first, and then move their own to its cell."""
    shifts = [*astray, *(foul.shift for foul in best.fouls)]
    if len(shifts) != 1 or not (shift := shifts[0]) or shift.to != YARD:
        return False
    state = best.before(best.fouls[0]).state if best.fouls else best.state
    return not best.overrules_die and _can_capture(state, shift)


def _can_capture(state: LudoState, shift: Shift) -> bool:
    return any(shift[:2] in state.setup.captures(state.pawns, state.turn, to) for _, to in state.legal)
