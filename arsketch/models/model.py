"""A model as plain arrays, in glTF's frame: y up, front facing +z."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from arsketch.geometry import unit_rows
from arsketch.models.color import recolored
from arsketch.models.rigging.rig import Rig
from arsketch.models.rigging.skinning import JointPoints, hull_points, strongest_influences

MOTIONS = ("still", "breathe", "hover", "rock", "sway", "bounce", "spin")
REPEAT, CLAMP, MIRROR = 10497, 33071, 33648  # glTF's texture wrapping, which is OpenGL's
SURFACE_SAMPLES = 3000

Rgb = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Part:
    """Triangles that share a material.

    positions, normals: (n, 3) float32. colors: (n, 4) float32 linear RGBA, multiplied by the texture.
    faces: (m, 3) int, anticlockwise from outside. uv: (n, 2) float32 from the texture's top left.
    texture: (h, w, 4) uint8 sRGB and alpha.
    joints: (n, 4) int and weights: (n, 4) float32, the largest first, in every part of a model with a rig.

    Fresh from a file, a part may have float64 positions, zeros for normals, and (m, 2) lines or (m, 1) points
    for faces.
    """

    positions: np.ndarray
    normals: np.ndarray
    colors: np.ndarray
    faces: np.ndarray
    uv: np.ndarray | None = None
    texture: np.ndarray | None = None
    wrap: tuple[int, int] = (REPEAT, REPEAT)
    double_sided: bool = False
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: float = 0.5
    joints: np.ndarray | None = None
    weights: np.ndarray | None = None

    @classmethod
    def plain(cls, positions: np.ndarray, faces: np.ndarray, color: ArrayLike, **material: Any) -> "Part":
        """A part with no normals yet. `color` is linear RGB or RGBA, one for all or (n, 3 or 4)."""
        given = np.asarray(color)
        colors = np.ones((len(positions), 4), np.float32)
        colors[:, : given.shape[-1]] = given
        return cls(positions, np.zeros(positions.shape, np.float32), colors, faces.astype(np.intp), **material)

    def remeshed(self, per_vertex: Callable[[np.ndarray], np.ndarray], faces: np.ndarray) -> "Part":
        """The part with new faces, and with `per_vertex` applied to each of its (n, k) arrays."""
        return replace(
            self,
            positions=per_vertex(self.positions).astype(np.float32),
            normals=unit_rows(per_vertex(self.normals)).astype(np.float32),
            colors=per_vertex(self.colors).astype(np.float32),
            uv=None if self.uv is None else per_vertex(self.uv).astype(np.float32),
            joints=None if self.joints is None else per_vertex(self.joints),
            weights=None if self.weights is None else per_vertex(self.weights),
            faces=faces,
        )

    def subdivided(self) -> "Part":
        """The same surface, with each triangle cut in four."""
        ends = np.sort(self.faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
        edges, edge_of_side = np.unique(ends, axis=0, return_inverse=True)
        six = np.hstack([self.faces, len(self.positions) + edge_of_side.reshape(-1, 3)])
        faces = six[:, [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5]].reshape(-1, 3)
        finer = self.remeshed(lambda values: np.vstack([values, values[edges].mean(axis=1)]), faces)
        if self.joints is None or self.weights is None:
            return finer
        joints, weights = strongest_influences(np.hstack(self.weights[edges.T]), np.hstack(self.joints[edges.T]))
        return replace(finer, joints=np.vstack([self.joints, joints]), weights=np.vstack([self.weights, weights]))

    def moved(self, transform: np.ndarray) -> "Part":
        """The part after a (4, 4) affine transform, still facing outwards if that is a reflection."""
        linear = transform[:3, :3]
        mirrored = np.linalg.det(linear) < 0
        # Cofactors carry normals as the inverse transpose does, and exist for a flattening scale too.
        cofactors = np.cross(linear[[1, 2, 0]], linear[[2, 0, 1]])
        return replace(
            self,
            positions=self.positions @ linear.T + transform[:3, 3],
            normals=unit_rows(self.normals @ (-cofactors if mirrored else cofactors).T).astype(np.float32),
            faces=self.faces[:, ::-1] if mirrored else self.faces,
        )


@dataclass(frozen=True, eq=False)
class Model:
    """Parts that stand on y = 0, centred on the y axis, with a longest side of 1.

    `main_color` is the sRGB body colour that `tinted` replaces. `turn_deg` is the turn about y that shows
    the model best from the front.
    """

    parts: tuple[Part, ...]
    motion: str = "still"
    main_color: Rgb | None = None
    turn_deg: float = 0.0
    rig: Rig | None = None
    is_drawing: bool = False  # inflated, so that seen from the front it matches the ink

    @property
    def locomotion(self) -> str:
        return self.rig.locomotion if self.rig else "none"

    @property
    def triangle_count(self) -> int:
        return sum(len(part.faces) for part in self.parts)

    @cached_property
    def points(self) -> np.ndarray:
        """(3, n) float32: every vertex, as columns, which NumPy transforms and bounds fastest."""
        return np.ascontiguousarray(np.concatenate([part.positions for part in self.parts]).T)

    @cached_property
    def extent(self) -> tuple[float, float, float]:
        """Width, height and depth."""
        return tuple(np.ptp(self.points, axis=1).tolist())

    @cached_property
    def surface(self) -> tuple[np.ndarray, float]:
        """(3, SURFACE_SAMPLES) float32 points spread evenly over the surface, and its area."""
        return self._samples[:2]

    def posed_surface(self, joint_matrices: np.ndarray | None) -> np.ndarray:
        """The points of `surface` in a pose."""
        return self.surface[0] if joint_matrices is None else self._jointed_surface.posed(joint_matrices)

    def posed_hull(self, joint_matrices: np.ndarray | None) -> np.ndarray:
        """(3, n) float32 points whose convex hull holds the model in a pose."""
        return self.points if joint_matrices is None else self._jointed_hull.posed(joint_matrices)

    @cached_property
    def skin(self) -> tuple[np.ndarray, np.ndarray]:
        """The joints and the weights of `points`, for a model with a rig."""
        joints = [part.joints for part in self.parts if part.joints is not None]
        return np.vstack(joints), np.vstack([part.weights for part in self.parts if part.weights is not None])

    @cached_property
    def _jointed_hull(self) -> JointPoints:
        assert self.rig
        return hull_points(self.points, *self.skin, len(self.rig.skeleton.names))

    @cached_property
    def _jointed_surface(self) -> JointPoints:
        assert self.rig
        joints = np.concatenate([part.joints[part.faces[:, 0], 0] for part in self.parts if part.joints is not None])
        points, _, faces = self._samples
        return JointPoints(points, joints[faces], len(self.rig.skeleton.names))

    @cached_property
    def _samples(self) -> tuple[np.ndarray, float, np.ndarray]:
        """`surface`, and the number of the face that each point is on."""
        corners = np.concatenate([part.positions[part.faces] for part in self.parts])
        area_so_far = np.cumsum(np.linalg.norm(face_normals(corners), axis=1), dtype=float) / 2
        order = np.arange(SURFACE_SAMPLES) + 0.5
        faces = np.searchsorted(area_so_far, order / SURFACE_SAMPLES * area_so_far[-1])
        # A low-discrepancy sequence covers a large triangle without the clumps of random points.
        along, across = np.sqrt(order * 0.7548776662 % 1), order * 0.5698402910 % 1
        weights = np.stack([1 - along, along * (1 - across), along * across], axis=1)
        points = np.einsum("nk,nkd->dn", weights, corners[faces]).astype(np.float32, order="C")
        return points, float(area_so_far[-1]), faces

    def oblique_turn_deg(self, min_deg: float) -> float:
        """`turn_deg`, moved to at least `min_deg` from square on, where a solid would look flat."""
        square_on = 90 * round(self.turn_deg / 90)
        off = self.turn_deg - square_on
        direction = np.sign(off) or -np.sign(square_on) or -1  # if there is a choice, show the front too
        return float(square_on + direction * max(abs(off), min_deg))

    def tinted(self, rgb: Rgb | None) -> "Model":
        """The model with its body in the sRGB colour `rgb`. Eyes, stripes and the like keep theirs."""
        if rgb is None or self.main_color is None:
            return self
        parts = (replace(part, colors=recolored(part.colors, self.main_color, rgb)) for part in self.parts)
        return replace(self, parts=tuple(parts), main_color=rgb)


def face_normals(corners: np.ndarray) -> np.ndarray:
    """(m, 3, 3) triangles to (m, 3) normals, each twice as long as its triangle's area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def sum_by(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """(count, k) sums of the rows of the (n, k) `values` that share a number in the (n,) `groups`."""
    return np.stack([np.bincount(groups, column, count) for column in values.T], axis=1)


def smooth_normals(positions: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """(n, 3) float32: each vertex gets the mean of its triangles' normals, weighted by area."""
    normals = np.repeat(face_normals(positions[faces].astype(float)), 3, axis=0)
    return unit_rows(sum_by(faces.ravel(), normals, len(positions))).astype(np.float32)


def standing(parts: list[Part]) -> list[Part]:
    """The parts centred, scaled and stood on the ground as `Model` wants them."""
    foot, scale = standing_transform(parts)
    return [replace(part, positions=((part.positions - foot) * scale).astype(np.float32)) for part in parts]


def standing_transform(parts: list[Part]) -> tuple[np.ndarray, float]:
    """The origin and the scale that `standing` applies, as `Rig.rescaled` takes them."""
    positions = np.concatenate([part.positions for part in parts]).astype(float)
    low, high = positions.min(axis=0), positions.max(axis=0)
    foot = (low + high) / 2
    foot[1] = low[1]
    return foot, 1 / (high - low).max()
