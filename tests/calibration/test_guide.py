"""Live calibration, with a simulated person who does as the guide says."""

import itertools

import cv2
import numpy as np
import pytest

from arsketch.calibration.boards import Chessboard, FirstOf, Sheet, own_board
from arsketch.calibration.guide import Guide
from arsketch.calibration.overlay import draw_guide
from arsketch.simulation import Conditions, Webcam
from benchmarks.calibration_scenes import page, pose_at, random_camera

TRUTH = random_camera(75, np.random.default_rng(1), (800, 450))
TILTS = {"top": (-32, 0), "bottom": (32, 0), "left": (0, 32), "right": (0, -32)}


def new_guide(mirror=False):
    return Guide(FirstOf(Sheet(), own_board()), mirror)


def obey(advice, rng):
    if advice.cell:
        # Its edge, and not its middle, goes to the ring.
        ring, width = np.add(advice.cell[::-1], 0.5) / (6, 4), rng.uniform(0.33, 0.45)
        place = ring - np.sign(ring - 0.5) * width * np.array([0.4, 0.5])
        return pose_at(TRUTH, place + rng.normal(0, 0.03, 2), width, rng.normal(0, 5, 2))
    side = advice.title.partition(": ")[2].partition(" ")[0]
    tilt = TILTS.get(side, rng.uniform(-30, 30, 2))
    return pose_at(TRUTH, rng.normal(0.5, 0.05, 2), rng.uniform(0.42, 0.55), tilt, rng.uniform(-12, 12))


@pytest.mark.parametrize("kind", ["sheet", "board"])
def test_following_the_advice_ends_in_a_good_calibration(kind):
    guide, rng, webcam = new_guide(), np.random.default_rng(0), Webcam(TRUTH, Conditions(curl_mm=2))
    titles = []
    while not guide.done:
        titles.append(guide.advice.title)
        assert len(titles) <= 20, titles  # three seconds for each makes a minute
        frame = webcam.capture(page(kind), obey(guide.advice, rng))
        for pause in (0, 0.3):
            guide.step(frame, 3 * len(titles) + pause)
    assert titles[0].startswith("Show") and "Move it to the top left corner" in titles
    tilts = [title for title in titles if title.startswith("Tilt it more")]
    assert tilts and len(tilts) == len(set(tilts))  # each is met the first time, so the sides are named rightly
    assert guide.verdict.grade == "good" and guide.verdict.covered[::3, ::5].all()
    assert guide.verdict.estimate.camera.matrix[0, 0] == pytest.approx(TRUTH.matrix[0, 0], rel=0.005)


def test_a_chessboard_at_rest_is_taken_however_its_corners_are_numbered():
    guide, webcam = Guide(Chessboard((9, 6))), Webcam(TRUTH)
    for index in range(6):
        for pause in (0, 0.3):
            guide.step(webcam.capture(page("chessboard"), pose_at(TRUTH, (0.3 + index / 12, 0.5), 0.4)), index + pause)
    assert len(guide.views) == 6


def test_moving_blurred_and_repeated_views_are_not_taken():
    guide, webcam, clock = new_guide(), Webcam(TRUTH), itertools.count(0, 0.25)
    for step in range(4):
        sharp = webcam.capture(page("sheet"), pose_at(TRUTH, (0.4 + 0.03 * step, 0.5), 0.6))
        guide.step(sharp, next(clock))
    assert guide.seen and not guide.views and guide.advice.title == "Hold it still"
    guide.step(cv2.GaussianBlur(sharp, (0, 0), 2), next(clock))
    assert not guide.views and "blurred" in guide.advice.title
    for _ in range(3):
        guide.step(sharp, next(clock))
    assert len(guide.views) == 1 and not guide.done
    guide.step(webcam.capture(page("board"), pose_at(TRUTH, (0.5, 0.5), 0.6)), next(clock))
    assert guide.advice.title == "Keep to the drawing sheet"


@pytest.mark.parametrize(("mirror", "mirrored_stream"), list(itertools.product([False, True], repeat=2)))
def test_the_place_that_is_named_is_the_one_that_is_shown(mirror, mirrored_stream):
    guide, webcam = new_guide(mirror), Webcam(TRUTH, Conditions(mirrored=mirrored_stream))
    frame = webcam.capture(page("sheet"), pose_at(TRUTH, (0.5, 0.5), 0.45))
    for time in (0, 0.3):
        guide.step(frame, time)
    draw_guide(picture := np.zeros_like(frame), guide, 5)
    left, right = (picture[56, x].any() for x in (66, 733))
    assert left != right and guide.advice.title == f"Move it to the top {'left' if left else 'right'} corner"
    assert right == (mirror != mirrored_stream)
