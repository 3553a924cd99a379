"""Rasterises an SVG sketch with resvg, after rewriting its styling into the part of SVG that resvg draws.

Nothing outside the file is read, and what could grow without bound is refused first.
"""

import io
from pathlib import Path
from xml.etree.ElementTree import tostring

import resvg_py
from PIL import Image, ImageChops

from arsketch.errors import ArsketchError
from arsketch.io.svg.document import local_name, read_document
from arsketch.io.svg.styling import flatten_styles

SIDE = 800
ZOOM = 3  # for a drawing that covers less than one part in this many of its page


def draw_svg(path: Path, content: bytes | None = None) -> Image.Image:
    """RGBA, with a longer side of SIDE, or ZOOM times that. With `content`, `path` is only its name."""
    document = read_document(path, content)
    has_picture = any(local_name(element) == "image" for element in document.root.iter())

    def draw(side: int) -> Image.Image:
        text = tostring(flatten_styles(document, side), "unicode")
        try:
            png = resvg_py.svg_to_bytes(text, width=side, height=side, dpi=96, skip_system_fonts=True)
        except ValueError as error:
            raise ArsketchError(f"{path} cannot be drawn ({error}). Export it as PNG.") from error
        return Image.open(io.BytesIO(png))

    image = draw(SIDE)
    left, top, right, bottom = _drawn_box(image) or (0, 0, 0, 0)
    if has_picture and right == 0:
        raise ArsketchError(f"{path} has no lines of its own, only a picture. Export it as PNG.")
    return draw(ZOOM * SIDE) if 0 < max(right - left, bottom - top) < SIDE / ZOOM else image


def _drawn_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    corner = image.getpixel((0, 0))
    if corner == (0, 0, 0, 0):
        return image.getbbox()
    return ImageChops.difference(image, Image.new(image.mode, image.size, corner)).getbbox(alpha_only=False)
