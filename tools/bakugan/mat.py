"""A simulated mat under a drawn match: the physics, the firmware's detector and the adapter, all the real ones."""

from collections.abc import Iterable

from companion.links.mat_adapter import MatAdapter
from companion.observations.mat import MatReport
from companion.simulator import SimulatedMat
from firmware.config import RECOMMENDED, standard
from firmware.mat import Mat
from firmware.protocol import decode
from tools.bakugan.matches import SLOTS, Touch

_LEAD = 0.3  # seconds that a simulated motion takes before its ball is down


class Underlay:
    """It hears no corrections, so a miscount stays."""

    def __init__(self, seed: int) -> None:
        self._world, self._adapter = SimulatedMat(standard(SLOTS, RECOMMENDED), seed), MatAdapter()
        self._firmware = Mat(self._world.config, "boot", [self])
        self._reports: list[tuple[float, MatReport]] = []
        self._t = 0.0

    def send(self, line: str, leaf: str) -> None:
        if (state := decode(line)).mode == "playing" and (report := self._adapter.report(state)):
            self._reports.append((self._t, report))

    def receive(self) -> list[str]:
        return []

    def reports(self, touches: Iterable[Touch], seconds: float) -> list[tuple[float, MatReport]]:
        """Each with its time in the film."""
        world, balls = self._world, {}
        for t, how, slot, ball in [*touches, Touch(seconds, "end", 0, None)]:
            scans = world.wait(max(0.02, t - _LEAD - world.ms / 1000))
            magnet = balls.setdefault(ball, world.ball())
            if how != "end":
                scans += world.lift(magnet) if how == "lift" else getattr(world, how)(slot, magnet)
            for scan in scans:
                self._t = scan[0] / 1000
                self._firmware.step(*scan)
        return self._reports
