"""Checks that the camera sees the match's own table, and hands each still to the sitting."""

from companion.observations.camera import Still
from companion.observations.feedback import BoardWanted
from companion.referee.calls import Call, Decision
from companion.referee.ludo.seating import corners_as_seated
from companion.referee.ludo.sitting import Sitting
from companion.rules import Line, Match


class LudoReferee:
    def __init__(self) -> None:
        self._sitting: Sitting | None = None
        self._obstacle: Call | None = None

    def observe(self, match: Match, seen: Still) -> Decision:
        return self._decide(match, self._observe(match, seen))

    def _observe(self, match: Match, seen: Still) -> list[Line]:
        setup, self._obstacle = match.ludo.setup, None
        if match.status != "playing" and not self._sitting:
            return []
        if seen.pawns.shape[1] != setup.board.last_step + 1:
            self._obstacle = Call("note", "camera.call.other_board", {"board": seen.board})
            return []
        colours = [player["colour"] for player in match.header["players"]]
        if (corners := corners_as_seated(seen, colours, setup.seats)) is None:
            self._obstacle = Call("note", "camera.call.other_seats")
            return []
        self._sitting = self._sitting or Sitting(match, seen)
        return self._sitting.observe(match, seen, corners)

    def answer(self, match: Match, choice: int) -> Decision:
        return self._decide(match, self._sitting.answer(match, choice) if self._sitting else [])

    def follow(self, match: Match) -> Decision:
        return self._decide(match, self._sitting.follow(match) if self._sitting else [])

    def _decide(self, match: Match, lines: list[Line]) -> Decision:
        wanted = (BoardWanted(match.ludo.setup.board.last_step + 1),) if match.status == "playing" else ()
        return Decision(lines, self._obstacle or (self._sitting.call if self._sitting else None), wanted)
