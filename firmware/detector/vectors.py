"""Whole-number arithmetic on scans, which are lists with a value for each reading."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

OCTAVE = 16  # of `level`
_MOST_PERCENT = 200
_FINE = 10  # bits after the point, in a share


def root(number: int) -> int:
    """The whole square root, which MicroPython lacks."""
    guess, rest = min(number, 1), number
    while rest:
        guess, rest = guess << 2, rest >> 4
    while guess * guess > number:
        guess = (guess + number // guess) >> 1
    return guess


def level(number: int) -> int:
    """A logarithm that rises by `OCTAVE` with each doubling, and runs straight down to 0 for small numbers."""
    octaves = 0
    while number >= 2 * OCTAVE:
        number >>= 1
        octaves += 1
    return OCTAVE * octaves + number


def eased(share: int) -> int:
    """A percentage, stretched round 0 where small differences tell most."""
    return root(100 * share) if share >= 0 else -root(-100 * share)


def percent(part: int, whole: int, most: int = _MOST_PERCENT) -> int:
    """Held within `most` either way, and 0 of nothing."""
    return max(-most, min(100 * part // whole, most)) if whole else 0


def plus(a: "Sequence[int]", b: "Sequence[int]") -> list[int]:
    return [x + y for x, y in zip(a, b)]


def minus(a: "Sequence[int]", b: "Sequence[int]") -> list[int]:
    return [x - y for x, y in zip(a, b)]


def dot(a: "Sequence[int]", b: "Sequence[int]") -> int:
    total = 0
    for index in range(len(a)):  # unlike `zip`, this makes no garbage
        total += a[index] * b[index]
    return total


def size(values: "Sequence[int]") -> int:
    return root(dot(values, values))


def likeness(a: "Sequence[int]", b: "Sequence[int]") -> int:
    """The cosine, as a percentage."""
    return percent(dot(a, b), size(a) * size(b))


def without(values: list[int], shape: list[int]) -> list[int]:
    """What is left once as much of `shape` as fits has been taken away."""
    along, whole = dot(values, shape), dot(shape, shape) or 1
    share = (along << _FINE) // whole
    return [value - (share * part >> _FINE) for value, part in zip(values, shape)]


def median(values: list[int]) -> int:
    return sorted(values)[len(values) // 2]


def distance(a: tuple[int, int], b: tuple[int, int]) -> int:
    return root((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)
