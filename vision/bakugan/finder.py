"""Finds a new card in a change, by its outline or by the back that this table's cards have."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.bakugan import thresholds as th
from vision.bakugan.backs import back_of, find_back
from vision.bakugan.cards import Card, filled, likeness, outline, print_of
from vision.bakugan.difference import SQUARE, Change, disc, middle_of, parts, share, without_shade
from vision.bakugan.hands import Hands
from vision.bakugan.perspective import Perspective
from vision.picture import Array, grown

_REMEMBERED = 12
_SCATTER = 13  # pixels


class Finder:
    def __init__(self, hands: Hands) -> None:
        self.perspective: Perspective | None = None
        self.played: dict[Card, tuple[Array, Array]] = {}
        """The outline and the print of the cards that balls have stood on, which are certainly gate cards."""
        self._hands = hands
        self._back: Array | None = None

    def confirm(self, card: Card) -> None:
        if card not in self.played and not card.is_face_up:
            self.played[card] = card.corners, print_of(card.picture, card.corners)
            self.played = dict(list(self.played.items())[-_REMEMBERED:])
            self._back = back_of(card.picture, card.corners) if self._back is None else self._back

    def take_scale_from(self, card: Card) -> None:
        outlines = [corners for corners, _ in self.played.values()]
        self.perspective = Perspective(card.picture.shape[1::-1], [*outlines, card.corners])

    def candidates(self, change: Change, fresh: Array) -> Iterator[Array]:
        """Solid patches of what is `fresh`, and then the scattered lines of a back of the table's own colour."""
        least = th.FIRST_CARD_SIZES[0] * fresh.size * th.CARD_SHOWS
        scattered: Array = fresh & grown(change.mask, _SCATTER) & (1 - self._hands.mask) & change.differs(change.before)
        for mask, gaps in ((cv2.bitwise_and(fresh, change.mask), SQUARE), (scattered, disc(_SCATTER))):
            closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, gaps)
            yield from parts(cv2.morphologyEx(closed, cv2.MORPH_OPEN, SQUARE), least)

    def find(self, part: Array, change: Change, ground: Array, occupied: Array) -> Array | None:
        """The corners of a card. `occupied` masks the other cards."""
        corners = self.outline(part, change, ground)
        if corners is not None and self._is_full_size(corners):
            return corners
        by_back = self._find_by_back(part, change, occupied)
        return corners if by_back is None else by_back

    def outline(self, part: Array, change: Change, ground: Array) -> Array | None:
        corners = outline(part)
        if corners is None:
            corners = outline(cv2.morphologyEx(without_shade(part, change.picture, ground), cv2.MORPH_OPEN, SQUARE))
        if corners is None:
            return None
        if self.perspective and self.played:
            size, (least, most) = self.perspective.cards_worth(corners), th.CARD_SIZES
        else:
            size, (least, most) = cv2.contourArea(corners.astype(np.float32)) / part.size, th.FIRST_CARD_SIZES
        return corners if least < size < most else None

    def _is_full_size(self, corners: Array) -> bool:
        least, most = th.PLAIN_CARD_SIZES
        return not (self.perspective and self.played) or least < self.perspective.cards_worth(corners) < most

    def _was_handled(self, place: Array, change: Change) -> bool:
        return self._hands.last_over(place)[0] >= change.since - th.REST

    def _find_by_back(self, part: Array, change: Change, occupied: Array) -> Array | None:
        if not (self.perspective and self._back is not None and self._was_handled(part, change)):
            return None
        middle = middle_of(part)
        if cv2.countNonZero(part) < th.CARD_SHOWS * self.perspective.card_area(middle):
            return None
        if (corners := find_back(self._back, change.picture, middle, self.perspective)) is None:
            return None
        card = filled(corners, part)
        return corners if share(occupied, card) < th.CARDS_OVERLAP and share(part, card) > th.CARD_SHOWS else None

    def is_back(self, picture: Array, corners: Array, taken: Card | None) -> bool:
        """Whether it is like the cards that have been played, and more so than like the face that was last taken."""
        if not self.played:
            return True
        seen = print_of(picture, corners)
        as_face = likeness(seen, print_of(taken.picture, taken.corners)) if taken and taken.is_face_up else 0
        as_back = np.percentile([likeness(seen, back) for _, back in self.played.values()], 75)
        return self._is_full_size(corners) and bool(as_back > max(th.SAME_BACK, as_face))
