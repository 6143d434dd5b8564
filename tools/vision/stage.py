"""A camera, lamps and a hand: turns a table and its pieces into a picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from tools.vision import paints, tracer
from tools.vision.paints import Rng
from tools.vision.pieces import Piece
from vision.colours import hsv
from vision.picture import Array


@dataclass(frozen=True)
class Camera:
    projection: Array
    eye: Array
    size: tuple[int, int]
    scale: float
    """Pixels to a cell at the point looked at."""

    @classmethod
    def facing(
        cls, at: Array, size: tuple[int, int], scale: float, far: float, tilt: float, turn: float, roll: float = 0
    ) -> "Camera":
        """Angles in radians: `tilt` from overhead, `turn` round the table and `roll` about the lens."""
        right, near, up = (
            np.array([np.cos(turn), np.sin(turn), 0]),
            np.array([-np.sin(turn), np.cos(turn), 0]),
            (0, 0, 1),
        )
        back = np.sin(tilt) * near + np.multiply(np.cos(tilt), up)
        down = np.cos(tilt) * near - np.multiply(np.sin(tilt), up)
        eye = np.append(at, 0) + far * back
        cos, sin = scale * far * np.cos(roll), scale * far * np.sin(roll)
        lens = np.array([[cos, -sin, size[0] / 2], [sin, cos, size[1] / 2], [0, 0, 1]])
        axes = np.array([right, down, -back])
        return cls(lens @ np.column_stack([axes, -axes @ eye]), eye, size, scale)

    @property
    def from_table(self) -> Array:
        return self.projection[:, [0, 1, 3]]

    def flattened(self, at: Array) -> "Camera":
        """The same view, warped until the table looks square on."""
        x, y = np.divide(self.size, 2) - self.scale * at
        square = np.array([[self.scale, 0, x], [0, self.scale, y], [0, 0, 1]])
        return replace(self, projection=square @ np.linalg.inv(self.from_table) @ self.projection)

    def pixels(self, points: Array) -> Array:
        """Of points on the table (x, y) or above it (x, y, z)."""
        matrix = self.projection if points.shape[1] == 3 else self.from_table
        seen = np.column_stack([points, np.ones(len(points))]) @ matrix.T
        return np.asarray(seen[:, :2] / seen[:, 2:])

    def lay(self, picture: Array, sheet: Array, unit: float) -> None:
        """Lays a square sheet, drawn at `unit` pixels to a cell, on the middle of the table."""
        corner = (1 - len(sheet)) / 2 / unit
        warp = self.from_table @ np.array([[1 / unit, 0, corner], [0, 1 / unit, corner], [0, 0, 1]])
        if unit > 1.3 * self.scale:
            sheet = cv2.GaussianBlur(sheet, (0, 0), 0.35 * unit / self.scale)
        cv2.warpPerspective(sheet, warp, self.size, picture, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)


def _soft(mask: Array, spread: float) -> Array:
    width = 2 * int(spread) + 1
    return np.asarray(cv2.blur(cv2.blur(mask, (width, width)), (width, width)), np.float32)[..., None] / 255


def _shadows(camera: Camera, hulls: list[Array], towards: Array) -> Array:
    mask = np.zeros(camera.size[::-1], np.uint8)
    for hull in hulls:
        cast = camera.pixels(hull[:, :2] - hull[:, 2:] * towards[:2] / towards[2])
        cv2.fillConvexPoly(mask, cv2.convexHull((cast * 8).astype(np.int32)), (255,), cv2.LINE_AA, 3)
    return mask


def photograph(rng: Rng, camera: Camera, table: Array, pieces: list[Piece], shade: float = 1) -> Array:
    """Lights the table, as the camera sees it, and stands the pieces on it. `shade` weakens their shadows."""
    albedo = np.square(table.astype(np.float32) / 255)
    ambient, lamps = rng.uniform(0.2, 0.85), []
    for share in rng.dirichlet(np.ones(rng.integers(1, 4))):
        low, turn = rng.uniform(0.05, 1.1), rng.uniform(0, 2 * np.pi)
        towards = np.array([np.sin(low) * np.cos(turn), np.sin(low) * np.sin(turn), np.cos(low)])
        lamps.append(np.append(towards, share * (1 - ambient) / towards[2] * rng.uniform(0.92, 1.08, 3)))
    hulls = [hull for piece in pieces for hull in piece.hulls]
    contact = _soft(_shadows(camera, hulls, np.array([0, 0, 1])), camera.scale * rng.uniform(0.05, 0.2))
    light = ambient * (1 - rng.uniform(0.3, 0.9) * shade * contact)
    for lamp in lamps:
        shadow = _soft(_shadows(camera, hulls, lamp), camera.scale * rng.uniform(0.02, 0.3))
        light = light + (1 - shade * shadow) * (lamp[2] * lamp[3:]).astype(np.float32)
    picture = albedo * light
    if rng.random() < 0.3:  # a sheen on the print, which the pieces do not share
        picture += rng.uniform(0.02, 0.2) * paints.clouds(rng, camera.size, 3, 3).clip(0, 2)
    if rng.random() < 0.25:
        _reflect(picture, camera, pieces, rng.uniform(0.15, 0.55))
    for piece in sorted(pieces, key=lambda piece: -np.linalg.norm(camera.eye - piece.at)):
        _stand(picture, camera, piece, albedo, ambient, np.array(lamps))
    return np.asarray(np.sqrt((picture * rng.uniform(0.65, 1.05)).clip(0, 1)) * 255, np.uint8)


def _reflect(picture: Array, camera: Camera, pieces: list[Piece], gloss: float) -> None:
    """The dim mirror image under each piece on a varnished board."""
    mask, mirror = np.zeros(camera.size[::-1], np.uint8), np.zeros_like(picture)
    for piece in pieces:
        outline = cv2.convexHull(camera.pixels(piece.hulls[0] * (1, 1, -0.7)).astype(np.int32))
        cv2.fillConvexPoly(mask, outline, (255,))
        cv2.fillConvexPoly(mirror, outline, (np.square(np.divide(piece.colour, 255)) * 0.4).tolist())
    picture += gloss * _soft(mask, camera.scale * 0.1) * (cv2.blur(mirror, (5, 5)) - picture)


def _stand(picture: Array, camera: Camera, piece: Piece, albedo: Array, ambient: float, lamps: Array) -> None:
    outline = camera.pixels(np.vstack(piece.hulls))
    left, top = np.clip(outline.min(0) - 3, 0, camera.size).astype(int)
    right, bottom = np.clip(outline.max(0) + 4, 0, camera.size).astype(int)
    if left >= right or top >= bottom:
        return
    inward = np.linalg.inv(piece.frame)
    colours = np.square(np.array([piece.colour, *piece.marks]) / 255)
    paint = np.vstack([colours, albedo[top:bottom, left:right].mean((0, 1)), np.full(3, ambient), piece.finish])
    behind = picture[top:bottom, left:right].copy()
    tracer.draw(
        picture,
        (left, top, right, bottom),
        inward[:, [0, 1, 3]] @ np.linalg.inv(camera.from_table),
        tuple((inward @ np.append(camera.eye, 1))[:3]),
        piece.kind,
        piece.shape,
        (piece.height, float(np.hypot(piece.height / 2, piece.shape[0] * 1.42)) + 0.02),
        paint,
        piece.decal,
        np.column_stack([lamps[:, :3] @ inward[:3, :3].T, lamps[:, 3:]]),
    )
    if piece.clearness:
        drawn, tint = picture[top:bottom, left:right], colours[0] / (colours[0].max() + 0.1)
        drawn += piece.clearness * (behind * tint - drawn) * (drawn != behind).any(2, keepdims=True)


def reach_in(rng: Rng, picture: Array, scale: float, pose: tuple[Array, float] | None = None) -> Array:
    """Draws an arm and hand with their shadow, and returns what they cover. A `pose` is the palm's pixel and angle."""
    height, width = picture.shape[:2]
    unit, turn = scale * rng.uniform(0.7, 1.5), rng.uniform(0, 2 * np.pi)
    turn = pose[1] if pose else turn
    ahead, aside = np.array([np.cos(turn), np.sin(turn)]), np.array([-np.sin(turn), np.cos(turn)])
    palm = pose[0] if pose else rng.uniform(0, (width, height)) - ahead * unit * rng.uniform(0, 4)
    relief, sleeve = np.zeros((height, width), np.float32), np.zeros((height, width), np.uint8)

    def limb(start: Array, end: Array, thick: float) -> Array:
        mask = np.zeros((height, width), np.uint8)
        cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), (255,), int(thick * unit))
        inside = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3), thick * unit / 2)
        np.maximum(relief, np.sqrt(inside * (thick * unit - inside)), out=relief)
        return mask

    limb(palm - ahead * unit * 40, palm - ahead * unit, 2.4)
    limb(palm - ahead * unit * 0.8, palm + ahead * unit * 0.3, 3.3)
    spread, curl = rng.uniform(0, 0.25), rng.uniform(0.4, 1)
    for finger in (-1.5, -0.5, 0.5, 1.5, rng.choice([-2.3, 2.3])):
        root = palm + unit * (aside * finger * 0.72 + ahead * (1 if abs(finger) < 2 else -1))
        tip = ahead + aside * (finger * spread + rng.normal(0, 0.07))
        limb(root, root + tip * unit * curl * rng.uniform(2.4, 3.8), rng.uniform(0.65, 0.85))
    cover = (relief > 0).astype(np.uint8) * 255
    skin = np.full(picture.shape, hsv(rng.uniform(4, 28), rng.uniform(0.2, 0.62), rng.uniform(0.3, 0.98)))
    if rng.random() < 0.5:
        sleeve = limb(palm - ahead * unit * 40, palm - ahead * unit * rng.uniform(4, 8), 3)
        skin[sleeve > 0] = paints.any_colour(rng)
    cover |= sleeve
    slope = np.gradient(cv2.blur(relief, (5, 5)))
    shading = (1 + rng.normal(0, 0.25) * slope[0] + rng.normal(0, 0.25) * slope[1]) / np.hypot(1, np.hypot(*slope) / 2)
    skin *= shading.clip(0.3, 1.15)[..., None] * (1 + 0.04 * paints.clouds(rng, (width, height), 20, 20))
    shift = np.column_stack([np.eye(2), rng.normal(0, unit, 2)])
    shadow = _soft(cv2.warpAffine(cover, shift, (width, height)), unit * rng.uniform(0.1, 0.9))
    alpha = _soft(cover, rng.uniform(1, 1 + unit * 0.2))
    picture[:] = (picture * (1 - rng.uniform(0.1, 0.55) * shadow) * (1 - alpha) + skin * alpha).clip(0, 255)
    return np.asarray(cover > 0)
