import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps, TiffImagePlugin
from reportlab.pdfgen.canvas import Canvas

from arsketch.drawing import read_picture
from arsketch.errors import ArsketchError
from arsketch.io.images import list_pictures, load_pages, load_picture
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


def shades(path):
    return [page.picture if isinstance(page.picture, Exception) else page.picture.mean() for page in load_pages(path)]


def save_shades(path, **options):
    first, *rest = (Image.new("L", (300 + shade, 200), shade) for shade in (50, 100, 150))
    first.save(path, save_all=True, append_images=rest, **options)
    return path


@pytest.mark.parametrize(("name", "form"), [("a.tif", "TIFF"), ("a.PDF", "PDF"), ("pdf.jpg", "PDF")])
def test_every_page_is_read_at_its_own_size(tmp_path, name, form):
    path = save_shades(tmp_path / name, format=form, resolution=300)
    assert shades(path) == pytest.approx([50, 100, 150], abs=1)
    assert [page.picture.shape for page in load_pages(path)] == [(200, 350, 3), (200, 400, 3), (200, 450, 3)]


def test_an_animation_and_a_tiffs_thumbnail_are_no_pages(tmp_path):
    content = io.BytesIO()  # given a path, Pillow's writer closes its file a second time when it is collected
    with TiffImagePlugin.AppendingTiffWriter(content) as file:
        for shade, kind in ((50, 2), (100, 1), (150, 2)):
            Image.new("L", (9, 9), shade).save(file, "TIFF", tiffinfo={254: kind})
            file.newFrame()
    (tmp_path / "a.tif").write_bytes(content.getvalue())
    assert (shades(tmp_path / "a.tif"), shades(save_shades(tmp_path / "a.gif"))) == ([50, 150], [50])


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_tiff_that_is_cut_short_gives_its_whole_pages_and_an_error(tmp_path, compression):
    whole = save_shades(path := tmp_path / "a.tif", compression=compression).read_bytes()
    path.write_bytes(whole[: len(whole) * 4 // 5])
    first, second, third = shades(path)
    assert (first, second) == (50, 100) and "Page 3 of" in str(third)


def test_a_fax_is_stretched_to_square_pixels(tmp_path):
    squat = HOUSE.resize((HOUSE.width, HOUSE.height // 2)).convert("1", dither=Image.Dither.NONE)
    squat.save(tmp_path / "fax.tif", compression="group4", dpi=(200, 100))
    assert load_picture(tmp_path / "fax.tif").shape[:2] == HOUSE.size[::-1]


def test_a_drawn_pdf_is_read_upright_and_one_with_a_password_is_refused(tmp_path):
    for name, password in (("open.pdf", None), ("locked.pdf", "secret")):
        canvas = Canvas(str(tmp_path / name), (200, 100), encrypt=password)
        canvas.rect(0, 50, 100, 50, fill=1)
        canvas.save()
    picture = load_picture(tmp_path / "open.pdf")
    assert picture.shape == (1200, 2400, 3) and (picture[300, 600, 0], picture[900, 600, 0]) == (0, 255)
    with pytest.raises(ArsketchError, match="password"):
        load_picture(tmp_path / "locked.pdf")
