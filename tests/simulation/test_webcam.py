from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch.geometry import Camera
from arsketch.simulation import PRESETS, Conditions, Hand, Webcam, page_from_sheet, printed_page, sheet_pose

IDEAL = PRESETS["ideal"]
CAMERA = Camera.typical((640, 360))
WIDE = Camera(Camera.pinhole((645, 363), 380).matrix, (645, 363), np.array([-0.3, 0.09, 0.002, -0.001, 0]))
DOTS = np.array([(-100.0, 60, 0), (0, 0, 0), (90, -70, 0)])


def dotted_page(paper="a4"):
    page = np.full_like(printed_page(paper), 255)
    for x, y in cv2.transform(
        DOTS[None, :, :2], page_from_sheet(page.shape, page.shape[0] / {"a4": 210, "letter": 215.9}[paper])[:2]
    )[0]:
        cv2.circle(page, (round(16 * x), round(16 * y)), 16 * 8, (0, 0, 0), -1, cv2.LINE_AA, shift=4)
    return page


def dot(frame, near):
    """The centre and the spread of the darkness near a pixel, in linear light."""
    left, top = np.rint(near).astype(int) - 10
    light = frame[top : top + 21, left : left + 21, 1].astype(float) ** 2
    moments = cv2.moments(light.max() - light)
    center = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + (left, top)
    return center, np.array([moments["mu20"], moments["mu02"]]) / moments["m00"]


@pytest.mark.parametrize(("camera", "paper"), [(CAMERA, "a4"), (WIDE, "letter")])
def test_points_appear_where_the_camera_projects_them(camera, paper):
    pose = sheet_pose(35, 20, 400, turn_deg=-30, offset_mm=(60, 0))
    frame = Webcam(camera, IDEAL).capture(dotted_page(paper), pose)
    assert frame.shape == (*camera.size[::-1], 3)
    for expected in camera.project(DOTS, pose):
        assert dot(frame, expected)[0] == pytest.approx(expected, abs=0.08)


def test_motion_smears_about_the_true_place_and_rolling_shutter_shears():
    def motion(time):
        return sheet_pose(0, 0, 500, offset_mm=(400 * (time - 1), 0))

    look = replace(IDEAL, shutter_s=0.02, readout_s=0.03)
    frame = Webcam(CAMERA, look).capture(dotted_page(), motion, 1)
    speed_px = 400 * CAMERA.matrix[0, 0] / 500
    for x, y in CAMERA.project(DOTS, motion(1)):
        expected = (x + speed_px * 0.03 * (y - 179.5) / 360, y)
        center, spread = dot(frame, expected)
        assert center == pytest.approx(expected, abs=0.1)
        assert spread[0] - spread[1] == pytest.approx((speed_px * 0.02) ** 2 / 12, rel=0.25)


def test_a_seed_repeats_its_frames_and_noise_differs_between_them():
    look = Conditions.random(np.random.default_rng(3))
    first, second = (Webcam(CAMERA, look, seed=5) for _ in range(2))
    frames = [webcam.capture(printed_page(), sheet_pose(20)) for webcam in (first, second, first)]
    assert np.array_equal(frames[0], frames[1])
    assert not np.array_equal(frames[0], frames[2])


def test_noise_has_its_stated_strength():
    clean, noisy = (Webcam(CAMERA, replace(IDEAL, noise=noise)).capture(None, sheet_pose()) for noise in (0, 5))
    assert (noisy.astype(float) - clean).std() == pytest.approx(5, rel=0.05)


def test_overexposure_washes_out_pencil():
    page = printed_page()
    page[400:440, 500:700] = 215

    def contrast(exposure):
        frame = Webcam(CAMERA, replace(IDEAL, exposure=exposure)).capture(page, sheet_pose())
        return int(frame[150, 320, 1]) - int(frame[180, 320, 1])

    assert contrast(0.8) > 25
    assert contrast(1.5) < 5


def test_hands_cover_the_page_and_the_back_of_a_page_shows_no_markers():
    webcam = Webcam(CAMERA, IDEAL)
    blue, _, red = webcam.capture(printed_page(), sheet_pose(), hands=[Hand((0, 130))])[180, 320].astype(int)
    assert red > blue + 40
    assert np.array_equal(webcam.capture(printed_page(), sheet_pose(170)), webcam.capture(None, sheet_pose()))


def test_pose_angles_mean_what_they_say():
    up, right = np.array([[0.0, 50, 0]]), np.array([[50.0, 0, 0]])
    assert CAMERA.project(up, sheet_pose())[0, 1] < 170
    assert CAMERA.project(right, sheet_pose(0, 90))[0, 1] < 170
    assert CAMERA.project(right, sheet_pose(turn_deg=90))[0, 1] < 170
    assert sheet_pose(30).rotation[2, 1] == pytest.approx(0.5)
