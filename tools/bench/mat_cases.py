"""How often the mat is right, unsure or silently wrong, for each hard case and any build, on the simulated mat.

Each scene starts from power-on, sets the table up, and then judges one event. Magnets of all three sizes are mixed
throughout. An event is *unsure* if the mat raised a doubt, *right* if it raised none and its counts and crossings
were true at every moment after it, and otherwise *silently wrong*. Doubts met while setting up are answered truly.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable

from companion.simulator import Ball, Scan, SimulatedMat
from firmware.config import BUILDS, RECOMMENDED, standard
from firmware.detector import Detector

SIZES = ("small", "mid", "large")
RIGHT, UNSURE, WRONG = OUTCOMES = ("right", "unsure", "silently wrong")
MOST_UNSURE, MOST_WRONG = 0.10, 0.01
NEIGHBOURS = ((0, 2), (2, 4), (1, 3), (3, 5), (0, 1), (2, 3), (4, 5))


class Scene:
    """A six-slot mat, its detector and the truth."""

    def __init__(self, build: str, seed: int, noise: float = 1, sizes: tuple[str, ...] = SIZES) -> None:
        self.luck = random.Random(seed)
        self.slot, self.neighbour = self.luck.sample(self.luck.choice(NEIGHBOURS), 2)
        self.mat = SimulatedMat(standard(6, build), seed, noise=noise)
        self.detector = Detector(self.mat.config)
        self.outcomes: list[str] = []  # of every event, those that set the scene too
        self._sizes = sizes
        self._slots: dict[Ball, int | None] = {}

    def ball(self, slot: int | None, size: str | None = None, pole: int | None = None) -> Ball:
        """A ball that is about to stand on that slot."""
        ball = self.mat.ball(size or self.luck.choice(self._sizes), pole)
        self._slots[ball] = slot
        return ball

    def start(self) -> str:
        outcome = self.judge(self.mat.wait(1))
        if outcome == RIGHT and not self.mat.standing:
            self.outcomes.pop()  # an empty mat that says nothing is no event
        return outcome

    def land(self, slot: int, size: str | None = None, pole: int | None = None) -> Ball:
        ball = self.ball(slot, size, pole)
        self.judge(self.mat.land(slot, ball))
        return ball

    def judge(self, scans: list[Scan], crossings: int = 0) -> str:
        """Feed an event and the quiet after it, then put the mat right as a player would."""
        detector = self.detector
        before, crossed, known = detector.balls, detector.crossings, list(detector.doubts)
        truth = [sum(self._slots[ball] == slot for ball in self.mat.standing) for slot in range(len(before))]
        asked = strayed = False
        for scan in scans + self.mat.wait(0.9):
            if detector.feed(*scan):
                asked |= any(doubt not in known for doubt in detector.doubts)
                strayed |= any(
                    not min(a, b) <= n <= max(a, b) for a, n, b in zip(before, detector.balls, truth, strict=True)
                )
        right = detector.balls == truth and detector.crossings - crossed == crossings and not strayed
        for slot, count in enumerate(truth):
            if detector.balls[slot] != count or any(slot in doubt.slots for doubt in detector.doubts):
                detector.correct(slot, count)
        self.outcomes.append(UNSURE if asked else RIGHT if right else WRONG)
        return self.outcomes[-1]


def north_pole(scene: Scene) -> str:
    scene.start()
    return scene.judge(scene.mat.land(scene.slot, scene.ball(scene.slot, pole=1)))


def south_pole(scene: Scene) -> str:
    scene.start()
    return scene.judge(scene.mat.land(scene.slot, scene.ball(scene.slot, pole=-1)))


def weak_after_strong(scene: Scene) -> str:
    scene.start()
    scene.land(scene.neighbour, "large")
    return scene.judge(scene.mat.land(scene.slot, scene.ball(scene.slot, "small")))


def second_ball(scene: Scene) -> str:
    scene.start()
    scene.land(scene.slot)
    return scene.judge(scene.mat.land(scene.slot, scene.ball(scene.slot)))


def ball_on_the_next_card(scene: Scene) -> str:
    scene.start()
    scene.land(scene.neighbour)
    return scene.judge(scene.mat.land(scene.slot, scene.ball(scene.slot)))


def set_down_by_hand(scene: Scene) -> str:
    scene.start()
    scene.land(scene.luck.choice((scene.slot, scene.neighbour)))
    return scene.judge(scene.mat.place(scene.slot, scene.ball(scene.slot)))


def one_of_two_lifted(scene: Scene) -> str:
    scene.start()
    balls = [scene.land(scene.slot), scene.land(scene.slot)]
    return scene.judge(scene.mat.lift(scene.luck.choice(balls)))


def both_lifted(scene: Scene) -> str:
    scene.start()
    return scene.judge(scene.mat.lift(scene.land(scene.slot), scene.land(scene.slot)))


def rolling_across(scene: Scene) -> str:
    scene.start()
    scene.land(scene.luck.choice((scene.slot, scene.neighbour)))
    return scene.judge(scene.mat.cross(scene.slot, scene.ball(None)), crossings=1)


def carried_over(scene: Scene) -> str:
    scene.start()
    return scene.judge(scene.mat.reach_over(scene.slot, scene.ball(None)))


def nudged(scene: Scene) -> str:
    scene.start()
    return scene.judge(scene.mat.nudge(scene.land(scene.slot)))


def lifted_after_a_nudge(scene: Scene) -> str:
    scene.start()
    ball = scene.land(scene.slot)
    scene.judge(scene.mat.nudge(ball))
    return scene.judge(scene.mat.lift(ball))


def knocked_off(scene: Scene) -> str:
    scene.start()
    return scene.judge(scene.mat.knock_off(scene.land(scene.slot)))


def standing_at_power_on(scene: Scene) -> str:
    """On a mat that has been zeroed once, as `mat check` does."""
    scene.start()
    scene.detector.zero()
    scene.detector = Detector(scene.mat.config, scene.detector.empty)
    scene.mat.sensors.drift *= 60
    scene.mat.wait(1)  # as much drift as a minute brings
    scene.mat.sensors.drift /= 60
    return standing_on_a_mat_never_zeroed(scene)


def standing_on_a_mat_never_zeroed(scene: Scene) -> str:
    """A weak magnet is lost among the sensors' offsets until it is lifted."""
    scene.mat.stand(scene.slot, scene.ball(scene.slot))
    return scene.start()


def lifted_after_power_on(scene: Scene) -> str:
    standing_at_power_on(scene)
    return scene.judge(scene.mat.lift(*scene.mat.standing))


def card_laid(scene: Scene) -> str:
    del scene.mat.cards[scene.slot]
    scene.start()
    scene.land(scene.neighbour)
    return scene.judge(scene.mat.lay(scene.slot, used=True))


def card_turned_over(scene: Scene) -> str:
    both_lifted(scene)
    scene.land(scene.neighbour)
    return scene.judge(scene.mat.turn_over(scene.slot))


def card_removed(scene: Scene) -> str:
    both_lifted(scene)
    scene.land(scene.neighbour)
    return scene.judge(scene.mat.remove(scene.slot))


def landing_on_magnetised_steel(scene: Scene) -> str:
    scene.start()
    scene.judge(scene.mat.lift(scene.land(scene.slot, "large")))
    scene.judge(scene.mat.cross(scene.slot, scene.ball(None, "large")), crossings=1)
    return scene.judge(scene.mat.land(scene.slot, scene.ball(scene.slot)))


def lifted_after_drift(scene: Scene) -> str:
    """Twenty seconds at thirty times the usual drift: as much as ten minutes bring."""
    scene.start()
    ball = scene.land(scene.slot)
    scene.mat.sensors.drift *= 30
    return scene.judge(scene.mat.wait(20) + scene.mat.lift(ball))


def dead_sensor(scene: Scene) -> str:
    per_slot = len(scene.mat.config.sensor.offsets)
    scene.start()
    scene.mat.sensors.dead.add(scene.slot * per_slot + scene.luck.randrange(per_slot))
    return scene.judge(scene.mat.wait(0.5) + scene.mat.land(scene.slot, scene.ball(scene.slot)))


def on_a_seam(scene: Scene) -> str:
    """The magnet is over the gap, so the ball is on neither card. A miss is right, and so is a question."""
    scene.start()
    (x, y), (other_x, other_y) = (scene.mat.config.places[slot] for slot in (scene.slot, scene.neighbour))
    along = scene.luck.uniform(-1, 1)
    at = ((other_x - x) / 2, 35 * along) if y == other_y else (20 * along, (other_y - y) / 2)
    return scene.judge(scene.mat.land(scene.slot, scene.ball(None), at), crossings=1)


def on_a_bare_slot(scene: Scene) -> str:
    del scene.mat.cards[scene.slot]
    scene.start()
    return scene.judge(scene.mat.land(scene.slot, scene.ball(None)), crossings=1)


Case = Callable[[Scene], str]
PLAY: list[Case] = [
    north_pole,
    south_pole,
    weak_after_strong,
    second_ball,
    ball_on_the_next_card,
    set_down_by_hand,
    one_of_two_lifted,
    both_lifted,
    rolling_across,
    carried_over,
    nudged,
    lifted_after_a_nudge,
    knocked_off,
    lifted_after_power_on,
    card_laid,
    card_turned_over,
    card_removed,
    landing_on_magnetised_steel,
    lifted_after_drift,
    dead_sensor,
]
QUESTIONS: list[Case] = [standing_at_power_on, on_a_seam, on_a_bare_slot]
"""Cases in which a question is the best that can be done."""


def row(name: str, tally: Counter[str]) -> str:
    return f"{name:32}" + "".join(f"{tally[outcome]:16}" for outcome in OUTCOMES)


def summary(name: str, tally: Counter[str]) -> str:
    unsure, wrong = (tally[outcome] / tally.total() for outcome in (UNSURE, WRONG))
    return f"{name}: {tally.total()} events, {unsure:.1%} unsure, {wrong:.1%} silently wrong"


def measure(build: str, options: argparse.Namespace) -> bool:
    """Prints one build's table, and says whether it meets the recommended build's targets."""
    print(f"\n{build:32}" + "".join(f"{outcome:>16}" for outcome in OUTCOMES))
    play, judged, everything = Counter[str](), Counter[str](), Counter[str]()
    for number, case in enumerate([*PLAY, *QUESTIONS, standing_on_a_mat_never_zeroed]):
        tally, events = Counter[str](), Counter[str]()
        for seed in range(options.scenes):
            scene = Scene(build, options.seed + 10_000 * number + seed, options.noise, tuple(options.magnets))
            tally[case(scene)] += 1
            events.update(scene.outcomes)
        print(row(case.__name__.replace("_", " "), tally), flush=True)
        if case in PLAY:
            play += tally
        if case in PLAY + QUESTIONS:
            judged += tally
            everything += events
    print("The last row is a mat whose set-up was skipped, and is in none of these sums.")
    print(summary("cases that need no question", play))
    print(summary("with those that do (power-on, seam, bare slot)", judged))
    print(summary("with the events that set each scene", everything))
    return judged[WRONG] <= MOST_WRONG * judged.total() and everything[UNSURE] <= MOST_UNSURE * everything.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", nargs="+", choices=list(BUILDS), default=[RECOMMENDED])
    parser.add_argument("--scenes", type=int, default=50, help="for each case")
    parser.add_argument("--seed", type=int, default=3_000_000, help="the detector was tuned on seeds below this")
    parser.add_argument("--noise", type=float, default=1, help="times the assumed noise")
    parser.add_argument("--magnets", nargs="+", choices=SIZES, default=SIZES)
    options = parser.parse_args()
    met = {build: measure(build, options) for build in options.build}
    return 0 if met.get(RECOMMENDED, True) else 1


if __name__ == "__main__":
    sys.exit(main())
