from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from arsketch.animation.drawn_direction import faces_other_way
from arsketch.models import ModelLibrary
from arsketch.simulation.demo import doodles
from arsketch.simulation.demo.paths import parse_strokes


def ink(doodle):
    strokes = [np.int32(2 * stroke + 20) for stroke in parse_strokes(doodle.lines)]
    return cv2.polylines(np.zeros((260, 260), np.uint8), strokes, False, 1, 2).view(bool)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("doodle", "name"), [(doodles.AIRPLANE, "airplane"), (doodles.TEAPOT, "teapot")])
def test_a_drawing_that_faces_right_matches_its_model_and_its_mirror_image_does_not(doodle, name, turns):
    model, drawn = ModelLibrary().find(name), ink(doodle)
    both = [SimpleNamespace(ink=np.rot90(one, -turns)) for one in (drawn, drawn[:, ::-1])]
    assert [faces_other_way(one, turns, model) for one in both] == [False, True]


def test_a_symmetrical_drawing_faces_neither_way():
    assert faces_other_way(SimpleNamespace(ink=ink(doodles.MONSTER)), 0, ModelLibrary().find("dog")) is None
