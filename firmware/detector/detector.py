"""Joins the detector's parts: `health` says which sensors to trust, `motion` cuts the scans into moves, and `explain`
enters each in the `ledger`."""

from firmware.config import Config
from firmware.detector.explain import Explainer, Finding
from firmware.detector.health import Health
from firmware.detector.ledger import Ball, Ledger
from firmware.detector.marks import Reader
from firmware.detector.motion import Move, Watcher
from firmware.detector.network import Fitted
from firmware.detector.power_on import look_round
from firmware.detector.vectors import minus, size
from firmware.protocol import Doubt

_LULL_MS = 300  # a rolling ball is unseen for this long while its magnet is on top
_ROLLING_ON_MS = 600  # a ball may go on to cross other cards for this long
_SLOW_BALL_MS = 1000  # longer still for one that is slow enough to be doubted, while that question stands
_LEAST_EVIDENCE = 35  # variances; noise starts a move now and then, but brings less than this
_CROSSING_EVIDENCE = 80  # the weakest crossings bring twice this
_UNEXPLAINED = 5  # times the noise: a step that is more than drift
_GLITCH = 12  # one reading that moves this many times as far as the next, for a moment, has met no magnet


def is_noticeable(move: Move) -> bool:
    *_, second, first = sorted(abs(value) for value in move.furthest)
    return move.evidence >= _LEAST_EVIDENCE and (first < _GLITCH * second or _GLITCH * size(move.step) > first)


class Detector:
    """Feed it every scan; read `balls`, `crossings` and `doubts` whenever `feed` returns True.

    `empty` is the field of the empty mat as saved after `zero`, if there is one.
    """

    def __init__(self, config: Config, empty: list[int] | None = None) -> None:
        self.balls = [0] * len(config.places)
        self.crossings = 0
        self.likely_crossings = 0  # each raised a doubt instead
        self.doubts: list[Doubt] = []
        self.empty = empty or [0] * config.readings  # the field at the last rest, less the balls seen to land
        fitted = Fitted(config.sensor)
        self._ledger = Ledger(config)
        self._reader = Reader(config, fitted.spot_height, fitted.card_height)
        self._explainer = Explainer(self._reader, self._ledger, fitted)
        self._passed_ms = 0
        self._slow: int | None = None  # the slot that the last ball to move may have crossed
        self._moved_ms = -_ROLLING_ON_MS  # when a ball last came, went, slid or crossed
        self.start_afresh(empty)

    def start_afresh(self, empty: list[int] | None = None) -> None:
        """Forget the field and the balls, as at power-on."""
        self.ready = False
        self._saved = empty
        self._health = Health(self._reader.config)
        self._watcher = Watcher(self._reader.config, self._health)
        self._passing: Finding | None = None  # a ball that has crossed, and may yet land on the next card
        self._unlikely: Ball | None = None  # may be only the approach of a slow ball, so it waits to be asked about
        self._blind = self._health.blind[:]  # as the move under way began
        self._dark: list[int] = []  # the slots with half of their sensors blind
        self._ledger.clear()
        self.balls, self.doubts = self._ledger.counts(), []

    def feed(self, ms: int, readings: list[int | None]) -> bool:
        """Take one scan, in tenths of a microtesla with None for a failed read. `ms` never wraps."""
        if not self._watcher.move:
            self._blind = self._health.blind[:]
        self._health.feed(readings)
        move = self._watcher.feed(ms)
        under_way = self._watcher.move
        if not self._health.ready or (under_way and under_way.evidence >= _LEAST_EVIDENCE):
            return False
        crossings = self.crossings
        if not self.ready:
            self._look_round()
        elif move and is_noticeable(move):
            self._take(move)
        elif self._passing and ms - self._passed_ms >= _LULL_MS:
            self._count_crossing(self._passing)
        elif self._unlikely and ms - self._passed_ms >= _LULL_MS:
            self._unlikely = None
        elif not self._light_returns():
            return False
        return (not self._unlikely and self._publish()) or self.crossings > crossings

    def correct(self, slot: int, balls: int) -> None:
        """Take a person's word for a slot's count."""
        self._ledger.correct(slot, balls)
        self._publish()

    def zero(self) -> None:
        """Take a person's word that the mat is empty."""
        self._ledger.clear()
        self._publish()

    def faulty(self) -> tuple[list[int], list[int]]:
        """The dead sensors and the noisy ones."""
        return self._health.faulty()

    def _look_round(self) -> None:
        self.ready, health = True, self._health
        field = minus(self._watcher.rest, self._saved) if self._saved else self._watcher.rest
        field = [0 if blind else value for value, blind in zip(field, health.blind)]
        look_round(self._reader, self._ledger, field, health.blind, health.typical, zeroed=bool(self._saved))

    def _take(self, move: Move) -> None:
        finding = self._explainer.explain(move)
        # A ball rolls on after it has crossed or was knocked off, and a sensor swings as it fails.
        rolling_ms = _ROLLING_ON_MS
        if self._slow is not None and self._ledger.is_doubted(self._slow):
            rolling_ms += _SLOW_BALL_MS
        ignored = move.surged_ms - self._moved_ms < rolling_ms or move.blind != self._blind
        ignored = ignored or move.evidence < _CROSSING_EVIDENCE
        self._follow_unlikely(finding, move)
        if finding.came:  # the ball that passed has landed after all
            self._passing = None
        elif finding.asked:
            self.likely_crossings += finding.crossed and not ignored
        elif (finding.crossed or finding.doubted is not None) and not ignored:
            self._passed_ms = move.end_ms
            if not (self._passing and self._passing.doubted is None):
                self._passing = finding
        if self._dark and not (finding.moved or finding.crossed) and size(move.step) > _UNEXPLAINED * move.noise:
            self._ledger.doubt_counts(self._dark)  # a weak ball beside a dead sensor is hardly felt
        if finding.moved:
            self._moved_ms, self._slow = move.end_ms, None

    def _follow_unlikely(self, finding: Finding, move: Move) -> None:
        """What looked a little like a landing was a slow ball's approach, if that ball now lands or rolls on."""
        ball, self._unlikely = self._unlikely, finding.unlikely
        if ball and finding.came:
            self._ledger.remove(ball)
        elif ball and ball not in self._ledger.balls:
            finding.crossed, finding.asked, finding.doubted = True, False, ball.slot
        if self._unlikely:
            self._passed_ms = move.end_ms

    def _count_crossing(self, passing: Finding) -> None:
        self._passing, self._moved_ms, self._slow = None, self._passed_ms, passing.doubted
        if passing.doubted is None:
            self.crossings += 1
        else:
            self.likely_crossings += passing.crossed
            self._ledger.doubt_counts([passing.doubted])

    def _publish(self) -> bool:
        self.empty = self._watcher.rest[:]
        for ball in self._ledger.seen():
            if not ball.presumed_gone:
                self.empty = minus(self.empty, ball.pattern)
        before = self.balls, self.doubts
        self.balls, self.doubts = self._ledger.counts(), self._ledger.doubts
        return before != (self.balls, self.doubts)

    def _light_returns(self) -> bool:
        """Doubt a slot whose sensors have come back, since anything may have happened there."""
        blind, each = self._health.blind, self._reader.config.slot_readings
        if not self._dark and not any(blind):
            return False
        dark = [slot for slot in range(len(self.balls)) if 2 * sum(self._reader.own(blind, slot)) >= each]
        lit, self._dark = [slot for slot in self._dark if slot not in dark], dark
        if lit:
            self._ledger.doubt_counts(lit)
        return bool(lit)
