"""The balls that already stand on the mat when it starts."""

from firmware.detector.ledger import Ball, Ledger
from firmware.detector.marks import Mark, Reader
from firmware.detector.vectors import distance, median, root

_OFFSETS = 25  # how far the sensors' offsets spread, in multiples of their noise
_DRIFT = 2  # the same, once the empty mat's field has been taken off
_STANDS_OUT = 3  # spreads, beyond the size that a slot's offsets have on average
_OVERSHADOWED = 3  # a slot beside a ball this many times as strong may feel only that ball
_WORST_FIT = 40  # percent


def look_round(reader: Reader, ledger: Ledger, field: list[int], blind: list[bool], noise: int, zeroed: bool) -> None:
    """Enter a doubt for each slot that stands out, and a ball if it looks like one. One cannot be told from two."""
    config = reader.config
    field = _less_common(field, len(config.sensor.axes), blind) if len(config.places) > 2 or not zeroed else field
    spread = (_DRIFT if zeroed else _OFFSETS) * noise
    if len(config.places) > 2:  # most readings are then far from any ball
        spread = max(spread, median([abs(value) for value in field]))
    sizes, limit = reader.sizes(field), spread * (root(config.slot_readings) + _STANDS_OUT)
    marks: list[Mark] = []
    for slot, size in enumerate(sizes):
        if size <= limit:
            continue
        ledger.doubt_counts([slot])
        shadows = [other for other in reader.neighbours(slot) if sizes[other] > size]
        if all(sizes[other] < _OVERSHADOWED * size for other in shadows):
            rivals = [other for other in reader.neighbours(slot) if _OVERSHADOWED * sizes[other] > size]
            alone = reader.only(field, [other for other in range(len(sizes)) if other not in rivals])
            mark = reader.view(slot, blind).read(alone)
            if mark.misfit <= _WORST_FIT:
                marks.append(mark)
    for mark in marks:
        ball = Ball(mark.slot, mark.slot)
        if zeroed:  # as good as having seen it land
            around = [slot for slot, place in enumerate(config.places) if _nearest(marks, place) is mark]
            ball.move(reader.only(field, around + [mark.slot]), mark)
        ledger.add(ball)


def _less_common(field: list[int], axes: int, blind: list[bool]) -> list[int]:
    """The Earth and the room's warmth move all sensors alike."""
    common = [median([field[index] for index in range(axis, len(field), axes)]) for axis in range(axes)]
    return [0 if blind[index] else value - common[index % axes] for index, value in enumerate(field)]


def _nearest(marks: list[Mark], place: tuple[int, int]) -> Mark:
    return min(marks, key=lambda mark: distance(mark.place, place))
