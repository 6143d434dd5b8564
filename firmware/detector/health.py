"""How far each sensor can be trusted."""

from firmware.config import Config
from firmware.detector.vectors import median

_DEAD = 25  # strikes. A reading that repeats the last is one, and a failed read is more:
_FAILED = 5
_SAMPLING = 3  # while all reads succeed, one scan in so many is examined
_NOISY = 4  # times the typical noise
_LEARNING = 20  # scans
_REVIEW = 5  # examined scans between two looks at the noise
_LEAST_NOISE, _LEAST_ANALOGUE_NOISE = 5, 100
_FINE = 4  # bits after the point, in a jitter
_FIRST_GUESS = 4  # times the least noise
_PACE, _LEARNING_PACE = 5, 2  # a jitter moves by itself, shifted down so far
_JITTER_PER_NOISE = 15  # the median change is 0.95 standard deviations
_DISCOUNTED = 18  # one reading's own jitter is a rougher figure


class Health:
    """Follows the noise of each reading, and stands in for failed reads."""

    def __init__(self, config: Config) -> None:
        count, least = config.readings, _LEAST_ANALOGUE_NOISE if config.sensor.analogue else _LEAST_NOISE
        self.latest = [0] * count  # the last good reading
        self.blind = [True] * count  # its sensor is dead or noisy, and so left out of everything
        self.noise = [least] * count  # one standard deviation, and never below the typical one
        self.typical = least
        self.ready = False
        self._least = least
        self._axes = len(config.sensor.axes)
        self._strikes = [_DEAD] * count
        self._jitter = [_FIRST_GUESS * least << _FINE] * count  # the median change from scan to scan
        self._scans = self._skipped = 0

    def feed(self, readings: list[int | None]) -> None:
        latest, strikes, jitter = self.latest, self._strikes, self._jitter
        self._skipped += 1
        if self.ready and self._skipped < _SAMPLING and None not in readings:
            latest[:] = readings  # type: ignore[assignment]
            return
        self._skipped = 0
        # A small step towards each change finds their median, which a passing ball hardly moves.
        pace = _PACE if self.ready else _LEARNING_PACE
        stirring = readings != latest
        for index, value in enumerate(readings):
            if value is None or value == latest[index]:
                strikes[index] = min(strikes[index] + (_FAILED if value is None else stirring), _DEAD)
            else:
                old = jitter[index]
                step = (old >> pace) + 1
                rises = abs(value - latest[index]) << _FINE > old
                jitter[index] = old + step if rises else old * old // (old + step)  # by one ratio either way
                latest[index], strikes[index] = value, 0
        if self.ready or min(strikes) < _DEAD:
            self._scans += 1
            self.ready = self.ready or self._scans == _LEARNING
            if self._scans % _REVIEW == 0:
                self._review()

    def faulty(self) -> tuple[list[int], list[int]]:
        """The dead sensors and the noisy ones."""
        dead = {index // self._axes for index, strikes in enumerate(self._strikes) if strikes == _DEAD}
        blind = {index // self._axes for index, blind in enumerate(self.blind) if blind and self.ready}
        return sorted(dead), sorted(blind - dead)

    def _review(self) -> None:
        alive = [jitter for jitter, strikes in zip(self._jitter, self._strikes) if strikes < _DEAD]
        if alive:
            self.typical = max(self._least, median(alive) // _JITTER_PER_NOISE)
        typical, axes = self.typical, self._axes
        self.noise[:] = [max(typical, jitter // _DISCOUNTED) for jitter in self._jitter]
        for first in range(0, len(self.blind), axes):
            limit = _NOISY - 1 if self.blind[first] else _NOISY  # so that one on the limit does not flicker
            blind = (
                _DEAD in self._strikes[first : first + axes] or max(self.noise[first : first + axes]) > limit * typical
            )
            if blind != self.blind[first]:
                self.blind[first : first + axes] = [blind] * axes
