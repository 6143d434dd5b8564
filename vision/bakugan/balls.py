"""Balls at rest: finding them in a change, and keeping those that stand on cards."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.bakugan import colours
from vision.bakugan import thresholds as th
from vision.bakugan.difference import SQUARE, Change, disc, middle_of, parts, share, without_shade
from vision.bakugan.field import Field
from vision.picture import Array, as_mask, grown

_THIN, _HOLES = 0.22, 0.3  # diameters: what is thinner is print that has shifted, and a smaller gap is part of the ball
_ONE_BALL = 1.15  # diameters


@dataclass(eq=False)
class Ball:
    t: float
    mask: Array
    pixel: Array
    size: float
    """In areas of a shut ball."""
    colours: Array
    cards: dict[int, float]

    @property
    def colour(self) -> int:
        return int(self.colours.argmax())

    @property
    def card(self) -> int | None:
        return next((number for number, chance in self.cards.items() if chance > 0.5), None)

    def has_left(self, change: Change) -> bool:
        return share(change.mask, self.mask) > th.BALL_GONE

    def touches(self, other: "Ball") -> bool:
        return bool((grown(self.mask, 2) & other.mask).any())


def find_balls(change: Change, where: Array, field: Field) -> list[Ball]:
    """What lies on the table and the cards, within a mask."""
    if not (perspective := field.perspective):
        return []
    fresh = where & change.differs(field.ground)
    middle = middle_of(fresh)
    diameter, least = perspective.ball(middle), th.SMALLEST_BALL * perspective.ball_area(middle)
    balls = []
    for part in parts(_thick(fresh, diameter), least):
        # A ball of the table's own colour looks like shade, and then all that has changed must do.
        solid = _thick(without_shade(part & fresh, change.picture, field.ground), diameter)
        for mask in parts(solid, 2 * least) or [part]:
            if (ball := ball_of(mask, change, field)).size < th.LARGEST_BALL:
                balls.append(ball)
    return _joined(balls, diameter, change, field)


def _joined(balls: list[Ball], diameter: float, change: Change, field: Field) -> list[Ball]:
    """Print of a ball's own colour may cut it in two, and no two balls are nearer than their diameter."""
    for one, other in combinations(balls, 2):
        if one.colour == other.colour and np.linalg.norm(one.pixel - other.pixel) < _ONE_BALL * diameter:
            rest = [ball for ball in balls if ball not in (one, other)]
            return _joined([ball_of(one.mask | other.mask, change, field), *rest], diameter, change, field)
    return balls


def _thick(mask: Array, diameter: float) -> Array:
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, SQUARE[:2, :2])
    return cv2.morphologyEx(
        cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc(_HOLES * diameter)), cv2.MORPH_OPEN, disc(_THIN * diameter)
    )


def ball_of(mask: Array, change: Change, field: Field) -> Ball:
    assert field.perspective
    # The body is thicker than the wings, and the magnet is under the body.
    moments = cv2.moments(cv2.distanceTransform(mask, cv2.DIST_L2, 3))
    pixel = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    size = cv2.countNonZero(mask) / field.perspective.ball_area(pixel)
    shares = colours.shares(change.picture, field.ground, mask)
    return Ball(change.t, mask, pixel, size, shares, field.chances(pixel, size > th.OPEN_BALL))


def split(ball: Ball, colour: int, change: Change, field: Field) -> list[Ball]:
    """Two that touch, told apart by the colour of one. If it is only one, that one."""
    assert field.perspective
    own = np.zeros_like(ball.mask)
    own[ball.mask > 0] = colours.memberships(change.picture[ball.mask > 0]).argmax(1) == colour
    diameter, least = (
        field.perspective.ball(ball.pixel),
        th.SMALLEST_UNTRACKED * field.perspective.ball_area(ball.pixel),
    )
    own = _thick(own, diameter)
    halves = [parts(half, least)[:1] for half in (own, _thick(as_mask(ball.mask > own), diameter))]
    return [ball_of(half[0], change, field) for half in halves] if all(halves) else [ball]


def halved(ball: Ball, way: Array, change: Change, field: Field) -> list[Ball]:
    """Two of one colour that touch, one behind the other along a way."""
    y, x = np.indices(ball.mask.shape)
    is_ahead = (x - ball.pixel[0]) * way[0] + (y - ball.pixel[1]) * way[1] > 0
    halves = ball.mask & as_mask(is_ahead), ball.mask & as_mask(~is_ahead)
    return [ball_of(half, change, field) for half in halves if half.any()]
