"""A drawing that lies sideways or upside down on the sheet, with every real stage but the finding of its turn."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch import App, Settings
from arsketch.geometry import Camera
from arsketch.recognition import Guess, Recognition, Recognizer
from arsketch.simulation import Webcam, sheet_pose

CAMERA = Camera.typical((640, 480))


def tower():
    """A tall blue block with a red top, as its artist sees it."""
    picture = np.full((400, 400, 3), 255, np.uint8)
    cv2.rectangle(picture, (130, 30), (270, 370), (200, 60, 20), -1)
    cv2.rectangle(picture, (130, 30), (270, 130), (20, 20, 220), -1)
    return cv2.rectangle(picture, (130, 30), (270, 370), (20, 20, 20), 6)


@pytest.mark.parametrize(("quarter_turns", "sheet_turn_deg"), [(1, 90), (2, 180), (3, 270), (1, 0)])
def test_the_inflated_drawing_stands_the_right_way_up(quarter_turns, sheet_turn_deg, drawn_on, monkeypatch):
    page = drawn_on(None).copy()
    page[220:620, 394:794] = np.rot90(tower(), -quarter_turns)
    frame = Webcam(CAMERA).capture(page, sheet_pose(45, distance_mm=430, turn_deg=sheet_turn_deg))
    answer = Recognition("unsure", [Guess("skyscraper", 0.3)])
    monkeypatch.setattr(Recognizer, "recognize", lambda *_, **__: replace(answer, quarter_turns=quarter_turns))
    with App(Settings("net"), timing="batch", text=False) as app:
        step = [app.step(frame, second, None if second else "space") for second in range(3)][-1]
    width, height = step.scene.selected.placement.size_mm
    assert step.label == "drawing" and (width, height) == pytest.approx((36, 86), abs=4)
    blue, _, red = cv2.split(step.picture.astype(np.int16) * (cv2.absdiff(step.picture, frame).max(2) > 50)[..., None])
    (red_y, red_x), (blue_y, blue_x) = (np.argwhere(mask).mean(axis=0) for mask in (red - blue > 70, blue - red > 70))
    assert blue_y - red_y > max(25, 2 * abs(red_x - blue_x))
