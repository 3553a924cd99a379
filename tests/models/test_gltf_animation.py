"""Animations in users' glTF files, and in those that arsketch writes."""

import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.models import load_model, save_glb
from arsketch.models.formats.clip_names import choose_clips
from arsketch.models.rigging.skinning import byte_influences, skinned
from tests.models.test_gltf import QUARTER_TURN_ABOUT_Y, File

NO_TURN = [0, 0, 0, 1]


@pytest.fixture
def file(tmp_path):
    return File(tmp_path)


def animate(file, name, node, path, times, values, interpolation="LINEAR"):
    sampler = {"input": file.add(np.float32(times)[:, None]), "output": file.add(np.float32(values))}
    channel = {"sampler": 0, "target": {"node": node, "path": path}}
    animation = {"name": name, "samplers": [sampler | {"interpolation": interpolation}], "channels": [channel]}
    file.tree.setdefault("animations", []).append(animation)


def posed(model, clip, time):
    return skinned(model.points.T, *model.skin, model.rig.skeleton.joint_matrices(model.rig.clips[clip].pose(time)))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("2H_Melee_Idle Jump_Idle Idle Running_A Walking_Backwards Walking_A Cheer", "Idle Walking_A Cheer"),
        ("Rig|Attack Rig|Idle_HitReact_Left Rig|Idle_2 Rig|Gallop Rig|Walk", "Rig|Idle_2 Rig|Walk"),
        ("Survey Run WalkCycle", "Survey WalkCycle"),
        ("Death JumpAttack Run_Shoot Rig|Die|BaseLayer", ""),
        ("Rig|Idle|BaseLayer white_rabbit_WALK", "Rig|Idle|BaseLayer white_rabbit_WALK"),
    ],
)
def test_clips_are_chosen_by_name_and_none_is_violent(names, expected):
    chosen, stand_ins = choose_clips(names.split())
    assert [names.split()[index] for index in chosen.values()] == expected.split()
    assert expected or not stand_ins


@pytest.mark.parametrize("z_up", [False, True])
def test_a_turning_node_carries_its_children_also_after_export(file, tmp_path, z_up):
    file.node["translation"] = [1, 0, 0]
    file.tree["nodes"].append({"children": [0], "scale": [3, 3, 3], "translation": [7, 7, 7]})
    file.tree["scenes"][0]["nodes"] = [1]
    animate(file, "Take 001", 1, "rotation", [1, 3], [NO_TURN, QUARTER_TURN_ABOUT_Y])
    model = file.load(z_up=z_up)
    save_glb(model, tmp_path / "saved.glb")
    for each in (model, load_model(tmp_path / "saved.glb")):
        # Its corners are 1 and 2 sides from the hinge. Most of its vertices move, and that drift is taken out.
        moved = posed(each, "idle", 2 / 3)
        assert np.ptp(moved, axis=0) == pytest.approx((0.866, 0.5, 1) if z_up else (0.866, 1, 0.5), abs=2e-3)
        assert each.locomotion == "none"


@pytest.mark.parametrize(
    ("interpolation", "values", "height"),
    [("LINEAR", [0, 1], 0.25), ("STEP", [0, 1], 0), ("CUBICSPLINE", [0, 0, 1, 0, 1, 0], 0.15625 + 4 * 0.140625)],
)
def test_interpolation_is_as_the_specification_says(file, interpolation, values, height):
    animate(file, "Idle", 0, "translation", [0, 4], np.outer(values, (0, 1, 0)), interpolation)
    assert posed(file.load(), "idle", 1)[:, 1].min() == pytest.approx(height, abs=1e-3)


@pytest.mark.parametrize(("side", "targets"), [(2, 1), (3, 3), (60, 2), (60, 4)])
def test_morph_targets_play_also_after_export(file, tmp_path, side, targets):
    x, y = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, side)] * 2))
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = (corners + np.array([0, 1, side + 1, 0, side + 1, side])).reshape(-1, 1)
    waves = [np.outer(0.2 * np.sin((2 + n) * x + n * y), (0, 0, 1)) for n in range(targets)]
    file.tree["meshes"][0]["primitives"] = [
        {
            "attributes": {"POSITION": file.add(np.float32(np.column_stack([x, y, 0 * x])))},
            "indices": file.add(np.uint16(faces)),
            "targets": [{"POSITION": file.add(np.float32(wave))} for wave in waves],
        }
    ]
    keys = np.vstack([np.zeros(targets), np.eye(targets), np.zeros(targets)])
    animate(file, "Flutter", 0, "weights", range(len(keys)), keys.reshape(-1, 1))
    model = file.load()
    save_glb(model, tmp_path / "saved.glb")
    for each in (model, load_model(tmp_path / "saved.glb")):
        x, y = (each.points[:2].T - each.points[:2].min(axis=1)).T
        for n in range(targets):
            errors = posed(each, "idle", n + 1)[:, 2] - 0.2 * np.sin((2 + n) * x + n * y)
            assert np.ptp(errors) < 0.03 and errors.std() < 0.003


def test_a_skin_bends_and_keeps_its_clips_when_saved(file, tmp_path):
    file.tree["nodes"] += [{"children": [2]}, {"translation": [0, 1, 0]}]
    bound = np.float32([np.eye(4), np.eye(4)])
    bound[1, 3, 1] = -1
    file.tree["skins"] = [{"joints": [1, 2], "inverseBindMatrices": file.add(bound.reshape(2, 16))}]
    file.node["skin"] = 0
    file.attributes["JOINTS_0"] = file.add(np.uint8([[0, 1, 0, 0]] * 4))
    file.attributes["WEIGHTS_0"] = file.add(np.float32([[1, 0, 0, 0]] * 2 + [[0.2, 0.8, 0, 0]] * 2))
    animate(file, "Attack", 2, "translation", [0, 1], [(0, 1, 0), (0, 9, 0)])
    animate(file, "Idle", 2, "translation", [0, 1, 2], [(0, 1, 0), (0, 1, 1), (0, 1, 0)])
    save_glb(model := file.load(), tmp_path / "saved.glb")
    for each in (model, load_model(tmp_path / "saved.glb")):
        assert list(each.rig.clips) == ["idle"]
        assert posed(each, "idle", 1) - each.points.T == pytest.approx(np.outer(each.points[1], (0, 0, 0.8)), abs=5e-3)


def test_a_walk_that_travels_is_kept_on_the_spot_and_gives_the_speed(file):
    animate(file, "Walk", 0, "translation", [0, 2], [(0, 0, 0), (-3, 0, 0)])
    model = file.load()
    assert (model.locomotion, model.rig.forward, model.rig.speed) == ("walk", (-1, 0, 0), pytest.approx(1.5))
    assert posed(model, "move", 1.5) == pytest.approx(posed(model, "idle", 0), abs=1e-4)


def test_a_joint_that_is_named_twice_is_written_once():
    joints, weights = byte_influences(np.array([[7, 3, 3, 7]]), np.array([[0.4, 0.3, 0.3, 0]]))
    assert (joints.tolist(), weights.tolist()) == ([[3, 7, 0, 0]], [[153, 102, 0, 0]])


def test_an_animation_that_would_overflow_the_renderer_is_refused(file):
    animate(file, "Idle", 0, "scale", [0, 1], [(1, 1, 1), (1e30, 1, 1)])
    with pytest.raises(ArsketchError, match="out of sight"):
        file.load()


def test_a_damaged_animation_leaves_a_still_model_and_a_note(file, capsys):
    animate(file, "Idle", 0, "rotation", [0, 1, 2], [NO_TURN])
    assert file.load().rig is None
    assert "animations are damaged" in " ".join(capsys.readouterr().err.split())
