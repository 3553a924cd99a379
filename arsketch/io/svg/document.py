"""Parses an SVG file, within limits on its size once entities and copies are expanded."""

import gzip
import io
import re
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from arsketch.errors import ArsketchError
from arsketch.io.files import open_input
from arsketch.io.text import decode

MAX_BYTES = 20_000_000
MAX_SHAPES, MAX_DEPTH = 50_000, 100
_NAMESPACE = "http://www.w3.org/2000/svg"
_ENTITY_REFERENCE = re.compile(r"&(?!#|amp;|lt;|gt;|quot;|apos;)([^;&\s]+);")
URL_REFERENCE = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")


@dataclass(frozen=True)
class Document:
    path: Path
    root: Element
    links_style_sheet: bool  # in another file, which is not read


def read_document(path: Path, content: bytes | None) -> Document:
    text = decode(_read_bytes(path, content)).lstrip()
    try:
        _check_declarations(path, text)
        root = fromstring(text)  # which never fetches a DTD
    except (ParseError, expat.ExpatError) as error:
        raise ArsketchError(f"{path} is not an SVG, or is cut short ({error}). Save it again.") from error
    if local_name(root) != "svg":
        raise ArsketchError(f"{path} is not an SVG. Save it as SVG or PNG.")
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)
    check_size(path, root)
    return Document(path, root, "<?xml-stylesheet" in text or "@import" in text)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def linked_id(element: Element) -> str | None:
    return next((value.strip()[1:] for key, value in element.items() if key.endswith("href")), None)


def too_complex(path: Path) -> ArsketchError:
    return ArsketchError(f"{path} has over {MAX_SHAPES:,} shapes, or nests them too deeply. Export it as PNG.")


def check_size(path: Path, root: Element) -> None:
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
        used = [other for name in {*links, *URL_REFERENCE.findall(text)} for other in by_id.get(name, ())]
        waiting += [(other, depth + 1) for other in (*element, *used)]
        shapes, characters = shapes + 1, characters + len(text)
        if shapes + len(waiting) > MAX_SHAPES or characters > MAX_BYTES or depth > MAX_DEPTH:
            raise too_complex(path)


def _read_bytes(path: Path, content: bytes | None) -> bytes:
    if content is None:
        with open_input(path) as file:
            content = file.read(MAX_BYTES + 1)
    if content.startswith(b"\x1f\x8b"):  # .svgz
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except zlib.error as error:
            raise ValueError(error) from error
    if len(content) > MAX_BYTES:
        raise ArsketchError(f"{path} is larger than {MAX_BYTES // 10**6} MB. Export it as PNG.")
    return content


def _check_declarations(path: Path, text: str) -> None:
    """Allow entities that stand for plain text, as Illustrator's do, but none that is external, nested or huge."""
    length, tags = len(text), text.count("<")
    uses = Counter(found[1] for found in _ENTITY_REFERENCE.finditer(text)) if "<!ENTITY" in text else Counter()
    refusal = ArsketchError(f"{path} defines XML entities that are not read. Save it as plain SVG or PNG.")

    def on_entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        nonlocal length, tags
        if is_parameter or value is None or _ENTITY_REFERENCE.search(value):
            raise refusal
        length, tags = length + uses[name] * len(value), tags + uses[name] * value.count("<")
        if length > MAX_BYTES:
            raise refusal

    def on_attribute(element: str, name: str, kind: str, default: str | None, is_required: bool) -> None:
        nonlocal length
        length += tags * len(name + default) if default else 0
        if length > MAX_BYTES:
            raise refusal

    def stop(*_: object) -> None:
        raise StopIteration

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.AttlistDeclHandler, parser.StartElementHandler = on_entity, on_attribute, stop
    with suppress(StopIteration):
        parser.Parse(text, True)
    if tags > 4 * MAX_SHAPES:
        raise too_complex(path)
