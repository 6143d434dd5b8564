"""Cuts the stream of scans into moves: the field stirs, and comes to rest again.

Deviations are squared and summed over a slot's readings, in quarters of a standard deviation. Noise alone makes that
sum chi-squared, which is where the limits come from.
"""

from firmware.config import Config
from firmware.detector.health import Health
from firmware.detector.vectors import minus, percent, plus, root, size

_QUARTERS = 2  # bits
_VARIANCE = 1 << (2 * _QUARTERS)
_TENTHS = 10
_USUAL = 22  # tenths of a standard deviation of a slot's sum; what lies beyond is evidence of a ball
_RARE = 65  # the same, for a sum that noise reaches once in 10,000 scans
_WINDOW = 6  # scans that must agree before the mat counts as at rest
_SHORT_WINDOW = 4  # enough after a strong and abrupt step; and no fewer are averaged
_LONG_WINDOW = 10  # after a faint one: a slow ball's field stands still for a while at each turn
_STRONG = 40  # times the noise
_LASTING = 33  # the percentage of its peak that a step keeps, and a swing does not
_ABRUPT = 33  # the percentage of the way that a rolling ball covers in one scan
_ROCKING = 5  # a ball that has stuck may rock by its step, shifted down so far
_JITTER = 3  # and by this many times the noise
_SETTLING = 9  # but its mean may move by only this; a lifted ball's field fades for long
_SURGE = 2  # times as far as the move had gone before
_CREEPING = 4  # times the noise, over two windows
_FINE = 4  # bits after the point, in the field at rest
_PACE, _LEARNING_PACE = 4, 2  # the field at rest moves by its error, shifted down so far
_SCAN_MS = 40  # speeds are for a scan of this length
_LONGEST_TRAIL = 64
_EARLY, _LATE = (12, 40), (60, 92)  # percentages of the way


class Move:
    """What one stir of the field did."""

    def __init__(self, ms: int, quiet_ms: int) -> None:
        self.start_ms = self.end_ms = self.moving_ms = ms
        self.surged_ms = ms  # when it began in earnest, should noise have opened it
        self.quiet_ms = quiet_ms  # since the move before
        self.step: list[int] = []  # 0 where a sensor is blind
        self.blind: list[bool] = []
        self.noise = 0
        self.trail: list[int] = []  # how far the field was from where it began, scan by scan
        self.peak = 0  # the furthest of those
        self.furthest: list[int] = []  # the change at that moment
        self.area: list[int] = []  # the changes of all its scans, summed
        self.path = 0  # how far it went in all
        self.speed = 0  # the furthest that it went in one scan
        self.evidence = 0  # by how many variances it stood out from the noise, over all its scans

    def lingering(self) -> int:
        """How many scans longer the end took than the start. A field changes fastest while its magnet is near, so
        a ball that leaves lingers and one that comes does not."""
        shares = [percent(distance, self.trail[-1]) for distance in self.trail]
        return sum(_LATE[0] < at < _LATE[1] for at in shares) - sum(_EARLY[0] < at < _EARLY[1] for at in shares)


class Watcher:
    """Keeps the field at rest up to date through drift, and hands out each move as it ends."""

    def __init__(self, config: Config, health: Health) -> None:
        count, each = config.readings, config.slot_readings
        self.rest = [0] * count
        self.move: Move | None = None  # the one under way
        self._health = health
        self._slots = [range(first, first + each) for first in range(0, count, each)]
        self._window = [[0] * count for _ in range(_LONG_WINDOW)]  # newest last
        self._fine_rest = [0] * count
        self._was_blind = [True] * count
        self._suspicion = [0] * len(self._slots)  # a running sum of evidence, which catches a faint but lasting stir
        self._calm = 0  # scans in a row that differed by no more than noise and rocking
        self._last_ms = self._rested_ms = 0
        spread = root(2 * each * _VARIANCE * _VARIANCE)
        self._usual = each * _VARIANCE + _USUAL * spread // _TENTHS
        self._rare = each * _VARIANCE + _RARE * spread // _TENTHS

    def feed(self, ms: int) -> Move | None:
        scan = self._window.pop(0)
        scan[:] = self._health.latest
        self._window.append(scan)
        elapsed, self._last_ms = ms - self._last_ms, ms
        if any(self._was_blind) or any(self._health.blind):
            self._anchor(scan)
        sums = self._sums(scan, self.rest)
        if not self.move:
            if not self._health.ready or not self._stirs(sums):
                self._follow(scan)
                return None
            self.move = Move(ms, ms - self._rested_ms)
        self._measure(self.move, sums, ms, elapsed)
        return self._finish(self.move, ms) if self._is_over(self.move) else None

    def _anchor(self, scan: list[int]) -> None:
        """A sensor that comes back starts afresh: what it missed has been explained without it."""
        for index, blind in enumerate(self._health.blind):
            if blind or self._was_blind[index]:
                self.rest[index] = value = scan[index]
                self._fine_rest[index] = value << _FINE
                self._was_blind[index] = blind
                for old in self._window:
                    old[index] = value

    def _follow(self, scan: list[int]) -> None:
        rest, fine = self.rest, self._fine_rest
        pace = _PACE if self._health.ready else _LEARNING_PACE
        for index, value in enumerate(scan):
            fine[index] += ((value << _FINE) - fine[index]) >> pace
            rest[index] = fine[index] >> _FINE

    def _sums(self, now: list[int], before: list[int]) -> list[int]:
        noise, sums = self._health.noise, []
        for own in self._slots:
            total = 0
            for index in own:
                deviation = ((now[index] - before[index]) << _QUARTERS) // noise[index]
                total += deviation * deviation
            sums.append(total)
        return sums

    def _stirs(self, sums: list[int]) -> bool:
        usual = self._usual
        self._suspicion = [was + now - usual if was + now > usual else 0 for was, now in zip(self._suspicion, sums)]
        return max(self._suspicion) > self._rare - usual

    def _as_field(self, sums: list[int], scans: int) -> int:
        """The size of a change, less what the noise of that many scans accounts for."""
        beyond = sum(total - scans * self._usual for total in sums if total > scans * self._usual)
        return root(beyond) * self._health.typical >> _QUARTERS

    def _measure(self, move: Move, sums: list[int], ms: int, elapsed: int) -> None:
        scan = self._window[-1]
        distance, stride = self._as_field(sums, 1), self._as_field(self._sums(scan, self._window[-2]), 2)
        change = minus(scan, self.rest)
        move.area = plus(move.area, change) if move.area else change
        if distance > _SURGE * move.peak:
            move.surged_ms = ms
        if distance > move.peak or not move.trail:
            move.peak, move.furthest = distance, change
        move.trail = move.trail[1 - _LONGEST_TRAIL :] + [distance]
        move.path += stride
        move.speed = max(move.speed, stride * _SCAN_MS // max(elapsed, _SCAN_MS))
        move.evidence += max(0, max(sums) - self._usual) // _VARIANCE
        if stride > (distance >> _ROCKING) + _JITTER * self._health.typical:
            self._calm, move.moving_ms = 0, ms
        else:
            self._calm += 1

    def _is_over(self, move: Move) -> bool:
        if self._calm < _SHORT_WINDOW - 1:
            return False
        noise, trail = self._health.typical, move.trail
        scans = _WINDOW
        if trail[-1] <= _STRONG * noise:
            scans = _LONG_WINDOW if percent(trail[-1], move.peak) > _LASTING else _WINDOW
        elif percent(move.speed, move.peak) > _ABRUPT and move.lingering() < 2:
            scans = _SHORT_WINDOW
        if len(trail) < scans or self._calm < min(scans, _WINDOW) - 1:
            return False
        # A move so slow that no scan stood out from the last needs a longer look.
        creeps = len(trail) < 2 * _WINDOW or trail[-1] - trail[-2 * _WINDOW] > _CREEPING * noise
        if move.moving_ms == move.start_ms and move.speed < _CREEPING * noise and creeps and trail[-1]:
            return False
        half = scans // 2
        trend = self._sums(self._total(self._window[-half:]), self._total(self._window[-scans:-half]))
        slack = half * (trail[-1] << _QUARTERS >> _SETTLING) // noise
        return max(trend) <= scans * self._rare + slack * slack

    def _finish(self, move: Move, ms: int) -> Move:
        settled = [total // _SHORT_WINDOW for total in self._total(self._window[-_SHORT_WINDOW:])]
        move.blind, move.noise = self._health.blind[:], self._health.typical
        move.step = [0 if blind else now - was for now, was, blind in zip(settled, self.rest, move.blind)]
        move.peak = max(move.peak, size(move.step) // 2, 1)
        move.end_ms = self._rested_ms = ms
        self.rest[:] = settled
        self._fine_rest = [value << _FINE for value in settled]
        self.move, self._calm, self._suspicion = None, 0, [0] * len(self._slots)
        return move

    @staticmethod
    def _total(scans: list[list[int]]) -> list[int]:
        return [sum(values) for values in zip(*scans)]
