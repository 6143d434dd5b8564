"""The end of the log, which a better hypothesis may still rewrite: the rolls since the last move, and that move."""

from collections.abc import Sequence
from dataclasses import replace

from companion.referee.ludo import thresholds as th
from companion.referee.ludo.board import Place, Shift
from companion.referee.ludo.hypotheses import Action, Hypothesis, is_same, move_line, passed, roll_for
from companion.rules import Line, LudoState, Match, Refusal, Step
from companion.rules.ludo.moves import SIX


class Scoresheet:
    def __init__(self, match: Match) -> None:
        self.match = match
        """With the lines written."""
        self._unsent: list[Line] = []
        self._start = _as_action(_last_played(match))
        self._rolls: list[tuple[int, Action]] = []
        """Those announced since the start, each with its place in the log."""
        self.knows_turn = True

    @property
    def announced(self) -> list[Line]:
        return [roll.line for _, roll in self._rolls]

    @property
    def last_throw(self) -> int:
        """The number of the last throw that the log has."""
        return (self._rolls[-1][1] if self._rolls else self._start).throw

    @property
    def last_mover(self) -> int | None:
        """Who made the last move, if the die has not been thrown since."""
        line = _last_played(self.match).line
        return int(line["player"]) if line.get("do") == "move" else None

    def starts(self, captured: tuple[Place, ...], *, may_take_back: bool) -> list[Hypothesis]:
        """The first is the log as it is."""
        start, state = self._start, self._start.state
        if may_take_back and not self._rolls and (line := _take_back(self.match)):
            roll = replace(_as_action(_last_played(self.match.record(line))), shift=None)
            return [Hypothesis(start, captured=captured), Hypothesis(roll, (line,), prior=th.TAKE_BACK)]
        starts = [Hypothesis(replace(start, shift=None), captured=captured)]
        for turn in () if self.knows_turn else state.playing:
            line = {"do": "position", "turn": turn, "source": "inferred"}
            starts.append(Hypothesis(Action(line, state.placed(state.pawns, turn)), (line,), prior=th.OTHER_TURN))
        return starts

    def with_other_roll(self, shift: Shift) -> Hypothesis | None:
        """The last roll announced, changed to the one that makes this move legal."""
        if not self._rolls:
            return None
        *earlier, last = (roll for _, roll in self._rolls)
        before, value = (earlier[-1] if earlier else self._start).state, roll_for(shift)
        if (
            not 1 <= value <= SIX
            or before.turn != shift.player
            or shift[1:] not in (rolled := before.roll(value)).legal
        ):
            return None
        roll = Action({**last.line, "value": value, "source": "inferred"}, rolled, last.throw)
        move = Action(move_line(shift), rolled.move(*shift[1:]), last.throw, shift=shift)
        captured = tuple(before.setup.captures(before.pawns, shift.player, shift.to))
        return Hypothesis(self._start, (), (*earlier, roll, move), captured=captured)

    def withdraw_roll(self) -> None:
        self.add({"do": "undo", "line": _last_played(self.match).index, "source": "camera"})
        self.start_again(knows_turn=True)

    def add(self, line: Line) -> None:
        if self.match.last.timed_out:  # they have played on after the end
            return
        after = self.match.apply(line)
        assert not isinstance(after, Refusal), (line, after)
        self.match = after
        self._unsent.append(line)

    def take_lines(self) -> list[Line]:
        lines, self._unsent = self._unsent, []
        return lines

    def announce(self, hypothesis: Hypothesis) -> int:
        """Writes the rolls with which it begins, as far as they are sure. Returns the last throw that is now final."""
        rolls = []
        for action in hypothesis.actions if self.knows_turn and not hypothesis.opening else ():
            if not action.is_roll:
                break
            rolls.append(action)
        while rolls and not rolls[-1].is_sure:
            rolls.pop()
        if self._in_common(rolls) == len(self._rolls):  # what was announced is ruled again only to explain a move
            self._rewrite((), rolls)
        while len(self._rolls) > th.OPEN_ROLLS and not self._follows_a_doubtful_throw():
            self._start = self._rolls.pop(0)[1]
        return self._start.throw

    def _follows_a_doubtful_throw(self) -> bool:
        """If that was a pass after all, each roll since is the next player's. Only a move will show it."""
        since = self._start.throw + 1
        return self._rolls[0][1].throw > since and self.last_throw - since < th.OPEN_THROWS

    def write(self, hypothesis: Hypothesis) -> int:
        """Writes all of it. Returns the last throw that is now final."""
        actions = hypothesis.actions
        self._rewrite(hypothesis.opening, actions)
        if hypothesis.opening or not hypothesis.is_quiet:
            final = max((index + 1 for index, action in enumerate(actions) if not action.is_roll), default=0)
            last = actions[final - 1] if final else hypothesis.start
            self._start, self.knows_turn = replace(last, foul=None), True
            del self._rolls[:final]
        return self._start.throw

    def _rewrite(self, opening: Sequence[Line], actions: Sequence[Action]) -> None:
        kept = 0 if opening else self._in_common(actions)
        if kept < len(self._rolls):
            self.add({"do": "undo", "line": self._rolls[kept][0], "source": "camera"})
        del self._rolls[kept:]
        for line in opening:
            self.add(line)
        for action in actions[kept:]:
            self._rolls.append((self.match.length, action))
            self.add({field: value for field, value in action.line.items() if (field, value) != ("turn", None)})

    def _in_common(self, actions: Sequence[Action]) -> int:
        same = [is_same(action.line, line) for action, line in zip(actions, self.announced, strict=False)]
        return [*same, False].index(False)

    def start_again(self, *, knows_turn: bool) -> None:
        self._start, self._rolls, self.knows_turn = _as_action(_last_played(self.match)), [], knows_turn


def _last_played(match: Match) -> Step:
    step = match.last
    while step.previous and step.line["do"] in ("foul", "slip", "pause", "resume"):
        step = step.previous
    return step


def _as_action(step: Step) -> Action:
    """A line that the referee did not witness."""
    line, state, before = step.line, _state(step), step.previous
    if before and line["do"] == "roll":
        return Action(line, state, passed=passed(_state(before), line["value"], state))
    if before and line["do"] == "move":
        return Action(line, state, shift=Shift(line["player"], line["from"], line["to"]))
    return Action({"do": "position"}, state)


def _take_back(match: Match) -> Line | None:
    """L11. A roll that was worked out from the move goes back with it."""
    move = _last_played(match)
    if move.previous is None or move.line["do"] != "move" or "take_back" not in match.actions:
        return None
    roll = move.previous
    if roll.line.get("source") == "inferred" and roll.line["do"] == "roll" and move is match.last:
        return {"do": "undo", "line": roll.index, "source": "camera"}
    return {"do": "take_back", "player": move.line["player"], "source": "camera"}


def _state(step: Step) -> LudoState:
    assert isinstance(step.state, LudoState)
    return step.state
