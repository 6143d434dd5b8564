"""The gate cards whose faces the camera has been shown."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from companion.files import Unusable
from companion.files.faces import FaceFiles, Piece
from companion.files.pictures import Pixels, jpeg, read_photo
from companion.observations.bakugan import Gate
from vision.bakugan import thresholds as th
from vision.bakugan.faces import features, likeness
from vision.picture import Array

_QUALITY = 92


class Album:
    def __init__(self, files: FaceFiles, collection: Callable[[], Sequence[Piece]]) -> None:
        self._files, self._collection = files, collection

    def recognise(self, face: Pixels) -> Gate | None:
        """Two copies of one card are no rivals, since they have the same bonuses."""
        if not (alike := self._alike(face)):
            return None
        best, piece, _ = alike[0]
        rival = max((score for score, other, _ in alike if other["bonus"] != piece["bonus"]), default=0)
        return Gate(piece["name"], tuple(piece["bonus"].items()), best > max(th.SAME_FACE, rival + th.CLEAR_OF_RIVAL))

    def keep(self, piece: Piece, face: Pixels) -> None:
        """The same face under other numbers was a mistake, and the players have just put it right."""
        for score, other, path in self._alike(face):
            if score > th.SAME_FACE and other["bonus"] != piece["bonus"]:
                self._files.remove(path)
        self._files.add(piece, jpeg(face, _QUALITY))

    def _alike(self, face: Pixels) -> list[tuple[float, Piece, Path]]:
        """Likest first."""
        seen, gates = features(face), (piece for piece in self._collection() if piece["kind"] == "gate")
        kept = ((_features_in(path), piece, path) for piece in gates for path in self._files.of(piece))
        scored = ((likeness(seen, known), piece, path) for known, piece, path in kept if known is not None)
        return sorted((one for one in scored if one[0] > th.SIMILAR_FACE), key=lambda one: -one[0])


@lru_cache(maxsize=600)
def _features_in(path: Path) -> Array | None:
    """A damaged picture only means that its card must be picked once more."""
    try:
        return features(read_photo(path).pixels)
    except Unusable:
        return None
