"""Gaits, checked against the ground: what touches it keeps still while the body travels at the rig's speed."""

import numpy as np
import pytest

from arsketch.models.rigging.body_motions import REACTIONS
from arsketch.models.rigging.gaits import SWINGS, rig_limbs
from arsketch.models.rigging.limbs import Limb, first_joints
from arsketch.models.rigging.rig import LOCOMOTIONS

BOUNDS = [(-0.5, 0, -0.5), (0.5, 1, 0.5)]


def leg(x, z, sprawl=0.0):
    return Limb("leg", np.array([(x, 0.4, z), (x * (1 + sprawl), 0.2 + 0.2 * sprawl, z), (x * (1 + 2 * sprawl), 0, z)]))


def track(rig, joint, point):
    """(n, 3): where a point of a joint goes over the ground in one cycle of `move`."""
    clip = rig.clips["move"]
    times = np.linspace(0, clip.duration_s, 400, endpoint=False)
    matrices = rig.skeleton.joint_matrices(np.array([clip.pose(time) for time in times]))[:, joint]
    return (matrices @ (*point, 1))[:, :3] + np.outer(times * rig.speed, rig.forward)


@pytest.mark.parametrize(
    ("legs", "forward"),
    [
        ([leg(x, 0) for x in (-0.1, 0.1)], (0, 0, 1)),
        ([leg(x, z) for x in (-0.1, 0.1) for z in (-0.3, 0.3)], (0, 0, 1)),
        ([leg(x, z, 1) for x in (-0.1, 0.1) for z in (-0.3, 0, 0.3)], (0, 0, 1)),
        ([leg(x, 0) for x in (-0.3, -0.2, 0.2, 0.3)], (-1, 0, 0)),
    ],
    ids=["biped", "quadruped", "insect", "drawn from the side"],
)
def test_feet_lift_and_land_and_do_not_slide(legs, forward):
    rig = rig_limbs(legs, BOUNDS, "walk", forward)
    down = []
    for limb, first in zip(legs, first_joints(legs), strict=False):
        foot = track(rig, first + 2, limb.points[-1])
        down.append(foot[:, 1] < 0.002)
        assert foot[:, 1].min() > -0.003 and foot[:, 1].max() > 0.02 and down[-1].mean() > 0.5
        slid = np.linalg.norm(np.diff(foot, axis=0), axis=1)[down[-1][1:] & down[-1][:-1]].sum()
        assert slid < 0.05 * rig.speed * rig.clips["move"].duration_s
        assert np.linalg.norm(track(rig, first + 1, limb.points[-1]) - foot, axis=1).max() < 0.03  # the shin reaches it
    assert np.sum(down, axis=0).min() >= len(legs) / 2


def test_wheels_of_two_sizes_roll_at_the_speed_of_travel():
    wheels = [
        Limb("wheel", np.array([(0, r, z), (side * r, r, z)])) for r, z in ((0.2, -1), (0.12, 1)) for side in (-1, 1)
    ]
    rig = rig_limbs(wheels, BOUNDS, "drive")
    for joint, wheel in enumerate(wheels, 1):
        rim = track(rig, joint, wheel.points[0] * (1, 0, 1))
        per_sample = rig.speed * rig.clips["move"].duration_s / len(rim)
        assert np.abs(np.diff(rim[:, 2])[rim[1:, 1] < 0.002]).mean() < 0.08 * per_sample


def test_a_hopper_keeps_still_between_hops():
    base = track(rig_limbs([], BOUNDS, "hop"), 0, (0, 0, 0))
    assert np.ptp(base[:170], axis=0).max() < 0.005 and base[:, 1].max() > 0.1


def test_a_snake_follows_its_own_track():
    z = np.linspace(-0.5, 0.5, 17)
    snake = Limb("snake", np.column_stack([0.08 * np.sin(4 * np.pi * z), 0 * z, z]))
    path = track(rig_limbs([snake], BOUNDS, "walk"), 8, snake.points[7])
    assert path[:, 0] == pytest.approx(0.08 * np.sin(4 * np.pi * path[:, 2]), abs=0.01)


@pytest.mark.parametrize(("locomotion", "react"), [*zip(LOCOMOTIONS * 2, REACTIONS, strict=False)])
def test_loops_close_and_a_reaction_starts_and_ends_at_rest(locomotion, react):
    random = np.random.default_rng(0)
    limbs = [Limb(kind, random.uniform(-0.5, 0.5, (3, 3))) for kind in [*SWINGS, "rotor"]]
    rig = rig_limbs(limbs, BOUNDS, locomotion, react=react)
    for name, clip in rig.clips.items():
        matrices = rig.skeleton.joint_matrices(clip.keys)
        assert matrices[0] == pytest.approx(matrices[-1], abs=1e-4)
        assert np.ptp(matrices, axis=0).max() > 0.1
        assert name != "react" or np.abs(matrices[0] - np.eye(4)).max() < 1e-4
