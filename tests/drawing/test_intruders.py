"""Gloves and objects on the sheet are no drawing."""

import cv2
import numpy as np
import pytest

from arsketch.drawing import read_sheet
from arsketch.simulation import Conditions, Hand, printed_page
from tests.drawing.test_on_sheet import HOUSE, MIDDLE, view
from tests.figures import draw, ellipse, likeness, wobbly

ERASER = cv2.boxPoints(((0, 0), (200, 85), 25))
COIN = ellipse(0, 0, 50, 50)
TOY = np.array([(-90, 40), (-60, -30), (0, -10), (30, -70), (90, -20), (60, 60), (0, 30)])


def with_object(page, outline, bgr, shadow=0.0, offset=(0, 0)):
    body = cv2.fillPoly(np.zeros(page.shape[:2], np.float32), [np.int32(outline + MIDDLE + offset)], 1)[..., None]
    shade = shadow * cv2.GaussianBlur(np.roll(body, (12, 8), (0, 1)), (0, 0), 6)[..., None]
    return np.uint8(page * (1 - shade) * (1 - body) + body * bgr)


@pytest.mark.parametrize("gray", [245, 205, 150, 100])
@pytest.mark.parametrize("seed", range(3))
def test_a_glove_on_an_empty_sheet_is_no_drawing(gray, seed):
    rng = np.random.default_rng([gray, seed])
    glove = Hand(tuple(rng.uniform(-40, 40, 2)), rng.uniform(-180, 0), (gray,) * 3)
    assert read_sheet([view(printed_page(), Conditions.random(rng), seed, hands=[glove])]) is None


@pytest.mark.parametrize("gray", [245, 150])
def test_a_glove_beside_the_drawing_is_left_out(gray):
    glove = Hand((68, -20), -30, (gray,) * 3)
    assert likeness(read_sheet([view(draw(printed_page(), HOUSE, width=5), hands=[glove])]), "house") > 0.9


@pytest.mark.parametrize(
    ("outline", "bgr", "shadow"),
    [
        (ERASER, (170, 150, 240), 0),
        (ERASER, (180, 90, 40), 0.35),
        (ERASER, (150, 150, 150), 0),
        (ERASER, (238, 238, 238), 0.3),
        (COIN, (90, 150, 180), 0),
        (TOY, (40, 40, 200), 0.35),
    ],
    ids=["pink eraser", "blue eraser", "grey eraser", "white eraser", "coin", "toy"],
)
def test_an_object_is_no_drawing_and_no_part_of_one(outline, bgr, shadow):
    hands_free = not shadow  # without one, it may as well be a ruled drawing
    assert read_sheet([view(with_object(printed_page(), outline, bgr, shadow))], hands_free) is None
    house = draw(printed_page(), HOUSE, center=MIDDLE - (130, 0), width=5)
    beside = with_object(house, outline, bgr, shadow, offset=(220, 60))
    assert likeness(read_sheet([view(beside)], hands_free), "house") > 0.9


@pytest.mark.parametrize("outline", [TOY, wobbly([ellipse(50, 50, 50, 44)], 1)[0] * 2.4 - 120], ids=["star", "ball"])
def test_a_shape_filled_in_with_felt_pen_is_a_drawing(outline):
    assert read_sheet([view(with_object(printed_page(), outline, (40, 40, 200)))]).color is not None


@pytest.mark.parametrize("outline", [ERASER, COIN], ids=["block", "disc"])
@pytest.mark.parametrize("seed", range(3))
def test_a_ruled_and_filled_shape_is_a_drawing_when_the_user_asks(outline, seed):
    page = with_object(printed_page(), outline, [(200, 60, 20), (40, 40, 200), (30, 30, 30)][seed])
    assert read_sheet([view(page, Conditions.random(np.random.default_rng(seed)), seed)]) is not None
