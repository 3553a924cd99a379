from dataclasses import replace

import cv2
import numpy as np
import pytest
import trimesh

from arsketch.animation import Animator, Placement
from arsketch.animation.rotations import rotation_about
from arsketch.geometry import Pose
from arsketch.models import Model, Part
from arsketch.models.model import MOTIONS

BOX = trimesh.creation.box(bounds=[(-0.3, 0, -0.2), (0.3, 1, 0.2)])
TOWER = Model((Part.plain(np.float32(BOX.vertices), BOX.faces, (1, 1, 1)),))
PLACE = Placement((0, 0), (60, 90), born=10)
TO_EYE, SCREEN_UP = (0, 0, -1), (0, -1, 0)


def pose(tilt=0, roll=0, spin=0, yaw=0):
    rotation = (
        rotation_about("z", roll)
        @ rotation_about("y", yaw)
        @ rotation_about("x", 180 - tilt)
        @ rotation_about("z", spin)
    )
    return Pose(cv2.Rodrigues(rotation)[0], (0, 0, 400))


def posed(view, time=20, model=TOWER, placement=PLACE):
    return Animator(model, placement).pose(time, view)


def corners(*arguments, **options):
    return trimesh.transform_points(BOX.vertices, posed(*arguments, **options).sheet_from_model)


def test_on_a_desk_it_stands_on_the_drawing_at_its_size():
    found = corners(pose(60), placement=replace(PLACE, center_mm=(30, -20)))
    assert found.mean(axis=0)[:2] == pytest.approx((30, -20))
    assert (found[:, 2].min(), found[:, 2].max()) == pytest.approx((0, 90), abs=1e-3)


def test_zoom_and_turn():
    assert corners(pose(60), placement=replace(PLACE, zoom=1.5))[:, 2].max() == pytest.approx(135)
    turn = posed(pose(60)).rotation.T @ posed(pose(60), placement=replace(PLACE, turn_deg=40)).rotation
    assert turn == pytest.approx(rotation_about("y", 40))


def test_it_eases_to_a_new_zoom_at_the_same_pace_at_any_frame_rate():
    def height_after(*times):
        animator = Animator(TOWER, PLACE)
        animator.pose(20, pose(60))
        animator.ease_to(replace(PLACE, zoom=2))
        return [animator.pose(20 + time, pose(60)) for time in times][-1].sheet_from_model[2, 1]

    assert 90 < height_after(0.03) < height_after(0.06) == pytest.approx(height_after(0.02, 0.04, 0.06))
    assert height_after(2) == pytest.approx(180)


@pytest.mark.parametrize("spin", [0, 70, 180, 260])
@pytest.mark.parametrize("tilt", [-20, 0, 15, 30, 45, 65])
def test_it_is_born_upright_and_showing_its_front(tilt, spin):
    view = pose(tilt, spin=spin)
    _, up, front = (view.rotation @ posed(view).rotation).T
    assert up @ SCREEN_UP > 0.65 and front @ TO_EYE > 0.65
    assert up @ TO_EYE > 0  # never seen from underneath


@pytest.mark.parametrize("roll", [90, 180, 225])
def test_it_stands_and_faces_a_rolled_camera(roll):
    assert posed(pose(55, roll=roll)).rotation == pytest.approx(posed(pose(55)).rotation, abs=1e-6)


@pytest.mark.parametrize("axis", ["tilt", "yaw"])
def test_it_never_jumps_or_sinks_as_the_sheet_tips(axis):
    animator = Animator(TOWER, PLACE)
    path = np.array(
        [
            trimesh.transform_points(
                BOX.vertices, animator.pose(20 + step / 30, pose(**{axis: angle})).sheet_from_model
            )
            for step, angle in enumerate(np.arange(-70, 70, 0.5))
        ]
    )
    assert np.linalg.norm(np.diff(path, axis=0), axis=2).max() < 4.5  # mm in a frame, of a 90 mm model
    assert path[..., 2].min(axis=1) == pytest.approx(0, abs=1e-3)


def after_spinning(tilt, degrees):
    animator = Animator(TOWER, PLACE)
    for step, spin in enumerate([*np.linspace(0, degrees, 60), *[degrees] * 60]):
        last = animator.pose(20 + step / 30, pose(tilt, spin=spin))
    return last


@pytest.mark.parametrize(("tilt", "degrees"), [(55, 170), (0, 30)])
def test_it_turns_with_the_paper(tilt, degrees):
    assert after_spinning(tilt, degrees).sheet_from_model == pytest.approx(posed(pose(tilt)).sheet_from_model, abs=1e-4)


def test_it_rights_itself_on_a_sheet_held_upside_down():
    up = pose(spin=180).rotation @ after_spinning(0, 180).rotation[:, 1]
    assert up @ SCREEN_UP > 0.75


def test_it_grows_out_of_the_page():
    heights = [corners(pose(60), 10 + age)[:, 2].max() for age in (0, 0.1, 0.2, 0.7, 5)]
    assert 0 < heights[0] < 5 < heights[1] < heights[2] < heights[3] == pytest.approx(heights[4])


@pytest.mark.parametrize("motion", MOTIONS)
def test_idle_motions_are_gentle_and_stay_above_the_paper(motion):
    model = replace(TOWER, motion=motion)
    path = np.array([corners(pose(60), time, model) for time in np.arange(11, 15, 1 / 30)])
    steps = np.linalg.norm(np.diff(path, axis=0), axis=2)
    assert (steps.max() > 0.05) == (motion != "still")
    assert steps.max() < 3.5
    assert path[..., 2].min() > (8 if motion == "hover" else -1e-3)


@pytest.mark.parametrize(("quarter_turns", "feet"), [(0, (0, -45)), (1, (-45, 0)), (2, (0, 45))])
def test_an_inflated_drawing_lies_on_its_ink_and_gets_up_about_its_feet(quarter_turns, feet):
    model, placement = replace(TOWER, is_drawing=True), replace(PLACE, quarter_turns=quarter_turns)
    view = pose(60, spin=90 * quarter_turns)
    path = np.array([corners(view, time, model, placement) for time in np.linspace(10, 11.2, 37)])
    assert np.abs(path[0]).max(axis=0) == pytest.approx((45, 27, 1) if quarter_turns == 1 else (27, 45, 1), abs=0.2)
    assert path[:, BOX.vertices[:, 1] == 0, :2].mean(axis=1) == pytest.approx(np.tile(feet, (37, 1)), abs=0.01)
    assert (path[-1, :, 2].min(), path[-1, :, 2].max()) == pytest.approx((0, 90), abs=1e-3)
    assert path[..., 2].min() > -0.01 and np.linalg.norm(np.diff(path, axis=0), axis=2).max() < 12
