"""Geomview's OFF, as text. trimesh reads it too, but without its colours."""

import re

import numpy as np

from arsketch.io.text import decode
from arsketch.models.formats.limits import ModelFiles, UnusableModel, check_triangle_count
from arsketch.models.formats.surfaces import (
    CUT_SHORT,
    colored_surface,
    columns,
    number_table,
    numbers,
    runs,
    triangulate,
)
from arsketch.models.model import Part


def read_off(files: ModelFiles) -> list[Part]:
    text = re.sub(r"#.*", "", decode(files.data))
    keyword = re.match(r"\s*(?:ST)?(C?)(N?)OFF", text)
    if not keyword:
        raise ValueError("it does not begin with OFF")
    lines = [line for line in text[keyword.end() :].splitlines() if line.strip()]
    vertex_count, face_count = map(int, lines[0].split()[:2])
    check_triangle_count(max(face_count, vertex_count / 3))
    if len(lines) <= vertex_count + face_count:
        raise UnusableModel(CUT_SHORT)
    vertices = number_table(lines[1 : 1 + vertex_count], 9 if keyword[2] else 6)

    # A face's line holds its number of corners, their vertices, and perhaps a colour.
    values, counts = numbers(lines[1 + vertex_count :][:face_count])
    starts = np.cumsum(counts) - counts
    sizes = values[starts].astype(int)
    if (sizes >= counts).any():
        raise UnusableModel(CUT_SHORT)
    face, offset = runs(sizes)
    corners = values[starts[face] + 1 + offset].astype(int)
    spare = counts - 1 - sizes
    colors = columns(values, starts + 1 + sizes, spare * (spare >= 3), 3)  # one number would index a colour map
    triangles, face = triangulate(vertices[corners, :3], sizes)
    vertex_colors = vertices[:, -3:] if keyword[1] else None
    return [colored_surface(vertices[:, :3], corners[triangles], vertex_colors, colors[face])]
