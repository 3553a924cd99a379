"""What the readers of polygon files share: rows of numbers, triangulation and colours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats.limits import UnusableModel, check_triangle_count
from arsketch.models.model import Part, face_normals, sum_by

CUT_SHORT = "it is cut short. Download or export it again."
MAX_CONCAVE_CORNERS = 20_000  # in one face: ear clipping takes quadratic time at worst


def word_counts(lines: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(len, map(str.split, lines)), int, len(lines))


def numbers(lines: Sequence[str], kind: type = float) -> tuple[np.ndarray, np.ndarray]:
    """All the numbers on the lines in one flat array, and how many each line has."""
    counts = word_counts(lines)
    values: np.ndarray = np.fromstring(" ".join(lines), kind, sep=" ")
    if len(values) != counts.sum():
        raise ValueError("a word stands where a number should")
    return values, counts


def columns(values: np.ndarray, starts: np.ndarray, counts: np.ndarray, width: int) -> np.ndarray:
    """(n, width) float: the first values of each of n runs in a flat array, with NaN where a run is shorter."""
    present = np.arange(width) < counts[:, None]
    table = np.full(present.shape, np.nan)
    table[present] = values[(starts[:, None] + np.arange(width))[present]]
    return table


def number_table(lines: Sequence[str], width: int) -> np.ndarray:
    """(lines, width) float, padded with NaN."""
    values, counts = numbers(lines)
    return columns(values, np.cumsum(counts) - counts, counts, width)


def runs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For consecutive runs of these lengths: the run that each item belongs to, and its offset in that run."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - (np.cumsum(counts) - counts)[run]


def triangulate(points: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split convex or concave polygons, given as all their (n, 3) corners in order and each one's number of corners.

    Returns (m, 3) indices into `points`, wound as the polygons were, and the (m,) polygon of each triangle.
    """
    fan_sizes = np.maximum(sizes - 2, 0)
    check_triangle_count(fan_sizes.sum())
    starts, (polygon, offset) = np.cumsum(sizes) - sizes, runs(fan_sizes)
    triangles = starts[polygon, None] + np.column_stack([0 * offset, offset + 1, offset + 2])
    if fan_sizes.max(initial=0) <= 1:
        return triangles, polygon

    # A fan is right unless one of its triangles faces backwards.
    fan_normals = face_normals(points[triangles].astype(float))
    normals = sum_by(polygon, fan_normals, len(sizes))
    backwards = np.einsum("ij,ij->i", fan_normals + 1e-6 * normals[polygon], normals[polygon]) < 0
    concave = np.bincount(polygon, backwards, len(sizes)) > 0
    quad = (concave & (sizes == 4))[polygon]
    triangles[quad] = starts[polygon[quad], None] + np.array([(1, 2, 3), (1, 3, 0)])[offset[quad]]

    larger = np.flatnonzero(concave & (sizes > 4))
    clipped = [starts[i] + _clip_ears(points[starts[i] : starts[i] + sizes[i]], normals[i]) for i in larger]
    kept = ~np.isin(polygon, larger)
    sources = np.repeat(larger, list(map(len, clipped)))
    return np.concatenate([triangles[kept], *clipped]), np.concatenate([polygon[kept], sources])


def _clip_ears(points: np.ndarray, normal: np.ndarray) -> np.ndarray:
    from mapbox_earcut import triangulate_float64

    if len(points) > MAX_CONCAVE_CORNERS:
        raise UnusableModel(f"a concave face has over {MAX_CONCAVE_CORNERS:,} corners. Export it triangulated.")
    axis = int(np.abs(normal).argmax())
    flat = points[:, [axis - 2, axis - 1]].astype(float, order="C")
    triangles = triangulate_float64(flat, np.array([len(flat)], np.uint32)).reshape(-1, 3).astype(int)
    return triangles if normal[axis] > 0 else triangles[:, ::-1]  # earcut's are anticlockwise, whatever it is given


def colored_surface(
    positions: np.ndarray, faces: np.ndarray, vertex_colors: np.ndarray | None, face_colors: np.ndarray | None = None
) -> Part:
    """Colours are (n or m, 3) sRGB: fractions, bytes or 16-bit, with NaN for none. The surface may be inside out."""
    colors = vertex_colors
    if face_colors is not None and not np.isnan(face_colors).all():
        colors = np.repeat(face_colors, 3, axis=0)
        positions, faces = positions[faces.ravel()], np.arange(faces.size).reshape(-1, 3)
    if colors is None or np.isnan(colors).all():
        return Part.plain(positions, faces, linear_from_srgb(UNPAINTED), double_sided=True)
    brightest = np.nanmax(colors)
    full = 1 if brightest <= 1.001 and colors.dtype.kind == "f" else 255 if brightest <= 255 else 65535
    srgb = np.where(np.isnan(colors), UNPAINTED, colors * (255 / full))
    return Part.plain(positions, faces, linear_from_srgb(srgb), double_sided=True)


def without_texture(part: Part) -> Part:
    """A part whose texture is missing. Its white was only a multiplier, and would vanish against the paper."""
    if not (part.colors[:, :3] == 1).all():
        return part
    return replace(part, colors=part.colors * np.append(linear_from_srgb(UNPAINTED), np.float32(1)))
