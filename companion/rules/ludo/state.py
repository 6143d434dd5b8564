"""A ludo position and the order of turns (L0 to L4, L10, L12, L13). Cheap and hashable, so that it can be searched."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.rules.ludo.moves import SIX, START, YARD, Move, Pawns, Reason, Setup, moved
from companion.rules.ranking import Players, Ranked, in_order
from companion.rules.verdicts import Illegal, Refusal, naming

TRIES = 3


@dataclass(frozen=True, slots=True)
class LudoState(Ranked):
    setup: Setup = field(compare=False, repr=False)
    pawns: Pawns
    turn: int = 0
    places: Players = ()
    """The players who have finished, the winner first."""
    sixes: int = 0
    """Rolled in a row in this turn."""
    tries: int = 0
    """Used up in this turn, under `three_tries`."""
    die: int | None = None
    """The roll that waits to be played."""
    legal: tuple[Move, ...] = ()
    over: bool = False
    left: Players = ()
    """The players who have left, in the order of their going."""
    tied: Players = ()
    """Those in `places` who share the place of the one before."""

    @classmethod
    def opening(cls, setup: Setup) -> "LudoState":
        own = (YARD,) * (setup.switches.pawns - 1) + (START if setup.switches.head_start else YARD,)
        return cls(setup, (own,) * len(setup.seats))

    @property
    def names(self) -> tuple[str, ...]:
        return self.setup.names

    @property
    def begun(self) -> bool:
        """False until the first six brings a pawn out (L2)."""
        return any(map(any, self.pawns))

    @property
    def could_pass(self) -> bool:
        """Whether some roll would end this turn with nothing moved, so that it may have gone by unseen."""
        if self.over or self.die is not None:
            return False
        return self.last_six or any(not self.setup.legal(self.pawns, self.turn, die) for die in range(1, SIX))

    @property
    def last_six(self) -> bool:
        """Whether one more six would end the turn unplayed."""
        return self.sixes == 2 and self.setup.switches.third_six_ends_turn

    def roll(self, value: int | None, player: int | None = None) -> "LudoState":
        """None is a turn that passed unseen. Raises `Illegal`."""
        if refusal := self._not_now(player):
            raise Illegal.of(refusal)
        if self.die is not None:
            raise Illegal("L0", "ludo.refused.move_first", naming(self.names, self.turn, value=self.die))
        if value is None and not self.could_pass:
            raise Illegal("L5", "ludo.refused.must_move", naming(self.names, self.turn))
        if value is None or (value == SIX and self.last_six):
            return self._next_turn(self.pawns, self.places)
        return self._rolled(value, self.sixes + 1 if value == SIX else 0)

    def move(self, step: int, to: int, player: int | None = None) -> "LudoState":
        """Raises `Illegal`."""
        if refusal := self.why_not(step, to, player):
            raise Illegal.of(refusal)
        setup, goal = self.setup, self.setup.board.first_goal
        captured = setup.captures(self.pawns, self.turn, to)
        pawns = moved(self.pawns, self.turn, step, to)
        for other, theirs in captured:
            pawns = moved(pawns, other, theirs, YARD)
        if pawns[self.turn][0] >= goal:
            return self._next_turn(pawns, (*self.places, self.turn))
        if self.die == SIX or (setup.switches.bonus_roll and (captured or step < goal <= to)):
            return LudoState(setup, pawns, self.turn, self.places, self.sixes, left=self.left)
        return self._next_turn(pawns, self.places)

    def why_not(self, step: int, to: int, player: int | None = None) -> Refusal | None:
        """The rule that a move breaks, or None for a legal one. The mover is by default the player in turn."""
        if refusal := self._not_now(player):
            return refusal
        if (step, to) in self.legal:
            return None
        if self.die is None:
            return Refusal("L0", "ludo.refused.roll_first", naming(self.names, self.turn))
        return Refusal(*self._fault(step, to, self.die), naming(self.names, self.turn, value=self.die))

    def placed(self, pawns: Sequence[Sequence[int]], turn: int | None = None) -> "LudoState":
        """The pawns put where they really are. Unless a turn is named, a waiting roll goes on waiting."""
        board = self.setup.board
        steps = tuple(tuple(sorted(own)) for own in pawns)
        self.check_present(player for player, own in enumerate(steps) if any(own))
        for player, own in enumerate(steps):
            home = [step for step in own if step >= board.first_goal]
            if own[-1] > board.last_step:
                raise Illegal("L9", "ludo.refused.past_the_goal", naming(self.names, player))
            if not board.has_centre and len(set(home)) < len(home):
                raise Illegal("L9", "ludo.refused.goal_taken", naming(self.names, player))
        order = dict.fromkeys((*self.places, *range(len(steps))))
        places = tuple(player for player in order if steps[player][0] >= board.first_goal)
        if turn is None:
            state = LudoState(self.setup, steps, self.turn, places, self.sixes, self.tries, left=self.left)
        else:
            state = LudoState(self.setup, steps, turn, places, left=self.left)
        if state.turn not in state.playing or self._ends(places):
            return state._next_turn(steps, places)
        return state._rolled(self.die, self.sixes) if turn is None and self.die is not None else state

    def retire(self, player: int) -> "LudoState":
        """L12. Another player's roll goes on waiting, and may have new moves. Raises `Illegal`."""
        if self.over:
            raise Illegal.of(self.too_late("L10"))
        self.check_present([player])
        if player in self.places:
            raise Illegal("L12", "ludo.refused.finished", naming(self.names, player))
        pawns = [[YARD] * len(own) if other == player else own for other, own in enumerate(self.pawns)]
        return replace(self, left=(*self.left, player)).placed(pawns)

    def stopped(self) -> "LudoState":
        """L13: ranked by pawns in the goal, then by the sum of steps."""
        goal = self.setup.board.first_goal
        progress = [(sum(step >= goal for step in own), sum(own)) for own in self.pawns]
        order, tied = in_order({player: progress[player] for player in self.playing})
        return self.settled((*self.places, *order), tied)

    def settled(self, places: Players, tied: Players = ()) -> "LudoState":
        """The match ended with this result."""
        return LudoState(self.setup, self.pawns, places[0], places, over=True, left=self.left, tied=tied)

    def _not_now(self, player: int | None) -> Refusal | None:
        if self.over:
            return self.too_late("L10")
        if player is None or player == self.turn:
            return None
        if player in self.left:
            return Refusal("L12", "match.refused.left", naming(self.names, player))
        return Refusal("L0", "match.refused.out_of_turn", naming(self.names, self.turn, player))

    def _rolled(self, die: int, sixes: int) -> "LudoState":
        setup, pawns, turn = self.setup, self.pawns, self.turn
        if legal := setup.legal(pawns, turn, die):
            return LudoState(setup, pawns, turn, self.places, sixes, 0, die, legal, left=self.left)
        if die == SIX:
            return LudoState(setup, pawns, turn, self.places, sixes, self.tries, left=self.left)
        if setup.switches.three_tries and self.tries < TRIES - 1 and self._only_a_six_helps():
            return LudoState(setup, pawns, turn, self.places, 0, self.tries + 1, left=self.left)
        return self._next_turn(pawns, self.places)

    def _only_a_six_helps(self) -> bool:
        return not any(self.setup.legal(self.pawns, self.turn, die) for die in range(1, SIX))

    def _ends(self, places: Players) -> bool:
        if places and not self.setup.switches.play_on:
            return True
        return len(places) + len(self.left) >= len(self.pawns) - 1

    def _next_turn(self, pawns: Pawns, places: Players) -> "LudoState":
        players, left = len(pawns), self.left
        if (places or left) and self._ends(places):
            state = LudoState(self.setup, pawns, places=places, left=left)
            return state.settled((*places, *state.playing) if self.setup.switches.play_on or not places else places)
        turn = (self.turn + 1) % players
        while turn in places or turn in left:
            turn = (turn + 1) % players
        return LudoState(self.setup, pawns, turn, places, left=left)

    def _fault(self, step: int, to: int, die: int) -> Reason:
        setup, board, own = self.setup, self.setup.board, self.pawns[self.turn]
        if step not in own:
            return "L5", "ludo.refused.no_pawn"
        if step == YARD and die != SIX:
            return "L3", "ludo.refused.needs_six"
        if step == YARD and to != START:
            return "L3", "ludo.refused.enter_on_start"
        if step == board.last_step or (step >= board.first_goal and to < step):
            return "L9", "ludo.refused.stays_home"
        if step + die > board.last_step and to >= board.first_goal:
            return "L9", "ludo.refused.exact_roll"
        if step != YARD and to != step + die:
            return "L5", "ludo.refused.miscounted"
        if obstacle := setup.obstacle(self.pawns, self.turn, step, to):
            return obstacle
        if setup.switches.must_enter and YARD in own:
            if START in own and self.legal[0][0] == START:
                return "L3", "ludo.refused.clear_the_start"
            if START not in own and self.legal[0][0] == YARD:
                return "L3", "ludo.refused.must_enter"
        return "L6", "ludo.refused.must_capture"
