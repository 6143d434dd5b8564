"""Photos and films as people save them, and as they arrive broken."""

import io
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

from companion.files import TooLarge, Unusable, limits
from companion.files.film import Film
from companion.files.pictures import jpeg, read_photo
from tests.camera.support import noise, write_film
from tests.support import COMPANION

UPRIGHT = np.zeros((40, 60, 3), np.uint8)
UPRIGHT[:20, :30] = 255, 0, 0


def saved(image, kind, **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def is_upright(pixels):
    return pixels.shape == UPRIGHT.shape and np.abs(pixels.astype(int) - UPRIGHT).mean() < 8


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
@pytest.mark.parametrize(("orientation", "quarters"), [(1, 0), (3, 2), (6, 1), (8, 3)])
def test_a_photo_is_turned_as_its_exif_says(kind, orientation, quarters):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = saved(Image.fromarray(np.rot90(UPRIGHT[..., ::-1], quarters)), kind, exif=exif.tobytes())
    assert is_upright(read_photo(content).pixels)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("BMP", "RGB"), ("TIFF", "RGB")],
)
def test_any_usual_format_gives_the_same_pixels(kind, mode):
    assert is_upright(read_photo(saved(Image.fromarray(UPRIGHT[..., ::-1]).convert(mode), kind)).pixels)


def test_sixteen_bit_grey_is_not_burnt_out():
    assert (read_photo(saved(Image.fromarray(np.full((8, 8), 100 * 257, np.uint16)), "PNG")).pixels == 100).all()


def test_a_large_photo_is_shrunk_and_says_by_how_much():
    photo = read_photo(jpeg(np.zeros((600, 6000, 3), np.uint8)))
    assert (photo.pixels.shape, photo.scale) == ((300, 3000, 3), 2)


@pytest.mark.parametrize("side", [9000, 60_000])
def test_a_picture_past_the_limit_is_refused_by_its_header(side):
    with pytest.raises(TooLarge, match="80 million pixels"):
        read_photo(png_claiming(side, side))


def test_a_file_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_FILE", 100)
    with pytest.raises(TooLarge, match="for a picture"):
        read_photo(jpeg(UPRIGHT))


def halved(content):
    return content[: len(content) // 2]


NOISE = Image.fromarray(noise(1)[0])
BROKEN_PICTURES = {
    "empty": (b"", "the file is empty"),
    "text": (b"red, yellow\n" * 9, "this is not a picture"),
    "half a JPEG": (halved(saved(NOISE, "JPEG")), "damaged or cut short"),
    "half a PNG": (halved(saved(NOISE, "PNG")), "damaged or cut short"),
    "half a WebP": (halved(saved(NOISE, "WEBP")), "damaged or cut short"),
    "half a HEIC": (halved(saved(NOISE, "HEIF")), "damaged or cut short"),
}


@pytest.mark.parametrize("command", ["dice", "board"])
@pytest.mark.parametrize("name", BROKEN_PICTURES)
def test_a_broken_picture_gets_one_sentence(cli, tmp_path, command, name):
    content, cause = BROKEN_PICTURES[name]
    (path := tmp_path / "моя дошка.jpg").write_bytes(content)
    done = cli(command, path, "--json")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert done.err.startswith(f"{path}: ")
    assert cause in done.err


def frames_of(path, gap=0):
    with Film(path) as film:
        return list(film.frames(gap))


def test_frames_carry_their_times_and_close_ones_are_skipped(tmp_path):
    path = write_film(tmp_path / "гра 100%d.mp4", noise(12), rate=40)
    assert [frame.t for frame in frames_of(path)] == [number / 40 for number in range(12)]
    assert [frame.t for frame in frames_of(path, 0.06)] == [0, 0.075, 0.15, 0.225]


def test_a_phone_recording_is_turned_upright(tmp_path):
    path = write_film(tmp_path / "phone.mp4", [np.rot90(UPRIGHT).copy()] * 3)
    content = bytearray(path.read_bytes())
    matrix = content.index(b"tkhd") + 44
    content[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)
    path.write_bytes(content)
    assert is_upright(frames_of(path)[0].pixels)


def test_4k_is_halved_and_more_than_the_limit_is_refused(tmp_path, monkeypatch):
    path = write_film(tmp_path / "4k.avi", [np.zeros((2160, 3840, 3), np.uint8)] * 2)
    assert frames_of(path)[0].pixels.shape == (1080, 1920, 3)
    monkeypatch.setattr(limits, "FRAME_PIXELS", 8_000_000)
    with pytest.raises(TooLarge, match="8 million pixels"):
        Film(path)


@pytest.mark.parametrize("suffix", [".mp4", ".mov", ".avi", ".mkv"])
def test_a_film_that_was_cut_short_is_refused_before_it_is_watched(tmp_path, suffix):
    path = write_film(tmp_path / f"game{suffix}", noise(30))
    assert len(frames_of(path)) == 30
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
    with pytest.raises(Unusable, match="cut short"):
        Film(path)


@pytest.mark.parametrize("hole", [(0.3, 0.6), (0.3, 1)], ids=["in the middle", "to the end"])
def test_a_film_with_a_hole_is_refused(tmp_path, hole):
    path = write_film(tmp_path / "game.mp4", noise(150))
    content = bytearray(path.read_bytes())
    start, end = (int(share * (content.rindex(b"moov") - 4)) for share in hole)
    content[start:end] = bytes(end - start)
    path.write_bytes(content)
    with pytest.raises(Unusable, match=r"damaged at 0:0[1-3]"):
        frames_of(path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.mp4", b"", "the file is empty"),
        ("noise.mp4", noise(1).tobytes(), "this is not a film"),
        ("notes.txt", b"red, yellow\n" * 900, "this is not a film"),
        (
            "list.m3u8",
            b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n#EXT-X-ENDLIST\n",
            "this is not a film",
        ),
        ("photo.jpg", jpeg(UPRIGHT), "a single picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_film_gets_one_sentence_and_no_word_from_ffmpeg(tmp_path, name, content, cause):
    (path := tmp_path / name).write_bytes(content)
    done = subprocess.run([*COMPANION, "track", path, "--players", "red,blue"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"{path}: ")
    assert cause in done.stderr
