"""The moving parts of a body, as chains of joints."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from arsketch.models.rigging.rig import Skeleton

JOINT_BLEND = 0.4  # how far to each side of a joint its two bones share the skin, in bones


@dataclass(frozen=True, eq=False)
class Limb:
    """`points` is (k, 3), from root to tip, with a joint at each but the last. `kind` is one of:

    leg: hip, knee and ankle. It steps, and has a third joint that keeps the foot flat.
    foot: hip and ankle. It steps as one piece, for a leg too short to see.
    wheel, rotor: the centre, and the point one radius along the axle. A rotor turns `rate` times a second.
    snake: whole waves, evenly spaced from tail to neck. Each point follows the track of the one before it.
    hanging: it is carried, but does not turn. base: it stays on the ground, as a perch does.
    A key of `gaits.SWINGS`, such as head, arm, tail, wing or spine: its tip swings `towards` a (3,) direction and back,
    `amount` times as far and `rate` times as often as is usual. Each kind has a default direction.

    `parent` is the index of an earlier limb that carries it, or -1 for the body.
    """

    kind: str
    points: np.ndarray
    parent: int = -1
    towards: np.ndarray | None = None
    amount: float = 1.0
    rate: float = 1.0
    lift: float = 0.15  # how high a leg steps, as a share of the distance travelled in one cycle

    @property
    def pivots(self) -> np.ndarray:
        return self.points if self.kind == "leg" else self.points[:-1]

    def place_along(self, positions: np.ndarray) -> np.ndarray:
        """(n,) how far along the chain each of the (n, 3) positions is: 0 at the root, 1 at the next point, ..."""
        places, distances = [], []
        for index, (start, end) in enumerate(pairwise(self.points)):
            share = np.clip((positions - start) @ (end - start) / (np.sum((end - start) ** 2) + 1e-12), 0, 1)
            places.append(index + share)
            distances.append(np.linalg.norm(positions - start - share[:, None] * (end - start), axis=1))
        # The nearest bone alone would tear the skin on the inside of a bend.
        nearness = ((np.min(distances, axis=0) + 1e-9) / (np.array(distances) + 1e-9)) ** 12
        return (nearness * places).sum(axis=0) / nearness.sum(axis=0)

    def weights(self, positions: np.ndarray) -> np.ndarray:
        """(n, joints): how (n, 3) positions that belong to the limb follow its joints. Each row sums to 1."""
        middles, widths = np.arange(1.0, len(self.pivots)), np.full(len(self.pivots) - 1, JOINT_BLEND)
        if self.kind == "leg":  # all that is at or past the ankle is foot
            middles[-1], widths[-1] = 1.78, 0.18
        past = ramp((self.place_along(positions)[:, None] - middles) / widths)
        return -np.diff(past, prepend=1, append=0)


def ramp(values: np.ndarray) -> np.ndarray:
    """Rises smoothly from 0 at -1 to 1 at +1."""
    share = np.clip(values / 2 + 0.5, 0, 1)
    return share * share * (3 - 2 * share)


def first_joints(limbs: Sequence[Limb]) -> list[int]:
    """The number of each limb's root joint, which its others follow, and then the count of all. Joint 0 is the body."""
    return np.cumsum([1, *(len(limb.pivots) for limb in limbs)]).tolist()


def limb_skeleton(limbs: Sequence[Limb], center: np.ndarray) -> Skeleton:
    names, parents, firsts = ["body"], [-1], first_joints(limbs)
    for index, limb in enumerate(limbs):
        carrier = -1 if limb.kind == "base" else 0
        if limb.parent >= 0:
            carrier = firsts[limb.parent] + int(limbs[limb.parent].weights(limb.points[:1]).argmax())
        number = 1 + sum(other.kind == limb.kind for other in limbs[:index])
        names += [f"{limb.kind.replace(' ', '_')}{number}_{joint}" for joint in range(len(limb.pivots))]
        parents += [carrier, *range(firsts[index], firsts[index + 1] - 1)]
    return Skeleton(tuple(names), np.array(parents), np.vstack([center, *(limb.pivots for limb in limbs)]))
