"""Draws an SVG sketch. Nothing outside the file is read, and what could swell without bound is refused first."""

import io
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, tostring

import resvg_py
from defusedxml import DefusedXmlException, ElementTree
from PIL import Image

from arsketch.errors import ArsketchError
from arsketch.io.files import open_input
from arsketch.io.text import decode

SIDE = 800
MAX_BYTES = 20_000_000
MAX_SHAPES, DEEPEST = 50_000, 100
_NAMESPACE = "http://www.w3.org/2000/svg"
# The first two would read other files; the others are no part of a sketch's lines, and can take any time to draw.
_LEFT_OUT = {"image", "feImage", "filter", "pattern", "marker"}
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")


def draw_svg(path: Path, content: bytes | None = None) -> Image.Image:
    """RGBA, with a longer side of 800. With `content`, `path` is only its name."""
    if content is None:
        with open_input(path) as file:
            content = file.read(MAX_BYTES + 1)
    root = _parse(path, content)
    had_picture = any(_name(element) == "image" for element in root.iter())
    for element in root.iter():
        element[:] = [child for child in element if _name(child) not in _LEFT_OUT]
    _check_size(path, root)
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)
    try:
        png = resvg_py.svg_to_bytes(tostring(root, "unicode"), width=SIDE, height=SIDE, dpi=96, skip_system_fonts=True)
    except ValueError as error:
        raise ArsketchError(f"{path} cannot be drawn ({error}). Export it as PNG.") from error
    image = Image.open(io.BytesIO(png))
    if had_picture and image.getcolors(1):
        raise ArsketchError(f"{path} has no lines of its own, only a picture. Export it as PNG.")
    return image


def _parse(path: Path, content: bytes) -> Element:
    if len(content) > MAX_BYTES:
        raise ArsketchError(f"{path} is larger than {MAX_BYTES // 10**6} MB. Export it as PNG.")
    if content.count(b"<") > 4 * MAX_SHAPES:
        raise _too_intricate(path)
    try:
        root = ElementTree.fromstring(decode(content).lstrip())
    except DefusedXmlException:
        raise ArsketchError(f"{path} defines XML entities, which are not read. Save it as plain SVG or PNG.") from None
    except ParseError as error:
        raise ArsketchError(f"{path} is not an SVG, or is cut short ({error}). Save it again.") from error
    if _name(root) != "svg":
        raise ArsketchError(f"{path} is not an SVG. Save it as SVG or PNG.")
    return root


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _too_intricate(path: Path) -> ArsketchError:
    return ArsketchError(f"{path} has over {MAX_SHAPES:,} shapes, or nests them too deeply. Export it as PNG.")


def _check_size(path: Path, root: Element) -> None:
    """Counts a shape each time that it is used: a few lines that copy each other can stand for billions."""
    by_id: dict[str | None, list[Element]] = {}
    for element in root.iter():
        by_id.setdefault(element.get("id"), []).append(element)
    shapes = characters = 0
    waiting = [(root, 0)]
    while waiting:
        element, depth = waiting.pop()
        text = " ".join(element.attrib.values())
        links = [value.strip()[1:] for key, value in element.items() if key.endswith("href")]
        used = [other for name in {*links, *_REFERENCE.findall(text)} for other in by_id.get(name, ())]
        waiting += [(other, depth + 1) for other in (*element, *used)]
        shapes, characters = shapes + 1, characters + len(text)
        if shapes + len(waiting) > MAX_SHAPES or characters > MAX_BYTES or depth > DEEPEST:
            raise _too_intricate(path)
