"""Splitting triangles without opening cracks: whether and where an edge is split depends on that edge alone."""

from collections.abc import Callable

import numpy as np

Field = Callable[[np.ndarray], np.ndarray]  # (n, 3) points to (n,) distances, negative inside
TOLERANCE = 0.016  # how much a field must curve along an edge to matter, in a model about 10 across
CHORD = 0.36  # the longest straight piece of a curved boundary
MIN_EDGE = 0.1
MAX_HALVINGS = 6


def _rolled(corners: np.ndarray, first: np.ndarray) -> np.ndarray:
    return corners[np.arange(len(corners))[:, None], (first[:, None] + np.arange(3)) % 3]


def refine(
    corners: np.ndarray, wanted: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Halve edges while `wanted(starts, ends, lengths)`. Returns the triangles and the one each came from."""
    done, sources, source = [], [], np.arange(len(corners))
    for _ in range(MAX_HALVINGS):
        starts, ends = corners[..., :3].reshape(-1, 3), np.roll(corners[..., :3], -1, axis=1).reshape(-1, 3)
        lengths = np.linalg.norm(ends - starts, axis=1)
        due = (lengths * (wanted(starts, ends, lengths) & (lengths > MIN_EDGE))).reshape(-1, 3).round(7)
        settled = ~due.any(axis=1)
        done.append(corners[settled])
        sources.append(source[settled])
        corners, source, due = corners[~settled], source[~settled], due[~settled]
        if not len(corners):
            break
        while (split := due.any(axis=1)).any():  # at most three times: new edges wait for the next round
            longest = due[split].argmax(axis=1)
            a, b, c = _rolled(corners[split], longest).swapaxes(0, 1)
            middle, rest = (a + b) / 2, _rolled(due[split], longest)
            corners = np.concatenate([corners[~split], np.stack([a, middle, c], 1), np.stack([middle, b, c], 1)])
            due = np.concatenate([due[~split], rest * (0, 0, 1), rest * (0, 1, 0)])
            source = np.concatenate([source[~split], source[split], source[split]])
    return np.concatenate([*done, corners]), np.concatenate([*sources, source])


def _crossings(a: np.ndarray, b: np.ndarray, field: Field) -> np.ndarray:
    """The corners where `field` changes sign between (n, 9) corners, the same whichever way an edge runs."""
    a_is_inside = field(a[:, :3])[:, None] < 0
    inner, outer = np.where(a_is_inside, a, b), np.where(a_is_inside, b, a)
    for _ in range(10):
        middle = (inner + outer) / 2
        is_inside = field(middle[:, :3])[:, None] < 0
        inner, outer = np.where(is_inside, middle, inner), np.where(is_inside, outer, middle)
    return (inner + outer) / 2


def split_along(corners: np.ndarray, field: Field) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Cut where `field` is zero. Returns the triangles, the one each came from, and which are inside."""

    def curved_nearby(starts: np.ndarray, ends: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        t = np.linspace(0, 1, 5)[:, None]
        values = field((starts + t[..., None] * (ends - starts)).reshape(-1, 3)).reshape(5, -1)
        bulge = np.abs(values - (1 - t) * values[0] - t * values[-1]).max(axis=0)
        crossings = np.diff(values < 0, axis=0).sum(axis=0)
        grazed = np.abs(values).min(axis=0) < np.minimum(3 * bulge, lengths / 4)
        curved = (bulge > TOLERANCE) & (lengths > np.where(crossings, CHORD, 2 * CHORD))
        return (crossings > 1) | (curved & (grazed | (crossings > 0)))

    corners, source = refine(corners, curved_nearby)
    inside = field(corners[..., :3].reshape(-1, 3)).reshape(-1, 3) < 0
    crossed = inside.any(axis=1) & ~inside.all(axis=1)
    lone_is_inside = inside[crossed].sum(axis=1) == 1
    lone = (inside[crossed] == lone_is_inside[:, None]).argmax(axis=1)
    a, b, c = _rolled(corners[crossed], lone).swapaxes(0, 1)
    ab, ac = np.split(_crossings(np.concatenate([a, a]), np.concatenate([b, c]), field), 2)
    pieces = [np.stack(piece, 1) for piece in ((a, ab, ac), (ab, b, c), (ab, c, ac))]
    return (
        np.concatenate([corners[~crossed], *pieces]),
        np.concatenate([source[~crossed], np.tile(source[crossed], 3)]),
        np.concatenate([inside[~crossed, 0], lone_is_inside, ~lone_is_inside, ~lone_is_inside]),
    )
