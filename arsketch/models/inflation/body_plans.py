"""Chooses how a silhouette moves, from its limbs and its category. Where limbs are unclear, it hops."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.imageops import connected_components
from arsketch.models.inflation.anatomy import Anatomy, side_anatomy, upright_anatomy
from arsketch.models.inflation.categories import Plan, plan_of
from arsketch.models.inflation.masks import distance_inside
from arsketch.models.inflation.medial_axis import MedialAxis

MIN_LEG_LENGTH = 22  # on shorter legs a figure would have to scurry
MIN_SYMMETRY = 0.76  # the share of a figure that its mirror image covers, if it is seen from the front or from above
CLEAR_SYMMETRY = 0.88  # more than a side view has
RIGHT, UP = np.eye(2)


@dataclass(frozen=True, eq=False)
class Figure:
    """`facing` is 1 or -1 for a figure drawn from the side with its head to the right or left, and otherwise 0.

    A flier whose wings are no clear limbs has `spans`: for each wing, the (2,) direction in which it spreads.
    """

    axis: MedialAxis
    anatomy: Anatomy
    plan: Plan
    locomotion: str
    facing: int = 0
    spans: tuple[np.ndarray, ...] = ()


def find_figure(solid: np.ndarray, ink: np.ndarray, category: str | None) -> Figure:
    """`solid` and `ink` are (h, w) bool."""
    axis, plan = MedialAxis.of(solid), plan_of(category)
    left, top, width, height = cv2.boundingRect(solid.view(np.uint8))
    solid, ink = (mask[top : top + height, left : left + width] for mask in (solid, ink))
    limbless = Anatomy(int(axis.radii.argmax()))
    if plan in ("fish", "crawler"):
        return Figure(axis, limbless, plan, "swim" if plan == "fish" else "walk", _facing(solid, ink, plan != "fish"))

    upright = upright_anatomy(axis)
    two_arms = len(upright.all("arm")) == 2
    person = Figure(axis, upright, "bird" if plan == "bird" else "person", "walk" if _can_walk(upright) else "hop")
    if plan in ("thing", "blob"):
        # Children give arms and legs to ice creams and trees, but a sun's rays are neither.
        if _can_walk(upright) and two_arms and sum(other.is_long for other in upright.all("other")) < 2:
            return person
        return Figure(axis, upright.loosened(), plan, "hop" if plan == "blob" else "none")
    if plan == "tentacled":
        return Figure(axis, upright.loosened(), plan, "swim")
    if plan == "person":
        return person

    facing = _facing(solid, ink, grounded=True)
    side = side_anatomy(axis, facing)
    few_legs = len(side.all("leg")) <= 2
    symmetric = _symmetry(axis, RIGHT) > MIN_SYMMETRY
    if plan in ("insect", "flying bird") or (plan == "bird" and not _can_walk(side) and not _can_walk(upright)):
        if two_arms and upright.all("head") and (plan != "insect" or _has_one_pair_of_wings(upright)):
            return Figure(axis, upright, plan, "fly")
        facing = _facing(solid, ink, grounded=False)
        if plan != "insect" and _symmetry(axis, UP) > max(_symmetry(axis, RIGHT), MIN_SYMMETRY):
            return Figure(axis, limbless, plan, "fly", facing, spans=(UP, -UP))
        # A butterfly is often drawn at a slant.
        slants = np.radians([-45, -30, -15, 0, 15, 30, 45] if plan == "insect" else [0])
        spans = np.column_stack([np.cos(slants), np.sin(slants)])
        span = max(spans, key=lambda span: _symmetry(axis, span))
        if _symmetry(axis, span) > (MIN_SYMMETRY if few_legs else CLEAR_SYMMETRY):
            return Figure(axis, limbless, plan, "fly", spans=(span, -span))
        if plan != "insect" and any(limb.is_wing for limb in side.limbs):
            return Figure(axis, side.loosened(), plan, "fly", facing)
        if plan != "bird":
            return Figure(axis, limbless, plan, "fly", facing, spans=(UP,))

    stands_up = width < 0.6 * height or (few_legs and width < 1.25 * height and (two_arms or symmetric))
    if _can_walk(upright) and (stands_up or (plan is None and two_arms and upright.all("head") and symmetric)):
        return person
    if _can_walk(side):
        return Figure(axis, side, "animal", "walk", facing)
    return Figure(axis, side, "animal", "hop", facing) if plan and width > 1.15 * height else person


def _can_walk(anatomy: Anatomy) -> bool:
    return sum(leg.length > MIN_LEG_LENGTH for leg in anatomy.all("leg")) >= 2


def _has_one_pair_of_wings(upright: Anatomy) -> bool:
    """As a bee has that stands on two legs. A butterfly's lower wings are taken for legs, but are not as slight."""
    return _can_walk(upright) and min(arm.share for arm in upright.all("arm")) > 2 * upright.all("leg")[0].share


def _symmetry(axis: MedialAxis, span: np.ndarray) -> float:
    """The share of the shape that its mirror image covers, if the mirror faces along the (2,) unit `span`."""
    along = (axis.inside - axis.inside.mean(axis=0)) @ span
    mirrored = axis.inside - 2 * np.outer(along, span)
    discs = axis.discs_at(mirrored)
    return float(np.mean(np.linalg.norm(mirrored - axis.points[discs], axis=1) < axis.radii[discs] + 2))


def _facing(solid: np.ndarray, ink: np.ndarray, grounded: bool) -> int:
    """The head is at the end with the eyes. A `grounded` animal is highest there, and any other is thickest."""
    height, width = solid.shape
    depth = distance_inside(np.pad(solid, 1))[1:-1, 1:-1]

    def offset(weights: np.ndarray, doubt: float = 1) -> float:
        """From -1 at the left to 1 at the right, and nearer 0 if the weights add up to little beside `doubt`."""
        columns = weights.sum(axis=0, dtype=float)
        return float(columns @ np.linspace(-1, 1, width) / (columns.sum() + doubt))

    marks, stats = connected_components(ink)
    eyes = ink & (stats[:, 2:4].max(axis=1) < 80).take(marks) & (depth > 10)
    overhang = offset(depth[: round(0.3 * height)]) - offset(solid[round(0.8 * height) :])
    return 1 if (overhang if grounded else offset(depth**2)) + 2 * offset(eyes, doubt=30) >= 0 else -1
