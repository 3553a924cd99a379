"""Concave faces, in each format that has polygons."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from arsketch.models import load_model
from arsketch.models.formats.surfaces import triangulate
from arsketch.models.model import face_normals

U = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
DART = [(4, 0), (5, 1), (6, 0), (5, 3)]
TRIANGLE = [(7, 0), (9, 0), (9, 3)]
POLYGONS, AREAS, COLORS = (U, DART, TRIANGLE), (7, 2, 3), 255 * np.eye(3, dtype=int)
VERTICES = np.array([(x, y, 0) for polygon in POLYGONS for x, y in polygon])
FACES = np.split(np.arange(len(VERTICES)), [8, 12])


def lines(rows, prefix=""):
    return "".join(f"{prefix}{' '.join(map(str, row))}\n" for row in rows)


def text_body():
    return lines(VERTICES) + lines((len(face), *face, *color) for face, color in zip(FACES, COLORS, strict=True))


def ply(encoding):
    header = f"ply\nformat {encoding} 1.0\nelement vertex 15\n{lines('xyz', 'property float ')}element face 3\n"
    header += "property list uchar int vertex_indices\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
    order = ">" if "big" in encoding else "<"
    binary = VERTICES.astype(f"{order}f4").tobytes() + b"".join(
        bytes([len(face)]) + face.astype(f"{order}i4").tobytes() + bytes(color.tolist())
        for face, color in zip(FACES, COLORS, strict=True)
    )
    return f"{header}end_header\n".encode() + (text_body().encode() if encoding == "ascii" else binary)


def obj():
    colors = np.repeat(COLORS, list(map(len, FACES)), axis=0)
    return lines(np.hstack([VERTICES, colors]), "v ") + lines((face + 1 for face in FACES), "f ")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.obj", obj().encode()),
        ("a.off", f"OFF\n15 3 0\n{text_body()}".encode()),
        ("a.ply", ply("ascii")),
        ("a.ply", ply("ascii").replace(b"\n", b"\r\n")),
        ("a.ply", ply("binary_little_endian")),
        ("a.ply", ply("binary_big_endian")),
    ],
    ids=range(6),
)
def test_each_face_keeps_its_area_and_colour(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (part,) = load_model(tmp_path / name).parts
    areas = face_normals(9 * part.positions[part.faces])[:, 2] / 2
    assert areas.min() >= 0
    assert areas @ part.colors[part.faces[:, 0], :3] == pytest.approx(AREAS, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_random_polygons_in_any_plane_are_covered_once_and_keep_their_winding(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(4, 12, 40)
    turns, polygons, areas = Rotation.random(len(sizes), random_state=seed).as_matrix(), [], []
    for size, turn in zip(sizes, turns, strict=True):
        angles = (np.arange(size) + rng.uniform(0, 0.9, size)) * 2 * np.pi / size
        flat = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * rng.uniform(0.1, 1, (size, 1))
        polygons.append(flat @ turn.T + 100 * rng.random(3))
        areas.append(np.cross(flat, np.roll(flat, -1, axis=0))[:, 2].sum())
    points = np.vstack(polygons)
    triangles, polygon = triangulate(points, sizes)
    signed = (face_normals(points[triangles]) * turns[polygon, :, 2]).sum(axis=1)
    assert signed.min() > -1e-6
    assert np.bincount(polygon, signed) == pytest.approx(areas)
