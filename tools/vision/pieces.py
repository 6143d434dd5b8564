"""Invents pawns, counters, tokens and dice."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from tools.vision import paints
from tools.vision.paints import Rng
from tools.vision.tracer import COUNTER, DIE, PAWN, PIPS, TOKEN
from vision.colours import USUAL, Colour, hsv
from vision.picture import Array


@dataclass(frozen=True)
class Piece:
    kind: int
    shape: Array
    """Lengths in the order that the tracer reads them; the first is the half width."""
    height: float
    finish: tuple[float, float, float]
    """Strength and tightness of highlights, and the glow of translucent plastic."""
    colour: Colour = (0, 0, 0)
    marks: tuple[Colour, Colour] = ((0, 0, 0), (0, 0, 0))
    decal: Array = field(default_factory=lambda: np.zeros((2, 2), np.uint8))
    at: tuple[float, float, float] = (0, 0, 0)
    turn: float = 0
    tilt: float = 0
    """From upright, for a pawn that has fallen over."""
    clearness: float = 0
    """How much of the table shows through."""

    @property
    def frame(self) -> Array:
        """From the piece's own coordinates to the table's."""
        turn, tilt = (cv2.Rodrigues(np.array(axis, float))[0] for axis in ((0, 0, self.turn), (0, self.tilt, 0)))
        return np.vstack([np.column_stack([turn @ tilt, self.at]), (0, 0, 0, 1)])

    def placed(self, points: Array) -> Array:
        return np.asarray(points @ self.frame[:3, :3].T + self.at)

    @cached_property
    def hulls(self) -> list[Array]:
        """Convex parts that together make the piece, for its shadow and its box."""
        half = self.shape[0]
        if self.kind == DIE:
            return [self.placed(np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (0, 2)]) * half)]
        angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)

        def solid(*rings: tuple[float, float]) -> Array:
            return self.placed(np.array([(r * np.cos(a), r * np.sin(a), z) for r, z in rings for a in angles]))

        if self.kind != PAWN:
            return [solid((half, 0), (half, self.height))]
        head, top = self.shape[2], self.height - self.shape[2]
        ball = [(head * 0.7, top - head * 0.7), (head, top), (head * 0.7, top + head * 0.7)]
        return [solid((half, 0), (self.shape[3], top)), solid(*ball)]

    @property
    def value(self) -> int:
        return int(self.shape[9])

    @property
    def has_numerals(self) -> bool:
        return self.kind == DIE and len(self.decal) < self.decal.shape[1]

    def top_pips(self) -> Array:
        """A numeral counts as one in the middle."""
        count = 1 if self.has_numerals else self.value
        flat = PIPS[count, :count] * self.shape[3] * (1, self.shape[10] if count == 6 else 1)
        return self.placed(np.column_stack([flat, np.full(count, 2)]) * self.shape[0])


def _finish(rng: Rng) -> tuple[float, float, float]:
    return rng.uniform(0.3, 2.2) * (rng.random() < 0.88), float(np.exp(rng.uniform(2.8, 5.5))), rng.random() ** 4 * 0.3


def pawn(rng: Rng) -> Piece:
    """A skittle, cone or peg; now and then a flat counter."""
    foot = rng.uniform(0.25, 0.42)
    if rng.random() < 0.14:
        return counter(rng, foot + 0.08, rng.uniform(0.06, 0.25))
    height, head = foot * rng.uniform(2.7, 4.8), foot * rng.uniform(0.42, 0.8)
    neck, flare, plinth = head * rng.uniform(0.35, 0.75), rng.uniform(-1.4, 0.9), rng.uniform(0.02, 0.14)
    collar, belly = head * rng.uniform(0.7, 1.1) * (rng.random() < 0.2), min(1, rng.uniform(0.65, 1.4))
    return Piece(PAWN, np.array([foot, height, head, neck, flare, plinth, collar, belly]), height, _finish(rng))


def teardrop(rng: Rng) -> Piece:
    """A pawn with a round belly, a small head and no plinth."""
    foot = rng.uniform(0.2, 0.35)
    height, head = foot * rng.uniform(3.4, 5.2), foot * rng.uniform(0.45, 0.72)
    shape = np.array([foot, height, head, head * rng.uniform(0.4, 0.8), rng.uniform(-2.6, -0.8), 0, 0, 1])
    return Piece(PAWN, shape, height, _finish(rng))


def counter(rng: Rng, radius: float, height: float) -> Piece:
    decal = np.zeros((48, 48), np.uint8)
    if rng.random() < 0.6:
        paints.word(rng, decal, (24, 24), rng.uniform(20, 30), (255, 255, 255), 1)
    if rng.random() < 0.3:
        cv2.circle(decal, (24, 24), int(rng.integers(15, 23)), (255,), 2)
    return Piece(COUNTER, np.array([radius, height, height * rng.uniform(0, 0.4)]), height, _finish(rng), decal=decal)


def dish(rng: Rng) -> Piece:
    """The plastic disc of Indian and travel sets: hollow on top or domed, with no letter, and often translucent."""
    radius, height, decal = rng.uniform(0.36, 0.62), rng.uniform(0.08, 0.32), np.zeros((48, 48), np.uint8)
    if rng.random() < 0.3:
        cv2.circle(decal, (24, 24), int(rng.integers(6, 18)), (255,), 1)
    if rng.random() < 0.2:
        cv2.drawMarker(decal, (24, 24), (255,), cv2.MARKER_STAR, int(rng.integers(14, 30)), 2)
    shape = np.array([radius, height, height * rng.uniform(-0.2, 0.8)])
    return Piece(COUNTER, shape, height, _finish(rng), decal=decal, clearness=max(0, rng.uniform(-0.8, 0.5)))


def peg(rng: Rng) -> Piece:
    """A thin spike, or a stub with a ball on top."""
    foot = rng.uniform(0.25, 0.45)
    head, height = (foot * 0.3, foot * rng.uniform(4, 6)) if rng.random() < 0.5 else (foot * 0.9, foot * 2.4)
    shape = np.array([foot, height, head, head * rng.uniform(0.6, 0.9), rng.uniform(0, 1), 0.08, 0, 0.7])
    return Piece(PAWN, shape, height, _finish(rng))


def token(rng: Rng) -> Piece:
    """Whatever stands in for a lost pawn: a cube, bean, star, button, pyramid or little figure."""
    radius, decal = rng.uniform(0.27, 0.52), np.zeros((48, 48, 3), np.uint8)
    height = rng.uniform(0.08, 0.4) if rng.random() < 0.5 else rng.uniform(0.4, 1.1)
    paints.doodle(rng, decal, max(0, int(rng.integers(-6, 5))), 24, [(255, 255, 255), (0, 0, 0)])
    lobes, depth, slim = rng.integers(7), rng.uniform(0, 0.25), max(1, rng.uniform(0.3, 1.9))
    bevel, taper = 0.03 + min(height, radius) * rng.random() ** 2, max(0, rng.uniform(-1, 0.8))
    shape = np.array([radius, height, lobes, depth, slim, bevel, taper])
    return Piece(TOKEN, shape, height, _finish(rng), decal=decal[..., 0].copy())


def painted(rng: Rng, piece: Piece, colour: Colour) -> Piece:
    mark = paints.mix(colour, (255, 255, 255) if rng.random() < 0.6 else (0, 0, 0), rng.uniform(0.2, 0.8))
    return replace(piece, colour=colour, marks=(mark, mark))


def die(rng: Rng, side: float) -> Piece:
    """Sharp or round-cornered, light or dark, sometimes with a large or red one."""
    colour = (paints.pale, paints.wood, paints.any_colour, paints.named)[rng.choice(4, p=[0.45, 0.1, 0.15, 0.3])]
    body = paints.named(rng, rng.choice([*USUAL, "black", "yellow"])) if colour is paints.named else colour(rng)  # type: ignore[operator]
    light = np.dot(body, (0.11, 0.59, 0.3)) > rng.uniform(95, 150)
    pips = paints.mix((8, 8, 8) if light else (250, 250, 250), paints.any_colour(rng), rng.random() ** 4 * 0.35)
    if not light and rng.random() < 0.15:
        pips = hsv(45, 0.55, 0.9)
    spacing = rng.uniform(0.4, 0.58)
    radius = min(rng.uniform(0.13, 0.24), spacing * 0.47)
    one = rng.uniform(0.26, 0.45) if rng.random() < 0.25 else radius
    red_one = light and rng.random() < (0.6 if one > radius else 0.08)
    top = int(rng.integers(1, 7))
    narrow = rng.uniform(0.55, 1) if top == 6 and rng.random() < 0.7 else 1  # many sixes have their two rows close
    first = int(rng.choice([face for face in range(1, 7) if face not in (top, 7 - top)]))
    second = int(rng.choice([face for face in range(1, 7) if face not in (top, 7 - top, first, 7 - first)]))
    half, ball = side / 2, rng.uniform(1.36, 1.5) if rng.random() < 0.6 else 1.75
    lengths = [half, half * rng.uniform(0.04, 0.3), half * ball, spacing * narrow, radius, one, rng.uniform(0, 1.1)]
    shape = np.array([*lengths, first, second, top, rng.uniform(1, 1.15) / narrow, 0])
    marks = (pips, paints.named(rng, "red") if red_one else pips)
    return Piece(DIE, shape, side, _finish(rng), body, marks, turn=rng.uniform(0, 2 * np.pi))


def any_die(rng: Rng, side: float) -> Piece:
    """It may also be translucent, or have numerals."""
    made = die(rng, side)
    if rng.random() < 0.17:
        body, white = hsv(rng.uniform(0, 360), rng.uniform(0.75, 1), rng.uniform(0.3, 0.9)), paints.named(rng, "white")
        shape = np.append(made.shape[:-1], rng.uniform(0.5, 1.6))
        made = replace(made, shape=shape, colour=body, marks=(white, white))
    return replace(made, decal=_numerals(rng)) if rng.random() < 0.25 else made


def _numerals(rng: Rng, size: int = 64) -> Array:
    """The six faces side by side, in one typeface."""
    font, weight, faces = cv2.FontFace(str(rng.choice(["sans", "sans", "italic"]))), int(rng.integers(300, 900)), []
    tall, wide, thicker = size * rng.uniform(0.42, 0.72), rng.uniform(0.8, 1.25), rng.integers(1, 4)
    is_bare_one, is_six_marked = rng.random(2) < (0.35, 0.3)
    for value in range(1, 7):
        glyph = np.zeros((2 * size, 2 * size), np.uint8)
        cv2.putText(glyph, "I" if value == 1 and is_bare_one else str(value), (20, 100), (255,), font, 80, weight)
        x, y, width, height = cv2.boundingRect(glyph)
        across, down = min(size - 8, round(width * wide * tall / height)), round(tall)
        face, left, top = np.zeros((size, size), np.uint8), (size - across) // 2, (size - down) // 2
        face[top : top + down, left : left + across] = cv2.resize(glyph[y : y + height, x : x + width], (across, down))
        if value == 6 and is_six_marked:
            cv2.line(face, (left, top + down + 4), (left + across, top + down + 4), (255,), 3)
        faces.append(cv2.dilate(face, np.ones((thicker, thicker), np.uint8)))
    return np.hstack(faces)
