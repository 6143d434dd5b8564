"""Photos as cameras save them, upright and no larger than is of use."""

import io
import warnings
from dataclasses import dataclass
from typing import IO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from companion.files import limits
from companion.files.text import Source, name_of
from companion.files.unusable import Cause, TooLarge, Unusable, blaming

Pixels = NDArray[np.uint8]
"""Rows of blue, green and red."""

LONGEST_SIDE = 3000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "PPM", "TIFF", "AVIF", "HEIF")
_TOO_LARGE = Cause("cause.picture_too_large", millions=limits.PICTURE_PIXELS // 10**6)

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: Pixels
    scale: float = 1
    """How many of the file's pixels, along a side, went into one of these."""


def read_photo(source: Source) -> Photo:
    with blaming(name_of(source)), io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream:
        if not stream.read(1):
            raise Unusable(Cause("cause.empty_file"))
        if stream.seek(0, io.SEEK_END) > limits.PICTURE_FILE:
            raise TooLarge(Cause("cause.picture_file_too_large", megabytes=limits.PICTURE_FILE // limits.MB))
        stream.seek(0)
        try:
            with warnings.catch_warnings(action="ignore"):
                return _decode(stream)
        except UnidentifiedImageError:
            raise Unusable(Cause("cause.not_picture")) from None
        except Image.DecompressionBombError:
            raise TooLarge(_TOO_LARGE) from None
        except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
            raise Unusable(Cause("cause.picture_damaged")) from None


def _decode(stream: IO[bytes]) -> Photo:
    Image.init()
    image: Image.Image = Image.open(stream, formats=[kind for kind in _FORMATS if kind in Image.OPEN])
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise TooLarge(_TOO_LARGE)
    longest = max(image.size)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda grey: grey / 257)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BOX, reducing_gap=1)
    ImageOps.exif_transpose(image, in_place=True)
    return Photo(np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1]), longest / max(image.size))


def shrunk(pixels: Pixels, longest: int) -> Pixels:
    height, width = pixels.shape[:2]
    if (factor := longest / max(height, width)) >= 1:
        return pixels
    size = (max(1, round(width * factor)), max(1, round(height * factor)))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def jpeg(pixels: Pixels, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
