"""Finds the head and the limbs on a medial axis. A limb is a branch that is long for its thickness."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from arsketch.models.inflation.medial_axis import MedialAxis, Tree

Role = Literal["leg", "arm", "head", "tail", "other"]

FLARE = 2.0  # a branch has entered the body where its radius grows by more than 1 in this length
MIN_LENGTH = 15  # by which a limb sticks out
THICK = 25  # a limb with a smaller radius is one even if the body is no thicker
MAX_SHARE = 0.3  # of the figure's area that one limb may have
MAX_LEGS = 8
MAX_LIMBS = 14


@dataclass(frozen=True, eq=False)
class Branch:
    """`path` lists discs from the tip to the base. `places` is `Tree.attachments` of it: toes and fingers too."""

    role: Role
    path: np.ndarray
    places: np.ndarray
    points: np.ndarray
    length: float
    share: float  # of the figure's area

    @property
    def tip(self) -> np.ndarray:
        return self.points[0]

    @property
    def base(self) -> np.ndarray:
        return self.points[-1]

    @property
    def is_long(self) -> bool:
        return self.length > 50

    @property
    def is_wing(self) -> bool:
        """If it belongs to a flier that is seen from the side."""
        across, up = np.abs(self.tip - self.base)
        return self.is_long and self.role != "head" and bool(up > 0.5 * across)


@dataclass(frozen=True, eq=False)
class Anatomy:
    """`center` is the body's disc, from which the limbs branch."""

    center: int
    limbs: tuple[Branch, ...] = ()

    def all(self, role: Role) -> list[Branch]:
        """From left to right."""
        return sorted((limb for limb in self.limbs if limb.role == role), key=lambda limb: limb.points[:, 0].mean())

    def loosened(self) -> "Anatomy":
        """With no head, and with every limb merely something that sticks out."""
        return Anatomy(self.center, tuple(replace(limb, role="other") for limb in self.limbs if limb.role != "head"))


def upright_anatomy(axis: MedialAxis) -> Anatomy:
    """A figure seen from the front: a head, two legs or none, and up to one arm on each side."""
    x, y = axis.points.T
    middle = np.average(x, weights=axis.radii**2)
    head = _below_hat(axis, int((axis.radii + 0.35 * y - 0.25 * np.abs(x - middle)).argmax()))
    feet, pelvis = _feet_and_pelvis(axis, axis.rooted_at(head))
    tree = axis.rooted_at(pelvis)
    spine = tree.path(head)
    legs = [leg for foot in feet if (leg := _limb(axis, tree, tree.path(foot)[:-1], "leg"))]
    legs = legs if len(legs) == 2 else []
    neck = _head(axis, tree, spine)
    others = _other_limbs(axis, tree, spine, legs)

    bottom, height = (y - axis.radii).min(), np.ptp(y)
    arms = []
    for side in (-1, 1):

        def fitness(limb: Branch, side: int = side) -> float:
            level, reach = (limb.base[1] - bottom) / height, limb.tip - limb.base
            on_head = neck and neck.places[limb.path[-1]] >= 0 and limb.base[1] > y[head] - 0.85 * axis.radii[head]
            spine_x = np.interp(limb.base[1], np.sort(y[spine]), x[spine][y[spine].argsort()])
            outward = side * (limb.points[:, 0].mean() - spine_x) > 0 and side * reach[0] > -0.3 * limb.length
            low = limb.tip[1] < bottom + 0.1 * height or any(limb.base[1] < leg.base[1] for leg in legs)
            hat = limb.base[1] > y[head] + 0.7 * axis.radii[head]
            if on_head or hat or low or not outward:
                return 0
            return min(limb.length, 40 + 0.1 * limb.length) * (1 - ((level - 0.53) / 0.37) ** 2)

        if others and fitness(best := max(others, key=fitness)) > 0.3 * MIN_LENGTH:
            others.remove(best)
            arms.append(replace(best, role="arm"))
    if len(arms) == 1 and (twin := _twin(arms[0], others, x[head], 0.06 * height)):
        others.remove(twin)
        arms.append(replace(twin, role="arm"))
    return Anatomy(pelvis, (*legs, *filter(None, [neck]), *arms, *others))


def side_anatomy(axis: MedialAxis, facing: int) -> Anatomy:
    """An animal seen from the side, with its head to the right if `facing` is 1: any number of legs, and a tail."""
    x, y = axis.points.T
    centroid = np.average(axis.points, axis=0, weights=axis.radii**2)
    middle = ((x.min() + x.max()) / 2, centroid[1])
    center = int((axis.radii - 0.6 * np.linalg.norm(axis.points - middle, axis=1)).argmax())
    tree = axis.rooted_at(center)
    bottom, height = (y - axis.radii).min(), np.ptp(y)

    legs: list[Branch] = []
    taken = np.arange(len(x)) == center
    for foot in sorted(tree.leaves, key=lambda leaf: y[leaf] - axis.radii[leaf]):
        if taken[foot] or y[foot] - axis.radii[foot] > bottom + 0.22 * height or len(legs) == MAX_LEGS:
            continue
        leg = _limb(axis, tree, _until(tree.path(foot), taken), "leg", rising=True)
        if leg and leg.base[1] - leg.tip[1] + axis.radii[foot] > 0.5 * leg.length:
            legs.append(leg)
            taken[tree.path(foot)] = True
            taken |= leg.places >= 0

    head = int((axis.radii + 0.25 * y + 0.3 * facing * x - 1e6 * taken).argmax())
    spine = tree.path(head)
    neck = _head(axis, tree, spine)
    if neck and any(neck.places[leg.path[0]] >= 0 for leg in legs):
        neck = None
    others = _other_limbs(axis, tree, spine, legs)
    behind = [limb for limb in others if facing * (limb.base[0] - x[center]) < 0]
    if behind:
        others.remove(tail := min(behind, key=lambda limb: facing * limb.tip[0]))
        others.insert(0, replace(tail, role="tail"))
    return Anatomy(center, (*legs, *filter(None, [neck]), *others))


def _below_hat(axis: MedialAxis, top: int) -> int:
    """A high disc, or a far wider one that is reached from it without passing a neck."""
    path = axis.rooted_at(int(axis.radii.argmax())).path(top)
    radii = axis.radii[path]
    past_neck = np.maximum.accumulate(radii < 0.92 * np.maximum.accumulate(radii) - 1)
    widest = radii[~past_neck].argmax()
    return int(path[widest]) if radii[widest] > 1.4 * radii[0] else top


def _twin(arm: Branch, others: list[Branch], middle: float, tolerance: float) -> Branch | None:
    """Arms come in pairs, so a limb opposite a clear arm is one too, however high or short it is."""
    opposite = (limb for limb in others if (limb.tip[0] - middle) * (arm.tip[0] - middle) < 0)
    return next((limb for limb in opposite if abs(limb.base[1] - arm.base[1]) < tolerance), None)


def _feet_and_pelvis(axis: MedialAxis, from_head: Tree) -> tuple[list[int], int]:
    """The two low tips with the longest separate ways up, and where those meet. With no pair, the lower body."""
    soles = axis.points[:, 1] - axis.radii
    above_ground = soles - soles.min()
    height = np.ptp(axis.points[:, 1])
    low = sorted(from_head.leaves, key=above_ground.__getitem__)[:12]
    paths = {leaf: from_head.path(leaf) for leaf in low if above_ground[leaf] < 0.25 * height + 1}

    @cache
    def leg_from(foot: int, fork: int) -> Branch | None:
        return _limb(axis, from_head, paths[foot][: np.argmax(paths[foot] == fork)], "leg")

    best, feet, pelvis = 0.0, [], -1
    for index, first in enumerate(paths):
        shared = np.zeros(len(soles), bool)
        shared[paths[first]] = True
        for second in list(paths)[index + 1 :]:
            fork = int(paths[second][shared[paths[second]].argmax()])
            legs = [leg for foot in (first, second) if (leg := leg_from(foot, fork))]
            if len(legs) < 2 or any(leg.base[1] < leg.tip[1] - 12 for leg in legs):
                continue
            shortest = min(legs[0].length, legs[1].length, 0.3 * height)
            score = shortest + 0.15 * height - 0.8 * (above_ground[first] + above_ground[second])
            if score > best:
                best, feet, pelvis = score, [first, second], fork
    if not feet:
        spine = paths[low[0]] if low[0] in paths else from_head.path(int(soles.argmin()))
        pelvis = int(spine[np.abs(above_ground[spine] + axis.radii[spine] - 0.25 * height).argmin()])
    return feet, pelvis


def _limb(axis: MedialAxis, tree: Tree, path: np.ndarray, role: Role, rising: bool = False) -> Branch | None:
    """The start of a path from a tip, up to where it enters the body or, with `rising`, stops going up."""
    if len(path) < 3:
        return None
    along = tree.distances[path[0]] - tree.distances[path]
    radii = np.minimum.accumulate(axis.radii[path][::-1])[::-1]  # a hand or a shoe is a bulge, and not the body
    slimness = (1.3 * axis.points[path, 1] - 0.3 * along if rising else along) - FLARE * radii
    base = int(slimness.argmax())
    # A narrow dress is slim too, but a stick leg ends with a sudden widening.
    start = int(np.searchsorted(along, max(0.35 * along[base], MIN_LENGTH)))
    if start < base and (widens := np.maximum.accumulate(slimness[start:base]) - slimness[start:base] > 5).any():
        base = start + int(slimness[start : start + widens.argmax()].argmax())
    path = path[: base + 1]
    length = along[base] + axis.radii[path[0]] - radii[base]
    if length < max(MIN_LENGTH, (1.5 if role == "other" else 1) * radii[base]):
        return None
    places = tree.attachments(path)
    share = float(axis.shares[places >= 0].sum())
    return Branch(role, path, places, axis.points[path], float(length), share) if share < MAX_SHARE else None


def _until(path: np.ndarray, taken: np.ndarray) -> np.ndarray:
    return path[: taken[path].argmax()]


def _head(axis: MedialAxis, tree: Tree, spine: np.ndarray) -> Branch | None:
    """The first disc of the spine, down to the neck if there is one."""
    radii, away = axis.radii[spine], np.linalg.norm(axis.points[spine] - axis.points[spine[0]], axis=1)
    near = np.flatnonzero(away[:-4] < 1.7 * radii[0] + 8)
    if len(near) == 0 or away[-1] < radii[0] + 25 or radii[near].min() > 0.8 * radii[0]:
        return None
    neck = np.argmax(radii < 0.85 * radii[near].min() + 0.15 * radii[0])
    path = spine[: neck + 1]
    places = tree.attachments(path)
    return Branch("head", path, places, axis.points[path], away[neck] + radii[0], axis.shares[places >= 0].sum())


def _other_limbs(axis: MedialAxis, tree: Tree, spine: np.ndarray, legs: list[Branch]) -> list[Branch]:
    """What else sticks out from the spine and the body, longest first."""
    taken = np.zeros(len(axis.radii), bool)
    taken[spine] = True
    for leg in legs:
        taken[tree.path(leg.path[0])] = True
        taken |= leg.places >= 0
    limbs: list[Branch] = []
    for leaf in tree.leaves[np.argsort(-tree.distances[tree.leaves])]:
        if not taken[leaf] and len(limbs) + len(legs) < MAX_LIMBS:
            limb = _limb(axis, tree, _until(tree.path(leaf), taken), "other")
            if limb and axis.radii[limb.path[-1]] < max(0.75 * axis.radii.max(), THICK):  # not an oval's end
                limbs.append(limb)
                taken[tree.path(leaf)] = True
                taken |= limb.places >= 0
    return limbs
