"""The whole board seen square on, and what the pawn models make of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import thresholds as th
from vision import twins
from vision.layout import Layout, Placement
from vision.models import BLOCK, CELL, Layer, PawnModel, scene_maps
from vision.motion import changed, relit
from vision.pawns import Pawns, spot
from vision.picture import Array, brightened, resized, share_round, zoom

_MARGIN = 1.8  # cell widths round the board, over which its pawns may lean
_LARGE = 28 * CELL  # a board this wide takes too long to read four times


@dataclass(frozen=True, eq=False)
class BoardView:
    placement: Placement
    frame_size: tuple[int, ...]
    picture: Array

    @classmethod
    def of(cls, picture: Array, placement: Placement) -> "BoardView":
        side = int(2 * (placement.layout.reach + _MARGIN) * CELL) // BLOCK * BLOCK
        return cls(placement, picture.shape[1::-1], brightened(placement.straightened(picture, CELL, side)))

    @classmethod
    def as_taught(cls, layout: Layout) -> "BoardView | None":
        if layout.look is None:
            return None
        middle = (len(layout.look) - 1) / 2
        return cls.of(layout.look, Placement(layout, zoom(len(layout.look) / 2 / layout.reach, middle, middle)))

    def pixels(self, places: Array) -> Array:
        return np.asarray(self.placement.in_plane(places) * CELL + (len(self.picture) - 1) / 2)

    def mask(self, mask: Array, to_frame: Array) -> Array:
        """Brings another picture's mask to this one, given the map from that picture to the frame."""
        shift = (1 - len(self.picture)) / 2 / CELL
        back = np.linalg.inv(to_frame) @ self.placement.homography @ zoom(1 / CELL, shift, shift)
        return cv2.warpPerspective(mask, back, self.picture.shape[:2], flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)

    def detections(self, hasty: bool = False) -> Pawns:
        """All that may be pawns or counters."""
        return self._spotted(self._maps(hasty))

    def detections_in_photo(self) -> Pawns:
        """With nothing else to go by, a second model is worth its time."""
        second = twins.maps_of(PawnModel.RESNET, self.picture, self.placement.layout)
        return self._spotted((self._maps(hasty=False) + second) / 2)

    def detections_in(self, compared: Array, thorough: bool = False) -> Pawns:
        """From this view beside the empty board."""
        return self._spotted(twins.maps_of(PawnModel.PLACED, compared, self.placement.layout, thorough))

    def _maps(self, hasty: bool) -> Array:
        is_thorough = not hasty and len(self.picture) <= _LARGE
        return twins.maps_of(PawnModel.PAWNS, self.picture, self.placement.layout, is_thorough)

    def _spotted(self, maps: Array) -> Pawns:
        side, placement = len(self.picture), self.placement
        seen = spot(
            maps,
            th.TRACE_SUMMIT,
            placement.layout,
            lambda pixels: placement.from_plane((pixels - (side - 1) / 2) / CELL),
        )
        return seen.only(self._in_frame(seen.places))

    def differs_from(self, earlier: Array, places: Array) -> Array:
        """For each place, whether more than the light has changed there."""
        now, then = resized(self.picture, 0.5), resized(earlier, 0.5)
        differing = changed(relit(now, then, CELL // 2), then, th.NOISE_SQUARE_ON)
        return np.asarray(self._share(differing, places, th.ROUND_A_FOOT) > th.FOOT_CHANGED)

    def is_lit_otherwise(self, earlier: "BoardView") -> bool:
        """As when a lamp has been switched on."""
        now, then = (np.log(view.picture[::16, ::16] + 1.0) for view in (self, earlier))
        return bool(abs(np.median(now - then, (0, 1))).max() > th.OTHER_LIGHT)

    def is_under(self, mask: Array, places: Array) -> Array:
        return np.asarray(self._share(mask, places, th.ROUND_A_FOOT) > th.FOOT_COVERED)

    def shows_all(self) -> bool:
        """Whether every cell and yard is in the frame, with no hand over it."""
        places, hands = self.placement.layout.paths.reshape(-1, 2), scene_maps(self.picture)[Layer.HAND] > 0.5
        side, share = th.UNDER_A_HAND
        return bool(self._in_frame(places).all() and self._share(hands, places, side).max() < share)

    def _in_frame(self, places: Array) -> Array:
        pixels = self.placement.pixels(places)
        return np.asarray(((pixels >= 0) & (pixels < self.frame_size)).all(1))

    def _share(self, mask: Array, places: Array, width: float) -> Array:
        """How much of the square round each place, `width` cells wide, a mask of any size covers."""
        cell = CELL * len(mask) / len(self.picture)
        return share_round(mask, self.placement.in_plane(places) * cell + len(mask) / 2, round(width * cell))
