"""Each board is found in simulated pictures, where it truly is."""

from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from arsketch.calibration.boards import Charuco, Chessboard, FirstOf, Sheet, own_board, write_board
from arsketch.geometry import Camera
from arsketch.simulation import Conditions, Webcam
from benchmarks.calibration_scenes import on_a4, page, pose_at, random_camera

CAMERA = random_camera(90, np.random.default_rng(0), (960, 540))
POSE = pose_at(CAMERA, (0.55, 0.5), 0.55, (25, -15), 10)
WEBCAM = Webcam(CAMERA, Conditions(focus_hunt_px=0))


def photo(picture, pose=POSE):
    return cv2.cvtColor(WEBCAM.capture(picture, pose), cv2.COLOR_BGR2GRAY)


def miss_px(view, points_mm, pose=POSE):
    return np.linalg.norm(CAMERA.project(np.c_[points_mm, np.zeros(len(points_mm))], pose) - view.pixels, axis=1)


def opencv_board(squares, dictionary, legacy=False, marker=0.7):
    board = cv2.aruco.CharucoBoard(squares, 1, marker, cv2.aruco.getPredefinedDictionary(dictionary))
    board.setLegacyPattern(legacy)
    return board


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("kind", ["sheet", "board"])
def test_the_sheet_and_the_board_are_found_with_no_description(kind, mirrored):
    gray = photo(page(kind))
    view = FirstOf(Sheet(), own_board(), Chessboard())(cv2.flip(gray, 1) if mirrored else gray)
    points = view.points if kind == "sheet" else (view.points - (5, 3.5)) * (24, -24)
    assert view.mirrored == mirrored and len(points) >= 48
    assert miss_px(view, points).mean() < 0.15


@pytest.mark.parametrize("corners", [(9, 6), (6, 9), (10, 7), (4, 4), None])
def test_a_chessboard_is_found_whatever_count_is_given(corners):
    view = Chessboard(corners)(photo(page("chessboard")))
    assert view.board == "chessboard of 9x6 inner corners"
    points = (view.points - (4, 2.5)) * 24
    assert min(miss_px(view, points * (x, y)).mean() for x in (1, -1) for y in (1, -1)) < 0.15


def test_part_of_a_chessboard_will_do():
    view = Chessboard((9, 6))(photo(page("chessboard"), pose_at(CAMERA, (0.85, 0.25), 0.5, (20, 10), 20)))
    assert 20 <= len(view.points) < 54
    straight = cv2.undistortPoints(view.pixels[:, None], CAMERA.matrix, CAMERA.distortion).reshape(-1, 2)
    on_board = cv2.perspectiveTransform(straight[None], cv2.findHomography(straight, view.points)[0])[0]
    assert np.abs(on_board - view.points).max() < 0.03


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize(
    ("squares", "described"),
    [((8, 8), (8, 8)), ((8, 8), (7, 7)), ((9, 6), (6, 9)), ((8, 6), (5, 7)), ((7, 5), (7, 5))],
)
def test_both_charuco_patterns_are_found_even_when_miscounted(squares, described, legacy):
    pattern = opencv_board(squares, cv2.aruco.DICT_4X4_50, legacy).generateImage(np.multiply(squares, 100))
    view = Charuco(described, "DICT_4X4_50")(photo(on_a4(pattern)))
    assert view.board == f"ChArUco board of {squares[0]}x{squares[1]} squares in DICT_4X4_50"
    assert len(view.points) >= 0.8 * (squares[0] - 1) * (squares[1] - 1)
    assert miss_px(view, (view.points - np.divide(squares, 2)) * (25, -25)).mean() < 0.2


def test_a_wrong_dictionary_and_marker_size_are_put_right():
    pattern = opencv_board((7, 5), cv2.aruco.DICT_6X6_250, marker=0.6).generateImage((1120, 800))
    view = Charuco((7, 5), "DICT_4X4_50", marker=0.8)(photo(on_a4(pattern)))
    assert view.board.endswith("DICT_6X6_1000") and miss_px(view, (view.points - (3.5, 2.5)) * (40, -40)).max() < 0.5


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (40, 40), (360, 640)])
def test_nothing_is_found_in_noise_or_in_a_blank(shape):
    find = FirstOf(Sheet(), Charuco((8, 8)), Chessboard((4, 3)))
    assert find(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) is None
    assert find(np.zeros(shape, np.uint8)) is None


def test_a_small_board_is_found_in_a_large_picture():
    camera = Camera.typical((2400, 1600))
    frame = Webcam(camera).capture(page("chessboard"), pose_at(camera, (0.3, 0.6), 0.1, (20, 0)))
    assert len(Chessboard()(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)).points) == 54


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_printed_board_is_opencvs_and_is_the_one_that_ships(paper, tmp_path):
    write_board(tmp_path / "board.pdf", paper)
    fresh, shipped = (
        pypdfium2.PdfDocument(path)[0].render(scale=4 * 25.4 / 72, grayscale=True).to_numpy().copy()
        for path in (tmp_path / "board.pdf", Path(__file__).parents[2] / "calibration" / f"board-{paper}.pdf")
    )
    assert np.abs(fresh.astype(int) - shipped).mean() < 0.1
    detector = cv2.aruco.CharucoDetector(opencv_board((10, 7), cv2.aruco.DICT_5X5_100, marker=18 / 24))
    corners = detector.detectBoard(fresh)[0].reshape(-1, 2)
    assert len(corners) == 54 and np.ptp(corners, axis=0) / 4 == pytest.approx((8 * 24, 5 * 24), abs=0.5)
