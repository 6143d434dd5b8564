"""Balls and cards in motion over a mat's sensors. The motions are assumptions, and vary widely for that reason."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from companion.simulator import physics
from companion.simulator.physics import MOMENTS, SHAPES, Array, Card, Field, Magnet, Patch, Path, Steel
from companion.simulator.sensors import Scan, Sensors
from firmware.config import Config

RADIUS = 15.0
ARM = 14.0
"""From a ball's centre to its magnet."""
_APART = 29.0  # the magnets of two standing balls come no closer
_AWAY = 90.0  # a lifted ball or card is out of the sensors' sight from here
_ROLLING = (120, 650)  # mm/s
_ROCKING = 0.08  # seconds from when a ball sticks until `land` ends
_HANDLING = (0.25, 0.9)  # seconds to lift a ball or a card, or to set it down
_PASSING = (2, 9)  # how near to the card the magnet of a ball that rolls across comes
_SOLVED_PASSING = 5  # the one for which steel.csv holds; one that comes nearer leaves more behind
_HELD = (30, 90)  # the height of a ball in a passing hand
_NUDGE = (2, 12)
_EARTH = 25.0  # µT, level
_NOTICED_MS = 170  # from the end of an action until the firmware stops to think about it
_SCATTER = 0.02  # of a magnet's moment: how much of what steel remembers has no set direction
_OVERWRITTEN = 25.0  # within about this of a magnet, steel forgets earlier ones
_PATCHES = 6  # that a card keeps
_LEANING = np.isin(SHAPES, ("outward", "onward"))
_ONWARD = np.isin(SHAPES, "onward")


@dataclass(eq=False)
class Ball:
    magnet: Magnet
    at: Array = field(default_factory=lambda: np.zeros(2))


class SimulatedMat:
    """Each action returns the scans taken until things are at rest; follow it with `wait`.

    Every slot starts with a card unless `cards` lists some. `noise` multiplies the sensors' own.
    """

    def __init__(self, config: Config, seed: int = 0, cards: Iterable[int] | None = None, noise: float = 1) -> None:
        self.config = config
        self.standing: list[Ball] = []
        self.stuck_ms = 0
        """When the last ball to land came to rest, but for its rocking."""
        self._rng = rng = np.random.default_rng(seed)
        self.sensors = Sensors(config, rng, noise)
        self._half = np.array([24.0, 39.0]) + rng.uniform(0, 6)
        self._steel = Steel(float(rng.choice(physics.THICKNESSES)), int(rng.choice(physics.COERCIVITIES)))
        self._earth = _EARTH * self._heading()
        self._room = np.zeros(self.sensors.places.shape)
        self.cards = {slot: self._card(slot) for slot in (range(len(config.places)) if cards is None else cards)}
        self._solved: tuple[list[Card], Field] | None = None
        self._known: dict[Ball | Card, tuple[object, Array]] = {}

    @property
    def ms(self) -> int:
        return self.sensors.ms

    def ball(self, size: str = "mid", pole: int | None = None) -> Ball:
        """A new ball with a "small", "mid" or "large" magnet, whose pole (1 or -1) is random unless given."""
        return Ball(Magnet(size, (pole or self._sign()) * self._rng.uniform(0.9, 1.05), self._rng.uniform(0.5, 1.5)))

    def wait(self, seconds: float) -> list[Scan]:
        return self.sensors.read(self.sensors.times(seconds), self._now())

    def stand(self, slot: int, ball: Ball, at: tuple[float, float] | None = None) -> None:
        """Have a ball stand unseen, as before power-on. `at` is from the slot's centre; by default, any free spot."""
        ball.at = self._free_spot(slot) if at is None else np.add(self.config.places[slot], at, dtype=float)
        self.standing.append(ball)
        self._magnetise(ball, "stood")

    def land(self, slot: int, ball: Ball, at: tuple[float, float] | None = None) -> list[Scan]:
        """A ball rolls in, sticks and rocks to rest."""
        speed, rock, approach = self._speed(), self._rng.uniform(0.05, 0.3), self._rng.uniform(2, 2 * np.pi)
        arrival = approach / abs(speed)
        self.stuck_ms = self.ms + round(1000 * arrival)

        def path(t: Array) -> tuple[Path, Array]:
            late = t - arrival
            turn = np.where(
                late < 0, speed * late, np.sign(speed) * rock * np.exp(-abs(late) / 0.04) * np.sin(60 * late)
            )
            return _rolled(ball.at, turn, 1), np.minimum(1, 2 * t / arrival)

        return self._arrive(slot, ball, at, arrival + _ROCKING, path)

    def place(self, slot: int, ball: Ball, at: tuple[float, float] | None = None) -> list[Scan]:
        """A hand sets a ball down, as in a shift."""
        seconds = self._rng.uniform(*_HANDLING)
        return self._arrive(slot, ball, at, seconds, lambda t: self._carried(ball, 1 - t / seconds))

    def lift(self, *balls: Ball) -> list[Scan]:
        """A hand takes these balls away together."""
        self.standing = [ball for ball in self.standing if ball not in balls]
        seconds = self._rng.uniform(*_HANDLING)
        return self._film(
            seconds, lambda t: sum((self._of(ball, *self._carried(ball, t / seconds)) for ball in balls), self._now())
        )

    def cross(self, slot: int, ball: Ball | None = None) -> list[Scan]:
        """A ball rolls over a card and away, its magnet never low enough to stick."""
        passing, speed = Ball((ball or self.ball()).magnet, self._free_spot(slot)), self._speed()
        height, before, seconds = self._rng.uniform(*_PASSING), self._now(), 4 * np.pi / abs(speed)
        self._magnetise(passing, "crossed", np.exp(1 - height / _SOLVED_PASSING + self._rng.normal(0.2, 0.45)))

        def fields(t: Array) -> Array:
            path = _rolled(passing.at, speed * (t - seconds / 2), 1 - height / ARM, self._sign())
            in_sight = np.minimum(1, 4 * np.minimum(t, seconds - t) / seconds)
            return _blend(before, self._now(), t > seconds / 2) + self._of(passing, path, in_sight)

        return self._film(seconds, fields)

    def reach_over(self, slot: int, ball: Ball) -> list[Scan]:
        """A hand passes over a slot, with a ball in it."""
        way, seconds, height = self._heading(), self._rng.uniform(0.5, 1.5), self._rng.uniform(*_HELD)
        middle, axis = self.config.places[slot] + self._rng.uniform(-30, 30, 2), self._rng.normal(size=3)

        def fields(t: Array) -> Array:
            along = 2 * t / seconds - 1
            at = middle + np.outer(along * 2 * _AWAY, way)
            path = Path(at, np.full(len(t), height), np.tile(axis / np.linalg.norm(axis), (len(t), 1)))
            return self._now() + self._of(ball, path, 1 - along**4)

        return self._film(seconds, fields)

    def nudge(self, ball: Ball) -> list[Scan]:
        """A standing ball is pushed up to 12 mm, and stays on its card."""
        card, before = max(self.cards.values(), key=lambda card: float(card.cover(ball.at))), self._now()
        self.standing.remove(ball)
        tries = (ball.at + self._rng.uniform(*_NUDGE) * self._heading() for _ in range(100))
        ball.at = next((at for at in tries if card.cover(at) == 1 and self._is_free(at)), ball.at)
        self.standing.append(ball)
        self._magnetise(ball, "stood")
        seconds = self._rng.uniform(0.05, 0.4)
        return self._film(seconds, lambda t: self._unevenly(before, self._now(), t / seconds))

    def knock_off(self, ball: Ball) -> list[Scan]:
        """A standing ball is struck, and rolls off the mat."""
        self.standing.remove(ball)
        speed = self._speed()
        seconds = 2 * np.pi / abs(speed)
        return self._film(
            seconds,
            lambda t: self._now() + self._of(ball, _rolled(ball.at, speed * t, 1), np.minimum(1, 2 - 2 * t / seconds)),
        )

    def lay(self, slot: int, used: bool = False) -> list[Scan]:
        """A card is laid; a `used` one is still magnetised from an earlier match."""
        before, self.cards[slot] = self._now(), self._card(slot)
        for size in self._rng.choice(list(MOMENTS), 3 * used):
            self._magnetise(Ball(self.ball(str(size)).magnet, self._free_spot(slot)), "stood")
        return self._carry(self._now(), before, upwards=False)

    def remove(self, slot: int) -> list[Scan]:
        before = self._now()
        del self.cards[slot]
        return self._carry(before, self._now(), upwards=True)

    def turn_over(self, slot: int) -> list[Scan]:
        card = self.cards[slot]
        scans, bare = self.remove(slot), self._now()
        card.turn_over()
        self.cards[slot] = card
        return scans + self._carry(self._now(), bare, upwards=False)

    def disturb(self) -> list[Scan]:
        """The mat is turned a little, or a phone is put down at arm's length: all sensors move much alike."""
        before, seconds = self._now(), self._rng.uniform(0.1, 1)
        slope = 1 + self.sensors.places[:, :2] @ self._heading() * self._rng.uniform(0, 0.005)
        self._room = self._room + slope[:, None] * self._rng.normal(0, self._rng.uniform(2, 20), 3)
        return self._film(seconds, lambda t: _blend(before, self._now(), t / seconds))

    def _arrive(
        self,
        slot: int,
        ball: Ball,
        at: tuple[float, float] | None,
        seconds: float,
        motion: Callable[[Array], tuple[Path, Array]],
    ) -> list[Scan]:
        before = self._now()
        self.stand(slot, ball, at)
        magnetised = self._now() - self._standing(ball)

        def fields(t: Array) -> Array:
            path, in_sight = motion(t)
            nearest = np.maximum.accumulate(in_sight * np.exp(-path.raised / 4 - np.hypot(*(path.at - ball.at).T) / 20))
            return _blend(before, magnetised, nearest) + self._of(ball, path, in_sight)

        return self._film(seconds, fields)

    def _carried(self, ball: Ball, progress: Array) -> tuple[Path, Array]:
        """A hand gathers speed, drifts aside and turns the ball a little."""
        rng, progress = self._rng, np.clip(progress, 0, 1)
        away = progress ** rng.uniform(1.3, 3)
        lean, aside = away * rng.uniform(0, 1.5), away[:, None] * _AWAY * rng.uniform(0, 0.7) * self._heading()
        axis = np.column_stack([np.sin(lean)[:, None] * self._heading(), np.cos(lean)])
        return Path(ball.at + aside, _AWAY * away, axis), 1 - away

    def _carry(self, lying: Array, gone: Array, upwards: bool) -> list[Scan]:
        seconds = self._rng.uniform(*_HANDLING)

        def fields(t: Array) -> Array:
            raised = _AWAY * (t / seconds if upwards else 1 - t / seconds) ** 2
            return self._unevenly(gone, lying, np.exp(-raised / 12))

        return self._film(seconds, fields)

    def _unevenly(self, start: Array, end: Array, progress: Array) -> Array:
        """For motions that are not worked out: some readings lead and some lag, as they would."""
        return np.asarray(start + progress[:, None, None] ** self._rng.lognormal(0, 0.35, start.shape) * (end - start))

    def _film(self, seconds: float, fields: Callable[[Array], Array]) -> list[Scan]:
        self.sensors.stall_at = None
        times = self.sensors.times(seconds)
        scans = self.sensors.read(times, fields(np.minimum(times, seconds)))
        self.sensors.stall_at = self.ms + _NOTICED_MS + self._rng.uniform(0, 100)
        return scans

    def _card(self, slot: int) -> Card:
        return Card(self.config.places[slot] + self._rng.uniform(-1.5, 1.5, 2), self._half)

    def _sign(self) -> int:
        return 1 if self._rng.random() < 0.5 else -1

    def _heading(self) -> Array:
        angle = self._rng.uniform(0, 2 * np.pi)
        return np.array([np.cos(angle), np.sin(angle)])

    def _speed(self) -> float:
        """Radians a second, either way."""
        return self._sign() * self._rng.uniform(*_ROLLING) / RADIUS

    def _is_free(self, point: Array) -> bool:
        return all(np.hypot(*(point - ball.at)) >= _APART for ball in self.standing)

    def _free_spot(self, slot: int) -> Array:
        centre = self.cards[slot].centre if slot in self.cards else np.array(self.config.places[slot], float)
        for _ in range(1000):
            point = centre + self._rng.uniform(2 - self._half, self._half - 2)
            if self._is_free(point):
                return np.asarray(point)
        raise ValueError(f"slot {slot} has no room for another ball")

    def _magnetise(self, ball: Ball, stage: str, scale: float = 1) -> None:
        rng, magnet = self._rng, ball.magnet
        strengths = physics.remembered(magnet, self._steel, stage) * np.where(_ONWARD, self._sign(), 1)
        strengths = scale * (
            rng.uniform(0.7, 1.3) * strengths + _LEANING * rng.normal(0, _SCATTER, len(SHAPES)) * magnet.moment
        )
        for card in self.cards.values():
            if (cover := card.cover(ball.at)) > 0:
                faded = []
                for at, old in card.patches[1 - _PATCHES :]:
                    force = min(1.0, np.sqrt((strengths @ strengths) / (old @ old + 1)))
                    faded.append(
                        Patch(at, old * (1 - force * np.exp(-((np.hypot(*(at - ball.at)) / _OVERWRITTEN) ** 2))))
                    )
                card.patches = [*faded, Patch(ball.at, cover * strengths)]

    @property
    def _field(self) -> Field:
        cards = list(self.cards.values())
        if self._solved is None or self._solved[0] != cards:
            self._solved, self._known = (cards, Field(self.sensors.places, cards, self._steel)), {}
        return self._solved[1]

    def _of(self, ball: Ball, path: Path, in_sight: Array) -> Array:
        """A ball comes from, and goes to, further off than is worth computing, so it fades in and out."""
        return np.asarray(in_sight[:, None, None] * self._field.of_magnet(ball.magnet, path))

    def _standing(self, ball: Ball) -> Array:
        return self._kept(ball, ball.at, lambda: self._field.of_magnet(ball.magnet, Path.upright(ball.at))[0])

    def _magnetism(self, card: Card) -> Array:
        return self._kept(card, card.patches, lambda: self._field.of_patches(card))

    def _kept(self, thing: Ball | Card, state: object, compute: Callable[[], Array]) -> Array:
        if thing not in self._known or self._known[thing][0] is not state:
            self._known[thing] = state, compute()
        return self._known[thing][1]

    def _now(self) -> Array:
        still = self._room + self._field.of_earth(self._earth)
        return sum([*map(self._standing, self.standing), *map(self._magnetism, self.cards.values())], still)


def _blend(start: Array, end: Array, progress: Array) -> Array:
    return np.asarray(start + progress[:, None, None] * (end - start))


def _rolled(lowest: Array, turn: Array, reach: float, side: int = 1) -> Path:
    """The magnet of a ball that rolls along y, `turn` radians past the place where it is lowest.

    With a `reach` below 1 it circles off the ball's equator, on one side, and so never touches the card.
    """
    sin, cos = reach * np.sin(turn), reach * np.cos(turn)
    at = lowest + np.outer(RADIUS * turn - ARM * sin, (0, 1))
    return Path(at, ARM * (1 - cos), np.column_stack([np.full(len(turn), side * np.sqrt(1 - reach**2)), sin, cos]))
