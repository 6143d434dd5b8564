"""Which MLX90393 lies at each sensor's place, and which way round."""

from firmware.config import MLX_ADDRESSES, MULTIPLEXER_CHANNELS, Config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Chip = tuple[int, int]  # a channel, counted across multiplexers, and an address on it
    Route = tuple[int, int, int]  # the same, and a turn

QUARTERS = 4
TURNS = 2 * QUARTERS  # the second four mirror y first


def turned(x: int, y: int, turn: int) -> tuple[int, int]:
    """A chip's two level axes, as the mat's."""
    if turn >= QUARTERS:
        y = -y
    for _ in range(turn % QUARTERS):
        x, y = -y, x
    return x, y


def flat(routes: "list[Route]") -> list[int]:
    """As lines and files hold them."""
    return [number for route in routes for number in route]


def routes_in(numbers: list[int]) -> "list[Route]":
    return [(numbers[at], numbers[at + 1], numbers[at + 2]) for at in range(0, len(numbers) - 2, 3)]


class Wiring:
    """`saved` is what the guided set-up last gave to `save`. Until then the chips are taken to lie as in the manual."""

    def __init__(self, config: Config, saved: list[int], save: "Callable[[list[int]], None]") -> None:
        plan = [config.planned(sensor) for sensor in range(len(config.positions))]
        self.multiplexers = plan[-1][0] // MULTIPLEXER_CHANNELS + 1
        self._movable = config.sensor.axes == "xyz"  # one axis cannot tell where a chip lies
        self._planned = [(channel, config.first_address + pins, 0) for channel, pins in plan]
        self._saved = routes_in(saved) if self._fits(saved) else []
        self._save = save
        self.routes = self._saved or self._planned

    def is_known(self) -> bool:
        return self.routes == self._saved or not self._movable

    def learn(self, numbers: list[int]) -> bool:
        """Take the set-up's word. False if it is not for this mat."""
        if not self._fits(numbers):
            return False
        self.routes = self._saved = routes_in(numbers)
        self._save(numbers)
        return True

    def adopt(self, found: "list[Chip]") -> None:
        """Give the chips that nobody expected to the sensors that have none, best match first."""
        routes = (self._saved or self._planned)[:]
        expected = [route[:2] for route in routes]
        spare = [chip for chip in found if chip not in expected]
        wanting = [sensor for sensor, chip in enumerate(expected) if chip not in found]
        for least in (2, 1, 0) if self._movable else (2,):
            for sensor in wanting[:]:
                alike = [chip for chip in spare if _likeness(chip, expected[sensor]) >= least]
                if alike:
                    routes[sensor] = (alike[0][0], alike[0][1], routes[sensor][2])
                    spare.remove(alike[0])
                    wanting.remove(sensor)
        self.routes = routes

    def _fits(self, numbers: list[int]) -> bool:
        routes, channels = routes_in(numbers), self.multiplexers * MULTIPLEXER_CHANNELS
        possible = {route[:2] for route in routes if 0 <= route[0] < channels and 0 <= route[2] < TURNS}
        return self._movable and len(routes) == len(possible) == len(self._planned)


def _likeness(chip: "Chip", expected: "Chip") -> int:
    """1 for the same channel, and 2 if the address pins agree too: the chip is only of another order code."""
    return 0 if chip[0] != expected[0] else 1 + (chip[1] % MLX_ADDRESSES == expected[1] % MLX_ADDRESSES)
