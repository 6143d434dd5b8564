"""The guided set-up: check the sensors, learn how they lie, and try the builder's own balls."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from companion.simulator.physics import Array
from companion.workshop.configs import reported
from companion.workshop.diagnosis import Fault, diagnose, typical_noise
from companion.workshop.locating import NoFit, is_one_ball_in_the_middle, locate
from firmware.config import MLX_ADDRESSES
from firmware.protocol import Raw, State
from firmware.wiring import QUARTERS, routes_in

SCANS = 30
"""For one look, which is their mean."""
_TRIES = 4
_RESTLESS = 3.0
"""Times the noise, between the two halves of a look."""
_FELT = 12.0
"""Microtesla at the nearest sensor, below which no ball stood."""
_ASSUMED_NOISE = 2.1
GOOD, WEAK = 30.0, 20.0
"""Microtesla over a slot's sensors, for a ball in the middle of its card. The weakest one simulated gives 35."""
_SATURATED = 4700.0


class Mat(Protocol):
    @property
    def state(self) -> State | None: ...
    def listen(self, count: int) -> Sequence[Raw]: ...
    def rewire(self, wiring: list[int]) -> bool: ...
    def zero(self) -> bool: ...


class Setback(Exception):
    """The builder must put something right, and take the step again."""

    def __init__(self, code: str, **params: Any) -> None:
        self.code, self.params = code, params


class Learnt(NamedTuple):
    moved: int
    """How many sensors are not plugged in as the manual shows."""
    turned: int
    """How many lie another way round than most."""


class Trial(NamedTuple):
    verdict: str
    """`good`, `weak`, `too_weak` or `too_strong`."""
    strength: float
    needed: float


class Setup:
    """Begins with an empty mat. The other steps are of use only if that found no `faults`."""

    def __init__(self, mat: Mat) -> None:
        self.mat = mat
        self._config = reported(self._state)
        if self._config.sensor.axes != "xyz":
            raise Setback("mat.setup.other_build")
        scans = self._listen()
        self._wiring, self._noise = self._state.wiring, typical_noise(scans) or _ASSUMED_NOISE
        self.faults: list[Fault] = diagnose(self._config, self._state, scans)
        self._standing: Array | None = None
        self._steps: dict[int, Array] = {}

    def note_standing(self) -> None:
        """A ball stands in the middle of a card. Only what goes with it counts, since it leaves the card magnetised."""
        self._require()
        self._standing = self._look()

    def note_place(self, slot: int) -> None:
        """The ball stood on that slot, and has been taken off."""
        self._require(slot < len(self._config.places))
        step = self._lifted()
        sizes = _sizes(step)
        if sizes.max() < _FELT:
            raise Setback("mat.setup.no_ball")
        if not is_one_ball_in_the_middle(self._config.sensor, sizes):
            raise Setback("mat.setup.off_middle")
        for other, earlier in self._steps.items():
            if other < slot and _sizes(earlier).argmax() == sizes.argmax():
                raise Setback("mat.setup.same_place", place=other + 1)
        self._steps[slot] = step

    def learn(self) -> Learnt:
        """Tells the mat how its sensors lie, and has it remember its field as empty."""
        slots = range(len(self._config.places))
        self._require(all(slot in self._steps for slot in slots))
        steps = np.array([self._steps[slot] for slot in slots])
        try:
            wiring = locate(self._config, self._wiring, steps)
        except NoFit as error:
            raise Setback("mat.setup.no_fit", place=error.slot + 1) from None
        if not self.mat.rewire(wiring):
            raise Setback("mat.not_taken")
        self._wiring, self._steps = wiring, {}
        self._look()  # by its end the mat has found its feet
        if not self.mat.zero():
            raise Setback("mat.not_taken")
        routes = routes_in(wiring)
        turns = [turn % QUARTERS for _, _, turn in routes]
        moved = [
            (channel, at % MLX_ADDRESSES) != self._config.planned(sensor)
            for sensor, (channel, at, _) in enumerate(routes)
        ]
        return Learnt(sum(moved), len(turns) - max(map(turns.count, turns)))

    def judge_ball(self) -> Trial:
        """The ball has been taken off."""
        standing, step = np.asarray(self._standing), self._lifted()
        strength = float(_sizes(step.reshape(len(self._config.places), -1)).max())
        harder = max(1.0, self._noise / _ASSUMED_NOISE)
        verdict = "good" if strength >= GOOD * harder else "weak" if strength >= WEAK * harder else "too_weak"
        return Trial("too_strong" if abs(standing).max() > _SATURATED else verdict, strength, GOOD * harder)

    @property
    def _state(self) -> State:
        if (state := self.mat.state) is None:
            raise Setback("mat.not_connected")
        return state

    def _require(self, in_order: bool = True) -> None:
        if self.faults or not in_order or self._state.wiring != self._wiring or self._state.dead:
            raise Setback("mat.setup.start_again")

    def _listen(self) -> Sequence[Raw]:
        if len(scans := self.mat.listen(SCANS)) < SCANS:
            raise Setback("mat.not_connected")
        return scans

    def _look(self) -> Array:
        """The field once it holds still, as [sensor, axis]."""
        for _ in range(_TRIES):
            readings = np.ma.masked_invalid(np.array([scan.readings for scan in self._listen()], float) / 10)
            early, late = (half.mean(axis=0).filled(np.nan) for half in np.array_split(readings, 2))
            if (abs(late - early) < _RESTLESS * self._noise).all():
                return np.asarray((early + late) / 2).reshape(-1, 3)
        raise Setback("mat.setup.restless")

    def _lifted(self) -> Array:
        """The field of the ball that stood, as [sensor, axis]."""
        self._require(self._standing is not None)
        step, self._standing = self._standing - self._look(), None
        return np.asarray(step)


def _sizes(fields: Array) -> Array:
    return np.asarray(np.linalg.norm(fields, axis=-1))
