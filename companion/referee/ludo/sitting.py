"""Decides, at each still, between logging a story, calling a foul, asking, and waiting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.observations.camera import Still, Throw
from companion.referee.calls import Call, Choice
from companion.referee.ludo import wording
from companion.referee.ludo.evidence import PAWN, Evidence, Place, Shift
from companion.referee.ludo.fouls import Foul, facing, likeliest_foul
from companion.referee.ludo.journal import Journal
from companion.referee.ludo.stories import SURE, Story
from companion.referee.ludo.taps import TappedRoll, may_show
from companion.rules import Line, LudoState, Match, Refusal
from companion.rules.ludo.moves import YARD, Pawns, moved
from companion.rules.verdicts import naming

# By how much a story must beat another, in the units of `evidence`.
RIVAL, CLEAR = 1.0, 1.5
CLEAR_UNDER_HANDS = 1.2 * PAWN
# How much doubt of the die a legal story may need before the referee asks, and before it calls a foul instead.
ASK_STRAIN, FOUL_STRAIN = 3.0, 5.5
# Seconds that the board must have rested, with no hand in view.
BEFORE_A_FOUL, BEFORE_A_DIFFERENCE = 0.25, 0.9
_PERHAPS = 0.6  # the chance of a throw below which a die was only slid aside
_THROWS_IN_A_DISPUTE = 6  # players may ignore a question all evening, and every throw kept slows the search

Answer = tuple[Choice, Callable[[Match], list[Line]]]


class Sitting:
    """A match under the camera, from the first still that could be read."""

    def __init__(self, match: Match, still: Still) -> None:
        self.call: Call | None = None
        self._answers: Sequence[Answer] = ()
        self._evidence, self._journal = Evidence(match.ludo.setup.board, match.ludo.pawns), Journal(match)
        self._still, self._agreed_at, self._has_agreed = still, still.t, False
        self._length, self._pawns = match.length, match.ludo.pawns
        self._captured: list[Place] = []
        """Pawns that are yet to be taken off the board."""
        self._fouls: set[Shift] = set()
        """Logged since table and log last agreed."""
        self._dispute: tuple[int, int | None] | None = None
        """While they differ: how many throws came before that, and whose turn it is if the table is right."""
        self._set_aside = still.throw.number if still.throw else None
        """A throw that the log never had. A move may yet play it, so its lying there proves no foul."""
        self._thrown_at = still.t
        self._tapped: TappedRoll | None = None

    def observe(self, match: Match, still: Still, corners: Sequence[int]) -> list[Line]:
        self._catch_up(match)
        before, then, self._still = self._still.throw, self._still.t, still
        if still.throw:
            is_new = not (before and still.throw.number == before.number and still.t >= then)
            self._see(match, still.throw, is_new)
        self._evidence.see(still, corners)
        return self.follow(match)

    def _see(self, match: Match, throw: Throw, is_new: bool) -> None:
        tapped = self._tapped
        if tapped and is_new:
            tapped.meet(throw, self._still.t)
        if (is_new and match.status != "playing") or (tapped and tapped.is_shown_by(throw)):
            self._journal.withdraw(throw)
            self._set_aside = throw.number
        elif is_new or (tapped and tapped.concerns(throw) and self._set_aside == throw.number):
            self._add(throw)
        else:
            self._journal.revise(throw)

    def _add(self, throw: Throw) -> None:
        self._set_aside, self._thrown_at = None, self._still.t
        self._journal.add(throw)
        if self._dispute and len(self._journal.throws) > self._dispute[0] + _THROWS_IN_A_DISPUTE:
            del self._journal.throws[self._dispute[0]]

    def answer(self, match: Match, choice: int) -> list[Line]:
        (_, act), self.call = self._answers[choice], None
        lines = self._sent(match, act(match))
        return lines + self.follow(_after(match, lines))

    def follow(self, match: Match) -> list[Line]:
        self._catch_up(match)
        if match.status != "playing":
            self.call = None
            return []
        return self._sent(match, self._rule(match))

    def _catch_up(self, match: Match) -> None:
        """A tap outranks the camera: the throws so far are spent, and pawns that it moved stay moved."""
        if match.length != self._length:
            waiting = self._journal.waiting
            self._set_aside = waiting[-1].number if waiting else self._set_aside
            line = match.lines[-1]
            if line["do"] == "roll" and line["value"] and not any(may_show(one, line["value"]) for one in waiting):
                self._tapped = TappedRoll(line["value"], self._still.t)
            elif line["do"] != "move":
                self._tapped = None
            self._journal, self._dispute, self._captured, self.call = Journal(match), None, [], None
            if match.ludo.pawns != self._pawns:
                self._agree(match)
            self._sent(match, [])

    def _sent(self, match: Match, lines: list[Line]) -> list[Line]:
        after = _after(match, lines)
        self._length, self._pawns = after.length, after.ludo.pawns
        return lines

    # Deciding

    def _rule(self, match: Match) -> list[Line]:
        still = self._still
        die_lies = bool(still.throw and still.throw.lies and still.throw.number != self._set_aside)
        stories = self._journal.stories(self._evidence, die_lies)
        quiet = next(story for story in stories if story.is_quiet)
        best = stories[0] if stories[0].cost + CLEAR <= quiet.cost else quiet
        unexplained = self._evidence.shifts(best.state.pawns, best.captured)
        unexplained = [shift for shift in unexplained if not _makes_way(best.state, shift)]
        if still.hands:
            is_plain = best.cost + CLEAR_UNDER_HANDS <= quiet.cost and not best.guesses and best.strain < 1
            if is_plain and not unexplained:
                return self._accept(match, best)
            return [] if self._dispute else self._journal.write(match, quiet)
        if not self._has_agreed and (unexplained or len(best.moves) > 1):
            return self._differ(match, None)
        if quiet.misfit > PAWN and (lines := self._weigh_foul(match, stories, best, bool(unexplained))) is not None:
            return lines
        # A plain move is logged first, and one pawn astray elsewhere asked about afterwards.
        if len(unexplained) > (1 if best.moves and not best.guesses else 0):
            return self._differ(match, None)
        if best.moves and len(rivals := _rivals(stories)) > 1:
            return self._ask_move(match, rivals)
        return self._accept(match, best)

    def _weigh_foul(self, match: Match, stories: list[Story], best: Story, falls_short: bool) -> list[Line] | None:
        """None if the best legal story stands. One that explains the table falls only by doubting the die too much."""
        foul = likeliest_foul(stories, self._evidence, facing(match.ludo, match.last.line))
        if not foul or not (falls_short or foul.misfit < best.misfit + PAWN / 2):
            return None
        strain = best.strain - foul.story.strain
        if falls_short or strain >= FOUL_STRAIN or (self._dispute and best.strain >= ASK_STRAIN):
            return self._call_foul(match, foul, stories)
        if strain >= ASK_STRAIN or (best.has_unseen_roll and foul.is_off_by_one):
            return self._ask_die(match, best, foul)
        return None

    def _accept(self, match: Match, story: Story) -> list[Line]:
        lines = self._journal.write(match, story)
        after, is_news = _after(match, lines), not story.is_quiet
        if is_news:
            self._captured, self._tapped = list(story.captured), None
        if is_news or story.misfit < PAWN / 4:
            self._agree(after, self._evidence.shifts(after.ludo.pawns, story.captured))
        if not is_news:
            self._journal.nothing_has_moved()
        self._dispute = None
        return lines + self._remind(after)

    def _agree(self, match: Match, but: Sequence[Shift] = ()) -> None:
        self._evidence.agree(match.ludo.pawns, but)
        self._agreed_at, self._has_agreed = self._still.t, True
        self._fouls = {foul for foul in self._fouls if (foul.player, foul.step) in self._captured}

    def _remind(self, match: Match) -> list[Line]:
        """With table and log in step, says what is still owed: a captured pawn, a move, or a die that can be read."""
        state = match.ludo
        self._captured = [
            place for place in self._captured if self._evidence.lingers(state.pawns, *place) and not state.over
        ]
        rolls = [thrown.throw for thrown in self._journal.throws if thrown.throw.thrown >= SURE]
        is_at_rest = not self._still.hands and self._still.rest >= BEFORE_A_FOUL
        is_called = self.call and self.call.rule == "L6" and not self.call.choices
        if self._captured and rolls and (is_at_rest or is_called):
            captor = next(step.line["player"] for step in match.last.backwards() if step.line["do"] == "move")
            self._say("foul", "ludo.forgot_capture", naming(state.names, captor), "L6")
            line = {"do": "foul", "player": captor, "rule": "L6", "source": "camera"}
            return self._once(Shift(*self._captured[0], YARD), line)
        if state.die and rolls and rolls[-1].chances[state.die - 1] < 0.1 and len(rolls) > self._journal.announced:
            self._say("note", "camera.call.move_first", naming(state.names, state.turn, value=state.die), "L5")
        elif not state.die and len(rolls) > self._journal.announced:
            self._say("note", "camera.call.die_unread")
        elif not state.die and self._awaits_a_word():
            self._say("note", "camera.call.maybe_thrown")
        else:
            self.call = None
        return []

    def _awaits_a_word(self) -> bool:
        """A die that may only have been put down is not called. If it is left lying, its player waits for the call."""
        last = waiting[-1] if (waiting := self._journal.waiting) else None
        has_waited = not self._still.hands and self._still.t - self._thrown_at >= BEFORE_A_DIFFERENCE
        return bool(last and last.lies and last.thrown > _PERHAPS and has_waited)

    # Calling

    def _call_foul(self, match: Match, foul: Foul, stories: Sequence[Story]) -> list[Line]:
        if self._still.rest < BEFORE_A_FOUL:
            return []
        lines = [] if self._dispute else self._journal.write(match, foul.story, wholly=True)
        match = _after(match, lines)
        if lines and not foul.story.is_quiet:
            self._evidence.agree(match.ludo.pawns, [foul.shift])
        if self._is_played_on(foul.next_turn):
            return lines + self._differ(match, foul.next_turn)
        why, pawns = foul.why, moved(foul.story.state.pawns, *foul.shift)
        assert isinstance(why, Refusal)
        misread = [story for story in stories if not lines and story.state.pawns == pawns and not story.has_unseen_roll]
        answers = [self._die_showed(story) for story in misread[:1]] + self._table_or_log(match)
        self._say("foul", why.code, why.params, why.rule, answers)
        return lines + self._once(foul.shift, foul.line(why.rule))

    def _is_played_on(self, next_turn: int | None) -> bool:
        """Opens a dispute if there is none, and tells whether the die has been thrown since."""
        self._dispute = self._dispute or (len(self._journal.throws), next_turn)
        return any(thrown.throw.thrown >= SURE for thrown in self._journal.throws[self._dispute[0] :])

    def _once(self, shift: Shift, line: Line) -> list[Line]:
        is_new = shift not in self._fouls
        self._fouls.add(shift)
        return [line] if is_new else []

    def _differ(self, match: Match, next_turn: int | None) -> list[Line]:
        shifts = self._evidence.shifts(match.ludo.pawns)
        is_overdue = self._is_played_on(next_turn) or not self._has_agreed or self._still.rest >= BEFORE_A_DIFFERENCE
        if shifts and is_overdue:
            code = "camera.call.differs" if len(shifts) == 1 else "camera.call.many_differ"
            self._say("question", code, wording.shifts(match.ludo, shifts), None, self._table_or_log(match))
        return []

    def _ask_die(self, match: Match, legal: Story, foul: Foul) -> list[Line]:
        if self._still.rest >= BEFORE_A_FOUL:
            die = foul.state.die
            as_seen = Choice("camera.answer.die_showed", {"value": die}) if die else Choice("camera.answer.not_thrown")
            answers: list[Answer] = [self._die_showed(legal), (as_seen, partial(self._insist, foul))]
            answers = answers[::-1] if legal.strain > FOUL_STRAIN - 1 else answers
            self._say("question", "camera.call.which_roll", naming(match.ludo.names, foul.shift.player), "L5", answers)
        return []

    def _ask_move(self, match: Match, stories: Sequence[Story]) -> list[Line]:
        if self._still.rest >= BEFORE_A_FOUL:
            answers = [(wording.move(story), partial(self._accept, story=story)) for story in stories]
            self._say("question", "camera.call.which_move", {}, None, answers)
        return []

    def _say(
        self,
        kind: str,
        code: str,
        params: Mapping[str, Any] | None = None,
        rule: str | None = None,
        answers: Sequence[Answer] = (),
    ) -> None:
        """The same call keeps its first pictures, so that the page does not announce it again."""
        self._answers = answers
        call = Call(kind, code, params or {}, rule, tuple(choice for choice, _ in answers))
        if not (self.call and replace(self.call, evidence=None) == call):
            self.call = replace(call, evidence=None if kind == "note" else (self._agreed_at, self._still.t))

    # Answers

    def _die_showed(self, story: Story) -> Answer:
        return wording.die(story), partial(self._accept, story=story)

    def _insist(self, foul: Foul, match: Match) -> list[Line]:
        """The die was as seen, so the foul stands."""
        lines = self._journal.write(match, foul.story, wholly=True)
        self._journal = Journal(_after(match, lines), is_vouched_for=True)
        return lines

    def _table_or_log(self, match: Match) -> list[Answer]:
        log = (Choice("camera.answer.log"), self._log_is_right)
        if isinstance(match.apply(self._position(match)), Refusal):
            return [log]
        return [(Choice("camera.answer.table"), self._table_is_right), log]

    def _position(self, match: Match) -> Line:
        pawns = match.ludo.pawns
        for shift in self._evidence.shifts(pawns):
            pawns = moved(pawns, *shift)
        turn = {"turn": self._dispute[1]} if self._dispute and self._dispute[1] is not None else {}
        return {"do": "position", "pawns": [list(own) for own in pawns], **turn, "source": "camera"}

    def _table_is_right(self, match: Match) -> list[Line]:
        line = self._position(match)
        later = self._journal.throws[self._dispute[0] :] if self._dispute else []
        self._journal = Journal(after := _after(match, [line]), knows_turn=False)
        self._journal.throws, self._dispute = later[-1:], None
        self._agree(after)
        return [line]

    def _log_is_right(self, match: Match) -> list[Line]:
        self._agree(match)
        return []


def _makes_way(state: LudoState, shift: Shift) -> bool:
    """Many players send a pawn home first, and then move their own to its cell."""
    victims = (state.setup.captures(state.pawns, state.turn, to) for _, to in state.legal)
    return shift.to == YARD and any((shift.player, shift.step) in captured for captured in victims)


def _rivals(stories: Sequence[Story]) -> list[Story]:
    """The likeliest story of each position that is about as likely as the best."""
    by_position: dict[Pawns, Story] = {}
    for story in stories:
        if story.moves and story.cost < stories[0].cost + RIVAL:
            by_position.setdefault(story.state.pawns, story)
    return list(by_position.values())[:3]


def _after(match: Match, lines: Sequence[Line]) -> Match:
    for line in lines:
        match = match.record(line)
    return match
