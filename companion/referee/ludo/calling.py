"""Turns each verdict into lines for the log and the one call that stands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.referee.asking import Offer, Prompt, offer, prompt
from companion.referee.ludo import fouls, wording
from companion.referee.ludo import thresholds as th
from companion.referee.ludo.account import Account
from companion.referee.ludo.die import is_plain
from companion.referee.ludo.hypotheses import Foul, Hypothesis, roll_for
from companion.referee.ludo.verdicts import DieInDoubt, Differs, Illegal, Legal, MoveInDoubt, OutOfSight, PlayedOn, Wait
from companion.rules import Line, Refusal
from companion.rules.verdicts import naming


class Caller:
    def __init__(self, account: Account) -> None:
        self.account = account
        self.prompt: Prompt | None = None
        self._logged_fouls: list[Line] = []
        """Since table and log last agreed."""
        self._pictured_at = account.look.t
        """The last look at which they did."""

    def rule(self) -> None:
        account = self.account
        if account.sheet.match.status != "playing":
            self.prompt = None
            return
        match account.judge.verdict(account.hypotheses()):
            case Wait(likeliest):
                if likeliest and not (self.prompt and self.prompt.acts):
                    account.announce(likeliest)
            case PlayedOn(beginning):
                account.write(beginning, settled=False)
                self.prompt = None
                self.rule()
            case OutOfSight(player):
                if account.look.rest and not (self.prompt and self.prompt.acts):
                    self._say("note", "camera.call.out_of_sight", **naming(account.state.names, player))
            case Legal(hypothesis):
                self._accept(hypothesis)
                self._remind()
            case Illegal(hypothesis):
                if not self._log_all_before_foul(hypothesis):
                    self._call_foul(hypothesis)
            case Differs() if account.look.t - account.began_at < th.TO_LEARN_THE_TABLE:
                pass
            case Differs(explanation):
                if not (explanation and self._log_all_before_foul(explanation)) and not self._is_being_put_right():
                    self._ask_table_or_log(explanation)
            case DieInDoubt(legal, illegal):
                self._ask_about_die(legal, illegal)
            case MoveInDoubt(rivals):
                offers = [wording.moved(rival, partial(self._accept, rival)) for rival in rivals]
                self._say("question", "camera.call.which_move", offers)

    @property
    def may_settle_itself(self) -> bool:
        """For a while, unless play has gone on."""
        look, changed_at = self.account.look, self.account.board.cells.changed_at
        if not (self.prompt and self.prompt.call.evidence) or any(one.after >= changed_at for one in look.throws):
            return False
        is_being_put_right = changed_at > (asked_at := self.prompt.call.evidence[1])
        return look.t - asked_at < th.TO_PUT_RIGHT * (1 + is_being_put_right)

    def _accept(self, hypothesis: Hypothesis) -> None:
        self.account.accept(hypothesis)
        if self.account.look.rest or not hypothesis.is_quiet:  # else a hand may be hiding the foul to come
            self._pictured_at = self.account.look.t
        # A foul with no steps is not a pawn astray, and stands until the next move.
        self._logged_fouls = [line for line in self._logged_fouls if hypothesis.is_quiet and "to" not in line]

    def _log_all_before_foul(self, hypothesis: Hypothesis) -> bool:
        """Returns whether that was more than rolls, so that the rest has been ruled on afresh."""
        legal = hypothesis.before(hypothesis.fouls[0])
        self.account.write(legal, settled=False)
        if is_news := bool(legal.opening) or not legal.is_quiet:
            self.rule()
        return is_news

    # Fouls

    def _call_foul(self, hypothesis: Hypothesis) -> None:
        first = hypothesis.fouls[0]
        assert first.foul
        refusal = fouls.why(first.foul, self.account.sheet.last_mover)
        self._log_foul(refusal, first.foul)
        later = hypothesis.actions[hypothesis.actions.index(first) + 1 :]
        if any(action.is_sure or not action.is_roll for action in later) and self.account.differences:  # played on
            self._ask_table_or_log(hypothesis)
            return
        offers = self._table_or_log(hypothesis)
        if (shift := first.foul.shift) and (misread := self.account.sheet.with_other_roll(shift)):
            offers.insert(0, wording.die_showed(roll_for(shift), partial(self._accept, misread)))
        refusal = fouls.worded(self.account.state, refusal, first.foul)
        self._say("foul", refusal.code, offers, refusal.rule, **refusal.params)

    def _log_foul(self, refusal: Refusal, foul: Foul | None = None) -> None:
        if (line := fouls.line(self.account.state, refusal, foul)) not in self._logged_fouls:
            self._logged_fouls.append(line)
            self.account.sheet.add(line)

    def _is_being_put_right(self) -> bool:
        """A capture takes two pawns to undo, and one goes back before the other."""
        is_called = self.prompt and self.prompt.call.code == "camera.foul.capture"
        return bool(is_called) and self.account.look.t - self.account.board.cells.changed_at < th.TO_PUT_RIGHT

    def _remind(self) -> None:
        """With table and log in step, says what is still owed: a captured pawn, a move, or a die that can be read."""
        account = self.account
        state, throws = account.state, account.unannounced
        if state.over:
            self.prompt = None
        elif not (self._call_forgotten_capture() or self._call_missing_move()):
            self.prompt = None
            if not account.sheet.knows_turn:
                self._say("note", "camera.call.turn_unknown")
            elif state.die is None and any(throw.thrown >= th.SURE for throw in throws):
                self._say("note", "camera.call.die_unread")
            elif state.die is None and throws and throws[-1].thrown > th.PERHAPS_THROWN and self._is_left_lying():
                self._say("note", "camera.call.maybe_thrown")

    def _is_left_lying(self) -> bool:
        """A die that may only have been put down is not called. If it lies on, its player is waiting for the call."""
        throw, look = self.account.unannounced[-1], self.account.look
        return look.rest > 0 and throw.until == look.t and look.t - throw.t >= th.BEFORE_A_QUESTION

    def _call_forgotten_capture(self) -> bool:
        account = self.account
        pawns = account.state.pawns
        is_there = any(step in account.board.arrivals(player, pawns[player]) for player, step in account.captured)
        is_thrown = any(throw.thrown >= th.SURE for throw in account.die.waiting)
        is_called = self.prompt and self.prompt.call.code == "ludo.forgot_capture"
        if not (is_there and is_thrown and (is_called or self._has_waited(th.BEFORE_A_FOUL))):
            return False
        captor = next(step.line["player"] for step in account.sheet.match.last.backwards() if step.line["do"] == "move")
        refusal = Refusal("L6", "ludo.forgot_capture", naming(account.state.names, captor))
        self._log_foul(refusal)
        self._say("foul", refusal.code, (), refusal.rule, **refusal.params)
        return True

    def _call_missing_move(self) -> bool:
        account = self.account
        throws = [throw for throw in account.unannounced if is_plain(throw) or account.die.is_annulled(throw)]
        if account.state.die is None or not throws or not account.sheet.knows_turn:
            return False
        if not account.die.is_annulled(throws[0]) and not self._has_waited(th.BEFORE_A_QUESTION):
            return False
        for throw in throws:
            account.die.annul(throw)
        refusal = fouls.why(Foul(account.state, None), None)
        # A player whose pawn is in their hand, or has been knocked off the board, is only reminded.
        if is_foul := account.board.has_a_mover(account.state):
            self._log_foul(refusal)
        cocked = offer("camera.answer.cocked", partial(account.first_throw_was_cocked, throws[-1]))
        self._say("foul" if is_foul else "note", refusal.code, [cocked], refusal.rule, **refusal.params)
        return True

    def _has_waited(self, patience: float) -> bool:
        """Since the last throw, for the hand that is finishing the turn before it."""
        look = self.account.look
        return look.rest > patience or look.t - look.throws[-1].t >= th.DESPITE_HANDS

    # Questions

    def _ask_about_die(self, legal: Hypothesis, illegal: Hypothesis | None) -> None:
        account, shift = self.account, wording.last_move(legal)
        accept, rule_out = partial(self._accept, legal), partial(account.rule_out, legal)
        faced = illegal.fouls[0].foul.faced if illegal and illegal.fouls[0].foul else None
        if faced and faced.turn == shift.player and faced.die not in (None, roll_for(shift)):
            assert faced.die
            code, offers = "camera.call.which_roll", [wording.die_showed(roll_for(shift), accept)]
            offers.append(wording.die_showed(faced.die, rule_out))
        else:
            code = "camera.call.by_own_throw"
            offers = [offer("camera.answer.own_throw", accept), offer("camera.answer.not_thrown", rule_out)]
        is_foul_likelier = illegal and illegal.cost < legal.cost
        self._say(
            "question",
            code,
            offers[::-1] if is_foul_likelier else offers,
            "L5",
            **naming(account.state.names, shift.player),
        )

    def _ask_table_or_log(self, explanation: Hypothesis | None) -> None:
        account = self.account
        if shifts := account.differences:
            code = "camera.call.differs" if len(shifts) == 1 else "camera.call.many_differ"
            self._say("question", code, self._table_or_log(explanation), **wording.difference(account.state, shifts))
        else:  # the camera's slips can add up to a hypothesis, with no pawn plainly astray
            account.log_is_right()
            self.prompt = None

    def _table_or_log(self, explanation: Hypothesis | None) -> list[Offer]:
        account = self.account
        if explanation and any(action.foul and action.foul.upsets_turn for action in explanation.actions):
            explanation = None
        log = offer("camera.answer.log", account.log_is_right)
        positions = [foul.line for foul in explanation.fouls] if explanation else [account.position()]
        if any(isinstance(account.sheet.match.apply(position), Refusal) for position in positions):
            return [log]
        table = partial(self._accept, explanation) if explanation else account.table_is_right
        return [offer("camera.answer.table", table), log]

    def _say(
        self, kind: str, code: str, /, offers: Sequence[Offer] = (), rule: str | None = None, **params: Any
    ) -> None:
        """The same call keeps its first pictures, so that the page does not announce it again."""
        pictures = None if kind == "note" else (self._pictured_at, self.account.look.t)
        said = prompt(kind, code, offers, rule, pictures, **params)
        if self.prompt and replace(self.prompt.call, evidence=pictures) == said.call:
            said = replace(said, call=self.prompt.call)
        self.prompt = said
