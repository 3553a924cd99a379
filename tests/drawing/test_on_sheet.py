from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch.drawing import read_photo, read_sheet
from arsketch.geometry import Camera, Sighting
from arsketch.simulation import PRESETS, Conditions, Hand, Webcam, printed_page, sheet_pose
from arsketch.simulation.pens import WIDTH_MM, lay_ink
from arsketch.simulation.photos import snapshot
from tests.figures import FIGURES, draw, ellipse, fill, likeness, line

CAMERA = Camera.typical((1280, 720))
POSE = sheet_pose(25, 10, 380)
HOUSE = FIGURES["house"]
MIDDLE = np.array([594, 420])  # of the page, at 4 pixels a millimetre


def view(page, conditions=PRESETS["typical"], seed=0, **scene):
    frame = Webcam(CAMERA, conditions, seed).capture(page, POSE, **scene)
    return frame, Sighting(POSE, CAMERA, conditions.mirrored)


@pytest.mark.parametrize("medium", WIDTH_MM)
@pytest.mark.parametrize("seed", range(3))
def test_any_pen_in_any_light_gives_the_same_lines(medium, seed):
    page = draw(printed_page(), HOUSE, width=4 * WIDTH_MM[medium], medium=medium)
    frame, camera, pose = snapshot(page, np.random.default_rng(seed))
    assert likeness(read_sheet([(frame, Sighting(pose, camera))]), "house") > 0.9


def test_yellow_is_ink():
    page = draw(printed_page(), HOUSE, width=7, rgb=(255, 235, 40))
    assert likeness(read_sheet([view(page)]), "house") > 0.9


def test_place_and_size_are_in_the_sheets_frame():
    drawing = read_sheet([view(draw(printed_page(), FIGURES["sun"], size=140, center=MIDDLE + (240, -120)))])
    assert drawing.center_mm == pytest.approx((60, 30), abs=1)
    assert drawing.size_mm == pytest.approx((35, 35), abs=2)
    assert drawing.color is None


@pytest.mark.parametrize("seed", range(12))
def test_an_empty_sheet_is_blank_under_any_shadow_or_hand(seed):
    rng = np.random.default_rng(seed)
    page = printed_page()
    shade = np.zeros(page.shape[:2], np.float32)
    cv2.ellipse(shade, (rng.uniform(300, 800, 2) * (1, 0.7), rng.uniform(60, 700, 2), rng.uniform(0, 180)), 1, -1)
    shade = cv2.GaussianBlur(shade, (0, 0), rng.uniform(3, 20))
    page = np.uint8(page * (1 - rng.uniform(0.2, 0.55) * shade[..., None]))
    hands = [Hand(tuple(rng.uniform(-50, 50, 2)), rng.uniform(-180, 0))] * (seed % 2)
    assert read_sheet([view(page, Conditions.random(rng), seed, hands=hands)]) is None


def with_name(page):
    letters = np.zeros(page.shape[:2], np.uint8)
    cv2.putText(letters, "Mia 6", (840, 660), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 255, 2)
    return lay_ink(page, letters.astype(np.float32) / 255, "marker")


def with_scenery(page):
    blades = np.c_[np.linspace(-40, 140, 90), np.resize([96, 112], 90)]
    page = draw(page, [blades], width=6, medium="crayon", rgb=(50, 170, 60))
    page = draw(page, FIGURES["sun"], size=110, center=MIDDLE + (-310, -195), rgb=(250, 190, 20))
    return draw(page, [ellipse(50, 50, 50, 22)], size=130, center=MIDDLE + (300, -215), rgb=(70, 140, 230))


def with_pen(page):
    return cv2.line(page, (830, 200), (900, 640), (150, 60, 30), 32)


def with_pen_at_work(page):
    return cv2.line(page, (730, 540), (1150, 640), (70, 70, 70), 30)


def with_show_through(page):
    return draw(page, FIGURES["snowman"], size=450, width=6, rgb=(228, 228, 228))


def with_crease(page):
    fold = cv2.GaussianBlur(cv2.line(np.zeros(page.shape[:2], np.float32), (300, 0), (900, 840), 1, 4), (0, 0), 2.5)
    return np.uint8(page * (1 - 0.18 * fold[..., None]))


@pytest.mark.parametrize(
    "clutter", [with_name, with_scenery, with_pen, with_pen_at_work, with_show_through, with_crease]
)
def test_what_is_not_the_subject_is_left_out(clutter):
    assert likeness(read_sheet([view(clutter(draw(printed_page(), HOUSE, width=5)))]), "house") > 0.88


@pytest.mark.parametrize("skin", [(226, 172, 142), (110, 70, 50), (240, 205, 190)])
def test_fingers_beside_the_drawing_are_left_out(skin):
    hand = Hand((58, -10), -30, skin)
    assert likeness(read_sheet([view(draw(printed_page(), HOUSE), hands=[hand])]), "house") > 0.9


@pytest.mark.parametrize("rgb", [(220, 40, 40), (250, 220, 40), (50, 110, 220)])
@pytest.mark.parametrize("size", [380, 560])
def test_colouring_in_keeps_the_outline_and_gives_the_colour_even_over_the_frame(rgb, size):
    page = draw(fill(printed_page(), ellipse(50, 50, 50, 50), rgb, size), [ellipse(50, 50, 50, 50)], size)
    drawing = read_sheet([view(page)])
    assert drawing.color == pytest.approx(rgb, abs=55)
    assert drawing.size_mm[0] == pytest.approx(size / 4, abs=4)
    assert drawing.sketch.lines[70:186, 70:186].mean() < 2


def test_the_sharp_frame_is_used_though_the_newest_is_blurred():
    page = draw(printed_page(), HOUSE, width=2, medium="pencil")
    blurred = [view(page, Conditions(blur_px=7), seed) for seed in range(2)]
    assert likeness(read_sheet([blurred[0], view(page), blurred[1]]), "house") > 0.95


def test_a_mirrored_stream_gives_the_drawing_as_drawn():
    mirrored = view(draw(printed_page(), HOUSE), replace(PRESETS["typical"], mirrored=True))
    assert likeness(read_sheet([mirrored]), "house") > 0.97


@pytest.mark.parametrize("roll", [0, 90, 200])
def test_a_large_photo_with_crayon_over_markers_has_the_sheets_up(roll):
    page = draw(printed_page(), HOUSE, width=2, medium="ballpoint")
    page = draw(page, [line(-70, -45, -60, 140, -75, -40, -68, 100)], width=14, medium="crayon")
    frame = Webcam(Camera.typical((2400, 1800))).capture(page, sheet_pose(15, roll, 380))
    drawing, on_sheet = read_photo(frame[..., ::-1].copy())
    assert on_sheet
    assert likeness(drawing, "house") > 0.95


def test_a_coloured_in_trunk_that_reaches_the_frame_is_no_pen():
    page = fill(printed_page(), line(44, 30, 56, 30, 56, 122, 44, 122), (60, 140, 60))
    drawing = read_sheet([view(draw(page, [ellipse(50, 15, 30, 20)]))])
    assert drawing.size_mm[1] > 110


@pytest.mark.parametrize("roll", [0, 30, 90, 170, 285])
def test_camera_turns_show_the_drawing_as_the_camera_sees_it(roll):
    pose = sheet_pose(30, roll, 480)
    frame = Webcam(CAMERA).capture(draw(printed_page(), HOUSE), pose)
    turns = read_sheet([(frame, Sighting(pose, CAMERA))]).camera_turns
    top_after_turning = [(0, 50, 0), (50, 0, 0), (0, -50, 0), (-50, 0, 0)]
    assert turns == CAMERA.project(np.array(top_after_turning), pose)[:, 1].argmin()
