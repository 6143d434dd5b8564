"""Takes a camera's shake and the room's changing light out of its frames."""

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.picture import Array

_FEATURES, _FEWEST_FEATURES = 40, 6
_WINDOW = (13, 13)
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
_GRID_STEP = 12  # pixels between the spots at which the light is measured
_BLACK_LEVEL = 6.0  # keeps the ratio of two dark pixels from being all noise
_LIGHT_ERROR = 2.0  # grey levels
_EDGE_STEP, _EDGE_RARITY = 7, 30  # one pixel in so many is looked at, and one in so many of those counts as an edge
_HALF, _MOST = 0.5, 0.7
_LIGHT_SPREADS = (0.12, 0.05)  # of log brightness; a spot further than this from the fit is a thing, not light


def small(frame: Array) -> Array:
    """At the size at which all the looking is done."""
    factor = th.SIDE / max(frame.shape[:2])
    size = (max(16, round(frame.shape[1] * factor)), max(16, round(frame.shape[0] * factor)))
    if size == frame.shape[1::-1]:
        return frame
    return cv2.resize(cv2.resize(frame, (2 * size[0], 2 * size[1])), size, interpolation=cv2.INTER_AREA)


class Steady:
    """Gives each frame the pose and the light of a reference picture."""

    def __init__(self, reference: Array) -> None:
        height, width = reference.shape[:2]
        self._size, self._grid = (width, height), (max(2, width // _GRID_STEP), max(2, height // _GRID_STEP))
        x, y = (axis.ravel() for axis in np.meshgrid(*(np.linspace(-1, 1, count) for count in self._grid)))
        self._terms = np.stack([x**i * y**j for i in range(3) for j in range(3 - i)], 1)
        self._corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)], float)
        self.pose: Array = np.eye(2, 3)
        """From the reference's pixels to the frame's."""
        self.unseen: Array = np.zeros((height, width), np.uint8)
        """A mask of the reference's pixels that the frame does not reach."""
        self._usual = np.ones(3)
        self._gains = np.full_like(reference, 255), 1 / 255
        self.refer_to(reference)

    def refer_to(self, reference: Array) -> None:
        self._reference = reference
        self._grey = cv2.extractChannel(reference, 1)
        self._features: Array | None = None
        self._spots = self._sampled(reference)
        slopes = cv2.morphologyEx(self._grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).ravel()[::_EDGE_STEP]
        self._edges = np.argpartition(slopes, -len(slopes) // _EDGE_RARITY)[-len(slopes) // _EDGE_RARITY :] * _EDGE_STEP
        self._slope = float(slopes[self._edges // _EDGE_STEP].mean())

    def see(self, frame: Array, noise: float) -> Array:
        """Pose and light are measured afresh only when the last ones no longer fit."""
        posed = self._posed(frame)
        picture = self._lit(posed)
        if _typical(cv2.absdiff(self._sampled(picture), self._spots), _MOST) > _LIGHT_ERROR + noise:
            self._measure_light(posed)
            picture = self._lit(posed)
        at_edges = cv2.absdiff(picture.reshape(-1, 3)[self._edges, 1], self._grey.ravel()[self._edges])
        if _typical(at_edges, _HALF) > 1 + noise + self._slope * th.LEAST_SHAKE / 2 and self._follow(frame):
            picture = self._lit(self._posed(frame))
        return cv2.copyTo(self._reference, self.unseen, picture) if self._is_moved else picture

    @property
    def _is_moved(self) -> bool:
        return self._shift(self.pose, np.eye(2, 3)) > th.LEAST_SHAKE

    def _posed(self, frame: Array) -> Array:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return (
            cv2.warpAffine(frame, self.pose, self._size, None, flags, cv2.BORDER_REPLICATE) if self._is_moved else frame
        )

    def _lit(self, picture: Array) -> Array:
        return cv2.multiply(picture, self._gains[0], scale=self._gains[1])

    def _shift(self, pose: Array, other: Array) -> float:
        return float(np.abs(self._corners @ (pose - other).T).max())

    def _follow(self, frame: Array) -> bool:
        """Whether the pose has changed."""
        if self._features is None:
            self._features = cv2.goodFeaturesToTrack(self._grey, _FEATURES, 0.002, th.SIDE / 25, blockSize=5)
        if self._features is None or len(self._features) < _FEWEST_FEATURES:
            return False
        grey = cv2.convertScaleAbs(cv2.extractChannel(frame, 1), alpha=self._usual[1])
        found, is_found, _ = cv2.calcOpticalFlowPyrLK(
            self._grey,
            grey,
            self._features,
            cv2.transform(self._features, self.pose),
            winSize=_WINDOW,
            maxLevel=2,
            criteria=_STEPS,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        kept = is_found.ravel() > 0
        if kept.sum() < _FEWEST_FEATURES:
            return False
        pose, agree = cv2.estimateAffinePartial2D(
            self._features[kept], found[kept], ransacReprojThreshold=0.6, maxIters=60
        )
        is_trusted = pose is not None and agree.sum() >= max(_FEWEST_FEATURES, kept.sum() / 3)
        if not is_trusted or self._shift(pose, self.pose) < th.LEAST_SHAKE:
            return False
        self.pose = pose
        outline = cv2.transform(self._corners[None, [0, 1, 3, 2], :2], cv2.invertAffineTransform(pose))
        self.unseen = cv2.fillConvexPoly(np.ones_like(self.unseen), (outline - 0.5).round().astype(np.int32), (0,))
        return True

    def _sampled(self, picture: Array) -> Array:
        fine = cv2.resize(picture, (2 * self._grid[0], 2 * self._grid[1]))
        return cv2.resize(fine, self._grid, interpolation=cv2.INTER_AREA).reshape(-1, 3)

    def _measure_light(self, picture: Array) -> None:
        """Light changes smoothly across the table, so a quadratic is fitted, with hands and pieces as outliers."""
        spots, target = self._sampled(picture).astype(float), self._spots + _BLACK_LEVEL
        self._usual = np.median((self._spots + 1.0) / (spots + 1), 0)
        wanted = np.log(target / (spots * self._usual + _BLACK_LEVEL))
        fitted = np.zeros_like(wanted)
        for spread in _LIGHT_SPREADS:
            weighted = self._terms.T * np.exp(-np.square((wanted - fitted) / spread).mean(1))
            fitted = self._terms @ np.linalg.solve(weighted @ self._terms + np.eye(6), weighted @ wanted)
        gains = (np.exp(fitted) * self._usual).reshape(self._grid[1], self._grid[0], 3)
        top = float(gains.max())
        self._gains = cv2.resize((gains * (255 / top)).round().astype(np.uint8), self._size), top / 255


def _typical(values: Array, share: float) -> float:
    """The value that such a share of them stay below."""
    return float(np.sort(values, None, kind="stable")[int(values.size * share)])
