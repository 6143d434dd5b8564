"""Writes companion/simulator/steel.csv: the few dipoles that best mimic `sheet.py`, for each magnet and steel.

Run it as `python -m tools.mat.steel`. It prints how much of each field the fit leaves out.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path as FilePath

import numpy as np

from companion.simulator import physics
from companion.simulator.mat import ARM, RADIUS
from companion.simulator.physics import MOMENTS, RAISED, SHAPES, Array, Card, Field, Path, Steel
from tools.mat.sheet import Disc, Sheet

TABLE = FilePath(physics.__file__).with_name("steel.csv")
DISCS = {"small": (2.0, 1.5), "mid": (3.0, 2.0), "large": (4.0, 3.0)}
"""Radius and height."""
SUSCEPTIBILITIES = {150: 3000, 400: 2000, 900: 1200}
CARD = Card(np.zeros(2), np.array([27.75, 42.75]))
PLACES = ((3, -6), (21, 9), (6, 33), (18, -36))
CROSSING_HEIGHT = 5.0
DEPTHS = {20.0: 1.0, 15.0: 0.4, 1.5: 0.01}
"""With the weight of each in the fit."""
RIDGE = 1e-4

_GRID = list(product(range(-66, 67, 22), range(-72, 73, 16)))
_GRID += [(x - aside, y) for x, y in PLACES for aside in (0, 3, 6, 10)]  # the peak under a ball is narrow
SENSORS = np.array([(x, y, -depth) for depth in DEPTHS for x, y in _GRID], float)
WEIGHTS = np.repeat(list(DEPTHS.values()), len(_GRID))[:, None]


def solved(size: str, steel: Steel, at: Array) -> Iterator[tuple[str, float, Array]]:
    """Each stage, the magnet's height in it, and the field for a unit magnet."""
    radius, height = DISCS[size]

    def disc(turn: float = 0, reach: float = 1, raised: float = 0) -> Disc:
        sin, cos = reach * np.sin(turn), reach * np.cos(turn)
        centre = (at[0], at[1] + RADIUS * turn - ARM * sin, 1 + height / 2 + raised + ARM * (1 - cos))
        return Disc(radius, height, MOMENTS[size] * np.array([np.sqrt(1 - reach**2), sin, cos]), np.array(centre))

    def rolled_on(turns: Array, reach: float) -> Sheet:
        sheet = Sheet(CARD.half, *steel, SUSCEPTIBILITIES[steel.coercivity])
        for turn in turns:
            sheet.settle(disc(turn, reach))
        return sheet

    def settled(sheet: Sheet, magnet: Disc | None) -> Array:
        sheet.settle(magnet)
        return sheet.field(SENSORS, magnet) / MOMENTS[size]

    sheet = rolled_on(np.array([-1.2]), 1)
    held = [settled(sheet, disc(raised=raised)) for raised in RAISED]
    left = settled(sheet, None)
    yield from ((f"{raised:g}", raised, field - left) for raised, field in zip(RAISED, held, strict=True))
    yield "stood", 0, left
    yield "crossed", 0, settled(rolled_on(np.array([-1.1, 0, 1.1, 2.2]), 1 - CROSSING_HEIGHT / ARM), None)


def fitted(size: str, steel: Steel) -> Iterator[tuple[str, Array, float]]:
    """Each stage, its strengths, and what they leave out at the deepest sensors, as a share of a standing ball."""
    model, shapes, fields = Field(SENSORS, [CARD], steel), defaultdict(list), defaultdict(list)
    for at in np.array(PLACES, float):
        for stage, raised, field in solved(size, steel, at):
            shapes[stage].append(model.shapes(CARD, Path.upright(at, raised))[0] * WEIGHTS)
            fields[stage].append(field * WEIGHTS)
    standing = np.add(fields["0"], fields["stood"])[:, : len(_GRID)]
    for stage, wanted in fields.items():
        terms = np.moveaxis(shapes[stage], 1, -1)
        flat = terms.reshape(-1, len(SHAPES))
        normal = flat.T @ flat
        strengths = np.linalg.solve(normal + RIDGE * np.diag(normal.diagonal()), flat.T @ np.ravel(wanted))
        error = np.linalg.norm((terms @ strengths - wanted)[:, : len(_GRID)]) / np.linalg.norm(standing)
        strengths[0] -= stage not in ("stood", "crossed")  # the simulator starts from the panels' own field
        yield stage, strengths, float(error)


def main() -> None:
    rows, errors = [",".join(["magnet", "thickness_mm", "coercivity_a_m", "stage", *SHAPES])], defaultdict(list)
    for size, thickness, coercivity in product(MOMENTS, physics.THICKNESSES, physics.COERCIVITIES):
        for stage, strengths, error in fitted(size, Steel(thickness, coercivity)):
            rows.append(f"{size},{thickness},{coercivity},{stage}," + ",".join(f"{one:.4f}" for one in strengths))
            errors[stage].append(error)
    TABLE.write_text("\n".join(rows) + "\n", encoding="utf-8")
    for stage, shares in errors.items():
        print(f"{stage:>8}: median {np.median(shares):.0%}, worst {max(shares):.0%} of a standing ball's field")


if __name__ == "__main__":
    main()
