import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from arsketch.drawing import read_picture
from arsketch.errors import ArsketchError
from arsketch.io.images import list_pictures, load_picture
from tests.figures import clean, likeness

HOUSE = Image.fromarray(clean("house")).convert("L")


def on_transparent(color):
    image = Image.new("RGBA", HOUSE.size, color)
    image.putalpha(ImageOps.invert(HOUSE))
    return image


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return HOUSE.rotate(90), {"exif": exif.tobytes()}


SAVED = {
    "exif.jpg": turned_by_exif(),
    "exif.webp": turned_by_exif(),
    "poor.jpg": (HOUSE, {"quality": 25}),
    "transparent.png": (on_transparent("black"), {}),
    "white-pen.png": (on_transparent("white"), {}),
    "gray-alpha.png": (on_transparent("black").convert("LA"), {}),
    "keyed.gif": (HOUSE.point(lambda value: 255 * (value > 128)), {"transparency": 255}),
    "16-bit.png": (Image.fromarray(np.asarray(HOUSE).astype(np.uint16) * 200 + 9000), {}),
    "16-bit.tiff": (Image.fromarray(np.asarray(HOUSE).astype(np.uint16) * 257), {}),
    "big-endian.tiff": (Image.fromarray((np.asarray(HOUSE).astype(np.uint16) * 200 + 9000).astype(">u2")), {}),
    "float.tiff": (Image.fromarray(np.asarray(HOUSE, np.float32) / 255), {}),
    "cmyk.jpg": (HOUSE.convert("CMYK"), {}),
    "cmyk.tiff": (HOUSE.convert("CMYK"), {}),
    "palette.png": (HOUSE.convert("RGB").quantize(16), {}),
    "1-bit.bmp": (HOUSE.convert("1", dither=Image.Dither.NONE), {}),
    "phone.heic": (HOUSE.convert("RGB"), {}),
    "light-on-dark.png": (ImageOps.invert(HOUSE), {}),
    "light-on-dark.jpg": (ImageOps.colorize(HOUSE, "yellow", "navy"), {}),
    "on-cream.png": (ImageOps.colorize(HOUSE, "brown", "wheat"), {}),
    "really-a-jpeg.PNG": (HOUSE, {"format": "JPEG"}),
    "Häuschen 家.png": (HOUSE, {}),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_give_the_same_sketch(name, tmp_path):
    image, options = SAVED[name]
    image.save(tmp_path / name, **options)
    assert likeness(read_picture(tmp_path / name), "house") > 0.95


def encoded(format_name):
    HOUSE.convert("RGB").save(buffer := io.BytesIO(), format_name)
    return buffer.getvalue()


def claiming(side):
    png = encoded("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (encoded("PNG")[:900], "cut short"),
        (encoded("JPEG")[:2000], "cut short"),
        (claiming(15_000), "210 million pixels"),
        (claiming(90_000), "210 million pixels"),
    ],
    ids=["empty", "postscript", "short-png", "short-jpeg", "large", "huge"],
)
def test_bad_files_are_refused_with_the_cause(content, cause, tmp_path):
    (tmp_path / "bad.png").write_bytes(content)
    with pytest.raises(ArsketchError, match=cause):
        load_picture(tmp_path / "bad.png")


def test_a_folder_is_listed_through_its_links_as_a_data_set_is(tmp_path):
    for name in ("elsewhere/1.png", "all/dog/2.PNG", "all/dog/.3.png", "all/__MACOSX/4.png", "all/notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for name, target in (("cat", "elsewhere"), ("dog/up", "all"), ("ring.png", "all/ring.png"), ("gone.png", "gone")):
        (tmp_path / "all" / name).symlink_to(tmp_path / target)
    assert list_pictures(tmp_path / "all") == [tmp_path / "all/cat/1.png", tmp_path / "all/dog/2.PNG"]
