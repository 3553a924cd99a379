"""Wavefront OBJ and its MTL files. trimesh fills in concave faces, and drops materials that it cannot load."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.io.text import decode
from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats.limits import MAX_TRIANGLES, ModelFiles, UnusableModel, check_triangle_count
from arsketch.models.formats.surfaces import colored_surface, number_table, numbers, runs, triangulate, word_counts
from arsketch.models.model import Part
from arsketch.models.topology import distinct

MAP_OPTIONS = re.compile(r"^(?:-[ost](?:\s+[-+]?[\d.]+(?=\s)){1,3}\s+|-mm\s+\S+\s+\S+\s+|-[a-zA-Z]+\s+\S+\s+)*")
# MTL has no colour space. Blender writes Kd in linear light, under this comment. Others are read as sRGB.
FROM_BLENDER = re.compile(r"\s*#\s*Blender")
VERTEX_KEYS = ("v", "vt", "vn")


@dataclass
class _Material:
    color: np.ndarray | None = None  # linear
    opacity: float = 1.0
    texture_map: str | None = None  # what follows map_Kd


def read_obj(files: ModelFiles) -> list[Part]:
    if bytes(1000) in files.data:  # an interrupted download can be padded to its full size with zeros
        raise UnusableModel("it is cut short, or is not OBJ. Download or export it again.")
    text = _text(files.data)
    check_triangle_count(max(text.count("\nf "), text.count("\nv ") / 3, text.count("\n") / 20))
    lines, counts_before, face_materials, names = _statements(text)
    if not lines["f"]:
        return []
    vertices, uvs, normals = (
        number_table(lines[key], width) for key, width in zip(VERTEX_KEYS, (6, 2, 3), strict=True)
    )
    corners, sizes = _corners(lines["f"], counts_before)
    if corners[:, 0].min(initial=0) < 0 or corners[:, 0].max(initial=0) >= len(vertices):
        raise ValueError("a face names a vertex that is not there")
    triangles, polygon = triangulate(vertices[corners[:, 0], :3], sizes)
    materials = _materials(files, lines["mtllib"], bool(FROM_BLENDER.match(text))) if any(names) else {}
    texture_file = cache(files.texture_file)

    parts = []
    order = np.argsort(face_materials[polygon], kind="stable")
    used, starts = np.unique(face_materials[polygon[order]], return_index=True)
    for number, group in zip(used, np.split(triangles[order], starts[1:]), strict=False):
        material, own = materials.get(names[number], _Material()), corners[group.ravel()]
        first, faces = distinct(own)
        vertex, uv_index, normal_index = own[first].T
        colors = vertices[vertex, 3:]
        colors[np.isnan(colors).any(axis=1)] = np.nan  # a lone fourth number is a weight
        part = colored_surface(vertices[vertex, :3], faces.reshape(-1, 3), colors)
        part = replace(part, normals=unit_rows(_rows_or_zeros(normals, normal_index)).astype(np.float32))
        color = material.color
        if material.texture_map:
            name, uv = _mapped(material.texture_map, _rows_or_zeros(uvs, uv_index))
            if (texture := texture_file(name)) is not None:
                cut_out = 0 < np.mean(texture[..., 3] < 128) < 1
                part = replace(part, uv=uv, texture=texture, alpha_mode="MASK" if cut_out else "OPAQUE")
                color = np.ones(3)  # exporters leave any Kd beside a texture, and few viewers use it
            else:
                color = linear_from_srgb(UNPAINTED)
        if color is not None:
            part.colors[np.isnan(colors[:, 0]), :3] = color
        if 0 < material.opacity < 1:
            part.colors[:, 3] = material.opacity
            part = replace(part, alpha_mode="BLEND")
        parts.append(part)
    return parts


def _text(data: bytes) -> str:
    """With plain line ends and spaces. Names in a legacy encoding keep their bytes, as surrogates."""
    text = decode(data, "surrogateescape").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\t", " ").replace("\\\n", " ")


def _statements(text: str) -> tuple[dict[str, list[str]], np.ndarray, np.ndarray, list[str]]:
    """The lines by keyword; for each face, the numbers of v, vt and vn above it and its material; the materials."""
    lines: dict[str, list[str]] = defaultdict(list)
    materials, material = {"": 0}, 0
    blocks, previous = [], ""  # a block is an unbroken run of faces
    for line in text.split("\n"):
        key, _, rest = line.partition(" #")[0].strip().partition(" ")
        if key == "f" != previous:
            blocks.append((len(lines["f"]), *(len(lines[each]) for each in VERTEX_KEYS), material))
        elif key == "usemtl":
            material = materials.setdefault(" ".join(rest.split()), len(materials))
        lines[key].append(rest)
        previous = key
    table = np.array(blocks, int).reshape(-1, 5)
    by_face = np.repeat(table, np.diff(table[:, 0], append=len(lines["f"])), axis=0)
    return lines, by_face[:, 1:4], by_face[:, 4], list(materials)


def _corners(lines: list[str], counts_before: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(n, 3) indices of every corner's v, vt and vn, from 0, with -1 for none; and each face's number of corners."""
    if max(map(len, lines)) > MAX_TRIANGLES:
        check_triangle_count(max(line.count(" ") for line in lines))
    sizes = word_counts(lines)
    check_triangle_count(sizes.sum() - 2 * len(sizes))
    values, counts = numbers([line.replace("//", "/0/").replace("/", " ") for line in lines], int)
    fields = counts // np.maximum(sizes, 1)
    if (fields * sizes != counts).any():
        raise ValueError("the corners of a face differ in form")
    face, offset = runs(sizes)
    fields = fields[face]
    starts = (np.cumsum(counts) - counts)[face] + offset * fields
    corners = np.empty((len(face), 3), int)
    for field in range(3):
        written = values.take(starts + field, mode="clip") * (field < fields)
        corners[:, field] = np.where(written < 0, written + counts_before[face, field], written - 1)
    return corners, sizes


def _rows_or_zeros(table: np.ndarray, indices: np.ndarray) -> np.ndarray:
    rows, present = np.zeros((len(indices), table.shape[1])), (indices >= 0) & (indices < len(table))
    rows[present] = table[indices[present]]
    return np.nan_to_num(rows)


def _materials(files: ModelFiles, libraries: list[str], from_blender: bool) -> dict[str, _Material]:
    materials: dict[str, _Material] = {}
    for name in dict.fromkeys(name.strip('" ') for line in libraries for name in re.split(r"(?<=\.mtl) +", line)):
        data = files.find(name)
        if data is None:  # people rename cat.obj and cat.mtl together, but not the line that links them
            data = files.find(f"{files.path.stem}.mtl") or files.optional(name)
        if data is not None:
            materials |= _read_materials(_text(data), name, from_blender)
    return materials


def _read_materials(text: str, name: str, from_blender: bool) -> dict[str, _Material]:
    if not text or "\0" in text.rstrip("\0"):
        raise UnusableModel(f"its file {name[:200]} is empty, or is not MTL. Download or export it again.")
    is_linear = from_blender or FROM_BLENDER.match(text)
    materials, material = {}, _Material()
    for line in text.split("\n"):
        match line.partition(" #")[0].split():
            case ["newmtl", *words]:
                material = materials[" ".join(words)] = _Material()
            case ["Kd" | "kd", *levels] if len(levels) in (1, 3, 4) and levels[0] not in ("spectral", "xyz"):
                color = np.array(levels[:3], float) * np.ones(3)
                material.color = color if is_linear else linear_from_srgb(255 * color)
            case ["d", opacity]:
                material.opacity = float(opacity)
            case [key, _, *_] if key.lower() == "map_kd":
                material.texture_map = line.split(maxsplit=1)[1].strip()
    return materials


def _mapped(statement: str, uv: np.ndarray) -> tuple[str, np.ndarray]:
    """The file that a map_Kd statement names, and the (n, 2) coordinates in it from the top left."""
    name = MAP_OPTIONS.sub("", statement)
    options = statement.removesuffix(name)
    if scale := re.search(r"-s\s+([-+\d.]+)\s+([-+\d.]+)\s", options):
        uv = uv * np.array(scale.groups(), float)
    if offset := re.search(r"-o\s+([-+\d.]+)\s+([-+\d.]+)\s", options):
        uv = uv + np.array(offset.groups(), float)
    return name.strip('"'), (uv * (1, -1) + (0, 1)).astype(np.float32)
