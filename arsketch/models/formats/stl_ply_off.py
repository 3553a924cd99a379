"""STL, PLY and OFF: one surface, perhaps with colours. Any of them may be open or inside out."""

import io
import re
from dataclasses import replace

import numpy as np
from trimesh.exchange.ply import load_ply
from trimesh.exchange.stl import load_stl
from trimesh.geometry import triangulate_quads

from arsketch.geometry import unit_rows
from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats.limits import Source, UnusableModel, check_triangle_count
from arsketch.models.model import Part
from arsketch.models.simplify import distinct

CUT_SHORT = "it is cut short. Download or export it again."


def read_stl(source: Source) -> list[Part]:
    loaded = load_stl(io.BytesIO(source.data))
    if "face_attributes" not in loaded and b"endsolid" not in source.data[-1000:].lower():
        raise UnusableModel("it is cut short, or is not STL. Download or export it again.")
    parts = []
    for solid in loaded["geometry"].values() if "geometry" in loaded else [loaded]:
        packed = solid.get("face_attributes", {}).get("stl")
        colors = None if packed is None else _stl_colors(source.data[:80], packed)
        check_triangle_count(len(solid["faces"]))
        first, number = distinct(solid["vertices"])  # STL repeats each vertex about six times
        parts.append(_surface(solid["vertices"][first], number[solid["faces"]], None, colors))
    return parts


def _stl_colors(header: bytes, packed: np.ndarray) -> np.ndarray | None:
    """(m, 3) uint8 from each facet's two spare bytes, which two conventions fill in opposite ways."""
    channels = (packed[:, None] >> np.array([0, 5, 10]) & 31) * 255 // 31
    flagged = packed[:, None] >= 0x8000
    if whole := re.search(rb"COLOR=(...)", header, re.DOTALL):  # Materialise
        return np.where(flagged | ~packed.any(), list(whole[1]), channels).astype(np.uint8)
    return np.where(flagged, channels[:, ::-1], UNPAINTED).astype(np.uint8) if flagged.any() else None


def read_ply(source: Source) -> list[Part]:
    header = source.data.partition(b"end_header")[0].decode(errors="replace")
    counts = {name: int(count) for name, count in re.findall(r"^element +(\w+) +(\d+)", header, re.MULTILINE)}
    check_triangle_count(max(counts.get("face", 0), counts.get("vertex", 0) / 3))
    pictures = re.findall(r"^comment +TextureFile +(.*\S)", header, re.MULTILINE | re.IGNORECASE)
    if len(pictures) > 1:
        raise UnusableModel("it is a PLY file with several textures. Export it as GLB or OBJ.")
    loaded = load_ply(io.BytesIO(source.data), fix_texture=bool(pictures), skip_materials=True)
    if not counts.get("face"):
        return []
    if len(loaded.get("faces", ())) < counts["face"]:
        raise UnusableModel(CUT_SHORT)
    vertices, faces = loaded["vertices"], triangulate_quads(loaded["faces"])
    if pictures and "visual" in loaded:
        uv = (loaded["visual"].uv * (1, -1) + (0, 1)).astype(np.float32)
        texture = source.texture(source.beside(pictures[0]), pictures[0])
        return [Part.plain(vertices, faces, (1, 1, 1), uv=uv, texture=texture, double_sided=True)]
    part = _surface(vertices, faces, loaded.get("vertex_colors"), loaded.get("face_colors"))
    if "vertex_normals" in loaded and part.positions is vertices:
        part = replace(part, normals=unit_rows(loaded["vertex_normals"]).astype(np.float32))
    return [part]


def read_off(source: Source) -> list[Part]:
    """trimesh reads OFF too, but without its colours."""
    text = re.sub(r"#.*", "", source.data.decode(errors="replace"))
    keyword = re.match(r"\s*(?:ST)?(C?)(N?)OFF", text)
    if not keyword:
        raise ValueError("it does not begin with OFF")
    rows = [line for line in text[keyword.end() :].splitlines() if line.strip()]
    vertex_count, face_count = map(int, rows[0].split()[:2])
    check_triangle_count(max(face_count, vertex_count / 3))
    if len(rows) <= vertex_count + face_count:
        raise UnusableModel(CUT_SHORT)
    if not face_count:
        return []
    vertices = np.loadtxt(rows[1 : 1 + vertex_count], ndmin=2)
    faces: list[tuple[str, str, str]] = []
    face_colors = []
    for row in rows[1 + vertex_count :][:face_count]:
        count, *rest = row.split()
        corners, color = rest[: int(count)], rest[int(count) :][:3]
        check_triangle_count(len(faces) + len(corners) - 2)
        for second in range(1, len(corners) - 1):
            faces.append((corners[0], corners[second], corners[second + 1]))
            face_colors.append(color if len(color) == 3 else ["nan"] * 3)
    by_vertex = vertices[:, 6 if keyword[2] else 3 :][:, :3] if keyword[1] else None
    by_face = np.array(face_colors, float)
    return [_surface(vertices[:, :3], np.array(faces, int), by_vertex, None if np.isnan(by_face).all() else by_face)]


def _surface(
    positions: np.ndarray, faces: np.ndarray, vertex_colors: np.ndarray | None, face_colors: np.ndarray | None
) -> Part:
    """Colours are (n or m, 3 or 4) sRGB: fractions, bytes or 16-bit, with NaN for none."""
    colors = vertex_colors if face_colors is None else np.repeat(face_colors, 3, axis=0)
    if face_colors is not None:
        positions, faces = positions[faces.ravel()], np.arange(faces.size).reshape(-1, 3)
    if colors is None:
        return Part.plain(positions, faces, linear_from_srgb(UNPAINTED), double_sided=True)
    brightest = np.nanmax(colors[:, :3])
    full = 1 if brightest <= 1 and colors.dtype.kind == "f" else 255 if brightest <= 255 else 65535
    srgb = np.where(np.isnan(colors[:, :3]), UNPAINTED, colors[:, :3] * (255 / full))
    return Part.plain(positions, faces, linear_from_srgb(srgb), double_sided=True)
