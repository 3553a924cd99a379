"""Which limb a surface belongs to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from arsketch.models.rigging.limbs import Limb, ramp
from models3d.kit.mesh import unit

if TYPE_CHECKING:
    from models3d.kit.shape import Sdf


@dataclass(frozen=True)
class Binding:
    """With no `soft`, the whole surface follows the limb. Otherwise it takes over gradually, within `soft` of a border.

    In a blend, that border is where the `own` solids and the `others` are equally near. Elsewhere it is the plane
    across the limb's root, and the distance `reach` from its bones.
    """

    limb: Limb
    soft: float = 0.0
    reach: float = np.inf
    own: tuple[Sdf, ...] = ()
    others: tuple[Sdf, ...] = ()

    @property
    def key(self) -> tuple:
        """The same for all the surfaces of one limb."""
        return (self.limb.kind, *(self.limb.points.round(4) + 0.0).ravel())

    def transformed(self, matrix: np.ndarray, offset: np.ndarray) -> Binding:
        scale, towards = np.cbrt(abs(np.linalg.det(matrix))), self.limb.towards
        points = self.limb.points @ matrix.T + offset
        limb = replace(self.limb, points=points, towards=None if towards is None else matrix @ towards)
        own, others = (tuple(sdf.transformed(matrix, offset) for sdf in sdfs) for sdfs in (self.own, self.others))
        return Binding(limb, self.soft * scale, self.reach * scale, own, others)

    def share(self, positions: np.ndarray) -> np.ndarray:
        """(n,) from 0 to 1: how far each of the (n, 3) positions follows the limb."""
        if not self.soft:
            return np.ones(len(positions))
        if self.own:
            own, others = (np.min([sdf.field(positions) for sdf in sdfs], axis=0) for sdfs in (self.own, self.others))
            return ramp((others - own) / self.soft)
        points, places = self.limb.points, self.limb.place_along(positions)
        nearest = np.column_stack([np.interp(places, range(len(points)), axis) for axis in points.T])
        within = ramp((self.reach - np.linalg.norm(positions - nearest, axis=1)) / self.soft)
        return within * ramp((positions - points[0]) @ unit(points[1] - points[0]) / self.soft)


def bones_along(path: np.ndarray, kind: str) -> np.ndarray:
    """A limb's points, from the (n, 3) points that a tube was drawn through."""
    count = min(len(path), 4) if kind != "leg" else 3
    places = np.linspace(0, len(path) - 1, count)
    return np.column_stack([np.interp(places, range(len(path)), axis) for axis in path.T])
