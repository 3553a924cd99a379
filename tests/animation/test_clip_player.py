"""Clips, their cross-fades, and the skin that follows them."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from arsketch.animation import Animator, Placement
from arsketch.animation.clip_player import ClipPlayer
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model, Part
from arsketch.models.rigging.rig import Clip, Rig, Skeleton
from arsketch.models.rigging.skinning import skinned, strongest_influences
from arsketch.models.rigging.transforms import IDENTITY, ROTATION, from_matrices, quaternions_about, to_matrices
from arsketch.rendering import Renderer

SKELETON = Skeleton(("body", "tip"), np.array([-1, 0]), np.array([[0, 0, 0], [0, 0.5, 0]], np.float32))


def bending(*degrees, duration_s=1):
    keys = np.tile(IDENTITY, (len(degrees), 2, 1))
    keys[:, 1, ROTATION] = quaternions_about((0, 0, 1), degrees)
    return Clip(duration_s, keys)


def bend_deg(player, time):
    matrices = player.joint_matrices(time)
    return 0 if matrices is None else np.degrees(np.arctan2(matrices[1, 1, 0], matrices[1, 0, 0]))


def test_transforms_agree_with_scipy():
    random = np.random.default_rng(0)
    rotations = Rotation.from_quat(np.vstack([random.normal(size=(50, 4)), np.eye(4)]))
    transforms = np.hstack([random.normal(size=(54, 3)), rotations.as_quat(), random.uniform(0.5, 2, (54, 3))])
    matrices = to_matrices(transforms)
    assert matrices[:, :3, :3] == pytest.approx(rotations.as_matrix() * transforms[:, None, 7:])
    assert to_matrices(from_matrices(matrices)) == pytest.approx(matrices)


def test_each_joint_of_a_long_chain_is_carried_by_all_those_before_it():
    skeleton = Skeleton(("link",) * 12, np.arange(12) - 1, np.outer(np.arange(12), (1, 0, 0)))
    pose = np.tile(IDENTITY, (12, 1))
    pose[:, ROTATION] = quaternions_about((0, 0, 1), 30)
    assert skeleton.joint_matrices(pose)[11] @ (12, 0, 0, 1) == pytest.approx((0, 0, 0, 1), abs=1e-5)  # a dodecagon


def test_clips_fade_into_each_other_and_react_returns_to_the_loop():
    clips = {"move": bending(40, 40), "react": bending(-30, -30)}
    player, angles = ClipPlayer(Rig(SKELETON, clips), 0), []
    assert player.joint_matrices(0) is None
    for frame in range(400):
        player.play("move" if 10 < frame < 300 and frame != 20 else "idle", frame / 100)
        if frame in (100, 150):
            player.react(frame / 100)
        angles.append(bend_deg(player, frame / 100))
    assert [angles[frame] for frame in (90, 170, 220, 390)] == pytest.approx([40, -30, 40, 0], abs=1e-3)
    assert np.abs(np.diff(angles)).max() < 10


def test_a_change_of_rate_carries_on_from_the_same_pose():
    player = ClipPlayer(Rig(SKELETON, {"move": bending(0, 10, 20, duration_s=4)}), 0)
    player.play("move", 0)
    player.play("move", 1, rate=2)
    assert [bend_deg(player, time) for time in (1, 1.5)] == pytest.approx([5, 10], abs=0.01)


def test_the_shader_and_the_shadow_show_what_a_model_bent_beforehand_shows():
    post = trimesh.creation.capsule(0.8, 0.1, [16, 16]).subdivide_to_size(0.08)
    positions, normals = np.float32(post.vertices[:, [1, 2, 0]] + (0, 0.5, 0)), post.vertex_normals[:, [1, 2, 0]]
    share = np.interp(positions[:, 1], [0.4, 0.6], [0, 1])
    joints, weights = strongest_influences(np.column_stack([1 - share, share]))
    part = replace(Part.plain(positions, post.faces, (1, 0, 0)), normals=normals, joints=joints, weights=weights)
    model = Model((part,), rig=Rig(SKELETON, {"idle": bending(60, 60)}))
    sighting = Sighting(Pose(np.array([2.2, 0, 0]), np.array([0, 40, 400])), Camera.pinhole((400, 300), 330))
    posed = Animator(model, Placement((0, 0), (150, 150), 0)).pose(5, sighting.pose)
    bent_normals = skinned(normals, joints, weights, posed.joint_matrices * (1, 1, 1, 0))
    bent = replace(part, positions=skinned(positions, joints, weights, posed.joint_matrices), normals=bent_normals)

    def picture(posed):
        Renderer().render(frame := np.full((300, 400, 3), 200, np.uint8), [posed], sighting)
        return frame.astype(int)

    expected = picture(replace(posed, model=Model((bent,)), joint_matrices=None))
    assert np.abs(picture(posed) - expected).max() < 25
    assert np.abs(picture(replace(posed, joint_matrices=None)) - expected).max() > 100
