"""The ludo referee's door: checks that the camera sees the match's own table, and hands each look on."""

from collections.abc import Sequence

from companion.observations.camera import Look
from companion.observations.feedback import BoardWanted
from companion.referee.calls import Call, Decision
from companion.referee.ludo.account import Account
from companion.referee.ludo.calling import Caller
from companion.referee.ludo.seating import corners_as_seated
from companion.rules import Match


class LudoReferee:
    def __init__(self) -> None:
        self._caller: Caller | None = None
        self._obstacle: Call | None = None

    def observe(self, match: Match, seen: Look) -> Decision:
        setup, self._obstacle = match.ludo.setup, None
        if seen.steps != setup.board.last_step + 1:
            self._obstacle = Call("note", "camera.call.other_board", {"board": seen.board})
        elif (corners := self._corners(match, seen)) is None:
            self._obstacle = Call("note", "camera.call.other_seats")
        else:
            if not self._caller or _has_restarted(self._caller.account.look, seen):
                self._caller = Caller(Account(match, seen))
            self._catch_up(match)
            self._caller.account.see(seen, corners)
            self._caller.rule()
        return self._decision(match)

    def _corners(self, match: Match, seen: Look) -> Sequence[int] | None:
        """Once play has been followed, colours that fit no seating are the camera's slip, and must not stop it."""
        colours = [player["colour"] for player in match.header["players"]]
        corners = corners_as_seated(seen, colours, match.ludo.setup.seats)
        account = self._caller.account if self._caller else None
        if corners is None and account and account.has_logged_a_move and not _has_restarted(account.look, seen):
            return account.corners
        return corners

    def answer(self, match: Match, choice: int) -> Decision:
        self._catch_up(match)
        if self._caller and (asked := self._caller.prompt):
            self._caller.prompt = None
            asked.acts[choice]()
            self._caller.rule()
        return self._decision(match)

    def follow(self, match: Match) -> Decision:
        """The tap is waiting to be acknowledged, so the table is judged afresh only at the next look."""
        self._catch_up(match)
        return self._decision(match)

    def _catch_up(self, match: Match) -> None:
        """Besides a tap, the time limit can change a match: the referee's own copy has no times."""
        known = self._caller.account.sheet.match if self._caller else match
        if self._caller and (match.length, match.status) != (known.length, known.status):
            self._caller.account.follow(match)
            self._caller.prompt = None

    def _decision(self, match: Match) -> Decision:
        is_playing = match.status == "playing"
        wanted = (BoardWanted(match.ludo.setup.board.last_step + 1),) if is_playing else ()
        if not (caller := self._caller) or self._obstacle:
            return Decision((), self._obstacle if is_playing else None, wanted)
        feedback = (*wanted, caller.account.true_position) if is_playing else ()
        call = caller.prompt.call if caller.prompt else None
        return Decision(caller.account.sheet.take_lines(), call, feedback, caller.may_settle_itself)


def _has_restarted(before: Look, now: Look) -> bool:
    """A camera that starts again has a new clock, and numbers its throws afresh."""
    earlier, later = (max((throw.number for throw in look.throws), default=0) for look in (before, now))
    return now.t < before.t or later < earlier
