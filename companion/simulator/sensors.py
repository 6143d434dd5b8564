"""Imperfect sensors, read at the uneven pace of a Pico. Their faults are assumptions."""

from typing import NamedTuple

import numpy as np

from companion.simulator.physics import Array
from firmware.config import SCAN_MS, Config

STALL_MS = (135, 157)
"""How long scanning stops while the firmware works out an event: the most that an emulated Pico took."""
_COLLECTING, _COLLECTING_MS = 0.05, (4, 12)  # the share of scans that wait for the garbage collector
_READING_MS, _CHIP_MS = 0.35, 0.45  # a large mat cannot keep up with `SCAN_MS`
_MISPLACED_MM, _MISTURNED = 1.0, np.radians(3)  # rms, for a board stuck down by hand
_GAIN_ERROR = 0.05
_WANDER, _WANDER_SCANS = 0.5, 50  # µT rms, common to all sensors


class Scan(NamedTuple):
    ms: int
    readings: list[int | None]
    """Tenths of a microtesla. None is a failed read."""


class _Errors(NamedTuple):
    """In µT."""

    noise: float
    offset: float
    drift: float  # in a minute
    limit: float
    dropped: float  # the share of reads that fail


_ERRORS = {
    ("mlx90393", "xyz"): _Errors(2.1, 30, 3, 4_900, 0.003),
    ("mlx90393", "z"): _Errors(1.5, 30, 3, 7_900, 0.003),
    ("drv5055a1", "z"): _Errors(30, 500, 10, 22_000, 0),
    ("ss49e", "z"): _Errors(125, 3_000, 30, 100_000, 0),
}


class Sensors:
    def __init__(self, config: Config, rng: np.random.Generator, noise: float) -> None:
        count, errors = len(config.positions), _ERRORS[config.sensor.name, config.sensor.axes]
        self.ms = 0
        self.dead: set[int] = set()
        self.drift = rng.normal(0, errors.drift / 60, config.readings)
        """Microtesla a second."""
        self.stall_at: float | None = None
        by_hand = not config.sensor.analogue
        self.places = np.column_stack([config.positions, np.full(count, -config.sensor.depth)]).astype(float)
        self.places += by_hand * rng.normal(0, _MISPLACED_MM, (count, 3)) * (1, 1, 0.5)
        self._rng, self._axes = rng, len(config.sensor.axes)
        self._errors = errors._replace(noise=errors.noise * noise)
        self._period = max(SCAN_MS, round(_READING_MS * config.readings + _CHIP_MS * count * by_hand))
        self._turn = np.exp(1j * rng.normal(0, _MISTURNED, count))
        self._gain = 1 + rng.uniform(-_GAIN_ERROR, _GAIN_ERROR, config.readings)
        self._offset = rng.normal(0, errors.offset, config.readings)
        self._wander = np.zeros(self._axes)

    def times(self, seconds: float) -> Array:
        """When the scans of the next so many seconds fall, in seconds from now. There is at least one."""
        count = int(1000 * seconds) // self._period + 1
        luck = self._rng.random(count)
        gaps = self._period + (luck > 0.5) + np.interp(luck, (0, _COLLECTING), _COLLECTING_MS, right=0).astype(int)
        if self.stall_at is not None and (late := np.flatnonzero(self.ms + gaps.cumsum() > self.stall_at)).size:
            gaps[late[0]], self.stall_at = self._rng.integers(*STALL_MS), None
        times = gaps.cumsum() / 1000
        return np.asarray(times[: max(1, np.count_nonzero(times <= seconds))])

    def read(self, times: Array, fields: Array) -> list[Scan]:
        """`fields` is the true field as [time, sensor, axis], or as [sensor, axis] if it holds still."""
        rng, errors, count = self._rng, self._errors, len(times)
        level = (fields[..., 0] + 1j * fields[..., 1]) * self._turn
        felt = np.stack([level.real, level.imag, fields[..., 2]], axis=-1)[..., -self._axes :]
        steps = rng.normal(0, _WANDER * np.sqrt(2 / _WANDER_SCANS), (count, self._axes))
        wander = self._wander * np.exp(-np.arange(count)[:, None] / _WANDER_SCANS) + steps.cumsum(axis=0)
        offsets = self._offset + self.drift * times[:, None]
        seen = self._gain * (felt + wander[:, None]).reshape(count, -1) + offsets
        seen += errors.noise * rng.standard_normal(seen.shape)
        rows = np.rint(10 * np.clip(seen, -errors.limit, errors.limit)).astype(int).tolist()
        failed = rng.random((count, len(self.places))) < errors.dropped
        failed[:, list(self.dead)] = True
        for scan, sensor in np.argwhere(failed).tolist():
            rows[scan][sensor * self._axes : (sensor + 1) * self._axes] = [None] * self._axes
        stamps = (self.ms + np.rint(1000 * times).astype(int)).tolist()
        self.ms, self._offset, self._wander = stamps[-1], offsets[-1], wander[-1]
        return list(map(Scan, stamps, rows))
