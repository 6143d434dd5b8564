"""The computer's strength, the calibration of its chances, and their speed: python -m tools.bench.advice

Seats alternate, and no seed here was used in fitting the network. Times are processor time.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from companion.advice.computer import choose
from companion.advice.review import Reviewer
from companion.advice.search import FACES, advise
from companion.history.replay import frames
from companion.rules import LudoState, Match
from companion.rules.ludo.moves import YARD, Move
from tools.advice.tables import any_opening, header, opening

Player = Callable[[LudoState], Move]

SAMPLED = 0.1
"""The share of a game's positions whose chances are checked."""
TIMED_TABLES = (("german", "cross40", 2), ("bulgarian", "ludo56", 4), ("german", "star48", 6))
TIMED_MATCHES = 5


def plain(state: LudoState) -> Move:
    """Prefers a capture, then entering, then reaching the goal, then its foremost pawn."""
    setup = state.setup

    def appeal(move: Move) -> tuple[int, ...]:
        step, to = move
        captures = bool(setup.captures(state.pawns, state.turn, to))
        return captures, step == YARD, step < setup.board.first_goal <= to, step

    return max(state.legal, key=appeal)


def computer(strength: str) -> Player:
    return lambda state: choose(state, strength)


def play(state: LudoState, players: Sequence[Player], dice: random.Random) -> list[LudoState]:
    """Every position of a game."""
    course = [state]
    while not state.over:
        state = state.move(*players[state.turn](state)) if state.legal else state.roll(dice.choice(FACES))
        course.append(state)
    return course


def games(starts: Sequence[LudoState], one: Player, others: Player, dice: random.Random) -> Iterator[list[LudoState]]:
    """In game N, the one is player N, counting round the table."""
    for number, start in enumerate(starts):
        seats = len(start.pawns)
        yield play(start, [one if seat == number % seats else others for seat in range(seats)], dice)


def contest(
    title: str, starts: Sequence[LudoState], one: Player, others: Player, seed: int, *, calibrate: bool = False
) -> None:
    lot, won, forecasts = random.Random(f"{title} {seed}"), [], []
    for number, course in enumerate(games(starts, one, others, lot)):
        winner = course[-1].winner
        won.append(winner == number % len(course[0].pawns))
        for state in (state for state in course[:-1] if calibrate and lot.random() < SAMPLED):
            forecasts += [(chance, player == winner) for player, chance in enumerate(advise(state).chances)]
    share, even = statistics.mean(won), statistics.mean(1 / len(start.pawns) for start in starts)
    error = (share * (1 - share) / len(won)) ** 0.5
    print(f"{title}: wins {share:.1%} ± {error:.1%} of {len(won)} games, where {even:.1%} is even", flush=True)
    if calibrate:
        calibration(*np.array(forecasts).T)


def calibration(chances: np.ndarray, wins: np.ndarray) -> None:
    tenths = np.minimum(10 * chances, 9).astype(int)
    gaps = [100 * (wins - chances)[tenths == tenth].mean() for tenth in range(10)]
    print("  won less forecast, in points, by tenth:", *(f"{gap:+.1f}" for gap in gaps), flush=True)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def recorded(table: tuple[str, str, int], dice: random.Random) -> Match:
    match = Match.start(header(*table))
    while not (state := match.ludo).over:
        if state.legal:
            step, to = plain(state)
            match = match.record({"do": "move", "player": state.turn, "from": step, "to": to})
        else:
            match = match.record({"do": "roll", "player": state.turn, "value": dice.choice(FACES)})
    return match


def review(match: Match) -> None:
    reviewer = Reviewer(match)
    reviewer.course()
    reviewer.performances()


def speed(table: tuple[str, str, int], seed: int) -> None:
    dice = random.Random(seed)
    matches = [recorded(table, dice) for _ in range(TIMED_MATCHES)]
    choices = [step.state for match in matches for step in match.history if len(step.state.legal) > 1]
    moves = [1000 * seconds(advise, state) for state in choices]
    longest = max(matches, key=lambda match: match.length)
    reviewing, framing = seconds(review, longest), seconds(list, frames(longest))
    print(
        f"{table[2]} on {table[1]}: a choice in {statistics.median(moves):.1f} ms, at most {max(moves):.1f};",
        f"a match of {longest.length} lines in {reviewing:.2f} s, {reviewing / framing:.1f} times its replay's frames",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    seed, lot = options.seed, random.Random(f"tables {options.seed}")
    hard, duels = computer("hard"), [opening("german", "cross40", 2)] * options.games
    mixed = [any_opening(lot, lot.randint(2, 6)) for _ in range(options.games // 4)]

    def child(state: LudoState) -> Move:
        return lot.choice(state.legal)

    for table in TIMED_TABLES:
        speed(table, seed)
    contest("hard against plain", duels, hard, plain, seed, calibrate=True)
    contest("hard against hard", duels, hard, hard, seed, calibrate=True)
    contest("medium against plain", duels[: options.games // 2], computer("medium"), plain, seed)
    contest("random against easy", duels[: options.games // 2], child, computer("easy"), seed)
    contest("hard against plain, at any table", mixed, hard, plain, seed, calibrate=True)


if __name__ == "__main__":
    main()
