"""The detections that are still to be ruled on, and the mat's counts as the referee has corrected them."""

from companion.observations.feedback import TrueCount
from companion.observations.mat import Change, Doubt, Gap, MatEvent, MatReport
from companion.referee.bakugan.detections import Detection, Lift, Roll, Unsure

LONGEST_QUEUE = 100
"""Past this, nobody is answering, and nobody could remember the answers."""


class Backlog:
    def __init__(self, first: MatReport) -> None:
        self.queue: list[Detection] = [Unsure(doubt) for doubt in first.doubts if doubt.landing]
        self.gap: Gap | None = None
        self._report = first
        self._fixes: dict[int, int] = {}
        """What the mat has yet to add to a slot's count."""

    @property
    def now(self) -> float:
        return self._report.t

    @property
    def slots(self) -> range:
        return range(len(self._report.balls))

    def seen(self, slot: int) -> int:
        """How many balls stood on a slot before all that is queued."""
        return self._count(slot) - sum(detection.effect(slot) for detection in self.queue)

    def _count(self, slot: int) -> int:
        return self._report.balls[slot] + self._fixes.get(slot, 0)

    def at(self, slot: int) -> list[Detection]:
        return [detection for detection in self.queue if detection.slot == slot]

    def behind(self, detection: Detection) -> list[Detection]:
        return self.queue[self.queue.index(detection) + 1 :]

    def drop(self, *detections: Detection) -> None:
        self.queue = [detection for detection in self.queue if detection not in detections]

    def replace(self, old: Detection, *new: Detection) -> None:
        place = self.queue.index(old)
        self.queue[place : place + 1] = new

    def still_doubts(self, doubt: Doubt) -> bool:
        return any(one.number == doubt.number for one in self._report.doubts)

    @property
    def doubted(self) -> set[int]:
        return {slot for doubt in self._report.doubts for slot in doubt.slots}

    def fix(self, slot: int, by: int) -> None:
        """The mat has miscounted. The referee goes by the right count at once, and the mat is told."""
        if fix := max(self._fixes.pop(slot, 0) + by, -self._report.balls[slot]):
            self._fixes[slot] = fix

    def corrections(self, unknown: set[int]) -> tuple[TrueCount, ...]:
        """What to tell the mat until it shows that it has heard. Doubts that the log settles are confirmed."""
        report = self._report
        asked = {slot for one in self.queue if isinstance(one, Unsure) for slot in one.doubt.slots}
        confirmed = self.doubted - asked - unknown
        # Gains go first, so that the mat moves a doubtful ball and need not forget it.
        slots = sorted({*self._fixes, *confirmed}, key=lambda slot: (-self._fixes.get(slot, 0), slot))
        return tuple(TrueCount(report.t, slot, self._count(slot)) for slot in slots)

    def hear(self, report: MatReport) -> list[Detection]:
        """Returns what it queued."""
        before = [self._count(slot) for slot in self.slots]
        self._report = report
        if report.gap is Gap.RESTART:
            self.gap, self._fixes = self.gap or Gap.RESTART, {}
            for slot in self.slots:  # the mat may be blind to the balls that stood on it as it started
                self.fix(slot, max(before[slot] - report.balls[slot], 0))
            return []
        if report.gap or len(self.queue) > LONGEST_QUEUE:
            self.lose_track()
            return []
        self._fixes = {
            slot: fix
            for slot, fix in self._fixes.items()
            if MatEvent(Change.CORRECTED, slot) not in report.events and self._count(slot) >= 0
        }
        news = _detections(report)
        self.queue += news
        return news

    def lose_track(self) -> None:
        self.gap, self.queue, self._fixes = Gap.UNHEARD, [], {}


def _detections(report: MatReport) -> list[Detection]:
    detections: list[Detection] = []
    for change, slot, doubt in report.events:
        if change in (Change.CAME, Change.CROSSED, Change.PRESSED):
            detections.append(Roll(slot, t=report.t, pressed=change is Change.PRESSED))
        elif change is Change.LEFT and slot is not None:
            detections.append(Lift(slot))
        elif doubt:
            _cast_doubt(detections, doubt)
    return detections


def _cast_doubt(detections: list[Detection], doubt: Doubt) -> None:
    """A doubt takes the place of the guess that it follows. A doubtful lift needs none: any lift is asked about."""
    guess = next((one for one in reversed(detections) if one.slot in doubt.slots), None)
    if isinstance(guess, Roll) and (not doubt.landing or guess.slot == doubt.counted):
        detections[detections.index(guess)] = Unsure(doubt._replace(counted=guess.slot))
    elif doubt.landing or not isinstance(guess, Lift):
        detections.append(Unsure(doubt._replace(counted=None)))
