"""The value that recipes pass around. Every method returns a new shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from arsketch.models.rigging.limbs import Limb
from models3d.kit.binding import Binding, bones_along
from models3d.kit.mesh import COLOR, NORMAL, POSITION, unit
from models3d.kit.palette import rgb
from models3d.kit.regions import Region, direction
from models3d.kit.splitting import Field, refine


@dataclass(frozen=True)
class Sdf:
    """A signed distance field for `blend`, with (n, 3) points whose bounding box contains the solid."""

    field: Field
    extent: np.ndarray

    def transformed(self, matrix: np.ndarray, offset: np.ndarray) -> Sdf:
        inverse, shrink = np.linalg.inv(matrix), np.linalg.svd(matrix)[1][1]
        return Sdf(lambda p: self.field((p - offset) @ inverse.T) * shrink, self.extent @ matrix.T + offset)


@dataclass(frozen=True)
class Part:
    """One closed surface, (m, 3, 9) as in `mesh`, and the same solid as distance fields if it can be blended.

    `bindings` are its limbs, innermost first. `path` is the (n, 3) points that a tube was drawn through.
    """

    corners: np.ndarray
    sdfs: tuple[Sdf, ...] = ()
    bindings: tuple[Binding, ...] = ()
    path: np.ndarray | None = None


def rotation(axis: int, degrees: float) -> np.ndarray:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.roll([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], (axis, axis), (0, 1))


@dataclass(frozen=True)
class Shape:
    parts: tuple[Part, ...] = ()

    def __add__(self, other: Shape | Iterable[Shape]) -> Shape:
        return group(self, other)

    @property
    def corners(self) -> np.ndarray:
        return np.concatenate([part.corners for part in self.parts])

    @property
    def bounds(self) -> np.ndarray:
        """(2, 3): the lowest and the highest x, y and z."""
        points = self.corners[..., POSITION].reshape(-1, 3)
        return np.array([points.min(axis=0), points.max(axis=0)])

    def transformed(self, matrix: np.ndarray, offset: ArrayLike = (0, 0, 0)) -> Shape:
        shift, inverse = np.asarray(offset, float), np.linalg.inv(matrix)
        winding = 1 if np.linalg.det(matrix) > 0 else -1
        parts = []
        for part in self.parts:
            corners = part.corners[:, ::winding].copy()
            corners[..., POSITION] = corners[..., POSITION] @ matrix.T + shift
            corners[..., NORMAL] = unit(corners[..., NORMAL] @ inverse)
            sdfs = tuple(sdf.transformed(matrix, shift) for sdf in part.sdfs)
            bindings = tuple(binding.transformed(matrix, shift) for binding in part.bindings)
            parts.append(Part(corners, sdfs, bindings, None if part.path is None else part.path @ matrix.T + shift))
        return Shape(tuple(parts))

    def move(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return self.transformed(np.eye(3), (x, y, z))

    def turn(self, x: float = 0, y: float = 0, z: float = 0, about: ArrayLike = (0, 0, 0)) -> Shape:
        """Turn by degrees about x, then y, then z, anticlockwise as seen from each axis's tip."""
        matrix = rotation(2, z) @ rotation(1, y) @ rotation(0, x)
        return self.transformed(matrix, about - matrix @ about)

    def scale(self, by: float = 1, x: float = 1, y: float = 1, z: float = 1, about: ArrayLike = (0, 0, 0)) -> Shape:
        matrix = by * np.diag([x, y, z]).astype(float)
        return self.transformed(matrix, about - matrix @ about)

    def aim(self, towards: str | ArrayLike, at: ArrayLike = (0, 0, 0)) -> Shape:
        """Point the shape's +z along `towards`, keeping its +y as upright as can be, and move it to `at`."""
        front = direction(towards)
        up = (0, 1, 0) if abs(front[1]) < 0.9999 else (0, 0, -front[1])
        right = unit(np.cross(up, front))
        return self.transformed(np.stack([right, np.cross(front, right), front], axis=1), at)

    def mirror(self, axes: str = "x") -> Shape:
        """The shape and its reflection; "xz" gives four."""
        shape = self
        for axis in axes:
            shape += shape.transformed(np.eye(3) - 2 * np.diag(direction(axis)))
        return shape

    def ring(self, count: int, axis: str = "y", arc: float = 360) -> Shape:
        """Copies around an axis through the origin; an arc short of 360 has one at each end."""
        angles = np.linspace(0, arc, count, endpoint=abs(arc) < 360)
        return group(self.transformed(rotation("xyz".index(axis), angle)) for angle in angles)

    def row(self, count: int, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        """Copies a step apart, the first where the shape is."""
        return group(self.move(i * x, i * y, i * z) for i in range(count))

    def warp(self, where: Callable[..., tuple], edge: float = np.inf) -> Shape:
        """Move every point to `where(x, y, z)`, after splitting the edges longer than `edge`."""

        def moved(points: np.ndarray) -> np.ndarray:
            return np.stack(np.broadcast_arrays(*where(*np.moveaxis(points, -1, 0))), axis=-1)

        parts = []
        for part in self.parts:
            corners, _ = refine(part.corners, lambda _a, _b, lengths: lengths > edge)
            points = corners[..., POSITION]
            slopes = np.stack([moved(points + step) - moved(points - step) for step in np.eye(3) * 1e-3], -2)
            cofactors = np.cross(np.roll(slopes, -1, axis=-2), np.roll(slopes, -2, axis=-2))
            corners[..., NORMAL] = unit((cofactors * corners[..., NORMAL, None]).sum(axis=-2))
            corners[..., POSITION] = moved(points)
            parts.append(Part(corners))
        return Shape(tuple(parts))

    def bend(self, degrees: float, along: str = "y", towards: str = "z") -> Shape:
        """Curl the shape's whole length through `degrees`; it stays put where `along` is zero."""
        forward, inward = direction(along), direction(towards)
        length = np.ptp(self.bounds @ forward)
        radius = length / np.radians(degrees)

        def curled(*xyz: np.ndarray) -> tuple:
            points = np.stack(xyz, axis=-1)
            run, rise = (points @ forward)[..., None], (points @ inward)[..., None]
            points += forward * ((radius - rise) * np.sin(run / radius) - run)
            points += inward * (radius - rise) * (1 - np.cos(run / radius))
            return tuple(np.moveaxis(points, -1, 0))

        fine = [refine(p.corners, lambda a, b, _: abs((a - b) @ forward) > abs(radius) / 3)[0] for p in self.parts]
        return Shape(tuple(map(Part, fine))).warp(curled)

    def paint(self, color: str, region: Region | None = None) -> Shape:
        """Colour the whole shape, or only a region of it, with a crisp edge."""
        parts = []
        for part in self.parts:
            corners, inside = region.split(part.corners) if region else (part.corners.copy(), slice(None))
            corners[inside, :, COLOR] = rgb(color)
            parts.append(replace(part, corners=corners))
        return Shape(tuple(parts))

    def limb(
        self, kind: str, *points: ArrayLike, soft: float = 0, reach: float = np.inf,
        towards: str | ArrayLike | None = None, amount: float = 1, rate: float = 1,
    ) -> Shape:  # fmt: skip
        """Make the shape a `Limb` through `points`, or else along the tube that it starts with.

        With `soft`, only what lies past the root and within `reach` of the bones is the limb.
        """
        bones = np.array(points, float) if points else bones_along(self.parts[0].path, kind)
        limb = Limb(kind, bones, towards=None if towards is None else direction(towards), amount=amount, rate=rate)

        def too_stiff(starts: np.ndarray, ends: np.ndarray, lengths: np.ndarray) -> np.ndarray:
            return (lengths > 0.6) & (np.abs(limb.weights(starts) - limb.weights(ends)).max(axis=1) > 0.5)

        parts = []
        for part in self.parts:
            corners = refine(part.corners, too_stiff)[0] if len(bones) > 2 and not soft else part.corners
            inner = [binding for binding in part.bindings if soft or binding.limb.kind != kind]
            parts.append(replace(part, corners=corners, bindings=(*inner, Binding(limb, soft, reach))))
        return Shape(tuple(parts))

    def head(self, neck: ArrayLike, top: ArrayLike, reach: float = np.inf, amount: float = 1) -> Shape:
        """Let all that is past the neck, and is no other limb, look about."""
        return self.limb("head", neck, top, soft=0.55, reach=reach, amount=amount)

    def moving_with(self, body: Shape) -> Shape:
        """A detail that follows the limbs of a blend, as the surface under it does."""
        return Shape(tuple(replace(part, bindings=body.parts[0].bindings) for part in self.parts))


def group(*shapes: Shape | Iterable[Shape]) -> Shape:
    """Shapes, and lists or generators of them, as one."""
    whole = [shape if isinstance(shape, Shape) else group(*shape) for shape in shapes]
    return Shape(tuple(part for shape in whole for part in shape.parts))


def solid(corners: np.ndarray, field: Field | None = None) -> Shape:
    return Shape((Part(corners, (Sdf(field, corners[..., POSITION].reshape(-1, 3)),) if field else ()),))
