from copy import copy
from types import SimpleNamespace

import numpy as np
import pytest

from arsketch.geometry import Camera, Pose, Sighting
from arsketch.scene import Result, Scene
from tests.live.scripted import Named


def result(category, x, side=40):
    return Result(SimpleNamespace(center_mm=(x, 0), size_mm=(side, side), on_plain_page=False), None, category, Named())


def ids(scene):
    return {one.label: one.id for one in scene.objects}


@pytest.fixture
def scene():
    scene = Scene()
    scene.update([result("cat", -60), result("dog", 0), result("sun", 60)], time=0)
    return scene


def test_ids_follow_places_and_are_never_used_twice(scene):
    scene.update([result("bird", 120), result("wolf", 5, side=50), result("cat", -62)], time=1)
    assert ids(scene) == {"cat": 1, "wolf": 2, "bird": 4}
    scene.update([], time=2)
    scene.update([result("cat", -60)], time=3)
    assert ids(scene) == {"cat": 5}


def test_of_two_drawings_in_an_object_s_place_the_nearer_gets_its_id(scene):
    scene.update([result("far", 15), result("near", -3)], time=1)
    assert ids(scene) == {"far": 4, "near": 2}


def test_an_object_whose_result_is_unchanged_carries_on(scene):
    cat = scene.objects[0]
    appeared = scene.update([cat.result, result("dog", 0)], time=7)
    assert scene.objects[0] is cat and [(one.id, one.placement.born) for one in appeared] == [(2, 7)]


@pytest.mark.parametrize(("mirrored", "label"), [(False, "sun"), (True, "cat")])
def test_a_click_selects_the_nearest_and_adjustments_act_on_it_alone(scene, mirrored, label):
    scene.select_at((420, 200), Sighting(Pose([np.pi, 0, 0], [0, 0, 400]), Camera.typical((640, 480)), mirrored))
    scene.adjust_selected(turn_steps=2, zoom_steps=1)
    adjusted = [(one.label, one.placement.turn_deg, one.placement.zoom) for one in scene.objects]
    assert [entry for entry in adjusted if entry[1:] != (0, 1)] == [(label, 60, 1.2)]
    scene.update([result("dog", 0)], time=1)
    assert scene.selected.label == "dog"


def test_a_correction_keeps_the_id_and_turn_and_leaves_a_snapshot_alone(scene):
    scene.adjust_selected(turn_steps=1)
    snapshot = copy(scene)
    (tiger,) = scene.correct(1, result("tiger", -60), time=4)
    assert scene.selected is tiger and (tiger.id, tiger.placement.turn_deg, tiger.placement.born) == (1, 30, 4)
    assert snapshot.selected.label == "cat" and scene.correct(99, result("ghost", 0), time=5) == []
