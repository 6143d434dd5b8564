"""Sphere-traces pawns, counters, tokens and dice over a picture of the table. Lengths are in cell widths; z is up."""

import math

import numpy as np
from numba import njit

from vision.picture import Array

PAWN, COUNTER, DIE, TOKEN = 0, 1, 2, 3
Vector = tuple[float, float, float]

# Where each face's pips lie, in units of the pip spacing; row 0 is unused.
PIPS = np.zeros((7, 6, 2))
PIPS[2, :2] = PIPS[3, :2] = (-1, -1), (1, 1)
PIPS[4:, :4] = (-1, -1), (1, 1), (-1, 1), (1, -1)
PIPS[6, 4:] = (-1, 0), (1, 0)

_SAMPLES = np.array([(-1, -3), (1, 3), (3, -1), (-3, 1)]) / 8

_fast = njit(fastmath=True, error_model="numpy", cache=True)


@_fast
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@_fast
def _along(a: Vector, b: Vector, far: float) -> Vector:
    return a[0] + far * b[0], a[1] + far * b[1], a[2] + far * b[2]


@_fast
def _unit(a: Vector) -> Vector:
    return _along((0.0, 0.0, 0.0), a, 1 / math.sqrt(_dot(a, a) + 1e-18))


@_fast
def _blend(a: float, b: float, over: float) -> float:
    """The smaller distance, with the crease between the two rounded."""
    near = max(over - abs(a - b), 0.0) / over
    return min(a, b) - near * near * over / 4


@_fast
def _distance(kind: int, shape: Array, p: Vector) -> float:
    x, y, z = p
    if kind == DIE:
        half, bevel, ball = shape[0], shape[1], shape[2]
        a, b, c = abs(x) - half + bevel, abs(y) - half + bevel, abs(z - half) - half + bevel
        box = math.sqrt(max(a, 0.0) ** 2 + max(b, 0.0) ** 2 + max(c, 0.0) ** 2) + min(max(a, b, c), 0.0) - bevel
        return -_blend(-box, ball - math.sqrt(x * x + y * y + (z - half) ** 2), half / 20)
    r, foot, height = math.sqrt(x * x + y * y), shape[0], shape[1]
    if kind == COUNTER:
        dish = shape[2] * min(max((0.82 * foot - r) * 25, 0.0), 1.0)
        return -_blend(foot - r, -max(z - height + dish, -z), 0.05) * 0.8
    if kind == TOKEN:
        lobes, depth, slim, bevel, taper = shape[2], shape[3], shape[4], shape[5], shape[6]
        rim = foot * (1 - depth * (1 - math.cos(lobes * math.atan2(y, x)))) * (1 - taper * z / height)
        return -_blend(rim - math.sqrt(x * x + (y * slim) ** 2), -max(z - height, -z), bevel) * 0.5
    head, neck, flare, plinth, collar = shape[2], shape[3], shape[4], shape[5], shape[6]
    top = height - head
    left = 1 - min(max(z / top, 0.0), 1.0)
    waist = neck + (foot * shape[7] - neck) * (left + flare * left * (left - 1))
    body = _blend(max((r - waist) * 0.8, z - top), -_blend(foot - r, plinth - z, 0.06), 0.05)
    body = _blend(body, math.sqrt(r * r + (z - top) ** 2) - head, 0.04)
    if collar > 0:
        body = min(body, math.sqrt(max(r - collar, 0.0) ** 2 + (z - top + head * 1.1) ** 2) - 0.035)
    return max(body, -z)


@_fast
def _pip(shape: Array, numerals: Array, p: Vector) -> tuple[int, Vector]:
    """The value of the face if the point lies in one of its marks, and the slope of the dimple there."""
    half = shape[0]
    q = (p[0] / half, p[1] / half, p[2] / half - 1)
    axis = 0 if abs(q[0]) > max(abs(q[1]), abs(q[2])) else 1 if abs(q[1]) > abs(q[2]) else 2
    value = int(shape[7 + axis]) if q[axis] > 0 else 7 - int(shape[7 + axis])
    size = len(numerals)
    if size < numerals.shape[1]:
        u, v = (min(max(q[(axis + 1) % 3], -0.99), 0.99) + 1) / 2, (min(max(q[(axis + 2) % 3], -0.99), 0.99) + 1) / 2
        return value if numerals[int(v * size), int((value - 1 + u) * size)] > 127 else 0, (0.0, 0.0, 0.0)
    radius = shape[5] if value == 1 else shape[4]
    for index in range(value):
        u = (q[(axis + 1) % 3] - PIPS[value, index, 0] * shape[3]) / radius
        v = (q[(axis + 2) % 3] - PIPS[value, index, 1] * shape[3] * (shape[10] if value == 6 else 1)) / radius
        if u * u + v * v < 1:
            return value, (0.0, -u, -v) if axis == 0 else (-v, 0.0, -u) if axis == 1 else (-u, -v, 0.0)
    return 0, (0.0, 0.0, 0.0)


@_fast
def _inside(shape: Array, numerals: Array, p: Vector, ray: Vector) -> tuple[float, float]:
    """Through a translucent die: how bright its far wall is, and how much of a mark shows there."""
    for _ in range(12):
        p = _along(p, ray, max(-_distance(DIE, shape, p), 0.04))
        if _distance(DIE, shape, p) > 0:
            break
    half = shape[0]
    wall = 0.7 - 1.1 * min(p[2] / half, 1.0) + 0.7 * math.sin(4 * p[0] / half + shape[7]) * math.sin(3 * p[1] / half)
    return math.exp(shape[11] * (wall - 0.4)), 0.1 * shape[11] * (_pip(shape, numerals, p)[0] > 0)


@_fast
def _hit(kind: int, shape: Array, eye: Vector, ray: Vector, height: float, reach: float) -> float:
    """How far along the ray the piece is, or 0."""
    middle = _dot(_along((0.0, 0.0, height / 2), eye, -1.0), ray)
    far = middle - reach
    for _ in range(48):
        gap = _distance(kind, shape, _along(eye, ray, far))
        if gap < 0.004:
            return far
        far += gap
        if far > middle + reach:
            break
    return 0.0


@_fast
def _shade(
    kind: int, shape: Array, paint: Array, decal: Array, lights: Array, p: Vector, ray: Vector, out: Array
) -> None:
    """Adds the light that leaves a point. `paint` rows: body, marks, a one's pip, ground, ambient, finish."""
    here, step = _distance(kind, shape, p), 0.003
    normal = _unit(
        (
            _distance(kind, shape, (p[0] + step, p[1], p[2])) - here,
            _distance(kind, shape, (p[0], p[1] + step, p[2])) - here,
            _distance(kind, shape, (p[0], p[1], p[2] + step)) - here,
        )
    )
    open_sky = 0.35 + 0.65 * min(max(_distance(kind, shape, _along(p, normal, 0.16)) / 0.13, 0.0), 1.0)
    open_sky *= min(0.6 + p[2] * 2, 1.0)
    row, depth, ghost = 0, 1.0, 0.0
    if kind == DIE:
        value, slope = _pip(shape, decal, p)
        if value:
            row, normal = 2 if value == 1 else 1, _unit(_along(normal, slope, shape[6]))
        elif shape[11] > 0:
            depth, ghost = _inside(shape, decal, p, _unit(_along(ray, normal, -0.6)))
    elif kind != PAWN:
        size = len(decal) - 1
        u, v = (min(max(p[0] / shape[0], -1.0), 1.0) + 1) / 2, (min(max(p[1] / shape[0], -1.0), 1.0) + 1) / 2
        row = int(decal[int(v * size), int(u * size)] > 127)
    gloss, tight, glow = paint[5, 0], paint[5, 1], paint[5, 2]
    sky, rim = (1 + normal[2]) / 2, gloss * 0.12 * (1 + _dot(normal, ray)) ** 3
    for c in range(3):
        out[c] += paint[4, c] * (paint[row, c] * depth * (open_sky * (sky + (1 - sky) * paint[3, c]) + glow) + rim)
        out[c] += ghost * math.sqrt(paint[0, c]) * paint[1, c]
    for light in lights:
        towards = (light[0], light[1], light[2])
        facing = _dot(normal, towards)
        if facing <= 0:
            continue
        lit = 1.0
        if kind == PAWN:
            for far in (0.12, 0.25, 0.4, 0.6, 0.85):
                clear = _distance(kind, shape, _along(_along(p, normal, 0.02), towards, far))
                lit = min(lit, max(0.4 + 4 * clear / far, 0.0))
        shine = gloss * max(_dot(normal, _unit(_along(towards, ray, -1.0))), 0.0) ** tight
        for c in range(3):
            out[c] += light[3 + c] * lit * (paint[row, c] * depth * facing + shine)


@_fast
def draw(
    picture: Array,
    box: tuple[int, int, int, int],
    to_table: Array,
    eye: Vector,
    kind: int,
    shape: Array,
    bounds: tuple[float, float],
    paint: Array,
    decal: Array,
    lights: Array,
) -> None:
    """Draws one piece into linear light. `to_table` maps a pixel to a point on its ray in the piece's own frame."""
    light, samples = np.zeros(3), 4 if kind == DIE else 2
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            light[:] = 0
            hits = 0
            for sample in _SAMPLES[:samples]:
                m, u, v = to_table, x + sample[0], y + sample[1]
                w = m[3, 0] * u + m[3, 1] * v + m[3, 2]
                ray = _unit(
                    (
                        (m[0, 0] * u + m[0, 1] * v + m[0, 2]) / w - eye[0],
                        (m[1, 0] * u + m[1, 1] * v + m[1, 2]) / w - eye[1],
                        (m[2, 0] * u + m[2, 1] * v + m[2, 2]) / w - eye[2],
                    )
                )
                far = _hit(kind, shape, eye, ray, bounds[0], bounds[1])
                if far > 0:
                    _shade(kind, shape, paint, decal, lights, _along(eye, ray, far), ray, light)
                    hits += 1
            for c in range(3):
                picture[y, x, c] = picture[y, x, c] * (1 - hits / samples) + light[c] / samples
