"""Reads a change of the field as the coming of one ball: where would it stand, and how well does that fit?"""

from firmware.config import SLOT_SIZE, Config
from firmware.detector.shapes import BARE_HEIGHT, PEAK, Dipole, card_field
from firmware.detector.vectors import distance, dot, likeness, percent, size, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_HALF_X, _HALF_Y = SLOT_SIZE[0] // 2, SLOT_SIZE[1] // 2
_STARTS = [(x, y) for x in (-16, 16) for y in (-33, -11, 11, 33)]
_ADJOINING = 150  # percent of a slot's size, along x and y together
_STRIDES = (10, 5, 2)
_SIGHT, _SIGHT_PER_DEPTH = 40, 1.75  # sensors this far from a slot's centre feel its balls


class Mark:
    """A ball that might explain a change."""

    def __init__(self, slot: int, place: tuple[int, int]) -> None:
        self.slot = slot
        self.place = place  # on the mat
        self.size = 0  # of the change, round that slot
        # These are percentages of that size. The last three are positive where they agree with the ball's pole.
        self.misfit = 0
        self.card = 0
        self.spot = 0
        self.sharpness = 0  # how much of the misfit a magnet with no card would explain


class View:
    """The working sensors that feel one slot."""

    def __init__(self, reader: "Reader", slot: int, blind: list[bool]) -> None:
        config, axes = reader.config, len(reader.config.sensor.axes)
        self._reader, self._slot, self._centre = reader, slot, config.places[slot]
        near = [sensor for sensor in reader.near[slot] if not blind[sensor * axes]]
        self._readings = [sensor * axes + axis for sensor in near for axis in range(axes)]
        self._sensors = [self._from_centre(config.positions[sensor]) for sensor in near]
        self._axes = axes
        self.card = card_field(reader.card, self._sensors)
        self._card_squared = dot(self.card, self.card) or 1

    def of(self, change: "Sequence[int]") -> list[int]:
        return [change[index] for index in self._readings]

    def spot(self, place: tuple[int, int]) -> list[int]:
        x, y = self._from_centre(place)
        return self._reader.spot.field(self._sensors, x, y)

    def read(self, change: "Sequence[int]", near: tuple[int, int] | None = None) -> Mark:
        """The ball on this slot, of any strength and either pole, that best explains the change."""
        values = self.of(change)
        whole = size(values)
        if not whole:
            return Mark(self._slot, self._centre)
        values = [value * PEAK // whole for value in values]  # keeps most products within a Pico's small integers
        beyond_card = without(values, self.card)
        x, y = self._search(beyond_card, [self._from_centre(near)] if near else _STARTS + [self._strongest(values)])
        mark = Mark(self._slot, (self._centre[0] + x, self._centre[1] + y))
        spot = self.spot(mark.place)
        left = without(beyond_card, without(spot, self.card))
        along, squared = self._overlap(beyond_card, spot)
        card = dot(values, self.card) - along * dot(spot, self.card) // squared
        pole = 1 if dot(values, spot) >= 0 else -1
        mark.size, mark.misfit = whole, percent(size(left), PEAK)
        mark.card = percent(pole * card, PEAK * size(self.card))
        mark.spot = percent(pole * along * size(spot), PEAK * squared)
        mark.sharpness = pole * likeness(left, self._reader.bare.field(self._sensors, x, y))
        return mark

    def _search(self, beyond_card: list[int], starts: list[tuple[int, int]]) -> tuple[int, int]:
        def rated(x: int, y: int) -> tuple[int, int, int]:
            along, squared = self._overlap(beyond_card, self._reader.spot.field(self._sensors, x, y))
            return along * along // squared, x, y

        best = max(rated(x, y) for x, y in starts)
        for stride in _STRIDES:
            for dx, dy in ((stride, 0), (0, stride)):
                start = best
                for way in (1, -1):
                    x, y = start[1] + way * dx, start[2] + way * dy
                    if best is start and abs(x) <= _HALF_X and abs(y) <= _HALF_Y:
                        best = max(best, rated(x, y))
        return best[1], best[2]

    def _overlap(self, beyond_card: list[int], spot: list[int]) -> tuple[int, int]:
        """The spot's product with the change, and with itself, once the card's shape is taken out of both."""
        shared = dot(spot, self.card)
        return dot(spot, beyond_card), max(1, dot(spot, spot) - shared * shared // self._card_squared)

    def _strongest(self, values: list[int]) -> tuple[int, int]:
        x, y = self._sensors[values.index(max(values, key=abs)) // self._axes]
        return max(-_HALF_X, min(x, _HALF_X)), max(-_HALF_Y, min(y, _HALF_Y))

    def _from_centre(self, place: tuple[int, int]) -> tuple[int, int]:
        return place[0] - self._centre[0], place[1] - self._centre[1]


class Reader:
    """Knows the mat's geometry. The heights are those of the dipoles that stand for a spot and for a card."""

    def __init__(self, config: Config, spot_height: int, card_height: int) -> None:
        self.config = config
        self.spot, self.card, self.bare = (Dipole(config.sensor, mm) for mm in (spot_height, card_height, BARE_HEIGHT))
        sight = _SIGHT + int(_SIGHT_PER_DEPTH * config.sensor.depth)
        self.near = [
            [sensor for sensor, position in enumerate(config.positions) if distance(position, place) <= sight]
            for place in config.places
        ]
        self._views: dict[int, View] = {}
        self._blind: list[bool] = []

    def view(self, slot: int, blind: list[bool]) -> View:
        if blind != self._blind:
            self._views, self._blind = {}, blind[:]
        if slot not in self._views:
            self._views[slot] = View(self, slot, blind)
        return self._views[slot]

    def own(self, change: "Sequence[int]", slot: int) -> "Sequence[int]":
        each = self.config.slot_readings
        return change[slot * each : (slot + 1) * each]

    def only(self, change: list[int], slots: list[int]) -> list[int]:
        each = self.config.slot_readings
        return [value if index // each in slots else 0 for index, value in enumerate(change)]

    def sizes(self, change: "Sequence[int]") -> list[int]:
        return [size(self.own(change, slot)) for slot in range(len(self.near))]

    def flux(self, change: "Sequence[int]", slot: int) -> int:
        """The upright field under a slot, which is where a ball shows and magnetised steel hardly does."""
        own, axes = self.own(change, slot), len(self.config.sensor.axes)
        return sum(own[index] for index in range(axes - 1, len(own), axes))

    def neighbours(self, slot: int) -> list[int]:
        """The slots that share an edge with it."""
        (x, y), (width, length) = self.config.places[slot], SLOT_SIZE
        steps = [percent(abs(at[0] - x), width) + percent(abs(at[1] - y), length) for at in self.config.places]
        return [other for other, apart in enumerate(steps) if other != slot and apart < _ADJOINING]
