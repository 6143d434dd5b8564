"""What cheap cameras and poor light do to a picture."""

import cv2
import numpy as np

from tools.vision import paints
from tools.vision.paints import Rng
from vision.picture import Array

_NOISE = np.random.default_rng(0).standard_normal((1536, 1536, 3), dtype=np.float32)


def noisy(rng: Rng, picture: Array, spread: float) -> Array:
    height, width = picture.shape[:2]
    y, x = rng.integers(0, len(_NOISE) - height + 1), rng.integers(0, len(_NOISE) - width + 1)
    return cv2.addWeighted(picture, 1, _NOISE[y : y + height, x : x + width], spread, 0, dtype=cv2.CV_8U)


def spoil(rng: Rng, picture: Array, coarsest: float, blur: float) -> Array:
    """Uneven tinted light, haze, blur, few pixels, noise, sharpening and JPEG, each by chance."""
    size = (picture.shape[1], picture.shape[0])
    if rng.random() < 0.5:
        field = paints.clouds(rng, (16, 16), 3, 3)
        if rng.random() < 0.3:
            field = np.tanh(field * 6)  # a hard shadow's edge
        gain = cv2.resize(np.exp(field * rng.uniform(0.05, 0.25)).repeat(3, 2), size)
        picture = cv2.multiply(picture, gain, dtype=cv2.CV_8U)
    warmth = rng.normal(0.03, 0.08)
    tint = np.exp(np.array([-warmth, 0, warmth]) + rng.normal(0, 0.025, 3))
    exposure = rng.uniform(0.3, 0.8) if rng.random() < 0.15 else rng.uniform(0.8, 1.3)
    haze = rng.random() ** 4 * 0.45
    curve = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0, 0.2)) * tint * exposure * (1 - haze) + haze * 0.7
    picture = cv2.LUT(picture, (curve.clip(0, 1) * 255).astype(np.uint8)[None])
    if rng.random() < 0.6:
        shrink = rng.uniform(coarsest, 1)
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink * rng.uniform(0.75, 1), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.4:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + blur * rng.random() ** 2)
    if rng.random() < 0.7:
        picture = noisy(rng, picture, 12 * rng.random() ** 2)
    if rng.random() < 0.25:
        sharp = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + sharp, cv2.GaussianBlur(picture, (0, 0), 1.2), -sharp, 0)
    if rng.random() < 0.6:
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))])[1]
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return cv2.resize(picture, size)


def vivid(rng: Rng, picture: Array) -> Array:
    """By chance, the deep colours that a phone gives."""
    if rng.random() < 0.7:
        return picture
    grey, more = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR), rng.uniform(0.1, 0.5)
    return cv2.addWeighted(picture, 1.1 + more, grey, -more, -rng.uniform(0, 30))


def recolour(rng: Rng, picture: Array) -> Array:
    """For lessons in which colour is no part of the answer."""
    chance = rng.random()
    if chance < 0.12:
        return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return np.ascontiguousarray(picture[..., rng.permutation(3)]) if chance < 0.4 else picture
