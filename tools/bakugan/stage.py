"""Draws a table with cards, balls and arms on it. Places are in millimetres from the middle of the field."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.picture import Array, project

SIZE = (400, 225)
CARD, RADIUS = np.array([85.0, 58.0]), 16.0
PAINTS = {
    "pyrus": (35, 35, 200),
    "aquos": (185, 90, 30),
    "subterra": (35, 80, 140),
    "haos": (225, 228, 230),
    "darkus": (38, 32, 34),
    "ventus": (90, 150, 35),
}
_TABLES = ((110, 150, 190), (60, 85, 125), (205, 210, 212), (95, 120, 70), (150, 120, 100), (70, 68, 66))
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_CLOTH, _FINE = (1400, 1000), 16  # millimetres; and parts of a pixel


@dataclass(eq=False)
class Card:
    place: Array
    turn: float
    face: Array
    is_face_up: bool = False


@dataclass(eq=False)
class Ball:
    attribute: str
    place: Array | None
    """None in a hand, or on the floor."""
    wings: float | None = None
    """The way that an open ball faces."""
    blur: Array = field(default_factory=lambda: np.zeros(2))


@dataclass(eq=False)
class Arm:
    shoulder: Array
    hand: Array
    skin: tuple[float, ...]


def blotches(rng: Generator, size: tuple[int, int], across: int) -> Array:
    coarse = rng.integers(0, 256, (max(2, across * size[1] // size[0]), across, 3), np.uint8)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


class Stage:
    def __init__(self, rng: Generator, width: float, is_printed: bool) -> None:
        """`width` is how much of the table is in view, and a printed table has a play mat on it."""
        self.cards: list[Card] = []
        self.balls: list[Ball] = []
        self.arms: list[Arm] = []
        self._camera = _camera(rng, width)
        self._flat = self._camera[:, [0, 1, 3]]
        cloth = self._flat @ [[1, 0, -_CLOTH[0] / 2], [0, 1, -_CLOTH[1] / 2], [0, 0, 1]]
        table = cv2.GaussianBlur(_table(rng, is_printed), (0, 0), 1.2)
        self._table = cv2.warpPerspective(table, cloth, SIZE, borderMode=cv2.BORDER_REFLECT)
        self._back = _back(rng)
        self._shadow = rng.normal(0, 5, 2)
        tint = np.array([1 - rng.uniform(0, 0.25), 0.95, 1]) * rng.uniform(0.6, 1)
        self._lamp = np.full_like(self._table, 255 * tint)
        self._noise = rng.normal(128, rng.uniform(0.6, 2), (7, *SIZE[::-1], 3)).astype(np.uint8)
        self._laid: tuple[object, Array] = None, self._table
        self._set = self._laid
        """The table with its cards, and with its balls too. Each is drawn again only when it has changed."""

    def picture(self, frame: int) -> Array:
        picture = self._with_balls().copy()
        for arm in self.arms:
            self._draw_arm(picture, arm)
        lit = cv2.multiply(picture, self._lamp, scale=1 / 255)
        return cv2.addWeighted(lit, 1 + 0.05 * np.sin(frame / 90), self._noise[frame % len(self._noise)], 1, -128)

    def _with_balls(self) -> Array:
        table = self._with_cards()
        balls = sorted(((ball.place, ball) for ball in self.balls if ball.place is not None), key=lambda one: one[0][1])
        state = self._laid[0], [(*place, *ball.blur, ball.wings) for place, ball in balls]
        if state != self._set[0]:
            self._set = state, table.copy()
            self._shade(self._set[1], [(place + self._shadow, RADIUS) for place, _ in balls], 3)
            for place, ball in balls:
                self._draw_ball(self._set[1], place, ball)
        return self._set[1]

    def _with_cards(self) -> Array:
        state = [(*card.place, card.turn, card.is_face_up) for card in self.cards]
        if state != self._laid[0]:
            picture = self._table.astype(np.float32)
            for card in self.cards:
                art = cv2.GaussianBlur(card.face if card.is_face_up else self._back, (0, 0), 1)
                cos, sin = np.cos(card.turn), np.sin(card.turn)
                corners = project(self._flat, card.place + (_CORNERS * CARD) @ [[cos, sin], [-sin, cos]])
                warp = cv2.getPerspectiveTransform(np.float32((_CORNERS + 0.5) * CARD), np.float32(corners))
                cover = cv2.blur(cv2.warpPerspective(np.ones(art.shape, np.float32), warp, SIZE), (2, 2))
                picture += cover * (cv2.warpPerspective(art, warp, SIZE, borderMode=cv2.BORDER_REPLICATE) - picture)
            self._laid = state, picture.astype(np.uint8)
        return self._laid[1]

    def _disc(self, picture: Array, place: Array, height: float, radius: float, paint: Array) -> None:
        x, y, depth = (self._camera @ (*place, -height, 1)).tolist()
        middle, size = (round(x / depth * _FINE), round(y / depth * _FINE)), round(radius * _FOCAL / depth * _FINE)
        cv2.circle(picture, middle, size, paint.tolist(), -1, cv2.LINE_AA if radius <= RADIUS else cv2.LINE_8, shift=4)

    def _shade(self, picture: Array, discs: list[tuple[Array, float]], softness: int) -> None:
        light = np.full(picture.shape[:2], 255, np.uint8)
        for place, radius in discs:
            self._disc(light, place, 0, radius, np.array([180]))
        x, y, width, height = cv2.boundingRect(255 - light)
        box = slice(max(0, y - softness), y + height + softness), slice(max(0, x - softness), x + width + softness)
        soft = cv2.cvtColor(cv2.blur(light[box], (softness, softness)), cv2.COLOR_GRAY2BGR)
        picture[box] = cv2.multiply(picture[box], soft, scale=1 / 255)

    def _draw_ball(self, picture: Array, place: Array, ball: Ball) -> None:
        paint = np.array(PAINTS[ball.attribute])
        if ball.blur.any():
            smear = picture.copy()
            for along in (-0.5, 0.5):
                self._disc(smear, place + along * ball.blur, RADIUS, RADIUS, paint * 0.85)
            cv2.addWeighted(picture, 0.55, smear, 0.45, 0, picture)
        self._disc(picture, place, RADIUS, RADIUS, paint * 0.75)
        self._disc(picture, place - self._shadow / 3, RADIUS, RADIUS * 0.75, paint)
        if ball.wings is not None:
            for turn, reach, height in ((0, 14, 38), (1.9, 19, 24), (-1.9, 19, 24)):
                way = np.array([np.cos(ball.wings + turn), np.sin(ball.wings + turn)])
                self._disc(picture, place + reach * way, height, 9, paint * 0.9)
        self._disc(picture, place - self._shadow / 1.5, RADIUS, 2.5, paint / 2 + 125)

    def _draw_arm(self, picture: Array, arm: Arm) -> None:
        way = (arm.shoulder - arm.hand) / np.linalg.norm(arm.shoulder - arm.hand)
        discs = [(arm.hand + way * along, 42.0 if along < 70 else 30.0) for along in range(0, 700, 22)]
        discs = [
            (place, radius)
            for place, radius in discs
            if abs(place[0]) < _CLOTH[0] / 2.2 and abs(place[1]) < _CLOTH[1] / 2.2
        ]
        self._shade(picture, [(place + 3 * self._shadow, radius) for place, radius in discs], 13)
        for index, (place, radius) in enumerate(discs):
            self._disc(picture, place, 35, radius, np.array(arm.skin) * (1 - 0.1 * (index % 3 == 0)))


_FOCAL = 430.0


def _camera(rng: Generator, width: float) -> Array:
    tilt, roll = np.radians(rng.uniform(0, 38)), np.radians(rng.uniform(-6, 6))
    turned = cv2.Rodrigues(np.array([0, 0, roll]))[0] @ cv2.Rodrigues(np.array([-tilt, 0, 0]))[0]
    lens = np.array([[_FOCAL, 0, SIZE[0] / 2], [0, _FOCAL, SIZE[1] / 2], [0, 0, 1]])
    return np.asarray(lens @ np.column_stack([turned, (0, 0, _FOCAL * width / SIZE[0])]))


def _table(rng: Generator, is_printed: bool) -> Array:
    grain = cv2.resize(rng.normal(1, 0.05, (160, 14)).astype(np.float32), _CLOTH, interpolation=cv2.INTER_CUBIC)
    table = cv2.merge([cv2.convertScaleAbs(grain, alpha=level) for level in _TABLES[rng.integers(len(_TABLES))]])
    if is_printed:
        mat = table[300:700, 380:1020]
        mat[:] = cv2.addWeighted(blotches(rng, mat.shape[1::-1], 9), 0.5, mat, 0.4, 0)
        for _ in range(14):
            middle, paint = rng.integers(0, mat.shape[1::-1]).tolist(), rng.integers(0, 256, 3).tolist()
            cv2.circle(mat, middle, int(rng.integers(15, 160)), paint, int(rng.integers(2, 6)))
    return table


def _back(rng: Generator) -> Array:
    width, height = CARD.astype(int)
    back = np.full((height, width, 3), rng.integers(15, 110, 3), np.uint8)
    ink = rng.integers(120, 256, 3).tolist()
    cv2.rectangle(back, (4, 4), (width - 5, height - 5), ink, int(rng.integers(1, 4)))
    cv2.ellipse(back, (width // 2, height // 2), rng.integers(10, 22, 2).tolist(), 0, 0, 360, ink, 3)
    cv2.circle(back, (width // 2, height // 2), int(rng.integers(3, 8)), rng.integers(0, 256, 3).tolist(), -1)
    return back
