"""Wavefront OBJ. trimesh reads the geometry; materials are read here, since it drops any that trouble it."""

import io
import re
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from trimesh.exchange.obj import load_obj
from trimesh.util import decode_text

from arsketch.geometry import unit_rows
from arsketch.io.text import without_bom
from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats.limits import MAX_TRIANGLES, Source, UnusableModel, check_triangle_count
from arsketch.models.model import Part

MAP_OPTIONS = re.compile(r"^(?:-[ost](?:\s+[-+]?[\d.]+(?=\s)){1,3}\s+|-mm\s+\S+\s+\S+\s+|-[a-zA-Z]+\s+\S+\s+)*")


@dataclass
class _Material:
    color: np.ndarray | None = None  # sRGB in 0..1
    opacity: float = 1.0
    picture: str | None = None  # what follows map_Kd


def read_obj(source: Source) -> list[Part]:
    if bytes(1000) in source.data:  # as a download leaves it that was given its full size at the start
        raise UnusableModel("it is cut short, or is not OBJ. Download or export it again.")
    text = decode_text(source.data).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"^[ \t]+|[ \t]+#.*", "", text, flags=re.MULTILINE)
    text = text.replace("\t", " ").replace("\\\n", " ")
    check_triangle_count(max(text.count("\nf "), text.count("\nv ") / 3))
    check_triangle_count(sum(len(face.split(None, MAX_TRIANGLES + 3)) - 2 for face in re.findall(r"\nf (.*)", text)))
    used = {" ".join(name.split()) for name in re.findall(r"^usemtl (.*)", text, re.MULTILINE)}
    materials: dict[str, _Material] = {}
    for line in re.findall(r"^mtllib +(.*\S)", text, re.MULTILINE) if used else []:
        for name in re.split(r"(?<=\.mtl) +", line):
            materials |= _read_materials(source.beside(name.strip('"')), name)
    # trimesh is shown the names alone, so that it splits the faces by material and opens no file.
    names = {"names": "\n".join(f"newmtl {name}" for name in used).encode()}
    loaded = load_obj(io.StringIO(f"mtllib names\n{_with_absolute_indices(text)}"), resolver=names)  # type: ignore[arg-type]

    @cache
    def texture(name: str) -> np.ndarray:
        return source.texture(source.beside(name), name)

    parts = []
    for mesh in loaded.get("geometry", {}).values():
        visual = mesh.get("visual")
        material = materials.get(getattr(getattr(visual, "material", None), "name", ""), _Material())
        uv = getattr(visual, "uv", None)
        if mesh.get("vertex_colors") is not None:
            color = mesh["vertex_colors"][:, :3] * (255 if mesh["vertex_colors"].max() <= 1 else 1)
        elif material.picture:
            color = (255, 255, 255)  # exporters leave any Kd beside a texture, and few viewers use it
        else:
            color = UNPAINTED if material.color is None else 255 * material.color
        part = Part.plain(mesh["vertices"], _triangles(mesh["faces"]), linear_from_srgb(color), double_sided=True)
        if "vertex_normals" in mesh:
            part = replace(part, normals=unit_rows(mesh["vertex_normals"]).astype(np.float32))
        if material.picture:
            name, uv = _mapped(material.picture, np.zeros((len(part.positions), 2)) if uv is None else uv[:, :2])
            part = replace(part, uv=uv, texture=texture(name))
            if 0 < np.mean(texture(name)[..., 3] < 128) < 1:
                part = replace(part, alpha_mode="MASK")
        if 0 < material.opacity < 1:
            part.colors[:, 3] = material.opacity
            part = replace(part, alpha_mode="BLEND")
        parts.append(part)
    return parts


def _triangles(faces: np.ndarray) -> np.ndarray:
    """(m, k) polygons as fans."""
    return np.vstack([faces[:, [0, corner, corner + 1]] for corner in range(1, faces.shape[1] - 1)])


def _read_materials(data: bytes, name: str) -> dict[str, _Material]:
    text = decode_text(without_bom(data))
    if not text or "\0" in text.rstrip("\0"):
        raise UnusableModel(f"its file {name[:200]} is empty, or is not MTL. Download or export it again.")
    materials, material = {}, _Material()
    for line in text.splitlines():
        match line.split():
            case ["newmtl", *words]:
                material = materials[" ".join(words)] = _Material()
            case ["Kd" | "kd", red, green, blue, *_]:
                material.color = np.array([red, green, blue], float)
            case ["Kd" | "kd", grey]:
                material.color = np.full(3, float(grey))
            case ["d", opacity]:
                material.opacity = float(opacity)
            case [key, _, *_] if key.lower() == "map_kd":
                material.picture = line.split(maxsplit=1)[1].strip()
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


def _with_absolute_indices(text: str) -> str:
    """A negative index counts back from the line that it is on; trimesh would count from the file's end."""
    if not re.search(r"^f .*-", text, re.MULTILINE):
        return text
    lines, seen = text.split("\n"), {"v": 0, "vt": 0, "vn": 0}
    for number, line in enumerate(lines):
        key, *corners = line.split() or [""]
        if key in seen:
            seen[key] += 1
        elif key == "f":
            absolute = (
                "/".join(
                    str(count + 1 + int(index)) if index.startswith("-") else index
                    for index, count in zip(corner.split("/"), seen.values(), strict=False)
                )
                for corner in corners
            )
            lines[number] = f"f {' '.join(absolute)}"
    return "\n".join(lines)
