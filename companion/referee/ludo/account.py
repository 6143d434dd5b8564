"""Keeps the log, the board's evidence and the die's in step as hypotheses are accepted, or taps overrule them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from companion.observations.camera import Look, Throw
from companion.observations.feedback import TruePosition
from companion.referee.ludo import thresholds as th
from companion.referee.ludo.board import BoardEvidence, Place, Shift
from companion.referee.ludo.die import DieEvidence, is_plain
from companion.referee.ludo.hypotheses import Hypothesis, roll_for
from companion.referee.ludo.scoresheet import Scoresheet
from companion.referee.ludo.search import Search
from companion.referee.ludo.sequels import Sequels
from companion.referee.ludo.verdicts import Judge
from companion.rules import Line, LudoState, Match
from companion.rules.ludo.moves import YARD, Pawns, moved


class Account:
    """The referee's account of one match, from the first look that it had."""

    def __init__(self, match: Match, look: Look) -> None:
        self.look, self.sheet = look, Scoresheet(match)
        self.board = BoardEvidence(match.ludo.setup.board, match.ludo.pawns, look.t)
        self.die = DieEvidence([throw for throw in look.throws if throw.t != look.t])
        self.agreed_at = -math.inf
        """When table and log last agreed, unless the referee has lost track since."""
        self.captured: tuple[Place, ...] = ()
        """Pawns that are yet to be seen gone from the board."""
        self.began_at = look.t
        self.corners: Sequence[int] = ()
        """The camera's corner of each player."""
        self.has_logged_a_move = False
        self._shown: dict[Pawns, float] = {}
        """The last position that a look showed beyond doubt, with that look's time."""
        self._ruled_out: Pawns | None = None
        self._searched: tuple[object, list[Hypothesis]] = (None, [])

    @property
    def state(self) -> LudoState:
        return self.sheet.match.ludo

    @property
    def judge(self) -> Judge:
        return Judge(self.board, self.look, self.look.resumed > self.agreed_at)

    @property
    def unannounced(self) -> list[Throw]:
        return [throw for throw in self.die.waiting if throw.number > self.sheet.last_throw]

    @property
    def differences(self) -> list[Shift]:
        """A pawn that is seen nowhere may be in somebody's hand, so it counts only beside other differences."""
        shifts = self.board.differences(self.state.pawns, self.captured)
        return shifts and shifts + self.board.taken_off(_shifted(self.state.pawns, shifts))

    @property
    def true_position(self) -> TruePosition:
        state = self.state
        pawns = {self.corners[player]: own for player, own in enumerate(state.pawns) if player not in state.left}
        return TruePosition(self.look.board, pawns, self._shown.get(state.pawns))

    def see(self, look: Look, corners: Sequence[int]) -> None:
        self.look, self.corners = look, corners
        self.board.see(look, corners, self.state)
        self.die.see(look.throws)
        if self.sheet.match.status != "playing":
            self.die.set_aside()
        elif len(waiting := self.unannounced) > th.MOST_THROWS:  # players may ignore a question all evening
            self.sheet.start_again(knows_turn=self.sheet.knows_turn)
            self.die.spend(waiting[-2].number)
            self.agreed_at = -math.inf
        self.captured = tuple(place for place in self.captured if self._lingers(*place))

    def _lingers(self, player: int, step: int) -> bool:
        own, cells = self.state.pawns[player], self.board.cells
        is_home = not cells.hidden[player, YARD] and not self.board.has_lost(player, own, YARD)
        is_gone = self.look.rest and not cells.hidden[player, step] and cells.pawns[player, step] < th.TRACE
        return not (is_home or is_gone or step in own)

    def follow(self, match: Match) -> None:
        """A tap outranks the camera: the throws so far are spent, and pawns that it moved stay moved."""
        line, before = match.lines[-1], self.state.pawns
        if line["do"] == "move" and line.get("joined"):  # it played itself
            line = match.lines[-2]
        if line["do"] == "roll" and line["value"]:
            self.die.note_tapped_roll(line["value"], self.look.t, self.unannounced)
        elif line["do"] != "move":
            self.die.forget_logged_roll()
        self.die.set_aside()
        self.sheet, self.captured, self._ruled_out = Scoresheet(match), (), None
        if line["do"] == "position":  # a finger may slip, so what still differs is asked about, as after a gap
            self.board.agree(match.ludo.pawns, settled=True)
            self.agreed_at = -math.inf
        elif match.ludo.pawns != before:
            self.log_is_right()
        elif line["do"] in ("undo", "correct") and match.ludo.die is None:
            self.agreed_at = -math.inf  # or a foul that has lost its roll would pass for the move of an unseen one

    def hypotheses(self) -> list[Hypothesis]:
        """The search runs only when it has something new to go on."""
        sheet, board, changed_at = self.sheet, self.board, self.board.cells.changed_at
        # That a die lies on makes no difference once the board's last change is past.
        throws = [replace(throw, until=min(throw.until, changed_at)) for throw in self.die.waiting[-1:]]
        known = (self.die.waiting[:-1], throws, min(self.die.lay_until, changed_at), board.fingerprint)
        if (asked := (*known, sheet.match, sheet.knows_turn, self.captured, self._ruled_out)) != self._searched[0]:
            is_too_late = any(is_plain(throw) and throw.t <= board.unaltered_at for throw in self.die.waiting)
            search = Search(Sequels(board, self.die.waiting, self.die.lay_until, sheet.announced), self._ruled_out)
            self._searched = asked, search.run(sheet.starts(self.captured, may_take_back=not is_too_late))
        return self._searched[1]

    def announce(self, hypothesis: Hypothesis) -> None:
        self.die.spend(self.sheet.announce(hypothesis))

    def write(self, hypothesis: Hypothesis, *, settled: bool) -> None:
        """`settled` means that no hand is at work and that the hypothesis explains the whole table."""
        self.die.spend(self.sheet.write(hypothesis))
        if hypothesis.moves and (window := hypothesis.moves[-1].window):
            self.die.note_move(window.begun)
            self.has_logged_a_move = True
        if not hypothesis.is_quiet:
            self.captured = tuple(place for place in hypothesis.captured if self._lingers(*place))
            self.die.forget_logged_roll()
            if (last := hypothesis.last).is_unseen and last.shift and last.window:
                self.die.note_inferred_roll(roll_for(last.shift), last.window)
            self.board.agree(self.state.pawns, self.captured, settled=settled)

    def accept(self, hypothesis: Hypothesis) -> None:
        """It explains the table."""
        if not hypothesis.is_quiet:
            self.write(hypothesis, settled=self.look.rest > 0)
        else:
            self.announce(hypothesis)
            # With more misfit, a pawn may be in somebody's hand.
            if hypothesis.misfit < th.NEWS or self.board.shows(self.state.pawns):
                self.board.agree(self.state.pawns, self.captured, settled=self.look.rest > 0)
        self.agreed_at, self._ruled_out = self.look.t, None
        if not self.captured and self.board.shows(self.state.pawns):
            self._shown = {self.state.pawns: self.look.t}

    # What the players can say

    def rule_out(self, legal: Hypothesis) -> None:
        self._ruled_out = legal.state.pawns

    def position(self) -> Line:
        """The table as it stands. A roll goes on waiting unless its own player's pawns have moved."""
        state, shifts = self.state, self.differences
        pawns = _shifted(state.pawns, shifts)
        turn = {"turn": state.turn} if state.die and any(shift.player == state.turn for shift in shifts) else {}
        return {"do": "position", "pawns": [list(own) for own in pawns], **turn, "source": "camera"}

    def table_is_right(self) -> None:
        """Whose turn it is will show with the next move."""
        later = [throw for throw in self.unannounced[-1:] if throw.after >= self.board.cells.changed_at]
        self.sheet.add(self.position())
        self.sheet.start_again(knows_turn=False)
        if later:
            self.die.spend(later[0].number - 1)
        else:
            self.die.set_aside()
        self.log_is_right()

    def log_is_right(self) -> None:
        self.board.vouch_for(self.state.pawns)
        self.agreed_at, self.captured, self._ruled_out = self.look.t, (), None

    def first_throw_was_cocked(self, second: Throw) -> None:
        self.sheet.withdraw_roll()
        self.die.reinstate(second)


def _shifted(pawns: Pawns, shifts: Sequence[Shift]) -> Pawns:
    for shift in shifts:
        pawns = moved(pawns, *shift)
    return pawns
