"""The built models move as what they are."""

import numpy as np
import pytest

from arsketch.models import load_model
from arsketch.models.rigging.skinning import skinned
from models3d import kit as k
from models3d.catalogue import all_recipes, built_path
from models3d.indexing import to_model

WAYS = {
    "walk": ["cat", "horse", "person", "pigeon", "ant", "crab", "snake", "robot"],
    "hop": ["rabbit", "frog"],
    "drive": ["car (sedan)", "tractor", "bicycle"],
    "fly": ["bee", "flying bird", "helicopter"],
    "swim": ["fish", "octopus"],
    "none": ["windmill"],
}


def posed(model, clip, times):
    """(times, n, 3) vertices."""
    clip, skeleton = model.rig.clips[clip], model.rig.skeleton
    return np.array([skinned(model.points.T, *model.skin, skeleton.joint_matrices(clip.pose(time))) for time in times])


def test_every_model_reacts():
    assert all(b'"name":"react"' in built_path(recipe.label).read_bytes() for recipe in all_recipes())


@pytest.mark.parametrize(("label", "way"), [(label, way) for way, labels in WAYS.items() for label in labels])
def test_its_parts_move_and_its_skin_does_not_tear(label, way):
    model = load_model(built_path(label))
    assert (model.locomotion, list(model.rig.clips)) == (way, ["idle", "move", "react"])
    points = posed(model, "move", model.rig.clips["move"].duration_s * np.array([0, 0.1, 0.3, 0.55, 0.8]))
    starts, ends = model.parts[0].faces[:, :2].T
    at_rest = np.linalg.norm(model.points.T[starts] - model.points.T[ends], axis=1)
    assert (np.linalg.norm(points[:, starts] - points[:, ends], axis=2) - 1.8 * at_rest).max() < 0.03
    far_apart = np.linalg.norm(points - points[:, ::-1], axis=2)
    assert np.ptp(far_apart, axis=0).max() > 0.03  # which no rigid motion changes


@pytest.mark.parametrize("label", ["dog", "elephant", "person walking", "duck", "spider", "bus", "kangaroo"])
def test_what_is_on_the_ground_does_not_slide(label):
    model = load_model(built_path(label))
    rig, speeds = model.rig, []
    for start in rig.clips["move"].duration_s * np.array([0.12, 0.19, 0.25, 0.32]):
        before, after = posed(model, "move", [start, start + 0.01])
        lowest = before[:, 1].argmin()
        speeds.append((after - before)[lowest] @ rig.forward / 0.01)
    assert np.median(speeds) == pytest.approx(-rig.speed, rel=0.1)


def test_limbs_survive_mirroring_and_blending_and_an_inner_one_is_carried():
    wing = k.capsule("red", (1, 0, 0), (5, 0, 0), 0.6).limb("wing")
    feeler = k.capsule("red", (0, 4, 0), (0, 6, 0), 0.2).limb("feeler")
    shape = k.blend(k.capsule("red", (0, -2, 0), (0, 3, 0), 1.5), wing.mirror(), cells=24, triangles=500) + feeler
    model = to_model(shape.head((0, 2, 0), (0, 4, 0)), k.recipe("bee")(None))
    names, parents = model.rig.skeleton.names, model.rig.skeleton.parents
    left, right, top, bottom = (
        model.skin[0][(np.array(way) @ model.points).argmax(), 0]
        for way in ((-1, 0, 0), (1, 0, 0), (0, 1, 0), (0, -1, 0))
    )
    assert model.locomotion == "fly" and {names[left], names[right]} == {"wing1_0", "wing2_0"}
    assert [names[joint] for joint in (top, parents[top], parents[left], bottom)] == [
        "feeler1_0",
        "head1_0",
        "body",
        "body",
    ]
