"""Gives an inflated surface the joints of its figure, and the weights by which it follows them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from arsketch.models.inflation.anatomy import Branch
from arsketch.models.inflation.body_plans import Figure
from arsketch.models.model import Model, Part, standing, standing_transform, sum_by
from arsketch.models.rigging.gaits import rig_limbs
from arsketch.models.rigging.limbs import Limb, first_joints, ramp
from arsketch.models.rigging.rig import Clip, Rig
from arsketch.models.rigging.skinning import strongest_influences
from arsketch.models.rigging.stepping import cycle_length

SMOOTHING_ROUNDS = 10
SHORT_LEG = 55
MARCH_HEIGHT = 26
SIDE_TURN_DEG = 15.0  # brings an animal's head towards the viewer
WAVE_DEG = (-0.8, 0.3), (90, 25)  # by the sine of an arm's slope, how far a wave raises it
WAVE_S = (0.6, 3.2)  # when in its idle clip a person waves
UP, FRONT = np.array([0.0, 1, 0]), np.array([0.0, 0, 1])


@dataclass(frozen=True, eq=False)
class _Bound:
    """A limb, with each vertex's (n,) share in it and the (n, 3) place by which it is shared among the joints."""

    limb: Limb
    shares: np.ndarray
    places: np.ndarray


def rigged(part: Part, figure: Figure) -> Model:
    """`part` is in the frame of the figure's medial axis."""
    bounds = np.array([part.positions.min(axis=0), part.positions.max(axis=0)])
    if figure.plan in ("fish", "crawler"):
        bound = [_spine(part.positions, figure, bounds)]
    elif figure.spans:
        bound = [_wing(part.positions, figure, span) for span in figure.spans]
    else:
        bound = _branches(part.positions, figure, bounds)
    limbs = [one.limb for one in bound]
    firsts = first_joints(limbs)
    weights = np.zeros((len(part.positions), firsts[-1]), np.float32)
    weights[:, 0] = 1
    for one, first in zip(bound, firsts, strict=False):
        own = one.shares > 0
        weights[own] *= 1 - one.shares[own, None]
        weights[own, first : first + len(one.limb.pivots)] = one.shares[own, None] * one.limb.weights(one.places[own])
    from_center = part.positions[:, :2] - figure.axis.points[figure.anatomy.center]
    weights = _smoothed(weights, part.faces, int(np.abs(from_center).sum(axis=1).argmin()))

    forward = (figure.facing, 0, 0) if figure.facing else FRONT
    rig = rig_limbs(limbs, bounds, figure.locomotion, forward, "wobble" if figure.plan == "thing" else None)
    arms = [index for index, limb in enumerate(limbs) if limb.kind == "arm"]
    if arms:
        longest = max(arms, key=lambda arm: limbs[arm].amount * np.linalg.norm(np.ptp(limbs[arm].points, axis=0)))
        rig = _with_wave(rig, slice(firsts[longest], firsts[longest + 1]))
    joints, strongest = strongest_influences(weights)
    # An animal's legs are set apart in depth, so that they pass each other.
    positions = part.positions + np.outer(weights @ rig.skeleton.pivots[:, 2], FRONT)
    skinned = replace(part, positions=positions, joints=joints, weights=strongest)
    return Model(
        tuple(standing([skinned])),
        motion={"fly": "hover", "swim": "hover", "none": "sway"}.get(figure.locomotion, "still"),
        turn_deg=-SIDE_TURN_DEG * figure.facing,
        rig=rig.rescaled(*standing_transform([skinned])),
        is_drawing=True,
    )


def _branches(positions: np.ndarray, figure: Figure, bounds: np.ndarray) -> list[_Bound]:
    """A limb for each branch of the anatomy that can move freely. Later ones, such as ears, override earlier ones."""
    discs = figure.axis.discs_at(positions[:, :2])
    legs, head = figure.anatomy.all("leg"), None
    bound: list[_Bound] = []
    for branch in figure.anatomy.limbs:
        if branch.role == "leg" and figure.locomotion == "walk":
            limb = _leg(branch, figure, near=legs.index(branch) % 2 == 0)
        elif figure.locomotion in ("fly", "swim") or branch.role == "head" or branch.tip[1] > bounds[0, 1] + 25:
            limb = _swinging(branch, figure)
        else:
            continue  # it is on the ground, where it would slide
        if branch.role == "head":
            head = len(bound), branch
        elif head and branch.role == "other" and head[1].places[branch.path[-1]] >= 0:
            limb = replace(limb, parent=head[0])
        places = branch.places[discs]
        bound.append(_Bound(limb, (places >= 0).astype(np.float32), _flat(branch.points[places])))
    return bound


def _leg(branch: Branch, figure: Figure, near: bool) -> Limb:
    """The ankle is above the shoe and the toes, so that they stay flat on the ground."""
    axis, count = figure.axis, len(branch.path)
    radii, heights = axis.radii[branch.path], branch.points[:, 1]
    sole = heights[0] - radii[0]
    in_shoe = np.flatnonzero(heights[: count // 2 + 1] - sole < 1.8 * radii[: count // 2 + 1])
    own = np.flatnonzero(branch.places >= 0)
    toes = own[np.linalg.norm(axis.points[own] - branch.points[branch.places[own]], axis=1) > 20]
    ankle = min(max(count // 6, *in_shoe, *(branch.places[toes] + 2)), round(0.45 * count))
    points = _flat(branch.points[[-1, (ankle + count) // 2, ankle]])
    # A stump swings from a hip inside the body.
    points[0, 1] += 0.6 * max(SHORT_LEG - float(np.linalg.norm(points[0] - points[2])), 0)
    if figure.facing:
        points[:, 2] = (1 if near else -1) * np.median(radii) * np.array([0.3, 0.8, 1.1])
    # Short legs take long strides, above all to keep up with longer ones. From the front a stride hardly shows, so
    # the figure marches.
    usual = np.median([leg.length for leg in figure.anatomy.all("leg")])
    stride = float(np.interp(usual, [50, 160], [1.4, 1.0]) * np.clip(usual / branch.length, 1, 1.4))
    leg = Limb("leg", points, amount=stride)
    return replace(leg, lift=0.17 if figure.facing else float(np.clip(MARCH_HEIGHT / cycle_length([leg]), 0.24, 0.42)))


def _swinging(branch: Branch, figure: Figure) -> Limb:
    """A thick limb swings less, or the skin at its root would fold."""
    points = _flat(branch.points[[-1, len(branch.path) // 2, 0]])
    if branch.role == "head":
        return Limb("head", points[::2] + np.outer([0, 1], UP), amount=0.8)
    amount = float(np.clip(branch.length / (4 * figure.axis.radii[branch.path[-1]]), 0.5, 1))
    direction = points[-1] - points[0]
    sideways = np.cross(FRONT, direction) / np.linalg.norm(direction)
    flying = figure.locomotion == "fly"
    if branch.role == "arm" and (flying or figure.plan == "bird"):
        return Limb("wing" if flying else "fin", points, towards=UP + FRONT / 2, amount=1 if flying else 1.5 * amount)
    if flying and figure.facing and branch.is_wing:
        return Limb("wing", points, towards=FRONT + (0.4 * figure.facing, 0, 0), amount=1.3)
    if branch.role == "arm":
        raised = sideways * np.sign(sideways[1] or 1)
        return Limb(
            "arm", points, towards=FRONT + 0.7 * raised, amount=min(1.15 * amount, _room_to_wave(branch, figure))
        )
    if figure.plan == "tentacled":
        return Limb("tentacle", points, towards=sideways, amount=0.6 * amount)
    return Limb("tail" if branch.role == "tail" else "feeler", points, towards=sideways + FRONT / 2, amount=amount)


def _room_to_wave(arm: Branch, figure: Figure) -> float:
    """The share of a full wave that keeps the hand out of a large head, but at least a small one."""
    reach = arm.tip - arm.base
    side, shares = np.sign(reach[0] or 1), np.linspace(0.6, 1.2, 7)
    start = np.arctan2(reach[1], abs(reach[0]))
    angles = start + shares * np.radians(np.interp(np.sin(start), *WAVE_DEG))
    hands = arm.base + np.linalg.norm(reach) * np.column_stack([side * np.cos(angles), np.sin(angles)])
    for head in figure.anatomy.all("head"):
        own = head.places >= 0
        gaps = np.linalg.norm(hands[:, None] - figure.axis.points[own], axis=2) - figure.axis.radii[own]
        if (touches := gaps.min(axis=1) < 0).any():
            return float(shares[max(touches.argmax() - 1, 0)])
    return float(shares[-1])


def _spine(positions: np.ndarray, figure: Figure, bounds: np.ndarray) -> _Bound:
    """The rear two thirds, whatever their shape, beat from side to side."""
    tail, nose = bounds[:: figure.facing, 0]
    points = np.zeros((4, 3))
    points[:, 0] = nose + (tail - nose) * np.linspace(0.35, 1, 4)
    points[:, 1] = figure.axis.points[figure.anatomy.center, 1]
    shares = ramp((positions[:, 0] - points[0, 0]) / (0.15 * (tail - nose)))
    towards = FRONT + 0.3 * UP * (figure.plan == "fish")
    return _Bound(Limb("spine", points, towards=towards, amount=0.8), shares, positions * (1, 0, 0) + points[0] * UP)


def _wing(positions: np.ndarray, figure: Figure, span: np.ndarray) -> _Bound:
    """All that lies beyond the body's middle in the direction of the (2,) `span`."""
    middle = figure.axis.inside.mean(axis=0)
    along = (positions[:, :2] - middle) @ span
    reach, hinge = along.max() + 1, 0.3 if figure.facing else 0.14
    points = _flat(middle + np.outer([hinge, 0.6, 1], reach * span))
    if figure.plan == "insect":
        limb = Limb("wing", points[::2], towards=FRONT)
    else:
        limb = Limb("wing", points, towards=FRONT + 0.7 * UP)
    return _Bound(limb, ramp((along / reach - hinge) / 0.12), _flat(middle + np.outer(along, span)))


def _flat(points: np.ndarray) -> np.ndarray:
    """(n, 2) points on the plane z = 0."""
    return np.pad(points, ((0, 0), (0, 1)))


def _smoothed(weights: np.ndarray, faces: np.ndarray, on_body: int) -> np.ndarray:
    """(n, joints) weights, spread along the surface but never across a gap.

    A piece that does not have the vertex `on_body` is loose, and moves as one.
    """
    count = len(weights)
    edges = faces.ravel(), np.roll(faces, 1, axis=1).ravel()
    degrees = np.bincount(edges[0], minlength=count)
    averaging = sparse.csr_array(((1 / degrees[edges[0]]).astype(np.float32), edges), (count, count))
    for _ in range(SMOOTHING_ROUNDS):
        weights = averaging @ weights
    piece_count, pieces = connected_components(averaging, directed=False)
    if piece_count == 1:
        return weights
    means = sum_by(pieces, weights, piece_count) / np.bincount(pieces)[:, None]
    return np.where((pieces == pieces[on_body])[:, None], weights, means[pieces])


def _with_wave(rig: Rig, arm: slice) -> Rig:
    """The rig with an idle clip twice as long, in which these joints do once, slowly, what they do in `react`."""
    idle, react = rig.clips["idle"], rig.clips["react"]
    times = np.linspace(0, 2 * idle.duration_s, 97)
    keys = np.array([idle.pose(time) for time in times])
    for key, time in zip(keys, times, strict=True):
        if WAVE_S[0] < time < WAVE_S[1]:
            key[arm] = react.pose(np.interp(time, WAVE_S, (0, react.duration_s)))[arm]
    return replace(rig, clips={**rig.clips, "idle": Clip(times[-1], keys)})
