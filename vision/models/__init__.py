"""The learned models, run through OpenCV. `tools/vision/train.py` makes them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, StrEnum, auto
from pathlib import Path

import cv2
import numpy as np

from vision.motion import relit
from vision.picture import Array, as_mask

FOLDER = Path(__file__).parent
CELL = 28
"""Pixels to a cell at which pawns are read."""
STRIDE = 4
"""Picture pixels to one pixel of a model's maps."""
BLOCK = 16
"""Picture pixels to one of a model's coarsest grid."""
DIE_CROP = 64
DIE_SHARE = 0.5
"""How much of the close-up's width a die's side takes."""
COMPARED = 7
"""Channels of a board that is `compared` with the empty one."""
LIGHT_BLOCK = CELL // 2
"""Pixels to a block when the empty board is relit."""
_SAME = 128  # the grey of no difference


class Layer(IntEnum):
    """The scene model's maps. Up to `HAND` they are chances; the rest hold at a pawn's foot or a die's middle."""

    TRACK = 0
    LANE = 1
    PAWN = 2
    COUNTER = 3
    STACK = 4
    DIE = 5
    HAND = 6
    BLUE = 7
    GREEN = 8
    RED = 9
    DIE_SIZE = 10


class Foot(IntEnum):
    """The pawn model's maps: the chances of a pawn's foot and of a second pawn on top, and the pawn's colour."""

    PAWN = 0
    STACK = 1
    BLUE = 2
    GREEN = 3
    RED = 4


class PawnModel(StrEnum):
    PAWNS = auto()
    RESNET = auto()
    """Slower, and makes other mistakes."""
    PLACED = auto()
    """Takes a board that has been `compared` with the empty one."""


_busy = threading.Lock()  # a network keeps its input and output, so threads take turns
_networks: dict[str, cv2.dnn.Net] = {}


def _read(path: Path) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))


@contextmanager
def trying(path: Path) -> Iterator[None]:
    """Runs this model in place of the shipped one of its name, which is read afresh afterwards."""
    _networks[path.stem] = _read(path)
    try:
        yield
    finally:
        del _networks[path.stem]


def _run(name: str, pictures: list[Array]) -> Array:
    blob = np.stack(pictures).transpose(0, 3, 1, 2).astype(np.float32, order="C") / 127.5 - 1
    with _busy:
        if name not in _networks:
            _networks[name] = _read(FOLDER / f"{name}.onnx")
        network = _networks[name]
        network.setInput(blob)
        return np.array(network.forward())


def _chance(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))


def scene_maps(picture: Array) -> Array:
    """One map for each `Layer`. Colours run from 0 to 255, and a die's size is in the picture's pixels."""
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % BLOCK, 0, -width % BLOCK, cv2.BORDER_REPLICATE)
    maps = _run("scene", [padded])[0, :, : -(-height // STRIDE), : -(-width // STRIDE)]
    maps[: Layer.BLUE] = _chance(maps[: Layer.BLUE])
    maps[Layer.BLUE : Layer.DIE_SIZE] = (maps[Layer.BLUE : Layer.DIE_SIZE] + 0.5).clip(0, 1) * 255
    maps[Layer.DIE_SIZE] = 2 ** (maps[Layer.DIE_SIZE] + 5).clip(2, 8)
    return np.asarray(maps)


def compared(board: Array, empty: Array, is_known: Array) -> Array:
    """The board, how it differs from the empty board in the same light, and where that is known."""
    empty, known = relit(empty, board, LIGHT_BLOCK), as_mask(is_known) * np.uint8(255)
    difference = cv2.copyTo(cv2.addWeighted(board, 1, empty, -1, _SAME), known, np.full_like(board, _SAME))
    return cv2.merge([board, difference, known])


def pawn_maps(model: PawnModel, board: Array) -> Array:
    """One map for each `Foot`. The picture is a square of whole blocks, with the board's centre in its middle."""
    maps = _run(model, [board])[0]
    return np.concatenate([_chance(maps[: Foot.BLUE]), (maps[Foot.BLUE :] + 0.5).clip(0, 1) * 255])


def die_faces(close_ups: list[Array]) -> tuple[Array, Array]:
    """For each close-up, the chances of no die and of one to six, and a map of the top face's pips."""
    answers = _run("die", close_ups)
    odds = np.exp(answers[:, :7] - answers[:, :7].max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), _chance(answers[:, 7:]).reshape(len(close_ups), DIE_CROP // STRIDE, -1)


def peaks(heat: Array, least: float) -> tuple[Array, Array, tuple[Array, Array]]:
    """A map's summits, highest first: their places in the picture's pixels, their heights, and their map indices."""
    rows, columns = np.nonzero((heat >= least) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    order = np.argsort(-heat[rows, columns])
    rows, columns = rows[order], columns[order]
    near = np.arange(3)
    around = cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    around = around[rows[:, None, None] + near[:, None], columns[:, None, None] + near] ** 2
    lean = np.column_stack([around.sum(1) @ (-1, 0, 1), around.sum(2) @ (-1, 0, 1)]) / around.sum((1, 2))[:, None]
    return (np.column_stack([columns, rows]) + lean + 0.5) * STRIDE - 0.5, heat[rows, columns], (rows, columns)
