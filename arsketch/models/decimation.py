"""Mesh decimation that keeps colour borders, by Garland and Heckbert's quadric error metric.

Each position gathers weighted planes: those of its triangles, and one along each colour border, texture seam or open
edge, square to the surface. Moving it costs its squared distances to them, so it can slide along a border but not
across. The libraries that have wheels for every system see only the shape, and smear colours over flat faces.

An edge collapses onto one of its ends, so colours and texture coordinates are never blended. Each pass collapses many
edges that share no triangle, which lets NumPy do the work. Lengths are in units of the model's size.
"""

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.models.formats.limits import UnusableModel
from arsketch.models.model import face_normals
from arsketch.models.topology import distinct, not_degenerate, shared_edges

BORDER_WEIGHT = 0.01  # a border between black and white counts like a strip of surface this wide
COLOR_NOISE = 0.05  # smaller differences between neighbours are not borders
SEAM_CONTRAST = 0.5  # what a texture seam or an open edge counts as
EDGE_LENGTH_WEIGHT = 1e-4  # keeps triangles even where nothing else decides, so that soft shading survives
MIN_NORMAL_COSINE = 0.25  # a collapse may not turn a triangle further than this
MAX_STALLS = 30  # passes that remove almost nothing; after half of them, folds are allowed
BATCH_EDGES = 8192  # fits the processor's cache
# A quadric is the upper triangle of a symmetric 4 × 4 matrix.
ROWS, COLUMNS = np.triu_indices(4)


def decimate(
    positions: np.ndarray, faces: np.ndarray, colors: np.ndarray, seam_keys: np.ndarray, max_faces: int
) -> tuple[np.ndarray, np.ndarray]:
    """New (n, 3) positions of the same vertices, and at most `max_faces` faces.

    Vertices at one position move together. An edge is a seam where their (n, k) `seam_keys` differ on its two sides.
    """
    first, point_of = distinct(positions)
    points = positions[first].astype(float)
    faces = faces[not_degenerate(point_of[faces])]
    if len(faces) <= max_faces:
        return positions, faces
    quadrics = _quadrics(points, point_of[faces], faces, colors, seam_keys)
    rng, alive = np.random.default_rng(0), np.arange(len(points))
    monomials = _monomials(points)
    stalls = 0
    while len(faces) > max_faces:
        if stalls > MAX_STALLS:
            raise UnusableModel(f"its faces are too tangled to simplify. Export it with under {max_faces:,} triangles.")
        triangles = point_of[faces]
        costs, targets = _cheapest_collapses(triangles, quadrics, monomials, rng)
        # Only the cheapest points may move. The share grows if too many of those would fold a triangle.
        alive = alive[np.isfinite(costs[alive])]
        share = min(1, min(0.8, 1 - 0.85 * max_faces / len(faces)) + 0.05 * stalls)
        count = int(share * (len(alive) - 1))
        candidates = alive[np.argpartition(costs[alive], count)[: count + 1]]
        moving = _independent_set(triangles, candidates, len(points), rng)
        if stalls < MAX_STALLS // 2:
            moving[_flipping(points, triangles, moving, targets)] = False
        sources = np.flatnonzero(moving)
        if len(sources) > (excess := len(faces) - max_faces):  # each removes at least one face
            sources = sources[np.argsort(costs[sources])[:excess]]
        destination = np.arange(len(points))
        destination[sources] = targets[sources]
        np.add.at(quadrics, targets[sources], quadrics[sources])
        before = len(faces)
        faces, point_of = _collapsed(faces, triangles, point_of, destination)
        stalls += len(faces) > 0.98 * before
    return points[point_of].astype(np.float32), faces


def _monomials(points: np.ndarray) -> np.ndarray:
    """(n, 10), whose dot product with a quadric is its error at the point."""
    homogeneous = np.column_stack([points, np.ones(len(points))])
    return np.ascontiguousarray(homogeneous[:, ROWS] * homogeneous[:, COLUMNS] * np.where(ROWS == COLUMNS, 1, 2))


def _quadrics(
    points: np.ndarray, triangles: np.ndarray, faces: np.ndarray, colors: np.ndarray, seam_keys: np.ndarray
) -> np.ndarray:
    """(points, 10). `triangles` index the points, and `faces` the vertices' `colors` and `seam_keys`."""
    quadrics = np.zeros((10, len(points)))

    def add_planes(members: np.ndarray, normals: np.ndarray, weights: np.ndarray) -> None:
        """Each plane goes to all the points in its row of `members`, and passes through them."""
        normals = unit_rows(normals)
        planes = np.vstack([normals.T, -np.einsum("ij,ij->i", normals, points[members[:, 0]])])
        for sums, row, column in zip(quadrics, ROWS, COLUMNS, strict=True):
            products = weights * planes[row] * planes[column]
            for member in members.T:
                np.add.at(sums, member, products)

    normals = face_normals(points[triangles])
    areas = np.linalg.norm(normals, axis=1) / 2
    add_planes(triangles, normals, areas)
    weights = EDGE_LENGTH_WEIGHT * np.bincount(triangles.ravel(), np.repeat(areas, 3), len(points))
    quadrics[[0, 4, 7]] += weights
    quadrics[[3, 6, 8]] -= weights * points.T
    quadrics[9] += weights * (points**2).sum(axis=1)

    # Borders between triangles. Side i runs from corner i to the next, and is open until a neighbour is found.
    contrast = np.full(faces.size, SEAM_CONTRAST)
    one, other = shared_edges(triangles)
    here, there = faces.ravel()[one], faces.ravel()[other]
    split = np.flatnonzero((here != there).any(axis=1))
    here, there, across = here[split], there[split], np.zeros(len(one))
    across[split] = np.maximum(
        np.abs(colors[here] - colors[there]).max(axis=(1, 2)),
        SEAM_CONTRAST * (seam_keys[here] != seam_keys[there]).any(axis=(1, 2)),
    )
    for start, end in (one.T, other.T):
        contrast[np.where((end - start) % 3 == 1, start, end)] = across
    side = np.flatnonzero(contrast > COLOR_NOISE)
    ends = np.column_stack([triangles.ravel()[side], triangles[side // 3, (side + 1) % 3]])
    along = points[ends[:, 1]] - points[ends[:, 0]]
    add_planes(ends, np.cross(along, normals[side // 3]), _border_weights(along, contrast[side]))

    # Borders within triangles, as on a mesh painted vertex by vertex, run along the line of equal colour.
    if np.ptp(colors, axis=0).max() > COLOR_NOISE:
        a, b, c = colors[faces.T]
        ranges = np.maximum(np.maximum(a, b), c) - np.minimum(np.minimum(a, b), c)
        shaded = np.flatnonzero(ranges.max(axis=1) > COLOR_NOISE)
        levels = colors[faces[shaded], ranges[shaded].argmax(axis=1)[:, None]]
        corners, spread = points[triangles[shaded]], np.ptp(levels, axis=1)
        opposite = np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)
        along = np.einsum("mk,mkd->md", levels / spread[:, None], opposite)
        for corner in triangles[shaded].T:
            add_planes(corner[:, None], np.cross(along, normals[shaded]), _border_weights(along, spread))
    return np.ascontiguousarray(quadrics.T)


def _border_weights(along: np.ndarray, contrast: np.ndarray) -> np.ndarray:
    return BORDER_WEIGHT * np.linalg.norm(along, axis=1) * (contrast - COLOR_NOISE) ** 2


def _cheapest_collapses(
    triangles: np.ndarray, quadrics: np.ndarray, monomials: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each point, the least cost of moving it onto a neighbour, and that neighbour."""
    starts, ends = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    costs = np.empty(len(starts))
    for first in range(0, len(starts), BATCH_EDGES):
        batch = slice(first, first + BATCH_EDGES)
        np.einsum("ij,ij->i", quadrics.take(starts[batch], 0), monomials.take(ends[batch], 0), out=costs[batch])
    costs *= 1 + rng.random(len(costs))  # so that a point whose best move was refused tries another
    least, targets = np.full(len(quadrics), np.inf), np.zeros(len(quadrics), int)
    np.minimum.at(least, starts, costs)
    best = np.flatnonzero(costs == least[starts])
    targets[starts[best]] = ends[best]
    return least, targets


def _independent_set(triangles: np.ndarray, candidates: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """(count,) bool: many of the candidates, but no two of one triangle. Luby's algorithm."""
    priority, chosen = np.zeros(count, np.int32), np.zeros(count, bool)
    priority[candidates] = 1 + rng.permutation(len(candidates))
    corners = np.ascontiguousarray(triangles.T)
    for _ in range(3):
        ranks = priority[corners]
        contested = np.flatnonzero((ranks > 0).sum(axis=0, dtype=np.int8) > 1)
        corners, ranks = corners.take(contested, 1), ranks.take(contested, 1)
        winners = priority > 0
        winners[corners[ranks < ranks.max(axis=0)]] = False
        chosen |= winners
        priority[winners] = 0
        priority[corners.compress(winners[corners].any(axis=0), 1)] = 0
    return chosen


def _flipping(points: np.ndarray, triangles: np.ndarray, moving: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The moving points that would fold one of their triangles over."""
    face, corner = np.divmod(np.flatnonzero(moving[triangles.ravel()]), 3)
    a, b, c = (triangles.ravel()[3 * face + (corner + step) % 3] for step in range(3))
    base, apex, new_apex, end = (points.take(each, 0) for each in (b, a, targets[a], c))
    before, after = np.cross(end - base, apex - base), np.cross(end - base, new_apex - base)
    agreement, old, new = (np.einsum("ij,ij->i", *pair) for pair in ((before, after), (before, before), (after, after)))
    survives = (targets[a] != b) & (targets[a] != c) & (old > 0)
    return a[survives & ((agreement <= MIN_NORMAL_COSINE * np.sqrt(old * new)) | (new < 1e-8 * old))]


def _collapsed(
    faces: np.ndarray, triangles: np.ndarray, point_of: np.ndarray, destination: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The faces that remain, and each vertex's new point, when every point goes to its `destination`."""
    moved = destination[triangles]
    kept = not_degenerate(moved)
    # A vertex becomes the one that it meets along a collapsed edge. Any other keeps its own colour at the new point.
    lost, old, new = faces[~kept], triangles[~kept], moved[~kept]
    successor = np.arange(len(point_of))
    for step in (1, 2):
        meets = new == np.roll(old, step, axis=1)
        successor[lost[meets]] = np.roll(lost, step, axis=1)[meets]
    return successor[faces.compress(kept, 0)], destination[point_of]
