"""The app with every real stage but the finding of the things."""

from functools import cache

import cv2
import numpy as np
import pytest

from arsketch import App, Settings
from arsketch.drawing.drawing import make_drawing
from arsketch.geometry import Camera
from arsketch.live.engine import Engine
from arsketch.recognition import Guess, Recognition
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from arsketch.ui.inputs import Click

PLACES_MM = {"house": (-55, -30), "sun": (-50, 40), "horse": (40, -30)}


@cache
def found(name):
    x, y = np.multiply(PLACES_MM[name], (4, -4)) + (384, 264)
    page = cv2.rectangle(np.full((528, 768, 3), 255, np.uint8), (x - 80, y - 80), (x + 79, y + 79), (0, 0, 0), 4)
    return make_drawing(page, page[..., 0] < 128, 4), Recognition("ok", [Guess(name, 0.9)])


@pytest.fixture
def frame(drawn_on, monkeypatch):
    monkeypatch.setattr(Engine, "find_objects", lambda *_: map(found, PLACES_MM))
    return Webcam(Camera.typical((640, 480))).capture(drawn_on(HOUSE), sheet_pose(45, distance_mm=400))


@pytest.mark.parametrize("mirror", [False, True])
def test_the_log_lists_every_thing_and_a_click_on_a_floating_model_selects_it(frame, mirror):
    with App(Settings("net", mirror=mirror), timing="batch", text=False) as app:
        step = [app.step(frame, second, None if second else "space") for second in range(4)][-1]
        red, green, blue = (step.picture[..., channel].astype(int) for channel in (2, 1, 0))
        changed = cv2.absdiff(step.picture, frame[:, ::-1] if mirror else frame).max(axis=2) > 40
        y, x = np.median(np.argwhere(changed & (red - blue > 120) & (green > 0.7 * red)), axis=0)
        clicked = app.step(frame, 3.1, Click(x, y))
    objects = step.record(3)["objects"]
    assert [(one["id"], one["label"]) for one in objects] == list(enumerate(PLACES_MM, 1))
    assert np.array([one["center_mm"] for one in objects]) == pytest.approx(np.array([*PLACES_MM.values()]), abs=0.5)
    assert (step.label, clicked.label) == ("house", "sun")


@pytest.mark.parametrize("stay", [False, True])
def test_a_creature_wanders_unless_it_is_told_to_stay(frame, stay):
    with App(Settings("net", stay=stay), timing="batch", text=False) as app:
        steps = (app.step(frame, second, None if second else "space") for second in range(9))
        places = [step.objects[2].animator.posed.sheet_from_model[:2, 3] for step in steps if step.objects]
    assert (np.ptp(places[2:], axis=0).max() < 1) == stay
