"""PLY, as text or binary. trimesh fills in concave faces, and refuses binary files that mix triangles and quads."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.io.text import decode
from arsketch.models.formats.limits import MAX_TRIANGLES, ModelFiles, UnusableModel, check_triangle_count
from arsketch.models.formats.surfaces import CUT_SHORT, colored_surface, runs, triangulate
from arsketch.models.model import Part

C_TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "float": "f4"}
MAX_PROPERTIES = 200
UV_NAMES = (("s", "t"), ("u", "v"), ("texture_u", "texture_v"))

Element = dict[str, np.ndarray]  # each property's values; a list is flat, with its lengths under "<name> sizes"


@dataclass(frozen=True)
class _Property:
    """`stored` and `size_stored` are the types in the buffer. Only a list has a size."""

    name: str
    declared: np.dtype
    stored: np.dtype
    size_stored: np.dtype | None


def read_ply(files: ModelFiles) -> list[Part]:
    end = re.search(rb"end_header[ \t]*(\r\n|\n|\r)", files.data[:1_000_000])
    if not end or files.data[:3].lower() != b"ply":
        raise ValueError("it has no PLY header")
    header = "\n".join(decode(files.data[: end.start()], "surrogateescape").splitlines())
    texture_names = re.findall(r"^comment +TextureFile +(.*\S)", header, re.MULTILINE | re.IGNORECASE)
    if len(texture_names) > 1:
        raise UnusableModel("it is a PLY file with several textures. Export it as GLB or OBJ.")
    elements = _read_elements(header, files.data[end.end() :])
    vertex, face = elements.get("vertex", {}), elements.get("face")
    if face is None:
        return []
    name = next((name for name in face if name.startswith("vertex_ind")), next(iter(face))).removesuffix(" sizes")
    positions, corners = np.column_stack([vertex[axis] for axis in "xyz"]), face[name].astype(int)
    triangles, polygon = triangulate(positions[corners], face[f"{name} sizes"])

    uv = next((table for names in UV_NAMES if (table := _table(vertex, *names)) is not None), None)
    faces = corners[triangles]
    if texture_names and (uv is not None or "texcoord" in face):
        texture = files.texture_file(texture_names[0])
        if texture is not None:
            if uv is None:
                positions, faces, uv = positions[corners], triangles, face["texcoord"].reshape(-1, 2)
            uv = (uv * (1, -1) + (0, 1)).astype(np.float32)
            return [Part.plain(positions, faces, (1, 1, 1), uv=uv, texture=texture, double_sided=True)]

    face_colors = _colors(face)
    part = colored_surface(positions, faces, _colors(vertex), None if face_colors is None else face_colors[polygon])
    if face_colors is None and (normals := _table(vertex, "nx", "ny", "nz")) is not None:
        part = replace(part, normals=unit_rows(normals.astype(np.float32)))
    return [part]


def _table(element: Element, *names: str) -> np.ndarray | None:
    return np.column_stack([element[name] for name in names]) if set(names) <= set(element) else None


def _colors(element: Element) -> np.ndarray | None:
    prefix = "diffuse_" if "diffuse_red" in element else ""
    return _table(element, *(prefix + name for name in ("red", "green", "blue")))


def _read_elements(header: str, body: bytes) -> dict[str, Element]:
    """The elements that are not empty."""
    is_text = not re.search(r"^format +binary", header, re.MULTILINE)
    byte_order: Literal["<", ">"] = ">" if re.search(r"^format +binary_big", header, re.MULTILINE) else "<"

    def stored(name: str) -> np.dtype:
        return np.dtype(float) if is_text else np.dtype(C_TYPES.get(name, name)).newbyteorder(byte_order)

    layout: dict[str, tuple[int, list[_Property]]] = {}
    for line in header.splitlines():
        match line.split():
            case ["element", name, length]:
                check_triangle_count(int(length) / (1 if name == "face" else 3))
                properties: list[_Property] = []
                layout[name] = int(length), properties
            case ["property", *size, kind, name]:
                declared = np.dtype(C_TYPES.get(kind, kind))
                properties.append(_Property(name, declared, stored(kind), stored(size[1]) if size else None))
    if sum(len(properties) for _, properties in layout.values()) > MAX_PROPERTIES:
        raise ValueError("it has too many properties")
    if is_text:  # read as a binary file of doubles
        body = np.fromstring(body, sep=" ").tobytes()
    elements: dict[str, Element] = {}
    start = 0
    try:
        for name, (count, properties) in layout.items():
            if count and properties:
                elements[name], start = _read_element(body, start, count, properties)
    except IndexError:
        raise UnusableModel(CUT_SHORT) from None
    if body[start:].strip():
        raise ValueError("it holds more than its header says")
    return elements


def _read_element(body: bytes, start: int, count: int, properties: list[_Property]) -> tuple[Element, int]:
    """Returns its end too. Raises IndexError past the end of the body."""

    def view(kind: np.dtype) -> np.ndarray:
        """The value that begins at each byte."""
        return np.ndarray(max(len(body) - kind.itemsize + 1, 0), kind, body, strides=(1,))

    views = {kind: view(kind) for each in properties for kind in (each.stored, each.size_stored) if kind is not None}

    def record_end(offset: int) -> int:
        for each in properties:
            size = 1
            if each.size_stored is not None:
                size = int(views[each.size_stored][offset])
                offset += each.size_stored.itemsize
            offset += max(size, 0) * each.stored.itemsize
        if offset > len(body):
            raise IndexError
        return offset

    def read(starts: np.ndarray) -> tuple[Element, int] | None:
        """None if the records that begin there do not follow each other."""
        offsets, places = starts, []
        for each in properties:
            sizes = None
            if each.size_stored is not None:
                sizes = views[each.size_stored][np.minimum(offsets, len(body) - each.size_stored.itemsize)]
                sizes = sizes.clip(0, 3 * MAX_TRIANGLES).astype(int)
                offsets = offsets + each.size_stored.itemsize
            places.append((each, offsets, sizes))
            offsets = offsets + each.stored.itemsize * (1 if sizes is None else sizes)
        if not np.array_equal(offsets[:-1], starts[1:]):
            return None
        element = {}
        for each, where, sizes in places:
            if sizes is not None:
                element[f"{each.name} sizes"], (record, item) = sizes, runs(sizes)
                where = where[record] + item * each.stored.itemsize
            element[each.name] = views[each.stored][where].astype(each.declared)
        return element, int(offsets[-1])

    # Usually all records are as long as the first. Only if they are not must they be walked one by one.
    result = read(start + np.arange(count) * (record_end(start) - start))
    if result is None:
        result = read(np.fromiter(accumulate(range(count - 1), lambda at, _: record_end(at), initial=start), int))
    if result is None:
        raise ValueError("a list is too long")
    return result
