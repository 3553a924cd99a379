"""Layout and trips, with boxes for models."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import trimesh
from shapely import MultiPoint

from arsketch.animation import Animator, Diorama, Placement
from arsketch.animation.rotations import rotation_about
from arsketch.geometry import Camera, Sighting
from arsketch.models import Model, Part
from arsketch.models.rigging.rig import Clip, Rig, Skeleton
from arsketch.models.rigging.transforms import IDENTITY
from arsketch.simulation import sheet_pose

CAMERA = Camera.typical((1280, 720))
DESK = Sighting(sheet_pose(55, distance_mm=480), CAMERA)
SPEED = 0.6


def box(width, height, depth, locomotion=None, turn_deg=0):
    """With a locomotion, its one joint slides back by a length in each cycle of `move`, as a planted foot does."""
    mesh = trimesh.creation.box(bounds=[(-width / 2, 0, -depth / 2), (width / 2, height, depth / 2)])
    stride = np.array([[IDENTITY], [IDENTITY - np.eye(10)[2]]])
    clips = {"idle": Clip(1, stride[[0, 0]]), "move": Clip(1 / SPEED, stride), "react": Clip(1, stride[[0, 0]])}
    rig = locomotion and Rig(Skeleton(("root",), np.array([-1]), np.zeros((1, 3))), clips, locomotion, speed=SPEED)
    return Model((Part.plain(np.float32(mesh.vertices), mesh.faces, (1, 1, 1)),), turn_deg=turn_deg, rig=rig)


HOUSE, TREE, SUN, ROCKET = box(1, 1, 0.8), box(0.6, 1, 0.6), box(1, 1, 0.3), box(0.2, 1, 0.2)
DOG = box(0.35, 0.7, 1, "walk", 55)


def thing(model, x, bottom, width, height, quarter_turns=0, **more):
    """Placed in the picture's own frame, which lies on the sheet as `quarter_turns` says."""
    center = rotation_about("z", -90 * quarter_turns)[:2, :2] @ (x, bottom + height / 2)
    return Animator(model, Placement(tuple(center), (width, height), 0, quarter_turns=quarter_turns, **more))


def corners(posed):
    return trimesh.transform_points(posed.model.points.T, posed.sheet_from_model)


def play(animators, times, sighting=DESK, stay=False):
    diorama = Diorama(stay)
    return [diorama.pose(dict(enumerate(animators)), time, sighting) for time in times]


def overlap_mm2(first, second, slimming=1.0):
    one, other = (
        points.mean(axis=0) + slimming * (points - points.mean(axis=0)) for points in map(corners, (first, second))
    )
    if one[:, 2].min() >= other[:, 2].max() or other[:, 2].min() >= one[:, 2].max():
        return 0
    return MultiPoint(one[:, :2]).convex_hull.intersection(MultiPoint(other[:, :2]).convex_hull).area


@pytest.mark.parametrize("sheet_turn_deg", [0, 90, 180])
@pytest.mark.parametrize("turns", range(4))
def test_things_on_a_ground_line_stand_side_by_side_and_the_sun_floats_over_its_drawing(turns, sheet_turn_deg):
    things = [
        thing(HOUSE, -42, -50, 40, 40, turns),
        thing(TREE, 45, -46, 35, 70, turns),
        thing(DOG, 3, -53, 28, 20, turns),
        thing(SUN, -40, 30, 30, 30, turns, can_float=True),
    ]
    sighting = Sighting(sheet_pose(55, distance_mm=600, turn_deg=sheet_turn_deg), CAMERA)
    *grounded, sun = (corners(one) @ rotation_about("z", -90 * turns) for one in play(things, [2], sighting)[0])
    assert [one[:, 0].mean() for one in grounded] == pytest.approx([-42, 45, 3], abs=2)
    assert [one[:, 1].min() for one in grounded] == pytest.approx([-53] * 3, abs=4)
    assert [one[:, 2].min() for one in grounded] == pytest.approx([0] * 3, abs=0.01)
    assert 55 < grounded[1][:, 2].max() <= 70.1 and 14 < grounded[2][:, 2].max() < 24
    assert sun.mean(axis=0)[:2] == pytest.approx((-40, 45), abs=1) and sun[:, 2].min() > 30


def test_an_airplane_that_is_drawn_on_the_ground_stays_there():
    _, airplane = play([thing(HOUSE, -50, -50, 40, 40), thing(SUN, 30, -48, 50, 20, can_float=True)], [2])[0]
    assert corners(airplane)[:, 2].min() == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("seed", range(12))
def test_up_to_twelve_things_never_overlap_however_they_are_drawn(seed):
    rng = np.random.default_rng(seed)
    boxes = np.column_stack([rng.uniform((-70, -65), (70, 0), (seed + 2, 2)), rng.uniform(15, 65, (seed + 2, 2))])[:12]
    boxes[1, :2] = boxes[0, :2]
    things = [thing([HOUSE, TREE, DOG, SUN][n % 4], *row, can_float=n % 4 == 3) for n, row in enumerate(boxes)]
    posed = play(things, [2])[0]
    assert max(overlap_mm2(*pair) for pair in combinations(posed, 2)) < 1
    assert min(one.length_mm / max(one.placement.size_mm) for one in things) > 0.3


def test_an_enlarged_thing_pushes_its_neighbour_aside():
    things = [thing(HOUSE, -25, -40, 40, 40, zoom=2), thing(TREE, 25, -40, 30, 50)]
    house, tree = play(things, [2])[0]
    assert overlap_mm2(house, tree) == 0 and corners(house)[:, 2].max() > 65 and corners(tree)[:, 2].max() > 40


@pytest.mark.parametrize("distance_mm", [350, 500])
@pytest.mark.parametrize("tilt_deg", [0, 30, 45])
@pytest.mark.parametrize("alone", [True, False])
def test_everything_is_in_the_picture_from_where_the_manual_puts_the_camera(alone, tilt_deg, distance_mm):
    sighting = Sighting(sheet_pose(tilt_deg, distance_mm=distance_mm), CAMERA)
    others = [thing(SUN, 70, 25, 40, 40, can_float=True), thing(TREE, -70, -5, 40, 70), thing(DOG, 60, -64, 40, 30)]
    things = [thing(replace(ROCKET, motion="hover"), 0, -62, 30, 127), *([] if alone else others)]
    for posed in play(things, np.arange(1, 12, 0.5), sighting):
        pixels = CAMERA.project(np.vstack([corners(one) for one in posed]), sighting.pose)
        assert (pixels > 0).all() and (pixels < CAMERA.size).all()
    assert things[0].length_mm > 80


@pytest.mark.parametrize("sheet_turn_deg", [0, 180])
@pytest.mark.parametrize("flipped", [False, True])
def test_it_faces_the_side_of_the_page_that_it_was_drawn_facing(flipped, sheet_turn_deg):
    sighting = Sighting(sheet_pose(55, turn_deg=sheet_turn_deg), CAMERA)
    nose = play([thing(DOG, 0, 0, 40, 30, flipped=flipped)], [2], sighting)[0][0].rotation[:, 2]
    assert (nose[0] < 0) == flipped and (sighting.pose.rotation @ nose)[2] < 0  # and a little towards the camera


def farm(locomotion="walk"):
    creature = box(0.35, 0.7, 1, locomotion, 55)
    walkers = [thing(creature, 0, -50, 34, 24), thing(creature, 10, 10, 40, 28, flipped=True)]
    return [*walkers, thing(HOUSE, -60, -52, 50, 50), thing(TREE, 60, -50, 35, 70)]


@pytest.mark.parametrize("locomotion", ["walk", "hop", "drive", "swim", "sail", "fly"])
def test_creatures_rest_then_go_round_the_others_on_the_paper_and_come_home(locomotion):
    frames = play(farm(locomotion), np.arange(1, 60, 0.2))
    for index in (0, 1):
        points = np.array([corners(posed[index]) for posed in frames])
        away = np.linalg.norm(points - points[0], axis=2).max(axis=1)
        assert away[:10].max() < 0.01 and away.max() > 25 and away[np.argmax(away > 25) :].min() < 0.01
        assert np.abs(np.diff(points.mean(axis=1), axis=0)).max() < 0.2 * 40 * SPEED * 1.1
        assert locomotion == "fly" or (np.abs(points[..., :2]) < (139.7 + 3, 105 + 3)).all()
    assert max(overlap_mm2(*pair, slimming=0.8) for posed in frames[::2] for pair in combinations(posed, 2)) < 1


def test_creatures_use_all_of_a_tall_plain_page_and_keep_to_it():
    tall = Sighting(sheet_pose(40, distance_mm=700), CAMERA, page_mm=(160, 390))
    frames = play([thing(DOG, 30, 110, 40, 30)], np.arange(1, 90, 0.3), tall)
    points = np.array([corners(posed[0])[:, :2] for posed in frames])
    assert (np.abs(points) < (80 + 3, 195 + 3)).all() and points[..., 1].mean(axis=1).max() > 145


def test_trips_are_the_same_every_time_and_stay_stops_them():
    first, second, staying = (
        np.array([[one.sheet_from_model for one in posed] for posed in play(farm(), range(1, 15), stay=stay)])
        for stay in (False, False, True)
    )
    assert (first == second).all() and np.ptp(first, axis=0).max() > 20 and np.ptp(staying, axis=0).max() < 1e-6


@pytest.mark.parametrize("flipped", [False, True])
def test_a_planted_foot_does_not_slide(flipped):
    posed = [one for (one,) in play([thing(DOG, 0, -20, 50, 35, flipped=flipped, zoom=1.2)], np.arange(3, 25, 1 / 30))]
    body = np.array([one.sheet_from_model[:2, 3] for one in posed])
    foot = np.array([(one.sheet_from_model @ one.joint_matrices[0])[:2, 3] for one in posed])
    body_steps, foot_steps = (np.linalg.norm(np.diff(path, axis=0), axis=1) for path in (body, foot))
    walking = body_steps > 0.9 * body_steps.max()
    assert walking.sum() > 30 and np.median(foot_steps[walking] / body_steps[walking]) < 0.1


def test_a_creature_stops_to_react_and_gives_way_to_a_thing_that_appears_on_its_path():
    diorama, animators, time = Diorama(), dict(enumerate(farm()[::2])), 0
    dog = animators[0]
    while np.hypot(*dog.offset[:2]) < 45:
        diorama.pose(animators, time := time + 0.1, DESK)
    dog.react(time)
    before = dog.offset
    diorama.pose(animators, time := time + 0.5, DESK)
    assert (dog.offset == before).all()

    x, y = dog.stance[:2] + dog.offset[:2] / 2
    animators[5] = thing(TREE, x, y - 7, 10, 16)
    frames = [diorama.pose(animators, time + 1 + step / 10, DESK) for step in range(200)]
    assert max(overlap_mm2(posed[0], posed[2], slimming=0.8) for posed in frames[1:]) < 1
